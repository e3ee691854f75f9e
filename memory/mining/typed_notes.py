"""What an advisor types about a client, as candidate facts."""

from django.contrib.auth.models import User

from memory.facts.fact import Fact, Source
from memory.mining.candidates import THIRD_PARTY, candidate
from memory.reading.reader import Reader


def facts_in_note(text: str, author: User, client_name: str, source: Source, reader: Reader) -> list[Fact]:
    statements = reader.read_text(text, "note", source.date).statements
    name, fields = author.get_full_name(), reader.rules.schema.fields
    doers = {"advisor": name, "client": client_name, "other": THIRD_PARTY}
    facts = (candidate(said, fields[said.field], source, said_by=name, doers=doers) for said in statements)
    return [fact.but(origin="chat-observed") for fact in facts]
