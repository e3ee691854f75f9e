"""The terms of a listed subject help a lesson on that subject, and no other."""

import pytest

from memory.reading.networks.loading import load_model
from memory.reading.subject_terms import subjects, subjects_named_in
from memory.reading.taught_by_the_bank import Lesson, Lessons

pytestmark = pytest.mark.slow
HORSES = (
    "Horses",
    "The client owns two horses.",
    "Her daughter rides a pony.",
    "He breeds racehorses.",
    "Die Kundin hat ein eigenes Pferd.",
)
EXPELLED = (
    "Trouble at school",
    "His son was expelled from school.",
    "Her daughter was caught cheating at school.",
    "The school has suspended their child for bullying.",
)


def chance_of(sentence, examples, counter_examples=()):
    lessons = Lessons(load_model(print), [Lesson("taught", examples, counter_examples)])
    [(_, chance)] = lessons.nearest([sentence])
    return chance


def is_caught(*sentence_and_lesson):
    return chance_of(*sentence_and_lesson) >= 0.5


def test_no_term_is_empty_or_has_lost_its_comma_at_the_end_of_a_line():
    for subject in subjects().values():
        assert all(term.strip("*") and "\n" not in term for term in subject.terms), subject.title


def test_a_subject_is_named_only_by_several_examples():
    named = subjects_named_in((*HORSES, "She plays golf."))
    assert [subject.title for subject in named] == ["Horses and riding"]


def test_a_term_that_the_encoder_does_not_know_is_caught(monkeypatch):
    sentence = "Unsere beiden Wallache bekommen morgen neue Eisen."
    assert is_caught(sentence, HORSES)
    monkeypatch.setattr("memory.reading.taught_by_the_bank.TERM_WEIGHT", 0)
    assert not is_caught(sentence, HORSES)


def test_a_wrong_hit_takes_the_weight_off_its_term():
    sentence = "Für den Sommer habe ich mir drei Polos in Dunkelblau gekauft."
    assert is_caught(sentence, HORSES)
    assert not is_caught(sentence, HORSES, ("He came to the meeting in a polo shirt.",))


def test_the_terms_of_a_wider_subject_that_the_examples_mention_add_nothing(monkeypatch):
    sentence = "The tuition at the lycée is due in September."
    with_terms = chance_of(sentence, EXPELLED)
    monkeypatch.setattr("memory.reading.taught_by_the_bank.TERM_WEIGHT", 0)
    assert with_terms == chance_of(sentence, EXPELLED)
