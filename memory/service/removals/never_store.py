"""With Exclude, an advisor purges the fact on a card, which the screen should never have let through.

It is a purge whose list nobody ticks. So it takes that fact and its own passage, and leaves all that is in doubt.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from memory.access import NotFound, Refused, clients_of, unfiled_of
from memory.check.judge import Judge, ReaderUnavailable
from memory.check.question import Answer
from memory.facts.fact import Fact
from memory.models import Client, Removal, Unfiled, Worded
from memory.models.contents import FactRow, QuestionRow
from memory.models.unsaved import Unsaved
from memory.queries.phrases_in_folders import Search, worded_rows
from memory.service.answers import ALREADY_ANSWERED, Stale
from memory.service.removals.carry_out import Touch, id_of_row, states_of
from memory.service.removals.checklist import (
    FINDING_STAYS,
    FolderPlanner,
    Outside,
    RemovalPlan,
    Trace,
    require_possible,
)
from memory.service.removals.cleanup import sweep
from memory.service.removals.purge import PurgedWords, certify, copies_of, sources_of
from memory.service.transaction import Actor, advisor_access, require_no_hold, write_in_transaction
from memory.service.typed_cards import update_cards
from memory.store.change_log import Action
from memory.store.draft import Draft
from memory.stored_uploads import read_uploads
from memory.text.grammar import Span
from memory.text.phrase_search import Phrases
from policies.rules.conflict import EXCLUDE

# A sentence runs to the first full stop, question mark or exclamation mark before a space, or else to the line's end.
SENTENCE = re.compile(r"\S.*?(?:[.!?](?=\s)|$)", re.MULTILINE)


@dataclass(frozen=True)
class Excluded:
    """This says what an exclusion has left."""

    others: int = 0  # how many other facts have the same words, and keep them


def exclude(user: User, card_id: str, *, judge: Judge) -> Excluded:
    """Purge what a card asks about. This cannot be undone, and repeating it changes nothing."""
    reference = f"{Removal.EXCLUSION} {card_id}"
    if Removal.objects.filter(requested_by=user.get_username(), reference=reference).exists():
        return Excluded()
    removal = Removal(kind=Removal.Kind.PURGE, requested_by=user.get_username(), reference=reference)
    unfiled = unfiled_of(user).filter(pk=card_id).first()
    if unfiled:
        return _exclude_unfiled(user, unfiled, removal)

    client, fact = _fact_on_card(user, card_id)
    plan = _plan_exclusion(user, client, fact)
    ticked = plan.ticked()
    require_possible(ticked)
    removal.client = client.id
    plan.record_in(removal, ticked)
    outdated_ids = [card.id for card in Unsaved.objects.filter(client=client) if card.question.stored == fact.id]

    def change(draft: Draft) -> None:
        _answer_and_certify(draft, card_id, fact, removal)

    write_in_transaction(Actor.user(user, advisor_access), client.id, change)
    with suppress(ReaderUnavailable):  # The sweep takes the words out of them in any case.
        outdated = list(Unsaved.objects.filter(pk__in=outdated_ids))
        update_cards(user, client.id, outdated, judge, settle=False)
    sweep()
    spared_ids = {trace.fact.id for trace in plan.traces if trace.doubt and trace.fact}
    return Excluded(others=len(spared_ids))


def _fact_on_card(user: User, card_id: str) -> tuple[Client, Fact]:
    """Return the client and the new fact of one of the user's open cards."""
    clients = clients_of(user)
    typed_card = Unsaved.objects.filter(client__in=clients, pk=card_id).first()
    if typed_card:
        return typed_card.client, typed_card.fact
    row = QuestionRow.objects.filter(client__in=clients, pk=card_id).first()
    if row is None:
        raise NotFound("There is no such card.")
    if row.form == "screening":
        raise Refused(FINDING_STAYS)
    if row.state == "closed":
        raise Stale(ALREADY_ANSWERED)
    return row.client, FactRow.objects.get(client=row.client, fact_id=row.new, until=None).fact


def _plan_exclusion(user: User, client: Client, fact: Fact) -> RemovalPlan:
    """List the fact, its words in the client's folder, its retracted copies, and its passages outside the folders."""
    states = states_of(client, [fact.id]) or [fact]  # A typed fact has no stored state yet.
    folder = FolderPlanner(client)
    traces = [_spare_source(folder.whole(fact))]
    traces += PurgedWords(folder, states, ()).in_folder(folder)
    traces += _retracted_copies(user, states)
    traces += PassageFinder(states, {client.id}).traces(client)
    return RemovalPlan(traces)


def _answer_and_certify(draft: Draft, card_id: str, fact: Fact, removal: Removal) -> None:
    """Close the card with the answer "exclude", and certify the purge in the same write."""
    require_no_hold(draft.client)
    deleted_count, _ = Unsaved.objects.filter(pk=card_id).delete()
    was_typed = deleted_count > 0
    if not was_typed and not QuestionRow.objects.filter(pk=card_id).exclude(state="closed").exists():
        raise Stale(ALREADY_ANSWERED)

    draft.log(Action.EXCLUDED_PASSAGE, because=f"answer “{EXCLUDE}” to {card_id}")
    stored_ids = {state.id for state in states_of(draft.client, [fact.id])}
    removal.facts = sorted(stored_ids | {fact.id})
    certify(draft, removal)
    if was_typed:
        return
    # The purge has closed the question in Remy's name. The advisor's answer takes the place of that one.
    question = draft.question(card_id)
    given = Answer(by=draft.actor, at=draft.now, option=EXCLUDE, outcome="not stored", revision=draft.revision)
    draft.ask(question.but(review_on=None, answers=(*question.answers[:-1], given)))


def _exclude_unfiled(user: User, card: Unfiled, removal: Removal) -> Excluded:
    """Empty a "Whose is this?" card, and purge what an undone answer to it has left in a folder."""
    for client in Client.objects.filter(pk__in=card.choices):
        require_no_hold(client)
    finder = PassageFinder(card.facts, set(card.choices))
    traces = list(_retracted_copies(user, card.facts))
    traces += finder.traces(Client(advisor=card.advisor))
    plan = RemovalPlan(traces)
    ticked = plan.ticked()
    require_possible(ticked)
    plan.record_in(removal, ticked)
    removal.done_at = timezone.now()
    with transaction.atomic():
        unanswered = Unfiled.objects.filter(pk=card.pk, answer="")
        updated_count = unanswered.update(answer=EXCLUDE, answered_at=removal.done_at, data=[])
        if not updated_count:
            raise Stale(ALREADY_ANSWERED)
        removal.save()
    sweep()
    return Excluded()


def _spare_source(trace: Trace) -> Trace:
    """Make the trace bar only its fact's passage from being mined again, and not the whole source. Return it."""
    trace.touches = [touch.but(spares_source=True) for touch in trace.touches]
    return trace


def _retracted_copies(user: User, states: list[Fact]) -> Iterator[Trace]:
    """Yield what "Wrong client" or Undo has left of the fact in the folders where it was first filed."""
    retracted = FactRow.objects.filter(client__in=clients_of(user), until=None, status="retracted")
    for client_id, fact_ids in copies_of(states, retracted).items():
        folder = FolderPlanner(Client.objects.get(pk=client_id))
        for fact_id in sorted(fact_ids):
            yield _spare_source(folder.whole(folder.facts[fact_id]))


class PassageFinder:
    """This finds the passages of the excluded facts outside the folders: in chat, on other cards and in uploads."""

    def __init__(self, states: Sequence[Fact], client_ids: set[str]) -> None:
        self._client_ids = client_ids
        self._fact_ids = {fact.id for fact in states}
        self._values = {str(fact) for fact in states}
        self._sources = sources_of(states)
        self._quotes = Phrases(source.quote for source in self._sources)
        self._outside = Outside()

    def traces(self, owner: Client) -> Iterator[Trace]:
        """Yield the lines for the list. An upload without an id counts if it is in the inbox of the owner's advisor."""
        for row, texts in worded_rows():
            trace = self._trace_in_row(row, texts)
            if trace:
                yield trace
        for upload in read_uploads():
            if not upload.is_among(self._sources, owner):
                continue
            trace = self._outside.upload(upload, [], is_a_source=True)
            if trace:
                yield trace

    def _trace_in_row(self, row: Worded, texts: list[str]) -> Trace | None:
        """Return what to remove from a row of the database, if it has any of the passages."""
        is_the_source_message = any(source.ref == str(row) for source in self._sources)
        if is_the_source_message:
            message = getattr(row, "text", "")
            return self._cut_from_row(row, [message], [Search(self._quoted_sentences_in)])
        names_the_client = not self._client_ids.isdisjoint(texts)
        if not names_the_client:
            return None

        if isinstance(row, Unsaved | Unfiled):
            facts = row.facts if isinstance(row, Unfiled) else [row.fact]
            if self._fact_ids.isdisjoint(fact.id for fact in facts):
                return self._trace_in_other_card(row, texts, facts)
        return self._outside.row(row, texts, [Search(self._quotes.spans_in)], self._fact_ids)

    def _trace_in_other_card(self, row: Worded, texts: list[str], facts: list[Fact]) -> Trace | None:
        """Return the cuts for a card about other facts: the quote and what it shows as on file, but not its wording."""
        card_wording = set()
        for fact in facts:
            card_wording.add(fact.text)
            card_wording.add(str(fact))
        other_texts = [text for text in texts if text not in card_wording]
        return self._cut_from_row(row, other_texts, [Search(self._whole_value_in), Search(self._quotes.spans_in)])

    def _cut_from_row(self, row: Worded, texts: list[str], searches: list[Search]) -> Trace | None:
        """Return a trace that cuts what the searches find out of the row, and leaves the row itself."""
        trace = self._outside.row(row, texts, searches, ())
        if trace:
            trace.touches = [Touch(kind="passage", id=id_of_row(row), cuts=trace.touches[0].cuts)]
        return trace

    def _whole_value_in(self, text: str) -> list[Span]:
        """Return the whole text as a span if it is the value of an excluded fact."""
        if text in self._values:
            return [(0, len(text))]
        return []

    def _quoted_sentences_in(self, text: str) -> list[Span]:
        """Return the sentences that the facts quote, or the whole message if they cannot be found in it."""
        quoted = self._quotes.spans_in(text)
        spans = []
        for sentence in SENTENCE.finditer(text):
            if any(start < sentence.end() and sentence.start() < end for start, end in quoted):
                spans.append(sentence.span())
        return spans or [(0, len(text))]
