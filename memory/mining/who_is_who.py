"""Tells who is who among one advisor's clients, and who belongs to the bank's other clients."""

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
from memory.models import Client, Mined
from memory.queries.reused_ids import core_id_of
from memory.queries.table_access import facts_in, latest_fact_rows_of
from memory.queries.unchecked import all_clients
from memory.text.digests_and_ids import digest
from memory.text.look_alike_addresses import imitates_address, imitates_domain
from memory.text.mail_addresses import ADDRESS_MARK, addresses_in, domain_of, is_at_a_provider, mark_of
from memory.text.person_and_company_names import (
    TITLES,
    Name,
    everyday_names,
    holders_of,
    is_company,
    name_of,
    name_spans,
    spellings_of,
    words_of,
)
from policies.rules.schema import BELONGS_TO, CONFIRMED_ADDRESSES

CLIENT_ROLE = ""  # the role of the client themselves, as against "spouse" or "assistant"
ADDRESS_FIELDS = ("email", "household", CONFIRMED_ADDRESSES)  # the fields that hold mail addresses
PARTICLES = {"von", "van", "der", "del", "della"}  # parts of a name that tell nobody apart
# A run of capitalised words, such as "Dr. Anna Keller".
CAPITALISED = re.compile(r"\b[A-ZÀ-Þ][^\W\d_]+(?:\.? [A-ZÀ-Þ][^\W\d_]+)*")
POSSIBLE_ID = re.compile(r"[A-Za-z0-9][\w.-]*\w")
# Words such as "client no." or "Kundennummer:" at the end of a text, which announce an id.
ID_LABEL = re.compile(r"(?i)(client|kund|konto|account|id)\w*\W*(n[or]\W*)?$")
ID_LABEL_WITHIN = 24  # characters before the id


@dataclass(frozen=True)
class Member:
    """A client, or someone in a client's household."""

    client: str
    name: str
    role: str = CLIENT_ROLE


class Book:
    """An advisor's clients and their households, indexed by address and by name."""

    def __init__(self, advisor: User, clients: QuerySet[Client] | None = None) -> None:
        if clients is None:
            clients = book_of(advisor)
        self.advisor = advisor
        self.log_scope = f"advisor {advisor.pk}"  # of the advisor's marks in the mining log
        self.names = dict(clients.values_list("pk", "name"))
        self.companies = {client for client, name in self.names.items() if is_company(name)}
        self.other_clients = OtherClients(clients)
        self._client_by_core_id = {core_id_of(client): client for client in sorted(self.names)}
        self._members_by_address: dict[str, set[Member]] = defaultdict(set)
        self._members_by_name: dict[Name, set[Member]] = defaultdict(set)
        self._members_by_client: dict[str, set[Member]] = defaultdict(set)
        self._clients_by_word: dict[str, set[str]] = defaultdict(set)  # by given name and by surname
        self._clients_by_surname: dict[str, set[str]] = defaultdict(set)
        self._confirmed_addresses: set[str] = set()
        self._advisor_name = name_of(advisor.get_full_name())
        self._advisor_address = advisor.email.lower()
        # A mailbox has the same strangers again and again.
        self.imitated_by = cache(self._find_imitated_address)
        self.domain_imitated_by = cache(self._find_imitated_domain)
        self._load_members(clients)

    @property
    def fingerprint(self) -> str:
        """Return a digest that changes when an item that concerned nobody might now concern somebody."""
        entries = []
        for key, members in (*self._members_by_address.items(), *self._members_by_name.items()):
            for member in members:
                entries.append(f"{key} {member.client}")
        return digest(sorted(entries))

    # Senders and recipients

    def is_advisor(self, party: Party) -> bool:
        """Return whether the party is the advisor. A name counts only where there is no address."""
        if party.address:
            return party.address == self._advisor_address and not party.failed_dmarc
        return bool(party.name) and name_of(party.name) == self._advisor_name

    def is_colleague(self, address: str) -> bool:
        """Return whether the address is at the advisor's domain, unless that is a public provider's."""
        return domain_of(address) == domain_of(self._advisor_address) and not is_at_a_provider(address)

    def is_confirmed(self, address: str) -> bool:
        """Return whether the advisor has vouched for this address of someone outside the clients' households."""
        return address in self._confirmed_addresses

    def is_familiar(self, address: str) -> bool:
        """Return whether the address is a member's, a confirmed one or a colleague's."""
        return address in self._members_by_address or self.is_confirmed(address) or self.is_colleague(address)

    def is_on_file_elsewhere(self, address: str) -> bool:
        """Return whether the address is with a client outside this book. Its owner is then no namesake in it."""
        return address not in self._members_by_address and bool(self.other_clients.roles_at(address))

    def knows(self, party: Party) -> bool:
        """Return whether the party's name is a member's, or for want of a name their address."""
        if name_of(party.name) in self._members_by_name:
            return True
        return not party.name and party.address in self._members_by_address

    def at_address(self, address: str) -> set[Member]:
        """Return the members for whom this address is on file."""
        return _prefer_clients(self._members_by_address.get(address, set()))

    def who(self, party: Party) -> set[Member]:
        """Return everyone in the book whom this sender, recipient or speaker could be. A name alone proves nothing."""
        if self.is_advisor(party):
            return set()
        members = self.at_address(party.address)
        if members:
            return members
        namesakes = self._members_by_name.get(name_of(party.name))
        if not namesakes:
            return set()
        if party.address and (self.is_familiar(party.address) or self.is_on_file_elsewhere(party.address)):
            return set()
        return _prefer_clients(namesakes)

    def suggested_by(self, party: Party) -> set[Member]:
        """Return whom a sender suggests in other ways: by an address as their name, or a name in their address."""
        members = self.at_address(party.shown_address)
        if members:
            return members
        local_part = party.address.rpartition("@")[0]
        names = name_spans(party.name) | name_spans(re.sub(r"\d", " ", local_part))
        surname_first = name_of(party.name)[::-1]
        names.add(surname_first)
        return self._members_called(names)

    def _find_imitated_address(self, party: Party) -> str:
        """Return the address on file that this one could be taken for, if there is one."""
        shown_name = set(name_of(party.name))
        for genuine, members in self._members_by_address.items():
            if not imitates_address(party.address, genuine):
                continue
            # A relative or a colleague can have a similar address, and writes under their own name.
            has_their_given_name = any(shown_name.intersection(name_of(member.name)[:1]) for member in members)
            if not shown_name or has_their_given_name or not self.who(party).isdisjoint(members):
                return genuine
        return ""

    def _find_imitated_domain(self, address: str) -> str:
        """Return an address on file, or the advisor's, whose domain this one's could be taken for."""
        genuine_addresses = [*self._members_by_address, *sorted(self._confirmed_addresses), self._advisor_address]
        if domain_of(address) in map(domain_of, genuine_addresses):
            return ""
        for genuine in genuine_addresses:
            if imitates_domain(address, genuine):
                return genuine
        return ""

    # Households and companies

    def members_of(self, clients: Iterable[str]) -> set[Member]:
        """Return those clients themselves, and everyone in their households."""
        members = set()
        for client in clients:
            members |= self._members_by_client[client]
        return members

    def related_to(self, client: str) -> set[str]:
        """Return a person's companies, or the people behind a company, among the clients."""
        return self._relations.get(client, set())

    @cached_property
    def _relations(self) -> dict[str, set[str]]:
        """Link a company to each client who is listed with it, or whose surname it bears."""
        surnames = {}
        for client, name in self.names.items():
            if client not in self.companies:
                surnames[client] = name_of(name)[1:]
        related = defaultdict(set)
        for company in self.companies:
            listed_names = [member.name for member in self._members_by_client[company] if member.role]
            listed = self.named_in(" / ".join(listed_names))
            company_words = _distinctive_words(self.names[company])
            for person, surname in surnames.items():
                if person in listed or not company_words.isdisjoint(surname):
                    related[company].add(person)
                    related[person].add(company)
        return related

    # Names in a text

    def named_in(self, text: str) -> set[str]:
        """Return the clients that the text names in full, or by their id."""
        return clients_among(self._members_called(name_spans(text))) | set(self._ids_in(text))

    def names_an_outsider(self, text: str) -> bool:
        """Return whether the text names a client of the bank in full, and nobody in this book has that name."""
        unknown_names = name_spans(text) - self._members_by_name.keys() - {self._advisor_name}
        return self.other_clients.has_any_name(unknown_names)

    def hinted_in(self, text: str, others: Iterable[Party]) -> set[str]:
        """Return the clients whose given name or surname stands alone in the text, and is not one of the others'."""
        taken: set[str] = set()
        for party in others:
            taken.update(name_of(party.name))
        hinted: set[str] = set()
        for capitalised in CAPITALISED.findall(text):
            words = name_of(capitalised)
            # Only the last word counts: in "Peter Landolt", Peter is no hint at a client called Peter Frei.
            if not words or words[-1] in taken:
                continue
            clients = self._clients_by_word.get(words[-1], set())
            has_a_title = not TITLES.isdisjoint(words_of(capitalised))
            if has_a_title:
                clients = clients - self.companies
            hinted |= clients
        return hinted

    def is_person_in(self, text: str, client: str) -> bool:
        """Return whether the text has any of this person's names, other than as part of a company's."""
        words = f" {' '.join(words_of(text))} "
        for company in self.related_to(client):
            for spelling in sorted(spellings_of(self.names[company]), key=len, reverse=True):
                words = words.replace(f" {' '.join(spelling)} ", " ")
        return not _distinctive_words(self.names[client]).isdisjoint(words.split())

    def spoken_of(self, text: str) -> set[str]:
        """Return the clients whom a chat message names: in full, by either name, or by surname in lower case."""
        clients = self.named_in(text) or self.hinted_in(text, ())
        if clients:
            return clients
        for word in name_of(text):
            clients.update(self._clients_by_surname.get(word, ()))
        return clients

    def _members_called(self, names: set[Name]) -> set[Member]:
        """Return the members who have any of these names, unless it is the advisor's too."""
        members = set()
        for name in (names & self._members_by_name.keys()) - {self._advisor_name}:
            members |= _prefer_clients(self._members_by_name[name])
        return members

    def _ids_in(self, text: str) -> Iterator[str]:
        """Yield the clients whose id in the core systems stands in the text."""
        for match in POSSIBLE_ID.finditer(text):
            core_id = match[0]
            if core_id not in self._client_by_core_id:
                continue
            # A bare number could be anything, so it counts only where the text calls it a client's.
            is_a_number = core_id.replace(".", "").isdigit()
            lead_in = text[: match.start()][-ID_LABEL_WITHIN:]
            if not is_a_number or ID_LABEL.search(lead_in):
                yield self._client_by_core_id[core_id]

    # Building the indexes

    def _load_members(self, clients: QuerySet[Client]) -> None:
        """Index the clients and their households. Confirmed addresses come last, since they refer to members."""
        for client, name in self.names.items():
            self._add_member(Member(client, name))
        confirmed = []
        for client, fact in facts_in(latest_fact_rows_of(clients).filter(status="current", field__in=ADDRESS_FIELDS)):
            if fact.field == "email":
                self._add_member(Member(client, self.names[client]), fact.text)
            elif fact.field == "household":
                self._add_household_member(client, fact)
            else:
                confirmed.append((client, fact))
        for client, fact in confirmed:
            self._add_confirmed_address(client, fact)

    def _add_household_member(self, client: str, fact: Fact) -> None:
        role = fact.cells.get("role") or "household"
        if name_of(fact.text) == name_of(self.names[client]):
            role = CLIENT_ROLE
        self._add_member(Member(client, fact.text, role.lower()), fact.cells.get("email", ""))

    def _add_confirmed_address(self, client: str, fact: Fact) -> None:
        """Index an address that the advisor has confirmed. It lapses when its owner leaves the household."""
        if BELONGS_TO not in fact.cells:
            self._confirmed_addresses.add(fact.text)
            return
        namesakes = self._members_by_name.get(name_of(fact.cells[BELONGS_TO]), set())
        owners = {member for member in namesakes if member.client == client}
        for members in self._members_by_address.values():
            if not members.isdisjoint(owners):  # the same person, with another client
                owners |= members & namesakes
        if owners:
            self._members_by_address[fact.text] |= owners

    def _add_member(self, member: Member, addresses: str = "") -> None:
        """Index a member by their addresses and every spelling of their name, and a client by single words too."""
        self._members_by_client[member.client].add(member)
        for address in addresses_in(addresses):
            self._members_by_address[address].add(member)
        for name in (*spellings_of(member.name), *everyday_names(member.name, addresses)):
            self._members_by_name[name].add(member)
            if member.role:
                continue
            surname = name[-1]
            if member.client in self.companies:
                surname = name[0]  # as in "Keller Holding AG"
            self._clients_by_word[name[0]].add(member.client)
            self._clients_by_word[surname].add(member.client)
            self._clients_by_surname[surname].add(member.client)


class OtherClients:
    """The clients outside a book: colleagues', archived and erased ones. Their affairs are filed under nobody in it.

    Nothing is loaded until a stranger turns up.
    """

    def __init__(self, book: QuerySet[Client]) -> None:
        self._clients = all_clients().exclude(pk__in=book.values("pk"))

    def roles_at(self, address: str) -> set[str]:
        """Return the roles in which the address is on file."""
        if not address:
            return set()
        if mark_of(address) in self._erased_address_marks:
            return {CLIENT_ROLE}
        return self._roles_by_address.get(address, set())

    def has_any_name(self, names: set[Name]) -> bool:
        """Return whether one of these clients has any of the names."""
        return not self._names.isdisjoint(names)

    @cached_property
    def _roles_by_address(self) -> dict[str, set[str]]:
        rows = latest_fact_rows_of(self._clients).filter(field__in=ADDRESS_FIELDS, status="current")
        roles = defaultdict(set)
        for field, text, cells in rows.values_list("field", "data__text", "data__cells"):
            if field == CONFIRMED_ADDRESSES and BELONGS_TO not in cells:
                continue
            addresses = str(text)
            if field == "household":
                addresses = cells.get("email", "")
            for address in addresses_in(addresses):
                roles[address].add(cells.get("role", CLIENT_ROLE).lower())
        return roles

    @cached_property
    def _erased_address_marks(self) -> set[str]:
        return set(Mined.objects.filter(scope=Mined.ERASED, source=ADDRESS_MARK).values_list("mark", flat=True))

    @cached_property
    def _names(self) -> set[Name]:
        names: set[Name] = set()
        for name in self._clients.values_list("name", flat=True):
            names.update(spellings_of(name))
        return names


def clients_among(members: Iterable[Member]) -> set[str]:
    """Return the ids of the clients to whose households these members belong."""
    return {member.client for member in members}


def _distinctive_words(name: str) -> set[str]:
    """Return the words of a name without particles, or the "and" of a couple."""
    words = set()
    for person in holders_of(name):
        for word in name_of(person):
            if len(word) > 2 and word not in PARTICLES:
                words.add(word)
    return words


def _prefer_clients(members: set[Member]) -> set[Member]:
    """Return the members who are clients, or all if none is. A client in a relative's household speaks for themself."""
    clients = {member for member in members if member.role == CLIENT_ROLE}
    return clients or members
