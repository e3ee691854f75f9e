"""Fills the pane "Replay": the recent facts that a draft would have treated differently. Nothing is written."""

from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from memory.access import note_read, overseen_by
from memory.check.excluded_topics import is_excluded
from memory.check.six_questions import Match, evaluate
from memory.facts.fact import Fact
from memory.queries.table_access import StoredFact, question_rows_of
from memory.reading.passages import passages_of
from memory.reading.reader import Reader
from memory.reading.statements import Correspondence, Passage
from policies.loading import rulebook
from policies.rulebook import Rulebook
from remy.admin.compliance.policy_editor.stored_matches import stored_rows

MOST_REPLAYED = 1000  # facts
# How a replay words each outcome of the check. Any other means that the fact is not stored.
FATES = {"add": "Saved without asking", "update": "Recorded", "corroborate": "A further source", "ask advisor": "Asked"}


@dataclass(frozen=True)
class Difference:
    """Says what becomes of a fact under the rules in force (`now`) and under the draft (`then`)."""

    client: str
    fact: Fact
    now: str
    then: str


@dataclass(frozen=True)
class CheckReplay:
    """Holds the result of putting recent facts through the check again."""

    days: int
    replayed: int
    differences: list[Difference]

    @property
    def is_cut_short(self) -> bool:
        return self.replayed == MOST_REPLAYED


def replay(user: User, draft: Rulebook) -> CheckReplay:
    """Put the newest facts through the check again, each against what it was then compared with."""
    rules = rulebook()
    days = rules.governance.replay_days
    first_day = timezone.localdate() - timedelta(days=days)
    recent = stored_rows(user).filter(data__learned__gte=str(first_day))
    rows = list(recent.exclude(data__origin="core-sync").exclude(status="merged").order_by("-pk")[:MOST_REPLAYED])
    matches = _matches_at_the_time(user, rows)

    # The models are slow, so they run only if the draft changes what they go by.
    screens_again = rules.exclusion != draft.exclusion or rules.excluded_words != draft.excluded_words
    reads_again = _fields_with_examples(rules) != _fields_with_examples(draft)
    reader_in_force = Reader(rules)
    reader_of_draft = Reader(draft)
    if screens_again or reads_again:
        wordings = [row.fact.wording for row in rows]
        reader_in_force.screen_ahead(wordings)
        reader_of_draft.screen_ahead(wordings)

    differences = []
    for row in rows:
        match = matches.get(row.fact_id)
        now = _describe_fate(row.fact, match, reader_in_force, screens_again, reads_again)
        then = _describe_fate(row.fact, match, reader_of_draft, screens_again, reads_again)
        if now != then:
            differences.append(Difference(row.client_id, row.fact, now, then))
    note_read(user, "replay of a draft", [difference.client for difference in differences])
    return CheckReplay(days, len(rows), differences)


def _matches_at_the_time(user: User, rows: list[StoredFact]) -> dict[str, Match]:
    """Return, by the id of each of these facts that raised a question, the stored fact that it was compared with."""
    fact_ids = [row.fact_id for row in rows]
    questions = question_rows_of(overseen_by(user)).filter(new__in=fact_ids).exclude(stored="")
    stored = {row.fact_id: row.fact for row in stored_rows(user).filter(fact_id__in=questions.values("stored"))}
    matches = {}
    for asked in questions:
        if asked.stored not in stored:
            continue
        if asked.question.kind == "new":
            matches[asked.new] = Match("similar", stored[asked.stored])
        else:
            matches[asked.new] = Match("different", stored[asked.stored])
    return matches


def _fields_with_examples(rules: Rulebook) -> list[object]:
    return [rules.schema.fields[name] for name in rules.schema.taught]


def _describe_fate(fact: Fact, match: Match | None, reader: Reader, screens_again: bool, reads_again: bool) -> str:
    """Say what would become of the fact under the reader's rules."""
    rules = reader.rules
    if screens_again and is_excluded(fact, rules, reader):
        return "Not stored: excluded"
    field_id = fact.field
    if reads_again:
        field_id = taught_field_for(fact, reader) or fact.field
    field = rules.schema.fields.get(field_id)
    if not field:
        return "Not stored: out of scope"
    moved = fact.but(field=field.id, topic=field.topic)
    evaluation = evaluate(moved, client="", excluded=False, match=match, rules=rules)
    details = [field.label]
    if evaluation.options:
        details.append(f"answers: {', '.join(evaluation.options)}")
    if field.expires:
        details.append(f"until {rules.retention.expiry_of(fact.happens)}")
    return f"{FATES.get(evaluation.outcome, 'Not stored')} ({'; '.join(details)})"


def taught_field_for(fact: Fact, reader: Reader) -> str:
    """Return the field with the bank's examples that the fact's quote would now go to, if there is one."""
    quoted = Correspondence(tuple(passages_of(Passage(fact.source.quote or fact.text, "note", fact.date))))
    # What is on file is never sent to a language model for this.
    for statement in reader.read_locally(quoted).statements:
        if statement.field in reader.rules.schema.taught:
            return statement.field
    return ""
