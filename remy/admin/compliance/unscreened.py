"""Finds the clients who are not being screened, and why. Only the record of a recent run counts as screening."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from operator import itemgetter
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from memory.access import advisors
from memory.models import Client, Job, Removal, Run
from memory.queries.client_counts import client_ids
from memory.queries.last_screenings import with_last_screening
from memory.queries.reused_ids import core_id_of, reused_ids
from memory.queries.runs import last_of_each
from policies.loading import rulebook
from remy.jobs.default_schedules import shipped_schedule
from remy.models import DefaultSchedule, Schedule, StoppedId, UnopenedClient

GRACE = timedelta(hours=12)  # for a run that is due to get its turn
NOT_IN_REMY = "In the client master, but not in Remy: the advisor is unknown or inactive, or the row was not synced."
UNDER_AN_ERASED_ID = "The client master lists a present client under the id of an erased one."
UNDER_AN_ARCHIVED_ID = "The client master lists a present client under the id of an archived one."
ANOTHER_PERSON = "The client master seems to mean another person by this id, and that person is not screened."
STATE = ("advisor", "run", "oldest_list", "is_outdated", "is_stopped")  # all that decides on one client


@dataclass(frozen=True)
class Unscreened:
    """Lists the clients of one advisor who go unscreened for one reason."""

    advisor: str
    reason: str
    clients: list[tuple[str, str]]  # each one's id, and their name if they have a memory

    @property
    def asks_who_it_is(self) -> bool:
        """Return whether the gap ends once someone says whom each id means."""
        return self.reason in (UNDER_AN_ERASED_ID, UNDER_AN_ARCHIVED_ID, ANOTHER_PERSON)


def unscreened_among(clients: QuerySet[Client]) -> list[Unscreened]:
    """Return these clients' gaps, and those of the client master's clients whom Remy has not opened."""
    reasons = _Reasons()
    groups: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for client_id, name, *state in _with_state(clients).values_list("pk", "name", *STATE):
        reason = reasons.for_state(*state)
        if reason:
            advisor = reasons.users[state[0]]
            advisor_name = advisor.get_full_name() or advisor.get_username()
            groups[advisor_name, reason].append((client_id, name))
    for found in groups.values():
        found.sort(key=itemgetter(1, 0))  # by name
    for unopened, reason in _unopened_clients():
        groups[unopened.advisor or "No advisor", reason].append((unopened.id, ""))
    return [Unscreened(advisor, reason, found) for (advisor, reason), found in sorted(groups.items())]


def count_unscreened(clients: QuerySet[Client]) -> int:
    """Return how many clients `unscreened_among` would list. Those in the same state are judged together."""
    reasons = _Reasons()
    total = len(list(_unopened_clients()))
    for *state, count in _with_state(clients).values_list(*STATE).annotate(Count("advisor")):
        if reasons.for_state(*state):
            total += count
    return total


def _with_state(clients: QuerySet[Client]) -> Any:
    """Return the active ones among the clients, with the attributes in `STATE`."""
    is_stopped = Q(pk__in=StoppedId.objects.values("pk"))
    return with_last_screening(clients.filter(archived=False)).annotate(is_stopped=is_stopped)


def _unopened_clients() -> Iterator[tuple[UnopenedClient, str]]:
    """Yield each client of the client master whom no run looks after, with the reason."""
    unopened_clients = list(UnopenedClient.objects.order_by("pk"))
    if not unopened_clients:
        return
    erasures = Removal.objects.filter(kind=Removal.Kind.ERASURE).exclude(done_at=None)
    erased = set(erasures.values_list("client", flat=True))
    archived = client_ids(archived=True)
    active = client_ids(archived=False)
    reused = reused_ids()
    for unopened in unopened_clients:
        has_been_identified = reused.get(core_id_of(unopened.id), unopened.id) != unopened.id
        if unopened.id in active or has_been_identified:
            continue
        if unopened.id in erased:
            yield unopened, UNDER_AN_ERASED_ID
        elif unopened.id in archived:
            yield unopened, UNDER_AN_ARCHIVED_ID
        else:
            yield unopened, NOT_IN_REMY


def count_clients(groups: list[Unscreened]) -> int:
    return sum(len(group.clients) for group in groups)


class _Reasons:
    """Loads the schedules, runs and screenings once, and tells from them why a client is not screened."""

    def __init__(self) -> None:
        self.users = User.objects.in_bulk()
        self._now = timezone.now()
        self._oldest_allowed = timedelta(rulebook().screening.thresholds.list_is_old_after_days)
        self._advisors = set(advisors().values_list("pk", flat=True))
        self._schedules = {schedule.advisor_id: schedule for schedule in Schedule.objects.filter(job=Job.SCREENING)}
        self._default = DefaultSchedule.objects.filter(job=Job.SCREENING).first()
        self._last_runs = {run.advisor_id: run for run in last_of_each(Run.objects.filter(job=Job.SCREENING))}
        self._runs = {run.pk: run for run in self._last_runs.values()}  # Mostly, one of these did the screening.
        self.for_state = cache(self._judge_state)  # One run has screened a whole book.

    def _judge_state(
        self, advisor_id: int, run_id: int | None, oldest_list: date | None, is_outdated: bool, is_stopped: bool
    ) -> str:
        """Return why a client with these values of `STATE` is not screened, if so."""
        reason = self._for_book(self.users[advisor_id])
        if reason:
            return reason
        if is_stopped:
            return ANOTHER_PERSON
        if run_id is None:
            return "Not screened yet."
        if is_outdated:
            return "A name, birth date, nationality or household member is new since the last screening."
        return self._judge_run(advisor_id, run_id, oldest_list)

    def _for_book(self, advisor: User) -> str:
        """Return why none of the advisor's clients is being screened, if so."""
        if not advisor.is_active:
            return "The advisor is deactivated, so nothing runs until the clients are handed over."
        if advisor.pk not in self._advisors:
            return "This user is no longer an advisor, so nothing runs until the clients are handed over."
        if self._default and self._default.paused:
            return "Screening is paused for everyone."
        if advisor.pk in self._schedules and self._schedules[advisor.pk].paused:
            return "Screening is paused."
        run = self._last_runs.get(advisor.pk)
        if run and run.state in (Run.State.UNAVAILABLE, Run.State.FAILED):
            return _trouble_of(run)
        return ""

    def _judge_run(self, advisor_id: int, run_id: int, oldest_list: date | None) -> str:
        """Return why a screening by this run does not vouch for a client of this advisor, if so."""
        run = self._runs.get(run_id) or Run.objects.get(pk=run_id)
        schedule = self._schedules.get(advisor_id) or self._default or shipped_schedule(Job.SCREENING)
        due = min(schedule.following(run.started_at), run.started_at + self._oldest_allowed)
        if self._now > due + GRACE:
            return f"Screening is overdue. The last was on {_spell(timezone.localdate(run.started_at))}."
        if run.state not in (Run.State.COMPLETE, *Run.ACTIVE):
            return _trouble_of(run)
        if oldest_list and timezone.localdate() - oldest_list > self._oldest_allowed:
            return (
                f"Screened against an old list, issued on {_spell(oldest_list)}. Ask an admin to upload a current one."
            )
        return ""


def _trouble_of(run: Run) -> str:
    """Say that a screening run failed or was incomplete, with its first problems."""
    ending = "failed" if run.state == Run.State.FAILED else "was incomplete"
    return " ".join([f"The screening of {_spell(timezone.localdate(run.started_at))} {ending}.", *run.problems[:2]])


def _spell(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
