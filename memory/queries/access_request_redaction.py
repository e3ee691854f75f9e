"""Takes the other clients out of the export that answers one person's access request."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from memory.models import Client
from memory.models.contents import FactRow
from memory.queries.mentions_of_a_person import TITLES
from memory.queries.phrases_in_folders import SHORTEST_SURNAME, spellings_of
from memory.text.grammar import Span
from memory.text.mail_addresses import addresses_in
from memory.text.phrase_search import WORD, Phrases, pieces_of
from policies.rules.schema import CONFIRMED_ADDRESSES

WITHHELD_NAME = "[withheld]"  # It does not say why, since being a client is the secret.
POSSIBLE_ID = re.compile(r"\w+(?:[-.]\w+)*")
SHORTEST_NUMERIC_ID = 5  # digits. A shorter number is more likely a day, a year or a count.


class OtherClientsFilter:
    """Withholds the names, mail addresses and ids of the clients and their households, except the person's own.

    `names` are the person's names and addresses, and `own` the ids of their folders.
    """

    def __init__(self, names: Collection[str], own: Collection[str]) -> None:
        self._persons_names = list(names)
        self._names: dict[str, set[str]] = defaultdict(set)  # by client
        self._addresses: dict[str, set[str]] = defaultdict(set)
        self._load_households()
        self._ids = {client_id for client_id in self._names if client_id not in own and _is_distinctive(client_id)}

        everyone = set().union(*self._names.values())
        addresses = set().union(*self._addresses.values())
        surnames = _surnames_in(everyone)
        with_a_title = [f"{title.title()} {surname}" for title in TITLES for surname in surnames]
        surname_first = [" ".join([*name.split()[-1:], *name.split()[:-1]]) for name in everyone]
        self._in_full = Phrases([*everyone, *surname_first, *with_a_title, *addresses])
        self._surnames = Phrases(surnames)

    def hide_in_own_folder(self, data: Any, client_id: str, own_words: Collection[str]) -> Any:
        """Return JSON data from the person's own folder, without the other clients.

        Their household and what they said themselves stay whole, since a gap there would show who is a client.
        """
        household = {*self._persons_names, *self._names[client_id]}
        with_a_title = [f"{title} {surname}" for title in TITLES for surname in _surnames_in(household)]
        # A bare name among their words must not spare that name in what others have said.
        sentences = [words for words in own_words if WORD.search(_withhold(words, self._in_full.spans_in(words), ""))]
        kept = Phrases([*household, *with_a_title, *self._addresses[client_id], *sentences])
        return self._hide(data, [self._in_full], kept)

    def hide_elsewhere(self, data: Any, client_id: str) -> Any:
        """Return JSON data from another client's folder or from none, without any client but the person.

        A surname is enough to give someone away here, and so is a given name in its own household's folder.
        """
        persons_parts = _parts_of(self._persons_names)
        households_parts = _parts_of(self._names[client_id]) - persons_parts
        kept = Phrases([*self._persons_names, *persons_parts])
        return self._hide(data, [self._in_full, self._surnames, Phrases(households_parts)], kept)

    def _load_households(self) -> None:
        """Note each name and address that a client or a member of their household has ever had."""
        for client_id, name in Client.objects.values_list("pk", "name"):
            self._names[client_id].update(spellings_of(name))
        rows = FactRow.objects.filter(field__in=("name", "household", "email", CONFIRMED_ADDRESSES), until=None)
        rows = rows.filter(status__in=("current", "history"))
        for client_id, field, data in rows.values_list("client", "field", "data").iterator():
            if field in ("name", "household"):
                self._names[client_id].update(spellings_of(data["text"]))
                self._addresses[client_id].update(addresses_in(data["cells"].get("email", "")))
            else:
                self._addresses[client_id].update(addresses_in(data["text"]))

    def _hide(self, data: Any, hidden: list[Phrases], kept: Phrases) -> Any:
        """Withhold the ids and the hidden phrases in every string, unless they stand within a kept phrase."""
        if isinstance(data, dict):
            return {key: self._hide(part, hidden, kept) for key, part in data.items()}
        if isinstance(data, list):
            return [self._hide(part, hidden, kept) for part in data]
        if not isinstance(data, str):
            return data
        found = [match.span() for match in POSSIBLE_ID.finditer(data) if match[0] in self._ids]
        for phrases in hidden:
            found += phrases.spans_in(data)
        if not found:
            return data
        kept_spans = kept.spans_in(data)
        spans = []
        for start, end in found:
            if not any(first <= start and end <= last for first, last in kept_spans):
                spans.append((start, end))
        return _withhold(data, spans, WITHHELD_NAME)


def _withhold(text: str, spans: list[Span], mark: str) -> str:
    """Return the text with the mark in place of each span."""
    return "".join(mark if is_covered else piece for piece, is_covered in pieces_of(text, spans))


def _is_distinctive(client_id: str) -> bool:
    """Return whether the id can be told from an ordinary number."""
    return not client_id.isdigit() or len(client_id) >= SHORTEST_NUMERIC_ID


def _surnames_in(names: Iterable[str]) -> set[str]:
    """Return the last word of each name."""
    last_words = []
    for name in names:
        last_words += name.split()[-1:]
    return _parts_of(last_words)


def _parts_of(names: Iterable[str]) -> set[str]:
    """Return the words of the names that can stand for someone by themselves, each with a capital."""
    parts = set()
    for name in names:
        if "@" in name:
            continue
        for word in name.split():
            if len(word) >= SHORTEST_SURNAME:
                parts.add(word.title())
    return parts
