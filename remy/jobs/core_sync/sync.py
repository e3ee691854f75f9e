"""Syncs one advisor's clients from the core systems, and hands each client's record to the write service."""

from collections.abc import Callable, Collection, Iterable

from django.contrib.auth.models import User

from memory import service
from memory.access import clients_of
from memory.briefs.saved_context import LiveRead
from memory.models import Client
from memory.queries.reused_ids import core_id_of, current_id, reused_ids
from memory.queries.unchecked import all_clients
from memory.reading.reader import Reader
from policies.rulebook import Rulebook
from remy.jobs.core_sync.client_master import listed_clients, save_unopened_clients
from remy.jobs.core_sync.files_and_connections import CoreFeeds, is_synced_from_files
from remy.jobs.core_sync.reused_ids import report_erased_ids, stop_changed_persons
from remy.jobs.core_sync.suspect_values import ExportChanges, ExportLoss
from remy.jobs.core_sync.unknown_and_misspelt_ids import IdCheck
from remy.jobs.job_step import Work
from remy.sources.core.admin_acceptance import IF_INTENDED, Doubts
from remy.sources.core.column_types import fields_of
from remy.sources.core.crm_notes import NOTES
from remy.sources.core.exchange_rates import RATES, sync_rates
from remy.sources.core.expected_columns import CLIENTS
from remy.sources.core.feed import Feed
from remy.sources.core.finding_files import find_exports
from remy.sources.core.mirror_facts import Mirrored, mirror_rows
from remy.sources.run_report import SourceStatus, counted, list_briefly


def sync_core(work: Work, *fields: str) -> None:
    """Sync the advisor's book from the core systems.

    A monitor names the fields that it relies on, and only their exports are read with the client master.
    """
    exports = None
    if fields:
        declared = work.rules.schema.fields
        exports = {declared[name].export for name in fields if name in declared}
        exports.add(CLIENTS)
    sync = CoreSync(
        work.advisor, _clients_advised_by(work.advisor), work.rules, accept=work.accept_exports, only=exports
    )
    work.tally += sync.run(work.reader, work.report)
    sync.doubts.save(sync.feeds.by_export)
    if not fields:
        files, _ = find_exports(work.rules)
        sync_rates(files.get(RATES), work.rules, sync.status, sync.doubts, accept=work.accept_exports)
        sync.doubts.save([RATES])
    work.sources.append(sync.status)
    master = sync.feeds.master
    if master and master.is_read:
        save_unopened_clients(master.table.rows, sync.reused_ids, work.rules)


def read_live(client: Client, exports: Collection[str], reader: Reader) -> LiveRead:
    """Sync one client now, because something is about to rely on the figures."""
    if current_id(core_id_of(client.id)) != client.id:
        return LiveRead(True, ("The core systems have given this client's id to another person.",))
    if exports and is_synced_from_files(client, {CLIENTS, *exports}, reader.rules):
        return LiveRead(True, (), reached=True)
    if exports and CLIENTS not in exports:  # Only the client master shows whose rows the others have.
        CoreSync(client.advisor, [client], reader.rules, only=[CLIENTS], is_spot_check=True).run(reader)
        client.refresh_from_db()
    sync = CoreSync(client.advisor, [client], reader.rules, only=exports, is_spot_check=True)
    sync.run(reader)
    client.refresh_from_db()
    return LiveRead(sync.status.supplied, tuple(sync.status.problems), reached=sync.status.usable)


class CoreSync:
    """One sync of some of an advisor's clients.

    `only` limits it to some exports. With `accept`, a person has said that the exports are right, so nothing is held
    back. A spot check keeps to the given clients, and opens no others.
    """

    def __init__(
        self,
        advisor: User,
        clients: Iterable[Client],
        rules: Rulebook,
        *,
        accept: bool = False,
        only: Collection[str] | None = None,
        is_spot_check: bool = False,
    ) -> None:
        self.advisor = advisor
        self.rules = rules
        self.accept = accept
        self.is_spot_check = is_spot_check
        self.status = SourceStatus("core")
        self.doubts = Doubts(advisor, accept=accept, is_spot_check=is_spot_check)
        self.reused_ids = reused_ids()
        self.known = _by_core_id(clients, self.reused_ids)
        exports = [name for name in rules.exports.exports if only is None or name in only]
        for name in (NOTES, RATES):
            if name in exports and not fields_of(name, rules):  # It is listed only to give its file another name.
                exports.remove(name)
        self.feeds = CoreFeeds(
            exports, rules, self.status, advisor, self.known, self.doubts, accept=accept, is_spot_check=is_spot_check
        )
        self.ids = IdCheck(self.feeds, self.status, self.doubts, accept=accept, is_spot_check=is_spot_check)
        self.records: dict[str, service.CoreRecord] = {}  # by the id in the core systems
        self.mirrored: dict[str, Mirrored] = {}  # by export

    def run(self, reader: Reader, report: Callable[[str], None] = lambda _: None) -> service.Tally:
        """Read the exports, hold back what is in doubt, and write the rest."""
        self.read()
        tally = service.Tally()
        if not self.mirrored:
            return tally
        self._leave_out(stop_changed_persons(self.records, self.status))
        self._leave_out(report_erased_ids(self.records, self.known, self.status))
        for export in self.mirrored:
            self._note_placeholders(export)
            self._hold_suspect_changes(export)
            self._stamp_complete_records(export)
        for number, record in enumerate(self.records.values(), 1):
            report(f"Syncing client {number} of {len(self.records)}")
            tally += service.sync_client(record, judge=reader)
        if tally.pop("waiting", 0):
            self.status.report_openly("Free text waits for the next run, because the exclusion screen could not run.")
        self.status.read = len(self.records)
        return tally

    def read(self) -> None:
        """Fill the records with what the core systems say. Nothing is written to a client's memory."""
        self.feeds.read_whole_tables()
        self.ids.follow_respelt_ids()
        self.records = self._list_clients()
        self.feeds.read_per_client(self.records)
        self.feeds.pass_over_older_figures()

        for export, feeds in self.feeds.by_export.items():
            if any(feed.is_read for feed in feeds):
                self._mirror_export(export, feeds)
        master = self.feeds.master
        if master:
            self.status.usable = master.is_read
        else:
            self.status.usable = bool(self.mirrored)

    def _list_clients(self) -> dict[str, service.CoreRecord]:
        """Return an empty record for each client to sync: by the client master, or without it the known ones."""
        master = self.feeds.master
        if not master or not master.is_read:
            return {core_id: service.CoreRecord(client.id, client.name, None) for core_id, client in self.known.items()}
        rows = master.table.rows
        if self.is_spot_check:
            rows = []
            for core_id in self.known:
                for place in master.places.get(core_id, ()):
                    rows.append(master.table.rows[place])
        # Once the client master drops a client, their absence from the other exports says nothing either.
        records = listed_clients(
            rows, master.name, self.advisor, self.known, self.rules, self.status, self.ids.doubted_spellings
        )
        for core_id, record in records.items():
            record.client_id = self.reused_ids.get(core_id, core_id)
        return records

    def _mirror_export(self, export: str, feeds: list[Feed]) -> None:
        """Turn an export's rows into facts, and add them to their clients' records."""
        for feed in feeds:
            self.ids.pass_over_misspelt(feed, self.records)
            if not self.is_spot_check:
                self.ids.check_strays(export, feed)
        mirrored = mirror_rows(export, feeds, self.records, self.rules)
        self.mirrored[export] = mirrored
        for refusal in mirrored.refusals:
            self.status.report(refusal, cause=f"Some cells of the export “{export}” were refused.")
        for core_id, rows in mirrored.rows.items():
            self.records[core_id].exports[export] = rows

    def _leave_out(self, core_ids: list[str]) -> None:
        """Sync nothing under these ids."""
        for core_id in core_ids:
            del self.records[core_id]
            for mirrored in self.mirrored.values():
                mirrored.rows.pop(core_id, None)

    def _note_placeholders(self, export: str) -> None:
        """Say where the export has a placeholder in place of a date."""
        places: list[str] = []
        for places_in_field in self.mirrored[export].placeholders.values():
            places += places_in_field
        if places:
            note = f"Read {counted(len(places), 'placeholder date')} as empty: {list_briefly(places, '; ')}."
            self.status.notes.append(note)

    def _hold_suspect_changes(self, export: str) -> None:
        """Keep the last values where the export has implausible ones or has lost too much, and report each loss."""
        feeds = self.feeds.by_export[export]
        label = " with ".join(feed.name for feed in feeds if feed.is_read)
        # A client who is new to this advisor may come from a colleague, with values on file.
        arriving = [record.client_id for core_id, record in self.records.items() if core_id not in self.known]
        clients = self.known | _by_core_id(all_clients().filter(pk__in=arriving), self.reused_ids)
        changes = ExportChanges(export, self.mirrored[export], clients, self.rules)
        advice = IF_INTENDED
        if self.is_spot_check:
            advice = "The next refresh looks at the whole export."

        for doubted in changes.implausible(label):
            if self.doubts.must_wait(export, doubted.in_counts(), sorted(doubted.reasons.values())):
                changes.hold(doubted.mirror, doubted.reasons)
                cause = f"{label} has values that look implausible. The last ones stay. {advice}"
                for reason in doubted.reasons.values():
                    self.status.report(f"{reason}, so the last value stays. {advice}", cause=cause)

        for loss in changes.losses():
            is_suspect = not self.accept and self._is_suspect(loss, export, feeds)
            if is_suspect and self.doubts.must_wait(export, loss.in_counts(), sorted(loss.by_client.items())):
                changes.hold(loss.mirror, loss.by_client)
                outcome = f"The last values stay. {advice}"
                cause = f"{label} has lost more rows or values than is usual. {outcome}"
                self.status.report(f"{loss.describe(label)} {outcome}", cause=cause)
            else:
                self.status.notes.append(f"{loss.describe(label)} The history keeps what has left.")

    def _stamp_complete_records(self, export: str) -> None:
        """Note the export's file on each record that has all its values, so that a live read need not read it again."""
        mirrored = self.mirrored[export]
        feed = self.feeds.by_export[export][-1]
        for core_id in mirrored.rows.keys() - mirrored.incomplete:
            self.records[core_id].stamps[export] = feed.stamp

    def _is_suspect(self, loss: ExportLoss, export: str, feeds: list[Feed]) -> bool:
        """Return whether more has left than is ordinary, or whether it may only have moved to a mistyped id."""
        percent = self.rules.exports.rows_that_may_leave_percent
        if loss.is_of_rows and any(map(self.ids.strays_in, feeds)):
            return True
        if not self.is_spot_check:
            return loss.is_large(percent)
        if not all(feed.is_file for feed in feeds):  # A connection was asked about this client alone.
            return True
        # A file has the whole book, which shows whether this client's loss is part of a large one.
        book = _by_core_id(_clients_advised_by(self.advisor), self.reused_ids)
        mirrored = mirror_rows(export, feeds, book, self.rules)
        for book_loss in ExportChanges(export, mirrored, book, self.rules).losses():
            if book_loss.mirror == loss.mirror and book_loss.is_large(percent):
                return True
        return False


def _clients_advised_by(advisor: User) -> list[Client]:
    """Return the advisor's own clients, without those whom they only cover."""
    return list(clients_of(advisor).filter(advisor=advisor))


def _by_core_id(clients: Iterable[Client], reused: dict[str, str]) -> dict[str, Client]:
    """Return the clients by their id in the core systems, without those whose id has passed to another person."""
    by_core_id = {}
    for client in clients:
        core_id = core_id_of(client.id)
        if reused.get(core_id, core_id) == client.id:
            by_core_id[core_id] = client
    return by_core_id
