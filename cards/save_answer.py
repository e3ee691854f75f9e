"""Carries out what an advisor does with a card: answer it, edit it, put it off, or undo the answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.contrib.auth.models import User

from cards.models import Postponement
from memory import service
from memory.access import NotFound, Refused, client_of, clients_of, unfiled_of
from memory.facts.fact import WITHHELD, Fact
from memory.mining.manual_filing import NOBODY, PASS_ON, file_under, pass_on, reopen
from memory.models import Client
from memory.models.plain_sql import Table
from memory.queries.facts import rows_in_scope
from memory.queries.table_access import client_and_form_of_question, question_rows_of, unsaved_rows_of
from memory.reading.reader import Reader
from policies.loading import rulebook
from policies.rules.conflict import EXCLUDE

# What the advisor is told, by the outcome of their answer.
RESULTS = {
    "add": "Saved.",
    "update": "Updated. The earlier value is in the history.",
    "corroborate": "Kept what was on file.",
    "not stored": "Not stored. You will not be asked again.",
    "stays open": "It stays open, under Waiting.",
}
POSTPONEMENTS = Table(Postponement)


@dataclass(frozen=True)
class AnswerResult:
    """A result says in words what was done, and names the write that Undo would take back."""

    words: str
    client: str = ""
    revision: int | None = None
    card: str = ""  # to show next
    filing: str = ""  # the "Whose is this?" card that undo would open again

    def __str__(self) -> str:
        return self.words


def give_answer(
    user: User, card_id: str, option: str, *, seen: str, reason: str = "", person: str = ""
) -> AnswerResult:
    """Answer one card of any kind.

    `seen` is the seal of the card as it was shown. `reason` goes with a screening finding, and `person` with the
    confirmation of an address.
    """
    if option == EXCLUDE:
        return _exclude(user, card_id)
    client_id, form = client_and_form_of_question(card_id)
    if form == "screening":
        return _sign_finding(user, client_id, card_id, option, reason=reason, seen=seen)
    if not client_id and unfiled_of(user).filter(pk=card_id).exists():
        return _answer_whose(user, card_id, option)
    if option == service.CONFIRM:
        return _confirm_address(user, card_id, person)
    return give_answers(user, [service.Reply(card_id, option, seen)], client_id)


def _exclude(user: User, card_id: str) -> AnswerResult:
    """Remove a card's words for good, as "Never store" asks."""
    excluded = service.exclude(user, card_id, judge=Reader(rulebook()))
    _end_postponements([card_id])
    if excluded.others:
        return AnswerResult("Removed for good. Another fact on file has the same words, and keeps them.")
    return AnswerResult("Removed for good.")


def _sign_finding(user: User, client_id: str, card_id: str, option: str, *, reason: str, seen: str) -> AnswerResult:
    """Put the user's signature to one disposition of a screening finding."""
    judge = Reader(rulebook().for_findings)
    question = service.sign(user, client_id, card_id, option, reason=reason, seen=seen, judge=judge)
    _end_postponements([card_id])
    if question.state == "closed":
        return AnswerResult("The finding is settled.")
    return AnswerResult("Signed. It now waits for others.")


def _answer_whose(user: User, card_id: str, option: str) -> AnswerResult:
    """Answer a "Whose is this?" card. The option is a client's id, `NOBODY` or `PASS_ON`."""
    if option == PASS_ON:
        pass_on(user, card_id)
        _end_postponements([card_id])
        return AnswerResult("Passed on to that client's advisor.")
    file_under(user, card_id, option)
    if option == NOBODY:
        return AnswerResult("Not stored.", filing=card_id)
    return AnswerResult(f"Filed under {client_of(user, option).name}.", filing=card_id)


def _confirm_address(user: User, card_id: str, person: str) -> AnswerResult:
    """Record that the sender's address belongs to `person`. A card that is still open is shown again."""
    client_id = _client_id_of_card(user, card_id)
    address, revision = service.confirm_address(user, client_id, card_id, person)
    is_open = question_rows_of([client_id]).filter(pk=card_id).exclude(state="closed").exists()
    next_card = card_id if is_open else ""
    return AnswerResult(f"Confirmed {address.text}.", client_id, revision, card=next_card)


def give_answers(user: User, replies: Sequence[service.Reply], client_id: str = "") -> AnswerResult:
    """Answer one ordinary card, or several in one write. Several must be one client's plain additions."""
    if not client_id:
        client_id = _client_id_of_card(user, replies[0].card)
    try:
        answers = service.answer(user, client_id, replies, judge=Reader(rulebook()))
    except NotFound:
        # The service's own message would name a colleague's client.
        raise NotFound("There is no such card.") from None
    _end_postponements([reply.card for reply in replies])

    saved = sum(answer.outcome == "add" for answer in answers)
    if len(answers) > 1 and saved:
        words = f"Saved {saved} of {len(answers)}."
    else:
        words = RESULTS[answers[0].outcome]
    return AnswerResult(words, client_id, answers[0].revision)


def fact_on_card(user: User, card_id: str) -> tuple[Client, Fact]:
    """Return a card's client and the fact that it asks about, also once it has been answered."""
    client = client_of(user, _client_id_of_card(user, card_id))
    unsaved = unsaved_rows_of([client]).filter(pk=card_id).first()
    if unsaved and unsaved.fact.field not in rulebook().schema.frozen:
        return client, unsaved.fact
    asked_about = question_rows_of([client]).filter(pk=card_id).values("new")
    row = rows_in_scope([client]).filter(fact_id__in=asked_about, until=None).exclude(status__in=WITHHELD).first()
    if row is None:
        raise service.Stale("This card is gone.")
    return client, row.fact


def give_edit(user: User, card_id: str, parts: Sequence[service.Edit], *, seen: str) -> AnswerResult:
    """Save a card as the advisor has edited it. A plain addition that they left as it was is simply accepted."""
    client, fact = fact_on_card(user, card_id)
    is_unchanged = list(parts) == [service.Edit.of(fact)]
    if is_unchanged and _is_addition(client, card_id):
        return give_answer(user, card_id, "add", seen=seen)
    edited = service.edit_card(user, client.id, card_id, parts, seen=seen, judge=Reader(rulebook()))
    _end_postponements([card_id])
    next_card = edited.cards[0] if edited.cards else ""
    return AnswerResult(str(edited), client.id, edited.revision, card=next_card)


def _is_addition(client: Client, card_id: str) -> bool:
    """Return whether the card only asks if a new fact is to be saved."""
    unsaved = unsaved_rows_of([client]).filter(pk=card_id).first()
    if unsaved:
        return unsaved.question.kind == "new"
    return question_rows_of([client]).get(pk=card_id).question.kind == "new"


def undo_answer(user: User, card_id: str) -> None:
    """Take back the last answer to a card."""
    if unfiled_of(user).filter(pk=card_id).exists():
        reopen(user, card_id)
        return
    client_id = _client_id_of_card(user, card_id)
    row = question_rows_of([client_id]).filter(pk=card_id).first()
    last_answer = row.question.last_answer if row else None
    if not last_answer or not last_answer.option:
        raise Refused("This card has no answer to undo.")
    undo_revision(user, client_id, last_answer.revision)


def undo_revision(user: User, client_id: str, revision: int) -> AnswerResult:
    """Take back one write. The result names a card that is open again, if there is one."""
    return AnswerResult("Undone.", card=service.undo_revision(user, client_id, revision, judge=Reader(rulebook())))


def postpone(user: User, card_id: str, until: date) -> AnswerResult:
    """Move a card to the Waiting list until the given day."""
    if not unfiled_of(user).filter(pk=card_id).exists():
        _client_id_of_card(user, card_id)  # raises unless the card is the user's
    Postponement.objects.update_or_create(card=card_id, defaults={"until": until})
    return AnswerResult(f"Put off until {until.day} {until:%B}. It is under Waiting.")


def _end_postponements(card_ids: list[str]) -> None:
    POSTPONEMENTS.delete(card=card_ids)


def _client_id_of_card(user: User, card_id: str) -> str:
    """Return the id of the card's client. Raise `NotFound` unless the user may see that client."""
    clients = clients_of(user)
    for rows in (unsaved_rows_of(clients), question_rows_of(clients)):
        client_id = rows.filter(pk=card_id).values_list("client", flat=True).first()
        if client_id is not None:
            return str(client_id)
    raise NotFound("There is no such card.")
