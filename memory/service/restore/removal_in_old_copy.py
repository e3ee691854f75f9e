"""This module works out what a purge or an erasure must touch in an older copy, where its certificate cannot say.

A certificate of release 0.2 does not list the passages, and no certificate lists those of a copy that the removal never
saw. A newer journal shows what was cut. Failing that, compliance must give the words again.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from memory.models import Client, Removal
from memory.models.contents import FactRow
from memory.queries.phrases_in_folders import names_of
from memory.service.removals.carry_out import Touch, states_of
from memory.service.removals.checklist import FolderPlanner, RemovalPlan, Trace
from memory.service.removals.erasure import list_for_erasure
from memory.service.removals.purge import PurgedWords
from memory.service.restore.journal_copies import Journal
from memory.store.scrub import Cut, texts_in_payloads
from memory.text.grammar import Span
from memory.text.markers import REMOVED
from policies.rules.screening import FINDINGS


@dataclass
class RemovalTraces:
    """This holds what newer journals show of one removal: what it touched, and which words it cut."""

    touches: list[Touch] = field(default_factory=list)
    words: set[str] = field(default_factory=set)

    def note_losses(self, client_id: str, older: Journal, newer: Journal) -> None:
        """Note each fact and each passage of the older journal that the newer one has lost."""
        old_payloads = [step.payload for step in older.steps]
        new_payloads = [step.payload for step in newer.steps[: len(older.steps)]]
        purged_ids = set()
        finding_ids = set()  # Release 0.2 let a screening finding be purged. It must come back.
        for payload in new_payloads:
            for fact in payload.facts:
                if fact.status == "purged":
                    purged_ids.add(fact.id)
                    if fact.field == FINDINGS:
                        finding_ids.add(fact.id)
        for fact_id in sorted(purged_ids - finding_ids):
            self.touches.append(Touch(kind="fact", client=client_id, id=fact_id))

        new_texts = texts_in_payloads(new_payloads)
        for place, old_texts in texts_in_payloads(old_payloads).items():
            cuts = self._note_cuts(old_texts, new_texts.get(place, []), is_purged=place in purged_ids)
            if cuts:
                self.touches.append(Touch(kind="words", client=client_id, id=place, cuts=tuple(cuts)))

    def _note_cuts(
        self, old_texts: list[tuple[str, str]], new_texts: list[tuple[str, str]], *, is_purged: bool
    ) -> list[Cut]:
        """Note the words that one place has lost, and return the cuts that take them out."""
        cuts = []
        for slot, text in old_texts:
            if (slot, text) in new_texts:
                continue
            if is_purged and slot != "reason":  # Purging the fact takes all its other texts.
                continue
            remainders = [new_text for new_slot, new_text in new_texts if new_slot == slot]
            spans = _spans_cut_from(text, remainders)
            for start, end in spans:
                self.words.add(text[start:end])
            cuts.append(Cut.of(slot, text, spans or [(0, len(text))]))
        return cuts


def _spans_cut_from(text: str, remainders: list[str]) -> list[Span]:
    """Return the spans whose removal leaves one of the remainders, the longest that fits. There may be none."""
    for remainder in sorted(remainders, key=len, reverse=True):
        # Each mark in the remainder stands for some words of the text.
        pattern = "(.+?)".join(map(re.escape, remainder.split(REMOVED)))
        match = re.fullmatch(pattern, text, re.DOTALL)
        if match is None:
            continue
        spans = [match.span(group) for group, words in enumerate(match.groups(), 1) if words != REMOVED]
        if spans:
            return spans
    return []


def further_touches(removal: Removal, evidence: RemovalTraces, typed_words: Sequence[str] | None) -> list[Touch]:
    """Return what to touch besides what the certificate lists. `typed_words` are None unless compliance gave any."""
    # No upload is touched: it may be newer than the removal, and nobody has seen it on a list.
    kinds = {"row"}
    if typed_words is None:
        typed_words = []
    else:
        kinds |= {"fact", "words"}
    plan = _plan_as_of_now(removal, sorted(evidence.words.union(typed_words)))
    touches = list(evidence.touches)
    for trace in plan.traces:
        if trace.kind in kinds and _is_ticked(trace, plan, typed_words):
            touches += trace.touches
    return touches


def _plan_as_of_now(removal: Removal, words: list[str]) -> RemovalPlan:
    """Return what the removal would touch if it were planned now."""
    client = Client.objects.filter(pk=removal.client).first()
    if removal.kind == Removal.Kind.ERASURE:
        if client is None:
            return list_for_erasure(Client(id=removal.client), words)
        names = list(dict.fromkeys([*names_of(client), *words]))
        return list_for_erasure(client, names)
    if client is None:
        return RemovalPlan([])
    folder = FolderPlanner(client)
    finding_ids = FactRow.objects.filter(client=client, field=FINDINGS).values_list("fact_id", flat=True)
    states = states_of(client, set(removal.facts).difference(finding_ids))
    purged_ids = sorted({fact.id for fact in states})
    traces = [folder.whole(folder.facts[fact_id]) for fact_id in purged_ids]
    traces += PurgedWords(folder, states, words).traces()
    return RemovalPlan(traces)


def _is_ticked(trace: Trace, plan: RemovalPlan, typed_words: Collection[str]) -> bool:
    """Return whether a line counts. One that an officer would have to tick does only if its very words were typed."""
    if trace.stays:
        return False
    if not trace.doubt:
        return True
    found_words = set()
    for passage in trace.passages:
        for start, end in passage.spans:
            found_words.add(passage.text[start:end])
    return bool(found_words) and found_words.issubset(typed_words) and trace.client not in plan.namesakes
