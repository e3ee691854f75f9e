"""What the dashboard shows above the cards."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone

from memory.access import active_clients_of, unfiled_of
from memory.derived import is_open
from memory.facts.fact import Fact
from memory.models import Client, QuestionRow, Run
from memory.portfolio import BANDS, Band, bands_in
from memory.recall import live_rows
from memory.runs import latest_run
from policies.rulebook import Rulebook

WORKER_PATIENCE = timedelta(seconds=20)


@dataclass(frozen=True)
class Dated:
    client: Client
    fact: Fact
    days: int  # from today; negative if past

    @property
    def when(self) -> str:
        named = {-1: "yesterday", 0: "today", 1: "tomorrow"}
        return named.get(self.days) or (f"in {self.days} days" if self.days > 0 else f"{-self.days} days ago")


@dataclass(frozen=True)
class Night:
    """The last run that ended, and the one under way, if any."""

    last: Run | None
    active: Run | None
    overdue: bool

    @property
    def was_complete(self) -> bool:
        return self.last is not None and self.last.state == Run.State.COMPLETE and not self.overdue

    @property
    def worker_is_slow(self) -> bool:
        queued = self.active and self.active.state == Run.State.QUEUED
        return bool(self.active and queued and timezone.now() - self.active.started_at > WORKER_PATIENCE)

    @property
    def sources_used(self) -> list[dict[str, Any]]:
        sources = self.last.sources if self.last else []
        return [source for source in sources if source["supplied"] and source["status"] != "unavailable"]

    @property
    def tally(self) -> dict[str, int]:
        labels = {"add": "Saved without asking", "update": "From bank systems", "not stored": "Not stored"}
        return {label: self.last.tally.get(key, 0) for key, label in labels.items()} if self.last else {}


def night_of(user: User, rules: Rulebook) -> Night:
    latest, last = latest_run(user), latest_run(user, ended=True)
    limit = timedelta(hours=rules.freshness.run_is_overdue_after_hours)
    overdue = last is not None and timezone.now() - last.started_at > limit
    return Night(last, latest if latest and latest.state in Run.ACTIVE else None, overdue)


def due_items(user: User, today: date, rules: Rulebook) -> list[Dated]:
    soon = _falling_due(user, rules.schema.open_item_fields, today, rules.conflict.display.due_within_days)
    return [item for item in soon if is_open(item.fact, rules.schema)]


def expiring_documents(user: User, today: date, rules: Rulebook) -> list[Dated]:
    return _falling_due(user, {rules.doc_expiry.field}, today, rules.doc_expiry.warn_days_before)


def breaches(user: User) -> list[tuple[Client, Band]]:
    rows = live_rows(active_clients_of(user)).filter(field=BANDS, status="current").select_related("client")
    return [(row.client, band) for row in rows.order_by("client") for band in bands_in([row.fact]) if band.is_breached]


def answered_since(user: User, night: Night) -> int:
    """How many cards the advisor has answered today, since the last run brought new ones."""
    recent: dict[str, Any] = {"answered_at__date": timezone.localdate()}
    if night.last:
        recent["answered_at__gte"] = night.last.started_at
    questions = QuestionRow.objects.filter(client__in=active_clients_of(user), **recent)
    return questions.count() + unfiled_of(user).filter(**recent).count()


def _falling_due(user: User, fields: set[str], today: date, days: int) -> list[Dated]:
    rows = live_rows(active_clients_of(user)).filter(field__in=fields, status="current")
    soon = rows.filter(due__lte=today + timedelta(days)).select_related("client").order_by("due", "pk")
    return [Dated(row.client, row.fact, (row.due - today).days) for row in soon if row.due]
