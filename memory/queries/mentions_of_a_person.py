"""Finds the mentions of one person, and tells those that are certain from those that may mean someone else."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db.models import QuerySet

from memory.models import Client
from memory.models.contents import FactRow
from memory.queries.phrases_in_folders import MAIL_ADDRESS, Search, folders_with, hits_in, spellings_of
from memory.text.folding import fold
from memory.text.grammar import Span
from memory.text.phrase_search import WORD, Phrases

# The two doubts that are shown beside a mention.
SHARED = "Another client has this name or address."
PART_OF_A_NAME = "Only a part of the name stands here, so it may be someone else."
TITLES = ("mr", "mrs", "ms", "dr", "prof", "herr", "herrn", "frau", "monsieur", "madame", "mme", "signor", "signora")
# The word or initial that ends a text, perhaps with a particle after it: "Anna ", "A. ", "Anna von ".
WORD_BEFORE = re.compile(r"(?:([^\W\d_]+)[ -]|\b([^\W\d_])\. ?)(?:(?:von|van|de|di|da) )?$")
# What follows a surname in "Frei-Keller", "Frei & Co" or "Frei AG".
FIRM_OR_DOUBLE_NAME = re.compile(r"-[A-ZÀ-Ý]| (?:&|(?:AG|SA|GmbH|Ltd|Inc|Holding|Group|Stiftung|Foundation)\b)")
# The next word, after a space or a hyphen.
WORD_AFTER = re.compile(r"[ -]([^\W\d_]{2,})")
Member = tuple[str, dict[str, Any]]  # a client's id, and the stored row of someone in their household


class PersonSearch:
    """Searches for a person who is known by names and mail addresses.

    `own` are the ids of the folders that are the person's own. `bearers` has, for each name, the clients who have it.
    """

    def __init__(self, names: Sequence[str], own: Collection[str] = ()) -> None:
        self.names = list(names)
        self._own = own
        self._identities = identities()
        self._full_names = [name for name in names if "@" not in name and len(name.split()) > 1]
        self.bearers = {name: self._bearers_of(name) for name in names}
        members = list(FactRow.objects.filter(field="household", until=None).values_list("client", "data"))
        self._households = self._households_with_them(members)
        self._borne_by_relatives = self._single_names_of_others(members)

    @property
    def namesakes(self) -> list[str]:
        """The ids of the other clients who have one of the names or addresses themselves."""
        return sorted(set().union(*self.bearers.values()).difference(self._own))

    def folders(self, among: QuerySet[Client]) -> list[Client]:
        """Return the other folders that may mention the person, if only by a given name."""
        others = among.exclude(pk__in=self._own)
        named = [client.id for client in folders_with(self.names, others)]
        relatives: set[str] = set()
        for name in self._full_names:
            surname = name.split()[-1]
            relatives |= self._bearers_of(surname)
        return list(others.filter(pk__in={*named, *self._households, *relatives}).order_by("pk"))

    def searches(self, texts: Sequence[str], client_id: str | None = None) -> list[Search]:
        """Return the searches for the texts of one folder, row or file, the most certain first."""
        shared = []  # with another client
        single = []  # of one word
        whole = []
        for name in self.names:
            if client_id in self.bearers[name]:
                continue  # in a client's folder, their own name means that client
            if self.bearers[name].difference(self._own):
                shared.append(name)
            elif len(WORD.findall(name)) == 1:
                single.append(name)
            else:
                whole.append(name)

        searches = [Search(Phrases(whole).spans_in), Search(Phrases(shared).spans_in, SHARED)]
        unshared_single = [name for name in single if name not in self._borne_by_relatives]
        searches.append(_by_single_name(unshared_single, texts, searches))
        searches.append(Search(Phrases(single).spans_in, PART_OF_A_NAME))
        if client_id:
            searches += self._by_given_name(client_id)
        return searches

    def _by_given_name(self, client_id: str) -> list[Search]:
        """Return the searches for the person's given name in one client's folder.

        In the folder of their own household, "Lena" is Lena Keller, unless another surname follows.
        """
        given = []
        for name in self._households.get(client_id, self._full_names):
            word = _given_name_in(name)
            if word:
                given.append(word.title())
        holder = self._identities.get(client_id, [])
        phrases = Phrases(name for name in given if not Phrases([name]).occur_in(holder))

        def standing_alone(text: str) -> list[Span]:
            return [span for span in phrases.spans_in(text) if not _has_a_surname(text, span, given)]

        anywhere = Search(phrases.spans_in, PART_OF_A_NAME)
        if client_id in self._households:
            return [Search(standing_alone), anywhere]
        return [anywhere]

    def _bearers_of(self, name: str) -> set[str]:
        """Return the ids of the clients who have this name or mail address themselves."""
        if "@" in name:
            address = name.casefold()
            return {client for client, known in self._identities.items() if address in known}
        phrases = Phrases([name.title()])
        bearers = set()
        for client, known in self._identities.items():
            if phrases.occur_in([spelling.title() for spelling in known if "@" not in spelling]):
                bearers.add(client)
        return bearers

    def _households_with_them(self, members: list[Member]) -> dict[str, list[str]]:
        """Return, by client, the names under which the person has stood in that client's household."""
        phrases = Phrases(name for name in self.names if len(WORD.findall(name)) > 1)
        households = defaultdict(list)
        for client, data in members:
            if phrases.occur_in([data["text"], data["cells"].get("email", "")]):
                households[client].append(data["text"])
        return dict(households)

    def _single_names_of_others(self, members: list[Member]) -> set[str]:
        """Return those of the names that some other member of a household has too."""
        whole = Phrases(self._full_names)
        others = [data["text"] for _, data in members if not whole.occur_in(data["text"])]
        return {name for name in self.names if " " not in name and Phrases([name]).occur_in(others)}


def identities() -> dict[str, list[str]]:
    """Return each client's names, and in lower case the mail addresses that the core system has had for them."""
    known = {client: spellings_of(name) for client, name in Client.objects.values_list("pk", "name")}
    rows = FactRow.objects.filter(field="email", until=None, data__origin="core-sync")
    for client, data in rows.values_list("client", "data"):
        known[client] += MAIL_ADDRESS.findall(data["text"].casefold())
    return known


def _by_single_name(names: list[str], texts: Iterable[str], before: list[Search]) -> Search:
    """Return the search for names of one word, which runs after the searches `before`.

    It has a doubt once such a name stands in somebody else's name, since it may then mean them throughout the texts.
    """
    search = Search(Phrases(names).spans_in)
    if not names:
        return search
    for text in texts:
        for found_by, spans in hits_in(text, [*before, search]):
            if found_by is search and any(_is_in_a_longer_name(text, span) for span in spans):
                return Search(search.spans_in, PART_OF_A_NAME)
    return search


def _is_in_a_longer_name(text: str, span: Span) -> bool:
    """Return whether the name at this place is part of a firm's name or of somebody's full name."""
    start, end = span
    if FIRM_OR_DOUBLE_NAME.match(text, end):
        return True
    before = WORD_BEFORE.search(text[max(0, start - 40) : start])
    if not before:
        return False
    word = before[1] or before[2]
    return word[0].isupper() and fold(word) not in TITLES


def _has_a_surname(text: str, span: Span, given_names: list[str]) -> bool:
    """Return whether a capitalised word follows the given name at this place. After "Lenas" it is no surname."""
    start, end = span
    is_genitive = fold(text[start:end]) not in map(fold, given_names)
    after = WORD_AFTER.match(text, end)
    return after is not None and after[1][0].isupper() and not is_genitive


def _given_name_in(name: str) -> str:
    """Return the first word of a name that is neither a title nor an initial, or an empty string."""
    for word in name.split():
        if len(word) > 2 and fold(word.rstrip(".")) not in TITLES:
            return word
    return ""
