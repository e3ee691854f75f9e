"""Keeps a terse reply together with its correction, and tells when it overrules the figures of the question."""

from memory.reading.models.tagger import Tagged
from memory.reading.phrase_groups import text_of
from memory.text import grammar
from memory.text.numbers import find_numerals

TERSE = 4  # words
LINKED_FROM = 0.1


def with_corrections(groups: list[list[int]], tagged: Tagged, sentence_of: dict[int, list[int]]) -> list[list[int]]:
    """Add to each terse answer the sentence that corrects the question, as in "Sadly not. It has become 81,500."

    `sentence_of` has the sentence of each phrase, without the phrases that are excluded.
    """
    groups = [list(group) for group in groups]
    for group in list(groups):
        answer = _answer_in(group, tagged)
        if group not in groups or not answer or len(text_of(tagged, answer).split()) > TERSE:
            continue
        following = sentence_of.get(answer[-1] + 1, [])
        if not following or tagged.phrases[following[0]].line != tagged.phrases[answer[-1]].line:
            continue
        other = next((one for one in groups if one is not group and set(one) & set(following)), None)
        if other is None and _both_have_a_figure(group, following, tagged):
            group[:] = sorted({*group, *following})
        elif other and _explains_a_no(answer, other, tagged):
            group[:] = sorted({*group, *other})
            groups.remove(other)
    return groups


def is_a_no(answer: str) -> bool:
    """Return whether the answer opens with a denial."""
    return any(map(grammar.is_negation, grammar.words_in(answer)[:2]))


def _answer_in(group: list[int], tagged: Tagged) -> list[int]:
    """Return the new words of a fact that begins in quoted text."""
    if not _is_quoted(group[0], tagged):
        return []
    return [number for number in group if tagged.lines[tagged.phrases[number].line].role not in ("quoted", "subject")]


def _is_quoted(number: int, tagged: Tagged) -> bool:
    return tagged.lines[tagged.phrases[number].line].role == "quoted"


def _both_have_a_figure(group: list[int], following: list[int], tagged: Tagged) -> bool:
    return all(find_numerals(text_of(tagged, phrases)) for phrases in (group, following))


def _explains_a_no(answer: list[int], other: list[int], tagged: Tagged) -> bool:
    """Return whether the other fact gives the reason for a denial, and answers no question of its own."""
    if not is_a_no(text_of(tagged, answer)) or _is_quoted(other[0], tagged):
        return False
    return any(tagged.links.get((answer[-1], number), 0) >= LINKED_FROM for number in other)
