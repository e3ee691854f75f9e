"""Splits two facts that one sentence or one stretch of a talk joins, where the tagger has taken them for one."""

import re
from collections.abc import Callable
from itertools import takewhile

from memory.reading.extract.asset_or_debt import INCOME
from memory.reading.networks.loading import Model
from memory.reading.networks.tagger import Tagged
from memory.reading.phrase_groups import NO_FACT, likeliest_label, text_of
from memory.text import grammar
from memory.text.finding_amounts import find_amounts
from memory.text.numbers import find_numerals
from memory.text.plain_spelling import flatten
from memory.text.values import Amount, Found

JOINED_BY = re.compile(r"(?:and|und|et|e) ")
REFERS_BACK = grammar.STANDS_FOR | grammar.words(
    "that this there which he she er sie il elle lui dort das ce cela ci ne"
)
ALONE_FROM = 0.9  # how likely each half must be to state a fact by itself
SPOKEN_FROM = 0.8  # and each part of a talk, within its item
IN_FORCE_FROM = 0.5  # how likely a sum must be to be its fact's own
FEWEST_WORDS = 4  # in each half


def split_at_new_subject(group: list[int], tagged: Tagged, topic_of: Callable[[str], str]) -> list[list[int]]:
    """Split turns of a talk where the advisor takes up another topic, and there is a sure fact on either side."""

    def topic_in(phrases: list[int]) -> str:
        return topic_of(likeliest_label(tagged, phrases))

    def is_sure(phrases: list[int]) -> bool:
        return bool(tagged.fields[phrases, NO_FACT].min() <= 1 - SPOKEN_FROM)

    def is_the_advisors(number: int) -> bool:
        return tagged.lines[tagged.phrases[number].line].role == "advisor"

    for place in range(1, len(group)):
        if not is_the_advisors(group[place]) or is_the_advisors(group[place - 1]):
            continue
        earlier = group[:place]
        question = list(takewhile(is_the_advisors, group[place:]))
        answer = group[place + len(question) :]
        if not answer or len(text_of(tagged, question).split()) < FEWEST_WORDS:
            continue
        if find_amounts(text_of(tagged, answer)) and not find_amounts(text_of(tagged, earlier)):
            continue  # the question asks what the same thing costs
        if is_sure(earlier) and is_sure(answer) and topic_in(earlier) != topic_in(question) == topic_in(answer):
            return [earlier, *split_at_new_subject(group[place:], tagged, topic_of)]
    return [group]


def split_at_second_sum(group: list[int], tagged: Tagged) -> list[list[int]]:
    """Start a further fact at each phrase that has another sum in force, since a fact has one amount."""
    parts: list[list[int]] = [[]]
    earlier_value = None
    for number in group:
        found = _sum_in_force(number, tagged)
        if found:
            is_another_sum = earlier_value not in (None, found.value.value)
            is_on_the_same_line = parts[-1] and tagged.phrases[parts[-1][-1]].line == tagged.phrases[number].line
            # In "between CHF 2m and CHF 3m" the sum follows the "and" at once.
            ends_a_range = JOINED_BY.match(tagged.text_of(number)) and found.start <= len("and CHF ")
            if is_another_sum and is_on_the_same_line and not ends_a_range:
                parts.append(_take_opening_of_sentence(parts[-1], tagged))
            earlier_value = found.value.value
        parts[-1].append(number)
    return parts


def _take_opening_of_sentence(part: list[int], tagged: Tagged) -> list[int]:
    """Take from the part the phrases after its last full stop, if they have no sum. They name what the next sum is."""
    opening: list[int] = []
    for number in reversed(part):
        text = tagged.text_of(number)
        if find_amounts(text) and not text.endswith("."):
            return []
        if text.endswith("."):
            del part[len(part) - len(opening) :]
            return opening
        opening.insert(0, number)
    return []


def _sum_in_force(number: int, tagged: Tagged) -> Found[Amount] | None:
    """Return the phrase's first amount, if it is not quoted and the tagger takes it for its fact's own."""
    phrase = tagged.phrases[number]
    amounts = find_amounts(tagged.text_of(number))
    if not amounts or tagged.lines[phrase.line].role == "quoted":
        return None
    found = amounts[0]
    if tagged.value_chance(phrase.line, phrase.start + found.start, phrase.start + found.end) >= IN_FORCE_FROM:
        return found
    return None


def split_at_and(
    group: list[int], tagged: Tagged, model: Model, topic_of: Callable[[str], str]
) -> list[tuple[list[int], str]]:
    """Split the group at an "and" whose halves each state a fact alone, on two topics.

    Each half is returned with its label. A group that stays whole is returned with none.
    """
    for place, number in enumerate(group[1:], 1):
        conjunction = JOINED_BY.match(tagged.text_of(number))
        if not conjunction or group[place - 1] != number - 1:
            continue
        first_half = group[:place]
        second_half = group[place:]
        first_text = text_of(tagged, first_half)
        second_text = text_of(tagged, second_half)[conjunction.end() :]
        is_too_short = min(len(first_text.split()), len(second_text.split())) < FEWEST_WORDS
        if is_too_short or _refers_back(second_text) or not _has_its_own_figure(second_text):
            continue
        first_label, second_label = map(_label_alone, model.tag_alone([first_text, second_text]))
        # Any other sum is mostly the price or the worth of what the first half names.
        are_apart = _has_its_own_figure(first_text) or second_label == INCOME
        have_two_topics = first_label and second_label and topic_of(first_label) != topic_of(second_label)
        if are_apart and have_two_topics:
            return [(first_half, first_label), (second_half, second_label)]
    return [(group, "")]


def _refers_back(text: str) -> bool:
    """Return whether the text has a word such as "it" or "there", and so cannot stand alone."""
    return not REFERS_BACK.isdisjoint(grammar.words_in(flatten(text)))


def _has_its_own_figure(text: str) -> bool:
    """Return whether the text has a number after its first word. One that comes first only ends a range."""
    return any(numeral.start > len("CHF ") for numeral in find_numerals(text))


def _label_alone(tagged: Tagged) -> str:
    """Return the field of a text that surely states a fact by itself, or nothing."""
    if not tagged.phrases or 1 - tagged.fields[:, NO_FACT].min() < ALONE_FROM:
        return ""
    return likeliest_label(tagged, list(range(len(tagged.phrases))))
