"""Turns what the reader finds in an item into candidate facts, sorted by whose they are."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from memory.facts.fact import LINK, Fact, Source
from memory.facts.items import Item
from memory.mining.attribution import Attribution, Owners, with_secrets_filed
from memory.mining.long_past_tasks import has_run_its_course
from memory.mining.monitor_clues import clues_in
from memory.mining.register_rows import REMYS_OUTPUT, owners_who_register, register_rows_of_item, unverified_mail_rows
from memory.mining.said_by import with_doubt
from memory.mining.sender_trust import Sender
from memory.mining.statement_to_fact import attribute_statement
from memory.models import Clue
from memory.reading.reader import Reader
from memory.reading.statements import Correspondence, Reading, Statement
from memory.text.markers import NOT_STORED


@dataclass
class Findings:
    """What an item yields for one client, or for a group of whom it may concern any."""

    facts: list[Fact] = field(default_factory=list)
    past_tasks: list[Fact] = field(default_factory=list)  # of old notes, which go straight to history
    dropped: list[Source] = field(default_factory=list)  # has the item's source if it has lost an excluded passage
    clues: list[Clue] = field(default_factory=list)
    is_subject_excluded: bool = False  # by a language model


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
        if item.kind != "note" or not has_run_its_course(fact, reader.rules.schema, today):
            found[owners].facts.append(fact)
        elif owners.certain and fact.field in reader.rules.schema.open_item_fields:
            found[owners].past_tasks.append(fact)
    for owners, row in unverified_mail_rows(sources, attribution, title, reader.rules.schema):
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

    for owners in owners_who_register(attribution, has_findings=attribution.owners in found):
        found[owners].facts += register_rows_of_item(attribution, sources[attribution.sender], title, reader)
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
    return with_secrets_filed(facts, attribution.book)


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
