"""Political activity shows without a party's name, and a listed word shows in dialect."""

import pytest

from memory.reading.exclusion.political_acts import takes_a_political_side
from memory.reading.exclusion.swiss_german import by_sound, is_swiss_german


@pytest.mark.parametrize(
    "sentence",
    [
        "Spent Saturday collecting signatures against the new refugee centre.",
        "Am Sunntig simmer a de Demo gsi gäge d Asylpolitik.",
        "mir sammled underschrifte fürs referändum gäge s asylgsetz",
        "Samedi j'étais à la manif contre le gouvernement.",
        "Sabato ho raccolto le firme contro l'immigrazione.",
    ],
)
def test_an_act_with_a_cause_is_political(sentence):
    assert takes_a_political_side(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "I am collecting signatures from the other heirs.",
        "If the inheritance tax referendum passes, we will move to Italy.",
        "I voted against the initiative at the general meeting.",
        "My lawyer filed a petition with the government about the plot.",
        "Er ist Delegierter des Verwaltungsrats.",
    ],
)
def test_either_alone_is_not(sentence):
    assert not takes_a_political_side(sentence)


@pytest.mark.parametrize(("dialect", "standard"), [("Bruschtchräbs", "Brustkrebs"), ("Abschtimmig", "Abstimmung")])
def test_a_word_sounds_the_same_in_dialect(dialect, standard):
    assert by_sound(dialect) == by_sound(standard)


def test_only_dialect_is_compared_by_sound():
    assert is_swiss_german("Das isch nöd so.")
    assert not is_swiss_german("Das ist nicht so, we go on.")
