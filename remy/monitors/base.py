"""Holds what every monitor needs in order to look at an advisor's book and to report on it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet

from memory import service
from memory.access import Refused, book_of
from memory.check.judge import Judge, ReaderUnavailable
from memory.facts.fact import IN_FORCE, TEXT_LIMIT, Fact, Source, extractor_of_monitor
from memory.models import Client, Clue
from memory.queries.facts import live_rows
from memory.text.digests_and_ids import digest
from memory.text.shortening import shorten
from remy.jobs.job_step import Work


class Monitor:
    """Loads the facts that one run of a monitor looks at, builds its proposals, and files its reports."""

    def __init__(self, work: Work, name: str, *, writes_to: str = "") -> None:
        """`writes_to` is the field of its proposals. If that cannot take them, the run is marked as unavailable."""
        self.work = work
        self.name = name
        self._field = work.rules.schema.fields.get(writes_to)
        self.can_write = self._field is not None and self._field.ownership in ("mined", "agent-proposed")
        if writes_to and not self.can_write:
            work.is_unavailable = True
            work.add_problem("policies", f"The monitor writes to “{writes_to}”, which is not a mined field in scope.")

    def each_client(self, *fields: str) -> Iterator[tuple[Client, list[Fact]]]:
        """Yield each client with their facts in force in these fields, and all those in the monitor's own field."""
        clients = book_of(self.work.advisor)
        rows = live_rows(clients).filter(field__in=fields, status__in=IN_FORCE)
        if self._field:
            rows |= live_rows(clients).filter(field=self._field.id)
        facts = defaultdict(list)
        for row in rows:
            facts[row.client_id].append(row.fact)
        clients = clients.order_by("pk")
        for number, client in enumerate(clients, 1):
            self.work.report(f"Looking at client {number} of {len(clients)}")
            yield client, sorted(facts[client.id], key=lambda fact: (fact.date, fact.id))

    def clues_by_client(self, kind: Clue.Kind) -> dict[str, list[Clue]]:
        """Return the clues of this kind that mining has noted, the oldest first."""
        clues = defaultdict(list)
        for clue in self._clues(kind).order_by("date", "pk"):
            clues[clue.client_id].append(clue)
        return clues

    def delete_old_clues(self, kind: Clue.Kind, kept_days: int) -> None:
        first_kept_day = self.work.today - timedelta(days=kept_days)
        self._clues(kind).filter(date__lt=first_kept_day).delete()

    def make_proposal(
        self, text: str, *, about: tuple[object, ...], sources: Collection[Source], **attributes: Any
    ) -> Fact:
        """Return a fact for the monitor's field. What it is `about` identifies it, in this run and the next."""
        assert self._field
        is_live = all(source.kind in ("web", "list") for source in sources)
        origin = "external-live" if is_live else "source-file"
        defaults = {
            "said_by": "Remy",
            "basis": "firm-inferred",
            "origin": origin,
            "key": digest(self.name, *about)[:16],
        }
        return Fact(
            page=self._field.page,
            topic=self._field.topic,
            field=self._field.id,
            text=shorten(text, TEXT_LIMIT),
            date=self.work.today,
            learned=self.work.today,
            extractor=extractor_of_monitor(self.name),
            sources=tuple(sources),
            **(defaults | attributes),
        )

    def make_task(self, text: str, **attributes: Any) -> Fact:
        """Return a proposal that is an open item of the advisor's."""
        cells = {"owner": self.work.advisor.get_full_name(), "state": "open"}
        return self.make_proposal(text, cells=cells, **attributes)

    def find_lapsed(self, facts: list[Fact], proposals: list[Fact], because: str) -> dict[str, str]:
        """Return the reason by the id of each earlier proposal that is not made again and that nobody confirmed."""
        proposed_keys = {proposal.key for proposal in proposals}
        lapsed = {}
        for fact in facts:
            is_earlier_proposal = fact.monitor == self.name and fact.status in IN_FORCE
            if is_earlier_proposal and fact.key not in proposed_keys and not fact.confirmed_by:
                lapsed[fact.id] = because
        return lapsed

    def file_report(
        self, client: Client, make_report: Callable[[], service.Report], judge: Judge | None = None
    ) -> None:
        """Make the report on one client and write it. A failure is noted, so that the other clients get their turn."""
        try:
            report = make_report()
            if report:
                self.work.tally += service.report(client.id, self.name, report, judge=judge or self.work.reader)
        except (ReaderUnavailable, Refused) as error:
            self.work.add_problem("memory", f"Some findings wait for the next run: {str(error).rstrip('.')}.")

    def _clues(self, kind: Clue.Kind) -> QuerySet[Clue]:
        return Clue.objects.filter(client__in=book_of(self.work.advisor), kind=kind)


def current_facts(facts: list[Fact], field: str) -> list[Fact]:
    return [fact for fact in facts if fact.field == field and fact.status == "current"]
