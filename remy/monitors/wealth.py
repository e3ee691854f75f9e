"""Source of wealth: weighs each component against the evidence, and proposes those that only the evidence shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from memory.facts.fact import EVIDENCE, IN_FORCE, Fact, Source
from memory.facts.wealth import COMPONENTS, COVERAGE, SIGNS, reconcile
from memory.mining.monitor_clues import as_words
from memory.models import Client, Clue, Job
from memory.queries.facts import facts_of
from memory.service import Report
from memory.text.account_names import people_in
from memory.text.amounts import find_amounts
from memory.text.values import Amount
from memory.text.word_list import names_any
from policies.rules.monitors import Component, Wealth
from remy.jobs.context import Work
from remy.jobs.core_sync import sync_core
from remy.jobs.refresh import mine_sources
from remy.monitors.monitor import Monitor
from remy.sources.web_search import WebSearch

INCOME, LEVELS = "income-sources", ("none", "partial", "full")
MOST_REPORTS = 2  # from the web, for one component


@dataclass(frozen=True)
class Evidence:
    source: Source
    title: str
    sums: dict[Amount, str]  # those that it proves, each with its sentence: only a document proves any

    def states(self, amount: Amount | None, policy: Wealth) -> Amount | None:
        """Of a claim without an amount, it states the largest that it has."""
        if amount is None:
            return max(self.sums, key=lambda one: one.value, default=None)
        near = (
            one for one in self.sums if abs(one.value - amount.value) * 100 <= amount.value * policy.tolerance_percent
        )
        return next((one for one in near if one.currency == amount.currency), None)


def run(work: Work) -> None:
    register = work.rules.doc_expiry.field
    sync_core(work, INCOME, register, "household")
    mine_sources(work, "mail", "documents")
    monitor, web = Monitor(work, Job.SOW, writes_to=COMPONENTS), WebSearch(work.reader)
    papers = monitor.clues(Clue.Kind.PAPER)
    for client, facts in monitor.book(INCOME, register) if monitor.can_write and not work.has_more else ():
        monitor.file(client, partial(_look_at, monitor, web, client, facts, papers[client.id]))
        for gap in reconcile(facts_of(client, field__in=[COMPONENTS, *SIGNS])):
            work.tell(client.id, f"{gap.unexplained} of {gap.wealth} is unexplained; {gap.evidenced} has full evidence")
            work.tally["unexplained"] += bool(gap.unexplained.value)
    work.sources.append(web.status)


def _look_at(monitor: Monitor, web: WebSearch, client: Client, facts: list[Fact], papers: list[Clue]) -> Report:
    policy, found = monitor.work.rules.monitors.wealth, Report()
    searches = [web.mentions(person, policy.search_for) for person in people_in(client.name)]
    stored = [fact for fact in facts if fact.field == COMPONENTS and fact.status in IN_FORCE]
    for kind in policy.components:
        evidence = list(_on_file(kind, facts, papers, policy))
        reports = {
            r.url: (text, r) for one in searches for text, r in one or () if names_any(text, kind.public_reports)
        }
        public = (web.source_of(*report, note=EVIDENCE) for report in list(reports.values())[:MOST_REPORTS])
        evidence += [Evidence(source, "a public report", {}) for source in public if source]

        ours = [fact for fact in stored if fact.cells.get("component") == kind.component]
        claims = [fact for fact in ours if fact.confirmed_by or not fact.monitor]
        # A document that states one claim's amount is not also evidence for another.
        taken = [one for one in evidence if any(c.amount and one.states(c.amount, policy) for c in claims)]
        for claim in (claim for claim in claims if not claim.disputed):
            own = [one for one in evidence if one not in taken or (claim.amount and one.states(claim.amount, policy))]
            found.assessments.append(_weighed(claim, own, policy))
        if evidence and not claims:
            text, cells = f"{kind.component.capitalize()}, going by {evidence[0].title}", {"component": kind.component}
            draft = monitor.proposal(text, about=(kind.component,), sources=[evidence[0].source], cells=cells)
            found.proposals.append(_weighed(draft, evidence, policy))
    lapsed = monitor.lapsed(facts, found.proposals, "the evidence is gone, or another component now has it")
    unsure = {fact.id for fact in stored if fact.challenges or (None in searches and fact.origin == "external-live")}
    found.lapsed = {key: because for key, because in lapsed.items() if key not in unsure}
    return found


def _on_file(kind: Component, facts: list[Fact], papers: list[Clue], policy: Wealth) -> Iterator[Evidence]:
    for paper in papers:
        if names_any(as_words([paper.about]), kind.documents):
            sums = {one.value: quote for quote in paper.quotes for one in find_amounts(quote) if one.value.currency}
            yield Evidence(paper.source.but(note=EVIDENCE), paper.about.partition("\n")[0], sums)
    for row in (fact for fact in facts if fact.origin == "core-sync" and fact.status == "current"):
        is_lacking = row.cells.get("state") in ("missing", "requested") or names_any(row.text, policy.never_evidence)
        if names_any(row.text, kind.income if row.field == INCOME else kind.documents) and not is_lacking:
            source = row.source.but(ref=f"{row.said_by}: {row}", note=EVIDENCE)
            yield Evidence(source, f"the {row.said_by}: {row.text}", {})


def _weighed(component: Fact, evidence: list[Evidence], policy: Wealth) -> Fact:
    """A statement without an amount stays so: a document's sum is not what the client said."""
    proofs = evidence if component.amount or component.monitor else []
    stated = {one.source: (one, amount) for one in proofs if (amount := one.states(component.amount, policy))}
    level = 2 if stated else int(bool(evidence) or any(source.note == EVIDENCE for source in component.sources))
    if component.confirmed_by and component.cells.get(COVERAGE) in LEVELS:  # a person may have seen more than Remy
        level = max(level, LEVELS.index(component.cells[COVERAGE]))
    quoted = {source: source.but(quote=one.sums[amount]) for source, (one, amount) in stated.items()}
    return component.but(
        amount=component.amount or next((amount for _, amount in stated.values()), None),
        cells=component.cells | {COVERAGE: LEVELS[level]},
        sources=tuple(quoted.get(one.source, one.source) for one in evidence) or component.sources,
    )
