"""Files a source where the advisor says: by the answer to "Whose is this?", or by "Wrong client"."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from filelock import FileLock

from memory import service
from memory.access import NotFound, Refused, client_of, clients_of, unfiled_of
from memory.facts.fact import WITHHELD, Fact, Source
from memory.mining.statement_to_fact import SOMEONE, with_owner_renamed
from memory.models import Client, Unfiled
from memory.queries.facts import rows_in_scope
from memory.queries.unchecked import all_clients, all_unfiled_cards
from memory.reading.reader import Reader
from memory.text.digests_and_ids import new_id
from policies.loading import rulebook
from policies.rules.conflict import EXCLUDE

# The answers to "Whose is this?" that are no client's id.
NOBODY = "decline"
PASS_ON = "pass"
UNDOABLE_FOR = timedelta(days=14)  # how long an answered card keeps its facts
NOT_REFILED = ("core", "list", "web")  # kinds of source that were looked up for this client


def file_under(user: User, card_id: str, choice: str) -> None:
    """File a card's facts under any of the user's clients, or under nobody. Repeating the answer changes nothing."""
    with _filing_lock():
        card = _find_card(user, card_id)
        if card.answer == choice:
            return
        if card.answer:
            raise service.Stale("This card was already answered.")
        if choice != NOBODY:
            if not clients_of(user).filter(pk=choice).exists():
                raise Refused(f"Answer this card with the id of one of your clients, with {NOBODY} or with {EXCLUDE}.")
            _file_facts(user, client_of(user, choice), card.facts, former_owner=SOMEONE)
        all_unfiled_cards().filter(pk=card.pk).update(answer=choice, answered_at=timezone.now())


def choices_of_colleagues(user: User, card: Unfiled) -> list[str]:
    """Return those of a card's clients who have left the user's care since it was raised."""
    others = all_clients().filter(pk__in=card.choices, archived=False).exclude(pk__in=clients_of(user).values("pk"))
    return sorted(others.values_list("pk", flat=True))


def pass_on(user: User, card_id: str) -> None:
    """Rule out the user's own clients, so that the card goes to the advisor of the others that it lists."""
    with _filing_lock():
        card = _find_card(user, card_id)
        if card.answer:
            raise service.Stale("This card was already answered.")
        choices = choices_of_colleagues(user, card)
        if not choices:
            raise Refused("This card lists no colleague's client.")
        with transaction.atomic():
            all_unfiled_cards().filter(pk=card.pk).update(choices=choices)
            service.pass_on_unfiled(card.advisor_id)


def reopen(user: User, card_id: str) -> None:
    """Undo the answer to "Whose is this?": what it has filed leaves the folder, and the card is open again."""
    with _filing_lock():
        card = _find_card(user, card_id)
        if not card.answer:
            raise Refused("This card has no answer to undo.")
        if not card.data:
            raise Refused("Remy no longer has what this card was about, so the answer stands.")
        if card.answer != NOBODY:
            service.unfile(user, card.answer, card.facts)
        # The folder keeps the old ids for what was taken back.
        data = [fact.but(id=new_id()).model_dump(mode="json") for fact in card.facts]
        all_unfiled_cards().filter(pk=card.pk).update(answer="", answered_at=None, data=data)


def undoable_filings(user: User) -> QuerySet[Unfiled]:
    """Return the answered cards that can still be opened again, the latest first."""
    is_within_reach = Q(answer=NOBODY) | Q(answer__in=clients_of(user).values("pk"))
    return unfiled_of(user).filter(is_within_reach).exclude(data=[]).order_by("-answered_at")


def empty_answered(now: datetime) -> None:
    """Drop the facts of the cards whose answer can no longer be undone."""
    all_unfiled_cards().filter(answered_at__lt=now - UNDOABLE_FOR).exclude(data=[]).update(data=[])


def _filing_lock() -> FileLock:
    """Return the lock under which "Whose is this?" cards are answered, one at a time."""
    return FileLock(settings.REMY_HOME / "locks" / "filing")


def _find_card(user: User, card_id: str) -> Unfiled:
    """Return one of the user's "Whose is this?" cards, or raise NotFound."""
    card = unfiled_of(user).filter(pk=card_id).first()
    if card is None:
        raise NotFound("There is no such card.")
    return card


def facts_from(client: Client, source: Source) -> list[Fact]:
    """Return the client's facts that cite this source's item, apart from withheld, merged and expired ones."""
    facts = []
    for row in rows_in_scope([client]).filter(until=None).order_by("pk"):
        fact = row.fact
        if fact.cites(source) and fact.status not in (*WITHHELD, "merged", "expired"):
            facts.append(fact)
    return facts


def refile(user: User, client: Client, source: Source, target: Client | None) -> None:
    """Move what a source has brought from the wrong client to the target, or to nobody.

    The right client gets the facts first, so that a crash in between loses nothing.
    """
    if source.kind in NOT_REFILED or target == client:
        raise Refused("This source cannot be moved there.")
    service.require_no_hold(client)
    if target:
        _file_facts(user, target, _copy_facts_from(client, source), former_owner=client.name)
    service.retract(user, client.id, source)


def _copy_facts_from(client: Client, source: Source) -> list[Fact]:
    """Return fresh copies of the facts that an item states, each citing that item alone. A monitor's are left out."""
    copies = []
    for fact in facts_from(client, source):
        citations = tuple(cited for cited in fact.sources if cited.item == source.item)
        is_only_a_hint = all(cited.note for cited in citations)
        if fact.origin == "core-sync":  # The CRM's row of a mail stays, and the mail gets one of its own.
            fact = fact.but(origin="source-file", basis="observed", said_by="", cells={"channel": source.kind})
        if not fact.monitor and not is_only_a_hint:
            copies.append(fact.but(id=new_id(), person="", sources=citations, date=citations[0].date))
    return copies


def _file_facts(user: User, client: Client, facts: list[Fact], former_owner: str) -> None:
    """Put the facts through the check for this client, who takes over the actions of the former owner."""
    reader = Reader(rulebook())
    facts = [with_owner_renamed(fact, former_owner, client.name) for fact in facts]
    if all(fact.is_advisors for fact in facts):
        service.propose(user, client.id, facts, judge=reader)
    else:
        service.record_facts(client.id, facts, judge=reader, user=user)
