"""Telling the encoding of a file that is streamed."""

from pathlib import Path

import pytest

from remy.sources import decoding


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ascii_length", [0, 14, 15, 16, 100])
def test_a_streamed_file_is_read_wherever_its_first_accent_stands(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, encoding: str, ascii_length: int
) -> None:
    monkeypatch.setattr(decoding, "SAMPLE_BYTES", 16)
    text = "a" * ascii_length + "€é Müller\r\n"
    path = tmp_path / "list.csv"
    path.write_bytes(text.encode(encoding))
    with decoding.open_text(path) as file:
        assert file.read() == text
