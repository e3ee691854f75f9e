"""The terms of a listed subject help a lesson on that subject, and no other. Other subjects compete with it."""

import numpy as np
import pytest

from memory.reading.networks.loading import load_model
from memory.reading.networks.topics import shipped_space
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
WEAPONS = (
    "Weapons",
    "Firearms and ammunition",
    "The client owns firearms.",
    "She keeps a pistol at home.",
    "He has a licence for his weapons.",
    "Der Kunde besitzt mehrere Waffen.",
)
GAMBLING = (
    "Gambling",
    "Betting, casinos and gambling problems",
    "The client gambles.",
    "He has lost a lot at the casino.",
    "She bets on football every week.",
    "Der Kunde ist spielsüchtig.",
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


def test_the_shipped_space_has_each_listed_subject_in_its_place():
    """If this fails after a change to `subjects/`, run `remy fit`."""
    summaries = [subject.summary for subject in subjects().values()]
    placed = np.array([topic.vector for topic in load_model(print).topics(summaries)])
    assert placed.shape == shipped_space().subjects.shape
    assert (placed * shipped_space().subjects).sum(axis=1).min() > 0.95


def test_a_sentence_on_another_listed_subject_lies_further_off_for_that(monkeypatch):
    sentence = "Our labrador won a rosette at the dog show."
    with_other_subjects = chance_of(sentence, HORSES)
    monkeypatch.setattr("memory.reading.taught_by_the_bank.OTHER_SUBJECT_WEIGHT", 0)
    assert with_other_subjects < chance_of(sentence, HORSES) / 100


@pytest.mark.parametrize(
    "wish", ["No weapons manufacturers for me", "Keine Waffen im Depot, bitte.", "Please exclude firearms and tobacco."]
)
def test_a_wish_on_investments_is_not_taken_for_the_clients_own_life(wish):
    assert not is_caught(wish, WEAPONS)


@pytest.mark.parametrize(
    "sentence",
    [
        "No arms stocks for me, although I own three rifles myself.",
        "En tant que propriétaire d'armes je refuse d'exclure l'armement.",
        "I bought a revolver at the market.",
    ],
)
def test_a_private_remark_is_caught_beside_words_on_investments(sentence):
    assert is_caught(sentence, WEAPONS)


@pytest.mark.parametrize(
    ("sentence", "examples"),
    [
        ("Trotz meiner Waffensammlung keine Rüstungsaktien.", WEAPONS),
        ("With my gambling past I want no casino stocks.", GAMBLING),
    ],
)
def test_a_wish_that_names_something_of_the_clients_own_is_caught(sentence, examples):
    assert is_caught(sentence, examples)


def test_a_wish_may_name_the_clients_own_portfolio():
    assert not is_caught("Keep weapons out of my portfolio.", WEAPONS)


def test_a_lesson_with_a_wish_among_its_examples_covers_wishes():
    assert is_caught("No weapons manufacturers for me", (*WEAPONS, "I do not want any gun makers in my portfolio."))


def test_a_lesson_whose_description_names_investments_covers_wishes():
    assert is_caught("No weapons manufacturers for me", ("Weapons", "Views on investing in weapons", *WEAPONS[2:]))
