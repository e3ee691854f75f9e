"""Gathers the feeds of each export in their order of precedence, and tells a good one from an outage."""

from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass, field
from typing import cast

from django.contrib.auth.models import User
from django.utils import timezone

from memory.models import Client
from policies.rulebook import Rulebook
from remy.jobs.doubts import never_had, pass_over_older, pass_over_vanished
from remy.models import Connection, SyncedExport
from remy.sources.exports import CLIENTS, IF_INTENDED, ExportFile, admit, find_exports, layout_of, read_export
from remy.sources.feeds import NOTHING, Feed
from remy.sources.live.interface import CoreSource, Query
from remy.sources.live.kinds import CORE_KINDS
from remy.sources.status import Outage, SourceStatus
from remy.sources.tables import TableError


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
                    link.feeds[name] = Feed(f"{name} in {link.connection}", self.today, claims)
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
        clients = self.known.values()
        for name, feed in (pair for link in self.links for pair in link.feeds.items() if pair[1].is_read):
            fields = [field.id for field in self.rules.schema.fields.values() if field.export == name]
            if not self.accept:
                self.status.problems += pass_over_older(feed, clients, fields)
            if self.is_spot_check:
                self.status.problems += pass_over_vanished(feed, self.feeds[name], clients, fields)

    def _read_file(self, name: str, file: ExportFile | None) -> None:
        rivals, columns = self.feeds[name], self._columns(name, name)
        if rivals and not file and self.accept:
            SyncedExport.objects.filter(name=name).delete()
            return
        try:
            if not file:
                raise TableError(f"The export “{name}” is missing.")
            is_master = name == CLIENTS and not self.master
            table = read_export(name, file, self.rules, is_master=is_master, accept=self.accept)
        except TableError as error:
            if set(columns) - {column for rival in rivals for column in rival.claims} - {"currency"}:
                self._report(str(error), name)
                rivals.append(Feed(name, self.today, columns))
        else:
            rivals.append(Feed(file.path.name, file.day, table.columns, table, is_file=True))
            self.status.notes.append(f"Used {file.path.name} of {file.day}.")

    def _ask(self, link: Link, clients: Collection[str] | None) -> None:
        query = Query(link.feeds.keys(), self.rules, clients)
        try:
            if link.connection.paused:
                raise Outage("it is paused")
            with closing(link.source):
                tables = link.source.tables(query)
        except Outage as outage:
            self._report(f"{link.connection}: {outage}.", *(self._key(link, name) for name in link.feeds))
            return
        self.status.notes.append(f"Read {', '.join(tables)} in {link.connection}.")
        strangers = never_had(link.feeds.values(), query.unknown, self.known)
        if strangers:
            self.status.notes.append(f"{link.connection} does not have {len(strangers)} of the clients.")
        for client, cause in query.passed_over.items():
            if client not in strangers:
                self.status.problems.append(
                    f"{link.connection}, client {client}: {cause}. The last synced values stay."
                )
        for name, feed in link.feeds.items():
            feed.table, feed.silent_on, feed.as_of = tables[name], query.silent_on[name], query.as_of
            feed.passed_over = set(query.passed_over)
            try:
                self._admit(link, name, feed)
            except TableError as error:
                feed.table = NOTHING
                self._report(str(error), self._key(link, name))

    def _admit(self, link: Link, name: str, feed: Feed) -> None:
        key = self._key(link, name)
        before = self.last[key].columns if key in self.last and not self.accept else ()
        feed.claims = sorted({*before, *feed.table.columns})
        if lost := ", ".join(sorted(set(before) - set(feed.table.columns))):
            if "advisor" in feed.claims and "advisor" not in feed.table.columns:
                raise TableError(f"{feed.name} no longer has {lost}. {IF_INTENDED}")
            self.status.problems.append(f"{feed.name} no longer has {lost}, so the last values stay. {IF_INTENDED}")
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
