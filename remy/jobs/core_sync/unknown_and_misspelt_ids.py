"""Checks the client id of each row in the exports: one may be spelt otherwise than on file, or be no client's.

A row whose id is no client's is called a stray.
"""

from collections.abc import Collection
from functools import cached_property

from memory.models import Removal
from memory.queries.client_counts import client_ids
from memory.queries.reused_ids import core_id_of
from memory.queries.unchecked import all_clients
from memory.text.digests_and_ids import digest
from remy.jobs.core_sync.client_master import CLIENT_ID
from remy.jobs.core_sync.files_and_connections import CoreFeeds
from remy.models import RespeltId, SyncedExport
from remy.sources.core.admin_acceptance import IF_INTENDED, Doubts
from remy.sources.core.expected_columns import CLIENTS
from remy.sources.core.feed import Feed
from remy.sources.core.text_cells import loose_id
from remy.sources.run_report import SourceStatus, counted, list_briefly


class IdCheck:
    """Checks the ids in the feeds of one sync. Problems and notes go to `status`."""

    def __init__(
        self, feeds: CoreFeeds, status: SourceStatus, doubts: Doubts, *, accept: bool, is_spot_check: bool
    ) -> None:
        self._feeds = feeds
        self._status = status
        self._doubts = doubts
        self._accept = accept
        self._is_spot_check = is_spot_check
        self.doubted_spellings: dict[str, str] = {}  # the id on file, by the client master's new spelling of it

    # Ids that the core systems have come to spell otherwise

    def follow_respelt_ids(self) -> None:
        """Give each row the id on file, where an admin has accepted its new spelling. Doubt any further spelling."""
        master = self._feeds.master
        if master and master.is_read:
            _forget_spellings_of(master.places)
            if not self._is_spot_check:
                self._settle_spellings(set(master.places))
        accepted = RespeltId.by_spelling()
        for feeds in self._feeds.by_export.values():
            for feed in feeds:
                feed.table = feed.table.with_ids_replaced(accepted)

    def _settle_spellings(self, written_ids: set[str]) -> None:
        """Record the client master's new spellings if they are accepted, each in place of any earlier one."""
        found = self._find_new_spellings(written_ids)
        counts = (
            f"It spells {counted(len(found), 'client id')} otherwise than before, in case, punctuation or leading "
            "zeros. If you accept that, each memory goes on. Where the person differs, the advisor is asked."
        )
        if found and self._doubts.must_wait(CLIENTS, counts, sorted(found)):
            self.doubted_spellings = found
        elif found:
            _forget_spellings_of(set(found.values()))
            rows = [RespeltId(spelling=spelling, core_id=core_id) for spelling, core_id in found.items()]
            RespeltId.objects.bulk_create(rows, ignore_conflicts=True)

    def _find_new_spellings(self, written_ids: set[str]) -> dict[str, str]:
        """Return the ids that have left the client master, each by one new id that differs only in its spelling.

        An archived or erased client counts too, since the new id would open a memory for them again.
        """
        accepted = RespeltId.by_spelling()
        listed = {accepted.get(written_id, written_id) for written_id in written_ids}
        active = set(map(core_id_of, client_ids(archived=False)))
        former = set(map(core_id_of, self._ids_on_file)) - active
        missing_by_loose_id = {}
        for core_id in sorted(former - listed) + sorted(active - listed):  # Of two alike, the active one is meant.
            missing_by_loose_id[loose_id(core_id)] = core_id
        found = {}
        for written_id in sorted(listed - self._ids_on_file):
            if loose_id(written_id) in missing_by_loose_id and CLIENT_ID.fullmatch(written_id):
                found[written_id] = missing_by_loose_id.pop(loose_id(written_id))
        return found

    # Rows whose id is no client's

    def pass_over_misspelt(self, feed: Feed, core_ids: Collection[str]) -> None:
        """Pass over and report each client who has a row under another spelling of their id that is nobody else's."""
        for core_id in core_ids:
            for written_id in feed.table.loose_ids.get(loose_id(core_id), ()):
                if written_id == core_id or self._is_client_id(written_id):
                    continue
                feed.passed_over.add(core_id)
                location = feed.locate(feed.places[written_id][0])
                advice = f"write it as in the client master, {core_id}. The row has “{written_id}”."
                self._status.problems.append(f"{location}, client_id: {advice}")

    def check_strays(self, export: str, feed: Feed) -> None:
        """Report the rows whose id is no client's. Once they are accepted, they are no problem any more."""
        strays = self.strays_in(feed)
        row_count = sum(len(feed.places[written_id]) for written_id in strays)
        counts = f"It has {counted(row_count, 'row')} whose id is not among the clients."
        if self._accept or (strays and not self._doubts.must_wait(export, counts, sorted(strays))):
            self._accept_strays(feed)
        self._report_unmatched(feed)

    def _is_client_id(self, core_id: str) -> bool:
        """Return whether the id is a client's: one in the client master, or one whom Remy knows or has erased."""
        master = self._feeds.master
        is_in_master = master is not None and core_id in master.places
        return bool(core_id) and (is_in_master or core_id in self._ids_on_file)

    @cached_property
    def _ids_on_file(self) -> set[str]:
        return {*all_clients().values_list("pk", flat=True), *Removal.objects.values_list("client", flat=True)}

    def strays_in(self, feed: Feed) -> list[str]:
        """Return the ids in a feed that are no client's, unless someone has accepted them."""
        if self._accept:
            return []
        accepted = set()
        if feed.key in self._feeds.last_good:
            accepted = set(self._feeds.last_good[feed.key].strays)
        return [written_id for written_id in self._unmatched_ids(feed) if _stray_mark(written_id) not in accepted]

    def _accept_strays(self, feed: Feed) -> None:
        """Remember that the ids in a feed that are no client's are meant to be there."""
        marks = list(map(_stray_mark, self._unmatched_ids(feed)))
        SyncedExport.objects.filter(name=feed.key).update(strays=marks)
        if feed.key in self._feeds.last_good:
            self._feeds.last_good[feed.key].strays = marks

    def _report_unmatched(self, feed: Feed) -> None:
        """Count and name the rows that belong to no client. They are a problem until someone accepts them."""
        unmatched = self._unmatched_ids(feed)
        if not unmatched:
            return
        strays = self.strays_in(feed)
        reported = strays or unmatched
        row_count = sum(len(feed.places[written_id]) for written_id in reported)
        named = list_briefly(_describe_stray(feed, written_id) for written_id in reported)
        finding = f"{feed.name} has {counted(row_count, 'row')} whose id is not in the client master: {named}."
        if strays:
            cause = f"{feed.name} has rows whose id is not in the client master. {IF_INTENDED}"
            self._status.report(f"{finding} {IF_INTENDED}", cause=cause)
        else:
            self._status.notes.append(finding)

    def _unmatched_ids(self, feed: Feed) -> list[str]:
        """Return the ids in a feed that are no client's. Without the client master, that cannot be told."""
        master = self._feeds.master
        if not master or not master.is_read or feed is master:
            return []
        return [written_id for written_id in feed.places if not self._is_client_id(written_id)]


def _forget_spellings_of(core_ids: Collection[str]) -> None:
    """Forget the accepted spellings of ids that are now written otherwise. They may come to mean other people."""
    for spelling, core_id in RespeltId.by_spelling().items():
        if core_id in core_ids:
            RespeltId.objects.filter(pk=spelling).delete()


def _stray_mark(written_id: str) -> str:
    """Return a digest of an id that is no client's. A cell in the wrong column could hold anything."""
    return digest(written_id)[:12]


def _describe_stray(feed: Feed, written_id: str) -> str:
    """Return how to point to a stray row. Its cell is quoted only if it has the form of an id."""
    is_an_id = CLIENT_ID.fullmatch(written_id)
    if not feed.is_file:
        if is_an_id:
            return written_id
        return "one without an id"
    first_row = feed.table.rows[feed.places[written_id][0]]
    if is_an_id:
        return f"{written_id} (row {first_row.number})"
    return f"row {first_row.number}"
