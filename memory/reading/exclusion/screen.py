"""Finds the phrases that must never be stored. In doubt the screen drops, because a card would store the text."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from memory.reading.exclusion.passwords_and_card_numbers import has_card_number, has_the_shape_of_a_secret, names_a_lock
from memory.reading.exclusion.political_acts import takes_a_political_side
from memory.reading.exclusion.swiss_german import by_sound, is_swiss_german
from memory.reading.networks.encoder import Vector
from memory.reading.networks.labels import CATEGORIES
from memory.reading.networks.loading import Model
from memory.reading.networks.tagger import Tagged, chances, logit
from memory.reading.phrase_groups import excerpts_of, group_phrases, text_of
from memory.reading.statements import Excerpt
from memory.reading.taught_by_the_bank import Lesson, Lessons
from memory.text.markers import NOT_STORED
from memory.text.sentences import sentence_spans
from memory.text.word_list import WordList, cached_word_list
from policies.rulebook import Rulebook

DOUBT_FROM = 0.001  # the risk from which a sentence gets a second opinion
SECRET_FROM = 0.02  # the risk from which a word with the shape of a password or a PIN is taken for one
SECOND_WEIGHT = 0.4  # how much that opinion counts
CAUTION = 2.0  # in log odds, against keeping: most phrases are harmless, but a leak is the worse mistake
# What multiplies the policy's limit, to make the screen stricter.
REMAINDER = 0.5  # for what is left of a sentence that lost a phrase
SEQUEL = 0.5  # for the sentence after it
TITLE = 0.5  # for a title, which is stored whether or not it states a fact
WORTH_SAVING = 0.6  # how likely the rest of a sentence that lost a phrase must be to state a fact
FEWEST_WORDS = 3  # in that rest
SHORTEST_BY_SOUND = 7  # letters
GOSSIP = CATEGORIES.index("gossip")
CREDENTIALS = CATEGORIES.index("credentials")


class Screen:
    """Applies one bank's exclusion policy: the trained categories, those that it has taught, and its listed words."""

    def __init__(self, model: Model, rules: Rulebook) -> None:
        self._model = model
        self._drop_from = rules.exclusion.drop_from
        self._words = cached_word_list(rules.excluded_words)
        self._entries = rules.excluded_words
        self._trained = []  # the tagger's columns for the categories that this bank excludes
        lessons = []
        for rule in rules.exclusion.categories:
            is_trained = rule.category in CATEGORIES
            if is_trained:
                self._trained.append(CATEGORIES.index(rule.category))
            if rule.examples or not (rule.words or is_trained):
                examples = (rule.category.replace("-", " "), rule.covers, *rule.examples)
                lessons.append(Lesson(rule.category, examples, rule.counter_examples))
        self.lessons = Lessons(model, lessons)

    def taught_category_of(self, tagged: Tagged) -> str:
        """Return the category whose lesson excludes one of the item's sentences, if one does."""
        sentences = [text_of(tagged, sentence) for sentence in group_phrases(tagged, sentence_spans)]
        category, risk = max(self.lessons.nearest(sentences), key=lambda found: found[1], default=("", 0))
        if risk < self._drop_from * SEQUEL:
            return ""
        return category

    def excluded_in(self, tagged: Tagged, *, is_title: bool = False) -> set[int]:
        """Return the numbers of the phrases that must not be kept."""
        sentences = group_phrases(tagged, sentence_spans)
        risks = self._risks(tagged, sentences)
        taught = self.lessons.nearest([text_of(tagged, sentence) for sentence in sentences])
        excluded: set[int] = set()
        for sentence, (_, taught_risk) in zip(sentences, taught, strict=True):
            limit = self._drop_from
            if is_title:
                limit *= TITLE
            elif sentence[0] - 1 in excluded:
                limit *= SEQUEL
            offending = {number for number in sentence if risks[number] >= limit}
            offending.update(self._listed(tagged, sentence))
            if taught_risk >= limit or (offending and is_title):
                excluded.update(sentence)
            elif offending:
                harmless = []
                for number in sentence:
                    if number not in offending and risks[number] < self._drop_from * REMAINDER:
                        harmless.append(number)
                excluded.update(set(sentence) - _worth_saving(tagged, harmless, offending))
        return excluded

    def encode_doubts(self, items: Iterable[Tagged]) -> None:
        """Encode at once the sentences of many items that will need a second opinion."""
        texts = []
        for tagged in items:
            for sentence in self._doubted(tagged, group_phrases(tagged, sentence_spans)):
                texts.append(text_of(tagged, sentence))
        self._model.encode(texts)

    def _doubted(self, tagged: Tagged, sentences: list[list[int]]) -> list[list[int]]:
        """Return the sentences in which the tagger sees some risk."""
        risks = chances(tagged.categories)[:, self._trained].sum(axis=1)
        return [sentence for sentence in sentences if risks[sentence].max() >= DOUBT_FROM]

    def _risks(self, tagged: Tagged, sentences: list[list[int]]) -> Vector:
        """Return each phrase's chance of being excluded, and get a second opinion where the tagger doubts."""
        by_category = chances(tagged.categories)
        risks = by_category[:, self._trained].sum(axis=1)
        doubted = self._doubted(tagged, sentences)
        texts = [text_of(tagged, sentence) for sentence in doubted]
        opinions = self._model.second_opinions("screen", texts)
        for sentence, text, opinion in zip(doubted, texts, opinions, strict=True):
            by_tagger = by_category[sentence]
            if self._gives_away_a_secret(text, by_tagger):
                risks[sentence] = 1
                continue
            if not names_a_lock(text):
                # The tagger takes any bare reference number for a PIN, so there it counts no more than the words do.
                by_tagger[:, CREDENTIALS] = by_tagger[:, CREDENTIALS].clip(max=opinion["credentials"])
            taggers_risk = by_tagger[:, self._trained].sum(axis=1)
            second_risk = sum(opinion[CATEGORIES[category]] for category in self._trained)
            log_odds = (1 - SECOND_WEIGHT) * logit(taggers_risk) + SECOND_WEIGHT * logit(second_risk)
            risks[sentence] = 1 / (1 + np.exp(-log_odds - CAUTION))
        return np.asarray(risks)

    def _gives_away_a_secret(self, text: str, by_tagger: Vector) -> bool:
        """Return whether the tagger suspects a password or a PIN, and the sentence has something of that shape.

        The second opinion is not asked, since it knows only the words that it has seen.
        """
        if CREDENTIALS not in self._trained or by_tagger[:, CREDENTIALS].max() < SECRET_FROM:
            return False
        return has_the_shape_of_a_secret(text)

    def _listed(self, tagged: Tagged, sentence: list[int]) -> list[int]:
        """Return the phrases with an excluded word or a card number, or all if the offence runs across phrases."""
        text = text_of(tagged, sentence)
        if takes_a_political_side(text):
            return sentence
        if not self._is_listed(text):
            return []
        return [number for number in sentence if self._is_listed(tagged.text_of(number))] or sentence

    def _is_listed(self, text: str) -> bool:
        if self._words.occur_in(text) or has_card_number(text):
            return True
        return is_swiss_german(text) and self._words_by_sound.occur_in(by_sound(text))

    @cached_property
    def _words_by_sound(self) -> WordList:
        """Return the listed words as they sound. A short one would sound like too many others."""
        return cached_word_list(tuple(by_sound(entry) for entry in self._entries if len(entry) >= SHORTEST_BY_SOUND))


def mark_excluded(text: str, excluded: list[Excerpt]) -> str:
    """Return the text of one line with a mark in place of each excluded stretch."""
    for _, start, end in sorted(excluded, reverse=True):
        text = text[:start] + NOT_STORED + text[end:]
    return text


def _worth_saving(tagged: Tagged, harmless: list[int], offending: set[int]) -> set[int]:
    """Return the harmless phrases of a sentence that state a fact by themselves.

    Of "after my operation I will sell the chalet", the sale is kept. What follows gossip is the rumour itself.
    """
    categories = np.argmax(tagged.categories[sorted(offending), 1:], axis=1) + 1  # column 0 is "kept"
    stating = []
    for number in harmless:
        if GOSSIP in categories and number >= min(offending):
            continue
        if 1 - tagged.fields[number, 0] >= WORTH_SAVING:
            stating.append(number)
    saved: set[int] = set()
    for line, start, end in excerpts_of(tagged, stating):
        if len(tagged.lines[line].text[start:end].split()) >= FEWEST_WORDS:
            saved.update(number for number in stating if start <= tagged.phrases[number].start < end)
    return saved
