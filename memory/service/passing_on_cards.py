"""This module passes the "Whose is this?" cards on to a client's new advisor, and notes the handover."""

from django.utils import timezone

from memory.models import Client, Handover, Unfiled


def follow_client(client: Client, former_id: int) -> None:
    """Note that the client has left that advisor, whose sources go on being read for them, and pass on their cards."""
    Handover.objects.update_or_create(
        client_id=client.id, former_id=former_id, defaults={"at": timezone.now(), "read_at": None}
    )
    pass_on_unfiled(former_id)


def pass_on_unfiled(advisor_id: int) -> None:
    """Give each "Whose is this?" card that lists none of the advisor's own clients to the advisor of one it lists."""
    cards = list(Unfiled.objects.filter(advisor=advisor_id).values_list("pk", "choices"))
    listed_ids = set()
    for _, choices in cards:
        listed_ids.update(choices)
    advisor_of_client = dict(Client.objects.filter(pk__in=listed_ids).values_list("pk", "advisor"))

    for card_id, choices in cards:
        advisor_ids = [advisor_of_client[client_id] for client_id in choices if client_id in advisor_of_client]
        if advisor_ids and advisor_id not in advisor_ids:
            Unfiled.objects.filter(pk=card_id).update(advisor=advisor_ids[0])
