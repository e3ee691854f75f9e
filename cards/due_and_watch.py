"""What is due and what to watch, for the columns above the cards."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from memory.access import active_clients_of
from memory.briefs.composing import SHORTLIST
from memory.facts.derived import is_open
from memory.facts.documents import to_renew
from memory.facts.fact import COPY_RECEIVED, Fact, Source
from memory.facts.portfolio import BANDS, Band, bands_in
from memory.facts.wealth import COMPONENTS, SIGNS, Reconciliation, gaps_in
from memory.models import Client
from memory.queries.facts import live_rows
from memory.queries.rows import StoredFact
from policies.rulebook import Rulebook


@dataclass(frozen=True)
class Dated:
    client: Client
    fact: Fact
    days: int | None  # from today; negative if past
    hint: Source | None = None

    @property
    def when(self) -> str:
        days = self.days or 0
        return {-1: "yesterday", 0: "today", 1: "tomorrow"}.get(days) or (
            f"in {days} days" if days > 0 else f"{-days} days ago"
        )


@dataclass
class Watch:
    documents: list[Dated] = field(default_factory=list)
    breaches: list[Band] = field(default_factory=list)
    gaps: list[Reconciliation] = field(default_factory=list)
    introductions: list[Fact] = field(default_factory=list)

    @property
    def needs_a_letter(self) -> bool:
        return any(not item.hint for item in self.documents)


class Glance:
    def __init__(self, user: User, today: date, rules: Rulebook) -> None:
        self._live, self._today, self._rules = live_rows(active_clients_of(user)), today, rules
        self._current = self._live.filter(status="current").select_related("client")
        self._flagged = self._current.filter(flagged=True)

    def due(self) -> list[Dated]:
        """What looks done is here whatever its date, to be closed. The monitors' own items are under Watch."""
        schema, soon = self._rules.schema, self._today + timedelta(self._rules.conflict.display.due_within_days)
        unclosed = Q(data__cells__state__isnull=True) | ~Q(data__cells__state__in=schema.closed_states)
        dated = self._current.filter(unclosed, field__in=schema.open_item_fields, due__lte=soon)
        rows = {*dated, *(row for row in self._flagged if row.field in schema.open_item_fields)}
        return self._dated([row for row in rows if not row.key and is_open(row.fact, schema)], {})

    def watch(self, visitors: Collection[str]) -> list[tuple[Client, Watch]]:
        """By client. A gap in the source of wealth is named on the day that the client comes in."""
        watch: dict[Client, Watch] = defaultdict(Watch)
        for item in self._documents():
            watch[item.client].documents.append(item)
        for row in sorted(
            (row for row in self._flagged if row.field == BANDS), key=lambda row: (row.client_id, row.pk)
        ):
            watch[row.client].breaches += bands_in([row.fact])
        for client, gap in gaps_among(self._live.filter(client__in=visitors), self._rules):
            watch[client].gaps.append(gap)
        for row in self._current.filter(field=SHORTLIST, data__confirmation="proposed").order_by("-pk"):
            watch[row.client].introductions.append(row.fact)
        return list(watch.items())

    def _documents(self) -> list[Dated]:
        policy = self._rules.doc_expiry
        copies = {(row.client_id, row.due): row.fact for row in self._flagged if COPY_RECEIVED in row.fact.caveats}
        register = self._current.filter(field=policy.field)
        soon = register.filter(due__lte=self._today + timedelta(policy.warn_days_before))
        by_client: dict[str, list[StoredFact]] = defaultdict(list)
        for row in register.filter(client__in=soon.values("client")):
            by_client[row.client_id].append(row)
        rows = []
        for theirs in by_client.values():
            due = to_renew([row.fact for row in theirs], self._today, policy)
            rows += [row for row in theirs if row.fact in due]
        return self._dated(rows, copies)

    def _dated(self, rows: Iterable[StoredFact], items: dict[tuple[str, date | None], Fact]) -> list[Dated]:
        def hint(row: StoredFact) -> Source | None:
            item = items.get((row.client_id, row.due))
            return next(iter((item if item and row.fact.text in item.text else row.fact).hints), None)

        ordered = sorted(rows, key=lambda row: (row.due or date.max, row.pk))
        return [
            Dated(row.client, row.fact, (row.due - self._today).days if row.due else None, hint(row)) for row in ordered
        ]


def gaps_among(rows: QuerySet[StoredFact], rules: Rulebook) -> list[tuple[Client, Reconciliation]]:
    facts: dict[Client, list[Fact]] = defaultdict(list)
    accounted = rows.filter(field=COMPONENTS).values("client")
    for row in rows.filter(client__in=accounted, field__in=[COMPONENTS, *SIGNS]).select_related("client"):
        facts[row.client].append(row.fact)
    share = rules.monitors.wealth.report_from_percent_unexplained
    return [(client, gap) for client, theirs in facts.items() for gap in gaps_in(theirs, share)]
