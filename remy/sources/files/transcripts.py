"""Transcripts of meetings: WebVTT, and the two layouts in which Teams has saved them for Word."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from memory.facts.items import Block, Party
from remy.sources.decoding import decode
from remy.sources.files import limits
from remy.sources.files.file import File, Found
from remy.sources.files.lines import split_lines

TIMES = re.compile(r"-?\d[\d:.,]{2,15} ?--> ?-?\d")  # unpadded and negative times occur
VOICE = re.compile(r"<v(?:\.[\w.-]{1,50})? ([^<>]{1,200})>")
TAG = re.compile(r"</?[\w:.]{1,50}(?: [^<>]{0,200})?>")
NAMED = re.compile(r"^([^\s:.,!?][^:!?]{0,40}): ")  # Zoom has no voice tags
ROLE = re.compile(r" \((?:guest|external|unverified|gast|extern|externe|invité|ospite|esterno)\)$", re.IGNORECASE)
TURN = re.compile(r"(\S.{0,80}?) (?:\d\d?:)?\d{1,3}:\d\d")  # "Reto Amstutz 12:03"
RECORDED = re.compile(r"trans[ck]ri|trascri|recording|aufzeichnung|enregistrement|registrazione", re.IGNORECASE)
NOTICE = re.compile(
    r".{1,80} (?:(?:started|stopped) transcription|hat die transkription \w+|a \w+ la transcription"
    r"|ha \w+ la trascrizione)",
    re.IGNORECASE,
)
PREAMBLE = 8  # lines of title, date and duration at most


class Cue(NamedTuple):
    speaker: str
    words: str


def read(file: File) -> Found:
    data = file.read()
    lines = split_lines(decode(data))
    # Without its blank lines, each cue's id would pass for the last words of the one before.
    blocks = (list(block) for filled, block in groupby(lines, key=bool) if filled)
    texts = [" ".join(cue) for block in blocks for cue in _timed(block)]
    if not texts:
        raise limits.Unreadable("a transcript without any cue")
    named = not any(map(VOICE.search, texts)) and sum(bool(NAMED.match(text)) for text in texts) > len(texts) / 2
    cues = (cue for text in texts for cue in _voices(text, NAMED if named else VOICE))
    yield file.as_item("transcript", data, _merged(cues))


def blocks_in_word(paragraphs: list[str]) -> tuple[Block, ...]:
    """What was said, if these paragraphs are a Teams transcript."""
    lines = [line for line in split_lines("\n".join(paragraphs)) if line]
    if any(map(TIMES.match, lines[:PREAMBLE])):
        return _merged(_old_layout(cue) for cue in _timed(lines) if cue)
    first = next((n for n, line in enumerate(lines[:PREAMBLE]) if TURN.fullmatch(line)), None)
    if first is None:
        return ()
    cues = list(_current_layout(lines[first:]))
    turns = [speaker for speaker, _ in groupby(cue.speaker for cue in cues)]
    # An agenda has names and times too, but nobody in it keeps coming back.
    recorded = any(map(RECORDED.search, lines[:first])) or len(turns) >= 2 * len(set(turns))
    return _merged(cues) if recorded else ()


def _timed(lines: list[str]) -> Iterator[list[str]]:
    """The lines below each line of times."""
    starts = [n for n, line in enumerate(lines) if TIMES.match(line)]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        yield lines[start + 1 : end]


def _voices(text: str, voice: re.Pattern[str]) -> Iterator[Cue]:
    pieces = ["", *voice.split(text)]
    for speaker, words in zip(pieces[::2], pieces[1::2], strict=True):
        yield Cue(html.unescape(speaker).strip(), " ".join(html.unescape(TAG.sub("", words)).split()))


def _old_layout(lines: list[str]) -> Cue:
    return Cue(lines[0], " ".join(lines[1:])) if len(lines) > 1 else Cue("", lines[0])


def _current_layout(lines: list[str]) -> Iterator[Cue]:
    speaker = ""
    for line in lines:
        # Speech can end in a time too: "see you at 10:30".
        if (turn := TURN.fullmatch(line)) and not turn[1].rpartition(" ")[2].islower():
            speaker = turn[1]
        elif not NOTICE.fullmatch(line):
            yield Cue(speaker, line)


def _merged(cues: Iterable[Cue]) -> tuple[Block, ...]:
    """One block for each turn: Teams cuts sentences into several cues."""
    turns = groupby((cue for cue in cues if cue.words), key=lambda cue: ROLE.sub("", cue.speaker))
    return tuple(Block(Party(speaker), " ".join(cue.words for cue in turn)) for speaker, turn in turns)
