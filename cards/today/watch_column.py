"""Fills Watch on Today: expiring documents, portfolios outside their bands, and what the monitors propose."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.contrib.auth.models import User

from memory.access import active_clients_of
from memory.briefs.sections import SHORTLIST
from memory.facts.expiring_documents import reminder_text, to_renew
from memory.facts.fact import COPY_RECEIVED, Fact, Source
from memory.facts.portfolio_bands import BANDS, Band, bands_in
from memory.facts.source_of_wealth import FIELDS_RECONCILED, Reconciliation, gaps_in
from memory.models import Client
from memory.queries.exchange_rates import bank_rates
from memory.queries.facts import live_rows
from memory.queries.table_access import StoredFact
from policies.rulebook import Rulebook

NEAR_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}


@dataclass(frozen=True)
class ExpiringDocument:
    """An expiring document has expired or soon will."""

    client: Client
    fact: Fact
    days: int | None  # from today; negative if past
    hint: Source | None = None  # what suggests that a new copy has come

    @property
    def when(self) -> str:
        """The day in words, such as "tomorrow" or "3 days ago"."""
        days = self.days or 0
        if days in NEAR_DAYS:
            return NEAR_DAYS[days]
        if days > 0:
            return f"in {days} days"
        return f"{-days} days ago"


@dataclass
class Watch:
    """A watch holds what the monitors have found for one client."""

    documents: list[ExpiringDocument] = field(default_factory=list)
    breaches: list[Band] = field(default_factory=list)
    gaps: list[Reconciliation] = field(default_factory=list)
    introductions: list[Fact] = field(default_factory=list)

    @property
    def needs_a_letter(self) -> bool:
        """Whether a document expires of which no new copy has come."""
        return any(not item.hint for item in self.documents)


class WatchList:
    """Reads what there is to watch, for one advisor and one day."""

    def __init__(self, user: User, today: date, rules: Rulebook) -> None:
        self._today = today
        self._rules = rules
        self._live = live_rows(active_clients_of(user))
        self._current = self._live.filter(status="current").select_related("client")
        self._flagged = self._current.filter(flagged=True)

    def by_client(self, visitors: Collection[str]) -> list[tuple[Client, Watch]]:
        """Return each client who has something to watch.

        A gap in the source of wealth is named only for `visitors`, the ids of the clients who come in today.
        """
        by_client: dict[Client, Watch] = defaultdict(Watch)
        for item in self._expiring_documents():
            by_client[item.client].documents.append(item)
        for row in sorted(self._flagged, key=lambda row: (row.client_id, row.pk)):
            if row.field == BANDS:
                by_client[row.client].breaches += bands_in([row.fact])
        for client, gap in self._gaps_in_wealth(visitors):
            by_client[client].gaps.append(gap)
        for row in self._current.filter(field=SHORTLIST, data__confirmation="proposed").order_by("-pk"):
            by_client[row.client].introductions.append(row.fact)
        return list(by_client.items())

    def _expiring_documents(self) -> list[ExpiringDocument]:
        """Return the documents that have expired or soon will, and that no later one replaces."""
        policy = self._rules.doc_expiry
        register = self._current.filter(field=policy.field)
        expiring = register.filter(due__lte=self._today + timedelta(policy.warn_days_before))
        by_client: dict[str, list[StoredFact]] = defaultdict(list)
        for row in register.filter(client__in=expiring.values("client")):
            by_client[row.client_id].append(row)

        rows = []
        for documents in by_client.values():
            needing_renewal = to_renew([row.fact for row in documents], self._today, policy)
            rows += [row for row in documents if row.fact in needing_renewal]

        reminders_with_a_copy = {}
        for row in self._flagged:
            if COPY_RECEIVED in row.fact.caveats:
                reminders_with_a_copy[row.client_id, row.due, row.fact.text] = row.fact
        return self._with_hints(rows, reminders_with_a_copy)

    def _gaps_in_wealth(self, client_ids: Collection[str]) -> list[tuple[Client, Reconciliation]]:
        """Return the gaps in the source of these clients' wealth."""
        rows = self._live.filter(client__in=client_ids, field__in=FIELDS_RECONCILED)
        by_client: dict[Client, list[Fact]] = defaultdict(list)
        for row in rows.select_related("client"):
            by_client[row.client].append(row.fact)

        if not by_client:
            return []

        threshold = self._rules.monitors.wealth.report_from_percent_unexplained
        rates = bank_rates()
        gaps = []
        for client, facts in by_client.items():
            for gap in gaps_in(facts, rates, threshold):
                gaps.append((client, gap))
        return gaps

    def _with_hints(
        self, rows: Iterable[StoredFact], reminders: dict[tuple[str, date | None, str], Fact]
    ) -> list[ExpiringDocument]:
        """Return the rows as items, the earliest first.

        `reminders` are a monitor's open items, by client, date and text. The one for a row's fact has the hint for it.
        """
        items = []
        for row in sorted(rows, key=lambda row: (row.due or date.max, row.pk)):
            days = None
            if row.due:
                days = (row.due - self._today).days
            hints = row.fact.hints
            text = reminder_text(row.fact, self._rules.doc_expiry)
            reminder = reminders.get((row.client_id, row.due, text))
            if reminder:
                hints = reminder.hints
            hint = hints[0] if hints else None
            items.append(ExpiringDocument(row.client, row.fact, days, hint))
        return items
