"""A purge takes what should never have been stored out of every version, the log, the chat, briefs and uploads."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from django.contrib.auth.models import User
from django.utils import timezone

from memory.access import NotFound, Refused, overseen_client
from memory.facts.fact import Fact, Source
from memory.models import Client, Removal, Unfiled, Worded
from memory.models.contents import Entry, FactRow
from memory.models.unsaved import Unsaved
from memory.queries.phrases_in_folders import Search, folders_with, spellings_of, worded_rows
from memory.service.case_references import check_removal_reference
from memory.service.removals.carry_out import remove_from_folder, states_of
from memory.service.removals.checklist import (
    FolderPlanner,
    Outside,
    RemovalPlan,
    StoredText,
    TickedLines,
    Trace,
    is_spoiled,
    require_possible,
)
from memory.service.removals.cleanup import sweep
from memory.service.transaction import Actor, compliance_access, require_no_hold, write_in_transaction
from memory.store.draft import Draft
from memory.stored_uploads import read_uploads
from memory.text.folding import search_words
from memory.text.grammar import Span
from memory.text.phrase_search import Phrases

MIN_DISTINCTIVE_WORDS = 3  # A shorter text, such as "Portugal", may rightly stand in other facts.
MIN_REVEALING_LETTERS = 5  # A purge's case reference may share shorter words with what is purged.
NO_SUCH_FACT = "There is no such fact, or it was purged already."
# Why a line of the list starts unticked.
SAME_WORDS = "It has the same words, but may be about something else."
OTHER_CLIENT = "It may be about another client."


def plan_purge(user: User, client_id: str, fact_ids: Collection[str], words: Sequence[str] = ()) -> RemovalPlan:
    """Return what a purge of the facts, and of further words in this client's memory, would touch."""
    return _list_for_purge(overseen_client(user, client_id), fact_ids, words)


def purge(
    user: User,
    client_id: str,
    fact_ids: Collection[str],
    *,
    reference: str,
    words: Sequence[str] = (),
    choice: TickedLines | None = None,
) -> Removal:
    """Purge the facts, and touch what else is ticked on the list that `plan_purge` gives.

    The purge is certified in one write with the change of the client's own folder. The sweep does the rest.
    """
    client = overseen_client(user, client_id)
    plan = _list_for_purge(client, fact_ids, words)
    texts = [fact.text for fact in states_of(client, fact_ids)]
    reference = check_removal_reference(reference, [*words, *texts], min_letters=MIN_REVEALING_LETTERS)
    ticked = plan.ticked(choice)
    require_possible(ticked)

    removal = Removal(kind=Removal.Kind.PURGE, client=client.id, requested_by=user.get_username(), reference=reference)
    plan.record_in(removal, ticked)
    purged_ids = [trace.touches[0].id for trace in ticked if trace.kind == "fact" and trace.client == client.id]

    def change(draft: Draft) -> None:
        require_no_hold(draft.client)
        removal.facts = sorted({fact.id for fact in states_of(client, purged_ids)})
        if not removal.facts:
            raise NotFound(NO_SUCH_FACT)
        certify(draft, removal)

    write_in_transaction(Actor.user(user, compliance_access), client.id, change)
    sweep()
    return Removal.objects.get(pk=removal.pk)


def certify(draft: Draft, removal: Removal) -> None:
    """Make a purge's changes in its client's own folder, and save it as done in the same transaction."""
    remove_from_folder(draft, removal)
    removal.done_at = timezone.now()
    removal.revisions = len(draft.resealed)
    removal.last_hash = Entry.objects.get(client=draft.client, revision=draft.client.revision).hash
    removal.save()


def _list_for_purge(client: Client, fact_ids: Collection[str], words: Sequence[str]) -> RemovalPlan:
    """Return the list for a purge: the facts themselves, then every other place that has their words."""
    states = states_of(client, fact_ids)
    if not states:
        raise NotFound(NO_SUCH_FACT)
    folder = FolderPlanner(client)
    traces = []
    for fact_id in sorted({fact.id for fact in states}.intersection(fact_ids)):
        fact = folder.facts[fact_id]
        trace = folder.whole(fact)
        if trace.stays:
            raise Refused(trace.stays)
        trace.is_required = True
        if _is_household_member(fact):  # That person would no longer be screened.
            trace.obstacle = folder.core_obstacle(fact)
        traces.append(trace)
    traces += PurgedWords(folder, states, words).traces()
    return RemovalPlan(traces)


def _is_household_member(fact: Fact) -> bool:
    return fact.field == "household" and fact.status == "current"


class PurgedWords:
    """This finds where else the words of the purged facts stand."""

    def __init__(self, folder: FolderPlanner, states: list[Fact], words: Sequence[str]) -> None:
        """Take all states of the purged facts, and the further words that the officer has typed."""
        self._folder = folder
        self._states = states
        self._purged_ids = {fact.id for fact in states}
        self._sources = set(sources_of(states))
        self._quotes = sorted({source.quote for source in self._sources if source.quote})
        texts = [fact.text for fact in states]
        long_texts = [text for text in texts if len(search_words(text)) >= MIN_DISTINCTIVE_WORDS]
        self._typed = Phrases(words)
        self._quoted = Phrases(self._quotes)
        self._distinctive = Phrases([*self._quotes, *long_texts])
        self._any_text = Phrases(texts)

    def traces(self) -> Iterator[Trace]:
        """Yield the lines for the client's folder, other clients' folders, the rows outside them, and the uploads."""
        client = self._folder.client
        yield from self.in_folder(self._folder)
        # One mail can be filed under two clients, or have been moved from one to another.
        other_clients = folders_with(self._quotes, Client.objects.exclude(pk=client.id))
        copies = copies_of(self._states, FactRow.objects.filter(client__in=other_clients))
        for other in other_clients:
            if other.id not in copies:
                continue
            folder = FolderPlanner(other)
            self._purged_ids |= copies[other.id]
            for fact_id in sorted(copies[other.id]):
                yield folder.whole(folder.facts[fact_id])
            yield from self.in_folder(folder)
        outside = Outside()
        yield from self._in_rows(outside, {client.id, *copies})
        yield from self._in_uploads(outside)

    def in_folder(self, folder: FolderPlanner) -> Iterator[Trace]:
        """Yield the lines for the other facts and log entries of one folder."""
        for trace in folder.traces(self._searches_for, self._goes_whole):
            if trace.fact and _is_household_member(trace.fact):
                trace.stays = "It comes from the core system, and its person is screened. Have it changed there."
            yield trace

    def _searches_for(self, fact: Fact | None) -> list[Search]:
        """Return what to look for in a fact, or in the lines of the log that are about no fact."""
        searches = [Search(self._typed.spans_in)]
        if fact is None:
            return [*searches, Search(self._distinctive.spans_in)]
        if fact.id in self._purged_ids:
            return []
        # Another fact from the same passage loses that quote. If the quote is also its text, the officer must say so.
        if self._quotes_the_passage(fact) and (fact.monitor or not self._quoted.occur_in(fact.text)):
            searches.append(Search(self._quoted.spans_in))
        return [*searches, Search(self._distinctive.spans_in, SAME_WORDS)]

    def _goes_whole(self, fact: Fact, passages: list[StoredText]) -> bool:
        """Return whether the fact must be purged too, and not only lose these passages."""
        is_drawn_from_purged_fact = bool(fact.monitor) and self._quotes_the_passage(fact)
        return is_drawn_from_purged_fact or is_spoiled(fact, passages)

    def _quotes_the_passage(self, fact: Fact) -> bool:
        """Return whether the fact quotes the purged words from the same item."""
        items = {source.item for source in self._sources}
        return any(source.item in items and self._quoted.occur_in(source.quote) for source in fact.sources)

    def _in_rows(self, outside: Outside, client_ids: set[str]) -> Iterator[Trace]:
        """Yield the lines for rows outside the folders, such as chat messages, that may concern these clients."""
        kept_facts = [fact for fact in self._folder.facts.values() if fact.id not in self._purged_ids]
        refs_of_kept_facts = {source.ref for source in sources_of(kept_facts)}
        for row, texts in worded_rows():
            if row.concerns and row.concerns not in client_ids:
                continue
            names_client = not client_ids.isdisjoint(texts)
            searches = self._searches_in_row(row, names_client=names_client, is_cited=str(row) in refs_of_kept_facts)
            trace = outside.row(row, texts, searches, self._purged_ids)
            if trace:
                yield trace

    def _searches_in_row(self, row: Worded, *, names_client: bool, is_cited: bool) -> list[Search]:
        """Return what to look for in a row. `is_cited` says that it is the source of a fact that stays."""

        def whole_message(text: str) -> list[Span]:
            if text == getattr(row, "text", None):
                return [(0, len(text))]
            return []

        is_source_of_purged_fact = any(source.ref == str(row) for source in self._sources)
        if is_source_of_purged_fact:
            return [Search(whole_message)]
        if not names_client:
            return [
                Search(self._quoted.spans_in),
                Search(self._typed.spans_in, OTHER_CLIENT),
                Search(self._distinctive.spans_in, OTHER_CLIENT),
            ]
        has_other_facts = is_cited or isinstance(row, Unsaved | Unfiled)
        doubt = SAME_WORDS if has_other_facts else ""
        return [
            Search(self._typed.spans_in),
            Search(self._quoted.spans_in),
            Search(self._distinctive.spans_in, doubt),
            Search(self._any_text.spans_in, SAME_WORDS),
        ]

    def _in_uploads(self, outside: Outside) -> Iterator[Trace]:
        """Yield the lines for uploaded files. One that is not about the client is searched for the quotes only."""
        client = self._folder.client
        names = Phrases([client.id, *spellings_of(client.name)])
        all_sources = sources_of(self._folder.facts.values())
        for upload in read_uploads():
            is_about_client = upload.is_among(all_sources, client) or names.occur_in(upload.texts)
            if is_about_client:
                searches = [
                    Search(self._typed.spans_in),
                    Search(self._quoted.spans_in),
                    Search(self._distinctive.spans_in, SAME_WORDS),
                ]
            else:
                searches = [Search(self._quoted.spans_in, OTHER_CLIENT)]
            trace = outside.upload(upload, searches, is_a_source=upload.is_among(self._sources, client))
            if trace:
                yield trace


def sources_of(facts: Iterable[Fact]) -> list[Source]:
    """Return the sources of all the facts."""
    sources: list[Source] = []
    for fact in facts:
        sources += fact.sources
    return sources


def copies_of(facts: Iterable[Fact], rows: Iterable[FactRow]) -> dict[str, set[str]]:
    """Return, by client, the ids of those among the rows that quote the same words of the same source."""
    quotations = {(source.item, source.quote) for source in sources_of(facts) if source.quote}
    copies = defaultdict(set)
    for row in rows:
        if any((source.item, source.quote) in quotations for source in row.fact.sources):
            copies[row.client_id].add(row.fact_id)
    return dict(copies)
