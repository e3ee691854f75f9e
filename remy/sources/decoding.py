"""Bytes to text."""

from charset_normalizer import from_bytes

# What Windows, Excel and everything else save in Western Europe, strictest first: almost any bytes are Windows-1252.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes) -> str:
    """The text in `data`, without its byte order mark. Raises UnicodeError if there is none."""
    # The library's own ranking needs prose. It takes a short line of amounts for noise, or "£5" for "Â£5".
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    if not matches:
        raise UnicodeError("not text in UTF-8, UTF-16 or Windows-1252")
    return str(min(matches, key=lambda match: ENCODINGS.index(match.encoding)))
