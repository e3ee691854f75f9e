"""Tells what the bank lets its language model do, and how a call can fail. Importing this loads no client library."""

import threading
from collections import Counter

from django.conf import settings

from memory.check.judge import ReaderUnavailable
from memory.reading.language_model.choice import chosen_model
from memory.text.strings import digest
from policies.rulebook import Rulebook

USES = ("read", "compare", "chat", "write")
ALL = "all"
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


class CallFailed(ReaderUnavailable):
    """The endpoint works, but not for this request. `request` is a digest of what was sent."""

    def __init__(self, cause: str, request: str) -> None:
        super().__init__(cause)
        self.request = request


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


def uses() -> list[str]:
    """Return what the model may do, which is nothing unless an endpoint is named."""
    choice = chosen_model()
    if not choice.url:
        return []
    named = choice.uses.lower().replace(",", " ").split() or ["read"]
    for name in named:
        if name not in (*USES, ALL):
            raise ReaderUnavailable(f"REMY_LLM_USES names “{name}”, but can only list {', '.join(USES)} or {ALL}")
    return [use for use in USES if use in named or ALL in named]


def setup_of(rules: Rulebook) -> str:
    """Return a digest of the settings and policies that decide whether a call succeeds."""
    choice = chosen_model()
    endpoint = (choice.url, choice.name, choice.api_version)
    prompt = (rules.versions["SKILL"], rules.versions["memory-schema"], rules.versions["exclusion-policy"])
    return digest(*endpoint, *prompt, choice.uses, settings.REMY_LLM_TIMEOUT)[:16]
