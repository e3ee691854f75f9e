"""Proposes whom a client might introduce, and why. A handling rule comes before any reason, and before any search."""

import re
from typing import NamedTuple

from memory.briefs.meeting_facts import MeetingFacts
from memory.briefs.sections import SHORTLIST
from memory.facts.fact import IN_FORCE, SILENCED, Fact, Source
from memory.mining.who_is_who import Book
from memory.models import Client, Clue, Job
from memory.queries.facts import rows_in_scope
from memory.service import Report
from memory.text.grammar import is_negation, proper_names_in, words_in
from memory.text.person_and_company_names import name_of
from memory.text.sentences import clauses_of
from memory.text.word_list import names_any
from policies.rules.screening import FINDINGS
from remy.jobs.job_step import Work
from remy.monitors.base import Monitor
from remy.sources.run_report import SourceStatus
from remy.sources.web_search import WebSearch

NETWORK = ("connections", "referrals")  # the fields that name people whom a client knows
# Matches the role before a full name, as in "Geschäftspartner Urs Meier". In German it looks like a part of the name.
ROLE = re.compile(
    r"^(?:\w*(?:freund|partner|kolleg|nachbar|unternehmer|bekannte|schwager|bruder|schwester)(?:e|in|r)? )+(?=\S+ \S)",
    re.IGNORECASE,
)


class Remark(NamedTuple):
    """Holds something that was said of a person, and where."""

    text: str
    source: Source


class RankedProposal(NamedTuple):
    rank: int  # the place of its best reason in the policy
    proposal: Fact


def run(work: Work) -> None:
    """Draw up each client's shortlist of introductions."""
    monitor = Monitor(work, Job.REFERRALS, writes_to=SHORTLIST)
    web = WebSearch(work.reader)
    status = SourceStatus("memory", supplied=True, usable=True)
    book = Book(work.advisor)
    wishes = monitor.clues_by_client(Clue.Kind.WISH)
    stated_fields = [field.id for field in work.rules.schema.fields.values() if field.ownership != "mirror"]
    if monitor.can_write:
        for client, facts in monitor.each_client("household", *stated_fields):
            status.read += sum(fact.field in NETWORK for fact in facts)
            shortlist = Shortlist(monitor, web, book, client, facts, wishes[client.id])
            monitor.file_report(client, shortlist.draw_up)
    status.notes.append(f"Looked at {status.read} connections.")
    work.sources += [status, web.status]


class Shortlist:
    """Works out which of the people whom one client knows to propose."""

    def __init__(
        self, monitor: Monitor, web: WebSearch, book: Book, client: Client, facts: list[Fact], wishes: list[Clue]
    ) -> None:
        self._monitor = monitor
        self._web = web
        self._book = book
        self._client = client
        self._facts = facts
        self._work = monitor.work
        self._policy = monitor.work.rules.monitors.referrals
        self._stated = [fact for fact in facts if fact.status in IN_FORCE and not fact.monitor]
        self._wishes: list[str] = []  # the client's words on whom to leave alone
        for wish in wishes:
            self._wishes += wish.quotes
        self._meeting_facts = MeetingFacts(self._stated, client.name, self._work.today, self._work.rules)

    def draw_up(self) -> Report:
        """Return the best proposals that the advisor has not dismissed, and let the other earlier ones lapse."""
        if not any(fact.field in (*NETWORK, SHORTLIST) for fact in self._facts):
            return Report()
        ranked = []
        for person in self._approachable_people():
            entry = self._propose(person)
            if entry:
                ranked.append(entry)
        ranked.sort(key=lambda entry: entry.rank)
        dismissed = self._dismissed_keys()
        proposals = [entry.proposal for entry in ranked if entry.proposal.key not in dismissed]
        proposals = proposals[: self._policy.most_per_client]
        for proposal in proposals:
            self._work.tell(self._client.id, f"Proposed introduction: {proposal.text} ({proposal.cells['reason']})")
            self._work.tally["shortlisted"] += 1
        return Report(proposals, lapsed=self._monitor.find_lapsed(self._facts, proposals, "it is no longer proposed"))

    def _dismissed_keys(self) -> set[str]:
        rows = rows_in_scope([self._client]).filter(until=None, field=SHORTLIST, status__in=SILENCED)
        return set(rows.values_list("key", flat=True))

    def _approachable_people(self) -> list[str]:
        """Return the people in the client's network whom nothing protects, and who are not in the advisor's book."""
        if self._rules_out_introductions():
            return []
        people = []
        for fact in self._stated:
            if fact.cells.get("relationship", "") in ("", *self._policy.relationships):
                people.append(_person_in(fact))
        approachable = []
        for person in dict.fromkeys(people):
            if person and not self._is_protected(person) and not self._book.named_in(person):
                approachable.append(person)
        return approachable

    def _rules_out_introductions(self) -> bool:
        """Return whether the client has an open screening finding, or wants to make no introductions."""
        if any(fact.field == FINDINGS and fact.status == "held" for fact in self._facts):
            return True
        for text in (*map(_all_words_of, self._stated), *self._wishes):
            if names_any(text, self._policy.no_introductions):
                return True
        return False

    def _is_protected(self, person: str) -> bool:
        """Return whether a handling rule, a sensitive fact or a wish of the client's puts the person off limits."""
        for fact in self._facts_naming(person):
            if fact.cells.get("handling_rule") or self._meeting_facts.secrets.is_sensitive(fact):
                return True
            if names_any(_all_words_of(fact), self._policy.off_limits):
                return True
        return any(_shares_a_name(wish, person) for wish in self._wishes)

    def _facts_naming(self, person: str) -> list[Fact]:
        return [fact for fact in self._stated if _shares_a_name(_all_words_of(fact), person)]

    def _propose(self, person: str) -> RankedProposal | None:
        """Return the proposal of this person, if the memory or the web gives one of the policy's reasons."""
        evidence = self._evidence_on(person)
        evidence_on_file = [entry for entry in evidence if entry.source.kind != "web"]
        ranks = []
        reasons = []
        for rank, reason in enumerate(self._policy.reasons):
            if not _affirms(evidence, reason.words):
                continue
            ranks.append(rank)
            if _affirms(evidence_on_file, reason.words):
                reasons.append(reason.reason)
            else:
                reasons.append(f"{reason.reason}, if the web means the same person")
        if not reasons:
            return None
        cells = {"reason": "; ".join(reasons).capitalize(), "status": "suggested"}
        sources = dict.fromkeys(entry.source for entry in evidence)
        proposal = self._monitor.make_proposal(person, about=name_of(person), sources=sources, cells=cells)
        return RankedProposal(ranks[0], proposal)

    def _evidence_on(self, person: str) -> list[Remark]:
        """Return what the memory says of the person, and each sentence from the web that adds a reason."""
        evidence = []
        for fact in self._facts_naming(person):
            if _person_in(fact) == person:
                evidence.append(Remark(fact.wording, fact.source))
        mentions = self._web.mentions(person, ())
        if mentions is None:  # the search is down, and what the web gave before still stands
            return evidence + self._earlier_web_evidence_on(person)
        for sentence, result in mentions:
            if not self._adds_a_reason(sentence, evidence):
                continue
            source = self._web.source_of(sentence, result)
            if source:
                evidence.append(Remark(sentence, source))
        return evidence

    def _earlier_web_evidence_on(self, person: str) -> list[Remark]:
        evidence = []
        for fact in self._facts:
            if fact.monitor and fact.text == person:
                evidence += [Remark(source.quote, source) for source in fact.sources if source.kind == "web"]
        return evidence

    def _adds_a_reason(self, sentence: str, evidence: list[Remark]) -> bool:
        for reason in self._policy.reasons:
            if names_any(sentence, reason.words) and not _affirms(evidence, reason.words):
                return True
        return False


def _person_in(fact: Fact) -> str:
    """Return whom a connection or a referral is about. Where no column names the person, only a full name counts."""
    if fact.field not in NETWORK:
        return ""
    if fact.cells.get("person"):
        return ROLE.sub("", fact.cells["person"])
    for name in proper_names_in(f". {fact.wording}"):
        if " " in name:
            return ROLE.sub("", name)
    return ""


def _all_words_of(fact: Fact) -> str:
    """Return the fact's text, its person and its quotes as one text."""
    quotes = [source.quote for source in fact.sources]
    return " ".join([fact.text, fact.cells.get("person", ""), *quotes])


def _shares_a_name(text: str, person: str) -> bool:
    """Return whether the text has any part of the person's name."""
    return not set(name_of(person)).isdisjoint(name_of(text.replace(",", " ")))


def _affirms(evidence: list[Remark], words: tuple[str, ...]) -> bool:
    """Return whether the evidence has one of these words, in a clause without a negation."""
    for text, _ in evidence:
        for start, end in clauses_of(text):
            clause = text[start:end]
            if names_any(clause, words) and not any(map(is_negation, words_in(clause))):
                return True
    return False
