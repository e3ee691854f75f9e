"""Turns what was read in an item into candidate facts, sorted by whose they are."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from memory.facts.fact import COMMON_CELLS, LINK, QUOTE_LIMIT, TEXT_LIMIT, UNREAD, Basis, Fact, Source
from memory.facts.items import Item, Party
from memory.mining.attribution import Attributed, Attribution, Owners
from memory.mining.directory import Book, Member
from memory.mining.fraud_signs import asks_for_money, changes_contact_details
from memory.mining.monitor_clues import clues_in
from memory.mining.names import name_of
from memory.mining.sender_warnings import with_doubt
from memory.mining.senders import Sender
from memory.models import Clue
from memory.reading.reader import Reader
from memory.reading.statements import Correspondence, Excerpt, Passage, Reading, Statement, Voice
from memory.reading.structure import passages_of
from memory.senders import MAY_CONCERN
from memory.text.account_names import COUPLE
from memory.text.grammar import SELF, US, speaks_of_another, words_in
from memory.text.sentences import sentences_in
from memory.text.strings import NOT_STORED, digest, new_id, shorten
from policies.rulebook import Rulebook
from policies.rules.schema import UNVERIFIED_MAIL, Field, Schema

BASES: dict[Voice, Basis] = {
    "client": "client-stated",
    "advisor": "firm-confirmed",
    "other": "observed",
    "note": "observed",
}
SOMEONE = "the client"  # as an owner, until it is known whose a source is
THIRD_PARTY = "a third party"
ABOUT_MONEY = "It is about a payment or bank details, and those are never saved without you."
ABOUT_CONTACT = "It changes how the client is reached. Check it on the number that is on file."
NAMED_WITHIN = 30  # passages: how far above a statement its client may have been named
# A brief, or a page of the memory, that comes back by mail would otherwise corroborate itself.
OWN_OUTPUT = re.compile(r"Internal: not for the client|\bid: \w{10} · field: ", re.IGNORECASE)


@dataclass
class Findings:
    facts: list[Fact] = field(default_factory=list)
    dropped: list[Source] = field(default_factory=list)
    clues: list[Clue] = field(default_factory=list)
    is_subject_excluded: bool = False  # by a language model


def correspondence_of(whose: Attribution, today: date) -> Correspondence:
    """Return the item as numbered passages, each with its speaker, date and role."""
    item, book = whose.item, whose.book
    passages: list[Passage] = []
    for number, part in enumerate(whose.blocks):
        block = part.block
        passages += passages_of(
            Passage(
                text=block.text,
                voice=part.voice,
                said_on=min(block.said_on or today, item.at.date(), today),
                role="quoted" if block.quoted else "turn" if item.kind == "transcript" else "text",
                speaker=_name_of_member(part.member, block.speaker) if part.member else block.speaker.name,
                block=number,
            )
        )
    clients = tuple(book.names[client] for client in sorted(whose.clients))
    return Correspondence(tuple(passages), item.subject, book.advisor.get_full_name(), clients)


def source_of(item: Item, reader: Reader, today: date) -> Source:
    """Return the pointer to an item that its facts carry. A file's name is screened."""
    file_name = reader.redact_file_name(item.file_name)
    link = item.link if file_name == item.file_name and re.fullmatch(LINK, item.link) else ""  # it can spell the name
    return Source(kind=item.kind, ref=f"{item.ref} {file_name}".strip(), date=min(item.at.date(), today), link=link)


def find_in(whose: Attribution, reader: Reader, today: date) -> dict[Owners, Findings]:
    """Read one item, and return its facts, register rows and clues by whose they are."""
    item, schema = whose.item, reader.rules.schema
    found: dict[Owners, Findings] = defaultdict(Findings)
    file_name, subject = reader.redact_file_name(item.file_name), reader.redact_title(item.subject)
    source = source_of(item, reader, today)
    lost = {whose.owners} if (file_name, subject) != (item.file_name, item.subject) else set()

    own_output = bool(OWN_OUTPUT.search(item.new_text))
    flagged: list[str] = []
    reading = Reading()
    if not own_output:
        correspondence = correspondence_of(whose, today)
        reading = reader.read(correspondence)
        for passage, start, end in reading.flagged:
            flagged.append(correspondence.passages[passage].text[start:end])
        if reading.is_subject_excluded:
            subject = NOT_STORED
            lost.add(whose.owners)
            found[whose.owners].is_subject_excluded = True
        for excerpt in reading.excluded:
            part = whose.blocks[correspondence.passages[excerpt.passage].block]
            if part.owners.clients and not part.block.quoted:
                lost.add(part.owners)

    fields = {statement.field for statement in reading.statements}
    senders = dict.fromkeys([whose.sender, *(part.sender for part in whose.blocks)])
    sources = {sender: with_doubt(source, sender, whose, reader, fields) for sender in senders}

    def attribute(statement: Statement) -> tuple[Owners, Fact]:
        part = whose.blocks[correspondence.passages[statement.said_in].block]
        return attribute_statement(statement, correspondence, whose, sources[part.sender], reader)

    for owners, fact in map(attribute, reading.statements):
        if owners.clients:
            found[owners].facts.append(fact)
    for owners, fact in map(attribute, [statement for statement in reading.unsure if statement.tentative]):
        if owners.certain:
            found[owners].facts.append(fact)
    for owners, row in _unverified_rows(sources, whose, subject or file_name, schema):
        found[owners].facts.append(row)
    for owners in lost:
        found[owners].dropped.append(source)
    for clue in () if own_output else clues_in(whose, source, subject or file_name, reader, age=today - source.date):
        clue.quotes = [quote for quote in clue.quotes if not _shares_words(quote, flagged)]
        if not _shares_words(clue.about, flagged):
            found[whose.owners].clues.append(clue)

    if item.kind != "calendar":  # an event is registered once it is past
        # A colleague's word about a client is no contact with the client, but a file about them is theirs.
        listed = [Owners(frozenset([client])) for client in whose.present]
        if not listed and item.kind in ("document", "transcript") and (whose.owners.certain or whose.owners in found):
            listed = [whose.owners]
        source = sources[whose.sender]
        for owners in listed:
            said_by = _unproven_name(source) or _name(item.sender, whose, reader)
            for row in register(schema, source, item.identity, subject or file_name, said_by):
                found[owners].facts.append(row.but(cells=row.cells | {UNREAD: item.unread}) if item.unread else row)
    return found


def _unverified_rows(
    sources: dict[Sender, Source], whose: Attribution, title: str, schema: Schema
) -> list[tuple[Owners, Fact]]:
    """Return the row that asks whether a mail is genuine, for each client whom it is aimed at.

    It does not depend on any fact being found, so that a warning is never lost with the reader's miss.
    """
    item, owners = whose.item, whose.owners
    speaking = [whose.sender, *(part.sender for part in whose.blocks if not part.block.quoted)]
    doubted = [sources[sender] for sender in speaking if _needs_a_row(sources[sender], item)]
    if not doubted or not owners.clients:
        return []
    source = max(doubted, key=lambda source: source.is_alarming)
    row = row_of(schema.fields[UNVERIFIED_MAIL], source, item.identity, title, _unproven_name(source) or source.sender)
    is_only_mentioned = owners.is_guess and bool(whose.book.named_in(item.new_text))
    if owners.certain or is_only_mentioned or not source.is_alarming:
        return [(owners, row)]
    # A warning cannot wait for "Whose is this?". The subject can, since it may be about somebody else.
    return [(Owners(frozenset([client])), row.but(id=new_id(), text=MAY_CONCERN)) for client in sorted(owners.clients)]


def _needs_a_row(source: Source, item: Item) -> bool:
    if item.kind == "document":  # an attachment, whose mail has its own row
        return bool(source.concerns)
    return source.is_alarming or (source.doubt == "not on file" and item.kind == "email")


def _unproven_name(source: Source) -> str:
    """Return what stands for a sender who has only claimed a name, since it must not be that name."""
    if not source.is_posing:
        return ""
    if source.doubt == "failed DMARC":
        return f"{source.sender} (unverified)"
    return THIRD_PARTY if source.sender == NOT_STORED else source.sender


def _shares_words(text: str, flagged: list[str]) -> bool:
    """Return whether the text holds, or lies within, any of the remarks that a language model has flagged."""
    return bool(text) and any(remark in text or text in remark for remark in flagged)


def _name(party: Party, whose: Attribution, reader: Reader) -> str:
    """A stranger's name is screened, since it can be that of a clinic or a parish."""
    name = party.name or party.address
    is_known = whose.book.is_advisor(party) or whose.book.knows(party)
    return name if is_known or not reader.is_name_excluded(name) else THIRD_PARTY


def register(schema: Schema, source: Source, identity: str, title: str, said_by: str = "") -> list[Fact]:
    """The rows that say that a mail, meeting or document exists."""
    return [row_of(field, source, identity, title, said_by) for field in schema.register_of(source.kind)]


def key_of(kind: str, identity: str) -> str:
    """Return the key of an item's row in a register."""
    return digest(kind, identity)[:16]


def row_of(field: Field, source: Source, identity: str, title: str, said_by: str) -> Fact:
    return Fact(
        page=field.page,
        topic=field.topic,
        field=field.id,
        key=key_of(source.kind, identity),
        text=shorten(title, TEXT_LIMIT) or "(no subject)",
        cells={column.name: source.kind for column in field.columns if column.name == "channel"},
        said_by=said_by,
        date=source.date,
        learned=source.date,
        basis="observed",
        origin="source-file",
        sources=(source,),
    )


def attribute_statement(
    said: Statement, item: Correspondence, whose: Attribution, source: Source, reader: Reader
) -> tuple[Owners, Fact]:
    """Return whom a statement is about, and the candidate fact with who said it and who owes it."""
    passage = item.passages[said.said_in]
    part = whose.blocks[passage.block]
    owners = _owners(said, item, whose, part)
    client = whose.book.names[owners.certain] if owners.certain else SOMEONE
    said_by = _unproven_name(source) or _speaker(part, whose, reader) or item.advisor
    doers = {"advisor": item.advisor, "client": client, "other": said_by if part.voice == "other" else THIRD_PARTY}
    field = reader.rules.schema.fields[said.field]
    fact = candidate(said, field, source.but(date=passage.said_on), said_by=said_by, doers=doers)
    if said.person is None:
        person = _person(said, field, part, client)
    else:
        person = _person_named(said.person, field, owners, whose.book)
    basis = "observed" if source.doubt else BASES[part.voice]
    caution = said.caution or _caution_for(fact, part, whose, reader.rules)
    return owners, fact.but(person=person, basis=basis, caution=caution)


def _caution_for(fact: Fact, part: Attributed, whose: Attribution, rules: Rulebook) -> str:
    """Return why a fact that the allowlist would let through needs a card, though its sender is known."""
    if fact.topic not in rules.conflict.allowlist or fact.source.is_suspect:
        return ""
    if part.voice == "advisor":
        if whose.item.kind == "email" and (addresses := whose.namesakes_written_to):
            return f"You wrote this to {addresses[0]}, which is not the address on file."
        return ""
    if asks_for_money(fact.source.quote):
        return ABOUT_MONEY
    if not rules.conflict.unasked.with_new_contact_details and changes_contact_details(fact.source.quote):
        return ABOUT_CONTACT
    return ""


def _owners(said: Statement, item: Correspondence, whose: Attribution, part: Attributed) -> Owners:
    """Return whose a statement is. A reader can only choose among the clients whom the speaker may mean."""
    found = whose.owners_of(part, said.quote, *_text_before(said, item))
    chosen = frozenset(client for client in part.owners.clients if whose.book.names[client] == said.client)
    if not (chosen and found.clients) or part.voice == "client" or len(part.owners.clients) == 1:
        return found
    if found.certain and found.clients != chosen:  # the two disagree, so the advisor is asked
        return Owners(found.clients | chosen)
    if not found.clients <= part.owners.clients:
        return found
    return Owners(chosen, found.is_guess)


def _person_named(name: str, field: Field, owners: Owners, book: Book) -> str:
    """Return the member of the household by the name that the core system has, or nothing for the client."""
    words = set(name_of(name))
    if not words or not (field.personal or field.type == "amount"):
        return ""
    members = [member for member in book.members_of(owners.clients) if words <= set(name_of(member.name))]
    relatives = {member.name for member in members if member.role}
    holders = {member.name for member in members if not member.role}
    if holders and not any(COUPLE.search(holder) for holder in holders):
        return ""
    if len(relatives) == 1:
        return relatives.pop()
    return "" if holders else name


def _text_before(said: Statement, item: Correspondence) -> tuple[list[str], list[str]]:
    """Return the sentences before the statement in its passage, and the passages above. The nearest come first."""
    first = min(said.excerpts, default=Excerpt(said.said_in, 0, 0))
    above = item.passages[max(0, first.passage - NAMED_WITHIN) : first.passage]
    own = sentences_in(item.passages[first.passage].text[: first.start])
    return [one.text for one in reversed(own)], [one.text for one in reversed(above) if one.role != "quoted"]


def _speaker(part: Attributed, whose: Attribution, reader: Reader) -> str:
    member, speaker = part.member, part.block.speaker
    if not member:
        return _name(speaker if speaker != Party() else whose.item.sender, whose, reader)
    return _name_of_member(member, speaker)


def _name_of_member(member: Member, speaker: Party) -> str:
    """Return the name that the core system has, unless that is a couple's and only one of them speaks."""
    is_one_of_two_holders = not member.role and set() < set(name_of(speaker.name)) < set(name_of(member.name))
    return speaker.name if is_one_of_two_holders else member.name


def _person(said: Statement, field: Field, part: Attributed, client: str) -> str:
    """Return the member of the household who speaks of themselves. What they own or owe is not the client's."""
    member = part.member
    if not (member and member.role and part.voice == "client") or speaks_of_another(said.quote, client):
        return ""
    words = words_in(said.quote)
    is_theirs_alone = field.type == "amount" and not SELF.isdisjoint(words) and US.isdisjoint(words)
    return member.name if field.personal or is_theirs_alone else ""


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
        caution=said.caution,
        tentative=said.tentative,
        sources=(source.but(quote=shorten(said.quote, QUOTE_LIMIT)),),
    )


def _in_column_order(field: Field, cells: dict[str, str]) -> dict[str, str]:
    names = [*(column.name for column in field.columns), *COMMON_CELLS]
    return {name: cells[name] for name in names if cells.get(name)}
