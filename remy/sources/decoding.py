"""Turns bytes into text. This is the only place where Remy works out an encoding."""

import codecs
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TextIO

import webencodings
from charset_normalizer import CharsetMatch, from_bytes

# What Windows, Excel and everything else save in Western Europe, strictest first: almost any bytes are Windows-1252.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
UNKNOWN_CODECS = ("ascii", "iso8859-1")  # what programs declare when they do not know
SAMPLE_BYTES = 1024 * 1024  # how much of a streamed file shows its encoding


def decode(data: bytes) -> str:
    """Return the text in the bytes, without its byte order mark. Raise UnicodeError if they are not text."""
    return str(_detect(data))


def text_in(data: bytes) -> str:
    """Return the text in a file's bytes. Raise UnicodeError if they are binary, or UTF-16 without a byte order mark."""
    text = decode(data)
    if "\0" in text.rstrip("\0"):
        raise UnicodeError
    return text


def decode_as(data: bytes, charset: str) -> str:
    """Return the text in bytes for which a mail or a web page declares a character set."""
    codec = codec_of(charset)
    if not codec:
        return decode(data)
    return data.decode(codec, "replace")


def codec_of(charset: str) -> str:
    """Return the codec that programs mean by a character set's name, or "" if the name says nothing.

    Python does not know some names, such as windows-874, and takes others too narrowly, such as gb2312.
    """
    codec = ""
    with suppress(LookupError):
        codec = codecs.lookup(charset).name
    if codec in UNKNOWN_CODECS:
        return ""
    in_browsers = webencodings.lookup(charset)
    if in_browsers and in_browsers.name not in ("replacement", "utf-16le"):
        return str(in_browsers.codec_info.name)
    return codec


def open_text(path: Path) -> TextIO:
    """Open a file that may be too large for memory as text. Raise UnicodeError if it is not text."""
    with path.open("rb") as file:
        encoding = _detect(_read_sample(file)).encoding
    if encoding == "utf_8":
        encoding = "utf_8_sig"  # which skips a byte order mark
    return path.open(encoding=encoding, errors="replace", newline="")


def _detect(data: bytes) -> CharsetMatch:
    """Return the strictest encoding that can read the bytes."""
    # The library's own ranking needs prose. It takes a short line of amounts for noise, or "£5" for "Â£5".
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    if not matches:
        raise UnicodeError("not text in UTF-8, UTF-16 or Windows-1252")
    return min(matches, key=lambda match: ENCODINGS.index(match.encoding))


def _read_sample(file: BinaryIO) -> bytes:
    """Return the first stretch of the file that is not plain ASCII, since ASCII fits more than one encoding."""
    sample = file.read(SAMPLE_BYTES)
    while sample and sample.isascii():
        sample = file.read(SAMPLE_BYTES)
    # A sample must not end inside a character. Two bytes at a time keep UTF-16 in step.
    ending = bytearray(sample[-2:])
    kept = sample[:-2]
    while not ending[-2:].isascii() and len(ending) < SAMPLE_BYTES:
        more = file.read(2)
        if not more:
            break
        ending += more
    return kept + ending
