"""Works out which item a source view is about, and checks that the user may see it."""

from dataclasses import dataclass

from django.contrib.auth.models import User

from memory.access import NotFound, note_read, read_client, unfiled_of
from memory.facts.fact import WITHHELD, Fact, Source
from memory.models import Client, Unfiled
from memory.queries.facts import rows_in_scope
from memory.queries.table_access import unsaved_rows_of
from policies.loading import rulebook


@dataclass(frozen=True)
class CitedSource:
    """Names one source of one fact.

    It stands for the whole item, since a source's own name cannot go into an address.
    """

    fact: Fact
    place: int  # among the fact's sources
    owner: User  # whose mailbox may be opened for it
    client: Client | None = None
    unfiled: Unfiled | None = None  # in place of a client, while "Whose is this?" is open

    @classmethod
    def of_fact(cls, user: User, client_id: str, fact_id: str, place: int) -> "CitedSource":
        """Return a source of a client's fact, and log the read. A declined fact still leads to its source."""
        client = read_client(user, client_id, f"source of fact {fact_id[:16]}")
        row = rows_in_scope([client]).filter(fact_id=fact_id, until=None).exclude(status__in=WITHHELD).first()
        found = row or unsaved_rows_of([client]).filter(data__fact__id=fact_id).first()
        if found is None or place >= len(found.fact.sources):
            raise NotFound("There is no such source.")
        return cls(found.fact, place, client.advisor, client=client)

    @classmethod
    def of_card(cls, user: User, card_id: str) -> "CitedSource":
        """Return the source of an item that is in no client's folder yet, and log the read."""
        card = unfiled_of(user).filter(pk=card_id, answer="").first()
        if card is None:
            raise NotFound("There is no such card.")
        facts = card.facts_outside(rulebook().schema.frozen)
        if not facts:
            raise NotFound("There is no such card.")
        note_read(user, f"source of card {card.id}", card.choices)
        return cls(facts[0], 0, card.advisor, unfiled=card)

    @property
    def source(self) -> Source:
        return self.fact.sources[self.place]

    @property
    def client_ids(self) -> set[str]:
        """Return the clients whom the item is about, or may be about."""
        if self.client:
            return {self.client.id}
        if self.unfiled:
            return set(self.unfiled.choices)
        return set()

    def facts_of_item(self) -> list[Fact]:
        """Return the facts that cite the item, or an attachment of the same mail, as they now stand."""
        if self.unfiled:
            return self.unfiled.facts_outside(rulebook().schema.frozen)
        if self.client is None:
            return []
        if not self.source.has_an_original:
            return [self.fact]  # an export or a list is the source of too much else
        rows = rows_in_scope([self.client]).filter(until=None).exclude(status__in=WITHHELD)
        facts = [row.fact for row in rows.exclude(data__origin="core-sync").order_by("pk")]
        facts += [row.fact for row in unsaved_rows_of([self.client])]
        return [fact for fact in facts if self._cites_the_item(fact)]

    def _cites_the_item(self, fact: Fact) -> bool:
        return any(self.source.is_from_item_of(source) for source in fact.sources)
