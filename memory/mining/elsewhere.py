"""The clients outside an advisor's book, so that their affairs are filed under nobody in it."""

from collections import defaultdict
from functools import cached_property

from django.db.models import QuerySet

from memory.mining.names import Name, spellings_of
from memory.models import Client, Mined
from memory.queries.rows import latest_fact_rows_of
from memory.text.mail_addresses import ADDRESS_MARK, addresses_in, mark_of
from policies.rules.schema import BELONGS_TO, CONFIRMED_ADDRESSES


class Elsewhere:
    """Colleagues' clients, archived ones and erased ones. Nothing is loaded until a stranger turns up."""

    def __init__(self, book: QuerySet[Client]) -> None:
        self._clients = Client.objects.exclude(pk__in=book.values("pk"))

    def roles_at(self, address: str) -> set[str]:
        """Return the roles in which the address is on file. A client's own role is empty."""
        if not address:
            return set()
        if mark_of(address) in self._erased:
            return {""}
        return self._roles.get(address, set())

    def has_any(self, names: set[Name]) -> bool:
        return not self._names.isdisjoint(names)

    @cached_property
    def _roles(self) -> dict[str, set[str]]:
        fields = ("email", "household", CONFIRMED_ADDRESSES)
        rows = latest_fact_rows_of(self._clients).filter(field__in=fields, status="current")
        roles = defaultdict(set)
        for field, text, cells in rows.values_list("field", "data__text", "data__cells"):
            if field == CONFIRMED_ADDRESSES and BELONGS_TO not in cells:
                continue
            for address in addresses_in(cells.get("email", "") if field == "household" else str(text)):
                roles[address].add(cells.get("role", "").lower())
        return roles

    @cached_property
    def _erased(self) -> set[str]:
        return set(Mined.objects.filter(scope=Mined.ERASED, source=ADDRESS_MARK).values_list("mark", flat=True))

    @cached_property
    def _names(self) -> set[Name]:
        names: set[Name] = set()
        for name in self._clients.values_list("name", flat=True):
            names.update(spellings_of(name))
        return names
