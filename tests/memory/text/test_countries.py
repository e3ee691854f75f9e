"""Tests how countries are found in prose and in cells."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory.text.countries import country_code, country_name, find_countries


def countries(text: str) -> str:
    return " ".join(found.value for found in find_countries(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("from the UK to the United Arab Emirates", "GB AE"),
        ("von Österreich in die USA", "AT US"),
        ("aux États-Unis, puis en Suisse", "US CH"),
        ("da Londra a Dubai", "GB AE"),
        ("Wir ziehen nach Zug, nicht nach St. Gallen", "CH CH"),
        ("Papua New Guinea, New Jersey and Northern Ireland", "PG US GB"),
        ("a Swiss and Portuguese citizen", "CH PT"),
        ("die deutsche Staatsbürgerschaft, la nationalité française, cittadinanza italiana", "DE FR IT"),
        ("we are moving to portugal", "PT"),
        ("a flat in Nice and a hotel in Jordan", "FR JO"),
    ],
)
def test_names_towns_and_adjectives_give_their_country(text: str, expected: str) -> None:
    assert countries(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Nice to see you. Jordan and Maurice join us for roast turkey.",
        "Réunion demain",
        "Ich komme mit dem Zug",
        "Swiss francs and US dollars at Credit Suisse",
        "She speaks French, so write in German",
        "anna@france.example",
    ],
)
def test_people_languages_currencies_and_firms_are_no_countries(text: str) -> None:
    assert countries(text) == ""


@pytest.mark.parametrize("cell", ["CH", "ch ", "CHE", "Schweiz", "Swiss", "SUISSE", "Svizzera"])
def test_a_cell_may_spell_a_country_any_way(cell: str) -> None:
    assert country_code(cell) == "CH"


@pytest.mark.parametrize("cell", ["", "XX", "EU", "Atlantis", "CH, DE", "n/a"])
def test_a_cell_that_names_no_single_country_has_no_code(cell: str) -> None:
    assert country_code(cell) is None


def test_a_code_is_shown_by_its_english_name() -> None:
    assert country_name("CH") == "Switzerland"
    assert country_name("HK") == "Hong Kong"
    assert country_name("XX") == "XX"


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.text())
def test_any_text_can_be_searched(text: str) -> None:
    country_code(text)
    for found in find_countries(text):
        assert 0 <= found.start < found.end <= len(text)
