"""Keeps a terse reply together with its correction, and tells when it overrules the figures of the question."""

import re

from memory.reading.networks.tagger import Tagged
from memory.reading.phrase_groups import text_of
from memory.reading.proper_names import named_in
from memory.text import grammar
from memory.text.numbers import find_numerals
from memory.text.plain_spelling import flatten
from memory.text.sentences import sentence_spans

TERSE = 4  # the most words in a terse answer
SECOND_ANSWER = re.compile(r"(?:And|Und|Et|E) ")
WHENCE = re.compile(r"\b(?:where\b.* from|how you (?:made|came)|source of|origin|woher|herkunft|d'ou|da dove)")
LINKED_FROM = 0.1  # how well a denial must be linked to the fact that explains it


def with_corrections(groups: list[list[int]], tagged: Tagged, sentence_of: dict[int, list[int]]) -> list[list[int]]:
    """Add to each terse answer the sentence that corrects the question, as in "Sadly not. It has become 81,500."

    `sentence_of` has the sentence of each phrase, without the phrases that are excluded.
    """
    groups = [list(group) for group in groups]
    for group in list(groups):
        if group not in groups:  # an earlier answer has taken it in
            continue
        answer = _answer_in(group, tagged)
        if not answer or len(text_of(tagged, answer).split()) > TERSE:
            continue
        next_sentence = sentence_of.get(answer[-1] + 1, [])
        if not next_sentence or tagged.phrases[next_sentence[0]].line != tagged.phrases[answer[-1]].line:
            continue
        next_fact = _other_group_in(next_sentence, groups, group)
        if next_fact is None:
            if _has_a_numeral(group, tagged) and _has_a_numeral(next_sentence, tagged):
                group[:] = sorted({*group, *next_sentence})
        elif _explains_a_no(answer, next_fact, tagged):
            group[:] = sorted({*group, *next_fact})
            groups.remove(next_fact)
    return groups


def with_answers_in_order(groups: list[list[int]], tagged: Tagged, sentences: list[list[int]]) -> list[list[int]]:
    """Give the first of two answers, as in "Will do. And make it 4.", to the first of two quoted questions."""
    questions = []
    for sentence in sentences:
        if _is_quoted(sentence[0], tagged) and text_of(tagged, sentence).endswith("?"):
            questions.append(sentence)
    if len(questions) != 2 or _other_group_in(questions[0], groups, []):
        return groups
    group = _other_group_in(questions[1], groups, [])
    if not group:
        return groups
    answer = _answer_in(group, tagged)
    answers = [sentence for sentence in sentences if not set(sentence).isdisjoint(answer)]
    if len(answers) != 2 or not SECOND_ANSWER.match(text_of(tagged, answers[1])):
        return groups
    first = questions[0] + [number for number in answer if number in answers[0]]
    second = [number for number in group if number not in first]
    return [first, second, *(other for other in groups if other is not group)]


def _other_group_in(sentence: list[int], groups: list[list[int]], besides: list[int]) -> list[int] | None:
    """Return the first other group that has a phrase in the sentence."""
    for group in groups:
        if group is not besides and not set(group).isdisjoint(sentence):
            return group
    return None


def is_a_no(answer: str) -> bool:
    """Return whether the answer opens with a denial."""
    return any(map(grammar.is_negation, grammar.words_in(answer)[:2]))


def opens_with_a_sentence(answer: str) -> bool:
    """Return whether the answer begins with more than a few words, unlike "Davos." after a question about a chalet."""
    start, end = sentence_spans(answer)[0]
    return len(answer[start:end].split()) >= TERSE


def stands_alone(answer: str, question: str) -> bool:
    """Return whether the answer is no yes or no and names its own subject, and the question has no name or figure."""
    opening = grammar.words_in(answer)[:1]
    if not opening:
        return False
    is_yes_or_no = opening[0] in grammar.FILLERS or is_a_no(answer)
    if is_yes_or_no or find_numerals(question):
        return False
    return bool(named_in(answer)) and named_in(question) <= named_in(answer)


def asks_only_for_the_origin(question: str) -> bool:
    """Return whether it is the open question of where the wealth came from, which the field's label already asks."""
    return bool(WHENCE.search(flatten(question))) and not grammar.proper_names_in(question)


def _answer_in(group: list[int], tagged: Tagged) -> list[int]:
    """Return the new words of a fact that begins in quoted text."""
    if not _is_quoted(group[0], tagged):
        return []
    return [number for number in group if tagged.lines[tagged.phrases[number].line].role not in ("quoted", "subject")]


def _is_quoted(number: int, tagged: Tagged) -> bool:
    return tagged.lines[tagged.phrases[number].line].role == "quoted"


def _has_a_numeral(phrases: list[int], tagged: Tagged) -> bool:
    return bool(find_numerals(text_of(tagged, phrases)))


def _explains_a_no(answer: list[int], other: list[int], tagged: Tagged) -> bool:
    """Return whether the other fact gives the reason for a denial, and answers no question of its own."""
    if not is_a_no(text_of(tagged, answer)) or _is_quoted(other[0], tagged):
        return False
    return any(tagged.links.get((answer[-1], number), 0) >= LINKED_FROM for number in other)
