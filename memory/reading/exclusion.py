"""The exclusion screen. In doubt it drops, because a card would store the text."""

import re

import numpy as np

from memory.reading.lessons import EXCLUDED_FROM, Lessons
from memory.reading.models.encoder import Vector
from memory.reading.models.labels import CATEGORIES
from memory.reading.models.model import Model
from memory.reading.models.tagger import Tagged, chances, logit
from memory.reading.phrase_groups import excerpts_of, grouped, text_of
from memory.reading.statements import Excerpt
from memory.text.sentences import sentence_spans
from memory.text.strings import NOT_STORED
from memory.text.word_list import WordList
from policies.rulebook import Rulebook

CARD_NUMBER = re.compile(r"(?<![\w-])(?<![A-Z\d]{4} )[3-6]\d{3}(?:[ -]?\d){9,15}(?![\d-])")
DOUBT_FROM, SECOND_WEIGHT = 0.001, 0.4
CAUTION = 2.0  # in log odds, against keeping: most phrases are harmless, but a leak is the worse mistake
# How much stricter the screen is with what is left of a sentence that lost a phrase, with the sentence after it,
# and with a title, which is stored whether or not it states a fact.
REMAINDER, SEQUEL, TITLE = 0.5, 0.5, 0.5
WORTH_SAVING = 0.6  # how likely the rest of such a sentence must be to state a fact
FEWEST_WORDS = 3  # in that rest
GOSSIP, CREDENTIALS = CATEGORIES.index("gossip"), CATEGORIES.index("credentials")


class Screen:
    def __init__(self, model: Model, rules: Rulebook) -> None:
        self._model = model
        self._drop_from = rules.exclusion.drop_from
        self._words = WordList(rules.excluded_words)
        self._trained = []
        taught = {}
        for one in rules.exclusion.categories:
            if one.category in CATEGORIES:
                self._trained.append(CATEGORIES.index(one.category))
            if one.examples or not (one.words or one.category in CATEGORIES):
                taught[one.category] = [one.category.replace("-", " "), one.covers, *one.examples]
        self._lessons = Lessons(model, taught, EXCLUDED_FROM)

    def excluded_in(self, tagged: Tagged, *, is_title: bool = False) -> set[int]:
        """Return the numbers of the phrases that must not be kept."""
        sentences = grouped(tagged, sentence_spans)
        risks = self._risks(tagged, sentences)
        taught = self._lessons.nearest(tagged, sentences)
        excluded: set[int] = set()
        for sentence, (_, taught_risk) in zip(sentences, taught, strict=True):
            limit = self._drop_from * (TITLE if is_title else SEQUEL if sentence[0] - 1 in excluded else 1)
            offending = {number for number in sentence if risks[number] >= limit}
            offending.update(self._listed(tagged, sentence))
            if taught_risk >= limit or (offending and is_title):
                excluded.update(sentence)
            elif offending:
                rest = [n for n in sentence if n not in offending and risks[n] < self._drop_from * REMAINDER]
                excluded.update(set(sentence) - _worth_saving(tagged, rest, offending))
        return excluded

    def _risks(self, tagged: Tagged, sentences: list[list[int]]) -> Vector:
        """Return each phrase's chance of being excluded, and get a second opinion where the tagger doubts."""
        by_category = chances(tagged.categories)
        risks = by_category[:, self._trained].sum(axis=1)
        doubted = [sentence for sentence in sentences if risks[sentence].max() >= DOUBT_FROM]
        opinions = self._model.second_opinions("screen", [text_of(tagged, sentence) for sentence in doubted])
        for sentence, opinion in zip(doubted, opinions, strict=True):
            # The tagger takes any bare reference number for a PIN, so there it counts no more than the words do.
            first = by_category[sentence]
            first[:, CREDENTIALS] = first[:, CREDENTIALS].clip(max=opinion["credentials"])
            second = sum(opinion[CATEGORIES[category]] for category in self._trained)
            log_odds = (1 - SECOND_WEIGHT) * logit(first[:, self._trained].sum(axis=1)) + SECOND_WEIGHT * logit(second)
            risks[sentence] = 1 / (1 + np.exp(-log_odds - CAUTION))
        return np.asarray(risks)

    def _listed(self, tagged: Tagged, sentence: list[int]) -> list[int]:
        """Return the phrases with an excluded word or a card number, or all of them if one runs across phrases."""
        if not self._is_listed(text_of(tagged, sentence)):
            return []
        return [number for number in sentence if self._is_listed(tagged.text_of(number))] or sentence

    def _is_listed(self, text: str) -> bool:
        return self._words.occur_in(text) or _has_card_number(text)


def without(text: str, excluded: list[Excerpt]) -> str:
    """Return the text of one line with a mark in place of each excluded stretch."""
    for _, start, end in sorted(excluded, reverse=True):
        text = text[:start] + NOT_STORED + text[end:]
    return text


def _worth_saving(tagged: Tagged, rest: list[int], offending: set[int]) -> set[int]:
    """Of "after my operation I will sell the chalet", keep the sale. Beside gossip, the rest is the rumour itself."""
    kinds = np.argmax(tagged.categories[sorted(offending), 1:], axis=1) + 1
    if GOSSIP in kinds:
        rest = [number for number in rest if number < min(offending)]
    stating = [number for number in rest if 1 - tagged.fields[number, 0] >= WORTH_SAVING]
    saved: set[int] = set()
    for line, start, end in excerpts_of(tagged, stating):
        if len(tagged.lines[line].text[start:end].split()) >= FEWEST_WORDS:
            saved.update(number for number in stating if start <= tagged.phrases[number].start < end)
    return saved


def _has_card_number(text: str) -> bool:
    """Apply the Luhn check, which tells a payment card from most other long numbers."""
    for number in CARD_NUMBER.finditer(text):
        digits = [int(digit) for digit in reversed(number[0]) if digit.isdigit()]
        if (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0:
            return True
    return False
