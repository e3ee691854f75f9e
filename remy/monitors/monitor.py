from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from datetime import timedelta
from typing import Any

from memory import service
from memory.access import Refused, book_of
from memory.check.matching import Judge, ReaderUnavailable
from memory.facts.fact import IN_FORCE, TEXT_LIMIT, Fact, Source
from memory.models import Client, Clue
from memory.queries.facts import live_rows
from memory.text.strings import digest, shorten
from remy.jobs.context import Work


class Monitor:
    """One run's access to the book: it loads the facts that the monitor looks at, and files its reports."""

    def __init__(self, work: Work, name: str, *, writes_to: str = "") -> None:
        self.work, self.name, self._field = work, name, work.rules.schema.fields.get(writes_to)
        self.can_write = bool(self._field and self._field.ownership in ("mined", "agent-proposed"))
        if writes_to and not self.can_write:
            work.is_unavailable = True
            work.add_problem("policies", f"The monitor writes to “{writes_to}”, which is not a mined field in scope.")

    def book(self, *fields: str) -> Iterator[tuple[Client, list[Fact]]]:
        """Each client with their facts in these fields, and in the one that the monitor writes to."""
        clients, facts = book_of(self.work.advisor), defaultdict(list)
        rows = live_rows(clients).filter(field__in=fields, status__in=IN_FORCE)
        for row in rows | live_rows(clients).filter(field=self._field.id) if self._field else rows:
            facts[row.client_id].append(row.fact)
        for n, client in enumerate(clients := clients.order_by("pk"), 1):
            self.work.report(f"Looking at client {n} of {len(clients)}")
            yield client, sorted(facts[client.id], key=lambda fact: (fact.date, fact.id))

    def clues(self, kind: Clue.Kind, *, kept_days: int | None = None) -> dict[str, list[Clue]]:
        """By client, the oldest first."""
        ours, found = Clue.objects.filter(client__in=book_of(self.work.advisor), kind=kind), defaultdict(list)
        if kept_days:
            ours.filter(date__lt=self.work.today - timedelta(kept_days)).delete()
        for clue in ours.order_by("date", "pk"):
            found[clue.client_id].append(clue)
        return found

    def proposal(self, text: str, *, about: tuple[object, ...], sources: Collection[Source], **more: Any) -> Fact:
        """What it is `about` tells it from the monitor's others, in this run and the next."""
        assert self._field
        is_live = all(source.kind in ("web", "list") for source in sources)
        values = {
            "said_by": "Remy",
            "basis": "firm-inferred",
            "origin": "external-live" if is_live else "source-file",
            "key": digest(self.name, *about)[:16],
        }
        return Fact(
            page=self._field.page,
            topic=self._field.topic,
            field=self._field.id,
            text=shorten(text, TEXT_LIMIT),
            date=self.work.today,
            learned=self.work.today,
            extractor=f"{self.name} monitor",
            sources=tuple(sources),
            **values | more,
        )

    def task(self, text: str, **more: Any) -> Fact:
        """An item for the advisor."""
        return self.proposal(text, cells={"owner": self.work.advisor.get_full_name(), "state": "open"}, **more)

    def lapsed(self, facts: list[Fact], proposals: list[Fact], because: str) -> dict[str, str]:
        keys = {proposal.key for proposal in proposals}
        ours = (fact for fact in facts if fact.monitor == self.name and fact.status in IN_FORCE)
        return {fact.id: because for fact in ours if fact.key not in keys and not fact.confirmed_by}

    def file(self, client: Client, look: Callable[[], service.Report], judge: Judge | None = None) -> None:
        """One client's trouble does not stop the others' turn."""
        try:
            if found := look():
                self.work.tally += service.report(client.id, self.name, found, judge=judge or self.work.reader)
        except (ReaderUnavailable, Refused) as error:
            self.work.add_problem("memory", f"Some findings wait for the next run: {str(error).rstrip('.')}.")


def current(facts: list[Fact], *fields: str) -> list[Fact]:
    return [fact for fact in facts if fact.field in fields and fact.status == "current"]
