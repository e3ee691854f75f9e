"""Whom a client might introduce, and why. A handling rule comes before any reason, and before any search."""

import re
from collections.abc import Iterator

from memory.briefs.composing import SHORTLIST
from memory.briefs.meeting_facts import MeetingFacts
from memory.facts.fact import IN_FORCE, SILENCED, Fact, Source
from memory.mining.directory import Book
from memory.mining.names import name_of
from memory.models import Client, Clue, Job
from memory.queries.facts import rows_in_scope
from memory.service import Report
from memory.text.grammar import is_negation, proper_names_in, words_in
from memory.text.sentences import clauses_of
from memory.text.word_list import names_any
from policies.rules.screening import FINDINGS
from remy.jobs.context import Work
from remy.monitors.monitor import Monitor
from remy.sources.status import SourceStatus
from remy.sources.web_search import WebSearch

NETWORK = ("connections", "referrals")
# In German these look like a part of the name.
ROLE = re.compile(
    r"^(?:\w*(?:freund|partner|kolleg|nachbar|unternehmer|bekannte|schwager|bruder|schwester)(?:e|in|r)? )+(?=\S+ \S)",
    re.IGNORECASE,
)


def run(work: Work) -> None:
    monitor, web = Monitor(work, Job.REFERRALS, writes_to=SHORTLIST), WebSearch(work.reader)
    status, book = SourceStatus("memory", supplied=True, usable=True), Book(work.advisor)
    wishes = monitor.clues(Clue.Kind.WISH)
    said = [field.id for field in work.rules.schema.fields.values() if field.ownership != "mirror"]
    for client, facts in monitor.book("household", *said) if monitor.can_write else ():
        status.read += sum(fact.field in NETWORK for fact in facts)
        monitor.file(client, Shortlist(monitor, web, book, client, facts, wishes[client.id]).draw_up)
    status.notes.append(f"Looked at {status.read} connections.")
    work.sources += [status, web.status]


class Shortlist:
    def __init__(
        self, monitor: Monitor, web: WebSearch, book: Book, client: Client, facts: list[Fact], wishes: list[Clue]
    ) -> None:
        self._monitor, self._web, self._book, self._client, self._facts = monitor, web, book, client, facts
        self._work, self._policy = monitor.work, monitor.work.rules.monitors.referrals
        self._said = [fact for fact in facts if fact.status in IN_FORCE and not fact.monitor]
        self._wishes = [quote for wish in wishes for quote in wish.quotes]
        self._dossier = MeetingFacts(self._said, client.name, self._work.today, self._work.rules)

    def draw_up(self) -> Report:
        if not any(fact.field in (*NETWORK, SHORTLIST) for fact in self._facts):
            return Report()
        entries = [self._entry(person, told) for person, told in self._approachable()]
        ranked = [entry for _, entry in sorted(filter(None, entries), key=lambda one: one[0])]
        dismissed = set(
            rows_in_scope([self._client])
            .filter(until=None, field=SHORTLIST, status__in=SILENCED)
            .values_list("key", flat=True)
        )
        proposals = [entry for entry in ranked if entry.key not in dismissed][: self._policy.most_per_client]
        for entry in proposals:
            self._work.tell(self._client.id, f"Proposed introduction: {entry.text} ({entry.cells['reason']})")
            self._work.tally["shortlisted"] += 1
        return Report(proposals, lapsed=self._monitor.lapsed(self._facts, proposals, "it is no longer proposed"))

    def _approachable(self) -> Iterator[tuple[str, list[Fact]]]:
        """Each person, with everything that the memory says of them."""
        policy = self._policy
        if any(fact.field == FINDINGS and fact.status == "held" for fact in self._facts):
            return
        if any(names_any(words, policy.no_introductions) for words in (*map(_words, self._said), *self._wishes)):
            return
        network = (f for f in self._said if f.cells.get("relationship", "") in ("", *policy.relationships))
        for person in dict.fromkeys(filter(None, map(_person_in, network))):
            name = set(name_of(person))
            told = [fact for fact in self._said if name & set(name_of(_words(fact).replace(",", " ")))]
            is_protected = any(
                fact.cells.get("handling_rule")
                or self._dossier.is_sensitive(fact)
                or names_any(_words(fact), policy.off_limits)
                for fact in told
            )
            is_protected |= any(name & set(name_of(wish.replace(",", " "))) for wish in self._wishes)
            if not (is_protected or self._book.named_in(person)):
                yield person, [fact for fact in told if _person_in(fact) == person]

    def _entry(self, person: str, told: list[Fact]) -> tuple[int, Fact] | None:
        """With its rank, which is that of its best reason."""
        evidence: list[tuple[str, Source]] = [(fact.wording, fact.source) for fact in told]
        reasons = self._policy.reasons
        research = self._web.mentions(person, ())
        if research is None:  # what the web gave before still stands
            earlier = (fact for fact in self._facts if fact.monitor and fact.text == person)
            evidence += [(one.quote, one) for fact in earlier for one in fact.sources if one.kind == "web"]
        for sentence, result in research or ():
            is_new = any(names_any(sentence, one.words) and not _gives(evidence, one.words) for one in reasons)
            if is_new and (source := self._web.source_of(sentence, result)):
                evidence.append((sentence, source))
        if not (ranks := [n for n, reason in enumerate(reasons) if _gives(evidence, reason.words)]):
            return None
        is_own = [(words, source) for words, source in evidence if source.kind != "web"]
        why = [
            reasons[n].reason + ("" if _gives(is_own, reasons[n].words) else ", if the web means the same person")
            for n in ranks
        ]
        cells = {"reason": "; ".join(why).capitalize(), "status": "suggested"}
        sources = dict.fromkeys(source for _, source in evidence)
        return ranks[0], self._monitor.proposal(person, about=name_of(person), sources=sources, cells=cells)


def _person_in(fact: Fact) -> str:
    """A referral has no column for the person, so there only a full name counts."""
    names = (name for name in proper_names_in(f". {fact.wording}") if " " in name)
    return ROLE.sub("", fact.cells.get("person") or next(names, "")) if fact.field in NETWORK else ""


def _words(fact: Fact) -> str:
    return " ".join([fact.text, fact.cells.get("person", ""), *(source.quote for source in fact.sources)])


def _gives(evidence: list[tuple[str, Source]], words: tuple[str, ...]) -> bool:
    """Not in a clause that denies it."""
    clauses = (text[start:end] for text, _ in evidence for start, end in clauses_of(text))
    return any(names_any(clause, words) and not any(map(is_negation, words_in(clause))) for clause in clauses)
