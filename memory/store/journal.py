"""The journal: one line of JSON per write, each chained to the one before.

The chain covers a header without content, which holds the digest of a salted payload. A purge gives a payload new
content and a new salt, and a later record vouches for the new digest. So the chain holds, and the old digest can no
longer be guessed at.
"""

import datetime as dt
import difflib
import json
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import ValidationError

from memory.check.question import Question
from memory.facts.fact import Fact, Value
from memory.store.changes import Change
from memory.store.decision import Decision
from memory.text.escaping import SEPARATOR, escape
from memory.text.strings import digest

FORMAT = 1
Diff = tuple[tuple[int, int, tuple[str, ...]], ...]  # replace lines from..to by these


class Mark(Value):
    source: str
    mark: str


class PageVersion(Value):
    version: int
    diff: Diff


class Payload(Value):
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


class Header(Value):
    format: int = FORMAT
    client: str
    revision: int
    at: dt.datetime
    actor: str
    previous: str
    payload: str


class Record(Value):
    """Header and payload stay plain JSON, so that a later release hashes exactly what an earlier one wrote."""

    header: dict[str, Any]
    hash: str
    salt: str
    payload: dict[str, Any]

    @classmethod
    def seal(cls, payload: Payload, **header: Any) -> "Record":
        salt, content = secrets.token_hex(16), payload.model_dump(mode="json", exclude_defaults=True)
        head = Header(payload=_hash(content, salt), **header).model_dump(mode="json")
        return cls(header=head, hash=_hash(head), salt=salt, payload=content)

    def resealed(self, payload: Payload) -> "Record":
        return self.but(salt=secrets.token_hex(16), payload=payload.model_dump(mode="json", exclude_defaults=True))

    @property
    def payload_digest(self) -> str:
        return _hash(self.payload, self.salt)

    def has_its_header(self) -> bool:
        return self.hash == _hash(self.header)

    def opened(self) -> tuple[Header, Payload]:
        return Header.model_validate(self.header), Payload.model_validate(self.payload)

    def line(self) -> str:
        return self.model_dump_json() + "\n"


def log_of(changes: Sequence[Change], revision: int, at: dt.datetime, actor: str) -> str:
    """A write's lines of `changes.md`."""
    lines = [f"\n## Revision {revision}: {at:%Y-%m-%d %H:%M} UTC, by {escape(actor)}\n"]
    for change in changes:
        what = f"{change.page}: {change.what}" if change.page else change.what
        parts = [
            escape(what) + (f" “{escape(change.value).replace(escape('·'), '·')}”" if change.fact else ""),
            change.fact and f"{change.field} {change.fact}",
            change.source and f"from {escape(change.source)}",
            escape(change.because),
        ]
        lines.append("- " + SEPARATOR.join(filter(None, parts)))
    return "\n".join(lines) + "\n" if changes else ""


def diff(old: str, new: str) -> Diff:
    before, after = old.split("\n"), new.split("\n")
    steps = difflib.SequenceMatcher(None, before, after).get_opcodes()
    return tuple((start, end, tuple(after[a:b])) for step, start, end, a, b in steps if step != "equal")


def patch(old: str, steps: Diff) -> str:
    lines = old.split("\n")
    for start, end, replacement in reversed(steps):
        lines[start:end] = replacement
    return "\n".join(lines)


def _hash(value: object, salt: str = "") -> str:
    return digest(salt, json.dumps(value, sort_keys=True))


class BrokenJournal(Exception):
    pass


class Step(NamedTuple):
    line: str
    hash: str
    header: Header
    payload: Payload


@dataclass
class Story:
    """Each revision, and where they end."""

    steps: list[Step] = field(default_factory=list)
    facts: dict[str, Fact] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)
    pages: dict[str, tuple[int, str]] = field(default_factory=dict)  # the version and the body


def replay(lines: Iterable[str]) -> Story:
    story, found, vouched = Story(), dict[str, str](), dict[str, str]()  # each payload's digest
    for revision, line in enumerate(lines, 1):
        try:
            record = Record.model_validate_json(line)
            if record.header.get("format") != FORMAT:
                raise BrokenJournal(f"revision {revision} is in a format that this release of Remy does not know")
            header, payload = record.opened()
        except ValidationError:
            raise BrokenJournal(f"the journal cannot be read at revision {revision}") from None
        previous = story.steps[-1].hash if story.steps else ""
        if not record.has_its_header() or (header.previous, header.revision) != (previous, revision):
            raise BrokenJournal(f"the journal's chain breaks at revision {revision}")
        found[str(revision)] = record.payload_digest
        vouched |= {str(revision): header.payload} | payload.resealed
        story.steps.append(Step(line, record.hash, header, payload))
        story.facts |= {fact.id: fact for fact in payload.facts}
        story.questions |= {question.id: question for question in payload.questions}
        for name, page in payload.pages.items():
            story.pages[name] = page.version, patch(story.pages.get(name, (0, ""))[1], page.diff)
    for number in (number for number in found if found[number] != vouched[number]):
        raise BrokenJournal(f"the journal's chain breaks at revision {number}")
    return story
