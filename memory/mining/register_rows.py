"""Makes the rows that stand for a whole item: in the interaction log, among the meetings and among the documents."""

import re

from memory.facts.contact_history import MEETINGS, WITHOUT_THE_CLIENT
from memory.facts.fact import TEXT_LIMIT, UNREAD, Fact, Source
from memory.facts.fraud_warnings import MAY_CONCERN
from memory.facts.items import Item
from memory.mining.attribution import Attribution, Owners
from memory.mining.said_by import NO_AUTHOR, label_for_unproven_sender, screened_name, speaker_name
from memory.mining.sender_trust import Sender
from memory.mining.talks_in_documents import talks_in
from memory.reading.reader import Reader
from memory.text.contact_channels import TALKS
from memory.text.digests_and_ids import digest, new_id
from memory.text.grammar import words_in
from memory.text.markers import INTERNAL
from memory.text.shortening import shorten
from policies.rules.schema import UNVERIFIED_MAIL, Field, Schema

# Matches a brief, or a page of the memory. One that comes back by mail would otherwise corroborate itself.
REMYS_OUTPUT = re.compile(rf"{INTERNAL}|\bid: \w{{10}} · field: ", re.IGNORECASE)


def unverified_mail_rows(
    sources: dict[Sender, Source], attribution: Attribution, title: str, schema: Schema
) -> list[tuple[Owners, Fact]]:
    """Return the row that asks whether a mail is genuine, for each client whom it is aimed at.

    It does not depend on any fact being found, so that a warning is never lost with the reader's miss.
    """
    item = attribution.item
    owners = attribution.owners
    senders = [attribution.sender]
    senders += [part.sender for part in attribution.new_blocks]
    doubted = [sources[sender] for sender in senders if _needs_verifying(sources[sender], item)]
    if not doubted or not owners.clients:
        return []

    source = max(doubted, key=lambda source: source.is_alarming)
    said_by = label_for_unproven_sender(source) or source.sender
    row = _row_for_item(schema.fields[UNVERIFIED_MAIL], source, item.identity, title, said_by)
    is_only_mentioned = owners.is_guess and bool(attribution.book.named_in(item.new_text))
    if owners.certain or is_only_mentioned or not source.is_alarming:
        return [(owners, row)]

    # A warning cannot wait for "Whose is this?". The subject can, since it may be about somebody else.
    rows = []
    for client in sorted(owners.clients):
        rows.append((Owners(frozenset([client])), row.but(id=new_id(), text=MAY_CONCERN)))
    return rows


def _needs_verifying(source: Source, item: Item) -> bool:
    """Return whether the advisor should be asked if the item is genuine."""
    if item.kind == "document":  # an attachment, whose mail has its own row
        return bool(source.concerns)
    return source.is_alarming or (source.doubt == "not on file" and item.kind == "email")


def owners_who_register(attribution: Attribution, *, has_findings: bool) -> list[Owners]:
    """Return in whose registers the item is listed."""
    kind = attribution.item.kind
    if kind == "calendar":  # an event is registered once it is past
        return []
    if attribution.present:
        return [Owners(frozenset([client])) for client in attribution.present]
    # A colleague's word about a client is no contact with the client, but a file about them is theirs.
    if kind in ("document", "transcript") and (attribution.owners.certain or has_findings):
        return [attribution.owners]
    return []


def register_rows_of_item(attribution: Attribution, source: Source, title: str, reader: Reader) -> list[Fact]:
    """Return an item's register rows. Those of an attachment that could not be read say why."""
    item = attribution.item
    said_by = label_for_unproven_sender(source) or screened_name(item.sender, attribution.book, reader)
    if item.kind == "transcript":
        said_by = _speakers_of(attribution, reader)
    if item.kind == "note":
        return _rows_of_note(item, source, title, said_by, reader.rules.schema)
    rows = register(reader.rules.schema, source, item.identity, title, said_by)
    if item.unread:
        return [row.but(cells=row.cells | {UNREAD: item.unread}) for row in rows]
    if item.kind == "transcript" and _is_among_others(attribution):
        return [row.but(cells=row.cells | {"channel": WITHOUT_THE_CLIENT}) for row in rows]
    return rows + _rows_of_talks(item, source, title, reader.rules.schema)


def _is_among_others(attribution: Attribution) -> bool:
    """Return whether the advisor speaks only with people whose full names show that they are of no household."""
    book = attribution.book
    speakers = {block.speaker for block in attribution.item.blocks}
    others = [speaker for speaker in speakers if not book.is_advisor(speaker)]
    if attribution.present or not others:
        return False
    for speaker in others:
        has_a_full_name = sum(word.isalpha() for word in words_in(speaker.name)) > 1  # unlike "Speaker 2"
        if not has_a_full_name or book.who(speaker) or book.hinted_in(speaker.name, ()):
            return False
    return True


def _speakers_of(attribution: Attribution, reader: Reader) -> str:
    """Return the names of all who speak in a transcript, with commas between them."""
    by_speaker = {part.block.speaker: part for part in attribution.blocks if part.block.speaker.name}
    names = [speaker_name(part, attribution, reader).replace(",", "") for part in by_speaker.values()]
    return shorten(", ".join(dict.fromkeys(names)), TEXT_LIMIT)


def _rows_of_note(item: Item, source: Source, title: str, author: str, schema: Schema) -> list[Fact]:
    """Return a contact note's row in the interaction log, and one among the meetings if people met or spoke."""
    fields = schema.register_of(item.kind)
    if item.channel in TALKS and MEETINGS in schema.fields:
        fields.append(schema.fields[MEETINGS])
    if not title:
        title = "Note in the CRM" if author == NO_AUTHOR else f"Note by {author}"
    identity = f"{item.identity} {item.channel} {title}"
    rows = [_row_for_item(field, source, identity, title, author) for field in fields]
    return [row.but(cells={"channel": item.channel}) for row in rows]


def _rows_of_talks(item: Item, source: Source, title: str, schema: Schema) -> list[Fact]:
    """Return a row among the meetings for each call or visit of which the item is the note."""
    if MEETINGS not in schema.fields or REMYS_OUTPUT.search(item.new_text):
        return []
    rows = []
    for talk in talks_in(item, source.date):
        cited = source.but(date=talk.day) if talk.is_entry else source
        # A note that is edited and read again keeps its row.
        row = _row_for_item(schema.fields[MEETINGS], cited, f"{item.file_name} {talk.day}", title, "")
        rows.append(row.but(date=talk.day, cells={"channel": talk.channel}))
    return rows


def register(schema: Schema, source: Source, identity: str, title: str, said_by: str = "") -> list[Fact]:
    """Return the rows that say that a mail, meeting or document exists, one for each register that lists its kind."""
    return [_row_for_item(field, source, identity, title, said_by) for field in schema.register_of(source.kind)]


def register_key(kind: str, identity: str) -> str:
    """Return the key of an item's row in a register."""
    return digest(kind, identity)[:16]


def _row_for_item(field: Field, source: Source, identity: str, title: str, said_by: str) -> Fact:
    """Return the row that stands for a whole item in one field."""
    cells: dict[str, str] = {}
    for column in field.columns:
        if column.name == "channel":
            cells[column.name] = source.kind
    return Fact(
        page=field.page,
        topic=field.topic,
        field=field.id,
        key=register_key(source.kind, identity),
        text=shorten(title, TEXT_LIMIT) or "(no subject)",
        cells=cells,
        said_by=said_by,
        date=source.date,
        learned=source.date,
        basis="observed",
        origin="source-file",
        sources=(source,),
    )
