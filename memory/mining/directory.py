"""Who is who among one advisor's clients."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from django.contrib.auth.models import User
from django.db.models import QuerySet

from memory.access import book_of
from memory.facts.fact import Fact
from memory.facts.items import Party
from memory.mining.elsewhere import Elsewhere
from memory.mining.names import TITLES, Name, everyday_names, is_company, name_of, name_spans, spellings_of, words_of
from memory.models import Client
from memory.queries.client_ids import core_id_of
from memory.queries.rows import latest_fact_rows_of
from memory.text.account_names import people_in
from memory.text.mail_addresses import addresses_in, domain_of, imitates_address, imitates_domain, is_at_a_provider
from memory.text.strings import digest
from policies.rules.schema import BELONGS_TO, CONFIRMED_ADDRESSES

CAPITALISED = re.compile(r"\b[A-ZÀ-Þ][^\W\d_]+(?:\.? [A-ZÀ-Þ][^\W\d_]+)*")


@dataclass(frozen=True)
class Member:
    client: str
    name: str
    role: str = ""  # empty for the client


class Book:
    def __init__(self, advisor: User, clients: QuerySet[Client] | None = None) -> None:
        if clients is None:
            clients = book_of(advisor)
        self.advisor = advisor
        self.names = dict(clients.values_list("pk", "name"))
        self._by_core_id = {core_id_of(client): client for client in sorted(self.names)}
        self.companies = {client for client, name in self.names.items() if is_company(name)}
        self.elsewhere = Elsewhere(clients)
        self._by_address: dict[str, set[Member]] = defaultdict(set)
        self._by_name: dict[Name, set[Member]] = defaultdict(set)
        self._by_word: dict[str, set[str]] = defaultdict(set)
        self._by_surname: dict[str, set[str]] = defaultdict(set)
        self._by_client: dict[str, set[Member]] = defaultdict(set)
        self._confirmed: set[str] = set()
        self._own_name = name_of(advisor.get_full_name())
        self._own_address = advisor.email.lower()
        # A mailbox has the same strangers again and again.
        self.imitated_by = cache(self._imitated_by)
        self.domain_imitated_by = cache(self._domain_imitated_by)

        for client, name in self.names.items():
            self._enter(Member(client, name))
        rows = latest_fact_rows_of(clients).filter(status="current")
        confirmed = []
        for row in rows.filter(field__in=("email", "household", CONFIRMED_ADDRESSES)):
            if row.field == "email":
                self._enter(Member(row.client_id, self.names[row.client_id]), row.fact.text)
            elif row.field == "household":
                self._enter_household(row.client_id, row.fact)
            else:
                confirmed.append(row)
        for row in confirmed:
            self._enter_confirmed(row.client_id, row.fact)

    @property
    def fingerprint(self) -> str:
        """Changes when an item that concerned nobody might now concern somebody."""
        tables: list[dict[str, set[Member]] | dict[Name, set[Member]]] = [self._by_address, self._by_name]
        return digest(
            sorted(f"{key} {m.client}" for table in tables for key, members in table.items() for m in members)
        )

    def is_advisor(self, party: Party) -> bool:
        if party.address:
            return party.address == self._own_address and not party.failed_dmarc
        return bool(party.name) and name_of(party.name) == self._own_name

    def is_colleague(self, address: str) -> bool:
        return domain_of(address) == domain_of(self._own_address) and not is_at_a_provider(address)

    def is_confirmed(self, address: str) -> bool:
        """Return whether the advisor has vouched for this address of someone outside the clients' households."""
        return address in self._confirmed

    def is_familiar(self, address: str) -> bool:
        return address in self._by_address or self.is_confirmed(address) or self.is_colleague(address)

    def is_on_file_elsewhere(self, address: str) -> bool:
        """Return whether the address is with a client outside this book. Its owner is then no namesake in it."""
        return address not in self._by_address and bool(self.elsewhere.roles_at(address))

    def at_address(self, address: str) -> set[Member]:
        return _clients_first(self._by_address.get(address, set()))

    def who(self, party: Party) -> set[Member]:
        """Return everyone in the book whom this sender, recipient or speaker could be. A name alone proves nothing."""
        if self.is_advisor(party):
            return set()
        if members := self.at_address(party.address):
            return members
        namesakes = self._by_name.get(name_of(party.name))
        if not namesakes:
            return set()
        if party.address and (self.is_familiar(party.address) or self.is_on_file_elsewhere(party.address)):
            return set()
        return _clients_first(namesakes)

    def spelled_by(self, party: Party) -> set[Member]:
        """Return whom a sender suggests in other ways: by an address as their name, or a name in their address."""
        if members := self.at_address(party.shown_address):
            return members
        spans = name_spans(party.name) | name_spans(re.sub(r"\d", " ", party.address.rpartition("@")[0]))
        spans.add(name_of(party.name)[::-1])
        return self._members_called(spans)

    def _imitated_by(self, party: Party) -> str:
        """Return the address on file that this one could be taken for, if there is one."""
        shown = set(name_of(party.name))
        for genuine, members in self._by_address.items():
            if imitates_address(party.address, genuine):
                # A relative or a colleague can have a similar address, and writes under their own name.
                if not shown or any(shown.intersection(name_of(member.name)[:1]) for member in members):
                    return genuine
                if not self.who(party).isdisjoint(members):
                    return genuine
        return ""

    def _domain_imitated_by(self, address: str) -> str:
        """Return an address on file, or the advisor's, whose domain this one's could be taken for."""
        genuine_ones = [*self._by_address, *sorted(self._confirmed), self._own_address]
        if any(domain_of(address) == domain_of(genuine) for genuine in genuine_ones):
            return ""
        return next((genuine for genuine in genuine_ones if imitates_domain(address, genuine)), "")

    def knows(self, party: Party) -> bool:
        return name_of(party.name) in self._by_name or (not party.name and party.address in self._by_address)

    def members_of(self, clients: Iterable[str]) -> set[Member]:
        """Return those clients themselves, and everyone in their households."""
        return {member for client in clients for member in self._by_client[client]}

    def related_to(self, client: str) -> set[str]:
        """Return a person's companies, or the people behind a company, among the clients."""
        return self._relations.get(client, set())

    def named_in(self, text: str) -> set[str]:
        """Return the clients that the text names in full, or by their id."""
        return {member.client for member in self._members_called(name_spans(text))} | set(self._ids_in(text))

    def names_an_outsider(self, text: str) -> bool:
        """Return whether the text names a client of the bank in full, and nobody in this book has that name."""
        return self.elsewhere.has_any(name_spans(text) - self._by_name.keys() - {self._own_name})

    def hinted_in(self, text: str, others: Iterable[Party]) -> set[str]:
        """Return the clients whose given name or surname stands alone in the text, and is not one of the others'."""
        taken = {word for party in others for word in name_of(party.name)}
        hinted: set[str] = set()
        for run in CAPITALISED.findall(text):
            words = name_of(run)
            # In "Peter Landolt", Peter is no hint at a client called Peter Frei.
            if not words or words[-1] in taken:
                continue
            clients = self._by_word.get(words[-1], set())
            has_a_title = not TITLES.isdisjoint(words_of(run))
            hinted |= clients - self.companies if has_a_title else clients
        return hinted

    def is_person_in(self, text: str, client: str) -> bool:
        """Return whether the text has any of this person's names, other than as part of a company's."""
        words = f" {' '.join(words_of(text))} "
        for company in self.related_to(client):
            for spelling in sorted(spellings_of(self.names[company]), key=len, reverse=True):
                words = words.replace(f" {' '.join(spelling)} ", " ")
        return not _telling_words(self.names[client]).isdisjoint(words.split())

    def spoken_of(self, text: str) -> set[str]:
        """As loosely as a question names people: in full, by either name, or by surname in lower case."""
        return (
            self.named_in(text)
            or self.hinted_in(text, ())
            or {c for word in name_of(text) for c in self._by_surname.get(word, ())}
        )

    @cached_property
    def _relations(self) -> dict[str, set[str]]:
        """Link a company to each client who is listed with it, or whose surname it bears."""
        people = {client: name_of(name) for client, name in self.names.items() if client not in self.companies}
        related = defaultdict(set)
        for company in self.companies:
            listed = self.named_in(" / ".join(member.name for member in self._by_client[company] if member.role))
            words = _telling_words(self.names[company])
            for person, name in people.items():
                if person in listed or not words.isdisjoint(name[1:]):
                    related[company].add(person)
                    related[person].add(company)
        return related

    def _members_called(self, names: set[Name]) -> set[Member]:
        members = set()
        for name in (names & self._by_name.keys()) - {self._own_name}:
            members |= _clients_first(self._by_name[name])
        return members

    def _ids_in(self, text: str) -> Iterator[str]:
        for token in re.finditer(r"[A-Za-z0-9][\w.-]*\w", text):
            if token[0] not in self._by_core_id:
                continue
            # A bare number could be anything, so it counts only where the text calls it a client's.
            labelled = re.search(r"(?i)(client|kund|konto|account|id)\w*\W*(n[or]\W*)?$", text[: token.start()][-24:])
            if labelled or not token[0].replace(".", "").isdigit():
                yield self._by_core_id[token[0]]

    def _enter_household(self, client: str, fact: Fact) -> None:
        role = fact.cells.get("role") or "household"
        if name_of(fact.text) == name_of(self.names[client]):
            role = ""
        self._enter(Member(client, fact.text, role.lower()), fact.cells.get("email", ""))

    def _enter_confirmed(self, client: str, fact: Fact) -> None:
        """Enter an address that the advisor has confirmed. It lapses when its owner leaves the household."""
        if BELONGS_TO not in fact.cells:
            self._confirmed.add(fact.text)
            return
        name = name_of(fact.cells[BELONGS_TO])
        called = self._by_name.get(name, set())
        owners = {member for member in called if member.client == client}
        for members in list(self._by_address.values()):
            if not members.isdisjoint(owners):  # the same person, with another client
                owners |= members & called
        if owners:
            self._by_address[fact.text] |= owners

    def _enter(self, member: Member, addresses: str = "") -> None:
        self._by_client[member.client].add(member)
        for address in addresses_in(addresses):
            self._by_address[address].add(member)
        for name in (*spellings_of(member.name), *everyday_names(member.name, addresses)):
            self._by_name[name].add(member)
            if member.role:
                continue
            surname = name[0] if member.client in self.companies else name[-1]
            self._by_word[name[0]].add(member.client)
            self._by_word[surname].add(member.client)
            self._by_surname[surname].add(member.client)


def _telling_words(name: str) -> set[str]:
    """Return the words of a name without particles, or the "and" of a couple."""
    words = {word for person in people_in(name) for word in name_of(person)}
    return {word for word in words if len(word) > 2} - {"von", "van", "der", "del", "della"}


def _clients_first(members: set[Member]) -> set[Member]:
    """Someone who is a client, and also in a relative's household, speaks for themselves."""
    return {member for member in members if not member.role} or members
