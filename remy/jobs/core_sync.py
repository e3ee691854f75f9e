"""Syncs one advisor's clients from the core systems, be they files or connections."""

from collections.abc import Callable, Collection, Iterable

from django.contrib.auth.models import User

from memory import service
from memory.access import clients_of
from memory.briefs.context import LiveRead
from memory.models import Client, Removal
from memory.queries.client_ids import core_id_of, current_id, reused_ids
from memory.reading.reader import Reader
from policies.rulebook import Rulebook
from remy.jobs.client_master import listed_clients, note_unopened
from remy.jobs.context import Work
from remy.jobs.core_feeds import Supply
from remy.jobs.suspect_changes import Changes, Loss
from remy.models import StoppedId
from remy.sources.core.exports import CLIENTS, IF_INTENDED
from remy.sources.core.feeds import Feed
from remy.sources.core.mirror import Mirrored, mirror_rows
from remy.sources.status import SourceStatus, counted, list_briefly


def sync_core(work: Work, *fields: str) -> None:
    """A monitor names the fields that it relies on, and only their exports are read with the client master."""
    declared = work.rules.schema.fields
    only = {CLIENTS, *(declared[name].export for name in fields if name in declared)} if fields else None
    sync = CoreSync(work.advisor, _book_of(work.advisor), work.rules, accept=work.accept_exports, only=only)
    work.tally += sync.run(work.reader, work.report)
    work.sources.append(sync.status)
    master = sync.supply.master
    if master and master.is_read:
        note_unopened(master.table.rows, sync.reused, work.rules)


def read_live(client: Client, exports: Collection[str], reader: Reader) -> LiveRead:
    """Syncs one client now, because something is about to rely on the figures."""
    if current_id(core_id_of(client.id)) != client.id:
        return LiveRead(True, ("The core systems have given this client's id to another person.",))
    if exports and CLIENTS not in exports:  # Only the client master shows whose rows the others have.
        CoreSync(client.advisor, [client], reader.rules, only=[CLIENTS], is_spot_check=True).run(reader)
        client.refresh_from_db()
    sync = CoreSync(client.advisor, [client], reader.rules, only=exports, is_spot_check=True)
    sync.run(reader)
    client.refresh_from_db()
    return LiveRead(sync.status.supplied, tuple(sync.status.problems), reached=sync.status.usable)


def _book_of(advisor: User) -> list[Client]:
    return list(clients_of(advisor).filter(advisor=advisor))


def _by_core_id(clients: Iterable[Client], reused: dict[str, str]) -> dict[str, Client]:
    """Leave out the clients whose id has passed to another person, since no row is theirs any more."""
    keyed = ((core_id_of(client.id), client) for client in clients)
    return {key: client for key, client in keyed if reused.get(key, key) == client.id}


class CoreSync:
    """One sync. `only` limits it to some exports. A spot check keeps to the given clients, and opens no others."""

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
        self.rules = rules
        self.status = SourceStatus("core")
        self.reused = reused_ids()
        self.known = _by_core_id(clients, self.reused)
        wanted = [name for name in rules.exports.exports if only is None or name in only]
        self.supply = Supply(wanted, rules, self.status, advisor, self.known, accept, is_spot_check)
        self.records: dict[str, service.CoreRecord] = {}  # by the id in the core systems
        self.mirrored: dict[str, Mirrored] = {}  # by export

    def run(self, reader: Reader, report: Callable[[str], None] = lambda _: None) -> service.Tally:
        """Read the exports, hold back what is in doubt, and write the rest."""
        self.read()
        tally = service.Tally()
        if not self.mirrored:
            return tally
        self._stop_changed_persons()
        self._leave_out_the_erased()
        for export in self.mirrored:
            self._hold_what_is_in_doubt(export)
        for n, record in enumerate(self.records.values(), 1):
            report(f"Syncing client {n} of {len(self.records)}")
            tally += service.sync(record, judge=reader)
        if tally.pop("waiting", 0):
            self.status.problems.append("Free text waits for the next run, because the exclusion screen could not run.")
        self.status.read = len(self.records)
        return tally

    def read(self) -> None:
        """Fill the records with what the core systems say. Nothing is written to a client's memory."""
        supply = self.supply
        supply.read_whole_tables()
        self.records = self._list_clients()
        supply.read_per_client(self.records)
        supply.doubt_single_clients()

        read = {name: feeds for name, feeds in supply.feeds.items() if any(feed.is_read for feed in feeds)}
        self.status.usable = supply.master.is_read if supply.master else bool(read)
        for export, feeds in read.items():
            for feed in feeds:
                self.status.problems += feed.pass_over_misspelt(self.records, supply.is_listed)
                if not supply.is_spot_check:
                    supply.report_unmatched(feed)
            self.mirrored[export] = mirror_rows(export, feeds, self.records, self.rules)
            self.status.problems += self.mirrored[export].refusals
            for key, rows in self.mirrored[export].rows.items():
                self.records[key].exports[export] = rows

    def _list_clients(self) -> dict[str, service.CoreRecord]:
        supply = self.supply
        master = supply.master
        if not master or not master.is_read:
            return {key: service.CoreRecord(client.id, client.name, None) for key, client in self.known.items()}
        rows = master.table.rows
        if supply.is_spot_check:
            rows = [rows[place] for key in self.known for place in master.places.get(key, ())]
        # Once the client master drops a client, their absence from the other exports says nothing either.
        records = listed_clients(
            rows, master.name, supply.advisor, self.known, self.rules, self.status, accept=supply.accept
        )
        for key, record in records.items():
            record.client_id = self.reused.get(key, key)
        return records

    def _stop_changed_persons(self) -> None:
        """Sync nothing under an id whose person has changed. It stays stopped while the client master is out."""
        listed = [record for record in self.records.values() if record.advisor]
        changed = service.with_another_person(listed)
        were_stopped = set(StoppedId.objects.values_list("pk", flat=True))
        if settled := were_stopped & {record.client_id for record in listed} - changed:
            StoppedId.objects.filter(pk__in=settled).delete()
        StoppedId.objects.bulk_create([StoppedId(key) for key in changed - were_stopped], ignore_conflicts=True)
        stopped = changed | were_stopped - settled
        for key in [key for key, record in self.records.items() if record.client_id in stopped]:
            self._leave_out(key)
            self.status.stopped.append(key)
        if self.status.stopped:
            self.status.problems.insert(
                0,
                f"The client master seems to mean another person by {list_briefly(self.status.stopped)}. "
                "Nothing is synced for such an id until someone says who it is, on Today or with “remy identify”.",
            )

    def _leave_out_the_erased(self) -> None:
        unknown = [key for key in self.records if key not in self.known]
        erased = [key for key in unknown if Removal.has_erased(self.records[key].client_id)]
        for key in erased:
            self._leave_out(key)
        if erased:
            self.status.notes.append(
                f"The client master lists {counted(len(erased), 'erased id')}, which Remy does not sync: "
                f"{list_briefly(erased)}. If one is a new client's, compliance can say so with “remy identify”."
            )

    def _leave_out(self, key: str) -> None:
        del self.records[key]
        for mirrored in self.mirrored.values():
            mirrored.rows.pop(key, None)

    def _hold_what_is_in_doubt(self, export: str) -> None:
        mirrored = self.mirrored[export]
        feeds = self.supply.feeds[export]
        label = " with ".join(feed.name for feed in feeds if feed.is_read)
        if places := [place for some in mirrored.placeholders.values() for place in some]:
            self.status.notes.append(
                f"Read {counted(len(places), 'placeholder date')} as empty: {list_briefly(places, '; ')}."
            )

        # A client who is new to this advisor may come from a colleague, with values on file.
        arriving = [record.client_id for key, record in self.records.items() if key not in self.known]
        clients = self.known | _by_core_id(Client.objects.filter(pk__in=arriving), self.reused)
        changes = Changes(export, mirrored, clients, self.rules)
        if not self.supply.accept:
            self.status.problems += changes.hold_implausible(label)
        for loss in changes.losses():
            if self.supply.accept or not self._is_in_doubt(loss, export, feeds):
                self.status.notes.append(f"{loss.describe(label)} The history keeps what has left.")
            else:
                changes.hold(loss)
                way_on = "The next refresh looks at the whole export." if self.supply.is_spot_check else IF_INTENDED
                self.status.problems.append(f"{loss.describe(label)} The last values stay. {way_on}")

    def _is_in_doubt(self, loss: Loss, export: str, feeds: list[Feed]) -> bool:
        """Return whether more has left than is ordinary, or whether it may only have moved to a mistyped id."""
        percent = self.rules.exports.rows_that_may_leave_percent
        if loss.is_of_rows and any(self.supply.strays_in(feed) for feed in feeds):
            return True
        if not self.supply.is_spot_check:
            return loss.is_large(percent)
        if not all(feed.is_file for feed in feeds):  # A connection was asked about this client alone.
            return True
        book = _by_core_id(_book_of(self.supply.advisor), self.reused)
        losses = Changes(export, mirror_rows(export, feeds, book, self.rules), book, self.rules).losses()
        return any(other.is_large(percent) for other in losses if other.mirror == loss.mirror)
