"""Parts two facts that one sentence joins, where the tagger has taken them for one."""

import re
from collections.abc import Callable

from memory.reading.models.labels import FIELDS
from memory.reading.models.model import Model
from memory.reading.models.tagger import Tagged
from memory.reading.phrase_groups import text_of
from memory.text import grammar
from memory.text.amounts import find_amounts
from memory.text.letters import flatten

JOINED_BY = re.compile(r"(?:and|und|et|e) ")
REFERS_BACK = grammar.STANDS_FOR | grammar.words("that this there which dort das ce cela ci ne")
ALONE_FROM = 0.9  # how likely each half must be to state a fact by itself
IN_FORCE_FROM = 0.5
FEWEST_WORDS = 4


def split_at_second_sum(group: list[int], tagged: Tagged) -> list[list[int]]:
    """Start a further fact at each phrase that has another sum in force, since a fact has one amount."""
    parts: list[list[int]] = [[]]
    earlier = None
    for number in group:
        phrase = tagged.phrases[number]
        for found in find_amounts(tagged.text_of(number))[:1]:
            chance = tagged.value_chance(phrase.line, phrase.start + found.start, phrase.start + found.end)
            is_in_the_line = bool(parts[-1]) and tagged.phrases[parts[-1][-1]].line == phrase.line
            is_a_range = JOINED_BY.match(tagged.text_of(number)) and found.start < len("and CHF ") + 1
            if chance >= IN_FORCE_FROM and tagged.lines[phrase.line].role != "quoted":
                if earlier not in (None, found.value.value) and is_in_the_line and not is_a_range:
                    parts.append([])
                earlier = found.value.value
        parts[-1].append(number)
    return parts


def split_at_and(
    group: list[int], tagged: Tagged, model: Model, topic_of: Callable[[str], str]
) -> list[tuple[list[int], str]]:
    """Return the group's parts. Two halves that each state a fact alone, on two topics, come with their own labels."""
    for place, number in enumerate(group[1:], 1):
        joint = JOINED_BY.match(tagged.text_of(number))
        if not joint or group[place - 1] != number - 1:
            continue
        halves = group[:place], group[place:]
        texts = text_of(tagged, halves[0]), text_of(tagged, halves[1])[joint.end() :]
        if min(len(text.split()) for text in texts) < FEWEST_WORDS or _refers_back(texts[1]):
            continue
        first, second = (_label_alone(alone) for alone in model.tag_alone(texts))
        if first and second and topic_of(first) != topic_of(second):
            return [(halves[0], first), (halves[1], second)]
    return [(group, "")]


def _refers_back(text: str) -> bool:
    return not REFERS_BACK.isdisjoint(grammar.words_in(flatten(text)))


def _label_alone(tagged: Tagged) -> str:
    """Return the field of a text that surely states a fact by itself, or nothing."""
    if not tagged.phrases or 1 - tagged.fields[:, 0].min() < ALONE_FROM:
        return ""
    return FIELDS[1 + int(tagged.fields[:, 1:].sum(axis=0).argmax())]
