"""Finds the stored facts that a draft would newly exclude, or newly take for a taught field. Nothing is written."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import QuerySet

from memory.access import note_read, overseen_by
from memory.check.excluded_topics import is_excluded
from memory.facts.fact import WITHHELD, Fact
from memory.queries.table_access import StoredFact, latest_fact_rows_of
from memory.reading.reader import Reader
from memory.text.digests_and_ids import digest
from policies.loading import rulebook
from policies.rulebook import EXCLUSIONS, SCHEMA, Rulebook
from remy.admin.compliance.policy_editor.replay import taught_field_for

BATCH = 100  # facts that one request reads
TEACHING = (SCHEMA, EXCLUSIONS)  # the policies that can have examples


@dataclass(frozen=True)
class Catch:
    """Holds a stored fact that the draft catches, and the rules in force do not."""

    row: StoredFact
    fate: str
    lesson: str  # the field or category whose examples catch it; nothing if a listed word or the shipped screen does


@dataclass(frozen=True)
class Catches:
    """Holds one step of the search."""

    catches: list[Catch]
    checked: int
    left: int
    last: int  # the row from which to go on


def seal_of(rules: Rulebook) -> str:
    """Return a digest of all that the rules teach, apart from counter-examples, which only narrow it."""
    lessons: list[object] = []
    for name in rules.schema.taught:
        field = rules.schema.fields[name]
        lessons.append((name, field.label, field.description, field.examples, field.words))
    for category in rules.exclusion.categories:
        if category.examples or not category.words:
            lessons.append((category.category, category.covers, category.examples))
    return digest(lessons)[:16]


def needs_a_look(user: User, draft: Rulebook, seen: str) -> bool:
    """Return whether the draft teaches something new, and its author has not seen what that would catch."""
    if seal_of(draft) in (seen, seal_of(rulebook())):
        return False
    return told_facts(user).exists()


def find_new_catches(user: User, draft: Rulebook, name: str, before: int) -> Catches:
    """Read the next batch of stored facts, newest first, under the draft of one policy."""
    ahead = told_facts(user).order_by("-pk")
    if before:
        ahead = ahead.filter(pk__lt=before)
    rows = list(ahead[:BATCH])
    in_force = Reader(rulebook())
    under_draft = Reader(draft)
    under_draft.teach_ahead(row.fact.source.quote or row.fact.text for row in rows)

    catches = []
    for row in rows:
        if name == SCHEMA:
            catch = _newly_taken(row, in_force, under_draft)
        else:
            catch = _newly_excluded(row, in_force, under_draft)
        if catch:
            catches.append(catch)
    note_read(user, "search for what a draft would catch", (catch.row.client_id for catch in catches))
    last = rows[-1].pk if rows else before
    return Catches(catches, checked=len(rows), left=ahead.count() - len(rows), last=last)


def told_facts(user: User) -> QuerySet[StoredFact]:
    """Return the facts that people have told, as against the values of core systems and the registers of items."""
    registers = [field.id for field in rulebook().schema.fields.values() if field.registers]
    rows = latest_fact_rows_of(overseen_by(user)).exclude(status__in=(*WITHHELD, "merged"))
    return rows.exclude(data__origin="core-sync").exclude(field__in=registers)


def _newly_taken(row: StoredFact, in_force: Reader, under_draft: Reader) -> Catch | None:
    field_id = taught_field_for(row.fact, under_draft)
    if field_id in ("", row.field) or field_id == taught_field_for(row.fact, in_force):
        return None
    return Catch(row, f"Would go to “{under_draft.rules.schema.fields[field_id].label}”", field_id)


def _newly_excluded(row: StoredFact, in_force: Reader, under_draft: Reader) -> Catch | None:
    if not is_excluded(row.fact, under_draft.rules, under_draft) or is_excluded(row.fact, in_force.rules, in_force):
        return None
    category = _category_that_catches(row.fact, under_draft)
    if category:
        return Catch(row, f"Would be dropped as “{category}”", category)
    return Catch(row, "Would be dropped for a listed word, or by a stricter screen", "")


def _category_that_catches(fact: Fact, reader: Reader) -> str:
    """Return the category whose examples catch the fact, if one does."""
    with_examples = [category.category for category in reader.rules.exclusion.categories if category.examples]
    for text in (*(source.quote for source in fact.sources), fact.text):
        category = reader.taught_category_of(text)
        if category in with_examples:
            return category
    return ""
