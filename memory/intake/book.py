"""Who is who among one advisor's clients."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from memory.access import book_of
from memory.facts.items import Party
from memory.facts.people import COUPLE
from memory.facts.text import digest, fold
from memory.models import Client, FactRow

WORD = re.compile(r"[^\W_]+")
TITLES = {
    "dr",
    "prof",
    "mr",
    "mrs",
    "ms",
    "herr",
    "herrn",
    "frau",
    "m",
    "mme",
    "monsieur",
    "madame",
    "signor",
    "signora",
}
LONGEST_NAME = 7  # words
Name = tuple[str, ...]


@dataclass(frozen=True)
class Member:
    client: str
    name: str
    role: str = ""  # empty for the client


class Book:
    def __init__(self, advisor: User, clients: QuerySet[Client] | None = None) -> None:
        self.advisor, clients = advisor, book_of(advisor) if clients is None else clients
        self.names = dict(clients.values_list("pk", "name"))
        self._by_address: dict[str, set[Member]] = defaultdict(set)
        self._by_name: dict[Name, set[Member]] = defaultdict(set)
        self._by_word: dict[str, set[str]] = defaultdict(set)
        self._by_surname: dict[str, set[str]] = defaultdict(set)
        self._by_client: dict[str, set[Member]] = defaultdict(set)
        self._own_name = name_of(advisor.get_full_name())
        for client, name in self.names.items():
            self._enter(Member(client, name))
        rows = FactRow.objects.filter(client__in=clients, until=None, status="current")
        for row in rows.filter(field__in=("email", "household")):
            fact, client = row.fact, row.client_id
            if fact.field == "email":
                self._enter(Member(client, self.names[client]), fact.text)
            else:
                role = (
                    "" if name_of(fact.text) == name_of(self.names[client]) else fact.cells.get("role") or "household"
                )
                self._enter(Member(client, fact.text, role.lower()), fact.cells.get("email", ""))

    @property
    def fingerprint(self) -> str:
        """Changes when an item that concerned nobody might now concern somebody."""
        tables: list[dict[str, set[Member]] | dict[Name, set[Member]]] = [self._by_address, self._by_name]
        return digest(
            sorted(f"{key} {m.client}" for table in tables for key, members in table.items() for m in members)
        )

    def is_advisor(self, party: Party) -> bool:
        if party.address:
            return party.address == self.advisor.email.lower()
        return bool(party.name) and name_of(party.name) == self._own_name

    def who(self, party: Party) -> set[Member]:
        """Everyone in the book whom this sender, recipient or speaker could be."""
        if self.is_advisor(party):
            return set()
        if party.address in self._by_address:
            return _clients_first(self._by_address[party.address])
        is_colleague = party.address and _domain(party.address) == _domain(self.advisor.email)
        namesakes = set() if is_colleague else self._by_name.get(name_of(party.name), set())
        return _clients_first(namesakes) if namesakes and not _is_on_file(party.address) else set()

    def knows(self, party: Party) -> bool:
        return name_of(party.name) in self._by_name or (not party.name and party.address in self._by_address)

    def members_of(self, clients: Iterable[str]) -> set[Member]:
        """Return those clients themselves, and everyone in their households."""
        return {member for client in clients for member in self._by_client[client]}

    def named_in(self, text: str) -> set[str]:
        """The clients that the text names in full, or by their id."""
        words = tuple(WORD.findall(fold(text)))
        spans = {words[start : start + n] for start in range(len(words)) for n in range(2, LONGEST_NAME)}
        members = (_clients_first(self._by_name[name]) for name in spans & self._by_name.keys() - {self._own_name})
        return {member.client for found in members for member in found} | set(self._ids_in(text))

    def hinted_in(self, text: str, others: Iterable[Party]) -> set[str]:
        """The clients whose given name or surname stands alone in the text, and is not that of one of the others."""
        taken = {word for party in others for word in name_of(party.name)}
        hinted: set[str] = set()
        for run in re.findall(r"\b[A-ZÀ-Þ][^\W\d_]+(?:\.? [A-ZÀ-Þ][^\W\d_]+)*", text):
            words = name_of(run)
            # In "Peter Landolt", Peter is no hint at a client called Peter Frei.
            if words and words[-1] not in taken:
                hinted |= self._by_word.get(words[-1], set())
        return hinted

    def spoken_of(self, text: str) -> set[str]:
        """As loosely as a question names people: in full, by either name, or by surname in lower case."""
        return (
            self.named_in(text)
            or self.hinted_in(text, ())
            or {c for word in name_of(text) for c in self._by_surname.get(word, ())}
        )

    def _ids_in(self, text: str) -> Iterator[str]:
        for token in re.finditer(r"[A-Za-z0-9][\w.-]*\w", text):
            # A bare number could be anything, so it counts only where the text calls it a client's.
            labelled = re.search(r"(?i)(client|kund|konto|account|id)\w*\W*(n[or]\W*)?$", text[: token.start()][-24:])
            if token[0] in self.names and (labelled or not token[0].replace(".", "").isdigit()):
                yield token[0]

    def _enter(self, member: Member, addresses: str = "") -> None:
        self._by_client[member.client].add(member)
        for address in re.findall(r"[^\s,;<>]+@[^\s,;<>]+", addresses.lower()):
            self._by_address[address].add(member)
        for name in (*_spellings(member.name), *_everyday_name(member.name, addresses)):
            self._by_name[name].add(member)
            if not member.role:
                self._by_word[name[0]].add(member.client)
                self._by_word[name[-1]].add(member.client)
                self._by_surname[name[-1]].add(member.client)


def name_of(text: str) -> Name:
    """The words of a name, given name first, without titles or a remark in brackets."""
    surname, _, given = re.sub(r"\(.*?\)", "", text).partition(",")
    return tuple(word for word in WORD.findall(fold(f"{given} {surname}")) if word not in TITLES)


def _spellings(name: str) -> Iterator[Name]:
    """Of "Anna & Peter Keller" also "Anna Keller" and "Peter Keller"; of a long name also its first and last word."""
    people = [words for part in COUPLE.split(name) if (words := name_of(part))]
    for words in filter(None, (name_of(name), *people)):
        full = words if len(words) > 1 else (*words, *people[-1][1:][-1:])
        yield from {full, (full[0], full[-1])} if len(full) > 1 else {full}


def _everyday_name(name: str, addresses: str) -> list[Name]:
    """Return "Ana Soler" for Ana Soler Puig, if her address shows that she goes by the first of her two surnames."""
    words = name_of(name)
    in_address = [word in WORD.findall(fold(addresses)) for word in words]
    return [words[:2]] if in_address == [True, True, False] else []


def _clients_first(members: set[Member]) -> set[Member]:
    """Someone who is a client, and also in a relative's household, speaks for themselves."""
    return {member for member in members if not member.role} or members


def _is_on_file(address: str) -> bool:
    """With any client of the bank. Then its owner is no namesake in this book, even after a handover."""
    rows = FactRow.objects.filter(field__in=("email", "household"), until=None, status="current")
    return (
        bool(address)
        and rows.filter(Q(data__text__icontains=address) | Q(data__cells__email__icontains=address)).exists()
    )


def _domain(address: str) -> str:
    return address.lower().rpartition("@")[2]
