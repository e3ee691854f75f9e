"""Turns what was read in an item into candidate facts, sorted by whose they are."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from memory.facts.fact import LINK, QUOTE_LIMIT, TEXT_LIMIT, Basis, Fact, Source
from memory.facts.items import Party
from memory.facts.text import digest, shorten
from memory.intake.attribution import Attributed, Attribution, Owners
from memory.intake.book import name_of
from memory.intake.clues import clues_in
from memory.models import Clue
from memory.reading.grammar import speaks_of_another
from memory.reading.reader import Reader
from memory.reading.statements import Statement, Voice
from policies.schema import Field, Schema

BASES: dict[Voice, Basis] = {
    "client": "client-stated",
    "advisor": "firm-confirmed",
    "other": "observed",
    "note": "observed",
}
SOMEONE = "the client"  # as an owner, until it is known whose a source is
# A brief, or a page of the memory, that comes back by mail would otherwise corroborate itself.
OWN_OUTPUT = re.compile(r"Internal: not for the client|\bid: \w{10} · field: ", re.IGNORECASE)


@dataclass
class Findings:
    facts: list[Fact] = field(default_factory=list)
    dropped: list[Source] = field(default_factory=list)
    clues: list[Clue] = field(default_factory=list)


def find_in(whose: Attribution, reader: Reader, today: date) -> dict[Owners, Findings]:
    item, schema = whose.item, reader.rules.schema
    found: dict[Owners, Findings] = defaultdict(Findings)
    file_name, subject = reader.redact_file_name(item.file_name), reader.redact_title(item.subject)
    link = item.link if file_name == item.file_name and re.fullmatch(LINK, item.link) else ""  # it can spell the name
    source = Source(kind=item.kind, ref=f"{item.ref} {file_name}".strip(), date=min(item.at.date(), today), link=link)
    lost = {whose.owners} if (file_name, subject) != (item.file_name, item.subject) else set()

    own_output = any(OWN_OUTPUT.search(passage.text) for passage in item.passages)
    for part in whose.passages:
        if part.owners.clients and not own_output:
            said = source.but(date=min(part.passage.said_on or source.date, source.date))
            statements, dropped = reader.read(part.passage.text, part.voice, said.date)
            lost |= {part.owners} if dropped else set()
            for statement in statements:
                owners = whose.owners_of(statement.quote, part)
                name = _name(part.passage.speaker if part.passage.speaker != Party() else item.sender, whose, reader)
                found[owners].facts.append(_fact(statement, said, part, name, whose, owners, schema))
    for owners in lost:
        found[owners].dropped.append(source)
    for clue in () if own_output else clues_in(whose, source, subject or file_name, reader, age=today - source.date):
        found[whose.owners].clues.append(clue)

    if item.kind != "calendar":  # an event is registered once it is past
        # A colleague's word about a client is no contact with the client, but a file about them is theirs.
        listed = [Owners(frozenset([client])) for client in whose.present]
        if not listed and item.kind in ("document", "transcript") and (whose.owners.certain or whose.owners in found):
            listed = [whose.owners]
        for owners in listed:
            found[owners].facts += register(
                schema, source, item.identity, subject or file_name, _name(item.sender, whose, reader)
            )
    return found


def _name(party: Party, whose: Attribution, reader: Reader) -> str:
    """A stranger's name is screened, since it can be that of a clinic or a parish."""
    name = party.name or party.address
    is_known = whose.book.is_advisor(party) or whose.book.knows(party)
    return name if is_known or reader.redact(name) == name else "a third party"


def register(schema: Schema, source: Source, identity: str, title: str, said_by: str = "") -> list[Fact]:
    """The rows that say that a mail, meeting or document exists."""
    return [
        Fact(
            page=field.page,
            topic=field.topic,
            field=field.id,
            key=digest(source.kind, identity)[:16],
            text=shorten(title, TEXT_LIMIT) or "(no subject)",
            cells={column.name: source.kind for column in field.columns if column.name == "channel"},
            said_by=said_by,
            date=source.date,
            learned=source.date,
            basis="observed",
            origin="source-file",
            sources=(source,),
        )
        for field in schema.register_of(source.kind)
    ]


def _fact(
    said: Statement, source: Source, part: Attributed, name: str, whose: Attribution, owners: Owners, schema: Schema
) -> Fact:
    field, member, speaker = schema.fields[said.field], part.member, part.passage.speaker
    client = whose.book.names[owners.certain] if owners.certain else SOMEONE
    advisor = whose.book.advisor.get_full_name()
    said_by = member.name if member else name
    if member and not member.role and name_of(speaker.name) and set(name_of(speaker.name)) < set(name_of(member.name)):
        said_by = speaker.name  # one of two holders of a joint account
    doers = {
        "speaker": said_by or advisor,
        "listener": client if part.voice == "advisor" else advisor,
        "client": client,
    }
    about_themselves = member and member.role and part.voice == "client" and not speaks_of_another(said.quote, client)
    person = member.name if member and about_themselves and field.personal else ""
    fact = candidate(said, field, source, said_by=said_by or advisor, doers=doers)
    return fact.but(person=person, basis=BASES[part.voice])


def candidate(said: Statement, field: Field, source: Source, *, said_by: str, doers: dict[str, str]) -> Fact:
    return Fact(
        page=field.page,
        topic=field.topic,
        field=field.id,
        text=shorten(said.text, TEXT_LIMIT),
        amount=said.amount,
        due=said.due,
        cells=_in_column_order(field, said.cells | {"owner": doers.get(said.doer, said.cells.get("owner", ""))}),
        said_by=said_by,
        date=said.happened or source.date,
        learned=source.date,
        basis="observed",
        origin="source-file",
        extractor=said.extractor,
        sources=(source.but(quote=shorten(said.quote, QUOTE_LIMIT)),),
    )


def _in_column_order(field: Field, cells: dict[str, str]) -> dict[str, str]:
    return {column.name: cells[column.name] for column in field.columns if cells.get(column.name)}
