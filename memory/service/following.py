"""What follows a client to another advisor, besides their folder."""

from django.utils import timezone

from memory.models import Client, Handover, Unfiled


def follow_client(client: Client, former_id: int) -> None:
    """Note that the client has left that advisor, whose sources go on being read for them, and pass on their cards."""
    Handover.objects.update_or_create({"at": timezone.now(), "read_at": None}, client_id=client.id, former_id=former_id)
    pass_on_unfiled(former_id)


def pass_on_unfiled(advisor_id: int) -> None:
    """Give each "Whose is this?" card that lists none of the advisor's own clients to the advisor of one it lists."""
    cards = list(Unfiled.objects.filter(advisor=advisor_id).values_list("pk", "choices"))
    listed = {client for _, choices in cards for client in choices}
    advisor_of = dict(Client.objects.filter(pk__in=listed).values_list("pk", "advisor"))
    for card_id, choices in cards:
        advisors = [advisor_of[client] for client in choices if client in advisor_of]
        if advisors and advisor_id not in advisors:
            Unfiled.objects.filter(pk=card_id).update(advisor=advisors[0])
