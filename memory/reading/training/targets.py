"""Turns a labelled item into what the tagger should say of each phrase and token, window by window."""

from dataclasses import dataclass, field
from typing import Any

from memory.reading.networks.labels import CATEGORIES, FIELDS, NONE, TRAITS
from memory.reading.networks.tokens import START, ItemTokens, Phrase, tokens_of
from memory.reading.training.items import UNKNOWN_FIELD, LabelledItem, LabelledStretch, MarkedFact

IGNORED = -100  # PyTorch's loss leaves out a target with this value
SOME_FIELD = -1  # the phrase states a fact, but its field is unknown


@dataclass
class Sample:
    """One window. The lists of labels have an entry for each phrase, and `values` one for each token."""

    ids: list[int]
    roles: list[int]
    values: list[int]
    phrases: list[range] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    fields: list[int] = field(default_factory=list)
    facts: list[int] = field(default_factory=list)  # the number of the fact, or IGNORED
    categories: list[int] = field(default_factory=list)
    doubtful: list[tuple[int, list[int]]] = field(default_factory=list)  # a category, and phrases of which one has it
    traits: list[dict[str, int]] = field(default_factory=list)  # for each fact
    has_facts: int = IGNORED  # of the whole item


def samples_of(item: LabelledItem, vocabulary: Any) -> list[Sample]:
    """Return a sample for each window of the item."""
    tokens = tokens_of(item.lines, vocabulary)
    values = _value_targets(item, tokens)
    is_whole_item = not item.unknown and all(fact.values is not None for fact in item.facts)
    samples = []
    for window in tokens.windows():
        first = window.seen.start
        last = window.seen.stop
        sample = Sample(
            ids=[START, *tokens.ids[first:last]],
            roles=[tokens.roles[first], *tokens.roles[first:last]],
            values=[IGNORED, *values[first:last]],
            traits=[_trait_targets(fact) for fact in item.facts],
            has_facts=int(bool(item.facts)) if is_whole_item else IGNORED,
        )
        phrases = [phrase for phrase in tokens.phrases if first <= phrase.tokens.start and phrase.tokens.stop <= last]
        for phrase in phrases:
            sample.phrases.append(range(phrase.tokens.start - first + 1, phrase.tokens.stop - first + 1))
            sample.lines.append(phrase.line)
            _add_field(sample, phrase, item)
            sample.categories.append(_category_of(phrase, item))
        for category, stretch in item.excluded_somewhere:
            inside = [number for number, phrase in enumerate(phrases) if _overlap(phrase, stretch)]
            if inside:
                sample.doubtful.append((CATEGORIES.index(category), inside))
        if phrases:
            samples.append(sample)
    return samples


def _add_field(sample: Sample, phrase: Phrase, item: LabelledItem) -> None:
    """Note the fact that covers at least half of the phrase, and its field, or that there is none."""
    shares = [max(_share(phrase, stretch) for stretch in fact.stretches) for fact in item.facts]
    if shares and max(shares) >= 0.5:
        number = shares.index(max(shares))
        name = item.facts[number].field
        sample.fields.append(SOME_FIELD if name == UNKNOWN_FIELD else FIELDS.index(name))
        sample.facts.append(number)
        return
    is_unknown = any(_overlap(phrase, stretch) for stretch in item.unknown)
    sample.fields.append(IGNORED if is_unknown else FIELDS.index(NONE))
    sample.facts.append(IGNORED)


def _category_of(phrase: Phrase, item: LabelledItem) -> int:
    """Return the number of the phrase's excluded category, 0 if it is kept, or IGNORED if that is unknown."""
    for category, stretch in item.excluded:
        if _share(phrase, stretch) >= 0.3:
            return CATEGORIES.index(category)
    if any(_overlap(phrase, stretch) for _, stretch in item.excluded_somewhere):
        return IGNORED
    return 0


def _trait_targets(fact: MarkedFact) -> dict[str, int]:
    return {trait: TRAITS[trait].index(choice) for trait, choice in fact.traits.items()}


def _value_targets(item: LabelledItem, tokens: ItemTokens) -> list[int]:
    """Within a fact whose values are marked, say of each token whether it belongs to one."""
    targets = [IGNORED] * len(tokens.ids)
    for fact in item.facts:
        if not fact.values:
            continue
        for phrase in tokens.phrases:
            if any(_overlap(phrase, stretch) for stretch in fact.stretches):
                spans = [value.span for value in fact.values if value.line == phrase.line]
                for token in phrase.tokens:
                    is_value = any(start < tokens.ends[token] <= end for start, end in spans)
                    targets[token] = max(targets[token], int(is_value))
    return targets


def _overlap(phrase: Phrase, stretch: LabelledStretch) -> int:
    """Return how many letters the phrase and the stretch have in common."""
    if phrase.line != stretch.line:
        return 0
    return max(0, min(phrase.end, stretch.span[1]) - max(phrase.start, stretch.span[0]))


def _share(phrase: Phrase, stretch: LabelledStretch) -> float:
    """Return how much of the shorter of the two lies within the other."""
    shorter = min(phrase.end - phrase.start, stretch.span[1] - stretch.span[0])
    return _overlap(phrase, stretch) / max(shorter, 1)
