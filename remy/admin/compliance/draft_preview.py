"""What a draft of the rules would do. Nothing here writes to a memory."""

from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from memory import service
from memory.access import note_read, overseen_by
from memory.check.evaluation import Evaluation, Match, evaluate
from memory.check.redaction import is_excluded
from memory.facts.fact import Fact, Source
from memory.mining.candidates import BASES, candidate
from memory.models import Client
from memory.queries.rows import StoredFact, latest_fact_rows_of, question_rows_of
from memory.reading.reader import Reader
from memory.reading.statements import Correspondence, Passage, Statement, Voice
from memory.reading.structure import passages_of
from policies.loading import rulebook
from policies.rulebook import Rulebook

MOST_REPLAYED, BATCH = 1000, 400  # facts
FATES = {"add": "Saved without asking", "update": "Recorded", "corroborate": "A further source", "ask advisor": "Asked"}


def try_sentence(text: str, voice: Voice, client: Client | None, rules: Rulebook) -> list[Evaluation]:
    reader, today, fields = Reader(rules), timezone.localdate(), rules.schema.fields
    source = Source(kind="chat" if voice == "note" else "email", ref="(a trial)", date=today)
    reading = reader.read_text(text, voice, today)
    facts = [candidate(said, fields[said.field], source, said_by="", doers={}) for said in reading.statements]
    standing = {"basis": BASES[voice], "origin": "chat-observed" if voice == "note" else "source-file"}
    answers = service.rehearse(client, [fact.but(**standing) for fact in facts], rules, reader)
    if reading.excluded:  # before it had a field
        blank = candidate(Statement("name", "", ""), fields["name"], source, said_by="", doers={})
        refusal = evaluate(blank, client=client.id if client else "(none)", excluded=True, match=None, rules=rules)
        answers.insert(0, refusal.but(topic="(none)"))
    return answers


@dataclass(frozen=True)
class Difference:
    client: str
    fact: Fact
    now: str
    then: str


@dataclass(frozen=True)
class Replay:
    days: int
    replayed: int
    differences: list[Difference]

    @property
    def is_cut_short(self) -> bool:
        return self.replayed == MOST_REPLAYED


def replay(user: User, draft: Rulebook) -> Replay:
    """Puts the newest facts through the check again, each against what it was then compared with."""
    rules, days = rulebook(), rulebook().governance.replay_days
    recent = _stored(user).filter(data__learned__gte=str(timezone.localdate() - timedelta(days)))
    rows = list(recent.exclude(data__origin="core-sync").exclude(status="merged").order_by("-pk")[:MOST_REPLAYED])
    asked = question_rows_of(overseen_by(user)).filter(new__in=[row.fact_id for row in rows]).exclude(stored="")
    stored = {row.fact_id: row.fact for row in _stored(user).filter(fact_id__in=asked.values("stored"))}
    matches = {
        one.new: Match("different" if one.question.kind != "new" else "similar", stored[one.stored])
        for one in asked
        if one.stored in stored
    }
    rescreens = (rules.exclusion, rules.excluded_words) != (draft.exclusion, draft.excluded_words)
    rereads = _lessons(rules) != _lessons(draft)
    readers, differences = (Reader(rules), Reader(draft)), []
    for reader in readers if rescreens or rereads else ():
        reader.screen_ahead(row.fact.wording for row in rows)
    for row in rows:
        now, then = (_fate(row.fact, matches.get(row.fact_id), reader, rescreens, rereads) for reader in readers)
        differences += [Difference(row.client_id, row.fact, now, then)] if now != then else []
    note_read(user, "replay of a draft", (one.client for one in differences))
    return Replay(days, len(rows), differences)


@dataclass(frozen=True)
class Batch:
    matches: list[StoredFact]
    checked: int
    left: int
    last: int  # the row from which to go on


def excluded_among_stored(user: User, rules: Rulebook, after: int) -> Batch:
    """Screens the next few of all stored facts again, whatever their status."""
    ahead, reader = _stored(user).filter(pk__gt=after).order_by("pk"), Reader(rules)
    rows = list(ahead[:BATCH])
    reader.screen_ahead(source.quote for row in rows for source in row.fact.sources)
    matches = [row for row in rows if is_excluded(row.fact, rules, reader)]
    note_read(user, "search for excluded facts", (row.client_id for row in matches))
    return Batch(matches, len(rows), ahead.count() - len(rows), rows[-1].pk if rows else after)


def _stored(user: User) -> QuerySet[StoredFact]:
    return latest_fact_rows_of(overseen_by(user)).exclude(status="purged")


def _lessons(rules: Rulebook) -> list[object]:
    return [rules.schema.fields[name] for name in rules.schema.taught]


def _fate(fact: Fact, match: Match | None, reader: Reader, rescreens: bool, rereads: bool) -> str:
    rules = reader.rules
    if rescreens and is_excluded(fact, rules, reader):
        return "Not stored: excluded"
    # What is on file is never sent to a language model for this.
    quoted = Correspondence(tuple(passages_of(Passage(fact.source.quote, "note", fact.date))))
    read = reader.read_locally(quoted).statements if rereads else ()
    if not (
        field := rules.schema.fields.get(next((s.field for s in read if s.field in rules.schema.taught), fact.field))
    ):
        return "Not stored: out of scope"
    why = evaluate(fact.but(field=field.id, topic=field.topic), client="", excluded=False, match=match, rules=rules)
    details = [field.label, f"answers: {', '.join(why.options)}" if why.options else ""]
    details += [f"until {rules.retention.expiry_of(fact.happens)}"] if field.expires else []
    return f"{FATES.get(why.outcome, 'Not stored')} ({'; '.join(filter(None, details))})"
