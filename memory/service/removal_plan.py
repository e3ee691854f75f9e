"""The list of what a purge or an erasure would touch. The officer ticks it, and nothing else is changed."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from memory.access import Refused
from memory.facts.fact import Fact
from memory.models import Client, FactRow, Removal, Worded
from memory.queries.traces import Search, hits_in, label_of_row, spellings_of
from memory.service.removal import Touch, id_of_row, require_sound_journal
from memory.store.scrub import Cut, texts_of
from memory.text.phrases import WORD, Phrases, Span, without
from memory.text.strings import REMOVED, digest
from memory.uploads import Upload
from policies.rules.screening import FINDINGS

FINDING_STAYS = "A screening finding stays on file. It is settled by a disposition, with a reason."
CHANGED = "The list has changed since you saw it. Look it over again."
ECHOES = ("log ", "card ")  # the slots that repeat a fact's own words


class Passage(NamedTuple):
    slot: str
    text: str
    spans: list[Span]

    @property
    def cut(self) -> Cut:
        return Cut.of(self.slot, self.text, self.spans)


@dataclass
class Trace:
    """One line of the list."""

    touches: list[Touch]
    label: str = ""  # what it is, unless it is a fact
    fact: Fact | None = None
    passages: list[Passage] = field(default_factory=list)
    doubt: str = ""  # why it starts unticked
    obstacle: str = ""  # why the removal is refused while it is ticked
    stays: str = ""  # why it cannot be ticked
    is_required: bool = False  # it is what the officer came to purge

    @property
    def key(self) -> str:
        return digest(self.kind, self.client, self.touches[0].id, self.doubt)[:16]

    @property
    def kind(self) -> str:
        return self.touches[0].kind

    @property
    def client(self) -> str:
        return self.touches[0].client

    @property
    def shown_passages(self) -> list[Passage]:
        """Each wording once, and without its echoes in the log and on cards."""
        own = [passage for passage in self.passages if not passage.slot.startswith(ECHOES)]
        return list({passage.text: passage for passage in own or self.passages}.values())


class Choice(NamedTuple):
    """The keys of the lines that an officer has ticked, and the seal of the list that they saw."""

    seen: str
    keys: Collection[str]


@dataclass
class Plan:
    traces: list[Trace]
    earlier: dict[str, bool] = field(default_factory=dict)  # by key, how the person who asked has ticked
    namesakes: list[str] = field(default_factory=list)

    @property
    def seal(self) -> str:
        return digest(*((trace.key, trace.touches) for trace in self.traces))[:16]

    def ticked(self, choice: Choice | None = None) -> list[Trace]:
        """Return the lines that are ticked. Without a choice, they are those that start so."""
        if choice and choice.seen != self.seal:
            raise Refused(CHANGED)
        return [trace for trace in self.traces if self._is_ticked(trace, choice)]

    def _is_ticked(self, trace: Trace, choice: Choice | None) -> bool:
        if trace.stays:
            return False
        if trace.is_required:
            return True
        if choice:
            return trace.key in choice.keys
        return self.earlier.get(trace.key, not trace.doubt)

    def record_in(self, removal: Removal, ticked: Sequence[Trace]) -> None:
        """Note on a removal what it touches, and what was listed and is left as it is."""
        keys = {trace.key for trace in ticked}
        touches = [touch for trace in ticked for touch in trace.touches]
        spared = [trace.touches[0] for trace in self.traces if trace.key not in keys]
        removal.touched = [touch.model_dump(mode="json", exclude_defaults=True) for touch in touches]
        removal.spared = [touch.model_dump(mode="json", exclude_defaults=True, exclude={"cuts"}) for touch in spared]
        removal.other_folders = len(_folders_of(ticked) - {removal.client})


def require_possible(ticked: Sequence[Trace]) -> None:
    """Refuse a removal that could be carried out only in part."""
    for trace in ticked:
        if trace.obstacle:
            raise Refused(trace.obstacle)
    for client in Client.objects.filter(pk__in=_folders_of(ticked)):
        require_sound_journal(client)


def _folders_of(traces: Iterable[Trace]) -> set[str]:
    return {trace.client for trace in traces if trace.kind in ("fact", "words")}


class Folder:
    """A client's whole past, as a removal sees it."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.facts = {row.fact_id: row.fact for row in FactRow.objects.filter(client=client, until=None)}

    @cached_property
    def places(self) -> dict[str, list[tuple[str, str]]]:
        return texts_of(self.client)

    @property
    def texts(self) -> list[str]:
        return list({text for texts in self.places.values() for _, text in texts})

    def standing_for(self, place: str) -> Fact | None:
        """Return the fact of a place, or the one that it was merged into."""
        fact = self.facts.get(place)
        seen = set()
        while fact and fact.status == "merged" and fact.successor in self.facts and fact.id not in seen:
            seen.add(fact.id)
            fact = self.facts[fact.successor]
        return fact

    def whole(self, fact: Fact) -> Trace:
        """Return the line for a fact that is to be purged."""
        trace = Trace([Touch(kind="fact", client=self.client.id, id=fact.id)], fact=fact)
        trace.obstacle = _hold_on([self.client])
        if fact.origin == "core-sync" and fact.status == "current" and not fact.key:
            trace.obstacle = trace.obstacle or self.in_the_core(fact)
        if fact.field == FINDINGS:
            trace.stays = FINDING_STAYS
        return trace

    def in_the_core(self, fact: Fact) -> str:
        return (
            f"The words are in the core system's current “{fact.field}” of {self.client.id}, and would come back. "
            "Have it changed there, and try again after the next sync."
        )

    def traces(
        self, searches_for: Callable[[Fact | None], list[Search]], goes_whole: Callable[[Fact, list[Passage]], bool]
    ) -> Iterator[Trace]:
        """Yield a line for each fact or log entry in which words are found, and a further one for each doubt."""
        found: dict[tuple[str, str], dict[str, list[Passage]]] = defaultdict(dict)
        for place, texts in self.places.items():
            fact = self.standing_for(place)
            for doubt, passages in passages_in(texts, searches_for(fact)).items():
                found[fact.id if fact else place, doubt][place] = passages
        for (main, doubt), by_place in found.items():
            fact = self.facts.get(main)
            passages = [passage for some in by_place.values() for passage in some]
            trace = self.whole(fact) if fact else Trace([], "The change log", obstacle=_hold_on([self.client]))
            is_whole = fact and fact.status != "purged" and fact.field != FINDINGS and goes_whole(fact, passages)
            if not is_whole:
                trace.touches = []
            for place, some in by_place.items():
                cuts = tuple(passage.cut for passage in some)
                trace.touches.append(Touch(kind="words", client=self.client.id, id=place, cuts=cuts))
            trace.passages = passages
            trace.doubt = doubt
            yield trace


def passages_in(texts: Iterable[tuple[str, str]], searches: Sequence[Search]) -> dict[str, list[Passage]]:
    """Return the passages that the searches find, by the doubt that there is about them."""
    found = defaultdict(list)
    for slot, text in texts:
        by_doubt: dict[str, list[Span]] = defaultdict(list)
        for search, spans in hits_in(text, searches):
            by_doubt[search.doubt] += spans
        for doubt, spans in by_doubt.items():
            found[doubt].append(Passage(slot, text, sorted(spans)))
    return dict(found)


def is_spoiled(fact: Fact, passages: Iterable[Passage]) -> bool:
    """Return whether a fact makes no sense without the passages, so that it must go whole."""
    if fact.origin == "core-sync" and fact.key:  # the next sync would put the words back
        return True
    for slot, text, spans in passages:
        if slot == "text" and text == fact.text:
            is_emptied = not WORD.search(without(text, spans).replace(REMOVED, ""))
            if (is_emptied and not fact.key) or fact.monitor:
                return True
    return False


class Outside:
    """Makes the lines for what lies outside the folders. A legal hold also covers those that are about its client."""

    def __init__(self) -> None:
        self._held = list(Client.objects.exclude(hold=""))

    def row(self, row: Worded, texts: list[str], searches: Sequence[Search], ids: Collection[str]) -> Trace | None:
        """Return the line for a row in which words are found, or that holds one of the ids."""
        found = passages_in((("", text) for text in texts), searches)
        has_an_id = any(text in ids for text in texts)
        if not found and not has_an_id:
            return None
        passages = [passage for some in found.values() for passage in some]
        cuts = tuple(passage.cut for passage in passages)
        touch = Touch(kind="row", client=row.concerns or "", id=id_of_row(row), cuts=cuts)
        return Trace(
            [touch],
            label_of_row(row),
            passages=passages or [Passage("", text, []) for text in _wording_of(row)],
            doubt="" if has_an_id else min(found),
            obstacle=_hold_on(client for client in self._held if client.id in texts),
        )

    def upload(self, upload: Upload, searches: Sequence[Search], *, is_a_source: bool) -> Trace | None:
        """Return the line for an uploaded file in which words are found, or from which the facts came."""
        texts = upload.texts
        found = passages_in((("", text) for text in texts), searches)
        if not found and not is_a_source:
            return None
        held = (client for client in self._held if Phrases([client.id, *spellings_of(client.name)]).occur_in(texts))
        return Trace(
            [Touch(kind="upload", id=upload.id)],
            f"{upload.path.name}, uploaded by {upload.advisor}",
            passages=found[min(found)][:1] if found else [],
            doubt="" if is_a_source else min(found),
            obstacle=_hold_on(held),
        )


def _wording_of(row: Worded) -> list[str]:
    """Return what a chat message or a card says."""
    if hasattr(row, "text"):
        return [row.text]
    if hasattr(row, "fact"):
        return [str(row.fact)]
    return [str(fact) for fact in getattr(row, "facts", ())]


def _hold_on(clients: Iterable[Client]) -> str:
    for client in clients:
        if client.hold:
            return f"Client {client.id} is under a legal hold, so nothing can be removed from its memory."
    return ""
