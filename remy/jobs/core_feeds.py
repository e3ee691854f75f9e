"""Gathers the feeds of each export in their order of precedence, and tells a good one from an outage."""

from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

from django.contrib.auth.models import User
from django.utils import timezone

from memory.models import Client, Removal
from memory.text.strings import digest
from policies.rulebook import Rulebook
from remy.jobs.client_master import CLIENT_ID
from remy.jobs.doubts import never_had, pass_over_older
from remy.models import Connection, SyncedExport
from remy.sources.connectors.interface import CoreSource, TableRequest
from remy.sources.connectors.kinds import CORE_KINDS
from remy.sources.core.exports import (
    CLIENTS,
    IF_INTENDED,
    ExportFile,
    admit,
    admit_file,
    find_exports,
    layout_of,
    read_export,
)
from remy.sources.core.feeds import NOTHING, Feed
from remy.sources.core.tables import TableError
from remy.sources.status import Outage, SourceStatus, counted, list_briefly


@dataclass
class Link:
    connection: Connection
    source: CoreSource
    feeds: dict[str, Feed] = field(default_factory=dict)


@dataclass
class Supply:
    wanted: Collection[str]
    rules: Rulebook
    status: SourceStatus
    advisor: User
    known: dict[str, Client]
    accept: bool
    is_spot_check: bool  # of the known clients alone, which says nothing about the size of a table

    def __post_init__(self) -> None:
        self.today, self.last = timezone.localdate(), SyncedExport.objects.in_bulk()
        self.feeds: dict[str, list[Feed]] = {name: [] for name in self.wanted}
        connections = Connection.objects.filter(kind__in=CORE_KINDS).order_by("pk")
        links = (Link(one, cast(CoreSource, one.open())) for one in connections)
        self.links = sorted(links, key=lambda link: not link.source.is_per_client)
        for link in self.links:
            for name, columns in link.source.exports().items():
                if name in self.wanted:
                    claims = columns or self._columns(name, self._key(link, name))
                    link.feeds[name] = Feed(
                        f"{name} in {link.connection}", self.today, claims, key=self._key(link, name)
                    )
                    self.feeds[name].append(link.feeds[name])
                elif name not in self.rules.exports.exports:
                    self.status.problems.append(f"{link.connection}: core-exports.md names no export “{name}”.")

    @property
    def master(self) -> Feed | None:
        return next((feed for feed in self.feeds.get(CLIENTS, ()) if "advisor" in feed.claims), None)

    def read_whole_tables(self) -> None:
        for link in self.links:
            if link.feeds and not link.source.is_per_client:
                self._ask(link, self.known if self.is_spot_check else None)
        files, unknown = find_exports(self.rules)
        self.status.notes += [f"{name} is not an export that core-exports.md names." for name in unknown]
        for name in self.wanted:
            if name in files or name in self.last:
                self._read_file(name, files.get(name))
        self.status.supplied = any(self.feeds.values())
        if self.feeds.get(CLIENTS) and not self.master:
            self.status.problems.append("No file or view of clients has the column “advisor”, so none is opened.")

    def read_per_client(self, clients: Collection[str]) -> None:
        for link in self.links:
            if link.feeds and link.source.is_per_client and clients:
                self._ask(link, clients)

    def doubt_single_clients(self) -> None:
        for name, feed in (pair for link in self.links for pair in link.feeds.items() if pair[1].is_read):
            fields = [field.id for field in self.rules.schema.fields.values() if field.export == name]
            if not self.accept:
                self.status.problems += pass_over_older(feed, self.known, fields)

    def is_listed(self, core_id: str) -> bool:
        """Return whether the id is a client's: one in the client master, or one whom Remy knows or has erased."""
        is_in_master = self.master is not None and core_id in self.master.places
        return bool(core_id) and (is_in_master or core_id in self._ids_on_file)

    @cached_property
    def _ids_on_file(self) -> set[str]:
        return {*Client.objects.values_list("pk", flat=True), *Removal.objects.values_list("client", flat=True)}

    def strays_in(self, feed: Feed) -> list[str]:
        """Return the ids in a feed that are no client's, unless someone has accepted them."""
        accepted = set(self.last[feed.key].strays) if feed.key in self.last else set()
        return [key for key in self._unmatched(feed) if not self.accept and _mark(key) not in accepted]

    def report_unmatched(self, feed: Feed) -> None:
        """Count and name the rows that belong to no client. They are a problem until someone accepts them."""
        unmatched = self._unmatched(feed)
        if self.accept:
            SyncedExport.objects.filter(name=feed.key).update(strays=[_mark(key) for key in unmatched])
        if not unmatched:
            return
        strays = self.strays_in(feed)
        rows = counted(sum(len(feed.places[key]) for key in strays or unmatched), "row")
        named = list_briefly(_name_stray(feed, key) for key in strays or unmatched)
        finding = f"{feed.name} has {rows} whose id is not in the client master: {named}."
        if strays:
            self.status.problems.append(f"{finding} {IF_INTENDED}")
        else:
            self.status.notes.append(finding)

    def _unmatched(self, feed: Feed) -> list[str]:
        if not self.master or not self.master.is_read or feed is self.master:
            return []
        return [key for key in feed.places if not self.is_listed(key)]

    def _read_file(self, name: str, file: ExportFile | None) -> None:
        rivals, columns = self.feeds[name], self._columns(name, name)
        if rivals and not file and self.accept:
            SyncedExport.objects.filter(name=name).delete()
            return
        try:
            if not file:
                raise TableError(f"The export “{name}” is missing.")
            is_master = name == CLIENTS and not self.master
            table = read_export(name, file, self.rules, is_master=is_master)
            feed = Feed(file.path.name, file.day, table.columns, table, is_file=True, key=name)
            lost = self._claim_columns(name, feed)
            admit_file(name, file, feed, self.rules, accept=self.accept)
        except TableError as error:
            if set(columns) - {column for rival in rivals for column in rival.claims} - {"currency"}:
                self._report(str(error), name)
                rivals.append(Feed(name, self.today, columns))
        else:
            self._report_lost(feed, lost - {column for rival in rivals for column in rival.claims})
            rivals.append(feed)
            self._note_use(feed, name)

    def _note_use(self, feed: Feed, name: str) -> None:
        self.status.notes.append(f"Used {feed.name} of {feed.day}.")
        if not feed.table.rows:
            self.status.notes.append(f"{feed.name} has no rows.")
        if unused := feed.table.unused:
            named = list_briefly(f"“{header}”" for header in unused)
            self.status.notes.append(f"{feed.name} has {counted(len(unused), 'column')} that Remy ignores: {named}.")
        if feed.table.open_columns and name in self.last and self.last[name].terminated:
            row = feed.table.rows[-1].number
            self.status.notes.append(f"{feed.name} no longer ends with a line break. Row {row} was taken as whole.")

    def _claim_columns(self, name: str, feed: Feed) -> set[str]:
        """Let a feed claim the columns of its last good copy too, and return those that it has lost."""
        before = set(self.last[feed.key].columns) if feed.key in self.last and not self.accept else set()
        before &= layout_of(name, self.rules)[0].keys()  # The bank may have taken a field out of scope.
        before.discard("currency")  # The cells may name it now. An amount that has lost it is doubted by itself.
        feed.claims = sorted({*before, *feed.table.columns})
        return before - set(feed.table.columns)

    def _report_lost(self, feed: Feed, columns: set[str]) -> None:
        if columns:
            lost = ", ".join(sorted(columns))
            self.status.problems.append(f"{feed.name} no longer has {lost}, so the last values stay. {IF_INTENDED}")

    def _ask(self, link: Link, clients: Collection[str] | None) -> None:
        request = TableRequest(link.feeds.keys(), self.rules, clients)
        try:
            if link.connection.paused:
                raise Outage("it is paused")
            with closing(link.source):
                result = link.source.read_tables(request)
        except Outage as outage:
            self._report(f"{link.connection}: {outage}.", *(self._key(link, name) for name in link.feeds))
            return
        self.status.notes.append(f"Read {', '.join(result.tables)} in {link.connection}.")
        strangers = never_had(link.feeds.values(), result.unknown, self.known)
        if strangers:
            self.status.notes.append(f"{link.connection} does not have {len(strangers)} of the clients.")
        for client, cause in result.passed_over.items():
            if client not in strangers:
                self.status.problems.append(
                    f"{link.connection}, client {client}: {cause}. The last synced values stay."
                )
        for name, feed in link.feeds.items():
            feed.table = result.tables[name]
            feed.silent_on = result.silent_on.get(name, {})
            feed.as_of = result.as_of
            feed.passed_over = set(result.passed_over)
            try:
                self._admit(link, name, feed)
            except TableError as error:
                feed.table = NOTHING
                self._report(str(error), self._key(link, name))

    def _admit(self, link: Link, name: str, feed: Feed) -> None:
        key = self._key(link, name)
        lost = self._claim_columns(name, feed)
        if "advisor" in lost:
            raise TableError(f"{feed.name} no longer has {', '.join(sorted(lost))}. {IF_INTENDED}")
        self._report_lost(feed, lost)
        if not self.is_spot_check:
            # Where each client is asked about in turn, the clients are counted, so that one's error is no loss.
            rows = len(feed.places.keys() | feed.passed_over) if link.source.is_per_client else len(feed.table.rows)
            this = SyncedExport(key, self.today, modified=0, rows=rows, size=0, terminated=True, columns=feed.claims)
            admit(this, feed.name, self.rules, accept=self.accept)

    def _key(self, link: Link, name: str) -> str:
        return f"{name}@{link.connection.pk}" + f"/{self.advisor.pk}" * link.source.is_per_client

    def _columns(self, name: str, key: str) -> Collection[str]:
        """Those of its last good copy. Without one, any column may be its own."""
        return (key in self.last and self.last[key].columns) or layout_of(name, self.rules)[0].keys()

    def _report(self, outage: str, *keys: str) -> None:
        day = min((self.last[key].day for key in keys if key in self.last), default=None)
        self.status.problems.append(outage + (f" Its values are those of the sync of {day}." if day else ""))


def _mark(written_id: str) -> str:
    """Return a digest of an id that is no client's. A cell in the wrong column could hold anything."""
    return digest(written_id)[:12]


def _name_stray(feed: Feed, written_id: str) -> str:
    is_an_id = CLIENT_ID.fullmatch(written_id)
    if not feed.is_file:
        return written_id if is_an_id else "one without an id"
    row = f"row {feed.table.rows[feed.places[written_id][0]].number}"
    return f"{written_id} ({row})" if is_an_id else row
