"""Exclude: an advisor purges the fact on a card, which the screen should never have let through.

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
from memory.check.matching import Judge, ReaderUnavailable
from memory.check.question import Answer
from memory.facts.fact import Fact
from memory.models import Client, Removal, Unfiled, Unsaved, Worded
from memory.models.contents import FactRow, QuestionRow
from memory.queries.traces import Search, worded_rows
from memory.service.answers import Stale
from memory.service.proposals import update_cards
from memory.service.purge import PurgedWords, certify, copies_of
from memory.service.removal import Touch, id_of_row, states_of, sweep
from memory.service.removal_plan import FINDING_STAYS, Folder, Outside, Plan, Trace, require_possible
from memory.service.transaction import Actor, advisor_access, require_no_hold, write_in_transaction
from memory.store.changes import Action
from memory.store.draft import Draft
from memory.text.phrases import Phrases, Span
from memory.uploads import read_uploads
from policies.rules.conflict import EXCLUDE

SENTENCE = re.compile(r"\S.*?(?:[.!?](?=\s)|$)", re.MULTILINE)
ANSWERED = "This card was already answered."


@dataclass(frozen=True)
class Excluded:
    others: int = 0  # how many other facts have the same words, and keep them


def exclude(user: User, card_id: str, *, judge: Judge) -> Excluded:
    """Purge what a card asks about. This cannot be undone, and repeating it changes nothing."""
    reference = f"{Removal.EXCLUSION} {card_id}"
    removal = Removal(kind=Removal.Kind.PURGE, requested_by=user.get_username(), reference=reference)
    if Removal.objects.filter(requested_by=removal.requested_by, reference=removal.reference).exists():
        return Excluded()
    if unfiled := unfiled_of(user).filter(pk=card_id).first():
        return _exclude_unfiled(unfiled, removal)
    client, fact = _fact_on(user, card_id)
    states = states_of(client, [fact.id]) or [fact]
    folder = Folder(client)
    plan = Plan([_alone(folder.whole(fact)), *PurgedWords(folder, states, ()).in_folder(folder)])
    plan.traces += _retracted_copies(user, states)
    plan.traces += Passages(states, {client.id}).traces(client)
    ticked = plan.ticked()
    require_possible(ticked)
    removal.client = client.id
    plan.record_in(removal, ticked)
    outdated = [row.id for row in Unsaved.objects.filter(client=client) if row.question.stored == fact.id]

    write_in_transaction(
        Actor.user(user, advisor_access), client.id, lambda draft: _answer(draft, user, card_id, fact, removal)
    )
    with suppress(ReaderUnavailable):  # the sweep takes the words out of them in any case
        update_cards(user, client.id, list(Unsaved.objects.filter(pk__in=outdated)), judge, settle=False)
    sweep()
    return Excluded(len({trace.fact.id for trace in plan.traces if trace.doubt and trace.fact}))


def _fact_on(user: User, card_id: str) -> tuple[Client, Fact]:
    ours = clients_of(user)
    if unsaved := Unsaved.objects.filter(client__in=ours, pk=card_id).first():
        return unsaved.client, unsaved.fact
    row = QuestionRow.objects.filter(client__in=ours, pk=card_id).first()
    if row is None:
        raise NotFound("There is no such card.")
    if row.form == "screening":
        raise Refused(FINDING_STAYS)
    if row.state == "closed":
        raise Stale(ANSWERED)
    return row.client, FactRow.objects.get(client=row.client, fact_id=row.new, until=None).fact


def _answer(draft: Draft, user: User, card_id: str, fact: Fact, removal: Removal) -> None:
    require_no_hold(draft.client)
    was_typed, _ = Unsaved.objects.filter(pk=card_id).delete()
    if not was_typed and not QuestionRow.objects.filter(pk=card_id).exclude(state="closed").exists():
        raise Stale(ANSWERED)
    draft.log(Action.EXCLUDED_PASSAGE, because=f"answer “{EXCLUDE}” to {card_id}")
    removal.facts = sorted({fact.id, *(state.id for state in states_of(draft.client, [fact.id]))})
    certify(draft, removal)
    if not was_typed:
        closed = draft.question(card_id)
        given = Answer(by=draft.actor, at=draft.now, option=EXCLUDE, outcome="not stored", revision=draft.revision)
        draft.ask(closed.but(review_on=None, answers=(*closed.answers[:-1], given)))  # in place of Remy's own


def _exclude_unfiled(card: Unfiled, removal: Removal) -> Excluded:
    """Empty a "Whose is this?" card. No folder has its facts, so the certificate is the only record."""
    for client in Client.objects.filter(pk__in=card.choices):
        require_no_hold(client)
    plan = Plan(list(Passages(card.facts, set(card.choices)).traces(Client(advisor=card.advisor))))
    require_possible(plan.ticked())
    plan.record_in(removal, plan.ticked())
    removal.done_at = timezone.now()
    with transaction.atomic():
        unanswered = Unfiled.objects.filter(pk=card.pk, answer="")
        if not unanswered.update(answer=EXCLUDE, answered_at=removal.done_at, data=[]):
            raise Stale(ANSWERED)
        removal.save()
    sweep()
    return Excluded()


def _alone(trace: Trace) -> Trace:
    trace.touches = [touch.but(spares_source=True) for touch in trace.touches]
    return trace


def _retracted_copies(user: User, states: list[Fact]) -> Iterator[Trace]:
    """Yield what "Wrong client" has left of the fact in the folders where it was first filed."""
    retracted = FactRow.objects.filter(client__in=clients_of(user), until=None, status="retracted")
    for client_id, fact_ids in copies_of(states, retracted).items():
        folder = Folder(Client.objects.get(pk=client_id))
        for fact_id in sorted(fact_ids):
            yield _alone(folder.whole(folder.facts[fact_id]))


class Passages:
    """Finds the passages of the excluded facts outside the folders: in chat, on other cards and in uploads."""

    def __init__(self, states: Sequence[Fact], clients: set[str]) -> None:
        self._clients = clients
        self._ids = {fact.id for fact in states}
        self._values = {str(fact) for fact in states}
        self._sources = [source for fact in states for source in fact.sources]
        self._quoted = Phrases(source.quote for source in self._sources)
        self._outside = Outside()

    def traces(self, owner: Client) -> Iterator[Trace]:
        """Yield the lines for the list. An upload without an id counts if it is in the inbox of the owner's advisor."""
        for row, texts in worded_rows():
            if trace := self._in_row(row, texts):
                yield trace
        for upload in read_uploads():
            if upload.is_among(self._sources, owner) and (trace := self._outside.upload(upload, [], is_a_source=True)):
                yield trace

    def _in_row(self, row: Worded, texts: list[str]) -> Trace | None:
        if any(source.ref == str(row) for source in self._sources):  # the chat message that it came from
            return self._cut(row, [getattr(row, "text", "")], [Search(self._sentences_in)])
        if self._clients.isdisjoint(texts):
            return None
        if isinstance(row, Unsaved | Unfiled):
            facts = row.facts if isinstance(row, Unfiled) else [row.fact]
            if self._ids.isdisjoint(fact.id for fact in facts):
                return self._in_other_card(row, texts, facts)
        return self._outside.row(row, texts, [Search(self._quoted.spans_in)], self._ids)

    def _in_other_card(self, row: Worded, texts: list[str], facts: list[Fact]) -> Trace | None:
        """Another card loses the quote and what it shows as on file, and keeps its own wording."""
        own = {text for fact in facts for text in (fact.text, str(fact))}
        searches = [Search(self._whole_value), Search(self._quoted.spans_in)]
        return self._cut(row, [text for text in texts if text not in own], searches)

    def _cut(self, row: Worded, texts: list[str], searches: list[Search]) -> Trace | None:
        trace = self._outside.row(row, texts, searches, ())
        if trace:
            trace.touches = [Touch(kind="passage", id=id_of_row(row), cuts=trace.touches[0].cuts)]
        return trace

    def _whole_value(self, text: str) -> list[Span]:
        return [(0, len(text))] if text in self._values else []

    def _sentences_in(self, text: str) -> list[Span]:
        """Return the sentences that the facts quote, or the whole message if they cannot be found in it."""
        quoted = self._quoted.spans_in(text)
        spans = []
        for sentence in SENTENCE.finditer(text):
            if any(start < sentence.end() and sentence.start() < end for start, end in quoted):
                spans.append(sentence.span())
        return spans or [(0, len(text))]
