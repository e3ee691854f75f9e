"""The readers are called directly, because `read_bytes` reports any crash as a damaged file."""

from contextlib import suppress
from io import BytesIO

import pytest
from hypothesis import strategies as st

from remy.sources.files import transcripts
from remy.sources.files.calendar import LOOK_BACK
from remy.sources.files.file import File, Unreadable
from tests.remy.sources import files
from tests.system.properties.damage import alarm, damaged

TIMES = "00:00:01.000 --> 00:00:04.000\n"
TEAMS = (
    f"WEBVTT\n\nNOTE a\n\nid-1\n{TIMES}<v Reto Amstutz (Guest)>We sold &amp; <i>left</i>.</v>\n\n{TIMES}<v.a Anna>Oh\n"
)
ZOOM = f"WEBVTT\n\n1\n{TIMES}Reto Amstutz: We sold.\n\n2\n{TIMES}Anna Keller: When?\nAt 10:30\n"
OLD_WORD = f"{TIMES}Reto Amstutz\nWe sold.\n{TIMES}Anna Keller\nWhen?"
NEW_WORD = "Transcript\nAnna Keller started transcription\nReto Amstutz 0:03\nWe sold.\nAnna Keller 1:02:03\nWhen?"
PIECES = ["<v ", "<v >", "</v>", "-->", TIMES, "&#0;", "&#xd800;", "&#x110000;", f"&#{'9' * 5000};", "\ufeff", " 0:00"]


def read(data):
    """The blocks, or None if the file is refused for a cause that Remy can name."""
    with suppress(Unreadable, UnicodeError):
        [item] = transcripts.read(File("a.vtt", BytesIO(data), files.NOW, files.NOW, LOOK_BACK))
        return item.blocks
    return None


def test_a_damaged_transcript_is_read_or_refused_with_its_cause(fuzz):
    def check(case):
        text, encoding, lost = case
        data = text.encode(encoding, errors="replace")[lost:]
        blocks, [found] = read(data), files.read("a.vtt", data)
        assert getattr(found, "blocks", None) == blocks
        assert all(block.text.encode() for block in blocks or ())

    encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    fuzz(check, st.tuples(damaged(TEAMS, PIECES) | damaged(ZOOM, PIECES), encodings, st.integers(0, 1)), 120)


def test_damaged_paragraphs_from_word_give_passages_or_none(fuzz):
    def check(text):
        assert all(block.text for block in transcripts.blocks_in_word(text.split("\n")))

    fuzz(check, damaged(OLD_WORD, PIECES) | damaged(NEW_WORD, PIECES), 80)


@pytest.mark.parametrize("piece", ["<", "<v ", "<v a>", "<a ", "&", "&#9", "0:", "a: ", "a 0:00\n", " (guest)", TIMES])
def test_a_long_repetitive_transcript_is_read_in_time(piece):
    filling = piece * (100_000 // len(piece))
    with alarm():
        read(f"WEBVTT\n\n{TIMES}{filling}".encode())
        transcripts.blocks_in_word([NEW_WORD, filling])
