import os
import time
import tracemalloc
from datetime import date, datetime
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory.facts.items import Item, Unread
from remy.sources.files.accepted_formats import KINDS, read_file
from remy.sources.files.archives import UNZIPPED_SIZE
from remy.sources.files.file import FILE_SIZE, Limit
from remy.sources.files.mail.mbox import MAILBOX_SIZE
from tests.remy.sources.files import NOW, ZURICH, cause, mail, pdf, read

MODIFIED = datetime(2026, 8, 1, 23, 30, tzinfo=ZURICH)


@pytest.mark.parametrize(
    ("name", "day"),
    [
        ("2026-04-03 call", date(2026, 4, 3)),
        ("Call-20260403_101500", date(2026, 4, 3)),
        ("Notiz 3.4.2026", date(2026, 4, 3)),
        ("call_3 April 2026", date(2026, 4, 3)),
        ("call April 3rd, 2026", date(2026, 4, 3)),
        ("appel 1er août 2025", date(2025, 8, 1)),
        ("call 23-04-2026", date(2026, 4, 23)),
        ("call 04-23-2026", date(2026, 4, 23)),
        ("Contract 20190412 of 3.4.2026", date(2026, 4, 3)),
        ("call 03-04-2026", MODIFIED.date()),
        ("call 2026-02-30", MODIFIED.date()),
        ("account 120260403", MODIFIED.date()),
        ("plan 2030", MODIFIED.date()),
    ],
)
def test_a_file_is_dated_by_an_unambiguous_name_else_by_its_last_change(tmp_path: Path, name: str, day: date) -> None:
    path = tmp_path / f"{name}.TXT"
    path.write_text("He owns a boat.")
    os.utime(path, (0, MODIFIED.timestamp()))
    [item] = read_file(path, now=NOW)
    assert isinstance(item, Item)
    assert item.at.date() == day
    assert item.at.tzinfo == ZURICH


def test_a_kind_of_file_that_is_not_read_is_refused_with_what_to_do() -> None:
    assert cause("letter.doc", b"\xd0\xcf") == "not a kind of file that Remy reads: save it as .docx"
    assert cause("song.mp3", b"ID3") == "not a kind of file that Remy reads"


def test_a_file_that_has_gone_is_reported(tmp_path: Path) -> None:
    assert list(read_file(tmp_path / "gone.eml", now=NOW)) == [Unread("cannot be opened: not a file")]


@pytest.mark.parametrize("suffix", KINDS)
def test_a_cause_quotes_no_content(suffix: str) -> None:
    assert "secret" not in cause(f"a{suffix}", b"secret\x00\x81 secret")


@settings(max_examples=40, deadline=None)
@given(st.sampled_from(list(KINDS)), st.binary(max_size=200))
def test_no_content_raises(suffix: str, data: bytes) -> None:
    read(f"a{suffix}", data)


@pytest.mark.parametrize(("name", "limit"), [("a.pdf", FILE_SIZE), ("a.mbox", MAILBOX_SIZE)])
def test_a_file_over_its_limit_is_refused(tmp_path: Path, name: str, limit: Limit) -> None:
    with (tmp_path / name).open("wb") as file:
        file.truncate(limit.most + 1)
    assert list(read_file(tmp_path / name, now=NOW)) == [Unread(limit.cause)]


def test_a_mailbox_is_never_in_memory_whole(tmp_path: Path) -> None:
    message = mail()
    message.add_attachment(bytes(100_000), "image", "png")
    path = tmp_path / "a.mbox"
    path.write_bytes((b"From - Thu Oct  1 22:30:00 2026\n" + bytes(message)) * 50)
    list(read_file(path, now=NOW))  # imports and caches, also those for an attached picture
    tracemalloc.start()
    count = sum(isinstance(item, Item) for item in read_file(path, now=NOW))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 50
    assert peak < path.stat().st_size / 2


def test_a_zip_bomb_is_refused_unpacked() -> None:
    stream = BytesIO()
    with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", bytes(UNZIPPED_SIZE.most + 1))
    assert cause("a.docx", stream.getvalue()) == "larger than 100 MB when unpacked"


def test_too_many_pages_or_characters_are_refused() -> None:
    assert cause("a.pdf", pdf("Deed", pages=501)) == "more than 500 pages"
    assert cause("a.txt", "word " * 200_001) == "more than 1,000,000 characters of text"
    assert cause("a.txt", "a\n" * 50_001) == "more than 50,000 lines of text"


def test_endless_nesting_is_refused() -> None:
    parts = "".join(f"Content-Type: multipart/mixed; boundary=b{n}\n\n--b{n}\n" for n in range(5000))
    assert cause("a.eml", f"From: reto@example.com\n{parts}") == "MIME parts nested more than 40 deep"
    assert cause("a.eml", mail("Begin forwarded message:\n" * 50)) == "messages nested more than 10 deep"
    assert cause("a.eml", mail("<div>" * 5000 + "Sold.", "html")) == "nested too deeply"
    assert cause("a.json", "[" * 100_000) == "nested too deeply"


@pytest.mark.parametrize(
    "unit", ["a", "a ", "a@", '"', "<", "> ", "0", "-", "[cid:", "On 1 wrote:\n", "To: a\n", "<v "]
)
def test_long_repetitive_input_is_read_quickly(unit: str) -> None:
    text = unit * (40_000 // len(unit))
    line = text.replace("\n", " ")
    started = time.process_time()
    read("a.eml", f"From: {line}\nSubject: {line}\n\n{text}")
    read("a.eml", f"From: a@example.com\nContent-Type: text/html\n\n{text}")
    read("a.ics", f"BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART:20261007\nDESCRIPTION:{line}\nEND:VEVENT")
    read("a.vtt", f"00:01.0 --> 00:02.0\n{text}")
    read("a.md", text)
    assert time.process_time() - started < 5
