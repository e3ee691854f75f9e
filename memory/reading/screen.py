"""The exclusion screen. In doubt it drops, because a card would store the text."""

import re
from functools import lru_cache

from memory.facts.word_list import WordList
from memory.reading import grammar
from memory.reading.clauses import Sentence, after_abbreviations, clauses_of, phrases_of
from memory.reading.encoder import Encoded
from memory.reading.heads import NONE
from memory.reading.lessons import EXCLUDED_FROM, Lessons
from memory.reading.model import REMEMBERED, Model
from policies.rulebook import Rulebook

CARD_NUMBER = re.compile(r"(?<![\w-])(?<![A-Z\d]{4} )[3-6]\d{3}(?:[ -]?\d){9,15}(?![\d-])")
SURELY = 0.8  # a part of a sentence is judged with less to go on, so it must be this clear
# How much stricter the screen is with what is left of a dropped sentence, with a sentence that follows one, and with a
# title, which is stored whether or not it states a fact.
REMAINDER, SEQUEL, TITLE = 0.3, 0.4, 0.35
BEYOND_DOUBT = 0.95  # that the part which is cut away, and not the rest, is why a sentence was dropped
WORTH_SAVING = 0.7  # how likely the rest of a dropped sentence must be to state a fact


class Screen:
    def __init__(self, model: Model, rules: Rulebook) -> None:
        self._model, self._drop_from = model, rules.exclusion.drop_from
        self._words, categories = WordList(rules.excluded_words), rules.exclusion.categories
        self._trained = {one.category for one in categories}.intersection(model.heads["screen"].labels)
        taught = {
            one.category: [one.category.replace("-", " "), one.covers, *one.examples]
            for one in categories
            if one.examples or not (one.words or one.category in self._trained)
        }
        self._lessons = Lessons(model, taught, EXCLUDED_FROM)
        self._risk = lru_cache(maxsize=REMEMBERED)(self._risk_of)  # the write service screens each quote again

    def sift(self, sentences: list[Sentence], *, is_title: bool = False) -> list[str]:
        """What may be kept of each sentence: all of it, a part, or nothing."""
        kept: list[str] = []
        for n, encoded in enumerate(self._model.encode(sentence.text for sentence in sentences)):
            follows = (
                n > 0 and kept[-1] != sentences[n - 1].text and sentences[n - 1].paragraph == sentences[n].paragraph
            )
            limit = self._drop_from * (TITLE if is_title else SEQUEL if follows else 1)
            is_dropped = self._excludes(encoded, limit)
            kept.append(encoded.text if not is_dropped else "" if is_title else self._remainder(encoded))
        return kept

    def _excludes(self, sentence: Encoded, limit: float) -> bool:
        if self._risk(sentence) >= limit:
            return True
        if any(self._risk(rest) >= SURELY for rest in self._model.encode(after_abbreviations(sentence.text))):
            return True
        clauses = clauses_of(sentence.text)
        return len(clauses) > 1 and any(self._risk(sentence.part(*span)) >= SURELY for span in clauses)

    def _risk_of(self, passage: Encoded) -> float:
        if self._words.occur_in(passage.text) or _has_card_number(passage.text):
            return 1
        rating = self._rate(passage)
        taught = self._lessons.nearest(passage, 1 - self._rate(passage, "field")[NONE])[1] if self._lessons else 0
        return max(sum(rating[name] for name in self._trained), taught)

    def _rate(self, passage: Encoded, head: str = "screen") -> dict[str, float]:
        return self._model.heads[head].rate(self._model.heads.of_passage(passage))

    def _remainder(self, sentence: Encoded) -> str:
        """Of "after my operation I will sell the chalet", the sale: if only one end is plainly excluded."""
        text, phrases, rating = sentence.text, phrases_of(sentence.text), self._rate(sentence)
        if max(rating, key=rating.__getitem__) == "gossip":  # there the rest is the rumour itself
            return ""
        cuts = [(text[: phrases[n - 1][1]], text[phrases[n][0] :]) for n in range(1, len(phrases))]
        options = [pair for cut in cuts for pair in (cut, cut[::-1]) if _stands_alone(pair[0])]
        self._model.encode(part for pair in options for part in pair)
        for rest, aside in sorted(options, key=lambda pair: -len(pair[0])):
            kept, cut = self._model.encode([rest, aside])
            is_fact = 1 - self._rate(kept, "field")[NONE] >= WORTH_SAVING
            if is_fact and self._risk(cut) >= BEYOND_DOUBT and not self._excludes(kept, self._drop_from * REMAINDER):
                return rest
        return ""


def _stands_alone(text: str) -> bool:
    opening = " ".join(text.split()[:3])
    has_subject = not grammar.SUBJECT.isdisjoint(grammar.words_in(opening)) or grammar.speaks_of_another(opening)
    return len(text.split()) >= 4 and (has_subject or not grammar.REQUEST.isdisjoint(grammar.words_in(opening)))


def _has_card_number(text: str) -> bool:
    """By the Luhn check, which tells a payment card from most other long numbers."""
    for number in CARD_NUMBER.finditer(text):
        digits = [int(digit) for digit in reversed(number[0]) if digit.isdigit()]
        if (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0:
            return True
    return False
