"""Asks the model which facts on file a statement repeats, contradicts or ends. Only the check picks an outcome."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Literal, NamedTuple, get_args

from django.conf import settings
from pydantic import BaseModel

from memory.check.judge import ReaderUnavailable, Rivalry
from memory.check.six_questions import Match, Relation
from memory.facts.fact import Fact
from memory.facts.who_may_be_told import HOUSEHOLD
from memory.reading.compare.nearest_facts import Matcher, without_repeats_of_current_facts
from memory.reading.language_model.endpoint import Endpoint, RequestKind, object_schema
from memory.reading.language_model.overruling import overrule
from memory.reading.language_model.prompt import comparing_prompt
from memory.reading.language_model.usage_counts import COMPARING_CALLS
from memory.text.folding import fold
from policies.rulebook import Rulebook

# What the model can say of a statement and a fact, and the relation that each stands for.
LinkKind = Literal["repeats", "contradicts", "ends", "unsure"]
RELATIONS: dict[LinkKind, Relation] = {
    "repeats": "same",
    "contradicts": "different",
    "ends": "different",
    "unsure": "similar",
}
NEAREST = 15  # facts on file for each statement
NEAR_FROM = 0.05  # if no fact is even this near, the model is not asked
SAME_TOPIC = 0.3  # so that a fact on the same topic is shown even if its words are quite unlike
STATEMENTS_PER_CALL = 15


class Link(BaseModel):
    """The model's verdict on one new statement and one fact on file, each by its number in the request."""

    statement: int
    fact: int
    relation: LinkKind


class Links(BaseModel):
    """The model's whole answer. A statement without a link is new."""

    links: list[Link]


class ComparedFact(NamedTuple):
    """A fact as far as it decides the model's answer. Its field is left out, since the check may refile it."""

    said_on: str
    text: str
    details: tuple[tuple[str, str], ...]


class HostedComparer:
    """Compares facts by asking the language model.

    It remembers each answer, so that the write which follows `prepare` needs no call, even if it is redone.
    """

    def __init__(self, endpoint: Endpoint, rules: Rulebook, matcher: Matcher) -> None:
        self._endpoint = endpoint
        self._matcher = matcher
        number = {"type": "integer"}
        relation = {"type": "string", "enum": list(get_args(LinkKind))}
        link = object_schema({"statement": number, "fact": number, "relation": relation})
        schema = object_schema({"links": {"type": "array", "items": link}})
        self._task = RequestKind("links", COMPARING_CALLS, comparing_prompt(rules), schema, Links)
        self._considered: dict[ComparedFact, set[ComparedFact]] = {}
        self._links: dict[tuple[ComparedFact, ComparedFact], LinkKind] = {}
        self._failures: dict[ComparedFact, ReaderUnavailable] = {}

    def prepare(self, items: Sequence[Sequence[Rivalry]]) -> None:
        """Compare the statements of many items ahead of their writes: one call an item, and several at a time."""
        self._considered.clear()
        self._links.clear()
        self._failures.clear()
        calls = []
        for rivalries in items:
            to_ask = []
            for new, known in rivalries:
                nearest = self._nearest(new, known)
                if nearest:
                    to_ask.append(Rivalry(new, nearest))
            for start in range(0, len(to_ask), STATEMENTS_PER_CALL):
                calls.append(to_ask[start : start + STATEMENTS_PER_CALL])
        with ThreadPoolExecutor(settings.REMY_LLM_CALLS) as pool:
            list(pool.map(self._ask_or_note_failure, calls))
        for rivalries in items:
            for new, known in rivalries:
                self._note_considered(new, known)

    def compare(self, new: Fact, known: Sequence[Fact]) -> list[Match]:
        """Return those of the known facts that concern the same subject."""
        entry = entry_of(new)
        if entry in self._failures:
            raise self._failures[entry]
        considered = self._considered.get(entry, set())
        unseen = [fact for fact in _sendable(known) if entry_of(fact) not in considered]
        nearest = self._nearest(new, unseen)
        if nearest:
            self._ask([Rivalry(new, nearest)])
        self._note_considered(new, unseen)

        matches = []
        for fact in _sendable(known):
            relation = self._relation(new, fact)
            if relation:
                matches.append(Match(relation, fact))
        # A repeat of one fact must not hide a conflict with another that is just as current.
        if any(match.relation == "different" and match.fact.status == "current" for match in matches):
            matches = without_repeats_of_current_facts(matches)
        forgotten = [fact for fact in known if fact.status == "forgotten"]
        if forgotten:  # these are never sent, so they are compared here
            matches += self._matcher.compare(new, forgotten)
        return matches

    def _relation(self, new: Fact, stored: Fact) -> Relation | None:
        """Return the relation that the model gave, after checking any "repeats" against the typed values."""
        if _is_verbatim(new, stored):
            return "same"
        kind = self._links.get((entry_of(new), entry_of(stored)))
        if kind is None:
            return None
        if kind != "repeats":
            return RELATIONS[kind]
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
        scored.sort(key=lambda row: row[:2])  # ties go by content, so the same facts give the same request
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
        """Send the statements and their nearest facts in one call, and remember the links that come back."""
        statements = {}
        on_file = {}
        for new, known in rivalries:
            statements[entry_of(new)] = new
            for fact in known:
                on_file[entry_of(fact)] = fact
        numbered_statements = dict(enumerate(statements, 1))
        numbered_facts = dict(enumerate(sorted(on_file), 1))
        material: dict[str, list[dict[str, Any]]] = {"on_file": [], "new": []}
        for number, entry in numbered_facts.items():
            material["on_file"].append(_as_material("fact", number, entry, on_file[entry]))
        for number, entry in numbered_statements.items():
            material["new"].append(_as_material("statement", number, entry, statements[entry]))
        try:
            reply = self._endpoint.ask(self._task, material)
        except ReaderUnavailable as failure:
            self._failures.update(dict.fromkeys(statements, failure))
            raise
        for link in reply.links:
            if link.statement in numbered_statements and link.fact in numbered_facts:
                pair = (numbered_statements[link.statement], numbered_facts[link.fact])
                if self._links.get(pair, "repeats") == "repeats":  # of two answers on one pair, a repeat gives way
                    self._links[pair] = link.relation


def entry_of(fact: Fact) -> ComparedFact:
    """Return the parts of a fact that the model is shown, apart from its field."""
    details = {"about": fact.person, "amount": fact.sum_in_words, "due": str(fact.due or "")}
    for name in ("role", "ended", "decision"):  # and no address or birthday of the household
        details[name] = fact.cells.get(name, "")
    # The date of a core value is that of the last sync, which would make each night's request another.
    said_on = "" if fact.origin == "core-sync" else str(fact.source.date)
    return ComparedFact(said_on, fact.text, tuple((name, value) for name, value in details.items() if value))


def _as_material(kind: str, number: int, entry: ComparedFact, fact: Fact) -> dict[str, Any]:
    """Return one fact or statement as it stands in the request."""
    said_on = entry.said_on or "core system"
    return {kind: number, "said": said_on, "field": fact.field, "text": entry.text, **dict(entry.details)}


def _sendable(known: Sequence[Fact]) -> list[Fact]:
    """Return the facts that may be sent. What an advisor has had forgotten never leaves the machine."""
    return [fact for fact in known if fact.status != "forgotten"]


def _is_verbatim(new: Fact, stored: Fact) -> bool:
    """Return whether the two have the same words and values, so that the model need not be asked."""
    if new.field != stored.field or new.person != stored.person or fold(new.text) != fold(stored.text):
        return False
    return overrule(new, stored) == "same"
