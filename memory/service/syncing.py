"""Copies a client's values from the core systems into the Mirror fields."""

from dataclasses import dataclass, field
from datetime import date

from django.contrib.auth.models import User

from memory.check.core_values import gives_its_figures, has_left_the_household
from memory.check.evaluation import Match, evaluate, is_own_value
from memory.check.matching import Judge, ReaderUnavailable, find_match, rivals_of
from memory.check.question import Question
from memory.facts.fact import IN_FORCE, Fact
from memory.models import Removal
from memory.service import outcomes
from memory.service.keeping import set_archived
from memory.service.recording import Tally, consider, nearest
from memory.service.restore import has_a_folder
from memory.service.writing import REMY, write
from memory.store.changes import Action
from memory.store.draft import Draft
from memory.text.strings import digest
from policies.rules.schema import Field

STAGE = "lifecycle-stage"


@dataclass(frozen=True)
class Rows:
    """What one good export says of a client. A field with no facts is blank; a field that is absent is left alone."""

    exported_on: date
    fields: dict[str, list[Fact]]

    @property
    def fingerprint(self) -> str:
        return digest({name: [(fact.key, fact.value) for fact in facts] for name, facts in self.fields.items()})


@dataclass
class CoreRecord:
    client_id: str
    name: str
    advisor: User | None  # None if the client master could not be read
    exports: dict[str, Rows] = field(default_factory=dict)


def sync(core: CoreRecord, *, judge: Judge) -> Tally:
    """Free text that cannot be screened now is counted as `waiting`, and is synced by a later run."""

    def change(draft: Draft) -> Tally:
        tally = Tally()
        if not draft.client.revision and (core.advisor is None or Removal.has_erased(core.client_id)):
            return tally
        if not draft.client.revision and has_a_folder(core.client_id):  # opening it anew would displace its past
            return Tally(unrestored=1)
        _identify(draft, core)
        if draft.client.archived:  # then only the way back is synced
            for rows in core.exports.values():
                stage = {name: facts for name, facts in rows.fields.items() if name == STAGE}
                mirror_export(draft, Rows(rows.exported_on, stage), judge, tally)
            _follow_lifecycle(draft)
        for export, rows in () if draft.client.archived else core.exports.items():
            try:
                if draft.client.fingerprints.get(export) != rows.fingerprint:
                    mirror_export(draft, rows, judge, tally)
                    _date_what_it_lacks(draft, export, rows)
            except ReaderUnavailable:
                tally["waiting"] += 1
            else:
                draft.synced[export] = rows.exported_on, rows.fingerprint
        _follow_lifecycle(draft)
        return tally

    return write(core.client_id, REMY, change)


def _identify(draft: Draft, core: CoreRecord) -> None:
    client, named = draft.client, core.advisor
    client.name = client.name if client.archived else core.name
    if named is None or named.get_username() == client.core_advisor:
        return
    if not client.revision:
        draft.rebuild = True
        draft.log(Action.OPENED_MEMORY, details=[named])
    elif named == client.advisor:
        draft.log(Action.STAYED_WITH_ADVISOR, details=[named], because="the core system says so")
    else:
        draft.log(Action.MOVED_TO_ADVISOR, details=[client.advisor, named], because="the core system says so")
    client.advisor, client.core_advisor = named, named.get_username()


def mirror_export(draft: Draft, rows: Rows, judge: Judge, tally: Tally) -> None:
    """Copy one export's values. Fields that need no screen come first, so they are synced even if it cannot run."""
    fields = [draft.rules.schema.fields[name] for name in rows.fields]
    for mirror in sorted(fields, key=lambda mirror: not draft.rules.needs_no_screen(mirror)):
        facts, changes = rows.fields[mirror.id], len(draft.changes)
        tally.update(consider(draft, fact, judge) for fact in facts)
        for gone in _gone_from(draft, mirror, facts):
            outcomes.retire(draft, gone, "history", Action.MOVED_TO_HISTORY, "the core system no longer has it")
            tally["update"] += 1
        if len(draft.changes) > changes:
            _confront(draft, mirror, judge)


def _gone_from(draft: Draft, mirror: Field, facts: list[Fact]) -> list[Fact]:
    """Return the stored rows that the export has dropped.

    An export of events covers a period, and earlier ones still happened. So an event is gone only if this sync has
    brought another on its day, which is how a corrected row looks.
    """
    keys = {fact.key for fact in facts}
    if mirror.holds != "events":
        return [fact for fact in draft.find(field=[mirror.id], status=["current"]) if fact.key not in keys]
    days = {fact.date for fact in draft.facts.values() if fact.field == mirror.id and fact.key in keys}
    on_those_days = draft.find(field=[mirror.id], status=["current"], date=days)
    return [fact for fact in on_those_days if fact.origin == "core-sync" and fact.key not in keys]


def _date_what_it_lacks(draft: Draft, export: str, rows: Rows) -> None:
    """A value whose cell was refused, or whose column is gone, keeps the date of the last sync that brought it."""
    synced = draft.client.synced
    for name in rows.fields:
        synced.pop(f"{export}/{name}", None)
    lacking = {field.id for field in draft.rules.schema.fields.values() if field.export == export} - rows.fields.keys()
    for fact in draft.find(field=lacking, status=["current"]) if export in synced else ():
        synced.setdefault(f"{export}/{fact.field}", synced[export])


def _confront(draft: Draft, mirror: Field, judge: Judge) -> None:
    """After a core value changed: what people said stays intact, but may now agree or disagree with it."""
    schema = draft.rules.schema
    related = [mirror.id, *(other.id for other in schema.fields.values() if other.enriches == mirror.id)]
    changed = [fact for fact in draft.facts.values() if fact.field == mirror.id and fact.status == "current"]
    asked = {question.new: question for question in draft.unsettled()}
    for said in draft.find(field=related, status=IN_FORCE):
        if is_own_value(said, schema.fields[said.field]):
            continue
        if said.id in asked:
            _ask_again(draft, asked[said.id], said, changed, judge)
        elif (match := find_match(said, changed, schema, judge)) and match.relation == "different":
            evaluation = evaluate(said, client=draft.client.id, excluded=False, match=match, rules=draft.rules)
            outcomes.hold(draft, said, outcomes.question_on(said, match, evaluation))


def _ask_again(draft: Draft, question: Question, said: Fact, changed: list[Fact], judge: Judge) -> None:
    """Close a card if the export now has its figures. Only where figures cannot tell are the words compared."""
    schema = draft.rules.schema
    for core in rivals_of(said, changed, schema):
        if gives_its_figures(said, core):
            outcomes.reframe(draft, question, Match("same", core))
            return
    against = next((core for core in changed if core.id == question.stored), None)
    if against and has_left_the_household(against):
        outcomes.reframe(draft, question, None)
        return
    if against and against.amount and said.amount and question.kind == "core":
        return
    if match := find_match(said, changed, schema, judge):
        outcomes.reframe(draft, question, nearest(draft, said, judge) if said.status == "held" else match)


def _follow_lifecycle(draft: Draft) -> None:
    stages = draft.find(field=[STAGE], status=["current"])
    archived = any(stage.text in draft.rules.schema.archived_stages for stage in stages)
    if stages and archived != draft.client.core_archived:
        draft.client.core_archived = archived
        set_archived(draft, archived, "the core system says so")
