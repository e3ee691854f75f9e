"""Finds the complaint which shows that an old task was not done, such as "Still no rates from you"."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from memory.briefs.what_matters_words import is_still_waiting, subject_words_in
from memory.facts.fact import IN_FORCE, Fact
from memory.queries.facts import live_facts, live_values

COMPLAINT_FIELDS = ("relationship-health", "pipeline", "open-cases")
SHARED_WITH_A_COMPLAINT = 2  # words, for the complaint to be about that task


def reminders_among(facts: Iterable[Fact]) -> list[Fact]:
    """Return the facts in which somebody says that they are still waiting for the bank."""
    reminders = []
    for fact in facts:
        is_a_complaint = fact.field in COMPLAINT_FIELDS and fact.status in IN_FORCE
        if is_a_complaint and not fact.source.is_suspect and is_still_waiting(fact.text):
            reminders.append(fact)
    return reminders


def reminders_from(clients: Iterable[str], since: date) -> dict[str, list[Fact]]:
    """Return those facts by client id, as far as they were heard on that day or later."""
    lookups = {"field__in": COMPLAINT_FIELDS, "heard__gte": since}
    waiting = {client_id for client_id, text in live_values(clients, "text", **lookups) if is_still_waiting(str(text))}
    by_client: dict[str, list[Fact]] = defaultdict(list)
    for client_id, fact in live_facts(waiting, **lookups):
        by_client[client_id] += reminders_among([fact])
    return by_client


def day_chased(task: Fact, reminders: Iterable[Fact], since: date) -> date | None:
    """Return the day of the latest reminder about the task, if it came after the task's last mention and `since`."""
    days = []
    for reminder in reminders:
        shared = subject_words_in(task.text) & subject_words_in(reminder.text)
        is_later = reminder.last_heard > task.last_heard and reminder.last_heard >= since
        if is_later and len(shared) >= SHARED_WITH_A_COMPLAINT:
            days.append(reminder.last_heard)
    return max(days, default=None)
