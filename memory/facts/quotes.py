"""Says how long a quote may be, and whether two quotes rest on the same words."""

import re
from collections.abc import Collection

from memory.facts.fact import Fact
from memory.text.folding import fold
from memory.text.markers import NOT_STORED, REMOVED
from memory.text.phrase_search import WORD

QUOTE_LIMIT = 400  # the most characters that a source keeps as its quote


ANSWERED_BY = " — "  # stands between the words of two speakers, such as a question and its answer
SENTENCE_END = re.compile(rf"(?<=[.!?…])\s+|{ANSWERED_BY}")
PAUSE = re.compile(r"[.!?…,;:|()—–]")  # ends a phrase
GAP = re.compile(f"{re.escape(REMOVED)}|{re.escape(NOT_STORED)}")  # where words were taken out of a quote
DISTINCTIVE_LENGTH = 3  # words: fewer can stand in two places by chance

Words = tuple[str, ...]

Quote = tuple[str, str]  # an item, and the words that are quoted from it


def words_of(text: str) -> Words:
    """Return the words without their case, accents and punctuation, and without the marks that a removal leaves."""
    return tuple(map(fold, WORD.findall(GAP.sub(" ", text))))


def share_words(quote: str, other: str) -> bool:
    """Return whether two quotes from one unchanged text rest on the same words of it, wholly or in part."""
    if ANSWERED_BY in quote and ANSWERED_BY in other:
        # Two answers to one question are two statements, and so is one "Yes" to each of two questions.
        question, _, answer = quote.rpartition(ANSWERED_BY)
        other_question, _, other_answer = other.rpartition(ANSWERED_BY)
        if words_of(quote) != words_of(other):
            return share_words(question, other_question) and share_words(answer, other_answer)
    return _reaches_into(quote, other) or _reaches_into(other, quote)


def says_no_more(new: str, old: str) -> bool:
    """Return whether a quote from a file that was edited only repeats an old one, in fewer or in more words."""
    new_words = words_of(new)
    old_words = words_of(old)
    if _has_run(old_words, new_words):
        return True
    # With its full stop, so that a sentence which now goes on is a new one.
    if old not in new:
        return False
    added = set(new_words) - set(old_words)
    return not re.search(r"\d", " ".join(added))


def _reaches_into(quote: str, other: str) -> bool:
    """Return whether the other quote holds this one or a sentence of it, or begins as this one ends.

    A very short quote counts only if it is a whole phrase of the other.
    """
    quote_words = words_of(quote)
    other_words = words_of(other)
    if len(quote_words) < DISTINCTIVE_LENGTH:
        phrases = [words_of(phrase) for phrase in PAUSE.split(other)]
        return bool(quote_words) and quote_words in (other_words, *phrases)
    if is_scattered_in(other_words, quote_words):
        return True
    for sentence in SENTENCE_END.split(quote):
        words = words_of(sentence)
        if len(words) >= DISTINCTIVE_LENGTH and _has_run(other_words, words):
            return True
    return any(quote_words[-length:] == other_words[:length] for length in range(DISTINCTIVE_LENGTH, len(quote_words)))


def _has_run(words: Words, run: Words) -> bool:
    """Return whether the run stands among the words, unbroken."""
    return bool(run) and f" {' '.join(run)} " in f" {' '.join(words)} "


def is_scattered_in(words: Words, wanted: Words) -> bool:
    """Return whether all the wanted words come in their order, with or without others between them."""
    remaining = iter(words)
    return all(word in remaining for word in wanted)


def without_quotes(fact: Fact, quotes: Collection[tuple[str, str]]) -> Fact:
    """Return the fact without these quotes, each of which is given with its item."""
    if not quotes:
        return fact
    sources = []
    for source in fact.sources:
        if (source.item, source.quote) in quotes:
            source = source.but(quote="")
        sources.append(source)
    return fact.but(sources=tuple(sources))
