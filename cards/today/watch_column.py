"""Fills Watch on Today: expiring documents, portfolios outside their bands, and what the monitors propose."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date

from memory.briefs.sections import SHORTLIST
from memory.facts.expiring_documents import reminder_text
from memory.facts.fact import COPY_RECEIVED, Fact, Source
from memory.facts.portfolio_bands import BANDS, Band, bands_in
from memory.facts.source_of_wealth import FIELDS_RECONCILED, Reconciliation, gaps_in
from memory.models import Client
from memory.queries.exchange_rates import bank_rates
from memory.queries.facts import Clients, documents_to_renew, live_facts
from memory.queries.table_access import by_id
from policies.rulebook import Rulebook

NEAR_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}


@dataclass(frozen=True)
class ExpiringDocument:
    """An expiring document has expired or soon will."""

    client: Client
    fact: Fact
    days: int  # from today; negative if past
    hint: Source | None = None  # what suggests that a new copy has come

    @property
    def when(self) -> str:
        """The day in words, such as "tomorrow" or "3 days ago"."""
        days = self.days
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
    """Reads what there is to watch, for some clients and one day."""

    def __init__(self, clients: Clients, today: date, rules: Rulebook) -> None:
        self._clients = by_id(clients)
        self._today = today
        self._rules = rules
        self._flagged = live_facts(self._clients, status="current", flagged=True)

    def by_client(self, visitors: Collection[str]) -> list[tuple[Client, Watch]]:
        """Return each client who has something to watch.

        A gap in the source of wealth is named only for `visitors`, the ids of the clients who come in today.
        """
        by_client: dict[str, Watch] = defaultdict(Watch)
        for item in self._expiring_documents():
            by_client[item.client.id].documents.append(item)
        for client_id, fact in sorted(self._flagged, key=lambda pair: pair[0]):
            if fact.field == BANDS:
                by_client[client_id].breaches += bands_in([fact])
        for client_id, gap in self._gaps_in_wealth(self._clients.keys() & visitors):
            by_client[client_id].gaps.append(gap)
        proposed = live_facts(self._clients, status="current", field=SHORTLIST, data__confirmation="proposed")
        for client_id, fact in reversed(proposed):
            by_client[client_id].introductions.append(fact)
        return [(self._clients[client_id], watch) for client_id, watch in by_client.items()]

    def _expiring_documents(self) -> list[ExpiringDocument]:
        """Return the documents to renew, the earliest first. A monitor's reminder of one may have a hint for it."""
        reminders_with_a_copy = {}
        for client_id, fact in self._flagged:
            if COPY_RECEIVED in fact.caveats:
                reminders_with_a_copy[client_id, fact.last_day, fact.text] = fact

        items = []
        for client_id, document in documents_to_renew(self._clients, self._today):
            assert document.last_day  # or it would not need renewing
            text = reminder_text(document, self._rules.doc_expiry)
            hints = reminders_with_a_copy.get((client_id, document.last_day, text), document).hints
            hint = hints[0] if hints else None
            days = (document.last_day - self._today).days
            items.append(ExpiringDocument(self._clients[client_id], document, days, hint))
        return sorted(items, key=lambda item: item.days)

    def _gaps_in_wealth(self, client_ids: Collection[str]) -> list[tuple[str, Reconciliation]]:
        """Return the gaps in the source of these clients' wealth, each after its client's id."""
        by_client: dict[str, list[Fact]] = defaultdict(list)
        for client_id, fact in live_facts(client_ids, field__in=FIELDS_RECONCILED):
            by_client[client_id].append(fact)
        if not by_client:
            return []

        threshold = self._rules.monitors.wealth.report_from_percent_unexplained
        rates = bank_rates()
        gaps = []
        for client_id in sorted(by_client):
            for gap in gaps_in(by_client[client_id], rates, threshold):
                gaps.append((client_id, gap))
        return gaps
