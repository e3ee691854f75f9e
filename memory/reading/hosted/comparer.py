"""Asks the model which facts on file a statement repeats, contradicts or ends. Only the check picks an outcome."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Literal, NamedTuple, get_args

from django.conf import settings
from pydantic import BaseModel

from memory.check.evaluation import Match, Relation
from memory.check.matching import ReaderUnavailable, Rivalry
from memory.facts.fact import Fact
from memory.reading.compare.household import HOUSEHOLD
from memory.reading.compare.matcher import Matcher
from memory.reading.hosted.endpoint import Endpoint, Task, object_schema
from memory.reading.hosted.overruling import overrule
from memory.reading.hosted.prompt import comparing_prompt
from memory.reading.hosted.usage import COMPARING_CALLS
from memory.text.strings import fold
from policies.rulebook import Rulebook

Said = Literal["repeats", "contradicts", "ends", "unsure"]
RELATIONS: dict[Said, Relation] = {
    "repeats": "same",
    "contradicts": "different",
    "ends": "different",
    "unsure": "similar",
}
NEAREST = 15  # facts on file for each statement
NEAR_FROM = 0.05
SAME_TOPIC = 0.3  # so that a fact on the same topic is shown even if its words are quite unlike
STATEMENTS_PER_CALL = 15


class Link(BaseModel):
    statement: int
    fact: int
    relation: Said


class Links(BaseModel):
    links: list[Link]


class Entry(NamedTuple):
    """A fact as far as it decides the model's answer. Its field is left out, since the check may refile it."""

    said_on: str
    text: str
    details: tuple[tuple[str, str], ...]


class HostedComparer:
    """Remembers each answer, so that the write which follows `prepare` needs no call, even if it is redone."""

    def __init__(self, endpoint: Endpoint, rules: Rulebook, matcher: Matcher) -> None:
        self._endpoint = endpoint
        self._matcher = matcher
        number = {"type": "integer"}
        relation = {"type": "string", "enum": list(get_args(Said))}
        link = object_schema({"statement": number, "fact": number, "relation": relation})
        schema = object_schema({"links": {"type": "array", "items": link}})
        self._task = Task("links", COMPARING_CALLS, comparing_prompt(rules), schema, Links)
        self._considered: dict[Entry, set[Entry]] = {}
        self._links: dict[tuple[Entry, Entry], Said] = {}
        self._failures: dict[Entry, ReaderUnavailable] = {}

    def prepare(self, items: Sequence[Sequence[Rivalry]]) -> None:
        """Compare the statements of many items ahead of their writes: one call an item, and several at a time."""
        self._considered.clear()
        self._links.clear()
        self._failures.clear()
        calls = []
        for rivalries in items:
            near = [Rivalry(new, self._nearest(new, known)) for new, known in rivalries]
            near = [rivalry for rivalry in near if rivalry.known]
            for start in range(0, len(near), STATEMENTS_PER_CALL):
                calls.append(near[start : start + STATEMENTS_PER_CALL])
        with ThreadPoolExecutor(settings.REMY_LLM_CALLS) as pool:
            list(pool.map(self._ask_or_note_failure, calls))
        for rivalries in items:
            for new, known in rivalries:
                self._note_considered(new, known)

    def compare(self, new: Fact, known: Sequence[Fact]) -> list[Match]:
        """Return those of the known facts that concern the same subject."""
        entry = entry_of(new)
        if failure := self._failures.get(entry):
            raise failure
        considered = self._considered.get(entry, set())
        unseen = [fact for fact in _sendable(known) if entry_of(fact) not in considered]
        if near := self._nearest(new, unseen):
            self._ask([Rivalry(new, near)])
        self._note_considered(new, unseen)

        matches = []
        for fact in _sendable(known):
            if relation := self._relation(new, fact):
                matches.append(Match(relation, fact))
        # A repeat of one fact must not hide a conflict with another that is just as current.
        if any(match.relation == "different" and match.fact.status == "current" for match in matches):
            matches = [match for match in matches if match.relation != "same" or match.fact.status != "current"]
        if forgotten := [fact for fact in known if fact.status == "forgotten"]:
            matches += self._matcher.compare(new, forgotten)
        return matches

    def _relation(self, new: Fact, stored: Fact) -> Relation | None:
        if _is_verbatim(new, stored):
            return "same"
        said = self._links.get((entry_of(new), entry_of(stored)))
        if said != "repeats":
            return RELATIONS[said] if said else None
        if stored.field == HOUSEHOLD:  # news of a member is more than their row in the core system
            return None
        return overrule(new, stored)

    def _nearest(self, new: Fact, known: Sequence[Fact]) -> list[Fact]:
        """Return the facts that the model is shown. The core system's come first, since they are few."""
        candidates = [fact for fact in _sendable(known) if not _is_verbatim(new, fact)]
        if not candidates:
            return []
        scored = []
        for fact, nearness in zip(candidates, self._matcher.nearness_to(new, candidates), strict=True):
            if fact.origin == "core-sync":
                nearness += 1
            if fact.topic == new.topic:
                nearness = max(nearness, 0) + SAME_TOPIC
            scored.append((-round(nearness, 2), entry_of(fact), fact))
        scored.sort(key=lambda one: one[:2])
        if -scored[0][0] < NEAR_FROM:
            return []
        return [fact for _, _, fact in scored[:NEAREST]]

    def _note_considered(self, new: Fact, known: Sequence[Fact]) -> None:
        self._considered.setdefault(entry_of(new), set()).update(map(entry_of, known))

    def _ask_or_note_failure(self, rivalries: Sequence[Rivalry]) -> None:
        """Keep a failure for `compare` to raise, so that only the item that needs the answer waits."""
        with suppress(ReaderUnavailable):
            self._ask(rivalries)

    def _ask(self, rivalries: Sequence[Rivalry]) -> None:
        statements = {entry_of(rivalry.new): rivalry.new for rivalry in rivalries}
        on_file = {entry_of(fact): fact for rivalry in rivalries for fact in rivalry.known}
        numbered_statements = dict(enumerate(statements, 1))
        numbered_facts = dict(enumerate(sorted(on_file), 1))
        material = {
            "on_file": [_as_material("fact", n, entry, on_file[entry]) for n, entry in numbered_facts.items()],
            "new": [_as_material("statement", n, entry, statements[entry]) for n, entry in numbered_statements.items()],
        }
        try:
            answer = self._endpoint.ask(self._task, material)
        except ReaderUnavailable as failure:
            self._failures.update(dict.fromkeys(statements, failure))
            raise
        for link in answer.links:
            if link.statement in numbered_statements and link.fact in numbered_facts:
                pair = (numbered_statements[link.statement], numbered_facts[link.fact])
                if self._links.get(pair, "repeats") == "repeats":  # of two answers on one pair, a repeat gives way
                    self._links[pair] = link.relation


def entry_of(fact: Fact) -> Entry:
    details = {"about": fact.person, "amount": fact.sum_in_words, "due": str(fact.due or "")}
    for name in ("role", "ended", "decision"):  # and no address or birthday of the household
        details[name] = fact.cells.get(name, "")
    # The date of a core value is that of the last sync, which would make each night's request another.
    said_on = "" if fact.origin == "core-sync" else str(fact.source.date)
    return Entry(said_on, fact.text, tuple((name, value) for name, value in details.items() if value))


def _as_material(kind: str, number: int, entry: Entry, fact: Fact) -> dict[str, Any]:
    said = entry.said_on or "core system"
    return {kind: number, "said": said, "field": fact.field, "text": entry.text, **dict(entry.details)}


def _sendable(known: Sequence[Fact]) -> list[Fact]:
    """What an advisor has had forgotten never leaves the machine."""
    return [fact for fact in known if fact.status != "forgotten"]


def _is_verbatim(new: Fact, stored: Fact) -> bool:
    has_the_same_words = (fold(new.text), new.field, new.person) == (fold(stored.text), stored.field, stored.person)
    return has_the_same_words and overrule(new, stored) == "same"
