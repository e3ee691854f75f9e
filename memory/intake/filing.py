"""The advisor's word on whose a source is: the answer to "Whose is this?", and "Wrong client"."""

from django.conf import settings
from django.contrib.auth.models import User
from django.utils import timezone
from filelock import FileLock

from memory import service
from memory.access import NotFound, Refused, client_of, unfiled_of
from memory.facts.fact import WITHHELD, Fact, Source
from memory.facts.text import new_id
from memory.intake.candidates import SOMEONE
from memory.models import Client
from memory.reading.reader import Reader
from memory.recall import rows_in_scope
from policies.loading import rulebook

NOBODY = "decline"
NOT_REFILED = ("core", "list", "web")  # these were looked up for this client


def file_under(user: User, card_id: str, choice: str) -> None:
    """The facts then pass the check like any others. Repeating the answer changes nothing."""
    with FileLock(settings.REMY_HOME / "locks" / "filing"):
        card = unfiled_of(user).filter(pk=card_id).first()
        if card is None:
            raise NotFound("There is no such card.")
        if card.answer == choice:
            return
        if card.answer:
            raise service.Stale("This card was already answered.")
        if choice != NOBODY:
            if choice not in card.choices:
                raise Refused(f"Answer this card with one of: {', '.join([*card.choices, NOBODY])}.")
            _file(user, client_of(user, choice), card.facts, formerly=SOMEONE)
        card.answer, card.answered_at, card.data = choice, timezone.now(), []
        card.save()


def facts_from(client: Client, source: Source) -> list[Fact]:
    facts = (row.fact for row in rows_in_scope([client]).filter(until=None).order_by("pk"))
    return [fact for fact in facts if fact.cites(source) and fact.status not in (*WITHHELD, "merged", "expired")]


def refile(user: User, client: Client, source: Source, target: Client | None) -> None:
    """The right client gets the facts first, so that a crash in between loses nothing."""
    if source.kind in NOT_REFILED or target == client:
        raise Refused("This source cannot be moved there.")
    service.require_no_hold(client)
    if target:
        fresh = [
            fact.but(id=new_id(), person="", sources=tuple(one for one in fact.sources if one.item == source.item))
            for fact in facts_from(client, source)
            if not fact.monitor and any(one.item == source.item and not one.note for one in fact.sources)
        ]
        _file(user, target, [fact.but(date=fact.source.date) for fact in fresh], formerly=client.name)
    service.retract(user, client.id, source)


def _file(user: User, client: Client, facts: list[Fact], formerly: str) -> None:
    reader, owned = Reader(rulebook()), {"owner": client.name}
    facts = [fact.but(cells=fact.cells | owned) if fact.cells.get("owner") == formerly else fact for fact in facts]
    if all(fact.is_advisors for fact in facts):
        service.propose(user, client.id, facts, judge=reader)
    else:
        service.record(client.id, facts, judge=reader, actor=user.get_username())
