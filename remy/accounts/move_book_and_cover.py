"""Moves a whole book, and grants and ends cover, without showing a client.

Each needs a write to every client of the book. That is kept as a `BookJob`: a request begins it, and the worker does
the rest, so that no book is too large and no crash leaves one half moved. A client whose write fails is put off
and tried again every minute, so that they hold up nobody else.
"""

import logging
import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django_q.tasks import async_task
from filelock import FileLock, Timeout

from memory import service
from memory.access import Refused, advisors
from memory.models import Cover
from memory.queries.client_counts import book_size, client_exists, ids_in_book
from remy.configuration.versions import Author, record
from remy.models import BookJob, ConfigChange
from remy.sources.run_report import counted

logger = logging.getLogger(__name__)

SECONDS_IN_A_REQUEST = 2.0
LATELY = timedelta(days=30)
HOW_A_MOVE_HOLDS = (
    "A sync does not undo the move, even if the client master still names {former}. It moves a client again only when "
    "it names somebody else. New clients listed under {former} do not follow, so have the client master changed too."
)


@transaction.atomic
def move_book(former: User, successor: User, *, by: Author) -> int:
    """Order the move of all of an advisor's clients, the archived ones too, and return how many they are."""
    if successor == former or not advisors().filter(pk=successor.pk).exists():
        raise Refused("The clients can only go to another advisor.")
    if successor == by:
        raise Refused("You cannot give yourself a book. Another admin has to.")
    covers = Cover.objects.filter(advisor=successor, deputy__username=str(by), last_day__gte=timezone.localdate())
    if covers.exists():
        raise Refused(f"You cover for {successor}, and would see these clients. Another admin has to move them.")
    count = book_size(former)
    under_way = move_under_way(former)
    if under_way and under_way.colleague != successor:
        raise Refused(f"The book of {former} is still moving to {under_way.colleague}.")
    is_arriving = BookJob.objects.filter(kind=BookJob.Kind.MOVE, colleague=former).exists()
    if under_way or not (count or is_arriving):
        return count

    BookJob.objects.create(kind=BookJob.Kind.MOVE, advisor=former, colleague=successor, by=str(by))
    record(
        ConfigChange.Kind.BOOK,
        former.username,
        f"Moved the book of {former} to {successor}: {counted(count, 'client')}",
        by=by,
        before={"Advisor": former.username},
        after={"Advisor": successor.username},
        note=_note_on_receiver(successor, by),
        concerns=[former, successor],
    )
    return count


def move_under_way(former: User) -> BookJob | None:
    """Return the move of this advisor's book that has not come to every client yet, if there is one."""
    moves = BookJob.objects.filter(kind=BookJob.Kind.MOVE, advisor=former, has_tried_all=False)
    return moves.select_related("colleague").first()


@transaction.atomic
def grant_cover(advisor: User, deputy: User, first_day: date, last_day: date, *, by: User) -> Cover:
    """Let a deputy look after the advisor's clients on these days. Repeating this changes nothing."""
    if deputy == by and advisor != by:
        raise Refused("You cannot give yourself cover. The advisor or another admin has to.")
    cover, is_new = service.save_cover(advisor, deputy, first_day, last_day)
    if is_new:
        _record_cover(cover, BookJob.Kind.COVER_GRANTED, by)
    return cover


@transaction.atomic
def end_cover(cover: Cover, *, by: User) -> None:
    """End a cover at once. The caller has checked that the user is its advisor or an admin."""
    deleted, _ = Cover.objects.filter(pk=cover.pk).delete()
    if deleted:
        _record_cover(cover, BookJob.Kind.COVER_ENDED, by)


def _record_cover(cover: Cover, kind: BookJob.Kind, by: User) -> None:
    """Keep a version of the cover, and order a line in the change log of each client."""
    BookJob.objects.create(kind=kind, advisor=cover.advisor, colleague=cover.deputy, cover=str(cover), by=str(by))
    terms = {"Deputy": cover.deputy.username, "Days": f"{cover.first_day} to {cover.last_day}"}
    is_granted = kind == BookJob.Kind.COVER_GRANTED
    verb = "Granted" if is_granted else "Ended"
    record(
        ConfigChange.Kind.BOOK,
        cover.advisor.username,
        f"{verb} cover of the book of {cover.advisor} by {cover.deputy}",
        by=by,
        before={} if is_granted else terms,
        after=terms if is_granted else {},
        note=_note_on_receiver(cover.deputy, by) if is_granted else "",
        concerns=[cover.advisor, cover.deputy],
        tells_them=is_granted or by != cover.advisor,
        is_for_compliance=by != cover.advisor,
    )


def _note_on_receiver(receiver: User, by: Author) -> str:
    """Point out that clients go to an account which the same admin has lately set up, and so could be using."""
    lately = ConfigChange.objects.filter(kind=ConfigChange.Kind.PERSON, at__gte=timezone.now() - LATELY)
    if isinstance(by, User) and lately.filter(subject=receiver.username, by=by.username).exists():
        return f"Within the last {LATELY.days} days, {by} has also added, invited or changed {receiver}."
    return ""


def begin_jobs() -> None:
    """Work on the books for a moment, which is enough for a small one, and leave the rest to the worker."""
    _work_if_free(SECONDS_IN_A_REQUEST)


def continue_jobs() -> None:
    """Work on the books for one step. This is the worker's task, and django-q2 calls it by name."""
    _work_if_free(settings.REMY_STEP_SECONDS)


def finish_jobs(report: Callable[[str], None] = lambda _: None) -> None:
    """Do all the work on the books in this process, however long it takes."""
    with _lock():
        _work_until(float("inf"), report)


def wake_worker_for_jobs() -> None:
    """Have the worker go on, if any work on a book is left."""
    if BookJob.objects.exists():
        async_task("remy.accounts.move_book_and_cover.continue_jobs")


def _work_if_free(seconds: float) -> None:
    try:
        with _lock().acquire(blocking=False):
            _work_until(time.monotonic() + seconds, report=lambda _: None)
    except Timeout:  # Whoever holds the lock takes up the later jobs too.
        return
    if BookJob.objects.filter(has_tried_all=False).exists():  # What is put off waits for the scheduler's next tick.
        wake_worker_for_jobs()


def _work_until(deadline: float, report: Callable[[str], None]) -> None:
    """Do the jobs in the order in which they were given, and then try again what is put off, until time is up."""
    jobs = BookJob.objects.select_related("advisor", "colleague").order_by("pk")
    while job := jobs.filter(has_tried_all=False).first():
        waiting = _put_off_before(job)
        client_ids = ids_in_book(job.advisor_id, after=job.last_client)
        for number, client_id in enumerate(client_ids, 1):
            report(f"Client {number} of {len(client_ids)}")
            if client_id in waiting or not _try_write(client_id, job):
                job.put_off.append(client_id)
            job.last_client = client_id
            job.save(update_fields=["last_client", "put_off"])
            if time.monotonic() > deadline:
                return
        job.put_off += sorted(_still_arriving(job) - set(job.put_off))
        job.has_tried_all = True
        _save_or_end(job)

    for job in jobs.filter(has_tried_all=True):
        for client_id in sorted(set(job.put_off) - _put_off_before(job)):
            if time.monotonic() > deadline:
                return
            is_gone = not client_exists(client_id)
            if is_gone or _try_write(client_id, job):
                job.put_off.remove(client_id)
                _save_or_end(job)


def _put_off_before(job: BookJob) -> set[str]:
    """Return the clients whom an earlier job has put off. Each client's writes keep their order."""
    earlier = BookJob.objects.filter(pk__lt=job.pk)
    return set().union(*earlier.values_list("put_off", flat=True))


def _still_arriving(job: BookJob) -> set[str]:
    """Return the clients whom an earlier move has yet to bring into this job's book."""
    moves = BookJob.objects.filter(pk__lt=job.pk, kind=BookJob.Kind.MOVE, colleague=job.advisor)
    return set().union(*moves.values_list("put_off", flat=True))


def _save_or_end(job: BookJob) -> None:
    if job.put_off:
        job.save(update_fields=["has_tried_all", "put_off"])
    else:
        job.delete()


def _try_write(client_id: str, job: BookJob) -> bool:
    """Return whether the write was made. The log gets only the kind of an error, whose text could quote the client."""
    try:
        _write_to(client_id, job)
    except Exception as error:
        logger.error("The %s is put off for client %s: %s", job, client_id, type(error).__name__)
        return False
    return True


def _write_to(client_id: str, job: BookJob) -> None:
    if job.kind == BookJob.Kind.MOVE:
        service.move_client(client_id, job.advisor, job.colleague, by=job.by)
    else:
        has_ended = job.kind == BookJob.Kind.COVER_ENDED
        service.log_cover(client_id, job.advisor, job.cover, has_ended=has_ended, by=job.by)


def _lock() -> FileLock:
    return FileLock(Path(settings.REMY_HOME, "locks", "book-jobs"))
