"""The sentences in `corpus/`, from which the shipped weights are made."""

import hashlib
import re
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Literal

from policies.markdown import Rules, Section, parse
from policies.setting_types import AnyCase

CORPUS = Path(__file__).with_name("corpus")
THEN = " // "  # between a passage and its sequel
BOLD = re.compile(r"\*\*(.+?)\*\*")


@dataclass(frozen=True)
class Example:
    label: str  # the heading that it stands under
    text: str
    gist: tuple[tuple[int, int], ...] = ()  # where the words in bold stand
    column: tuple[str, str] | None = None


class Pair(Rules):
    relation: Annotated[Literal["same", "different", "new"], AnyCase]
    field: str
    stored: str
    later: str


@dataclass
class Examples:
    facts: list[Example] = field(default_factory=list)
    excluded: list[Example] = field(default_factory=list)
    sequels: list[Example] = field(default_factory=list)
    queries: list[Example] = field(default_factory=list)  # labelled with the fields that answer them
    pairs: list[Pair] = field(default_factory=list)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(repr((self.facts, self.excluded, self.sequels, self.queries)).encode()).hexdigest()[:16]


@cache
def examples() -> Examples:
    """Return all example sentences and pairs. A file's folder says which kind it holds.

    The files are read in the order of their names, and the shipped weights depend on that order.
    """
    found = Examples()
    for path in sorted(CORPUS.glob("pairs/*.md")):
        found.pairs += _read_pairs(parse(path.read_text(encoding="utf-8")))
    for kind in ("facts", "excluded", "sequels", "queries"):
        for path in sorted(CORPUS.glob(f"{kind}/*.md")):
            getattr(found, kind).extend(_read_sentences(parse(path.read_text(encoding="utf-8"))))
    # A restatement or a contradiction is also an example of its field, and often an oblique one.
    fields = {example.label for example in found.facts}
    found.facts += [Example(p.field, p.later) for p in found.pairs if p.relation != "new" and p.field in fields]
    return found


def _read_sentences(document: Section) -> list[Example]:
    sentences = []
    for section in document.children:
        label = section.title.lower()
        sentences += [_example(label, item.text) for item in section.items]
        for child in section.children:
            column, _, value = child.title.lower().partition(":")
            sentences += [_example(label, item.text, (column.strip(), value.strip())) for item in child.items]
    return sentences


def _example(label: str, marked: str, column: tuple[str, str] | None = None) -> Example:
    gist = tuple((bold.start() - 4 * n, bold.end() - 4 * (n + 1)) for n, bold in enumerate(BOLD.finditer(marked)))
    return Example(label, BOLD.sub(r"\1", marked), gist, column)


def _read_pairs(document: Section) -> list[Pair]:
    return [row.read(Pair, relation=section.title) for section in document.children for row in section.rows()]
