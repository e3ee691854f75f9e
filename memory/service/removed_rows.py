"""After a restore the sources are read again. What was removed outside the folders must not return with them."""

from collections.abc import Iterable
from typing import TypeVar

from memory.facts.fact import Source
from memory.models import Clue, FactRow, Removal, Unfiled, Worded
from memory.queries.traces import texts_in
from memory.service.removal import Touch, id_of_row, touches_of
from memory.store.scrub import fingerprint, passage_print

Row = TypeVar("Row", bound=Worded)


def without_removed(rows: Iterable[Row]) -> list[Row]:
    """Return those of the new rows, all of one kind, that no removal has struck or would have had to."""
    rows = list(rows)
    if not rows:
        return []
    label = rows[0]._meta.label_lower
    removals = Removal.objects.filter(touched__icontains=label)
    touches = [touch for removal in removals for touch in touches_of(removal) if touch.id.startswith(f"{label} ")]
    return [row for row in rows if not _was_struck(row, touches) and not _rests_on_what_was_removed(row)]


def _was_struck(row: Worded, touches: list[Touch]) -> bool:
    for touch in touches:
        if isinstance(row.pk, str) and touch.id == id_of_row(row):
            return True
        # A cut that leaves nothing of its text knows it by its length alone, which proves too little.
        telling = [cut for cut in touch.cuts if cut.spans != ((0, cut.length),)]
        if touch.client == row.concerns and any(cut.fits("", text) for cut in telling for text in texts_in(row)):
            return True
    return False


def _rests_on_what_was_removed(row: Worded) -> bool:
    if isinstance(row, Clue) and row.kind != Clue.Kind.WISH:
        return _is_removed([row.source], [row.client_id])
    if isinstance(row, Unfiled):
        return _is_removed([fact.source for fact in row.facts], row.choices)
    return False


def _is_removed(sources: list[Source], client_ids: list[str]) -> bool:
    """Return whether a removed fact had one of the sources. A file that has changed since has another date."""
    prints = {(print_of(source), source.date) for source in sources for print_of in (fingerprint, passage_print)}
    for row in FactRow.objects.filter(client__in=client_ids, until=None, status__in=("forgotten", "purged"), key=""):
        for source in row.fact.sources:
            if (source.ref if row.status == "purged" else fingerprint(source), source.date) in prints:
                return True
    return False
