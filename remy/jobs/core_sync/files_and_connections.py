"""Gathers the feeds of each export in their order of precedence, and tells a good one from an outage.

A feed is one file's or one connection's table for an export. It "claims" the columns for which it is the source, also
during an outage, so that a feed of lower precedence does not stand in for it.
"""

from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date
from typing import cast

from django.contrib.auth.models import User
from django.utils import timezone

from memory.models import Client
from memory.queries.facts import facts_of, live_rows
from memory.queries.reused_ids import core_id_of
from policies.rulebook import Rulebook
from remy.models import Connection, RespeltId, SyncedExport
from remy.sources.connectors.interface import CoreSource, TableRequest, TableResult
from remy.sources.connectors.kinds import CORE_KINDS
from remy.sources.core.admin_acceptance import IF_INTENDED, Doubts
from remy.sources.core.column_headings import NOT_USED
from remy.sources.core.expected_columns import CLIENTS, layout_of, read_export
from remy.sources.core.export_table import ExportFile, TableError
from remy.sources.core.feed import NOTHING, Feed
from remy.sources.core.finding_files import find_exports, stamp_of
from remy.sources.core.older_or_cut_short import admit, admit_file, find_objection
from remy.sources.run_report import Outage, SourceStatus, counted, list_briefly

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
        self.last_good = SyncedExport.objects.in_bulk()  # by a feed's key
        self.by_export: dict[str, list[Feed]] = {export: [] for export in exports}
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
            if export in files or export in self.last_good:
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
        last_good = self.last_good.get(export)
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
        if feed.key in self.last_good:
            objection = find_objection(copy, self.last_good[feed.key], self._rules.exports.most_rows_lost_percent)
        is_accepted = bool(objection) and not self._doubts.must_wait(export, f"{feed.name}: {objection}.")
        admit(copy, feed.name, self._rules, accept=is_accepted)

    # Columns and outages

    def _expected_columns(self, export: str, key: str) -> Collection[str]:
        """Return the columns of a feed's last good copy. Without one, it may have any of the export's."""
        last_good = self.last_good.get(key)
        if last_good and last_good.columns:
            return list(last_good.columns)
        return layout_of(export, self._rules)[0].keys() - {NOT_USED}

    def _claim_columns(self, export: str, feed: Feed) -> set[str]:
        """Let a feed claim the columns of its last good copy too, and return those that it has lost."""
        before: set[str] = set()
        if feed.key in self.last_good and not self._accept:
            before = set(self.last_good[feed.key].columns)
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
        days = [self.last_good[key].day for key in feed_keys if key in self.last_good]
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
