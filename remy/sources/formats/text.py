"""Bytes to text."""

from charset_normalizer import from_bytes

# What Windows, Excel and everything else save in Western Europe. Given more, a short note is taken for Baltic.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes) -> str:
    """The text in `data`, without its byte order mark. Raises UnicodeError if there is none."""
    # No threshold: a line of amounts and symbols looks like noise, but is still text.
    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=float("inf"), preemptive_behaviour=False).best()
    if match is None:
        raise UnicodeError("not text in UTF-8, UTF-16 or Windows-1252")
    return str(match)
