"""Shows what a draft of the rules would do. Nothing here writes to a memory."""

from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from memory import service
from memory.access import note_read, overseen_by
from memory.check.redaction import is_excluded
from memory.check.six_questions import Evaluation, Match, evaluate
from memory.facts.fact import Fact, Source
from memory.mining.statement_to_fact import BASES, candidate
from memory.models import Client
from memory.queries.table_access import StoredFact, latest_fact_rows_of, question_rows_of
from memory.reading.passages import passages_of
from memory.reading.reader import Reader
from memory.reading.statements import Correspondence, Passage, Statement, Voice
from policies.loading import rulebook
from policies.rulebook import Rulebook

MOST_REPLAYED = 1000  # facts
BATCH = 400  # facts that one request screens
# How a replay words each outcome of the check. Any other means that the fact is not stored.
FATES = {"add": "Saved without asking", "update": "Recorded", "corroborate": "A further source", "ask advisor": "Asked"}


def try_sentence(text: str, voice: Voice, client: Client | None, rules: Rulebook) -> list[Evaluation]:
    """Read a sentence and check each of its facts against the client's memory, without storing anything."""
    reader = Reader(rules)
    today = timezone.localdate()
    fields = rules.schema.fields
    if voice == "note":
        source = Source(kind="chat", ref="(a trial)", date=today)
        origin = "chat-observed"
    else:
        source = Source(kind="email", ref="(a trial)", date=today)
        origin = "source-file"
    reading = reader.read_text(text, voice, today)
    facts = []
    for statement in reading.statements:
        fact = candidate(statement, fields[statement.field], source, said_by="", doers={})
        facts.append(fact.but(basis=BASES[voice], origin=origin))
    evaluations = service.rehearse(client, facts, rules, reader)
    if reading.excluded:  # A passage was dropped before it had a field, so a blank fact stands for it.
        client_id = client.id if client else "(none)"
        blank = candidate(Statement("name", "", ""), fields["name"], source, said_by="", doers={})
        refusal = evaluate(blank, client=client_id, excluded=True, match=None, rules=rules)
        evaluations.insert(0, refusal.but(topic="(none)"))
    return evaluations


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
    recent = _stored(user).filter(data__learned__gte=str(first_day))
    rows = list(recent.exclude(data__origin="core-sync").exclude(status="merged").order_by("-pk")[:MOST_REPLAYED])
    matches = _matches_at_the_time(user, rows)

    # The models are slow, so they run only if the draft changes what they go by.
    screens_again = rules.exclusion != draft.exclusion or rules.excluded_words != draft.excluded_words
    reads_again = _fields_with_examples(rules) != _fields_with_examples(draft)
    reader_now = Reader(rules)
    reader_then = Reader(draft)
    if screens_again or reads_again:
        wordings = [row.fact.wording for row in rows]
        reader_now.screen_ahead(wordings)
        reader_then.screen_ahead(wordings)

    differences = []
    for row in rows:
        match = matches.get(row.fact_id)
        now = _describe_fate(row.fact, match, reader_now, screens_again, reads_again)
        then = _describe_fate(row.fact, match, reader_then, screens_again, reads_again)
        if now != then:
            differences.append(Difference(row.client_id, row.fact, now, then))
    note_read(user, "replay of a draft", [difference.client for difference in differences])
    return CheckReplay(days, len(rows), differences)


def _matches_at_the_time(user: User, rows: list[StoredFact]) -> dict[str, Match]:
    """Return, by the id of each of these facts that raised a question, the stored fact that it was compared with."""
    fact_ids = [row.fact_id for row in rows]
    questions = question_rows_of(overseen_by(user)).filter(new__in=fact_ids).exclude(stored="")
    stored = {row.fact_id: row.fact for row in _stored(user).filter(fact_id__in=questions.values("stored"))}
    matches = {}
    for asked in questions:
        if asked.stored not in stored:
            continue
        if asked.question.kind == "new":
            matches[asked.new] = Match("similar", stored[asked.stored])
        else:
            matches[asked.new] = Match("different", stored[asked.stored])
    return matches


@dataclass(frozen=True)
class SearchStep:
    """Holds one step of the search for stored facts that a draft would exclude."""

    matches: list[StoredFact]
    checked: int
    left: int
    last: int  # the row from which to go on


def excluded_among_stored(user: User, rules: Rulebook, after: int) -> SearchStep:
    """Screen the next batch of stored facts again, whatever their status, and return those that are excluded."""
    reader = Reader(rules)
    ahead = _stored(user).filter(pk__gt=after).order_by("pk")
    rows = list(ahead[:BATCH])
    quotes = []
    for row in rows:
        quotes += [source.quote for source in row.fact.sources]
    reader.teach_ahead(quotes)
    matches = [row for row in rows if is_excluded(row.fact, rules, reader)]
    note_read(user, "search for excluded facts", (row.client_id for row in matches))
    last = rows[-1].pk if rows else after
    return SearchStep(matches, checked=len(rows), left=ahead.count() - len(rows), last=last)


def _stored(user: User) -> QuerySet[StoredFact]:
    return latest_fact_rows_of(overseen_by(user)).exclude(status="purged")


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
