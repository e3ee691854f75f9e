"""Purge: what should never have been stored leaves every version, the log, the chat, the briefs and the uploads."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from django.contrib.auth.models import User
from django.utils import timezone

from memory.access import NotFound, Refused, overseen_client
from memory.facts.fact import Fact
from memory.models import Client, Entry, FactRow, Removal, Unfiled, Unsaved, Worded
from memory.queries.traces import Search, folders_with, spellings_of, worded_rows
from memory.service.keeping import checked
from memory.service.removal import states_of, strike, sweep
from memory.service.removal_plan import Choice, Folder, Outside, Passage, Plan, Trace, is_spoiled, require_possible
from memory.service.writing import require_no_hold, write_alone
from memory.store.draft import Draft
from memory.text.phrases import Phrases
from memory.text.strings import search_words
from memory.uploads import read_uploads

TELLING_FROM = 3  # words: a shorter text, such as "Portugal", may rightly stand in other facts
SAME_WORDS = "It has the same words, but may be about something else."
OTHER_CLIENT = "It may be about another client."


def purge(
    user: User,
    client_id: str,
    fact_ids: Collection[str],
    *,
    reference: str,
    words: Sequence[str] = (),
    choice: Choice | None = None,
) -> Removal:
    """Purge the facts, and touch what else is ticked on the list that `plan_purge` gives."""
    client = overseen_client(user, client_id)
    plan = list_for_purge(client, fact_ids, words)
    texts = [fact.text for fact in states_of(client, fact_ids)]
    reference = without_content(reference, [*words, *texts], telling_from=5)
    return carry_out_purge(client, plan, plan.ticked(choice), actor=user.get_username(), reference=reference)


def plan_purge(user: User, client_id: str, fact_ids: Collection[str], words: Sequence[str] = ()) -> Plan:
    """Return what a purge of the facts, and of further words in this client's memory, would touch."""
    return list_for_purge(overseen_client(user, client_id), fact_ids, words)


def carry_out_purge(client: Client, plan: Plan, ticked: Sequence[Trace], *, actor: str, reference: str) -> Removal:
    """Certify the purge together with the change of the client's own folder. The sweep does the rest."""
    require_possible(ticked)
    removal = Removal(kind=Removal.Kind.PURGE, client=client.id, requested_by=actor, reference=reference)
    plan.record_in(removal, ticked)
    purged = [trace.touches[0].id for trace in ticked if trace.kind == "fact" and trace.client == client.id]

    def change(draft: Draft) -> None:
        require_no_hold(draft.client)
        removal.facts = sorted({fact.id for fact in states_of(client, purged)})
        if not removal.facts:
            raise NotFound("There is no such fact, or it was purged already.")
        certify(draft, removal)

    write_alone(client.id, actor, change)
    sweep()
    return Removal.objects.get(pk=removal.pk)


def certify(draft: Draft, removal: Removal) -> None:
    """Make a purge's changes in its client's own folder, and save it as done in the same transaction."""
    strike(draft, removal)
    removal.done_at = timezone.now()
    removal.revisions = len(draft.resealed)
    removal.last_hash = Entry.objects.get(client=draft.client, revision=draft.client.revision).hash
    removal.save()


def list_for_purge(client: Client, fact_ids: Collection[str], words: Sequence[str] = ()) -> Plan:
    """Return the list for a purge. The caller has checked the user's access."""
    states = states_of(client, fact_ids)
    if not states:
        raise NotFound("There is no such fact, or it was purged already.")
    folder = Folder(client)
    traces = []
    for fact_id in sorted({fact.id for fact in states}.intersection(fact_ids)):
        fact = folder.facts[fact_id]
        trace = folder.whole(fact)
        trace.is_required = True
        if trace.stays:
            raise Refused(trace.stays)
        if fact.field == "household" and fact.status == "current":  # its person would no longer be screened
            trace.obstacle = folder.in_the_core(fact)
        traces.append(trace)
    return Plan([*traces, *PurgedWords(folder, states, words).traces()])


class PurgedWords:
    """Finds where else the words of the purged facts stand."""

    def __init__(self, folder: Folder, states: list[Fact], words: Sequence[str]) -> None:
        self._folder = folder
        self._states = states
        self._sources = {source for fact in states for source in fact.sources}
        self._quotes = sorted({source.quote for source in self._sources if source.quote})
        self._ids = {fact.id for fact in states}
        texts = [fact.text for fact in states]
        telling = [text for text in texts if len(search_words(text)) >= TELLING_FROM]
        self._further = Phrases(words)
        self._quoted = Phrases(self._quotes)
        self._telling = Phrases([*self._quotes, *telling])
        self._any = Phrases(texts)

    def traces(self) -> Iterator[Trace]:
        client = self._folder.client
        yield from self.in_folder(self._folder)
        # One mail can be filed under two clients, or have been moved from one to another.
        others = folders_with(self._quotes, Client.objects.exclude(pk=client.id))
        copies = copies_of(self._states, FactRow.objects.filter(client__in=others))
        for other in others:
            if other.id in copies:
                folder = Folder(other)
                self._ids |= copies[other.id]
                yield from (folder.whole(folder.facts[fact_id]) for fact_id in sorted(copies[other.id]))
                yield from self.in_folder(folder)
        outside = Outside()
        yield from self._in_rows(outside, {client.id, *copies})
        yield from self._in_uploads(outside)

    def in_folder(self, folder: Folder) -> Iterator[Trace]:
        """Yield the lines for the other facts and log entries of one folder."""
        for trace in folder.traces(self._searches_for, self._goes_whole):
            if trace.fact and trace.fact.field == "household" and trace.fact.status == "current":
                trace.stays = "It comes from the core system, and its person is screened. Have it changed there."
            yield trace

    def _searches_for(self, fact: Fact | None) -> list[Search]:
        if fact and fact.id in self._ids:
            return []
        searches = [Search(self._further.spans_in)]
        # Another fact from the same passage loses that quote. If the quote is also its text, the officer must say so.
        if fact and self._quotes_the_passage(fact) and (fact.monitor or not self._quoted.occur_in(fact.text)):
            searches.append(Search(self._quoted.spans_in))
        return [*searches, Search(self._telling.spans_in, SAME_WORDS if fact else "")]

    def _goes_whole(self, fact: Fact, passages: list[Passage]) -> bool:
        is_drawn_from_it = bool(fact.monitor) and self._quotes_the_passage(fact)
        return is_drawn_from_it or is_spoiled(fact, passages)

    def _quotes_the_passage(self, fact: Fact) -> bool:
        items = {source.item for source in self._sources}
        return any(source.item in items and self._quoted.occur_in(source.quote) for source in fact.sources)

    def _in_rows(self, outside: Outside, clients: set[str]) -> Iterator[Trace]:
        kept = [fact for fact in self._folder.facts.values() if fact.id not in self._ids]
        cited_by_others = {source.ref for fact in kept for source in fact.sources}
        for row, texts in worded_rows():
            if row.concerns and row.concerns not in clients:
                continue
            searches = self._searches_in_row(row, not clients.isdisjoint(texts), str(row) in cited_by_others)
            if trace := outside.row(row, texts, searches, self._ids):
                yield trace

    def _searches_in_row(self, row: Worded, is_the_clients: bool, is_cited: bool) -> list[Search]:
        if any(source.ref == str(row) for source in self._sources):  # the chat message that it came from
            return [Search(lambda text: [(0, len(text))] if text == getattr(row, "text", None) else [])]
        if not is_the_clients:
            return [
                Search(self._quoted.spans_in),
                Search(self._further.spans_in, OTHER_CLIENT),
                Search(self._telling.spans_in, OTHER_CLIENT),
            ]
        has_other_facts = is_cited or isinstance(row, Unsaved | Unfiled)
        return [
            Search(self._further.spans_in),
            Search(self._quoted.spans_in),
            Search(self._telling.spans_in, SAME_WORDS if has_other_facts else ""),
            Search(self._any.spans_in, SAME_WORDS),
        ]

    def _in_uploads(self, outside: Outside) -> Iterator[Trace]:
        client = self._folder.client
        names = Phrases([client.id, *spellings_of(client.name)])
        sources = [source for fact in self._folder.facts.values() for source in fact.sources]
        for upload in read_uploads():
            searches = [Search(self._quoted.spans_in, OTHER_CLIENT)]
            is_the_clients = upload.is_among(sources, client) or names.occur_in(upload.texts)
            if is_the_clients:
                searches = [
                    Search(self._further.spans_in),
                    Search(self._quoted.spans_in),
                    Search(self._telling.spans_in, SAME_WORDS),
                ]
            if trace := outside.upload(upload, searches, is_a_source=upload.is_among(self._sources, client)):
                yield trace


def copies_of(facts: Iterable[Fact], rows: Iterable[FactRow]) -> dict[str, set[str]]:
    """Return, by client, the ids of those among the rows that quote the same words of the same source."""
    said = {(source.item, source.quote) for fact in facts for source in fact.sources if source.quote}
    copies = defaultdict(set)
    for row in rows:
        if any((source.item, source.quote) in said for source in row.fact.sources):
            copies[row.client_id].add(row.fact_id)
    return dict(copies)


def without_content(reference: str, texts: Iterable[str], *, telling_from: int) -> str:
    """Return the case reference, unless it repeats what is removed. A reference is kept for good."""
    telling = {word for text in texts for word in search_words(text) if len(word) >= telling_from and word.isalpha()}
    if not telling.isdisjoint(search_words(reference)):
        raise Refused("The reference is kept, so it must not repeat what is being removed.")
    return checked(reference)
