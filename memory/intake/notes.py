"""What an advisor types about a client, as candidate facts."""

from django.contrib.auth.models import User

from memory.facts.fact import Fact, Source
from memory.intake.candidates import candidate
from memory.reading.reader import Reader


def facts_in_note(text: str, author: User, client_name: str, source: Source, reader: Reader) -> list[Fact]:
    statements, _ = reader.read(text, "note", source.date)
    name, fields = author.get_full_name(), reader.rules.schema.fields
    doers = {"speaker": name, "listener": name, "client": client_name}
    facts = (candidate(said, fields[said.field], source, said_by=name, doers=doers) for said in statements)
    return [fact.but(origin="chat-observed") for fact in facts]
