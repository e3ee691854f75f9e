"""The journal has one line of JSON for each write, chained to the line before. This module writes and replays it.

The chain covers a header without content, which holds the digest of a salted payload. A purge gives a payload new
content and a new salt, and a later record vouches for the new digest. So the chain holds, and the old digest can no
longer be guessed at.
"""

import datetime as dt
import json
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import ValidationError
from rapidfuzz.distance import Indel, Postfix, Prefix

from memory.check.question import Question
from memory.facts.fact import Fact, Value
from memory.store.change_log import Change
from memory.store.decision import Decision
from memory.text.digests_and_ids import digest
from memory.text.markdown_escaping import SEPARATOR, escape

FORMAT = 1  # of the journal and the pages, as docs/pages.md describes it
Diff = tuple[tuple[int, int, tuple[str, ...]], ...]  # each edit replaces the lines from..to by the lines given


class BrokenJournal(Exception):
    """A journal cannot be read, or its chain does not hold."""


class Mark(Value):
    """A mark notes in the mining log that an item of a source has been mined."""

    source: str
    mark: str


class PageVersion(Value):
    """A page's version is kept as the difference from the one before."""

    version: int
    diff: Diff


class Payload(Value):
    """A payload holds all that one write changed, and the client's name and standing after it."""

    name: str
    advisor: str
    core_advisor: str
    archived: bool
    core_archived: bool = False
    reviewed_on: dt.date | None = None
    hold: str = ""
    changes: tuple[Change, ...]
    facts: tuple[Fact, ...]
    questions: tuple[Question, ...]
    marks: tuple[Mark, ...]
    pages: dict[str, PageVersion]
    log: str  # the digest of this write's lines in `changes.md`, which a later release might word otherwise
    resealed: dict[str, str] = {}  # by revision, the digests of the payloads that this write has purged
    repeated: tuple[Decision, ...] = ()  # those that a restore has applied again

    @property
    def removal(self) -> str:
        """Return the id of the purge or erasure that the write has carried out, or an empty string."""
        for change in self.changes:
            if change.removal:
                return change.removal
        return ""


class RecordHeader(Value):
    """A header says who wrote when. It holds no content, so no purge ever changes it."""

    format: int = FORMAT
    client: str
    revision: int
    at: dt.datetime
    actor: str
    previous: str  # the hash of the header before
    payload: str  # the digest of the salted payload, as it was first written


class Record(Value):
    """A record is one line of the journal.

    Header and payload stay plain JSON, so that a later release hashes exactly what an earlier one wrote.
    """

    header: dict[str, Any]
    hash: str
    salt: str
    payload: dict[str, Any]

    @classmethod
    def seal(cls, payload: Payload, **header_values: Any) -> "Record":
        """Return the record of a new write, with a fresh salt."""
        salt = secrets.token_hex(16)
        content = payload.model_dump(mode="json", exclude_defaults=True)
        header = RecordHeader(payload=_hash(content, salt), **header_values).model_dump(mode="json")
        return cls(header=header, hash=_hash(header), salt=salt, payload=content)

    def resealed(self, payload: Payload) -> "Record":
        """Return the record with another payload and a fresh salt, under the same header."""
        return self.but(salt=secrets.token_hex(16), payload=payload.model_dump(mode="json", exclude_defaults=True))

    @property
    def payload_digest(self) -> str:
        return _hash(self.payload, self.salt)

    def has_intact_header(self) -> bool:
        return self.hash == _hash(self.header)

    def opened(self) -> tuple[RecordHeader, Payload]:
        """Return the header and the payload as typed values."""
        return RecordHeader.model_validate(self.header), Payload.model_validate(self.payload)

    def line(self) -> str:
        return self.model_dump_json() + "\n"


def _hash(value: object, salt: str = "") -> str:
    return digest(salt, json.dumps(value, sort_keys=True))


def render_log(changes: Sequence[Change], revision: int, at: dt.datetime, actor: str) -> str:
    """Return a write's lines of `changes.md`. A write without changes has none."""
    if not changes:
        return ""
    lines = [f"\n## Revision {revision}: {at:%Y-%m-%d %H:%M} UTC, by {escape(actor)}\n"]
    for change in changes:
        lines.append(_render_change(change))
    return "\n".join(lines) + "\n"


def _render_change(change: Change) -> str:
    what = change.what
    if change.page:
        what = f"{change.page}: {what}"
    if change.fact:
        value = escape(change.value).replace(escape("·"), "·")  # The log is never parsed, so the dot may show.
        parts = [f"{escape(what)} “{value}”", f"{change.field} {change.fact}"]
    else:
        parts = [escape(what)]
    if change.source:
        parts.append(f"from {escape(change.source)}")
    if change.because:
        parts.append(escape(change.because))
    return "- " + SEPARATOR.join(parts)


def diff(old: str, new: str) -> Diff:
    """Return the edits of lines that turn the old text into the new."""
    lines_before, old, new = _without_common_lines(old, new)
    new_lines = new.split("\n")
    # The library compares hashes, so each distinct line gets a number of its own.
    numbers: dict[str, int] = {}
    old_numbers = [numbers.setdefault(line, len(numbers)) for line in old.split("\n")]
    new_numbers = [numbers.setdefault(line, len(numbers)) for line in new_lines]
    edits = []
    for edit in Indel.opcodes(old_numbers, new_numbers):
        if edit.tag != "equal":
            replacement = tuple(new_lines[edit.dest_start : edit.dest_end])
            edits.append((lines_before + edit.src_start, lines_before + edit.src_end, replacement))
    return tuple(edits)


def _without_common_lines(old: str, new: str) -> tuple[int, str, str]:
    """Return with how many lines both texts begin, and each text without those and the lines with which both end."""
    start = old.rfind("\n", 0, Prefix.similarity(old, new)) + 1
    common_end = Postfix.similarity(old[start:], new[start:])
    end = old.find("\n", len(old) - common_end)
    if end < 0:
        end = len(old)
    return old.count("\n", 0, start), old[start:end], new[start : end + len(new) - len(old)]


def patch(old: str, edits: Diff) -> str:
    """Return the text after the edits."""
    lines = old.split("\n")
    for start, end, replacement in reversed(edits):
        lines[start:end] = replacement
    return "\n".join(lines)


class JournalStep(NamedTuple):
    """A step is one write, as it is read from a journal."""

    line: str
    hash: str
    header: RecordHeader
    payload: Payload

    @property
    def id(self) -> str:
        """Return the short id by which the ledger knows the write."""
        return self.hash[:12]

    @property
    def log(self) -> str:
        """Return the write's lines of `changes.md`."""
        return render_log(self.payload.changes, self.header.revision, self.header.at, self.header.actor)


@dataclass
class Replay:
    """A replay holds a journal's steps, and the facts, questions and pages that they arrive at."""

    steps: list[JournalStep] = field(default_factory=list)
    facts: dict[str, Fact] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)
    pages: dict[str, tuple[int, str]] = field(default_factory=dict)  # by name, the version and the body

    def apply(self, step: JournalStep) -> None:
        """Add the next step, and bring the facts, questions and pages up to it."""
        self.steps.append(step)
        for fact in step.payload.facts:
            self.facts[fact.id] = fact
        for question in step.payload.questions:
            self.questions[question.id] = question
        for name, page in step.payload.pages.items():
            _, body = self.pages.get(name, (0, ""))
            self.pages[name] = (page.version, patch(body, page.diff))


def complete_lines(text: str) -> list[str]:
    """Return a journal's lines. A last line without its end was being written in a crash, and never counted."""
    return [f"{line}\n" for line in text.split("\n")[:-1]]


def replay(lines: Iterable[str]) -> Replay:
    """Read a journal from its first line to its last. Raise `BrokenJournal` if its chain does not hold."""
    replayed = Replay()
    previous_hash = ""
    # Both are by revision. A payload's digest is vouched for by its header, or by the last purge that rewrote it.
    actual_digests = {}
    vouched_digests = {}
    for revision, line in enumerate(lines, 1):
        record, header, payload = _read_line(line, revision)
        if not record.has_intact_header() or header.previous != previous_hash or header.revision != revision:
            raise BrokenJournal(f"the journal's chain breaks at revision {revision}")
        actual_digests[str(revision)] = record.payload_digest
        vouched_digests[str(revision)] = header.payload
        vouched_digests.update(payload.resealed)
        replayed.apply(JournalStep(line, record.hash, header, payload))
        previous_hash = record.hash
    for number, actual_digest in actual_digests.items():
        if actual_digest != vouched_digests[number]:
            raise BrokenJournal(f"the journal's chain breaks at revision {number}")
    return replayed


def _read_line(line: str, revision: int) -> tuple[Record, RecordHeader, Payload]:
    try:
        record = Record.model_validate_json(line)
        if record.header.get("format") != FORMAT:
            raise BrokenJournal(f"revision {revision} is in a format that this release of Remy does not know")
        header, payload = record.opened()
    except ValidationError:
        raise BrokenJournal(f"the journal cannot be read at revision {revision}") from None
    return record, header, payload
