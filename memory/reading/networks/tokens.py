"""Lays out an item as the tagger sees it: one run of tokens, each with its line's role, read in windows."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, get_args

from memory.reading.phrases import phrases_of

Role = Literal["client", "advisor", "other", "note", "quoted", "subject"]
ROLES: tuple[Role, ...] = get_args(Role)
# The ids of the model's special tokens.
START = 0
END = 2
UNKNOWN = 3
WINDOW = 511  # tokens; a window also has a start mark
OVERLAP = 112


class InputLine(NamedTuple):
    """One passage, or the subject, as the tagger gets it."""

    role: Role
    text: str


class Phrase(NamedTuple):
    """Where one phrase stands, in letters and in tokens."""

    line: int
    start: int  # letters, within the line
    end: int
    tokens: range  # within the item


class TokenWindow(NamedTuple):
    """The tokens that the model reads in one go."""

    seen: range
    kept: range  # the tokens that no other window has nearer its middle


@dataclass
class ItemTokens:
    """The tokens of a whole item. The first three lists have an entry for each token."""

    ids: list[int] = field(default_factory=list)
    roles: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)  # where each token ends in its line
    phrases: list[Phrase] = field(default_factory=list)

    def windows(self, size: int = WINDOW, overlap: int = OVERLAP) -> list[TokenWindow]:
        """Return overlapping windows of about equal length that cover all tokens."""
        total = len(self.ids)
        count = max(1, math.ceil((total - overlap) / (size - overlap)))
        step = math.ceil((total - overlap) / count)
        windows = []
        for number in range(count):
            start = number * step
            end = start + step + overlap
            # Two neighbours each keep half of their overlap.
            first_kept = start + overlap // 2
            last_kept = end - overlap // 2
            if number == 0:
                first_kept = 0
            if number == count - 1:
                end = total
                last_kept = total
            windows.append(TokenWindow(range(start, end), range(first_kept, last_kept)))
        return windows


def lines_of(text: str) -> tuple[InputLine, ...]:
    """Return a text without context as the tagger's input, as if a client had written it."""
    return tuple(InputLine("client", line) for line in text.split("\n"))


def tokens_of(lines: Sequence[InputLine], vocabulary: Any) -> ItemTokens:
    """Tokenise the lines, with an end mark after each, and find the tokens of every phrase."""
    tokens = ItemTokens()
    for number, line in enumerate(lines):
        pieces = vocabulary.encode_as_offset_mapping(line.text.encode(errors="replace").decode())
        ends = [end for _, end in pieces["offsets"]]
        first = len(tokens.ids)
        for start, end in phrases_of(line.text):
            inside = range(first + bisect_right(ends, start), first + bisect_right(ends, end))
            # A phrase of signs that the vocabulary drops is judged by the end mark.
            tokens.phrases.append(Phrase(number, start, end, inside or range(first + len(ends), first + len(ends) + 1)))
        tokens.ids += [*model_ids(pieces["ids"]), END]
        tokens.ends += [*ends, len(line.text) + 1]
        tokens.roles += [ROLES.index(line.role)] * (len(ends) + 1)
    return tokens


def model_ids(pieces: list[int]) -> list[int]:
    """Translate SentencePiece's ids to the model's, which are higher by one."""
    return [piece + 1 if piece else UNKNOWN for piece in pieces]
