"""Fills the pane "Stored matches": the stored facts that a draft would exclude. Nothing is written."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import QuerySet

from memory.access import note_read, overseen_by
from memory.check.excluded_topics import is_excluded
from memory.queries.table_access import StoredFact, latest_fact_rows_of
from memory.reading.reader import Reader
from policies.rulebook import Rulebook

BATCH = 400  # facts that one request screens


@dataclass(frozen=True)
class SearchStep:
    """Holds one step of the search for stored facts that a draft would exclude."""

    matches: list[StoredFact]
    checked: int
    left: int
    last: int  # the row from which to go on


def excluded_among_stored(user: User, rules: Rulebook, after: int) -> SearchStep:
    """Screen the next batch of stored facts again, whatever their status, and return those that are excluded."""
    reader = Reader(rules)
    ahead = stored_rows(user).filter(pk__gt=after).order_by("pk")
    rows = list(ahead[:BATCH])
    quotes = []
    for row in rows:
        quotes += [source.quote for source in row.fact.sources]
    reader.teach_ahead(quotes)
    matches = [row for row in rows if is_excluded(row.fact, rules, reader)]
    note_read(user, "search for excluded facts", (row.client_id for row in matches))
    last = rows[-1].pk if rows else after
    return SearchStep(matches, checked=len(rows), left=ahead.count() - len(rows), last=last)


def stored_rows(user: User) -> QuerySet[StoredFact]:
    """Return the latest state of each fact that the user oversees, unless it is purged."""
    return latest_fact_rows_of(overseen_by(user)).exclude(status="purged")
