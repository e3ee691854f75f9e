"""Sends an answer to where its card came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.contrib.auth.models import User

from cards.models import Postponement
from memory import service
from memory.access import NotFound, Refused, client_of, clients_of, unfiled_of
from memory.facts.fact import WITHHELD, Fact
from memory.mining.manual_filing import NOBODY, PASS_ON, file_under, pass_on, reopen
from memory.models import Client, Unfiled, Unsaved
from memory.queries.facts import rows_in_scope
from memory.queries.rows import client_and_form_of_question, question_rows_of
from memory.reading.reader import Reader
from policies.loading import rulebook
from policies.rules.conflict import EXCLUDE

RESULTS = {
    "add": "Saved.",
    "update": "Updated. The earlier value is in the history.",
    "corroborate": "Kept what was on file.",
    "not stored": "Not stored. You will not be asked again.",
    "stays open": "It stays open, under Waiting.",
}


@dataclass(frozen=True)
class Result:
    """What was done in words, and the write that undo would take back."""

    words: str
    client: str = ""
    revision: int | None = None
    card: str = ""  # to show next
    filing: str = ""  # the "Whose is this?" card that undo would open again

    def __str__(self) -> str:
        return self.words


def give_answer(user: User, card_id: str, option: str, *, seen: str, reason: str = "", person: str = "") -> Result:
    """Answer one card. `reason` goes with a screening finding, and `person` with the confirmation of an address."""
    if option == EXCLUDE:
        return _exclude(user, card_id)
    client, form = client_and_form_of_question(card_id)
    if form == "screening":
        judge = Reader(rulebook().for_findings)
        question = service.sign(user, client, card_id, option, reason=reason, seen=seen, judge=judge)
        Postponement.objects.filter(card=card_id).delete()
        return Result("The finding is settled." if question.state == "closed" else "Signed. It now waits for others.")
    if not client and Unfiled.objects.filter(pk=card_id).exists():
        if option == PASS_ON:
            pass_on(user, card_id)
            Postponement.objects.filter(card=card_id).delete()
            return Result("Passed on to that client's advisor.")
        file_under(user, card_id, option)
        words = "Not stored." if option == NOBODY else f"Filed under {option}."
        return Result(words, filing=card_id)
    if option == service.CONFIRM:
        return _confirm_address(user, card_id, person)
    return give_answers(user, [service.Reply(card_id, option, seen)], client)


def _exclude(user: User, card_id: str) -> Result:
    excluded = service.exclude(user, card_id, judge=Reader(rulebook()))
    Postponement.objects.filter(card=card_id).delete()
    if excluded.others:
        return Result("Removed for good. Another fact on file has the same words, and keeps them.")
    return Result("Removed for good.")


def _confirm_address(user: User, card_id: str, person: str) -> Result:
    client = _client_of(user, card_id)
    address, revision = service.confirm_address(user, client, card_id, person)
    is_open = question_rows_of([client]).filter(pk=card_id).exclude(state="closed").exists()
    return Result(f"Confirmed {address.text}.", client, revision, card=card_id if is_open else "")


def give_answers(user: User, replies: Sequence[service.Reply], client: str = "") -> Result:
    """Several must be one client's plain additions."""
    client = client or _client_of(user, replies[0].card)
    try:
        answers = service.answer(user, client, replies, judge=Reader(rulebook()))
    except NotFound:  # which would name a colleague's client
        raise NotFound("There is no such card.") from None
    Postponement.objects.filter(card__in=[reply.card for reply in replies]).delete()
    saved = sum(answer.outcome == "add" for answer in answers)
    words = f"Saved {saved} of {len(answers)}." if answers[1:] and saved else RESULTS[answers[0].outcome]
    return Result(words, client, answers[0].revision)


def fact_on_card(user: User, card_id: str) -> tuple[Client, Fact]:
    """Return the fact that a card asks about, also once it has been answered, and whose it is."""
    client = client_of(user, _client_of(user, card_id))
    unsaved = Unsaved.objects.filter(pk=card_id).first()
    if unsaved and unsaved.fact.field not in rulebook().schema.frozen:
        return client, unsaved.fact
    asked_about = question_rows_of([client]).filter(pk=card_id).values("new")
    row = rows_in_scope([client]).filter(fact_id__in=asked_about, until=None).exclude(status__in=WITHHELD).first()
    if row is None:
        raise service.Stale("This card is gone.")
    return client, row.fact


def give_edit(user: User, card_id: str, parts: Sequence[service.Edit], *, seen: str) -> Result:
    """Save a card as the advisor has edited it. A plain addition that they left as it was is simply accepted."""
    client, fact = fact_on_card(user, card_id)
    if list(parts) == [service.Edit.of(fact)] and _is_addition(client, card_id):
        return give_answer(user, card_id, "add", seen=seen)
    edited = service.edit_card(user, client.id, card_id, parts, seen=seen, judge=Reader(rulebook()))
    Postponement.objects.filter(card=card_id).delete()
    return Result(str(edited), client.id, edited.revision, card=next(iter(edited.cards), ""))


def _is_addition(client: Client, card_id: str) -> bool:
    row = Unsaved.objects.filter(pk=card_id).first() or question_rows_of([client]).get(pk=card_id)
    return row.question.kind == "new"


def undo_answer(user: User, card_id: str) -> None:
    if Unfiled.objects.filter(pk=card_id).exists():
        reopen(user, card_id)
        return
    row = question_rows_of([_client_of(user, card_id)]).filter(pk=card_id).first()
    if not (row and (last := row.question.last_answer) and last.option):
        raise Refused("This card has no answer to undo.")
    undo_revision(user, row.client_id, last.revision)


def undo_revision(user: User, client_id: str, revision: int) -> str:
    """Take back one write, and return a card that is open again, if there is one."""
    return service.undo_revision(user, client_id, revision, judge=Reader(rulebook()))


def postpone(user: User, card_id: str, until: date) -> Result:
    if not unfiled_of(user).filter(pk=card_id).exists():
        _client_of(user, card_id)
    Postponement.objects.update_or_create(card=card_id, defaults={"until": until})
    return Result(f"Put off until {until.day} {until:%B}. It is under Waiting.")


def _client_of(user: User, card_id: str) -> str:
    for table in (Unsaved.objects.filter(client__in=clients_of(user)), question_rows_of(clients_of(user))):
        for client in table.filter(pk=card_id).values_list("client", flat=True):
            return str(client)
    raise NotFound("There is no such card.")
