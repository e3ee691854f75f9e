"""Gathers the feeds of each export in their order of precedence, and tells a good one from an outage.

A feed is one file's or one connection's table for an export. It "claims" the columns for which it is the source, also
during an outage, so that a feed of lower precedence does not stand in for it.
"""

from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import cast

from django.contrib.auth.models import User
from django.utils import timezone

from memory.models import Client, Removal
from memory.queries.client_ids import core_id_of
from memory.queries.facts import facts_of, live_rows
from memory.queries.unchecked import all_clients
from memory.text.strings import digest
from policies.rulebook import Rulebook
from remy.jobs.core_sync.client_master import CLIENT_ID
from remy.models import Connection, RespeltId, SyncedExport
from remy.sources.connectors.interface import CoreSource, TableRequest, TableResult
from remy.sources.connectors.kinds import CORE_KINDS
from remy.sources.core.doubts_for_the_admin import IF_INTENDED, Doubts
from remy.sources.core.expected_columns import CLIENTS, layout_of, read_export
from remy.sources.core.export_table import ExportFile, TableError
from remy.sources.core.feed import NOTHING, Feed
from remy.sources.core.finding_files import find_exports, stamp_of
from remy.sources.core.finding_the_header import NOT_USED
from remy.sources.core.older_or_cut_short import admit, admit_file, find_objection
from remy.sources.core.text_cells import loose_id
from remy.sources.status import Outage, SourceStatus, counted, list_briefly

FILE_IS_GONE = "The file is no longer supplied. If you accept that, Remy stops asking for it, and its last values stay."


@dataclass
class OpenConnection:
    """A connection to a core system, with its feeds by export."""

    connection: Connection
    source: CoreSource
    feeds: dict[str, Feed] = field(default_factory=dict)


class CoreFeeds:
    """The feeds of some exports, for one sync. Problems and notes go to `status`.

    `known` has the advisor's clients by their id in the core systems. A spot check is of those clients alone, which
    says nothing about the size of a table.
    """

    def __init__(
        self,
        exports: Collection[str],
        rules: Rulebook,
        status: SourceStatus,
        advisor: User,
        known: dict[str, Client],
        doubts: Doubts,
        *,
        accept: bool,
        is_spot_check: bool,
    ) -> None:
        self._rules = rules
        self._status = status
        self._advisor = advisor
        self._known = known
        self._doubts = doubts
        self._accept = accept
        self._is_spot_check = is_spot_check
        self._today = timezone.localdate()
        self._last_good = SyncedExport.objects.in_bulk()  # by a feed's key
        self.by_export: dict[str, list[Feed]] = {export: [] for export in exports}
        self.doubted_spellings: dict[str, str] = {}  # the id on file, by the client master's new spelling of it
        self._connections = _open_connections()
        for opened in self._connections:
            self._add_feeds_of(opened)

    @property
    def master(self) -> Feed | None:
        """Return the client master: the first feed of clients that says who advises them."""
        for feed in self.by_export.get(CLIENTS, ()):
            if "advisor" in feed.claims:
                return feed
        return None

    def read_whole_tables(self) -> None:
        """Read the connections that give whole tables, and then the files."""
        clients = None
        if self._is_spot_check:
            clients = set(self._known)
            clients.update(RespeltId.objects.filter(core_id__in=clients).values_list("pk", flat=True))
        for opened in self._connections:
            if opened.feeds and not opened.source.is_per_client:
                self._read_connection(opened, clients)

        files, unknown_names = find_exports(self._rules)
        for name in unknown_names:
            self._status.notes.append(f"{name} is not an export that core-exports.md names.")
        for export in self.by_export:
            if export in files or export in self._last_good:
                self._read_file(export, files.get(export))
        self._status.supplied = any(self.by_export.values())
        if self.by_export.get(CLIENTS) and not self.master:
            self._status.report_openly("No file or view of clients has the column “advisor”, so none is opened.")

    def read_per_client(self, core_ids: Collection[str]) -> None:
        """Read the connections that have to be asked about each client in turn."""
        for opened in self._connections:
            if opened.feeds and opened.source.is_per_client and core_ids:
                self._read_connection(opened, core_ids)

    def pass_over_older_figures(self) -> None:
        """Pass over each client for whom a connection has older figures than it had before, and say so.

        What it says of one client may be an outage, though its table as a whole is good.
        """
        if self._accept:
            return
        for opened in self._connections:
            for export, feed in opened.feeds.items():
                if feed.is_read:
                    self._pass_over_older_in(feed, export)

    def _pass_over_older_in(self, feed: Feed, export: str) -> None:
        fields = [field.id for field in self._rules.schema.fields.values() if field.export == export]
        for core_id, client in self._known.items():
            day = feed.day_of(core_id)
            if day < timezone.localdate() and _was_synced_after(client, fields, feed, day):
                feed.passed_over.add(core_id)
                problem = f"{feed.name} has older figures than before for {core_id}. The last synced values stay."
                self._status.problems.append(problem)

    # Ids that the core systems have come to spell otherwise

    def follow_respelt_ids(self) -> None:
        """Give each row the id on file, where an admin has accepted its new spelling. Doubt any further spelling."""
        master = self.master
        if master and master.is_read and not self._is_spot_check:
            self._settle_spellings(set(master.places))
        accepted = RespeltId.by_spelling()
        for feeds in self.by_export.values():
            for feed in feeds:
                feed.table = feed.table.with_ids_replaced(accepted)

    def _settle_spellings(self, written_ids: set[str]) -> None:
        """Record the client master's new spellings if they are accepted, and forget one whose old form is back."""
        for spelling, core_id in RespeltId.by_spelling().items():
            if core_id in written_ids:
                RespeltId.objects.filter(pk=spelling).delete()
        found = self._find_new_spellings(written_ids)
        counts = (
            f"It spells {counted(len(found), 'client id')} otherwise than before, in case, punctuation or leading "
            "zeros. If you accept that, each memory goes on. Where the person differs, the advisor is asked."
        )
        if found and self._doubts.must_wait(CLIENTS, counts, sorted(found)):
            self.doubted_spellings = found
        elif found:
            rows = [RespeltId(spelling=spelling, core_id=core_id) for spelling, core_id in found.items()]
            RespeltId.objects.bulk_create(rows, ignore_conflicts=True)

    def _find_new_spellings(self, written_ids: set[str]) -> dict[str, str]:
        """Return the ids that have left the client master, each by a new id that differs only in its spelling."""
        accepted = RespeltId.by_spelling()
        listed = {accepted.get(written_id, written_id) for written_id in written_ids}
        present = set(map(core_id_of, Client.objects.filter(archived=False).values_list("pk", flat=True)))
        missing_by_loose_id = {loose_id(core_id): core_id for core_id in sorted(present - listed)}
        found = {}
        for written_id in listed - self._ids_on_file:
            if loose_id(written_id) in missing_by_loose_id and CLIENT_ID.fullmatch(written_id):
                found[written_id] = missing_by_loose_id[loose_id(written_id)]
        return found

    # Rows whose id is no client's

    def is_client_id(self, core_id: str) -> bool:
        """Return whether the id is a client's: one in the client master, or one whom Remy knows or has erased."""
        master = self.master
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
        if feed.key in self._last_good:
            accepted = set(self._last_good[feed.key].strays)
        return [written_id for written_id in self._unmatched_ids(feed) if _stray_mark(written_id) not in accepted]

    def accept_strays(self, feed: Feed) -> None:
        """Remember that the ids in a feed that are no client's are meant to be there."""
        marks = list(map(_stray_mark, self._unmatched_ids(feed)))
        SyncedExport.objects.filter(name=feed.key).update(strays=marks)
        if feed.key in self._last_good:
            self._last_good[feed.key].strays = marks

    def report_unmatched(self, feed: Feed) -> None:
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
        master = self.master
        if not master or not master.is_read or feed is master:
            return []
        return [written_id for written_id in feed.places if not self.is_client_id(written_id)]

    # Files

    def _read_file(self, export: str, file: ExportFile | None) -> None:
        """Add the feed of an export's file. One that is missing or bad is an outage, unless connections replace it."""
        feeds = self.by_export[export]
        if feeds and not file and self._accept:  # a connection has taken the file's place for good
            SyncedExport.objects.filter(name=export).delete()
            return
        claimed_by_connections: set[str] = set()
        for earlier in feeds:
            claimed_by_connections.update(earlier.claims)

        try:
            feed, lost_columns = self._admit_file(export, file)
        except TableError as error:
            columns = self._expected_columns(export, key=export)
            if not set(columns) - claimed_by_connections - {"currency"}:
                return
            can_do_without = not file and (bool(feeds) or export != CLIENTS)
            if can_do_without and not self._doubts.must_wait(export, FILE_IS_GONE):
                SyncedExport.objects.filter(name=export).delete()
                return
            self._report_outage(f"{error} {IF_INTENDED}" if can_do_without else str(error), [export])
            feeds.append(Feed(export, self._today, columns))
            return
        self._report_lost_columns(feed, lost_columns - claimed_by_connections)
        feeds.append(feed)
        self._note_file_used(feed, export)

    def _admit_file(self, export: str, file: ExportFile | None) -> tuple[Feed, set[str]]:
        """Return a file's feed and the columns that it has lost. Raise TableError if it is no good copy."""
        if not file:
            raise TableError(f"The export “{export}” is missing.")
        is_master = export == CLIENTS and not self.master
        stamp = stamp_of(file, self._rules)  # first, in case the file is replaced meanwhile
        table = read_export(export, file, self._rules, is_master=is_master)
        feed = Feed(file.path.name, file.day, table.columns, table, is_file=True, key=export)
        lost_columns = self._claim_columns(export, feed)
        admit_file(export, file, feed, self._rules, accept=self._accept)
        if not lost_columns and not self.by_export[export]:
            feed.stamp = stamp
        return feed, lost_columns

    def _note_file_used(self, feed: Feed, export: str) -> None:
        """Say which file was used, and what is odd about it."""
        notes = self._status.notes
        notes.append(f"Used {feed.name} of {feed.day}.")
        if not feed.table.rows:
            notes.append(f"{feed.name} has no rows.")
        unused = feed.table.unused
        if unused:
            named = list_briefly(f"“{header}”" for header in unused)
            notes.append(f"{feed.name} has {counted(len(unused), 'column')} that Remy ignores: {named}.")
        last_good = self._last_good.get(export)
        if feed.table.open_columns and last_good and last_good.terminated:
            last_row = feed.table.rows[-1].number
            notes.append(f"{feed.name} no longer ends with a line break. Row {last_row} was taken as whole.")

    # Connections

    def _add_feeds_of(self, opened: OpenConnection) -> None:
        """Add a feed, as yet unread, for each wanted export that the connection offers."""
        for export, columns in opened.source.exports().items():
            if export in self.by_export:
                key = self._feed_key(opened, export)
                claims = columns or self._expected_columns(export, key)
                feed = Feed(f"{export} in {opened.connection}", self._today, claims, key=key)
                opened.feeds[export] = feed
                self.by_export[export].append(feed)
            elif export not in self._rules.exports.exports:
                self._status.report_openly(f"{opened.connection}: core-exports.md names no export “{export}”.")

    def _feed_key(self, opened: OpenConnection, export: str) -> str:
        """Return the name under which the last good copy of a connection's feed is stored."""
        key = f"{export}@{opened.connection.pk}"
        if opened.source.is_per_client:  # each advisor's sync sees other clients
            return f"{key}/{self._advisor.pk}"
        return key

    def _read_connection(self, opened: OpenConnection, core_ids: Collection[str] | None) -> None:
        """Fill the connection's feeds with its tables, for these clients or for all."""
        request = TableRequest(opened.feeds.keys(), self._rules, core_ids)
        try:
            if opened.connection.paused:
                raise Outage("it is paused")
            with closing(opened.source):
                result = opened.source.read_tables(request)
        except Outage as outage:
            self._report_outage(f"{opened.connection}: {outage}.", [feed.key for feed in opened.feeds.values()])
            self._note_state(opened, str(outage))
            return
        self._note_state(opened)
        self._status.notes.append(f"Read {', '.join(result.tables)} in {opened.connection}.")
        self._report_clients_passed_over(opened, result)
        for export, feed in opened.feeds.items():
            feed.table = result.tables[export]
            feed.silent_on = result.silent_on.get(export, {})
            feed.as_of = result.as_of
            feed.passed_over = set(result.passed_over)
            try:
                self._admit_table(opened, export, feed)
            except TableError as error:
                feed.table = NOTHING
                self._report_outage(str(error), [feed.key])

    def _note_state(self, opened: OpenConnection, problem: str = "") -> None:
        if not self._is_spot_check and not opened.connection.paused:
            opened.connection.note_state(problem)

    def _report_clients_passed_over(self, opened: OpenConnection, result: TableResult) -> None:
        """Report each client on whom the connection failed. That custody does not know a prospect is no outage."""
        never_had = _clients_never_in_feeds(opened.feeds.values(), result.unknown, self._known)
        if never_had:
            self._status.notes.append(f"{opened.connection} does not have {len(never_had)} of the clients.")
        for core_id, cause in result.passed_over.items():
            if core_id not in never_had:
                problem = f"{opened.connection}, client {core_id}: {cause}. The last synced values stay."
                self._status.problems.append(problem)

    def _admit_table(self, opened: OpenConnection, export: str, feed: Feed) -> None:
        """Compare a connection's table with its last good copy. Raise TableError if it cannot be used."""
        lost_columns = self._claim_columns(export, feed)
        loss = f"{feed.name} no longer has {', '.join(sorted(lost_columns))}."
        if lost_columns and not self._doubts.must_wait(export, loss):
            feed.claims = sorted(feed.table.columns)
            lost_columns = set()
        if "advisor" in lost_columns:
            raise TableError(f"{loss} {IF_INTENDED}")
        self._report_lost_columns(feed, lost_columns)
        if self._is_spot_check:
            return
        rows = len(feed.table.rows)
        if opened.source.is_per_client:  # The clients are counted instead, so that one's error is no loss.
            rows = len(feed.places.keys() | feed.passed_over)
        copy = SyncedExport(feed.key, self._today, modified=0, rows=rows, size=0, terminated=True, columns=feed.claims)
        objection = ""
        if feed.key in self._last_good:
            objection = find_objection(copy, self._last_good[feed.key], self._rules.exports.most_rows_lost_percent)
        is_accepted = bool(objection) and not self._doubts.must_wait(export, f"{feed.name}: {objection}.")
        admit(copy, feed.name, self._rules, accept=is_accepted)

    # Columns and outages

    def _expected_columns(self, export: str, key: str) -> Collection[str]:
        """Return the columns of a feed's last good copy. Without one, it may have any of the export's."""
        last_good = self._last_good.get(key)
        if last_good and last_good.columns:
            return list(last_good.columns)
        return layout_of(export, self._rules)[0].keys() - {NOT_USED}

    def _claim_columns(self, export: str, feed: Feed) -> set[str]:
        """Let a feed claim the columns of its last good copy too, and return those that it has lost."""
        before: set[str] = set()
        if feed.key in self._last_good and not self._accept:
            before = set(self._last_good[feed.key].columns)
        before &= layout_of(export, self._rules)[0].keys()  # The bank may have taken a field out of scope.
        before.discard("currency")  # The cells may name it now. An amount that has lost it is doubted by itself.
        feed.claims = sorted({*before, *feed.table.columns})
        return before - set(feed.table.columns)

    def _report_lost_columns(self, feed: Feed, columns: set[str]) -> None:
        if columns:
            lost = ", ".join(sorted(columns))
            self._status.report_openly(f"{feed.name} no longer has {lost}, so the last values stay. {IF_INTENDED}")

    def _report_outage(self, problem: str, feed_keys: list[str]) -> None:
        """Report that some feeds are out, with the day of the oldest of their last good copies."""
        days = [self._last_good[key].day for key in feed_keys if key in self._last_good]
        if days:
            problem += f" Its values are those of the sync of {min(days)}."
        self._status.report_openly(problem)


def is_synced_from_files(client: Client, exports: Collection[str], rules: Rulebook) -> bool:
    """Return whether these exports are still the very files from which all the client's values were synced."""
    if Connection.objects.filter(kind__in=CORE_KINDS).exists():
        return False
    files, _ = find_exports(rules)
    last_good = dict(SyncedExport.objects.filter(name__in=exports).values_list("name", "modified"))
    for export in exports:
        file = files.get(export)
        if file is None and export not in last_good:  # The bank has no such export.
            continue
        if file is None or file.modified != last_good.get(export):
            return False
        if not client.is_synced_from(export, stamp_of(file, rules)):
            return False
    return bool(last_good)


def _open_connections() -> list[OpenConnection]:
    """Open the connections to core systems. Those that are asked client by client take precedence."""
    connections = []
    for connection in Connection.objects.filter(kind__in=CORE_KINDS).order_by("pk"):
        connections.append(OpenConnection(connection, cast(CoreSource, connection.open())))
    return sorted(connections, key=lambda opened: not opened.source.is_per_client)


def _was_synced_after(client: Client, fields: Collection[str], feed: Feed, day: date) -> bool:
    """Return whether the client has a current value from this feed that is dated after the day."""
    for fact in facts_of(client, field__in=fields, status="current"):
        for source in fact.sources:
            if source.ref == feed.name and source.date > day:
                return True
    return False


def _clients_never_in_feeds(feeds: Collection[Feed], core_ids: set[str], known: dict[str, Client]) -> set[str]:
    """Return those of the ids for which none of the feeds has brought a value that is on file."""
    feed_names = {feed.name for feed in feeds}
    clients = [known[core_id] for core_id in core_ids if core_id in known]
    never_had = set(core_ids)
    for row in live_rows(clients).filter(data__origin="core-sync"):
        if any(source.ref in feed_names for source in row.fact.sources):
            never_had.discard(core_id_of(row.client_id))
    return never_had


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
