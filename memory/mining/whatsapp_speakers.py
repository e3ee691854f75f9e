"""Gives the two speakers of a WhatsApp chat the names that the book has, where the phone had only a short one."""

from dataclasses import replace

from memory.facts.items import Item, Party
from memory.mining.who_is_who import Book
from memory.text.person_and_company_names import name_of, words_of


def with_full_names(item: Item, book: Book) -> Item:
    """Return the item with the advisor and the client by their full names, as far as the file's name shows them."""
    if item.kind != "whatsapp" or len(item.parties) != 2 or item.carriers:
        return item
    # An export is named after the other person, so the speaker who is not in its name has made it.
    title = item.file_name.replace("_", " ")
    partners = [party for party in item.parties if _is_in(party, title)]
    if len(partners) != 1 or book.is_advisor(partners[0]):
        return item
    [partner] = partners
    [exporter] = [party for party in item.parties if party != partner]

    full_names = {partner: _as_client(partner, title, book), exporter: exporter}
    if not book.who(exporter):
        full_names[exporter] = _as_advisor(exporter, book)
    blocks = tuple(replace(block, speaker=full_names[block.speaker]) for block in item.blocks)
    return replace(item, parties=tuple(full_names[party] for party in item.parties), blocks=blocks)


def _is_in(party: Party, title: str) -> bool:
    return party.name in title or set(words_of(party.name)) <= set(words_of(title))


def _as_advisor(party: Party, book: Book) -> Party:
    """Return the advisor, if this is their given name, their surname or one of them with an initial."""
    advisor = book.advisor.get_full_name()
    words = {word for word in name_of(party.name) if len(word) > 1}
    if words <= set(name_of(advisor)):
        return Party(advisor)
    return party


def _as_client(party: Party, title: str, book: Book) -> Party:
    """Return the one client whom the title names, if the party is a part of their name or only a phone number."""
    named = book.named_in(title)
    if len(named) != 1 or book.who(party):
        return party
    client_name = book.names[named.pop()]
    words = {word for word in name_of(party.name) if word.isalpha()}
    if words <= set(name_of(client_name)):
        return Party(client_name)
    return party
