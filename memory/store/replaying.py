"""Reads a journal from its first line to its last, and checks the chain on the way."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import ValidationError

from memory.check.question import Question
from memory.facts.fact import Fact
from memory.store.journal import FORMAT, Header, Payload, Record, patch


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
