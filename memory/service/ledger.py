"""What was removed or decided stays so, whichever older copy of the database or the folders comes back.

A restore first surveys all that is known, before it changes anything. Once the folders are read, it applies again
whatever they lack.
"""

import json
import shutil
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from pathlib import Path

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone

from memory.access import Refused
from memory.facts.fact import Fact
from memory.models import Client, Entry, Removal
from memory.service.reapply import Repeated, repeat
from memory.service.relist import Shown, touches_again
from memory.service.removal import Touch, carry_out, sweep, touches_of
from memory.service.restore import Copies, Journal, copies_for, has_a_folder, journal_in, journals_set_aside
from memory.service.writing import REMY
from memory.store import ledger
from memory.store.decision import Decision
from memory.store.folder import homes, set_aside_folder
from memory.store.journal import Payload
from policies import files
from policies.rules.screening import FINDINGS

README = "Each file records a forget, removal, hold, handover or archiving. Every restore applies them. Delete none.\n"


def start_ledger() -> None:
    """Write down the decisions that were made before there was a ledger of them, or since its folder was lost."""
    readme = ledger.decisions_folder() / "README.txt"
    if not readme.exists():
        for client in Client.objects.all():
            ledger.note_decisions(client, list(Entry.objects.filter(client=client).order_by("revision")))
        files.replace(readme, README)


def has_a_ledger() -> bool:
    """Return whether the knowledge base records any removal or decision."""
    return any(ledger.certificates().rglob("*.json"))


def is_database_behind() -> bool:
    """Return whether the knowledge base knows of a removal or a decision that the database does not."""
    listed = {path.stem for path in ledger.certificates().glob("*.json")}
    if listed and not listed <= set(Removal.objects.exclude(done_at=None).values_list("pk", flat=True)):
        return True
    # An older database lacks the newest decision, if it lacks any.
    for path in reversed(ledger.decision_files()):
        with _reading(path):
            decision = ledger.read_decision(path)
        entries = Entry.objects.filter(client=decision.client)
        if entries.exists():
            return not entries.filter(Q(hash__startswith=decision.id) | Q(journal__contains=decision.id)).exists()
    return False


class Ledger:
    """All removals and decisions that the database, the knowledge base and the copy to be restored know of."""

    def __init__(self, source: Path | None = None, words: Mapping[str, Sequence[str]] | None = None) -> None:
        """Survey them, and refuse if one could not be applied. `words` are what compliance typed, by certificate."""
        self._source = source or homes()
        self._words = words or {}
        self._removals = _removals_in(ledger.certificates(), self._source.parent / ".remy" / "removals")
        self._decisions: dict[str, dict[str, Decision]] = defaultdict(dict)
        self._withheld: dict[str, Fact] = {}
        self._shown: dict[str, Shown] = defaultdict(Shown)
        self._needs: dict[str, str] = {}
        self._set_aside_before = set(set_aside_folder().glob("*/*"))
        self._survey()
        for unknown in self._words.keys() - self._removals.keys():
            raise Refused(f"There is no purge or erasure {unknown}. Nothing was changed.")
        if needs := [need for removal_id, need in self._needs.items() if removal_id not in self._words]:
            raise Refused("\n".join([*needs, "Nothing was changed."]))

    def write_down(self) -> None:
        """Keep the decisions in the knowledge base, before the journals that told of them are replaced."""
        for decisions in self._decisions.values():
            ledger.write_down(decisions.values())

    def apply(self, user_named: Callable[[str], User]) -> tuple[list[Repeated], list[Repeated]]:
        """Return the purges and erasures that had to be carried out again, and the other decisions."""
        with self._keeping_clean_journals():
            removals = list(self._repeat_removals())
            decisions = list(self._repeat_decisions(user_named))
            Removal.objects.exclude(done_at=None).update(swept=False)  # for any older file that came back with the copy
            sweep()
        return removals, decisions

    def _survey(self) -> None:
        for folder in (ledger.decisions_folder(), self._source.parent / ".remy" / "removals" / "decisions"):
            for path in folder.glob("*.json"):
                with _reading(path):
                    decision = ledger.read_decision(path)
                self._decisions[decision.client][decision.id] = decision
        erased = {removal.client for removal in self._removals.values() if removal.kind == Removal.Kind.ERASURE}
        restored = {}
        for copies in copies_for(self._source):
            for journal in copies.trusted:
                self._decisions[copies.client].update((decision.id, decision) for decision in journal.decisions)
            if copies.restored:
                restored[copies.client] = copies.restored.last.header.at
            if copies.client not in erased:
                self._survey_client(copies)

        folders = Counter(removal_id for client_id in self._decisions for removal_id in self._removals_of(client_id))
        for removal in self._removals.values():
            is_newer = all(removal.done_at and at < removal.done_at for at in restored.values())
            has_unknown_folders = removal.touched is None and folders[removal.id] < removal.other_folders
            if (
                removal.kind == Removal.Kind.ERASURE
                and has_unknown_folders
                and (removal.client in restored or is_newer)
            ):
                self._need_words(removal, "its certificate does not say which words it took from other folders")
        for client_id in erased:
            self._decisions.pop(client_id, None)

    def _survey_client(self, copies: Copies) -> None:
        known = self._removals_of(copies.client)
        for journal in copies.all:
            if known <= journal.removals:
                self._withheld.update(_withheld_in(journal))
        older = copies.restored
        if older is None:
            return
        purges = {one.id for one in self._removals.values() if one.client == copies.client and one.touched is None}
        for removal_id in (known | purges) - older.removals:
            removal = self._removals.get(removal_id)
            if removal and removal.done_at and removal.done_at < older.steps[0].header.at:
                continue  # the memory was opened afterwards
            if removal is None:
                self._needs[removal_id] = (
                    f"Words were removed from {copies.client} after this copy was made, but the certificate is gone. "
                    f"Put {removal_id}.json back into kb/.remy/removals/, or restore a newer copy."
                )
            elif removal.touched is None:
                self._compare_with_a_newer_journal(copies, older, removal)
            elif self._was_out_of_sight(older, removal):
                self._need_words(removal, f"it never saw this copy of {copies.client}, which an earlier restore undid")

    def _compare_with_a_newer_journal(self, copies: Copies, older: Journal, removal: Removal) -> None:
        for journal in copies.all:
            if removal.id in journal.removals and journal.continues(older):
                self._shown[removal.id].compare(copies.client, older, journal)
                return
        self._need_words(removal, f"its certificate does not say which words it took from {copies.client}")

    def _was_out_of_sight(self, older: Journal, removal: Removal) -> bool:
        """Return whether the journal has writes from before the removal that the removal did not look through."""
        decisions = self._decisions[older.last.header.client].values()
        seen = {step for decision in decisions if decision.removal == removal.id for step in decision.saw}
        earlier = [step for step in older.steps if removal.done_at and step.header.at < removal.done_at]
        return any(ledger.id_of(step) not in seen for step in earlier if _adds_words(step.payload))

    def _need_words(self, removal: Removal, cause: str) -> None:
        day = timezone.localdate(removal.done_at)
        self._needs[removal.id] = (
            f"This copy is older than {removal} of {day} (case “{removal.reference}”), and {cause}. Restore a newer "
            "copy, or ask compliance for the further words or names that they typed, if any, and add: "
            f"--words {removal.id} [WORD …]."
        )

    def _removals_of(self, client_id: str) -> set[str]:
        return {decision.removal for decision in self._decisions[client_id].values() if decision.removal}

    def _repeat_removals(self) -> Iterator[Repeated]:
        for removal in self._removals.values():
            if not Removal.objects.filter(pk=removal.pk).exclude(done_at=None).exists():
                Removal.objects.filter(kind=removal.kind, client=removal.client, done_at=None).delete()
                removal.save_base(raw=True)
        for removal in Removal.objects.exclude(done_at=None).order_by("done_at"):
            is_unlisted = removal.touched is None and removal.kind == Removal.Kind.ERASURE
            is_back = is_unlisted and Client.objects.filter(pk=removal.client).exists()
            touches = [*touches_of(removal), *self._facts_purged_by(removal)]
            if is_back or removal.id in self._shown or removal.id in self._words:
                touches += touches_again(removal, self._shown[removal.id], self._words.get(removal.id))
            removal.touched = [touch.model_dump(mode="json") for touch in touches]  # for this once, and not saved
            if carry_out(removal, REMY) and removal.done_at:
                by = removal.approved_by or removal.requested_by
                yield Repeated(
                    removal.client, f"carried out {removal}, case “{removal.reference}”", by, removal.done_at
                )

    def _facts_purged_by(self, removal: Removal) -> Iterator[Touch]:
        """Yield each fact that it took. In an older copy, those that were merged into another still stand alone."""
        for decision in self._carrying_out[removal.id]:
            for loss in decision.losses:
                if loss.fate == "purged" and loss.tombstone.field != FINDINGS:  # release 0.2 let one be purged
                    spares_source = any(" " in source.ref for source in loss.tombstone.sources)  # see `passage_print`
                    yield Touch(kind="fact", client=decision.client, id=loss.tombstone.id, spares_source=spares_source)

    @cached_property
    def _carrying_out(self) -> dict[str, list[Decision]]:
        """The decisions by the id of their purge or erasure."""
        found = defaultdict(list)
        for decisions in self._decisions.values():
            for decision in decisions.values():
                found[decision.removal].append(decision)
        return found

    def _repeat_decisions(self, user_named: Callable[[str], User]) -> Iterator[Repeated]:
        for client_id, known in sorted(self._decisions.items()):
            client = Client.objects.filter(pk=client_id).first()
            if not known or (client is None and has_a_folder(client_id)):  # a broken journal is left alone
                continue
            heard = {decision.id for decision in ledger.decisions_in(ledger.steps_of(client))} if client else set()
            decisions = sorted(known.values(), key=lambda decision: decision.at)
            if unheard := [decision for decision in decisions if decision.id not in heard]:
                yield from repeat(decisions, unheard, self._withheld, user_named)

    @contextmanager
    def _keeping_clean_journals(self) -> Iterator[None]:
        """Of what this restore has set aside, delete all that may hold removed words, and keep each clean journal.

        A removal that is repeated deletes every copy of the client's files, and so would take these journals too.
        """
        clean = {}
        for client_id in list(self._decisions):
            removals = self._removals_of(client_id)
            removals |= {one.id for one in self._removals.values() if one.client == client_id}
            if not removals:
                continue
            for path in journals_set_aside(client_id):
                if (journal := journal_in(path, client_id)) and removals <= journal.removals:
                    clean[path] = path.read_bytes()
            for path in set((set_aside_folder() / client_id).glob("*")) - self._set_aside_before - clean.keys():
                _delete(path)
        try:
            yield
        finally:
            for path, content in clean.items():
                if not path.exists():
                    files.replace(path, content)


def _removals_in(*folders: Path) -> dict[str, Removal]:
    removals = {removal.id: removal for removal in Removal.objects.exclude(done_at=None)}
    for folder in folders:
        for path in folder.glob("*.json"):
            if path.stem not in removals:
                with _reading(path):
                    values = json.loads(path.read_bytes())
                    values["done_at"] = datetime.fromisoformat(values["done_at"])
                    removals[path.stem] = Removal(**values)
    return removals


def _withheld_in(journal: Journal) -> dict[str, Fact]:
    lost = {loss.tombstone.id for decision in journal.decisions for loss in decision.losses}
    facts = {fact.id: fact for step in journal.steps for fact in step.payload.facts if fact.id in lost}
    return {key: fact for key, fact in facts.items() if fact.status in ("forgotten", "retracted", "merged")}


def _adds_words(payload: Payload) -> bool:
    """What a restore has repeated, and what a removal has left, brings no new words."""
    return bool(payload.facts) and not payload.repeated and not ledger.removal_in(payload)


def _delete(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink()


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError):
        remedy = "Put it back from a copy. If the database is sound and current, you can delete it instead."
        raise Refused(f"{path.name} in kb/.remy/removals/ is damaged. {remedy}") from None
