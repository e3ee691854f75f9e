"""These views list the answers that an advisor has given, and offer to undo them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from memory import service
from memory.access import Refused, active_clients_of, clients_of, note_read
from memory.check.judge import ReaderUnavailable
from memory.check.question import CONFLICT_KINDS, Answer, Question
from memory.facts.fact import IN_FORCE, WITHHELD, Fact
from memory.mining.manual_filing import undoable_filings
from memory.models import Client, Unfiled
from memory.queries.facts import rows_in_scope
from memory.queries.table_access import StoredQuestion, question_rows_of
from memory.reading.reader import Reader
from memory.web.requests import SignedIn
from policies.loading import rulebook

VERDICTS = {
    "add": "Saved",
    "edit": "Saved",  # without the mark of an edit, it was typed as a task or taken from its source by hand
    "update": "Updated",
    "keep": "Kept",
    "decline": "Not stored",
    "open": "To ask the client",
    "reported": "Reported",
    service.CONFIRM: "Address confirmed",
}
CHANGED_SINCE = "Changed since"
SCREENING_VERDICTS = {"add": "Signed as a match", "decline": "Signed as no match", "open": "Escalated"}
ANSWERS_ON_A_PAGE = 25


@dataclass(frozen=True)
class AnsweredCard:
    """An answered card says what was decided about which fact, and what gave way to it."""

    id: str
    client: Client
    answer: Answer
    by: str  # the person's full name
    verdict: str
    fact: Fact
    other: Fact | None
    other_label: str
    why_final: str  # why the answer cannot be undone, as far as that shows without a trial

    @property
    def needs_a_trial(self) -> bool:
        """Whether something was written after the answer, which may stand in the way of an Undo."""
        return not self.why_final and self.client.revision > self.answer.revision


def answered_cards(rows: Sequence[StoredQuestion]) -> list[AnsweredCard]:
    """Return a line for each of the answered questions, unless its fact is withheld or out of scope."""
    clients = {row.client for row in rows}
    fact_ids = []
    revisions = set()
    usernames = set()
    for row in rows:
        fact_ids += row.question.fact_ids
        for given in row.question.answers:
            revisions.add(given.revision)
            usernames.add(given.by)
    facts = _visible_facts(clients, fact_ids)
    facts |= _visible_facts(clients, [fact.successor for fact in facts.values()])
    built_upon = service.revisions_built_upon([client.id for client in clients], revisions)
    names = {user.username: user.get_full_name() for user in User.objects.filter(username__in=usernames)}

    cards = []
    for row in rows:
        question = row.question
        answer = question.last_answer
        if answer is None or question.new not in facts:
            continue
        fact, other, other_label = _what_was_decided(question, answer, facts)
        is_built_upon = (row.client_id, answer.revision) in built_upon
        card = AnsweredCard(
            id=question.id,
            client=row.client,
            answer=answer,
            by=names.get(answer.by, answer.by),
            verdict=_verdict_of(question, answer, fact),
            fact=fact,
            other=other,
            other_label=other_label,
            why_final=_why_final(question, answer, facts, is_built_upon=is_built_upon),
        )
        cards.append(card)
    return cards


def after_a_trial(user: User, card: AnsweredCard) -> AnsweredCard:
    """Return the card with a reason why it is final, if a trial of its Undo is refused. That may need a model."""
    try:
        service.try_undo(user, card.client.id, card.answer.revision, judge=Reader(rulebook()))
    except ReaderUnavailable:
        return replace(card, why_final="Undo is not available just now")
    except Refused:
        return replace(card, why_final=CHANGED_SINCE)
    return card


def _visible_facts(clients: set[Client], fact_ids: list[str]) -> dict[str, Fact]:
    """Return these facts by id, declined ones too, but none that is withheld or out of scope."""
    rows = rows_in_scope(clients).filter(until=None, fact_id__in=fact_ids).exclude(status__in=WITHHELD)
    return {row.fact_id: row.fact for row in rows}


def _what_was_decided(question: Question, answer: Answer, facts: dict[str, Fact]) -> tuple[Fact, Fact | None, str]:
    """Return the fact that the verdict is about, and the other one with the words that introduce it."""
    new = facts[question.new]
    stored = facts.get(question.stored)
    if answer.edited:
        if new.status == "merged":
            return facts.get(new.successor, new), None, ""  # the advisor's version
        return new, None, ""
    if answer.option == "keep" and stored:
        return stored, new, "Turned down"
    if answer.option == "update" and new.confirmed_by:
        return new, stored, "Before"
    if answer.option == "add" and question.form in CONFLICT_KINDS:
        return new, stored, "Also true"
    return new, None, ""


def _verdict_of(question: Question, answer: Answer, fact: Fact) -> str:
    """Return the answer in a word or two."""
    if not answer.option:
        return "Settled by itself"
    if answer.edited:
        return "Edited"
    if question.form == "screening":
        return SCREENING_VERDICTS.get(answer.option, "Signed")
    # The answer to a later value has settled this one too.
    if answer.option == "update" and not fact.confirmed_by:
        return "Earlier value"
    if answer.option == "keep" and fact.id == question.new and fact.status not in IN_FORCE:
        return "Not stored"
    return VERDICTS.get(answer.option, "Answered")


def _why_final(question: Question, answer: Answer, facts: dict[str, Fact], *, is_built_upon: bool) -> str:
    """Return why the answer cannot be undone, or nothing if it can."""
    if question.form == "screening":
        return "Only compliance can reopen it"
    if is_built_upon or not answer.option:
        return CHANGED_SINCE
    needs_its_other_side = question.stored and question.form in CONFLICT_KINDS
    if needs_its_other_side and answer.option != "update" and not answer.edited:
        stored = facts.get(question.stored)
        if stored is None or stored.status not in (*IN_FORCE, "declined"):
            return CHANGED_SINCE
    return ""


@require_GET
def answered(request: SignedIn) -> HttpResponse:
    """List the answered cards, the latest first, so that an answer can be undone."""
    clients = active_clients_of(request.user)
    questions = question_rows_of(clients).exclude(answered_at=None).select_related("client")
    rows = Paginator(questions.order_by("-answered_at", "pk"), ANSWERS_ON_A_PAGE).get_page(request.GET.get("page"))
    lines = answered_cards(list(rows))
    filings = []
    if rows.number == 1:
        filings = _filings(request.user)

    note_read(request.user, "answered cards", [line.client for line in lines] + [client for client, *_ in filings])
    return render(request, "cards/answered.html", {"rows": rows, "lines": lines, "filings": filings})


@require_GET
def undo_button(request: SignedIn, card_id: str) -> HttpResponse:
    """Show Undo for an answered card after trying it out, or else why the answer is final."""
    row = get_object_or_404(question_rows_of(active_clients_of(request.user)).select_related("client"), pk=card_id)
    note_read(request.user, "answered cards", [row.client])
    line = None  # The answer may have been undone in another tab.
    for answered_card in answered_cards([row]):
        line = after_a_trial(request.user, answered_card)
    return render(request, "cards/_undo_button.html", {"line": line})


def _filings(user: User) -> list[tuple[Client | None, Unfiled, list[Fact]]]:
    """Return the answers to "Whose is this?" that can be undone, each with its client, its card and its facts."""
    cards = list(undoable_filings(user))
    clients = clients_of(user).in_bulk([card.answer for card in cards])
    frozen = rulebook().schema.frozen
    return [(clients.get(card.answer), card, card.facts_outside(frozen)) for card in cards]
