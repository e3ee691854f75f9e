"""The codec writes a fact as a Markdown list item, and reads it back. docs/pages.md describes the format."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from memory.facts.fact import Fact, Source
from memory.text.markdown_escaping import SEPARATOR, escape, unescape

# A list item, with any indented lines under it.
LIST_ITEM = re.compile(r"^- .*(?:\n  .*)*", re.MULTILINE)
# A list item with details is a fact. One without only points to a fact that is recorded on another page.
FACT_ITEM = re.compile(r"^- .*(?:\n  .*)+", re.MULTILINE)
ID_IN_DETAILS = re.compile(r"^  - id: (\w+)", re.MULTILINE)
ID_AFTER_LINK = re.compile(r"\.md\) (\w+)$")  # as in "[goals](goals.md) 9zn4mnfbwr"
# The attributes on each of the three lines under a fact's headline.
DETAIL_LINES = (
    ("id", "field", "topic", "key", "part", "status", "disputed", "challenges", "successor"),
    ("date", "learned", "expires", "person", "said_by"),
    ("basis", "confidence", "origin", "confirmation", "confirmed_by", "extractor", "caution"),
)
FURTHER_SOURCE_DETAILS = [name for name in Source.model_fields if name not in ("kind", "date", "ref", "quote")]


class PageError(Exception):
    """A page holds a list item that is not a fact as Remy writes it."""


def headline(fact: Fact) -> str:
    """Return the fact's value and its caveats on one line."""
    parts = []
    is_only_an_amount = fact.amount and fact.text == str(fact.amount)
    if not is_only_an_amount:
        parts.append(f"**{escape(fact.text)}**")
    if fact.amount:
        parts.append(str(fact.amount))
    if fact.due:
        parts.append(_write_pair("due", str(fact.due)))
    for name, value in fact.cells.items():
        parts.append(_write_pair(name, value))
    for caveat in fact.caveats:
        parts.append(f"_{caveat}_")
    return SEPARATOR.join(parts)


def write_fact(fact: Fact) -> list[str]:
    """Return the lines of a fact's list item: its headline, its details and its sources."""
    values = vars(fact) | {"disputed": "yes" if fact.disputed else ""}
    lines = [f"- {headline(fact)}"]
    for names in DETAIL_LINES:
        details = {name: str(values[name]) for name in names if values[name]}
        lines.append(_write_details(details))
    for source in fact.sources:
        lines += _write_source(source)
    return lines


def _write_source(source: Source) -> list[str]:
    details = {"source": source.kind, "date": str(source.date), "ref": source.ref}
    for name in FURTHER_SOURCE_DETAILS:
        if getattr(source, name):
            details[name] = getattr(source, name)
    lines = [_write_details(details)]
    if source.quote:
        lines.append(f"    > “{escape(source.quote)}”")
    return lines


def _write_details(details: dict[str, str]) -> str:
    return "  - " + SEPARATOR.join([_write_pair(name, value) for name, value in details.items()])


def _write_pair(name: str, value: str) -> str:
    return f"{name.replace('_', ' ')}: {escape(value)}"


def read_facts(body: str, *, page: str) -> list[Fact]:
    """Return the facts that a page's body records. Raise `PageError`, with the line, for one that cannot be read."""
    facts = []
    for line_number, lines in _fact_items(body):
        try:
            facts.append(_read_fact(lines, page))
        except (ValidationError, ValueError, LookupError, ArithmeticError, AttributeError):
            raise PageError(f"line {line_number}: this is not a fact as Remy writes it") from None
    return facts


def fact_id_in(item: str) -> str:
    """Return the id of the fact that a list item records or points to, or an empty string."""
    match = ID_IN_DETAILS.search(item) or ID_AFTER_LINK.search(item)
    if match is None:
        return ""
    return match[1]


def _fact_items(body: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the number of each fact's first line, and its lines."""
    line_number = 1
    counted_up_to = 0
    for match in FACT_ITEM.finditer(body):
        line_number += body.count("\n", counted_up_to, match.start())
        counted_up_to = match.start()
        yield line_number, match[0].split("\n")


def _read_fact(lines: list[str], page: str) -> Fact:
    values = _read_headline(lines[0])
    values["page"] = page
    values["sources"] = []
    for line in lines[1:]:
        if line.startswith("    > "):
            quote = line.removeprefix("    > “").removesuffix("”")
            values["sources"][-1]["quote"] = unescape(quote)
            continue
        details = dict(map(_read_pair, line.removeprefix("  - ").split(SEPARATOR)))
        if "source" in details:
            kind = details.pop("source")
            values["sources"].append({"kind": kind, **details})
        else:
            values.update(details)
    return Fact.model_validate(values)


def _read_headline(line: str) -> dict[str, Any]:
    """Return the text, amount, due date and cells that a headline gives."""
    values: dict[str, Any] = {"cells": {}}
    for part in line.removeprefix("- ").split(SEPARATOR):
        if part.startswith("**"):
            values["text"] = unescape(part[2:-2])
        elif part.startswith("_"):
            continue  # Caveats follow from the details.
        elif ":" in part:
            name, value = _read_pair(part)
            if name == "due":
                values["due"] = value
            else:
                values["cells"][name] = value
        else:
            values["amount"] = part
            values.setdefault("text", part)
    return values


def _read_pair(part: str) -> tuple[str, str]:
    name, value = part.split(": ", 1)
    return name.replace(" ", "_"), unescape(value)
