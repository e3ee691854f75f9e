"""Weighs each component of a client's wealth against the evidence, and proposes those that only evidence shows."""

from dataclasses import dataclass

from memory.facts.currency_conversion import Rates
from memory.facts.fact import EVIDENCE, IN_FORCE, Fact, Source
from memory.facts.source_of_wealth import COMPONENTS, COVERAGE, FIELDS_RECONCILED, reconcile
from memory.mining.whose_document_copy import as_words
from memory.models import Client, Clue, Job
from memory.queries.exchange_rates import bank_rates
from memory.queries.facts import facts_of
from memory.service import Report
from memory.text.finding_amounts import find_amounts
from memory.text.person_and_company_names import holders_of
from memory.text.values import Amount
from memory.text.word_list import names_any
from policies.rules.monitors import Component, Wealth
from remy.jobs.core_sync.sync import sync_core
from remy.jobs.job_step import Work
from remy.jobs.refresh import mine_sources
from remy.monitors.base import Monitor
from remy.sources.web_search import WebResult, WebSearch

INCOME = "income-sources"
LEVELS = ("none", "partial", "full")  # how far the evidence covers a component, the weakest first
MOST_REPORTS = 2  # from the web, for one component


@dataclass(frozen=True)
class WealthEvidence:
    """Describes a document, a core record or a public report that speaks for a component."""

    source: Source
    title: str
    sums: dict[Amount, str]  # those that it proves, each with its sentence: only a document proves any

    def sum_matching(self, amount: Amount | None, policy: Wealth) -> Amount | None:
        """Return its first sum within the tolerance of the amount. For a claim without an amount, its largest."""
        if amount is None:
            return max(self.sums, key=lambda stated: stated.value, default=None)
        for stated in self.sums:
            is_near = abs(stated.value - amount.value) * 100 <= amount.value * policy.tolerance_percent
            if is_near and stated.currency == amount.currency:
                return stated
        return None

    def proves(self, claim: Fact, policy: Wealth) -> bool:
        """Return whether the claim has an amount, and this evidence states it."""
        return bool(claim.amount and self.sum_matching(claim.amount, policy))


def run(work: Work) -> None:
    """Sync and mine the evidence, assess each client's components, and tell how much wealth is unexplained."""
    register = work.rules.doc_expiry.field
    sync_core(work, INCOME, register, "household")
    mine_sources(work, "mail", "documents")
    monitor = Monitor(work, Job.SOW, writes_to=COMPONENTS)
    web = WebSearch(work.reader)
    rates = bank_rates()
    papers = monitor.clues_by_client(Clue.Kind.PAPER)
    if monitor.can_write and not work.has_more:
        for client, facts in monitor.each_client(INCOME, register):
            assessment = Assessment(monitor, web, client, facts, papers[client.id])
            monitor.file_report(client, assessment.make_report)
            _tell_of_gaps(work, client, rates)
    work.sources.append(web.status)


def _tell_of_gaps(work: Work, client: Client, rates: Rates) -> None:
    for gap in reconcile(facts_of(client, field__in=FIELDS_RECONCILED), rates):
        work.tell(client.id, f"{gap.summary}; {gap.evidenced} has full evidence. {gap.note}".rstrip(". "))
        work.tally["unexplained"] += bool(gap.remainder.value and gap.is_comparable)


class Assessment:
    """Weighs the components of one client's wealth."""

    def __init__(self, monitor: Monitor, web: WebSearch, client: Client, facts: list[Fact], papers: list[Clue]) -> None:
        self._monitor = monitor
        self._web = web
        self._client = client
        self._facts = facts
        self._papers = papers
        self._policy = monitor.work.rules.monitors.wealth
        self._components = [fact for fact in facts if fact.field == COMPONENTS and fact.status in IN_FORCE]

    def make_report(self) -> Report:
        """Return each claim with its coverage, and a proposal for each kind that has evidence but no claim."""
        report = Report()
        searches = [self._web.mentions(person, self._policy.search_for) for person in holders_of(self._client.name)]
        mentions = []
        for search in searches:
            mentions += search or []
        for kind in self._policy.components:
            evidence = self._documents_for(kind) + self._core_records_for(kind) + self._reports_for(kind, mentions)
            claims = self._claims_of(kind)
            if claims:
                report.assessments += self._weigh_claims(claims, evidence)
            elif evidence:
                report.proposals.append(self._propose(kind, evidence))
        report.lapsed = self._find_lapsed(report.proposals, is_web_down=None in searches)
        return report

    def _claims_of(self, kind: Component) -> list[Fact]:
        """Return the components of this kind that a person has stated or confirmed."""
        of_kind = [fact for fact in self._components if fact.cells.get("component") == kind.component]
        return [fact for fact in of_kind if fact.confirmed_by or not fact.monitor]

    def _documents_for(self, kind: Component) -> list[WealthEvidence]:
        """Return the mined documents that the policy accepts for this kind, each with the sums that it states."""
        evidence = []
        for paper in self._papers:
            if not names_any(as_words([paper.about]), kind.documents):
                continue
            sums = {}
            for quote in paper.quotes:
                for found in find_amounts(quote):
                    if found.value.currency:
                        sums[found.value] = quote
            title = paper.about.partition("\n")[0]
            evidence.append(WealthEvidence(paper.source.but(note=EVIDENCE), title, sums))
        return evidence

    def _core_records_for(self, kind: Component) -> list[WealthEvidence]:
        """Return the core systems' sources of income and registered documents that speak for this kind."""
        evidence = []
        for record in self._facts:
            if record.origin != "core-sync" or record.status != "current":
                continue
            is_lacking = record.cells.get("state") in ("missing", "requested")
            if is_lacking or names_any(record.text, self._policy.never_evidence):
                continue
            words = kind.income if record.field == INCOME else kind.documents
            if names_any(record.text, words):
                source = record.source.but(ref=f"{record.said_by}: {record}", note=EVIDENCE)
                evidence.append(WealthEvidence(source, f"the {record.said_by}: {record.text}", {}))
        return evidence

    def _reports_for(self, kind: Component, mentions: list[tuple[str, WebResult]]) -> list[WealthEvidence]:
        """Return the first few web pages that report this kind of wealth."""
        by_address = {}
        for sentence, result in mentions:
            if names_any(sentence, kind.public_reports):
                by_address[result.url] = (sentence, result)
        evidence = []
        for sentence, result in list(by_address.values())[:MOST_REPORTS]:
            source = self._web.source_of(sentence, result, note=EVIDENCE)
            if source:
                evidence.append(WealthEvidence(source, "a public report", {}))
        return evidence

    def _weigh_claims(self, claims: list[Fact], evidence: list[WealthEvidence]) -> list[Fact]:
        """Weigh each undisputed claim. A document that states one claim's amount is not also evidence for another."""
        taken = []
        for entry in evidence:
            if any(entry.proves(claim, self._policy) for claim in claims):
                taken.append(entry)
        weighed = []
        for claim in claims:
            if not claim.disputed:
                usable = [entry for entry in evidence if entry not in taken or entry.proves(claim, self._policy)]
                weighed.append(self._weigh(claim, usable))
        return weighed

    def _propose(self, kind: Component, evidence: list[WealthEvidence]) -> Fact:
        first = evidence[0]
        proposal = self._monitor.make_proposal(
            f"{kind.component.capitalize()}, going by {first.title}",
            about=(kind.component,),
            sources=[first.source],
            cells={"component": kind.component},
        )
        return self._weigh(proposal, evidence)

    def _weigh(self, component: Fact, evidence: list[WealthEvidence]) -> Fact:
        """Return the component with its coverage, and with the evidence as its sources."""
        sums = {}
        quoted_sources = {}
        # A person's statement without an amount stays so: a document's sum is not what the client said.
        if component.amount or component.monitor:
            for entry in evidence:
                stated = entry.sum_matching(component.amount, self._policy)
                if stated:
                    sums[entry.source] = stated
                    quoted_sources[entry.source] = entry.source.but(quote=entry.sums[stated])
        first_sum = next(iter(sums.values()), None)
        coverage = _coverage_of(component, has_evidence=bool(evidence), is_sum_proved=bool(sums))
        sources = tuple(quoted_sources.get(entry.source, entry.source) for entry in evidence)
        return component.but(
            amount=component.amount or first_sum,
            cells=component.cells | {COVERAGE: coverage},
            sources=sources or component.sources,
        )

    def _find_lapsed(self, proposals: list[Fact], *, is_web_down: bool) -> dict[str, str]:
        """Return the earlier proposals that lapse. One in a conflict stays, as does one from a web that is down."""
        because = "the evidence is gone, or another component now has it"
        lapsed = self._monitor.find_lapsed(self._facts, proposals, because)
        for fact in self._components:
            if fact.challenges or (is_web_down and fact.origin == "external-live"):
                lapsed.pop(fact.id, None)
        return lapsed


def _coverage_of(component: Fact, *, has_evidence: bool, is_sum_proved: bool) -> str:
    """Return how far the evidence covers the component, but never less than a person has confirmed."""
    if is_sum_proved:
        coverage = "full"
    elif has_evidence or any(source.note == EVIDENCE for source in component.sources):
        coverage = "partial"
    else:
        coverage = "none"
    if component.confirmed_by and component.cells.get(COVERAGE) in LEVELS:  # a person may have seen more than Remy
        return max(coverage, component.cells[COVERAGE], key=LEVELS.index)
    return coverage
