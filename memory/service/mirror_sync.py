"""This module copies a client's values from the core systems into the Mirror fields."""

from dataclasses import dataclass, field
from datetime import date

from django.contrib.auth.models import User

from memory.check.core_values import gives_its_figures, has_left_the_household
from memory.check.judge import Judge, ReaderUnavailable
from memory.check.question import Question
from memory.check.same_person_behind_id import BORN, EMAIL, Identity
from memory.check.six_questions import Match, is_own_value
from memory.check.slots import find_match, rivals_of
from memory.facts.fact import IN_FORCE, Fact
from memory.models import Removal
from memory.service import outcomes
from memory.service.archiving import BECAUSE_OF_CORE, LIFECYCLE_STAGE, follow_lifecycle
from memory.service.checking import find_nearest
from memory.service.record import Tally, record_in_draft
from memory.service.restore.journal_copies import has_a_folder
from memory.service.transaction import write_as_system
from memory.store.change_log import Action
from memory.store.draft import Draft
from memory.text.digests_and_ids import digest
from policies.rules.schema import Field


@dataclass(frozen=True)
class Rows:
    """These are the facts that one good export has about a client, by field.

    A field with no facts is blank. A field that is absent is left alone.
    """

    exported_on: date
    fields: dict[str, list[Fact]]

    @property
    def fingerprint(self) -> str:
        """Return a digest that changes whenever a key or a value does."""
        values = {}
        for field_id, facts in self.fields.items():
            values[field_id] = [(fact.key, fact.value) for fact in facts]
        return digest(values)

    def only(self, *field_ids: str) -> "Rows":
        """Return the same export with no other fields than these."""
        fields = {field_id: facts for field_id, facts in self.fields.items() if field_id in field_ids}
        return Rows(self.exported_on, fields)


@dataclass
class CoreRecord:
    """A record is all that the core systems say about one client."""

    client_id: str
    name: str
    advisor: User | None  # None if the client master could not be read
    exports: dict[str, Rows] = field(default_factory=dict)
    stamps: dict[str, str] = field(default_factory=dict)  # by export, of the file that gave every value of its rows

    @property
    def person(self) -> Identity:
        """Return whom the client master describes."""
        facts: list[Fact] = []
        for rows in self.exports.values():
            facts += rows.fields.get(BORN, ())
            facts += rows.fields.get(EMAIL, ())
        return Identity.from_facts(self.name, facts)


def sync_client(core: CoreRecord, *, judge: Judge) -> Tally:
    """Bring a client's Mirror fields up to date, and open the memory of a new client.

    An export whose free text cannot be screened now is counted as `waiting`, and is synced by a later run.
    """

    def change(draft: Draft) -> Tally:
        tally = Tally()
        is_new_client = not draft.client.revision
        if is_new_client:
            if core.advisor is None or Removal.has_erased(core.client_id):
                return tally
            if has_a_folder(core.client_id):  # Opening the memory anew would displace its past.
                return Tally(unrestored=1)
        _sync_name_and_advisor(draft, core)

        if draft.client.archived:  # Then only the way back is synced.
            for rows in core.exports.values():
                mirror_export(draft, rows.only(LIFECYCLE_STAGE), judge, tally)
            follow_lifecycle(draft)
        if draft.client.archived:
            return tally

        for export, rows in core.exports.items():
            _sync_export(draft, export, rows, judge, tally)
            draft.stamps[export] = core.stamps.get(export, "") if export in draft.synced else ""
        follow_lifecycle(draft)
        return tally

    return write_as_system(core.client_id, change)


def _sync_name_and_advisor(draft: Draft, core: CoreRecord) -> None:
    """Take the client's name from the client master, and their advisor if it names another than before."""
    client = draft.client
    if not client.archived:
        client.name = core.name

    advisor = core.advisor
    if advisor is None or advisor.get_username() == client.core_advisor:
        return
    if not client.revision:
        draft.rebuild = True
        draft.log(Action.OPENED_MEMORY, details=[advisor])
    elif advisor == client.advisor:
        draft.log(Action.STAYED_WITH_ADVISOR, details=[advisor], because=BECAUSE_OF_CORE)
    else:
        draft.log(Action.MOVED_TO_ADVISOR, details=[client.advisor, advisor], because=BECAUSE_OF_CORE)
    client.advisor = advisor
    client.core_advisor = advisor.get_username()


def _sync_export(draft: Draft, export: str, rows: Rows, judge: Judge, tally: Tally) -> None:
    """Mirror an export if it has changed, and note the date up to which it is synced."""
    fingerprint = rows.fingerprint
    if draft.client.fingerprints.get(export) != fingerprint:
        try:
            mirror_export(draft, rows, judge, tally)
        except ReaderUnavailable:
            tally["waiting"] += 1
            return
        _keep_dates_of_missing_fields(draft, export, rows)
    draft.synced[export] = (rows.exported_on, fingerprint)


def mirror_export(draft: Draft, rows: Rows, judge: Judge, tally: Tally) -> None:
    """Copy one export's values. Fields that need no screen come first, so they are synced even if it cannot run."""
    mirrors = [draft.rules.schema.fields[field_id] for field_id in rows.fields]
    mirrors.sort(key=lambda mirror: not draft.rules.needs_no_screen(mirror))
    for mirror in mirrors:
        facts = rows.fields[mirror.id]
        changes_before = len(draft.changes)
        for fact in facts:
            heading = record_in_draft(draft, fact, judge)
            tally[heading] += 1
        for dropped in _dropped_rows(draft, mirror, facts):
            outcomes.move_to_history(draft, dropped, "the core system no longer has it")
            tally["update"] += 1
        if len(draft.changes) > changes_before:
            _recheck_statements(draft, mirror, judge)


def _dropped_rows(draft: Draft, mirror: Field, exported: list[Fact]) -> list[Fact]:
    """Return the stored rows that the export has dropped.

    An export of events covers a period, and earlier ones still happened. So an event is gone only if this sync has
    brought another on its day, which is how a corrected row looks.
    """
    exported_keys = {fact.key for fact in exported}
    if mirror.holds != "events":
        stored = draft.find(field=[mirror.id], status=["current"])
        return [fact for fact in stored if fact.key not in exported_keys]

    days = set()
    for fact in draft.facts.values():
        if fact.field == mirror.id and fact.key in exported_keys:
            days.add(fact.date)
    on_those_days = draft.find(field=[mirror.id], status=["current"], date=days)
    return [fact for fact in on_those_days if fact.origin == "core-sync" and fact.key not in exported_keys]


def _keep_dates_of_missing_fields(draft: Draft, export: str, rows: Rows) -> None:
    """Let a value whose cell was refused, or whose column is gone, keep the date of the last sync that brought it."""
    sync_dates = draft.client.synced  # by export, and by "export/field" for a field that lags behind its export
    for field_id in rows.fields:
        sync_dates.pop(f"{export}/{field_id}", None)
    if export not in sync_dates:
        return

    missing_ids = set()
    for mirror in draft.rules.schema.fields.values():
        if mirror.export == export and mirror.id not in rows.fields:
            missing_ids.add(mirror.id)
    for fact in draft.find(field=missing_ids, status=["current"]):
        sync_dates.setdefault(f"{export}/{fact.field}", sync_dates[export])


def _recheck_statements(draft: Draft, mirror: Field, judge: Judge) -> None:
    """Compare what people said with a field's changed core values. It stays intact, but may now agree or disagree."""
    schema = draft.rules.schema
    enriching_ids = [other.id for other in schema.fields.values() if other.enriches == mirror.id]
    changed = [fact for fact in draft.facts.values() if fact.field == mirror.id and fact.status == "current"]
    questions_by_fact_id = {question.new: question for question in draft.unsettled()}

    for statement in draft.find(field=[mirror.id, *enriching_ids], status=IN_FORCE):
        if is_own_value(statement, schema.fields[statement.field]):
            continue
        if statement.id in questions_by_fact_id:
            _recheck_question(draft, questions_by_fact_id[statement.id], statement, changed, judge)
            continue
        match = find_match(statement, changed, schema, judge)
        if match and match.relation == "different":
            evaluation = outcomes.evaluate_against(draft, statement, match)
            outcomes.hold(draft, statement, outcomes.new_question(statement, match, evaluation))


def _recheck_question(draft: Draft, question: Question, statement: Fact, changed: list[Fact], judge: Judge) -> None:
    """Close a card if the export now has its figures. Only where figures cannot tell are the words compared."""
    schema = draft.rules.schema
    for core in rivals_of(statement, changed, schema):
        if gives_its_figures(statement, core):
            outcomes.ask_again(draft, question, Match("same", core))
            return

    for core in changed:
        if core.id != question.stored:
            continue
        if has_left_the_household(core):
            outcomes.ask_again(draft, question, None)
            return
        if core.amount and statement.amount and question.kind == "core":
            return  # The figures still differ.

    match = find_match(statement, changed, schema, judge)
    if match is None:
        return
    if statement.status == "held":
        match = find_nearest(draft, statement, judge)
    outcomes.ask_again(draft, question, match)
