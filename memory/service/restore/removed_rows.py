"""After a restore the sources are read again. This filter keeps removed rows from returning with them."""

from collections.abc import Iterable
from typing import TypeVar

from memory.facts.fact import Source
from memory.models import Clue, Removal, Unfiled, Worded
from memory.models.contents import FactRow
from memory.queries.phrases_in_folders import texts_in
from memory.service.removals.carry_out import Touch, id_of_row, touches_of
from memory.store.scrub import fingerprint, passage_print

Row = TypeVar("Row", bound=Worded)


def without_removed(rows: Iterable[Row]) -> list[Row]:
    """Return those of the new rows, all of one model, that no removal has struck or would have had to."""
    rows = list(rows)
    if not rows:
        return []
    touches = _touches_of_model(rows[0]._meta.label_lower)
    return [row for row in rows if not _was_struck(row, touches) and not _rests_on_removed_fact(row)]


def _touches_of_model(model_label: str) -> list[Touch]:
    touches = []
    for removal in Removal.objects.filter(touched__icontains=model_label):
        for touch in touches_of(removal):
            if touch.id.startswith(f"{model_label} "):
                touches.append(touch)
    return touches


def _was_struck(row: Worded, touches: list[Touch]) -> bool:
    """Return whether a removal has listed this row, known by its key or by one of its texts."""
    for touch in touches:
        if isinstance(row.pk, str) and touch.id == id_of_row(row):  # A numeric key may be another row's by now.
            return True
        if touch.client != row.concerns:
            continue
        for cut in touch.cuts:
            # A cut that leaves nothing of its text knows it by its length alone, which proves too little.
            leaves_nothing = cut.spans == ((0, cut.length),)
            if not leaves_nothing and any(cut.fits("", text) for text in texts_in(row)):
                return True
    return False


def _rests_on_removed_fact(row: Worded) -> bool:
    """Return whether a monitor's clue or an unfiled card comes from the source of a forgotten or purged fact."""
    if isinstance(row, Clue) and row.kind != Clue.Kind.WISH:
        return _has_removed_fact([row.source], [row.client_id])
    if isinstance(row, Unfiled):
        return _has_removed_fact([fact.source for fact in row.facts], row.choices)
    return False


def _has_removed_fact(sources: list[Source], client_ids: list[str]) -> bool:
    """Return whether a removed fact had one of the sources. A file that has changed since has another date."""
    dated_prints = set()
    for source in sources:
        dated_prints.add((fingerprint(source), source.date))
        dated_prints.add((passage_print(source), source.date))
    for row in FactRow.objects.filter(client__in=client_ids, until=None, status__in=("forgotten", "purged"), key=""):
        for source in row.fact.sources:
            # A tombstone's sources are prints already.
            source_print = source.ref if row.status == "purged" else fingerprint(source)
            if (source_print, source.date) in dated_prints:
                return True
    return False
