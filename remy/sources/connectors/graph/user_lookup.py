"""Finds the advisor among the tenant's users. Graph knows a user by object id or principal name, and not by address."""

from memory.text.digests_and_ids import is_guid
from remy.sources.connectors.graph.client import Entity, GraphClient, quote_literal, quote_segment
from remy.sources.http import Refusal
from remy.sources.run_report import Outage

PERMISSION = "User.ReadBasic.All"


class Directory:
    """Looks up each user once. The mailbox that a connection names stands in for the advisor's address."""

    def __init__(self, client: GraphClient, mailbox: str) -> None:
        self._client = client
        self._mailbox = mailbox
        self._ids: dict[str, str | None] = {}

    def path_of(self, address: str) -> str:
        """Return the user's path. If Remy may not look users up, the address has to be their principal name."""
        name = self.id_of(address) or self._mailbox or address
        return f"/users/{quote_segment(name)}"

    def id_of(self, address: str) -> str | None:
        """Return the user's object id, or None if Remy may not look users up."""
        if is_guid(self._mailbox):
            return self._mailbox
        if not (self._mailbox or address):
            raise Outage("the advisor has no email address of their own")
        if address not in self._ids:
            try:
                self._ids[address] = self._look_up(address)
            except Refusal as refusal:
                if refusal.status != 403:
                    raise
                self._ids[address] = None
        return self._ids[address]

    def _look_up(self, address: str) -> str:
        """Find the user by their address first, since it can be the principal name of somebody else."""
        if not self._mailbox:
            url = self._client.url("/users", filter=f"mail eq {quote_literal(address)}", select="id")
            users = list(self._client.list_all(Entity, url))
            if len(users) > 1:
                raise Outage("several users of Microsoft 365 have the advisor's address; name one with mailbox=")
            if users:
                return users[0].id
        url = self._client.url(f"/users/{quote_segment(self._mailbox or address)}", select="id")
        user = self._client.get_or_none(Entity, url)
        if not user:
            raise Outage("no user of Microsoft 365 has that main address or principal name")
        return user.id
