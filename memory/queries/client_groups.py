"""Finds the accounts that the client master puts in one group, such as a person's and their company's."""

from django.contrib.auth.models import User

from memory.access import active_clients_of
from memory.models import Client
from memory.queries.facts import current_texts, live_rows

GROUP = "group-id"  # the id of the field


def other_accounts(user: User, client: Client) -> list[Client]:
    """Return the other accounts of the client's group that the user may see. Nothing shows that there are more."""
    group = current_texts([client], GROUP).get(client.id)
    if not group:
        return []
    visible = active_clients_of(user).exclude(pk=client.id)
    members = live_rows(visible).filter(field=GROUP, status="current", data__text=group)
    return list(visible.filter(pk__in=members.values("client")).order_by("name"))
