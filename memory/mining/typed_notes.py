"""Turns what an advisor types about a client into candidate facts."""

from django.contrib.auth.models import User

from memory.facts.fact import Fact, Source
from memory.mining.candidates import THIRD_PARTY, candidate
from memory.reading.reader import Reader


def facts_in_note(text: str, author: User, client_name: str, source: Source, reader: Reader) -> list[Fact]:
    """Read a note from the chat, and return its statements as facts that the advisor has observed."""
    author_name = author.get_full_name()
    doers = {"advisor": author_name, "client": client_name, "other": THIRD_PARTY}
    facts = []
    for statement in reader.read_text(text, "note", source.date).statements:
        field = reader.rules.schema.fields[statement.field]
        fact = candidate(statement, field, source, said_by=author_name, doers=doers)
        facts.append(fact.but(origin="chat-observed"))
    return facts
