"""Checks each client and household against the lists, yente and the news. A person settles what it finds."""

import re
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING

from django.conf import settings

from memory.facts.fact import Fact
from memory.mining.names import name_of
from memory.models import Client, Job
from memory.phrasing import phrase
from memory.queries.last_screenings import IDENTITY, note_screened
from memory.reading.reader import Reader
from memory.service import Report
from memory.text.account_names import people_in
from memory.text.countries import country_code
from policies.rules.screening import FINDINGS
from remy.jobs.context import Work
from remy.jobs.core_sync import sync_core
from remy.monitors.monitor import Monitor, current
from remy.monitors.screening.findings import delisted, from_lists, from_news
from remy.sources.status import Outage, SourceStatus
from remy.sources.web_search import WebSearch

if TYPE_CHECKING:
    from remy.monitors.screening.names.matching import Hit, Subject

NOT_SCREENED = "Not screened: there is no usable list in inbox/lists/ or at a configured address."


@dataclass
class Person:
    subject: "Subject"
    label: str  # empty for a sole holder
    is_firm: bool = False  # what looks like a couple's name can be a firm's
    hits: list["Hit"] = field(default_factory=list)


def run(work: Work) -> None:
    sync_core(work, *IDENTITY)
    monitor = Monitor(work, Job.SCREENING, writes_to=FINDINGS)
    if not monitor.can_write:
        return
    book = [(client, facts, _people_of(client, facts)) for client, facts in monitor.book(*IDENTITY)]
    listed, oldest_list = _match([person for *_, people in book for person in people], work)
    reader = Reader(work.rules.for_findings, work.report)
    web = WebSearch(reader)

    def look_at(client: Client, facts: list[Fact], people: list[Person]) -> Report:
        earlier, found = [fact for fact in facts if fact.field == FINDINGS], Report()
        for person in people:
            found.proposals += from_lists(monitor, person.subject.name, person.label, person.hits, earlier)
        found.assessments += delisted(earlier, found.proposals, listed, work.today)
        return found

    for client, facts, people in book:
        monitor.file(client, partial(look_at, client, facts, people), reader)
        for person in (person for person in people if not person.is_firm):
            monitor.file(client, partial(from_news, monitor, web, person.subject.name, person.label), reader)
    work.sources.append(web.status)
    if not work.is_unavailable:
        note_screened(work.advisor, [client for client, *_ in book], oldest_list)
    for client, facts in monitor.book():
        for finding in (fact for fact in facts if fact.status == "held"):
            why, why_not = finding.cells.get("why"), finding.cells.get("why_not")
            work.tell(client.id, f"{phrase(finding, work.rules)}. Why: {why}. Why not: {why_not}.")
            work.tally["open findings"] += 1


def _match(people: list[Person], work: Work) -> tuple[set[str], date | None]:
    """Give each their hits.

    Return the references of all listings, unless some list may be missing from them, and the date of the oldest list.
    """
    from remy.monitors.screening.names.matching import Index, Weights
    from remy.monitors.screening.yente import hits_at_yente
    from remy.sources.watchlists.fetching import admit_watchlists, read_watchlists

    thresholds, subjects = work.rules.screening.thresholds, [person.subject for person in people]
    weights = Weights(**thresholds.model_dump(exclude={"list_is_old_after_days"}))
    work.report("Reading the lists")
    watchlists, lists = read_watchlists(work.today, thresholds.list_is_old_after_days)
    lists.problems += admit_watchlists(watchlists, work.rules, accept=work.accept_exports)
    listings = [listing for one in watchlists for listing in one.listings]
    answers, yente = (
        [Index(listings).find_hits(subjects, weights)] if listings else [],
        SourceStatus.switched_off("yente"),
    )
    if settings.REMY_YENTE_URL:
        yente = SourceStatus("yente", supplied=True)
        try:
            result = hits_at_yente(subjects, weights, work.today - timedelta(thresholds.list_is_old_after_days))
            answers.append(result.hits)
            if result.doubt:
                raise Outage(result.doubt)
            yente.read, yente.notes = len(subjects), [f"Asked about {len(subjects)} names."]
        except Outage as outage:
            yente.problems.append(f"Not screened by yente: {outage}.")
    if listings or (yente.supplied and not yente.problems):
        work.tally["screened"] = sum(not person.is_firm for person in people)
    else:
        work.is_unavailable = True
        lists.problems.insert(0, NOT_SCREENED)
    work.sources += [lists, yente]
    for answer in answers:
        for person, hits in zip(people, answer, strict=True):
            person.hits += [hit for hit in hits if not (person.is_firm and hit.listing.is_person)]
    oldest_list = min((one.issued for one in watchlists if one.issued), default=None)
    if lists.problems or yente.supplied:
        return set(), oldest_list
    return {f"{one.publisher} {one.id}" for one in listings}, oldest_list


def _people_of(client: Client, facts: list[Fact]) -> list[Person]:
    from remy.monitors.screening.names.matching import Subject

    born, nationality = ("".join(fact.text for fact in current(facts, name)) for name in IDENTITY[1:3])
    holders = people_in(client.name)
    is_joint, identifiers = bool(holders[1:]), (_day(born), _countries(nationality))
    people = {name_of(name): Person(Subject(name, *identifiers, is_joint), name * is_joint) for name in holders}
    for row in current(facts, "household"):
        day, countries = _day(row.cells.get("date_of_birth", "")), _countries(row.cells.get("nationality", ""))
        if name_of(row.text) not in people or (is_joint and day):
            people[name_of(row.text)] = Person(Subject(row.text, day, countries), row.text)
        elif day and day != people[name_of(row.text)].subject.born:  # a son can bear his father's name
            people[(*name_of(row.text), str(day))] = Person(Subject(row.text, day, countries), row.text)
    return [*people.values(), *[Person(Subject(client.name), "", is_firm=True)] * is_joint]


def _day(text: str) -> date | None:
    return date.fromisoformat(text) if re.fullmatch(r"\d{4}-\d\d-\d\d", text) else None


def _countries(text: str) -> frozenset[str]:
    return frozenset(filter(None, (country_code(part.strip()) for part in [text, *re.split(r"[,;/|]", text)])))
