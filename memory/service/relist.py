"""Works out what a purge or an erasure must touch in an older copy, where its certificate cannot say.

A certificate of release 0.2 does not list the passages, and no certificate lists those of a copy that the removal never
saw. A newer journal shows what was cut. Failing that, compliance must give the words again.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from memory.models import Client, FactRow, Removal
from memory.queries.traces import names_of
from memory.service.erasure import list_for_erasure
from memory.service.purge import PurgedWords
from memory.service.removal import Touch, states_of
from memory.service.removal_plan import Folder, Plan, Trace
from memory.service.restore import Journal
from memory.store.scrub import Cut, texts_in_payloads
from memory.text.phrases import Span
from memory.text.strings import REMOVED
from policies.rules.screening import FINDINGS


@dataclass
class Shown:
    """What newer journals show of one removal."""

    touches: list[Touch] = field(default_factory=list)
    words: set[str] = field(default_factory=set)

    def compare(self, client_id: str, older: Journal, newer: Journal) -> None:
        """Note each fact and each passage of the older journal that the newer one has lost."""
        shared = [step.payload for step in newer.steps[: len(older.steps)]]
        tombstones = [fact for payload in shared for fact in payload.facts if fact.status == "purged"]
        purged = {fact.id for fact in tombstones}
        findings = {fact.id for fact in tombstones if fact.field == FINDINGS}  # which must come back
        self.touches += (Touch(kind="fact", client=client_id, id=fact_id) for fact_id in sorted(purged - findings))
        left = texts_in_payloads(shared)
        for place, texts in texts_in_payloads([step.payload for step in older.steps]).items():
            if cuts := tuple(self._cuts(texts, left.get(place, []), is_purged=place in purged)):
                self.touches.append(Touch(kind="words", client=client_id, id=place, cuts=cuts))

    def _cuts(self, texts: list[tuple[str, str]], left: list[tuple[str, str]], *, is_purged: bool) -> Iterator[Cut]:
        for slot, text in texts:
            if (slot, text) in left or (is_purged and slot != "reason"):
                continue
            remains = sorted((remain for other, remain in left if other == slot), key=len, reverse=True)
            spans = next(filter(None, (_spans_cut(text, remain) for remain in remains)), None)
            if spans:
                self.words.update(text[start:end] for start, end in spans)
            yield Cut.of(slot, text, spans or [(0, len(text))])


def _spans_cut(text: str, remain: str) -> list[Span]:
    """Return the spans whose removal leaves `remain` of the text, if there are any."""
    match = re.fullmatch("(.+?)".join(map(re.escape, remain.split(REMOVED))), text, re.DOTALL)
    if not match:
        return []
    return [match.span(number) for number, words in enumerate(match.groups(), 1) if words != REMOVED]


def touches_again(removal: Removal, shown: Shown, given: Sequence[str] | None) -> list[Touch]:
    """Return what to touch besides what the certificate lists. `given` are the words that compliance has typed."""
    words = sorted({*shown.words, *(given or ())})
    plan = _list_again(removal, words)
    ticked = [trace for trace in plan.traces if _is_ticked(trace, plan, given or ())]
    # An upload may be newer than the removal, and nobody has seen it on a list.
    kinds = ("row",) if given is None else ("row", "fact", "words")
    return [*shown.touches, *(touch for trace in ticked if trace.kind in kinds for touch in trace.touches)]


def _list_again(removal: Removal, words: list[str]) -> Plan:
    client = Client.objects.filter(pk=removal.client).first()
    if removal.kind == Removal.Kind.ERASURE:
        names = names_of(client) if client else []
        return list_for_erasure(client or Client(id=removal.client), list(dict.fromkeys([*names, *words])))
    if client is None:
        return Plan([])
    folder = Folder(client)
    findings = FactRow.objects.filter(client=client, field=FINDINGS).values_list("fact_id", flat=True)
    states = states_of(client, set(removal.facts).difference(findings))
    whole = [folder.whole(folder.facts[fact_id]) for fact_id in sorted({fact.id for fact in states})]
    return Plan([*whole, *PurgedWords(folder, states, words).traces()])


def _is_ticked(trace: Trace, plan: Plan, given: Collection[str]) -> bool:
    """A line that an officer would have to tick counts only if its very words were given."""
    if trace.stays:
        return False
    if not trace.doubt:
        return True
    found = {passage.text[start:end] for passage in trace.passages for start, end in passage.spans}
    return bool(found) and found.issubset(given) and trace.client not in plan.namesakes
