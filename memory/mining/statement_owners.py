"""Decides which client a statement is about, and which member of their household."""

from memory.facts.fact import HANDLING_RULE, Fact
from memory.mining.attribution import AttributedBlock, Attribution, Owners
from memory.mining.name_words import name_of
from memory.mining.who_is_who import Book
from memory.reading.statements import Correspondence, Excerpt, Statement
from memory.text.account_names import COUPLE
from memory.text.grammar import SELF, US, speaks_of_another, words_in
from memory.text.sentences import sentences_in
from policies.rules.schema import Field

NAMED_WITHIN = 30  # passages: how far above a statement its client may have been named


def owners_of_statement(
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


def with_secrets_filed(facts: list[tuple[Owners, Fact]], book: Book) -> list[tuple[Owners, Fact]]:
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


def member_named(name: str, field: Field, owners: Owners, book: Book) -> str:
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


def member_speaking_of_self(statement: Statement, field: Field, part: AttributedBlock, client_name: str) -> str:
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
