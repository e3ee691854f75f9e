"""How a fact is written on a page and read back. docs/pages.md describes the format."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from memory.facts.fact import Fact
from memory.text.escaping import SEPARATOR, escape, unescape

ITEM = re.compile(r"^- .*(?:\n  .*)*", re.MULTILINE)
DETAIL_LINES = (
    ("id", "field", "topic", "key", "part", "status", "disputed", "challenges", "successor"),
    ("date", "learned", "expires", "person", "said_by"),
    ("basis", "confidence", "origin", "confirmation", "confirmed_by", "extractor", "caution"),
)


class PageError(Exception):
    pass


def headline(fact: Fact) -> str:
    """The value and its caveats, on one line."""
    parts = [] if fact.amount and fact.text == str(fact.amount) else [f"**{escape(fact.text)}**"]
    parts += [str(fact.amount)] if fact.amount else []
    parts += _pairs({"due": str(fact.due)} if fact.due else {}) + _pairs(fact.cells)
    return SEPARATOR.join(parts + [f"_{caveat}_" for caveat in fact.caveats])


def write_fact(fact: Fact) -> list[str]:
    values = fact.model_dump(mode="json") | {"disputed": "yes" if fact.disputed else ""}
    lines = [f"- {headline(fact)}"]
    for names in DETAIL_LINES:
        lines.append("  - " + SEPARATOR.join(_pairs({name: str(values[name]) for name in names if values[name]})))
    for source in fact.sources:
        details = {"source": source.kind, "date": str(source.date), "ref": source.ref}
        details |= source.model_dump(exclude={"kind", "date", "ref", "quote"}, exclude_defaults=True)
        lines.append("  - " + SEPARATOR.join(_pairs(details)))
        lines += [f"    > “{escape(source.quote)}”"] if source.quote else []
    return lines


def read_facts(body: str, *, page: str) -> list[Fact]:
    facts = []
    for number, (head, *details) in _blocks(body):
        try:
            values = _read_headline(head) | {"page": page, "sources": []}
            for line in details:
                if line.startswith("    > "):
                    values["sources"][-1]["quote"] = unescape(line.removeprefix("    > “").removesuffix("”"))
                    continue
                pairs = dict(map(_read_pair, line.removeprefix("  - ").split(SEPARATOR)))
                if "source" in pairs:
                    values["sources"].append({"kind": pairs.pop("source"), **pairs})
                else:
                    values |= pairs
            facts.append(Fact.model_validate(values))
        except (ValidationError, ValueError, LookupError, ArithmeticError, AttributeError):
            raise PageError(f"line {number}: this is not a fact as Remy writes it") from None
    return facts


def id_in(item: str) -> str:
    """Of the fact that a list item records, or shows from another page."""
    found = re.search(r"^  - id: (\w+)", item, re.MULTILINE) or re.search(r"\.md\) (\w+)$", item)
    return found[1] if found else ""


def _blocks(body: str) -> Iterator[tuple[int, list[str]]]:
    """A list item with details is a fact. One without only shows a fact that is recorded elsewhere."""
    number, counted = 1, 0
    for found in re.finditer(r"^- .*(?:\n  .*)+", body, re.MULTILINE):
        number, counted = number + body.count("\n", counted, found.start()), found.start()
        yield number, found[0].split("\n")


def _read_headline(line: str) -> dict[str, Any]:
    values: dict[str, Any] = {"cells": {}}
    for part in line.removeprefix("- ").split(SEPARATOR):
        if part.startswith("**"):
            values["text"] = unescape(part[2:-2])
        elif part.startswith("_"):
            continue  # caveats follow from the details
        elif ":" in part:
            name, value = _read_pair(part)
            (values if name == "due" else values["cells"])[name] = value
        else:
            values["amount"] = part
            values.setdefault("text", part)
    return values


def _pairs(values: dict[str, str]) -> list[str]:
    return [f"{name.replace('_', ' ')}: {escape(value)}" for name, value in values.items()]


def _read_pair(part: str) -> tuple[str, str]:
    name, value = part.split(": ", 1)
    return name.replace(" ", "_"), unescape(value)
