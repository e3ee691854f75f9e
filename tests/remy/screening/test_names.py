"""Tests which listings a name is matched with, and what a hit says about the match."""

from dataclasses import replace
from datetime import date

import pytest

from remy.monitors.screening.names.matching import Index, ListingHit, Subject, compare
from remy.sources.watchlists.birth_dates import parse_births, parse_each_birth
from remy.sources.watchlists.listing import Listing
from tests.remy.screening import benchmark
from tests.remy.screening.benchmark import DEFAULT_WEIGHTS
from tests.remy.screening.files import needs_specimens

BORN = date(1961, 3, 9)
OTHER_DAY = date(1985, 2, 1)
RUSSIAN = frozenset({"RU"})
SWISS = frozenset({"CH"})


def listed(*names: str, born: str = "1961-03-09", **fields) -> Listing:
    return Listing("UN", names[0], names, births=tuple(parse_births(born)), **fields)


DRONOV = listed("Tarvek Ilyich Dronov", nationalities=RUSSIAN, weak_names=("Old Miller",))


def hits(subject: Subject, *listings: Listing) -> list[ListingHit]:
    return Index(listings).find_hits([subject], DEFAULT_WEIGHTS)[0]


@pytest.mark.parametrize(
    ("client", "name"),
    [
        ("Juerg Gruenwald", "JÜRG GRÜNWALD"),
        ("Jurg Grunwald", "Ju\u0308rg Gru\u0308nwald"),
        ("Prof. Dr. Odile de Varnier", "VARNIER, Odile"),
        ("Abdulrahman Zubari", "Abd al-Rahman al-Zubari"),
        ("Abdul Rahman Alzubari", "Abdurrahman Zubari"),
        ("Mohammed Zubari", "Muhammad Zubari"),
        ("Mohammed Al-Zubari", "محمد الزباري"),
        ("Habibullah Taher Zubari", "حبيب الله طاهر زباري"),
        ("Iouri Tchernov", "Yuri Chernov"),
        ("Jurij Tschernow", "Юрий Иванович Чернов"),
        ("Nikos Varnakis", "Νίκος Βαρνάκης"),
        ("Tarvek Dronov", "Dronov Tarvek Ivanovich"),
        ("Tarvek I. Dronov", "Tarvek Ilyich Dronov"),
        ("Tarvek Paul Dronov", "Tarvek Dronov"),
        ("Tarvek Drnoov", "Tarvek Dronov"),
        ("Ramiro Quesada", "QUESADA BELTRAN, Ramiro"),
        ("Lee Songnam", "RI Song-Nam"),
        ("Velmora S.A.", "Joint Stock Company Velmora"),
        ("Velmora Holding AG", "VELMORA LLC"),
        ("Velmora Intl", "Velmora International LLC"),
        ("Velmora Grp", "Velmora"),
        ("Velmora Comm Srvces Ltd", "Velmora Communications Services"),
        ("Velmora Commercial Bank", "VELMORA COMM. BANK"),
        ("Natl Velmora Mfg Co", "National Velmora Manufacturing Company"),
        ("T. Dronov", "Tarvek Dronov"),
        ("T. Dronov", "DRONOV, Tarvek Ilyich"),
        ("Dronov T.I.", "Tarvek Ilyich Dronov"),
    ],
)
def test_the_name_alone_finds_another_spelling_of_it(client, name):
    assert [hit.name for hit in hits(Subject(client), listed(name))] == [name]


@pytest.mark.parametrize(
    ("client", "name"),
    [
        ("Odile Dronov", "Tarvek Dronov"),
        ("Mohammed Zubari", "Mohammed"),
        ("Mohammed", "Mohammed Zubari"),
        ("Ben Miller", "Miller"),
        ("A. Zubari", "Omar al-Zubari"),
        ("O. Dronov", "Tarvek Dronov"),
        ("T. P. Dronov", "Tarvek Ilyich Dronov"),
        ("Velmora Comm", "Velmora Construction"),
        ("Tarvek Paul Dronov", "Tarvek Ilyich Dronov"),
        ("Verena Huber", "Verena Hofer"),
        ("Velmora Trading AG", "Quessel Trading AG"),
        ("Velmora Trust", "Velmora Trading"),
        ("Holding AG", "Holding Ltd"),
        ("", "Tarvek Dronov"),
        ("?!", "…"),
    ],
)
def test_the_name_alone_does_not_flag_a_different_name(client, name):
    assert hits(Subject(client), listed(name)) == []


def test_an_equal_name_is_flagged_whatever_else_differs():
    (hit,) = hits(Subject("Dronov Tarvek Ilyich", OTHER_DAY, SWISS), DRONOV)
    assert hit.agrees == ("the same name in another order",)
    assert hit.differs == (
        "born 1985-02-01, the listed person on 1961-03-09",
        "a national of Switzerland, the listed person of Russia",
    )


def test_the_birth_date_decides_about_a_loose_name():
    assert hits(Subject("Tarvek Dronow", OTHER_DAY), DRONOV) == []
    (hit,) = hits(Subject("Tarvik Dornov", BORN, RUSSIAN), DRONOV)
    assert hit.same_birth
    assert hit.agrees[1:] == ("both born 1961-03-09", "both nationals of Russia")
    assert "the listed name also has “Ilyich”" in hit.differs


def test_the_closer_the_birth_date_the_higher_the_score():
    dates = ["1961-03-09", "1961-09-03", "1961", "1958 to 1964", "", "1964"]
    listings = [listed("Tarvek Dronov", born=born) for born in reversed(dates)]
    found = hits(Subject("Tarvek Dronov", BORN), *listings)
    assert [str(*hit.listing.births) for hit in found] == dates
    assert [hit.same_birth for hit in found] == [True] + [False] * 5


def test_an_initial_finds_a_person_who_is_on_several_lists_with_his_family():
    family = [listed("Odile Dronov"), listed("Pavel Dronov")]
    assert len(hits(Subject("T. Dronov"), *[DRONOV, *family] * 4)) == 4


@pytest.mark.parametrize(
    ("on_file", "on_the_list", "is_namesake"),
    [
        ("1961-03-09", ["1975-06-21"], True),
        ("1961-03-09", ["1975-06-21", "1977-02-11"], True),
        ("1961-03-09", ["1961-09-03"], False),
        ("1961-03-09", ["1961-03-19"], False),
        ("1961-03-09", ["1981-03-09"], False),
        ("1961-03-09", ["1916-09-03"], False),
        ("1961-03-09", ["1962-02-20"], False),
        ("1961-03-09", ["1955-06-21", "1975-06-21"], False),
        ("1961-03-09", ["1975-06-21", "circa 1980"], False),
        ("1961-03-09", ["1975"], False),
        ("1961-03-09", ["1975-01-01"], False),
        ("1961-03-09", [], False),
        ("1961-01-01", ["1975-06-21"], False),
        ("1899-12-30", ["1975-06-21"], False),
    ],
)
def test_only_a_full_birth_date_that_no_slip_explains_makes_a_namesake(on_file, on_the_list, is_namesake):
    listing = replace(DRONOV, births=tuple(parse_each_birth(on_the_list)))
    (hit,) = hits(Subject("Tarvek Ilyich Dronov", date.fromisoformat(on_file)), listing)
    assert hit.is_namesake is is_namesake


def test_a_slip_in_the_birth_date_does_not_count_against_a_loose_name():
    (hit,) = hits(Subject("Tarvek Dronow", date(1967, 3, 9)), DRONOV)
    assert "the birth dates are one slip apart" in hit.agrees


def test_a_bare_year_that_is_one_off_does_not_count_against_a_name_without_its_patronymic():
    assert hits(Subject("Tarvek Dronov", BORN), listed("Tarvek Ilyich Dronov", born="1962"))


def test_the_first_of_january_stands_for_the_year():
    assert hits(Subject("Tarvek Dornov", BORN), listed("Tarvek Dronov", born="1961-01-01"))


def test_the_other_holders_identifiers_never_count_against_a_match():
    subject = Subject("Tarvek Dronow", OTHER_DAY, SWISS, is_joint=True)
    (joint,) = hits(subject, DRONOV)
    (unknown,) = hits(Subject(subject.name), DRONOV)
    (supported,) = hits(replace(subject, born=BORN), DRONOV)
    assert joint.score == unknown.score
    assert unknown.score < supported.score


def test_a_finding_says_what_could_not_be_compared():
    (hit,) = hits(Subject("Tarvek Dronov", BORN, SWISS), listed("Tarvek Dronov", born=""))
    assert hit.differs == ("the list gives no birth date", "the list gives no nationality")


def test_a_weak_alias_counts_for_less():
    (hit,) = hits(Subject("Old Miller"), DRONOV)
    assert "only a weak alias matches" in hit.differs
    assert hits(Subject("Old Miller", OTHER_DAY), DRONOV) == []


def test_a_loose_match_on_common_names_needs_more():
    zubari = listed("Omar Tarvek Zubari")
    crowd = [listed("Omar Belin")] * 30 + [listed("Odile Zubari")] * 30
    assert hits(Subject("Omar Zubary"), zubari)
    assert hits(Subject("Omar Zubary"), zubari, *crowd) == []
    assert hits(Subject("Omar Tarvek Zubari"), zubari, *crowd)


def test_the_weights_are_the_banks():
    strict = replace(DEFAULT_WEIGHTS, flag_from=0.99)
    subjects = [Subject("Tarvek Dronov"), Subject("Tarvek Ilyich Dronov")]
    hits_of_short_name, hits_of_full_name = Index([DRONOV]).find_hits(subjects, strict)
    assert hits_of_short_name == []
    assert len(hits_of_full_name) == 1


def test_an_empty_index_finds_nothing():
    assert hits(Subject("Tarvek Dronov")) == []


def test_compare_explains_a_match_below_the_threshold():
    hit = compare(Subject("Tarvek Dornov", OTHER_DAY), DRONOV, DEFAULT_WEIGHTS)
    assert hit.score < DEFAULT_WEIGHTS.flag_from
    assert "“Dornov” is listed as “Dronov”" in hit.differs
    assert compare(Subject("Odile Varnier"), DRONOV, DEFAULT_WEIGHTS) is None


@pytest.mark.slow
@pytest.mark.score
@needs_specimens
@pytest.mark.parametrize("dated", [True, False])
def test_listed_persons_are_found_and_ordinary_clients_are_not(dated):
    listings = benchmark.un_list()
    index = Index(listings)
    flagged, _, _ = benchmark.false_alarms(index, benchmark.FINAL, dated=dated)
    assert benchmark.overall(benchmark.recall(index, listings, benchmark.FINAL, dated=dated)) >= 0.98
    assert benchmark.of_the_bank(flagged) < 0.01
