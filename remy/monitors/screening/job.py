"""Checks each client and household against the lists, yente and the news. A person settles what it finds."""

from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from django.conf import settings
from django.contrib.auth.models import User

from memory.access import book_of
from memory.fact_as_prose import phrase
from memory.facts.fact import Fact
from memory.models import Client, Job, Run, Screening
from memory.queries.last_screenings import IDENTITY, replaced_identities
from memory.reading.reader import Reader
from memory.service import Report
from policies.rules.screening import FINDINGS
from remy.jobs.core_sync.sync import sync_core
from remy.jobs.job_step import Work
from remy.monitors.base import Monitor
from remy.monitors.screening.adverse_news import report_adverse_news
from remy.monitors.screening.findings import findings_from_hits, mark_delisted
from remy.monitors.screening.who_is_screened import ScreenedPerson, people_of
from remy.sources.run_report import Outage, SourceStatus
from remy.sources.web_search import WebSearch

# The name matching and the lists are slow to import, so each function imports what it needs of them.
if TYPE_CHECKING:
    from remy.monitors.screening.names.matching import Weights
    from remy.sources.watchlists.listing import Listing


NOT_SCREENED = "Not screened: there is no usable list in inbox/lists/ or at a configured address."


class Household(NamedTuple):
    """Holds a client, their findings so far, and the people who are screened with them."""

    client: Client
    findings: list[Fact]
    people: list[ScreenedPerson]
    is_from_core: bool  # whether only the bank's systems say who they are


class ListsUsed(NamedTuple):
    """Says what a screening ran against."""

    references: set[str]  # of all listings; empty if some list may be missing from them
    oldest_issue: date | None


def run(work: Work) -> None:
    """Sync who each client is, screen the whole book, and file the findings."""
    sync_core(work, *IDENTITY)
    monitor = Monitor(work, Job.SCREENING, writes_to=FINDINGS)
    if not monitor.can_write:
        return
    households = []
    everyone = []
    replaced = replaced_identities(work.advisor)
    for client, facts in monitor.each_client(*IDENTITY):
        findings = [fact for fact in facts if fact.field == FINDINGS]
        people = people_of(client, facts, replaced[client.id])
        is_from_core = all(
            fact.origin == "core-sync" for fact in facts if fact.field in IDENTITY and fact.status == "current"
        )
        households.append(Household(client, findings, people, is_from_core))
        everyone += people
    lists = _add_hits_to(everyone, work)

    reader = Reader(work.rules.for_findings, work.report)
    web = WebSearch(reader)
    for household in households:
        monitor.file_report(household.client, partial(_report_hits, monitor, household, lists), reader)
        for person in household.people:
            if not person.is_firm:
                report_news = partial(report_adverse_news, monitor, web, person.subject.name, person.label)
                monitor.file_report(household.client, report_news, reader)
    work.sources.append(web.status)
    if not work.is_unavailable:
        _note_screened(work.advisor, [household.client for household in households], lists.oldest_issue)
    _tell_of_open_findings(monitor)


def _report_hits(monitor: Monitor, household: Household, lists: ListsUsed) -> Report:
    """Return the household's hits as findings, and the earlier findings that are no longer listed."""
    report = Report()
    may_set_aside = household.is_from_core and monitor.work.rules.screening.thresholds.set_namesakes_aside
    # The firm "Keller & Sons" is one finding, and not a second for its supposed holder Keller.
    listed_firms: set[Listing] = set()
    for person in household.people:
        if person.is_firm:
            listed_firms.update(hit.listing for hit in person.hits)
    for person in household.people:
        hits = [hit for hit in person.hits if person.is_firm or hit.listing not in listed_firms]
        report.proposals += findings_from_hits(
            monitor, person.subject.name, person.label, hits, household.findings, may_set_aside=may_set_aside
        )
    report.assessments += mark_delisted(household.findings, report.proposals, lists.references, monitor.work.today)
    return report


def _tell_of_open_findings(monitor: Monitor) -> None:
    work = monitor.work
    for client, findings in monitor.each_client():
        for finding in findings:
            if finding.status == "held":
                why = finding.cells.get("why")
                why_not = finding.cells.get("why_not")
                work.tell(client.id, f"{phrase(finding, work.rules)}. Why: {why}. Why not: {why_not}.")
                work.tally["open findings"] += 1


def _add_hits_to(people: list[ScreenedPerson], work: Work) -> ListsUsed:
    """Give each person their hits on the lists and at yente. If neither can answer, mark the run as unavailable."""
    from remy.monitors.screening.names.matching import Index, Weights
    from remy.sources.watchlists.files_and_downloads import read_watchlists
    from remy.sources.watchlists.missing_or_cut_short import find_losses

    thresholds = work.rules.screening.thresholds
    weights = Weights(**thresholds.model_dump(exclude={"list_is_old_after_days", "set_namesakes_aside"}))
    work.report("Reading the lists")
    watchlists, lists_status = read_watchlists(work.today, thresholds.list_is_old_after_days)
    lists_status.problems += find_losses(watchlists, work.advisor, work.rules, accept=work.accept_exports)
    listings = []
    for watchlist in watchlists:
        listings += watchlist.listings
    if listings:
        subjects = [person.subject for person in people]
        for person, hits in zip(people, Index(listings).find_hits(subjects, weights), strict=True):
            person.add_hits(hits)
    yente_status = _add_hits_at_yente(people, weights, work)

    has_yente_answered = yente_status.supplied and not yente_status.problems
    if listings or has_yente_answered:
        work.tally["screened"] = sum(not person.is_firm for person in people)
    else:
        work.is_unavailable = True
        lists_status.problems.insert(0, NOT_SCREENED)
        lists_status.causes.insert(0, NOT_SCREENED)
        lists_status.explained.add(NOT_SCREENED)
    work.sources += [lists_status, yente_status]

    oldest_issue = min((watchlist.issued for watchlist in watchlists if watchlist.issued), default=None)
    if lists_status.problems or yente_status.supplied:
        return ListsUsed(set(), oldest_issue)
    return ListsUsed({listing.reference for listing in listings}, oldest_issue)


def _add_hits_at_yente(people: list[ScreenedPerson], weights: "Weights", work: Work) -> SourceStatus:
    """Give each person their hits at yente, if the bank has one, and return how that went."""
    from remy.monitors.screening.yente import hits_at_yente

    if not settings.REMY_YENTE_URL:
        return SourceStatus.switched_off("yente")
    status = SourceStatus("yente", supplied=True)
    not_before = work.today - timedelta(days=work.rules.screening.thresholds.list_is_old_after_days)
    try:
        result = hits_at_yente([person.subject for person in people], weights, not_before)
    except Outage as outage:
        status.report_openly(f"Not screened by yente: {outage}.")
        return status
    for person, hits in zip(people, result.hits, strict=True):
        person.add_hits(hits)
    if result.doubt:
        status.report_openly(f"Not screened by yente: {result.doubt}.")
    else:
        status.read = len(people)
        status.notes = [f"Asked about {len(people)} names."]
    return status


def _note_screened(advisor: User, clients: list[Client], oldest_list: date | None) -> None:
    """Record that the advisor's present run has checked these clients, as they stood when it loaded them."""
    run = Run.objects.filter(advisor=advisor, job=Job.SCREENING, state=Run.State.RUNNING).latest("pk")
    remaining = set(book_of(advisor).values_list("pk", flat=True))  # one may have been erased meanwhile
    rows = []
    for client in clients:
        if client.id in remaining:
            rows.append(Screening(client=client, run=run, revision=client.revision, oldest_list=oldest_list))
    Screening.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["client"], update_fields=["run", "revision", "oldest_list"]
    )
