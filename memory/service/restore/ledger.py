"""The ledger keeps what was removed or decided so, whichever older copy of the database or the folders comes back.

A restore first surveys all that is known, before it changes anything. Once the folders are read, it applies again
whatever they lack.
"""

import json
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from pathlib import Path

from django.db.models import Q
from django.utils import timezone

from memory.access import Refused
from memory.facts.fact import Fact
from memory.models import Client, Removal
from memory.models.contents import Entry
from memory.service.removals.carry_out import Touch, carry_out, touches_of
from memory.service.removals.cleanup import sweep
from memory.service.restore.from_folders import UserNamed
from memory.service.restore.journal_copies import (
    Journal,
    JournalCopies,
    find_copies,
    has_a_folder,
    journals_set_aside,
    read_journal,
)
from memory.service.restore.reapply_decisions import Repeated, reapply_decisions
from memory.service.restore.removal_in_old_copy import RemovalTraces, further_touches
from memory.store import ledger_files
from memory.store.change_log import REMY
from memory.store.decision import Decision
from memory.store.folder import homes_folder, set_aside_folder
from memory.store.journal import Payload
from memory.store.scrub import is_passage_print
from policies import files
from policies.rules.screening import FINDINGS

README = "Each file records a forget, removal, hold, handover or archiving. Every restore applies them. Delete none.\n"


def start_ledger() -> None:
    """Write down the decisions that were made before there was a ledger of them, or since its folder was lost."""
    readme = ledger_files.decisions_folder() / "README.txt"
    if readme.exists():
        return
    for client in Client.objects.all():
        entries = list(Entry.objects.filter(client=client).order_by("revision"))
        ledger_files.save_new_decisions(client, entries)
    files.replace(readme, README)


def has_a_ledger() -> bool:
    """Return whether the knowledge base records any removal or decision."""
    return any(ledger_files.certificates_folder().rglob("*.json"))


def is_database_behind() -> bool:
    """Return whether the knowledge base knows of a removal or a decision that the database does not."""
    certified_ids = {path.stem for path in ledger_files.certificates_folder().glob("*.json")}
    if certified_ids:
        stored_ids = set(Removal.objects.exclude(done_at=None).values_list("pk", flat=True))
        if not certified_ids <= stored_ids:
            return True
    # An older database lacks the newest decision, if it lacks any.
    for path in reversed(ledger_files.decision_files()):
        decision = _read_decision(path)
        entries = Entry.objects.filter(client=decision.client)
        if entries.exists():
            made_or_repeated_it = Q(hash__startswith=decision.id) | Q(journal__contains=decision.id)
            return not entries.filter(made_or_repeated_it).exists()
    return False


class Ledger:
    """A ledger holds all removals and decisions that the database, the knowledge base and a backup know of."""

    def __init__(self, source: Path | None = None, words: Mapping[str, Sequence[str]] | None = None) -> None:
        """Survey them for a restore from the homes in `source`, and refuse if one could not be applied.

        `words` are what compliance has typed again, by the id of a removal.
        """
        source = source or homes_folder()
        source_certificates = source.parent / ".remy" / "removals"
        self._typed_words = words or {}
        self._removals = _read_removals(ledger_files.certificates_folder(), source_certificates)
        self._decisions: dict[str, dict[str, Decision]] = defaultdict(dict)  # by client, then by id
        self._withheld_facts: dict[str, Fact] = {}
        self._evidence: dict[str, RemovalTraces] = defaultdict(RemovalTraces)  # by the id of a removal
        self._obstacles: dict[str, str] = {}  # by the id of a removal, why it cannot be applied without words
        self._set_aside_before = set(set_aside_folder().glob("*/*"))

        for folder in (ledger_files.decisions_folder(), source_certificates / "decisions"):
            for path in folder.glob("*.json"):
                decision = _read_decision(path)
                self._decisions[decision.client][decision.id] = decision
        self._survey_journals(source)
        self._require_applicable()

    def write_down(self) -> None:
        """Keep the decisions in the knowledge base, before the journals that told of them are replaced."""
        for decisions in self._decisions.values():
            ledger_files.save_decisions(decisions.values())

    def apply(self, user_named: UserNamed) -> tuple[list[Repeated], list[Repeated]]:
        """Apply whatever the restored clients lack. Return the repeated removals, and the other repeated decisions."""
        with self._keeping_clean_journals():
            self._store_missing_removals()
            removals = self._repeat_removals()
            decisions = self._repeat_decisions(user_named)
            Removal.objects.exclude(done_at=None).update(swept=False)  # for any older file that came back with the copy
            sweep()
        return removals, decisions

    # The survey

    def _survey_journals(self, source: Path) -> None:
        """Gather the decisions of every journal in sight, and find the removals that cannot be repeated unaided."""
        erasures = [removal for removal in self._removals.values() if removal.kind == Removal.Kind.ERASURE]
        erased_ids = {erasure.client for erasure in erasures}
        last_writes = {}  # for each client, the time of the last write that the restore leaves them
        for copies in find_copies(source):
            for journal in copies.trusted:
                self._decisions[copies.client].update((decision.id, decision) for decision in journal.decisions)
            if copies.restored:
                last_writes[copies.client] = copies.restored.last.header.at
            if copies.client not in erased_ids:
                self._survey_client(copies)
        self._survey_erasures(erasures, last_writes)
        for client_id in erased_ids:
            self._decisions.pop(client_id, None)

    def _survey_erasures(self, erasures: list[Removal], last_writes: dict[str, datetime]) -> None:
        """Ask for the words of each erasure of release 0.2 that changed folders which no decision accounts for."""
        known_folder_counts: Counter[str] = Counter()
        for client_id in self._decisions:
            known_folder_counts.update(self._removal_ids_of(client_id))
        for erasure in erasures:
            has_unknown_folders = erasure.touched is None and known_folder_counts[erasure.id] < erasure.other_folders
            if not has_unknown_folders:
                continue
            is_newer_than_copy = all(erasure.done_at and at < erasure.done_at for at in last_writes.values())
            if erasure.client in last_writes or is_newer_than_copy:
                self._need_words(erasure, "its certificate does not say which words it took from other folders")

    def _survey_client(self, copies: JournalCopies) -> None:
        """Gather one client's withheld facts, and look at each removal that their restored journal lacks."""
        removal_ids = self._removal_ids_of(copies.client)
        for journal in copies.all:
            if removal_ids <= journal.removal_ids:  # An older one could bring removed words back.
                self._withheld_facts.update(_withheld_facts_in(journal))
        restored = copies.restored
        if restored is None:
            return
        for removal in self._removals.values():
            if removal.client == copies.client and removal.touched is None:
                removal_ids.add(removal.id)
        for removal_id in removal_ids - restored.removal_ids:
            self._survey_missing_removal(copies, restored, removal_id)

    def _survey_missing_removal(self, copies: JournalCopies, restored: Journal, removal_id: str) -> None:
        """Make sure that a removal can be repeated in the restored journal, or note why not."""
        removal = self._removals.get(removal_id)
        if removal is None:
            self._obstacles[removal_id] = (
                f"Words were removed from {copies.client} after this copy was made, but the certificate is gone. "
                f"Put {removal_id}.json back into kb/.remy/removals/, or restore a newer copy."
            )
        elif removal.done_at and removal.done_at < restored.steps[0].header.at:
            return  # The memory was opened afterwards.
        elif removal.touched is None:
            self._compare_with_newer_journal(copies, restored, removal)
        elif self._has_unseen_writes(restored, removal):
            self._need_words(removal, f"it never saw this copy of {copies.client}, which an earlier restore undid")

    def _compare_with_newer_journal(self, copies: JournalCopies, restored: Journal, removal: Removal) -> None:
        """Learn what a removal of release 0.2 cut from a journal that has it, or else ask for the words."""
        for journal in copies.all:
            if removal.id in journal.removal_ids and journal.continues(restored):
                self._evidence[removal.id].note_losses(copies.client, restored, journal)
                return
        self._need_words(removal, f"its certificate does not say which words it took from {copies.client}")

    def _has_unseen_writes(self, journal: Journal, removal: Removal) -> bool:
        """Return whether the journal has writes from before the removal that the removal did not look through."""
        seen_ids: set[str] = set()
        for decision in self._decisions[journal.last.header.client].values():
            if decision.removal == removal.id:
                seen_ids.update(decision.saw)
        for step in journal.steps:
            is_earlier = removal.done_at and step.header.at < removal.done_at
            if is_earlier and _adds_words(step.payload) and step.id not in seen_ids:
                return True
        return False

    def _need_words(self, removal: Removal, cause: str) -> None:
        """Note that the removal can only be repeated if compliance types its words again."""
        day = timezone.localdate(removal.done_at)
        self._obstacles[removal.id] = (
            f"This copy is older than {removal} of {day} (case “{removal.reference}”), and {cause}. Restore a newer "
            "copy, or ask compliance for the further words or names that they typed, if any, and add: "
            f"--words {removal.id} [WORD …]."
        )

    def _require_applicable(self) -> None:
        """Refuse words for a removal that does not exist, and a removal that needs words and has none."""
        for removal_id in self._typed_words:
            if removal_id not in self._removals:
                raise Refused(f"There is no purge or erasure {removal_id}. Nothing was changed.")
        obstacles = [text for removal_id, text in self._obstacles.items() if removal_id not in self._typed_words]
        if obstacles:
            raise Refused("\n".join([*obstacles, "Nothing was changed."]))

    def _removal_ids_of(self, client_id: str) -> set[str]:
        """Return the ids of the removals that are known to have changed the client's folder."""
        return {decision.removal for decision in self._decisions[client_id].values() if decision.removal}

    # Applying it

    def _store_missing_removals(self) -> None:
        """Give the database each certified removal that it lacks, in place of its waiting request."""
        for removal in self._removals.values():
            if not Removal.objects.filter(pk=removal.pk).exclude(done_at=None).exists():
                Removal.objects.filter(kind=removal.kind, client=removal.client, done_at=None).delete()
                removal.save_base(raw=True)

    def _repeat_removals(self) -> list[Repeated]:
        """Carry out every removal again, oldest first, and return those that still changed something."""
        repeated = []
        for removal in Removal.objects.exclude(done_at=None).order_by("done_at"):
            touches = touches_of(removal) + self._purged_fact_touches(removal)
            if self._must_be_listed_again(removal):
                touches += further_touches(removal, self._evidence[removal.id], self._typed_words.get(removal.id))
            removal.touched = [touch.model_dump(mode="json") for touch in touches]  # for this once, and not saved
            has_changed = carry_out(removal, REMY)
            if has_changed and removal.done_at:
                what = f"carried out {removal}, case “{removal.reference}”"
                decided_by = removal.approved_by or removal.requested_by
                repeated.append(Repeated(removal.client, what, decided_by, removal.done_at))
        return repeated

    def _must_be_listed_again(self, removal: Removal) -> bool:
        """Return whether the removal must touch more than its certificate lists."""
        if removal.id in self._evidence or removal.id in self._typed_words:
            return True
        is_unlisted_erasure = removal.touched is None and removal.kind == Removal.Kind.ERASURE
        return is_unlisted_erasure and Client.objects.filter(pk=removal.client).exists()

    def _purged_fact_touches(self, removal: Removal) -> list[Touch]:
        """Return a touch for each fact that it took. In an older copy, merged ones still stand alone."""
        touches = []
        for decision in self._decisions_by_removal[removal.id]:
            for loss in decision.losses:
                tombstone = loss.tombstone
                if loss.fate != "purged" or tombstone.field == FINDINGS:  # Release 0.2 let a finding be purged.
                    continue
                spares_source = any(is_passage_print(source.ref) for source in tombstone.sources)
                touches.append(Touch(kind="fact", client=decision.client, id=tombstone.id, spares_source=spares_source))
        return touches

    @cached_property
    def _decisions_by_removal(self) -> dict[str, list[Decision]]:
        by_removal = defaultdict(list)
        for decisions in self._decisions.values():
            for decision in decisions.values():
                by_removal[decision.removal].append(decision)
        return by_removal

    def _repeat_decisions(self, user_named: UserNamed) -> list[Repeated]:
        """Apply to each client the decisions that their journal lacks."""
        repeated = []
        for client_id, decisions_by_id in sorted(self._decisions.items()):
            if not decisions_by_id:
                continue
            client = Client.objects.filter(pk=client_id).first()
            ids_in_journal = set()
            if client:
                ids_in_journal = {
                    decision.id for decision in ledger_files.decisions_in(ledger_files.stored_steps(client))
                }
            elif has_a_folder(client_id):  # Its journal is broken, and is left alone.
                continue
            decisions = sorted(decisions_by_id.values(), key=lambda decision: decision.at)
            missing = [decision for decision in decisions if decision.id not in ids_in_journal]
            if missing:
                repeated += reapply_decisions(decisions, missing, self._withheld_facts, user_named)
        return repeated

    @contextmanager
    def _keeping_clean_journals(self) -> Iterator[None]:
        """Of what this restore has set aside, delete all that may hold removed words, and keep each clean journal.

        A removal that is repeated deletes every copy of the client's files, and so would take these journals too.
        """
        clean_journals: dict[Path, bytes] = {}
        for client_id in list(self._decisions):
            removal_ids = self._removal_ids_of(client_id)
            removal_ids.update(removal.id for removal in self._removals.values() if removal.client == client_id)
            if not removal_ids:
                continue
            for path in journals_set_aside(client_id):
                journal = read_journal(path, client_id)
                if journal and removal_ids <= journal.removal_ids:
                    clean_journals[path] = path.read_bytes()
            newly_set_aside = set((set_aside_folder() / client_id).glob("*")) - self._set_aside_before
            for path in newly_set_aside - clean_journals.keys():
                _delete_file_or_folder(path)
        try:
            yield
        finally:
            for path, content in clean_journals.items():
                if not path.exists():
                    files.replace(path, content)


def _read_removals(*folders: Path) -> dict[str, Removal]:
    """Return, by id, the certified removals of the database, and those that only the folders' certificates know."""
    removals = {removal.id: removal for removal in Removal.objects.exclude(done_at=None)}
    for folder in folders:
        for path in folder.glob("*.json"):
            if path.stem in removals:
                continue
            with _refusing_damage(path):
                values = json.loads(path.read_bytes())
                values["done_at"] = datetime.fromisoformat(values["done_at"])
                removals[path.stem] = Removal(**values)
    return removals


def _read_decision(path: Path) -> Decision:
    with _refusing_damage(path):
        return ledger_files.read_decision(path)


@contextmanager
def _refusing_damage(path: Path) -> Iterator[None]:
    """Turn a failure to read one of the ledger's files into a refusal that says what to do."""
    try:
        yield
    except (ValueError, KeyError, TypeError):
        remedy = "Put it back from a copy. If the database is sound and current, you can delete it instead."
        raise Refused(f"{path.name} in kb/.remy/removals/ is damaged. {remedy}") from None


def _withheld_facts_in(journal: Journal) -> dict[str, Fact]:
    """Return, by id, the last state of each fact that the journal has forgotten or retracted, with those merged in."""
    lost_ids: set[str] = set()
    for decision in journal.decisions:
        lost_ids.update(loss.tombstone.id for loss in decision.losses)
    last_states = {}
    for step in journal.steps:
        for fact in step.payload.facts:
            if fact.id in lost_ids:
                last_states[fact.id] = fact
    return {fact.id: fact for fact in last_states.values() if fact.status in ("forgotten", "retracted", "merged")}


def _adds_words(payload: Payload) -> bool:
    """Return whether a write may bring new words. What a restore has repeated or a removal has left brings none."""
    return bool(payload.facts) and not payload.repeated and not payload.removal


def _delete_file_or_folder(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink()
