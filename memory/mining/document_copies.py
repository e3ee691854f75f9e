"""Finds the mails that brought a copy of a document in the register."""

from memory.facts.fact import COPY_RECEIVED, Fact, Source
from memory.mining.copy_holders import RELATIVES, THE_CLIENT
from memory.mining.monitor_clues import as_words
from memory.mining.name_words import is_company, name_of, words_of
from memory.models import Client, Clue
from memory.text.account_names import people_in
from memory.text.strings import fold
from memory.text.word_list import names_any
from policies.rules.doc_expiry import Copies


def copies_by_mail(
    document: Fact, client: Client, household: list[Fact], mails: list[Clue], policy: Copies
) -> list[Source]:
    """Return a source for each of the mails that brought a copy of the document, for the person who holds it."""
    holder = _holder_of(document, client, household)
    return _copies_of(document, [mail for mail in mails if mail.source.note == holder], policy)


def _holder_of(document: Fact, client: Client, household: list[Fact]) -> str | None:
    """Return whose document the register says it is, as a clue names them. Return None if that is in doubt."""
    if is_company(client.name):
        return THE_CLIENT
    people = {name_of(person) for person in people_in(client.name)}
    is_joint = len(people) > 1
    others = {name_of(member.text) for member in household} - people
    if is_joint:
        others |= people
    named = {name[0] for name in others if name} & set(words_of(document.text))
    if len(named) == 1:
        return named.pop()
    if named or RELATIVES.search(fold(document.text)):
        return None
    return THE_CLIENT


def _copies_of(document: Fact, mails: list[Clue], policy: Copies) -> list[Source]:
    """Return a source for each mail that names the document, in its text or in an attachment's name."""
    names = _names_of(document, policy)
    copies = []
    for mail in mails:
        file_names = mail.about.split("\n")[1:]  # the first line is the subject
        quotes = [quote for quote in mail.quotes if names_any(quote, names)]
        quotes += [file_name for file_name in file_names if names_any(as_words([file_name]), names)]
        if quotes:
            copies.append(mail.source.but(quote=quotes[0], note=COPY_RECEIVED))
    return copies


def _names_of(document: Fact, policy: Copies) -> tuple[str, ...]:
    """Return the document's name in the register, and the policy's other names for its kind."""
    names = [document.text]
    for kind in policy.names:
        spellings = (kind.document, *kind.also_named)
        if names_any(document.text, spellings):
            names += spellings
    return tuple(names)
