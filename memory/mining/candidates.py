"""Turns what the reader finds in an item into candidate facts, sorted by whose they are."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import partial

from memory.facts.contacts import MEETINGS, WITHOUT_THE_CLIENT
from memory.facts.fact import COMMON_CELLS, HANDLING_RULE, LINK, QUOTE_LIMIT, TEXT_LIMIT, UNREAD, Basis, Fact, Source
from memory.facts.items import Item, Party
from memory.mining.attribution import AttributedBlock, Attribution, Owners
from memory.mining.directory import Book, Member
from memory.mining.fraud_signs import asks_for_money, changes_contact_details
from memory.mining.monitor_clues import clues_in
from memory.mining.names import name_of
from memory.mining.old_notes import has_run_its_course
from memory.mining.sender_warnings import with_doubt
from memory.mining.senders import Sender
from memory.mining.talks import talks_in
from memory.models import Clue
from memory.reading.reader import Reader
from memory.reading.statements import Correspondence, Excerpt, Passage, Reading, Statement, Voice
from memory.reading.structure import passages_of
from memory.sender_notices import MAY_CONCERN
from memory.text.account_names import COUPLE
from memory.text.channels import TALKS
from memory.text.grammar import SELF, US, speaks_of_another, words_in
from memory.text.sentences import sentences_in
from memory.text.strings import INTERNAL, NOT_STORED, digest, new_id, shorten
from policies.rulebook import Rulebook
from policies.rules.schema import UNVERIFIED_MAIL, Field, Schema

# A fact's basis, by who said it.
BASES: dict[Voice, Basis] = {
    "client": "client-stated",
    "advisor": "firm-confirmed",
    "other": "observed",
    "note": "observed",
}
SOMEONE = "the client"  # as the owner of an action, until it is known whose a source is
NO_AUTHOR = "the CRM"  # for a contact note that names none
THIRD_PARTY = "a third party"  # in place of a name that is unknown or must not be stored
# Why a fact needs a card although its topic is on the allowlist.
ABOUT_MONEY = "It is about a payment or bank details, and those are never saved without you."
ABOUT_CONTACT = "It changes how the client is reached. Check it on the number that is on file."
FROM_A_CHAT = "It is from an exported chat, where a name does not prove who wrote."
FROM_A_SCAN = "It was read from a scan or photo. Check its figures against the original."
NAMED_WITHIN = 30  # passages: how far above a statement its client may have been named
# Matches a brief, or a page of the memory. One that comes back by mail would otherwise corroborate itself.
REMYS_OUTPUT = re.compile(rf"{INTERNAL}|\bid: \w{{10}} · field: ", re.IGNORECASE)


@dataclass
class Findings:
    """What an item yields for one client, or for a group of whom it may concern any."""

    facts: list[Fact] = field(default_factory=list)
    dropped: list[Source] = field(default_factory=list)  # has the item's source if it has lost an excluded passage
    clues: list[Clue] = field(default_factory=list)
    is_subject_excluded: bool = False  # by a language model


def correspondence_of(attribution: Attribution, today: date) -> Correspondence:
    """Return the item as numbered passages, each with its speaker, date and role."""
    item = attribution.item
    passages: list[Passage] = []
    for number, part in enumerate(attribution.blocks):
        passages += passages_of(_block_as_passage(part, number, item, today))
    book = attribution.book
    client_names = tuple(book.names[client] for client in sorted(attribution.clients))
    return Correspondence(tuple(passages), item.subject, book.advisor.get_full_name(), client_names)


def _block_as_passage(part: AttributedBlock, number: int, item: Item, today: date) -> Passage:
    """Return a whole block as one passage, dated no later than its item or today."""
    block = part.block
    speaker = block.speaker.name
    if part.member:
        speaker = _name_of_member(part.member, block.speaker)
    said_on = min(block.said_on or today, item.at.date(), today)
    make_passage = partial(Passage, text=block.text, voice=part.voice, said_on=said_on, speaker=speaker, block=number)
    if block.quoted:
        return make_passage(role="quoted")
    if item.kind == "transcript":
        return make_passage(role="turn")
    return make_passage(role="text")


def source_of(item: Item, screened_file_name: str, today: date) -> Source:
    """Return the pointer to an item that its facts carry."""
    link = ""
    # A link can spell the file's name, so it goes if the screen has changed that.
    if screened_file_name == item.file_name and re.fullmatch(LINK, item.link):
        link = item.link
    ref = f"{item.ref} {screened_file_name}".strip()
    return Source(kind=item.kind, ref=ref, date=min(item.at.date(), today), link=link)


def find_candidates(
    attribution: Attribution, correspondence: Correspondence, reader: Reader, today: date
) -> dict[Owners, Findings]:
    """Read one item, and return its facts, register rows and clues by whose they are."""
    item = attribution.item
    found: dict[Owners, Findings] = defaultdict(Findings)
    file_name = reader.redact_file_name(item.file_name)
    subject = reader.redact_title(item.subject)
    source = source_of(item, file_name, today)

    is_remys_output = bool(REMYS_OUTPUT.search(item.new_text))
    if is_remys_output:
        reading = Reading()
    else:
        reading = reader.read(correspondence)
    if reading.is_subject_excluded:
        subject = NOT_STORED
        found[attribution.owners].is_subject_excluded = True
    title = subject or file_name

    sources = _sources_by_sender(source, attribution, reading, reader)
    for owners, fact in _stated_facts(reading, correspondence, attribution, sources, reader):
        if item.kind == "note" and has_run_its_course(fact, reader.rules.schema, today):
            continue
        found[owners].facts.append(fact)
    for owners, row in _unverified_mail_rows(sources, attribution, title, reader.rules.schema):
        found[owners].facts.append(row)

    owners_with_a_loss = _owners_of_excluded_passages(reading, correspondence, attribution)
    if reading.is_subject_excluded or subject != item.subject or file_name != item.file_name:
        owners_with_a_loss.add(attribution.owners)
    for owners in owners_with_a_loss:
        found[owners].dropped.append(source)

    if not is_remys_output:
        clues = clues_in(attribution, source, title, reader, age=today - source.date)
        for clue in _without_flagged_words(clues, reading, correspondence):
            found[attribution.owners].clues.append(clue)

    for owners in _owners_who_register(attribution, has_findings=attribution.owners in found):
        found[owners].facts += _register_rows_of_item(attribution, sources[attribution.sender], title, reader)
    return found


def _sources_by_sender(
    source: Source, attribution: Attribution, reading: Reading, reader: Reader
) -> dict[Sender, Source]:
    """Return the item's source as it comes from each of its senders, with any doubt about them."""
    fields = {statement.field for statement in reading.statements}
    senders = [attribution.sender]
    senders += [part.sender for part in attribution.blocks]
    sources = {}
    for sender in senders:
        if sender not in sources:
            sources[sender] = with_doubt(source, sender, attribution, reader, fields)
    return sources


def _stated_facts(
    reading: Reading,
    correspondence: Correspondence,
    attribution: Attribution,
    sources: dict[Sender, Source],
    reader: Reader,
) -> list[tuple[Owners, Fact]]:
    """Return the reader's statements as facts, each with its owners. A tentative one needs a certain owner."""

    def attribute(statement: Statement) -> tuple[Owners, Fact]:
        part = attribution.blocks[correspondence.passages[statement.said_in].block]
        return attribute_statement(statement, correspondence, attribution, sources[part.sender], reader)

    facts = []
    for statement in reading.statements:
        owners, fact = attribute(statement)
        if owners.clients:
            facts.append((owners, fact))
    for statement in reading.unsure:
        if statement.tentative:
            owners, fact = attribute(statement)
            if owners.certain:
                facts.append((owners, fact))
    return _with_secrets_filed(facts, attribution.book)


def _with_secrets_filed(facts: list[tuple[Owners, Fact]], book: Book) -> list[tuple[Owners, Fact]]:
    """Give a secret that could be a client's or a company's to that client, if they get all the item's other facts.

    Otherwise the brief would tell the matter, while the ban on mentioning it waited on "Whose is this?". A secret that
    could be another person's does wait.
    """
    certain = frozenset(owners.certain for owners, _ in facts if owners.certain)
    if len(certain) != 1:
        return facts
    filed = []
    for owners, fact in facts:
        is_among_owners = certain < owners.clients and not owners.is_guess
        others_are_companies = owners.clients - certain <= book.companies
        if HANDLING_RULE in fact.cells and is_among_owners and others_are_companies:
            filed.append((Owners(certain), fact))
        else:
            filed.append((owners, fact))
    return filed


def _owners_of_excluded_passages(
    reading: Reading, correspondence: Correspondence, attribution: Attribution
) -> set[Owners]:
    """Return whose words the screen has dropped. Quoted words do not count."""
    owners = set()
    for excerpt in reading.excluded:
        part = attribution.blocks[correspondence.passages[excerpt.passage].block]
        if part.owners.clients and not part.block.quoted:
            owners.add(part.owners)
    return owners


def _without_flagged_words(clues: Iterable[Clue], reading: Reading, correspondence: Correspondence) -> list[Clue]:
    """Return the clues without the quotes that a language model has flagged. One whose heading is flagged goes."""
    flagged = []
    for passage, start, end in reading.flagged:
        flagged.append(correspondence.passages[passage].text[start:end])
    kept = []
    for clue in clues:
        clue.quotes = [quote for quote in clue.quotes if not _overlaps_any(quote, flagged)]
        if not _overlaps_any(clue.about, flagged):
            kept.append(clue)
    return kept


def _overlaps_any(text: str, remarks: list[str]) -> bool:
    """Return whether the text holds, or lies within, any of the remarks."""
    return bool(text) and any(remark in text or text in remark for remark in remarks)


def _unverified_mail_rows(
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
    said_by = _label_for_unproven_sender(source) or source.sender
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


def _owners_who_register(attribution: Attribution, *, has_findings: bool) -> list[Owners]:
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


def _register_rows_of_item(attribution: Attribution, source: Source, title: str, reader: Reader) -> list[Fact]:
    """Return an item's register rows. Those of an attachment that could not be read say why."""
    item = attribution.item
    said_by = _label_for_unproven_sender(source) or _screened_name(item.sender, attribution.book, reader)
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
    names = [_speaker_name(part, attribution, reader).replace(",", "") for part in by_speaker.values()]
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


def attribute_statement(
    statement: Statement, correspondence: Correspondence, attribution: Attribution, source: Source, reader: Reader
) -> tuple[Owners, Fact]:
    """Return whom a statement is about, and the candidate fact with who said it and who owes it."""
    passage = correspondence.passages[statement.said_in]
    part = attribution.blocks[passage.block]
    owners = _owners_of_statement(statement, correspondence, attribution, part)
    client_name = SOMEONE
    if owners.certain:
        client_name = attribution.book.names[owners.certain]

    said_by = _label_for_unproven_sender(source) or _speaker_name(part, attribution, reader) or correspondence.advisor
    doers = {"advisor": correspondence.advisor, "client": client_name, "other": THIRD_PARTY}
    if part.voice == "other":
        doers["other"] = said_by
    field = reader.rules.schema.fields[statement.field]
    fact = candidate(statement, field, source.but(date=passage.said_on), said_by=said_by, doers=doers)

    if statement.person is None:
        person = _member_speaking_of_self(statement, field, part, client_name)
    else:
        person = _member_named(statement.person, field, owners, attribution.book)
    basis = BASES[part.voice]
    if source.doubt:
        basis = "observed"
    caution = statement.caution or _caution_for(fact, part, attribution, reader.rules)
    if attribution.item.is_scanned and _has_a_figure(fact):
        caution = f"{caution} {FROM_A_SCAN}".strip()
    return owners, fact.but(person=person, basis=basis, caution=caution)


def candidate(statement: Statement, field: Field, source: Source, *, said_by: str, doers: dict[str, str]) -> Fact:
    """Return a statement as a candidate fact. `doers` gives a name to each party who may owe an action."""
    owner = doers.get(statement.doer, statement.cells.get("owner", ""))
    return Fact(
        page=field.page,
        topic=field.topic,
        field=field.id,
        text=shorten(statement.text, TEXT_LIMIT),
        amount=statement.amount,
        due=statement.due,
        cells=_in_column_order(field, statement.cells | {"owner": owner}),
        said_by=said_by,
        date=statement.happened or source.date,
        learned=source.date,
        basis="observed",
        origin="source-file",
        extractor=statement.extractor,
        caution=statement.caution,
        tentative=statement.tentative,
        sources=(source.but(quote=shorten(statement.quote, QUOTE_LIMIT)),),
    )


def with_owner_renamed(fact: Fact, old_name: str, new_name: str) -> Fact:
    """Return the fact with a new name for who owes it, if it had the old one."""
    if fact.cells.get("owner") == old_name:
        return fact.but(cells=fact.cells | {"owner": new_name})
    return fact


def _in_column_order(field: Field, cells: dict[str, str]) -> dict[str, str]:
    """Return the filled cells that the field can hold, in the order of its columns."""
    names = [column.name for column in field.columns]
    names += COMMON_CELLS
    return {name: cells[name] for name in names if cells.get(name)}


def _has_a_figure(fact: Fact) -> bool:
    return bool(fact.amount or fact.due) or any(map(str.isdigit, fact.text + fact.source.quote))


def _caution_for(fact: Fact, part: AttributedBlock, attribution: Attribution, rules: Rulebook) -> str:
    """Return why a fact that the allowlist would let through needs a card, though its sender is known."""
    if fact.topic not in rules.conflict.allowlist or fact.source.is_suspect:
        return ""
    if attribution.item.kind == "whatsapp":
        return FROM_A_CHAT
    if part.voice == "advisor":
        if attribution.item.kind == "email":
            addresses = attribution.namesakes_written_to
            if addresses:
                return f"You wrote this to {addresses[0]}, which is not the address on file."
        return ""
    if asks_for_money(fact.source.quote):
        return ABOUT_MONEY
    if not rules.conflict.unasked.with_new_contact_details and changes_contact_details(fact.source.quote):
        return ABOUT_CONTACT
    return ""


def _owners_of_statement(
    statement: Statement, correspondence: Correspondence, attribution: Attribution, part: AttributedBlock
) -> Owners:
    """Return whose a statement is. A reader can only choose among the clients whom the speaker may mean."""
    sentences_before, passages_above = _text_before(statement, correspondence)
    by_rules = attribution.owners_of(part, statement.quote, sentences_before, passages_above)
    possible = part.owners.clients
    by_reader = frozenset(client for client in possible if attribution.book.names[client] == statement.client)

    reader_has_a_say = by_reader and by_rules.clients and part.voice != "client" and len(possible) > 1
    if not reader_has_a_say:
        return by_rules
    if by_rules.certain and by_rules.clients != by_reader:  # the two disagree, so the advisor is asked
        return Owners(by_rules.clients | by_reader)
    if not by_rules.clients <= possible:
        return by_rules
    return Owners(by_reader, by_rules.is_guess)


def _text_before(statement: Statement, correspondence: Correspondence) -> tuple[list[str], list[str]]:
    """Return the sentences before the statement in its passage, and the passages above. The nearest come first."""
    first = min(statement.excerpts, default=Excerpt(statement.said_in, 0, 0))
    lead_in = correspondence.passages[first.passage].text[: first.start]
    sentences_before = [sentence.text for sentence in reversed(sentences_in(lead_in))]
    above = correspondence.passages[max(0, first.passage - NAMED_WITHIN) : first.passage]
    passages_above = [passage.text for passage in reversed(above) if passage.role != "quoted"]
    return sentences_before, passages_above


def _member_named(name: str, field: Field, owners: Owners, book: Book) -> str:
    """Return the member of the household by the name that the core system has, or nothing for the client."""
    words = set(name_of(name))
    if not words or not (field.personal or field.type == "amount"):
        return ""
    relatives = set()
    holders = set()
    for member in book.members_of(owners.clients):
        if not words <= set(name_of(member.name)):
            continue
        if member.role:
            relatives.add(member.name)
        else:
            holders.add(member.name)

    if holders and not any(map(COUPLE.search, holders)):  # it is the account's only holder
        return ""
    if len(relatives) == 1:
        return relatives.pop()
    if holders:
        return ""
    return name


def _member_speaking_of_self(statement: Statement, field: Field, part: AttributedBlock, client_name: str) -> str:
    """Return the member of the household who speaks of themselves. What they own or owe is not the client's."""
    member = part.member
    if not member or not member.role or part.voice != "client":
        return ""
    if speaks_of_another(statement.quote, client_name):
        return ""
    words = words_in(statement.quote)
    says_i_and_not_we = not SELF.isdisjoint(words) and US.isdisjoint(words)
    if field.personal or (field.type == "amount" and says_i_and_not_we):
        return member.name
    return ""


def _label_for_unproven_sender(source: Source) -> str:
    """Return what stands for a sender who has only claimed a name, since it must not be that name."""
    if not source.is_posing:
        return ""
    if source.doubt == "failed DMARC":
        return f"{source.sender} (unverified)"
    if source.sender == NOT_STORED:
        return THIRD_PARTY
    return source.sender


def _speaker_name(part: AttributedBlock, attribution: Attribution, reader: Reader) -> str:
    """Return the name of a block's speaker, or of the item's sender if the block has none."""
    speaker = part.block.speaker
    if part.member:
        return _name_of_member(part.member, speaker)
    if speaker == Party():
        speaker = attribution.item.sender
    return _screened_name(speaker, attribution.book, reader)


def _screened_name(party: Party, book: Book, reader: Reader) -> str:
    """Return a party's name as it may be stored. A stranger's is screened, since it can be a clinic's or a parish's."""
    name = party.name or party.address
    is_known = book.is_advisor(party) or book.knows(party)
    if is_known or not reader.is_name_excluded(name):
        return name
    return THIRD_PARTY


def _name_of_member(member: Member, speaker: Party) -> str:
    """Return the name that the core system has, unless that is a couple's and only one of them speaks."""
    if member.role:
        return member.name
    speaker_words = set(name_of(speaker.name))
    if speaker_words and speaker_words < set(name_of(member.name)):
        return speaker.name
    return member.name
