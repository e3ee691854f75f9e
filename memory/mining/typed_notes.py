"""Turns what an advisor types about a client into candidate facts."""

from django.contrib.auth.models import User

from memory.access import Refused
from memory.facts.fact import TEXT_LIMIT, TYPED_TASK, Fact, Source
from memory.facts.quotes import QUOTE_LIMIT
from memory.mining.said_by import THIRD_PARTY
from memory.mining.statement_to_fact import candidate
from memory.reading.reader import Reader
from memory.text.reminders import FOLLOW_UP, is_reminder, read_task
from memory.text.sentences import sentence_spans
from memory.text.shortening import shorten
from policies.rules.schema import Schema

NEXT_STEPS = "next-steps"  # the field of a typed task


def facts_in_note(text: str, author: User, client_name: str, source: Source, reader: Reader) -> list[Fact]:
    """Read a note from the chat, and return its statements as facts that the advisor has observed."""
    author_name = author.get_full_name()
    reminders, rest = _split_off_reminders(text)
    doers = {"advisor": author_name, "client": client_name, "other": THIRD_PARTY}
    facts = []
    for statement in reader.read_text(rest, "note", source.date).statements:
        field = reader.rules.schema.fields[statement.field]
        fact = candidate(statement, field, source, said_by=author_name, doers=doers)
        facts.append(fact.but(origin="chat-observed"))
    for sentence in reminders:
        if reader.redact(sentence) == sentence:  # a "Whose is this?" card would keep it before any check
            cited = source.but(quote=shorten(sentence, QUOTE_LIMIT))  # by which forgetting finds it in the chat
            facts.append(typed_task(sentence, author, author_name, cited, reader.rules.schema, otherwise=FOLLOW_UP))
    return facts


def typed_task(sentence: str, author: User, owner: str, source: Source, schema: Schema, otherwise: str = "") -> Fact:
    """Return the next step that a sentence asks for. It is taken as it was typed, so no model reads it.

    `otherwise` is its text if the sentence gives only a day.
    """
    field = schema.fields.get(NEXT_STEPS)
    if field is None:
        raise Refused("The bank does not keep next steps in Remy.")
    task = read_task(sentence, today=source.date)
    if not (task.text or otherwise):
        raise Refused("Say what is to be done, as in “Call Mr Keller on Friday”.")
    return Fact(
        page=field.page,
        topic=field.topic,
        field=field.id,
        text=shorten(task.text or otherwise, TEXT_LIMIT),
        due=task.due,
        cells={"owner": owner, "state": "open"},
        said_by=author.get_full_name(),
        date=source.date,
        learned=source.date,
        basis="observed",
        origin="advisor-entered",
        extractor=TYPED_TASK,
        sources=(source,),
    )


def _split_off_reminders(text: str) -> tuple[list[str], str]:
    """Return the sentences that ask for a reminder, and the text without them."""
    reminders = []
    for line in text.splitlines():
        for start, end in sentence_spans(line):
            if is_reminder(line[start:end]):
                reminders.append(line[start:end])
    for sentence in reminders:
        text = text.replace(sentence, "")
    return reminders, text
