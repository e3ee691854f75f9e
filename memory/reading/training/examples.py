"""Reads the example sentences and pairs in `corpus/`, from which the shipped weights are made."""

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
    """One example sentence. The names of this class and its fields are part of the corpus's digest."""

    label: str  # the heading that it stands under
    text: str
    gist: tuple[tuple[int, int], ...] = ()  # where the words in bold stand
    column: tuple[str, str] | None = None


class Pair(Rules):
    """A stored and a later statement, and how the later one relates to it."""

    relation: Annotated[Literal["same", "different", "new"], AnyCase]
    field: str
    stored: str
    later: str


@dataclass
class Examples:
    """All example sentences and pairs, by kind."""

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
    """Return all example sentences and pairs. A file's folder says which kind it holds."""
    found = Examples(
        facts=_read_sentences("facts"),
        excluded=_read_sentences("excluded"),
        sequels=_read_sentences("sequels"),
        queries=_read_sentences("queries"),
        pairs=_read_pairs(),
    )
    # A restatement or a contradiction is also an example of its field, and often an oblique one.
    fields = {example.label for example in found.facts}
    for pair in found.pairs:
        if pair.relation != "new" and pair.field in fields:
            found.facts.append(Example(pair.field, pair.later))
    return found


def _sections_in(folder: str) -> list[Section]:
    """Return the `##` sections of the folder's files. The shipped weights depend on this order, which is by name."""
    sections: list[Section] = []
    for path in sorted(CORPUS.glob(f"{folder}/*.md")):
        sections += parse(path.read_text(encoding="utf-8")).children
    return sections


def _read_sentences(folder: str) -> list[Example]:
    """Return each list item, labelled by its heading and by any `### column: value` above it."""
    sentences = []
    for section in _sections_in(folder):
        label = section.title.lower()
        for item in section.items:
            sentences.append(_example(label, item.text))
        for child in section.children:
            column, _, value = child.title.lower().partition(":")
            for item in child.items:
                sentences.append(_example(label, item.text, (column.strip(), value.strip())))
    return sentences


def _example(label: str, marked: str, column: tuple[str, str] | None = None) -> Example:
    """Return the sentence without its stars, and with where the words in bold then stand."""
    gist = []
    stars_before = 0
    for bold in BOLD.finditer(marked):
        start = bold.start() - stars_before
        gist.append((start, start + len(bold[1])))
        stars_before += 4
    return Example(label, BOLD.sub(r"\1", marked), tuple(gist), column)


def _read_pairs() -> list[Pair]:
    pairs = []
    for section in _sections_in("pairs"):
        for row in section.rows():
            pairs.append(row.read(Pair, relation=section.title))
    return pairs
