"""This module keeps one row in a register for one thing, where two sources tell of it."""

from memory.facts.contact_history import INTERACTIONS, is_same_mail
from memory.facts.fact import UNREAD, Fact
from memory.service import outcomes
from memory.store.change_log import Action
from memory.store.draft import Draft


def add_row(draft: Draft, new: Fact, because: str) -> None:
    """Add a fact. A mail that the CRM and the mailbox both have gets the CRM's row, with both as its sources."""
    twin = _twin_of(draft, new)
    if twin is None:
        added = outcomes.add(draft, new, because)
        _retire_unread_rows(draft, added, because)
    elif twin.origin == "core-sync":
        outcomes.corroborate(draft, twin, new, because)
    else:
        added = outcomes.add(draft, new.with_sources_of(twin), because)
        outcomes.retire(draft, twin, "merged", Action.MERGED, because, added)


def _twin_of(draft: Draft, new: Fact) -> Fact | None:
    """Return the row of the same mail from the other source. One row of the CRM stands for only one mail."""
    if new.field != INTERACTIONS:
        return None
    is_from_the_crm = new.origin == "core-sync"
    if not is_from_the_crm and draft.rules.schema.fields[new.field].export not in draft.client.synced:
        return None
    of_the_day = draft.find(field=[new.field], date=[new.date], status=["current"])
    twins = [row for row in of_the_day if is_same_mail(new, row)]
    for row in twins:
        if not is_from_the_crm and row.cites(new.source):
            return row
    for row in twins:
        if is_from_the_crm or not any(source.kind == "email" for source in row.sources):
            return row
    return None


def _retire_unread_rows(draft: Draft, new: Fact, because: str) -> None:
    """Let the row of a document that has now been read take the place of the one that called it unread."""
    if not new.key or new.source.kind != "document" or UNREAD in new.cells:
        return
    if not draft.rules.schema.fields[new.field].lists("document"):
        return
    for row in draft.find(field=[new.field], part=[0], status=["current"]):
        if UNREAD in row.cells and row.source.ref == new.source.ref:
            outcomes.retire(draft, row, "merged", Action.MERGED, because, new)
