"""Reads transcripts of meetings: WebVTT, and the two layouts in which Teams has saved them for Word."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from memory.facts.items import Block, Party
from remy.sources.decoding import decode
from remy.sources.files.file import Contents, File, Unreadable
from remy.sources.files.tables import split_lines
from remy.sources.files.unwrapping_lines import last_word

TIMES = re.compile(r"-?\d[\d:.,]{2,15} ?--> ?-?\d")  # "0:01.0 --> 0:02.0", which may be unpadded or negative
VOICE = re.compile(r"<v(?:\.[\w.-]{1,50})? ([^<>]{1,200})>")  # "<v Reto Amstutz>"
TAG = re.compile(r"</?[\w:.]{1,50}(?: [^<>]{0,200})?>")  # any other markup
NAME_AND_COLON = re.compile(r"^([^\s:.,!?][^:!?]{0,40}): ")  # "Reto Amstutz: ", since Zoom has no voice tags
# What Teams puts after the name of someone from outside the bank.
GUEST = re.compile(r" \((?:guest|external|unverified|gast|extern|externe|invité|ospite|esterno)\)$", re.IGNORECASE)
TURN = re.compile(r"(\S.{0,80}?) (?:\d\d?:)?\d{1,3}:\d\d")  # "Reto Amstutz 12:03"
# A word in the title that says that the document is a transcript.
RECORDED = re.compile(r"trans[ck]ri|trascri|recording|aufzeichnung|enregistrement|registrazione", re.IGNORECASE)
# "Anna Keller started transcription"
NOTICE = re.compile(
    r".{1,80} (?:(?:started|stopped) transcription|hat die transkription \w+|a \w+ la transcription"
    r"|ha \w+ la trascrizione)",
    re.IGNORECASE,
)
PREAMBLE = 8  # lines of title, date and duration at most


class Cue(NamedTuple):
    """Holds a few words, and who said them if that is known."""

    speaker: str
    words: str


def read(file: File) -> Contents:
    """Yield a WebVTT file as one transcript."""
    data = file.read()
    texts = []
    # Without its blank lines, each cue's id would pass for the last words of the one before.
    for has_text, block in groupby(split_lines(decode(data)), key=bool):
        if has_text:
            texts += [" ".join(lines) for lines in _lines_below_times(list(block))]
    if not texts:
        raise Unreadable("a transcript without any cue")
    speaker_pattern = _choose_speaker_pattern(texts)
    cues: list[Cue] = []
    for text in texts:
        cues += _split_by_speaker(text, speaker_pattern)
    yield file.as_item("transcript", data, _merge_turns(cues))


def blocks_in_word(paragraphs: list[str]) -> tuple[Block, ...]:
    """Return what each speaker said, or nothing if these paragraphs are not a Teams transcript."""
    lines = [line for line in split_lines("\n".join(paragraphs)) if line]
    preamble = lines[:PREAMBLE]
    if any(map(TIMES.match, preamble)):
        return _merge_turns(_cues_in_old_layout(lines))
    turn_starts = [index for index, line in enumerate(preamble) if TURN.fullmatch(line)]
    if not turn_starts:
        return ()
    first_turn = turn_starts[0]
    cues = list(_cues_in_current_layout(lines[first_turn:]))
    is_titled_so = any(map(RECORDED.search, lines[:first_turn]))
    if not is_titled_so and not _speakers_come_back(cues):
        return ()
    return _merge_turns(cues)


def _speakers_come_back(cues: list[Cue]) -> bool:
    """Return whether the speakers have two turns each on average. An agenda has names and times too, but only once."""
    turns = [speaker for speaker, _ in groupby(cues, key=lambda cue: cue.speaker)]
    return len(turns) >= 2 * len(set(turns))


def _lines_below_times(lines: list[str]) -> Iterator[list[str]]:
    """Yield the lines between each line of times and the next."""
    starts = [index for index, line in enumerate(lines) if TIMES.match(line)]
    for start, end in pairwise([*starts, len(lines)]):
        yield lines[start + 1 : end]


def _choose_speaker_pattern(texts: list[str]) -> re.Pattern[str]:
    """Return how the file names speakers: by voice tags, unless it has none and most cues start with a name."""
    if any(map(VOICE.search, texts)):
        return VOICE
    named = [text for text in texts if NAME_AND_COLON.match(text)]
    if len(named) > len(texts) / 2:
        return NAME_AND_COLON
    return VOICE


def _split_by_speaker(text: str, speaker_pattern: re.Pattern[str]) -> Iterator[Cue]:
    """Yield a cue for each speaker in the text, without markup. Words before the first name have no speaker."""
    pieces = ["", *speaker_pattern.split(text)]  # speakers and words in turn
    for speaker, markup in zip(pieces[::2], pieces[1::2], strict=True):
        words = html.unescape(TAG.sub("", markup))
        yield Cue(html.unescape(speaker).strip(), " ".join(words.split()))


def _cues_in_old_layout(lines: list[str]) -> Iterator[Cue]:
    """Yield the cues of a layout with a line of times, a line for the speaker, and the words."""
    for cue_lines in _lines_below_times(lines):
        if len(cue_lines) > 1:
            yield Cue(cue_lines[0], " ".join(cue_lines[1:]))
        elif cue_lines:
            yield Cue("", cue_lines[0])


def _cues_in_current_layout(lines: list[str]) -> Iterator[Cue]:
    """Yield the cues of a layout in which a line with a name and a time opens each turn."""
    speaker = ""
    for line in lines:
        turn = TURN.fullmatch(line)
        # Speech can end in a time too: "see you at 10:30".
        if turn and not last_word(turn[1]).islower():
            speaker = turn[1]
        elif not NOTICE.fullmatch(line):
            yield Cue(speaker, line)


def _merge_turns(cues: Iterable[Cue]) -> tuple[Block, ...]:
    """Return one block for each speaker's turn, because Teams cuts sentences into several cues."""
    spoken = [cue for cue in cues if cue.words]
    blocks = []
    for speaker, turn in groupby(spoken, key=lambda cue: GUEST.sub("", cue.speaker)):
        words = " ".join(cue.words for cue in turn)
        blocks.append(Block(Party(speaker), words))
    return tuple(blocks)
