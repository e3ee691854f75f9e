"""Defines the judge, which reads and compares text for the check, and the two ways in which it can be unable to."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, Protocol

from memory.check.six_questions import Match
from memory.facts.fact import Fact

_is_locked = ContextVar("is_locked", default=False)


class ReaderUnavailable(Exception):
    """The screen or the extractor cannot run. Whatever needed it waits for the next run."""


class LockIsHeld(Exception):
    """A judge would have to wait for the network while others wait for the client. The write lets go and retries."""


@contextmanager
def holding_a_lock() -> Iterator[None]:
    """Mark the work within as done under a client's lock."""
    token = _is_locked.set(True)
    try:
        yield
    finally:
        _is_locked.reset(token)


def require_no_lock() -> None:
    """Raise `LockIsHeld` if the caller works under a client's lock."""
    if _is_locked.get():
        raise LockIsHeld


class Rivalry(NamedTuple):
    """A rivalry is a new fact, with the known ones that a judge is to compare it with."""

    new: Fact
    known: Sequence[Fact]


class Judge(Protocol):
    """A judge reads text and compares statements. It never picks an outcome."""

    def redact(self, text: str) -> str:
        """Return the text, with a mark in place of each excluded passage."""

    def compare(self, new: Fact, known: Sequence[Fact]) -> list[Match]:
        """Return those of the known facts that concern the same subject, nearest first."""
