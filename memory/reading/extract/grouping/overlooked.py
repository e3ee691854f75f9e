"""Finds by plain words what the tagger takes for small talk, and what costs more than a card if it is missed."""

import re
from collections.abc import Iterator
from itertools import pairwise

from memory.reading.extract.grouping.terse_replies import is_a_no
from memory.reading.extract.tagged_item import TaggedItem
from memory.reading.extract.values.requests_and_promises import ASKS_THE_LISTENER
from memory.reading.extract.worth_a_card import TASKS
from memory.reading.phrase_groups import text_of
from memory.reading.proper_names import named_in
from memory.text import grammar
from memory.text.dates.finding import find_dates
from memory.text.plain_spelling import flatten
from memory.text.requests_for_discretion import forbids_mention

LASTING_DETAILS = "personal-details"  # unlike a one-off mention, these do not expire
# Words for a will and for the papers that say who decides once the client cannot.
ESTATE_PAPERS = re.compile(
    r"\b(?:(?:a|your) will\b|wills\b|testament|erbvertrag|ehevertrag|vorsorgeauftrag|mandat pour cause d'inaptitude)"
)
HAVE_YOU = re.compile(r"\b(?:do you have|have you|haben sie|hand sie|hast du|avez-vous|vous avez|ha gia|avete)\b")
VISIT = re.compile(r"\b(?:come|visit|call|ring|meet|\w*komm|besuch|anruf|treff|pass|venir|appel|rencontr|venire|chiam)")

Overlooked = tuple[list[int], str]  # the phrases, and the id of their field


def overlooked_in(item: TaggedItem, stated: set[int]) -> list[Overlooked]:
    """Return the secrets, the requests for a meeting and the missing wills that are in none of the stated phrases."""
    return [*_secrets(item, stated), *_requests_to_meet(item, stated), *_missing_wills(item, stated)]


def _secrets(item: TaggedItem, stated: set[int]) -> Iterator[Overlooked]:
    """Yield each ban on bringing something up, if it names somebody and its passage gave no other statement."""
    taken_lines = {_line(item, number) for number in stated | item.excluded}
    for before, sentence in pairwise([[], *item.sentences]):
        line = _line(item, sentence[0])
        text = text_of(item.tagged, sentence)
        if line in taken_lines or not item.new_phrases(sentence) or not forbids_mention(text):
            continue
        group = sentence
        goes_on = grammar.words_in(text)[0] in grammar.ANAPHOR or not grammar.proper_names_in(text)
        if goes_on and before and _line(item, before[0]) == line:
            group = before + sentence
        if named_in(text_of(item.tagged, group)):
            taken_lines.add(line)
            yield group, LASTING_DETAILS


def _requests_to_meet(item: TaggedItem, stated: set[int]) -> Iterator[Overlooked]:
    """Yield each sentence in which the client asks the advisor to come or to call, and says when."""
    if item.thinness:
        return
    for sentence in item.sentences:
        if not item.new_phrases(sentence) or not (stated | item.excluded).isdisjoint(sentence):
            continue
        passage = item.passage(sentence[0])
        text = text_of(item.tagged, sentence)
        asks = ASKS_THE_LISTENER.match(flatten(text)) and VISIT.search(flatten(text))
        if passage.voice == "client" and asks and find_dates(text, today=passage.said_on):
            yield sentence, TASKS


def _missing_wills(item: TaggedItem, stated: set[int]) -> Iterator[Overlooked]:
    """Yield each question whether the client has made a will, together with its answer, if that is a no."""
    for sentence in item.sentences:
        line = _line(item, sentence[0])
        flat = flatten(text_of(item.tagged, sentence))
        if line + 1 >= len(item.passages) or not (HAVE_YOU.search(flat) and ESTATE_PAPERS.search(flat)):
            continue
        question = [number for number in _phrases_of_line(item, line) if number >= sentence[0]]
        reply = _phrases_of_line(item, line + 1)
        answer = item.kept_sentence_of[reply[0]] if reply else []
        is_asked = item.passages[line].role in ("turn", "quoted") and item.passages[line + 1].voice == "client"
        is_free = (stated | item.excluded).isdisjoint(question + answer)
        if is_asked and is_free and answer and is_a_no(text_of(item.tagged, answer)):
            yield question + answer, LASTING_DETAILS


def _phrases_of_line(item: TaggedItem, line: int) -> list[int]:
    return [number for number, phrase in enumerate(item.tagged.phrases) if phrase.line == line]


def _line(item: TaggedItem, number: int) -> int:
    return item.tagged.phrases[number].line
