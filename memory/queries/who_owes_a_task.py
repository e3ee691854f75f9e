"""Tells from the name of a task's owner which side owes it: the bank, the client or someone else."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from memory.facts.fact import Fact
from memory.models import Client
from memory.queries.facts import live_values, staff_names
from memory.text.folding import search_words

# "advisor" is anybody at the bank, and "client" is the client or a member of their household.
OwedBy = Literal["advisor", "client", "other"]
# Words that may stand around a name without being part of it.
TITLES = frozenset(
    search_words("the der die le la il l Mr Mrs Ms Dr Herr Frau M Mme Monsieur Madame Sig Signor Signora")
)
WORDS_FOR_THE_BANK = frozenset(
    search_words("I me we us ich wir je moi nous io noi bank banque banca advisor adviser RM Berater Beraterin")
)
WORDS_FOR_THE_CLIENT = frozenset(search_words("client clients cliente clienti Kunde Kundin Kunden"))


class Sides:
    """Tells which side owes a task of one of these clients. However many it is asked about, it makes two queries."""

    def __init__(self, clients: Iterable[Client]) -> None:
        self._clients = clients

    def who_owes(self, fact: Fact, client: Client) -> OwedBy:
        """Return the side of the task's owner. A colleague who has no login is known by their own promise."""
        owner = fact.cells.get("owner", "")
        side = self.side_of_name(owner, client)
        if side == "other" and fact.source.doubt == "colleague" and owner == fact.said_by:
            return "advisor"
        return side

    def side_of_name(self, owner: str, client: Client) -> OwedBy:
        """Return the side that a name alone shows. A task without an owner is the advisor's to follow up."""
        if owner == client.name:
            return "client"
        if not owner or owner in self._staff:
            return "advisor"
        words = set(search_words(owner)) - TITLES
        if words <= WORDS_FOR_THE_BANK:
            return "advisor"
        # The household comes first, since a large bank has somebody of nearly every first name.
        if words <= WORDS_FOR_THE_CLIENT or _is_one_of(words, [client.name, *self._households[client.id]]):
            return "client"
        if any(words <= name for name in self._staff.values()):
            return "advisor"
        return "other"

    @cached_property
    def _staff(self) -> dict[str, set[str]]:
        """The words of each user's name, by that name."""
        return {name: set(search_words(name)) for name in staff_names()}

    @cached_property
    def _households(self) -> dict[str, list[str]]:
        """The names of the members of each household, by the client's id."""
        names = defaultdict(list)
        for client_id, name in live_values(self._clients, "text", field="household", status="current"):
            names[client_id].append(str(name))
        return names


def _is_one_of(words: set[str], names: list[str]) -> bool:
    """Return whether the words are all or part of one of these names."""
    return any(words <= set(search_words(name)) for name in names)
