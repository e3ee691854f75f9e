"""Counts the calls to the language model and their tokens, until the daily counts take them."""

import threading
from collections import Counter

# The headings under which a run counts what it has used.
READING_CALLS = "calls to read"
COMPARING_CALLS = "calls to compare"
OTHER_CALLS = "other calls"
TOKENS_SENT = "tokens sent"
TOKENS_RECEIVED = "tokens received"
FAILED_CALLS = "calls that failed"  # of the calls above, and only in the daily counts

# What this process has used since the daily counts last took it. Calls are made in threads, which open no database.
_unrecorded: Counter[str] = Counter()
_recording = threading.Lock()


def note_usage(counts: dict[str, int]) -> None:
    """Keep these counts, by heading, until the daily counts take them."""
    with _recording:
        _unrecorded.update(counts)


def take_unrecorded_usage() -> Counter[str]:
    """Return what has been noted since the last time, and forget it."""
    with _recording:
        taken = _unrecorded.copy()
        _unrecorded.clear()
    return taken
