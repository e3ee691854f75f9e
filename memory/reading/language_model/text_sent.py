"""Lays out an item for the model: numbered lines of what the screen has kept, in windows if it is long."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Any

from memory.reading.statements import Correspondence, Excerpt, Passage
from memory.text.grammar import Span
from memory.text.markers import NOT_STORED
from memory.text.sentences import clauses_of, sentence_spans

LONGEST_SENTENCE = 240  # characters: a longer one is cut into clauses, so that a quote can hold two lines
LONGEST_LINE = 380  # characters: a longer clause is cut between words
WINDOW = 14_000  # characters of lines in one call
LINE_COST = 12  # what numbering and framing add to a line
SPEAKER_COST = 70  # and what the heading of a further speaker adds
OVERLAP = 1_500  # of the window before, which is shown again as context
HISTORY = 4_000  # how far quoted text is shown beyond the last new words
SUBJECT = 0  # the subject's number among the lines
SPEAKERS = {"client": "client or family", "advisor": "advisor", "other": "third party", "note": "note on the client"}


@dataclass(frozen=True)
class ShownLine:
    """A sentence, or a part of a long one."""

    number: int
    excerpt: Excerpt
    passage: Passage
    follows_a_gap: bool = False  # the screen took something out just before it

    @property
    def text(self) -> str:
        return self.passage.text[self.excerpt.start : self.excerpt.end]

    @property
    def is_quoted(self) -> bool:
        return self.passage.role == "quoted"


@dataclass(frozen=True)
class LineWindow:
    """The lines of one call. Those before `first_new` were read in the call before, and only explain."""

    item: Correspondence
    lines: tuple[ShownLine, ...]
    first_new: int = 1

    def is_new(self, line: ShownLine) -> bool:
        return line.number >= self.first_new and not line.is_quoted

    @property
    def said_on(self) -> date:
        return max(passage.said_on for passage in self.item.passages)

    def as_material(self) -> dict[str, Any]:
        """Return what is sent. It holds no id and no time of day, so the same item gives the same request."""
        parts = []
        for heading, lines in groupby(self.lines, key=self._heading):
            texts = {}
            for line in lines:
                texts[str(line.number)] = f"{NOT_STORED} {line.text}" if line.follows_a_gap else line.text
            parts.append(heading | {"lines": texts})
        return {
            "date": f"{self.said_on:%A} {self.said_on}",
            "advisor": self.item.advisor,
            "clients": list(self.item.clients),
            "subject": self.item.subject,
            "parts": parts,
        }

    def _heading(self, line: ShownLine) -> dict[str, str]:
        """Return what is said above a line: who speaks, what kind of text it is, and its date if that differs."""
        passage = line.passage
        heading = {"speaker": f"{passage.speaker} ({SPEAKERS[passage.voice]})".strip()}
        if line.is_quoted and not passage.speaker:
            heading["speaker"] = "(unknown)"
        if not self.is_new(line):
            heading["kind"] = "quoted"
        elif passage.role in ("list item", "table row"):
            heading["kind"] = passage.role
        if passage.said_on != self.said_on:
            heading["date"] = f"{passage.said_on:%A} {passage.said_on}"
        return heading


def windows_of(item: Correspondence, excluded: Sequence[Excerpt]) -> list[LineWindow]:
    """Return the calls that an item needs: one as a rule, and none if no new words are left of it."""
    lines = _without_distant_history(_lines_of(item, excluded))
    windows = []
    start = 0
    while start < len(lines):
        end = start + _how_many_fit(lines[start:], WINDOW)
        overlap = _how_many_fit(lines[:start][::-1], OVERLAP)
        window = LineWindow(item, tuple(lines[start - overlap : end]), first_new=lines[start].number)
        if any(window.is_new(line) for line in window.lines):
            windows.append(window)
        start = end
    return windows


def remainder(whole: Excerpt, removed: Sequence[Excerpt]) -> list[Excerpt]:
    """Return the stretches of `whole` that none of the removed ones covers."""
    left = []
    start = whole.start
    for passage, first, last in sorted(removed):
        if passage == whole.passage and first < whole.end and last > start:
            if first > start:
                left.append(Excerpt(passage, start, first))
            start = last
    if start < whole.end:
        left.append(Excerpt(whole.passage, start, whole.end))
    return left


def _lines_of(item: Correspondence, excluded: Sequence[Excerpt]) -> list[ShownLine]:
    """Cut what is not excluded into lines, and number them from 1."""
    lines: list[ShownLine] = []
    for number, passage in enumerate(item.passages):
        for _, offset, end in remainder(Excerpt(number, 0, len(passage.text)), excluded):
            follows_a_gap = offset > 0
            kept = passage.text[offset:end]
            for first, last in _spans_in(kept):
                if re.search(r"\w", kept[first:last]):
                    excerpt = Excerpt(number, offset + first, offset + last)
                    lines.append(ShownLine(len(lines) + 1, excerpt, passage, follows_a_gap))
                    follows_a_gap = False
    return lines


def _spans_in(text: str) -> Iterator[Span]:
    """Yield each sentence, or the clauses of a long one, in pieces that are no longer than a line may be."""
    for start, end in sentence_spans(text):
        clauses = [(0, end - start)]
        if end - start > LONGEST_SENTENCE:
            clauses = clauses_of(text[start:end])
        # Each runs up to the next, so that no "but" between two clauses is lost.
        starts = [start + first for first, _ in clauses]
        for first, last in zip(starts, [*starts[1:], end], strict=True):
            for piece in re.finditer(rf"\S.{{0,{LONGEST_LINE}}}(?=\s|$)|\S{{{LONGEST_LINE}}}", text[first:last]):
                yield first + piece.start(), first + piece.start() + len(piece[0].rstrip())


def _without_distant_history(lines: list[ShownLine]) -> list[ShownLine]:
    """Leave out the far end of a long thread below the new words. It costs much and explains little."""
    end = max((line.number for line in lines if not line.is_quoted), default=0)
    return lines[: end + _how_many_fit(lines[end:], HISTORY)]


def _how_many_fit(lines: Sequence[ShownLine], room: int) -> int:
    """Return how many of the first lines fit into that many characters. One line always does."""
    block = None
    for count, line in enumerate(lines):
        room -= len(line.text) + LINE_COST
        if line.passage.block != block:
            room -= SPEAKER_COST
            block = line.passage.block
        if room < 0:
            return max(count, 1)
    return len(lines)
