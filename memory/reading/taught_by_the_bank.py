"""Applies what a bank teaches by a few sentences in a policy: a field of its own, or a never-stored category.

A sentence belongs to a lesson if it lies near the middle of the examples, and clearly nearer than it lies to ordinary
mail and to other subjects. So "we play tennis" is no hunting: it is more like the listed subject of tennis. If the
lesson is on a subject whose terms Remy knows, one of those brings a sentence nearer.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from memory.queries.counter_examples import words_of_facts
from memory.reading.investment_wishes import is_about_investing, is_only_a_wish, names_something_private
from memory.reading.networks.encoder import Vector
from memory.reading.networks.heads import normalise
from memory.reading.networks.labels import NONE
from memory.reading.networks.loading import Model
from memory.reading.networks.topics import Topic, shipped_space
from memory.reading.subject_terms import Subject, speaks_of_investments, subjects, subjects_named_in, word_list_of
from memory.text.digests_and_ids import digest
from memory.text.sentences import sentences_in
from policies.rules.counter_examples import fact_named_by

EVEN_AT = -0.215  # the margin at which the odds are even
STEEPNESS = 60  # log odds for each unit of margin
MANNER_WEIGHT = 0.5  # how much of the examples' manner is taken off their middle
RIVAL_WEIGHT = 0.85  # how much the nearness to ordinary mail, or to a counter-example, counts against a sentence
OTHER_SUBJECT_WEIGHT = 0.4  # the same for the nearest listed subject that the lesson is not on
USUAL_TO_OTHER_SUBJECT = 0.2  # that nearness, for a typical sentence that belongs
# A field wants a sentence that states something, which tells "my yacht" from "the lifeboat fund".
STATING_WEIGHT = 0.08
USUAL_STATING = 0.75
SAME_FROM = 0.7  # the nearness from which a sentence says what a counter-example does
SUBJECT_FROM = 0.45  # how near a listed subject must lie to the middle of the examples, to be the lesson's
SECOND_SUBJECT_WITHIN = 0.15  # how much further off than the first
TERM_WEIGHT = 0.33  # what a telling term adds to the margin
POSSIBLE_FROM = 0.01  # below this chance of belonging to a lesson, it does not matter whether a sentence is a wish
# The vector of each example by its digest, so that a web request does not encode the policy again.
_known_examples: dict[str, Vector] = {}


@dataclass(frozen=True)
class Lesson:
    """Holds what a policy says of one field or category. Its title and description are its first two examples."""

    name: str
    examples: tuple[str, ...]
    counter_examples: tuple[str, ...] = ()  # sentences, and references to stored facts


class Lessons:
    """Rates sentences against lessons. Without a lesson it loads no model and takes no time."""

    def __init__(self, model: Model, lessons: Sequence[Lesson]) -> None:
        self._model = model
        self._learnt = [LearntLesson(model, lesson) for lesson in lessons]

    def nearest(self, sentences: Sequence[str], stating: Sequence[float] = ()) -> list[tuple[str, float]]:
        """Return for each sentence the nearest lesson, and the chance that the sentence belongs to it.

        `stating` has each sentence's chance of stating some fact, where that is to count.
        """
        if not self._learnt:
            return [(NONE, 0.0)] * len(sentences)
        found = []
        for place, topic in enumerate(self._model.topics(sentences)):
            bonus = 0.0
            if stating:
                bonus = STATING_WEIGHT * (stating[place] - USUAL_STATING)
            chances = [lesson.chance_of(sentences[place], topic, bonus) for lesson in self._learnt]
            found.append((self._learnt[int(np.argmax(chances))].name, max(chances)))
        return found


class LearntLesson:
    """Holds where one lesson lies, the terms of its subjects, and where the other subjects lie."""

    def __init__(self, model: Model, lesson: Lesson) -> None:
        counter_examples = sentences_of(lesson.counter_examples)
        self.name = lesson.name
        self._model = model
        self._example_texts = lesson.examples
        self._examples = _vectors_of(lesson.examples, model)
        self._counter_examples = _vectors_of(counter_examples, model)
        self._middle = normalise(self._examples.mean(axis=0) - MANNER_WEIGHT * shipped_space().manner)
        to_subjects = shipped_space().subjects @ self._middle
        self._subjects = _subjects_of(lesson, to_subjects)
        self._other_subjects = shipped_space().subjects[to_subjects < SUBJECT_FROM]

        # A term of the examples tells nothing new, and is the one that idioms use. One of a wrong hit misleads.
        written = ". ".join([*lesson.examples, *counter_examples])
        terms = []
        for subject in self._subjects:
            terms += subject.terms_not_in(written)
        self._telling_terms = word_list_of(terms)

    def chance_of(self, text: str, sentence: Topic, bonus: float) -> float:
        """Return the chance that a sentence belongs to the lesson. The bonus is added to its margin."""
        margin = self._margin_of(text, sentence) + bonus
        chance = float(1 / (1 + np.exp(-STEEPNESS * (margin - EVEN_AT))))
        if chance < POSSIBLE_FROM or names_something_private(text):
            return chance
        # "No weapons manufacturers for me" tells nothing of the client's own weapons.
        if is_only_a_wish(text, self._model) and not self._covers_wishes:
            return 0
        return chance

    @cached_property
    def _covers_wishes(self) -> bool:
        """Return whether the bank means wishes on investments too, as its title, description or an example shows.

        The tagger is not asked about the first two, since it takes a bare "Weapons" for something that is ruled out.
        """
        heading = " ".join(self._example_texts[:2])
        if is_about_investing(heading):
            return True
        return any(is_only_a_wish(example, self._model) for example in self._example_texts[2:])

    def _margin_of(self, text: str, sentence: Topic) -> float:
        """Return by how much a sentence is nearer to the lesson than to what does not belong.

        What does not belong is ordinary mail, a counter-example or another subject. Nearness is a cosine.
        """
        to_counter_example = float((self._counter_examples @ sentence.vector).max(initial=0))
        to_example = float((self._examples @ sentence.vector).max())
        if to_counter_example >= max(SAME_FROM, to_example):
            return -1
        to_middle_of_examples = float(self._middle @ sentence.vector)
        to_ordinary_mail = sentence.usualness
        margin = to_middle_of_examples - RIVAL_WEIGHT * max(to_ordinary_mail, to_counter_example)
        margin -= OTHER_SUBJECT_WEIGHT * self._nearness_to_other_subjects(text, sentence)
        # Whoever sells their shares in a bookmaker does not bet.
        if self._telling_terms.occur_in(text) and not speaks_of_investments(text):
            margin += TERM_WEIGHT
        return margin

    def _nearness_to_other_subjects(self, text: str, sentence: Topic) -> float:
        """Return how much a sentence is on something else. "I bet on horses" is on betting, and on horses too."""
        nearness = float((self._other_subjects @ sentence.vector).max())
        if any(subject.words.occur_in(text) for subject in self._subjects):
            return min(nearness, USUAL_TO_OTHER_SUBJECT)
        return nearness


def _subjects_of(lesson: Lesson, to_subjects: Vector) -> list[Subject]:
    """Return the listed subjects that a lesson is about. "Expelled from school" names schools, and is about less."""
    named = subjects_named_in(lesson.examples)
    nearness = dict(zip(subjects(), to_subjects, strict=True))
    nearest = max((nearness[subject.title] for subject in named), default=0)
    least = max(SUBJECT_FROM, nearest - SECOND_SUBJECT_WITHIN)
    return [subject for subject in named if nearness[subject.title] >= least]


def _vectors_of(texts: Iterable[str], model: Model) -> Vector:
    """Return a row for each text that is not empty."""
    wanted = [text for text in texts if text]
    missing = [text for text in wanted if digest(text) not in _known_examples]
    for text, topic in zip(missing, model.topics(missing), strict=True):
        _known_examples[digest(text)] = topic.vector
    rows = [_known_examples[digest(text)] for text in wanted]
    return np.array(rows, dtype=np.float32).reshape(-1, len(shipped_space().manner))


def sentences_of(counter_examples: Sequence[str]) -> list[str]:
    """Return the sentences of a lesson's counter-examples, with those of each stored fact that they name."""
    texts = []
    fact_ids = []
    for entry in counter_examples:
        if fact_named_by(entry):
            fact_ids.append(fact_named_by(entry))
        else:
            texts.append(entry)
    if fact_ids:
        for words in words_of_facts(fact_ids).values():
            texts += words
    sentences = []
    for text in texts:
        sentences += [sentence.text for sentence in sentences_in(text)]
    return sentences
