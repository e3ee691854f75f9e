"""A plan lists what a purge or an erasure would touch. The officer ticks its lines, and nothing else is changed."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from memory.access import Refused
from memory.facts.fact import Fact
from memory.models import Client, Removal, Worded
from memory.models.contents import FactRow
from memory.queries.phrases_in_folders import Search, hits_in, label_of_row, spellings_of
from memory.service.removals.carry_out import KINDS_IN_FOLDERS, Touch, id_of_row, require_sound_journal
from memory.store.scrub import Cut, TextsByPlace, texts_of
from memory.stored_uploads import Upload
from memory.text.digests_and_ids import digest
from memory.text.grammar import Span
from memory.text.markers import REMOVED
from memory.text.phrase_search import WORD, Phrases, without
from policies.rules.screening import FINDINGS

FINDING_STAYS = "A screening finding stays on file. It is settled by a disposition, with a reason."
CHANGED = "The list has changed since you saw it. Look it over again."
ECHO_SLOTS = ("log ", "card ")  # how the slots begin that only repeat a fact's own words


class StoredText(NamedTuple):
    """A passage is one stored text, with the spans in it that would be cut."""

    slot: str
    text: str
    spans: list[Span]

    @property
    def cut(self) -> Cut:
        return Cut.of(self.slot, self.text, self.spans)


@dataclass
class Trace:
    """A trace is one line of the list: a fact, a part of the log, a row or an upload."""

    touches: list[Touch]
    label: str = ""  # what it is, unless it is a fact
    fact: Fact | None = None
    passages: list[StoredText] = field(default_factory=list)
    doubt: str = ""  # why it starts unticked
    obstacle: str = ""  # why the removal is refused while it is ticked
    stays: str = ""  # why it cannot be ticked
    is_required: bool = False  # it is what the officer came to purge

    @property
    def key(self) -> str:
        """Return the name of the line's checkbox, which is the same each time the list is made."""
        return digest(self.kind, self.client, self.touches[0].id, self.doubt)[:16]

    @property
    def kind(self) -> str:
        return self.touches[0].kind

    @property
    def client(self) -> str:
        return self.touches[0].client

    @property
    def shown_passages(self) -> list[StoredText]:
        """Return each wording once, and without its echoes in the log and on cards."""
        originals = [passage for passage in self.passages if not passage.slot.startswith(ECHO_SLOTS)]
        passages_by_text = {passage.text: passage for passage in originals or self.passages}
        return list(passages_by_text.values())


class TickedLines(NamedTuple):
    """A choice holds the seal of the list that an officer saw, and the keys of the lines that they ticked."""

    seen: str
    keys: Collection[str]


@dataclass
class RemovalPlan:
    """A plan is the whole list for one purge or erasure."""

    traces: list[Trace]
    earlier: dict[str, bool] = field(default_factory=dict)  # by key, how the person who asked has ticked
    namesakes: list[str] = field(default_factory=list)

    @property
    def seal(self) -> str:
        """Return a digest that changes whenever the list does."""
        lines = [(trace.key, trace.touches) for trace in self.traces]
        return digest(*lines)[:16]

    def ticked(self, choice: TickedLines | None = None) -> list[Trace]:
        """Return the lines that are ticked. Without a choice, they are those that start so."""
        if choice and choice.seen != self.seal:
            raise Refused(CHANGED)
        return [trace for trace in self.traces if self._is_ticked(trace, choice)]

    def _is_ticked(self, trace: Trace, choice: TickedLines | None) -> bool:
        if trace.stays:
            return False
        if trace.is_required:
            return True
        if choice:
            return trace.key in choice.keys
        return self.earlier.get(trace.key, not trace.doubt)

    def record_in(self, removal: Removal, ticked: Sequence[Trace]) -> None:
        """Note on a removal what it touches, and what was listed and is left as it is."""
        touched = []
        ticked_keys = set()
        for trace in ticked:
            ticked_keys.add(trace.key)
            for touch in trace.touches:
                touched.append(touch.model_dump(mode="json", exclude_defaults=True))
        spared = []
        for trace in self.traces:
            if trace.key not in ticked_keys:
                spared.append(trace.touches[0].model_dump(mode="json", exclude_defaults=True, exclude={"cuts"}))
        removal.touched = touched
        removal.spared = spared
        removal.other_folders = len(_clients_whose_folders_change(ticked) - {removal.client})


def require_possible(ticked: Sequence[Trace]) -> None:
    """Refuse a removal that could be carried out only in part."""
    for trace in ticked:
        if trace.obstacle:
            raise Refused(trace.obstacle)
    for client in Client.objects.filter(pk__in=_clients_whose_folders_change(ticked)):
        require_sound_journal(client)


def _clients_whose_folders_change(traces: Iterable[Trace]) -> set[str]:
    return {trace.client for trace in traces if trace.kind in KINDS_IN_FOLDERS}


class FolderPlanner:
    """This makes the lines for one client's whole past."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.facts = {row.fact_id: row.fact for row in FactRow.objects.filter(client=client, until=None)}

    @cached_property
    def places(self) -> TextsByPlace:
        return texts_of(self.client)

    @property
    def texts(self) -> list[str]:
        """Return each distinct text of the client's past."""
        return list({text for _, text in chain.from_iterable(self.places.values())})

    def standing_for(self, place: str) -> Fact | None:
        """Return the fact of a place, or the one that it was merged into."""
        fact = self.facts.get(place)
        visited_ids = set()
        while fact and fact.status == "merged" and fact.successor in self.facts and fact.id not in visited_ids:
            visited_ids.add(fact.id)
            fact = self.facts[fact.successor]
        return fact

    def whole(self, fact: Fact) -> Trace:
        """Return the line for a fact that is to be purged."""
        trace = Trace([Touch(kind="fact", client=self.client.id, id=fact.id)], fact=fact)
        trace.obstacle = _hold_obstacle([self.client])
        # A tombstone bars a row by its key. Nothing can bar a core value that has none.
        would_be_synced_again = fact.origin == "core-sync" and fact.status == "current" and not fact.key
        if would_be_synced_again and not trace.obstacle:
            trace.obstacle = self.core_obstacle(fact)
        if fact.field == FINDINGS:
            trace.stays = FINDING_STAYS
        return trace

    def core_obstacle(self, fact: Fact) -> str:
        """Return the sentence that says that the fact must first be changed in the core system."""
        return (
            f"The words are in the core system's current “{fact.field}” of {self.client.id}, and would come back. "
            "Have it changed there, and try again after the next sync."
        )

    def traces(
        self, searches_for: Callable[[Fact | None], list[Search]], goes_whole: Callable[[Fact, list[StoredText]], bool]
    ) -> Iterator[Trace]:
        """Yield a line for each fact or log entry in which words are found, and a further one for each doubt."""
        # The places of merged facts share the line of the fact that stands for them.
        found: dict[tuple[str, str], dict[str, list[StoredText]]] = defaultdict(dict)
        for place, texts in self.places.items():
            fact = self.standing_for(place)
            main_place = fact.id if fact else place
            for doubt, passages in passages_in(texts, searches_for(fact)).items():
                found[main_place, doubt][place] = passages
        for (main_place, doubt), passages_by_place in found.items():
            trace = self._trace(self.facts.get(main_place), passages_by_place, goes_whole)
            trace.doubt = doubt
            yield trace

    def _trace(
        self,
        fact: Fact | None,
        passages_by_place: dict[str, list[StoredText]],
        goes_whole: Callable[[Fact, list[StoredText]], bool],
    ) -> Trace:
        """Return the line that cuts the passages, and that also purges their fact if it must go whole."""
        all_passages = list(chain.from_iterable(passages_by_place.values()))
        if fact is None:
            trace = Trace([], "The change log", obstacle=_hold_obstacle([self.client]))
        else:
            trace = self.whole(fact)
            can_be_purged = fact.status != "purged" and fact.field != FINDINGS
            if not (can_be_purged and goes_whole(fact, all_passages)):
                trace.touches = []
        for place, passages in passages_by_place.items():
            cuts = tuple(passage.cut for passage in passages)
            trace.touches.append(Touch(kind="words", client=self.client.id, id=place, cuts=cuts))
        trace.passages = all_passages
        return trace


def passages_in(texts: Iterable[tuple[str, str]], searches: Sequence[Search]) -> dict[str, list[StoredText]]:
    """Return the passages that the searches find in each slot and text, by the doubt that there is about them."""
    found = defaultdict(list)
    for slot, text in texts:
        spans_by_doubt: dict[str, list[Span]] = defaultdict(list)
        for search, spans in hits_in(text, searches):
            spans_by_doubt[search.doubt] += spans
        for doubt, spans in spans_by_doubt.items():
            found[doubt].append(StoredText(slot, text, sorted(spans)))
    return dict(found)


def is_spoiled(fact: Fact, passages: Iterable[StoredText]) -> bool:
    """Return whether a fact makes no sense without the passages, so that it must go whole."""
    if fact.origin == "core-sync" and fact.key:  # The next sync would put the words back.
        return True
    for slot, text, spans in passages:
        if slot != "text" or text != fact.text:
            continue
        remainder = without(text, spans).replace(REMOVED, "")
        is_emptied = not WORD.search(remainder)
        if fact.monitor or (is_emptied and not fact.key):
            return True
    return False


class Outside:
    """This makes the lines for what lies outside the folders. A legal hold also covers what is about its client."""

    def __init__(self) -> None:
        self._clients_on_hold = list(Client.objects.exclude(hold=""))

    def row(self, row: Worded, texts: list[str], searches: Sequence[Search], ids: Collection[str]) -> Trace | None:
        """Return the line for a row in which words are found, or that holds one of the ids."""
        passages_by_doubt = _passages_without_slots(texts, searches)
        has_an_id = any(text in ids for text in texts)
        if not passages_by_doubt and not has_an_id:
            return None
        passages = list(chain.from_iterable(passages_by_doubt.values()))
        cuts = tuple(passage.cut for passage in passages)
        touch = Touch(kind="row", client=row.concerns or "", id=id_of_row(row), cuts=cuts)
        trace = Trace([touch], label_of_row(row), passages=passages)
        if not passages:  # The officer must still see what would go.
            trace.passages = [StoredText("", text, []) for text in _wording_of(row)]
        if not has_an_id:
            trace.doubt = _least_doubt(passages_by_doubt)
        trace.obstacle = _hold_obstacle(client for client in self._clients_on_hold if client.id in texts)
        return trace

    def upload(self, upload: Upload, searches: Sequence[Search], *, is_a_source: bool) -> Trace | None:
        """Return the line for an uploaded file in which words are found, or from which the facts came."""
        texts = upload.texts
        passages_by_doubt = _passages_without_slots(texts, searches)
        if not passages_by_doubt and not is_a_source:
            return None
        trace = Trace([Touch(kind="upload", id=upload.id)], f"{upload.path.name}, uploaded by {upload.advisor}")
        if passages_by_doubt:
            doubt = _least_doubt(passages_by_doubt)
            trace.passages = passages_by_doubt[doubt][:1]
            if not is_a_source:
                trace.doubt = doubt
        trace.obstacle = _hold_obstacle(client for client in self._clients_on_hold if _is_named_in(client, texts))
        return trace


def _passages_without_slots(texts: Iterable[str], searches: Sequence[Search]) -> dict[str, list[StoredText]]:
    return passages_in([("", text) for text in texts], searches)


def _least_doubt(doubts: Iterable[str]) -> str:
    """Return the empty doubt if any passage is certain, and else the first in the alphabet."""
    return min(doubts)


def _is_named_in(client: Client, texts: list[str]) -> bool:
    return Phrases([client.id, *spellings_of(client.name)]).occur_in(texts)


def _wording_of(row: Worded) -> list[str]:
    """Return what a chat message or a card says."""
    if hasattr(row, "text"):
        return [row.text]
    if hasattr(row, "fact"):
        return [str(row.fact)]
    return [str(fact) for fact in getattr(row, "facts", ())]


def _hold_obstacle(clients: Iterable[Client]) -> str:
    """Return a sentence on the first of the clients who is under a legal hold, or an empty string."""
    for client in clients:
        if client.hold:
            return f"Client {client.id} is under a legal hold, so nothing can be removed from its memory."
    return ""
