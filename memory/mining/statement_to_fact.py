"""Makes a candidate fact of one statement, with who said it, who owes it and why it may need a card."""

from memory.facts.fact import BY_LANGUAGE_MODEL, COMMON_CELLS, TEXT_LIMIT, Fact, Source
from memory.facts.quotes import QUOTE_LIMIT
from memory.mining.attribution import AttributedBlock, Attribution, Owners, owners_of_statement
from memory.mining.fraud_signs import asks_for_money, changes_contact_details
from memory.mining.said_by import BASES, THIRD_PARTY, label_for_unproven_sender, speaker_name
from memory.mining.who_is_who import Book
from memory.reading.reader import Reader
from memory.reading.statements import Correspondence, Statement
from memory.text import grammar
from memory.text.grammar import SELF, US, speaks_of_another, words_in
from memory.text.person_and_company_names import COUPLE, name_of
from memory.text.shortening import shorten
from policies.rulebook import Rulebook
from policies.rules.schema import Field

SOMEONE = "the client"  # as the owner of an action, until it is known whose a source is
# Why a fact needs a card although its topic is on the allowlist.
ABOUT_MONEY = "It is about a payment or bank details, and those are never saved without you."
ABOUT_CONTACT = "It changes how the client is reached. Check it on the number that is on file."
FROM_A_CHAT = "It is from an exported chat, where a name does not prove who wrote."
FROM_A_SCAN = "It was read from a scan or photo. Check its figures against the original."


def attribute_statement(
    statement: Statement, correspondence: Correspondence, attribution: Attribution, source: Source, reader: Reader
) -> tuple[Owners, Fact]:
    """Return whom a statement is about, and the candidate fact with who said it and who owes it."""
    passage = correspondence.passages[statement.said_in]
    part = attribution.blocks[passage.block]
    owners = owners_of_statement(statement, correspondence, attribution, part)
    client_name = SOMEONE
    if owners.certain:
        client_name = attribution.book.names[owners.certain]

    said_by = label_for_unproven_sender(source) or speaker_name(part, attribution, reader) or correspondence.advisor
    doers = {"advisor": correspondence.advisor, "client": client_name, "other": THIRD_PARTY}
    if part.voice == "other":
        doers["other"] = said_by
    field = reader.rules.schema.fields[statement.field]
    fact = candidate(statement, field, source.but(date=passage.said_on), said_by=said_by, doers=doers)

    if statement.person is None:
        person = _member_speaking_of_self(statement, field, part, client_name)
    else:
        person = _member_named(statement.person, field, owners, attribution.book)
    if not person and not source.is_posing and _is_anothers_i(fact, field, part):
        fact = fact.but(text=shorten(f"{said_by} says: {fact.text}", TEXT_LIMIT))
    basis = BASES[part.voice]
    if source.doubt:
        basis = "observed"
    caution = statement.caution or _caution_for(fact, part, attribution, reader.rules)
    if attribution.item.is_scanned and _has_a_figure(fact):
        caution = f"{caution} {FROM_A_SCAN}".strip()
    return owners, fact.but(person=person, basis=basis, caution=caution)


def _is_anothers_i(fact: Fact, field: Field, part: AttributedBlock) -> bool:
    """Return whether the fact has the "I" or "my" of a third party, which on a page would read as the client's."""
    if part.voice != "other" or field.ownership == "mirror" or field.topic == "actions":
        return False
    if fact.extractor.startswith(BY_LANGUAGE_MODEL) or fact.said_by == THIRD_PARTY:
        return False
    return not grammar.SELF.isdisjoint(grammar.personal_words_in(fact.text))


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
