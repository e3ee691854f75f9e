"""Notes what the monitors need of items that no refresh has mined yet. It records no fact and raises no card."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction

from memory.check.matching import ReaderUnavailable
from memory.facts.items import Item
from memory.mining.attribution import Attribution
from memory.mining.candidates import source_of
from memory.mining.directory import Book
from memory.mining.monitor_clues import clues_in
from memory.mining.pipeline import Job, Progress, read_jobs, scope_of
from memory.models import Clue, Mined
from memory.reading.reader import Reader


def note_clues(
    whose: Sequence[Attribution], book: Book, reader: Reader, today: date, progress: Progress
) -> dict[Item, str]:
    """Save the items' clues, each once. Return the items that must wait for the next run, each with the cause."""
    scope = scope_of(book)
    jobs = {job.mark: job for job in (Job(one) for one in whose if one.owners.certain)}
    marks = [mark for job in jobs.values() for mark in (job.mark, job.clue_mark)]
    done = set(Mined.objects.filter(mark__in=marks).values_list("scope", "mark"))
    todo = []
    for job in jobs.values():
        if done.isdisjoint([(scope, job.clue_mark), (job.whose.owners.certain, job.mark), (Mined.ERASED, job.mark)]):
            todo.append(job)
    # An item with clues is read in full, since a language model may flag words that the screen has let pass.
    read_jobs([job for job in todo if _has_clues(job, reader, today)], reader, today)
    finished = [job for job in todo if not job.failure]
    with transaction.atomic():
        Clue.objects.bulk_create(clue for job in finished for found in job.found.values() for clue in found.clues)
        log = (Mined(scope=scope, mark=job.clue_mark, source=job.whose.item.kind) for job in finished)
        Mined.objects.bulk_create(log, ignore_conflicts=True)
    progress.read.update(job.whose.item.kind for job in finished)
    return {job.whose.item: job.failure for job in todo if job.failure}


def _has_clues(job: Job, reader: Reader, today: date) -> bool:
    item = job.whose.item
    try:
        source = source_of(item, reader, today)
        return any(clues_in(job.whose, source, item.subject or item.file_name, reader, age=today - source.date))
    except ReaderUnavailable as error:
        job.put_off(error)
        return False
