"""Purge: what should never have been stored leaves every version, the log, the chat and the briefs."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import partial

from django.contrib.auth.models import User
from django.forms import model_to_dict
from django.utils import timezone

from memory.access import NotFound, Refused, overseen_client
from memory.facts.fact import Fact
from memory.facts.phrases import Phrases, strings_in
from memory.facts.text import search_words
from memory.models import Client, Entry, FactRow, Removal, Worded
from memory.service import outcomes
from memory.service.keeping import checked
from memory.service.sweeping import sweep
from memory.service.writing import require_no_hold, write_alone
from memory.store.draft import Draft
from memory.store.eraser import Eraser
from memory.store.inspection import faults_in_journal
from memory.store.rewriting import rewrite
from memory.traces import folders_with, mentions, rows_with

TELLING_FROM = 3  # words: a shorter text, such as "Portugal", may rightly stand in other facts


def purge(
    user: User, client_id: str, fact_ids: Collection[str], *, reference: str, words: Sequence[str] = ()
) -> Removal:
    """`words` are taken out of the rest of the client's memory too. Each step can be repeated after a crash."""
    client = overseen_client(user, client_id)
    if not (states := states_of(client, fact_ids)):
        raise NotFound("There is no such fact, or it was purged already.")
    removal = Removal(kind=Removal.Kind.PURGE, client=client.id, requested_by=user.get_username())
    removal.facts = sorted({fact.id for fact in states})
    removal.reference = without_content(reference, [*words, *(fact.text for fact in states)], telling_from=5)
    carry_out_purge(removal, client, states, user.get_username(), words)
    sweep()
    return Removal.objects.get(pk=removal.pk)


def carry_out_purge(
    removal: Removal, client: Client, states: list[Fact], actor: str, words: Sequence[str] = ()
) -> None:
    """One that is done already is being repeated on an older backup. Then nothing may stand in its way."""
    quotes = sorted({source.quote for fact in states for source in fact.sources if source.quote})
    texts = [fact.text for fact in states if not _is_common(fact.text, client, removal.facts)]
    phrases = Phrases([*quotes, *words, *(text for text in texts if len(search_words(text)) >= TELLING_FROM)])

    # One mail can be filed under two clients, or have been moved from one to another.
    others = folders_with(quotes, Client.objects.exclude(pk=client.id))
    copies = copies_of(states, FactRow.objects.filter(client__in=others))
    purged = set(removal.facts).union(*copies.values())
    # A question in chat that one of the facts answered goes too, in whatever words it was put.
    rows = [
        row
        for row in rows_with(Phrases([*quotes, *words, *texts]), naming=purged)
        if row.concerns in (client.id, *copies) or (not row.concerns and phrases.occur_in(model_to_dict(row)))
    ]
    if not removal.done_at:
        for one in Client.objects.filter(pk__in=[client.id, *copies]):
            require_removable(one, copies.get(one.id, removal.facts), phrases)
        require_strikable(rows)
    for other, ids in copies.items():
        write_alone(other, actor, partial(strike, fact_ids=ids, phrases=phrases, removal=removal))
    for row in rows:
        row.strike()

    def change(draft: Draft) -> None:
        strike(draft, removal.facts, phrases, removal)
        if not removal.done_at:
            removal.done_at, removal.other_folders = timezone.now(), len(copies)
            removal.revisions = len(draft.resealed)
            removal.last_hash = Entry.objects.get(client=client, revision=draft.client.revision).hash
        removal.swept = False
        removal.save()

    write_alone(client.id, actor, change)


def strike(draft: Draft, fact_ids: Collection[str], phrases: Phrases, removal: Removal) -> None:
    """Purges the facts, and takes the phrases out of all others. A core row that has them goes whole."""
    client = draft.client
    if not removal.done_at:
        require_no_hold(client)
    for fault in faults_in_journal(client):  # new digests would vouch for whatever was done to it
        raise Refused(f"Client {client.id} does not verify: {fault}.")
    latest = [row.fact for row in FactRow.objects.filter(client=client, until=None).exclude(status="purged")]
    gone = [f for f in latest if f.id in fact_ids or (f.origin == "core-sync" and f.key and mentions(f, phrases))]
    states = [row.fact for row in FactRow.objects.filter(client=client, fact_id__in=[fact.id for fact in gone])]
    barred = {fact.id for fact in gone if fact.status != "history"}
    draft.resealed = rewrite(client, Eraser(states, phrases, barred))
    draft.rebuild = client.rewritten = True
    draft.log("removed words from earlier revisions", because=str(removal))
    for fact in draft.find(id=[fact.id for fact in gone]):
        outcomes.retire(draft, fact, "purged", "purged", str(removal))


def require_removable(client: Client, fact_ids: Collection[str], phrases: Phrases) -> None:
    require_no_hold(client)
    for row in FactRow.objects.filter(client=client, until=None, status="current", key="", data__origin="core-sync"):
        if row.fact_id in fact_ids or mentions(row.fact, phrases):
            raise Refused(
                f"The words are in the core system's current “{row.field}” of {client.id}, and would come back. "
                "Have it changed there, and try again after the next sync."
            )


def require_strikable(rows: Iterable[Worded]) -> None:
    """A hold also covers the chat and the cards that are about its client."""
    texts = {text for row in rows for text in strings_in(model_to_dict(row))}
    for client in Client.objects.exclude(hold=""):
        if client.id in texts:
            require_no_hold(client)


def copies_of(facts: Iterable[Fact], rows: Iterable[FactRow]) -> dict[str, set[str]]:
    """By client, the ids of those among the rows that quote the same words of the same source."""
    said = {(source.item, source.quote) for fact in facts for source in fact.sources if source.quote}
    copies = defaultdict(set)
    for row in rows:
        if any((source.item, source.quote) in said for source in row.fact.sources):
            copies[row.client_id].add(row.fact_id)
    return dict(copies)


def without_content(reference: str, texts: Iterable[str], *, telling_from: int) -> str:
    """A reference is kept for good."""
    telling = {word for text in texts for word in search_words(text) if len(word) >= telling_from and word.isalpha()}
    if not telling.isdisjoint(search_words(reference)):
        raise Refused("The reference is kept, so it must not repeat what is being removed.")
    return checked(reference)


def states_of(client: Client, fact_ids: Collection[str]) -> list[Fact]:
    """Every state of the facts, and of those that were merged into them."""
    rows = FactRow.objects.filter(client=client).exclude(status="purged")
    ids = set(fact_ids)
    merged = rows.filter(status="merged").values_list("fact_id", flat=True)
    # A card that was edited twice is two steps from the fact that it became.
    while further := set(merged.filter(data__successor__in=list(ids))) - ids:
        ids |= further
    return [row.fact for row in rows.filter(fact_id__in=ids)]


def _is_common(text: str, client: Client, purged: Collection[str]) -> bool:
    """Whether it is only a name or label that a core system has too."""
    rows = FactRow.objects.filter(client=client, until=None, status="current", data__origin="core-sync")
    return any(search_words(text) == search_words(row.fact.text) for row in rows.exclude(fact_id__in=purged))
