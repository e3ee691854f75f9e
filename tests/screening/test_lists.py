import codecs
import csv
import io
from datetime import date

import pytest

from remy.sources.lists import LARGEST, read_lists
from remy.sources.lists.births import births_in
from remy.sources.lists.listing import Listing, Watchlist
from remy.sources.lists.opensanctions import listing_of

from . import files
from .files import SPECIMENS, entity, lines, modification, needs_specimens, seco, target


@pytest.fixture
def read(tmp_path):
    """Reads files whose names give nothing away."""

    def read(*contents: str | bytes) -> tuple[list[Watchlist], list[str]]:
        paths = [tmp_path / f"download{number}" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_lists(paths)

    return read


def only(result: tuple[list[Watchlist], list[str]]) -> Watchlist:
    watchlists, problems = result
    assert problems == []
    (watchlist,) = watchlists
    return watchlist


def births(listing: Listing) -> list[str]:
    return list(map(str, listing.births))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("09 Mar 1961", ["1961-03-09"]),
        ("Feb. 1964", ["1964-02"]),
        ("1961-00-00", ["1961"]),
        ("1961-02-30", ["1961-02"]),
        ("1960-1962", ["1960 to 1962"]),
        ("01 Jan 1960 to 31 Dec 1962", ["1960 to 1962"]),
        ("circa 1961", ["1959 to 1963"]),
        ("03/09/1961", ["1961-09-03", "1961-03-09"]),
        ("03/29/1961", ["1961-03-29"]),
        ("about 40 years old", []),
    ],
)
def test_a_birth_is_a_range_of_days(written, meant):
    assert list(map(str, births_in(written))) == meant


def test_the_un_list(read):
    watchlist = only(read(files.UN))
    person, company = watchlist.listings
    assert (watchlist.publisher, watchlist.file_name, watchlist.issued) == ("UN", "download0", date(2026, 3, 2))
    assert person.names == ("TARVEK ILYICH DRONOV", "Тарвек Дронов", "Tarvek Belin", "Tarek Belin")
    assert (person.id, person.weak_names, person.programme) == ("RUi.001", ("The Miller",), "Ruritania")
    assert births(person) == ["1961-03-09", "1968 to 1972", "1950 to 1952"]
    assert person.nationalities == {"RU", "IR"}
    assert (person.is_person, company.is_person) == (True, False)


def test_the_eu_list(read):
    watchlist = only(read(files.EU))
    (person,) = watchlist.listings
    assert watchlist.issued == date(2026, 3, 3)
    assert (person.names, person.weak_names) == (("Tarvek Dronov", "Тарвек Дронов"), ("Tarvi",))
    assert (births(person), person.nationalities) == (["1961-03", "1950 to 1952"], {"BY"})


def test_the_swiss_list_gives_each_spelling(read):
    (person,) = only(read(seco(target(1)))).listings
    assert (person.names, person.weak_names) == (("Tarvek Dronov", "Tarvek Dronow", "Tarvek Dronoff"), ("Tarvi",))
    assert (births(person), person.nationalities, person.programme) == (["1961"], {"RU"}, "Ruritania")


def test_the_latest_change_decides_whether_a_swiss_target_is_listed(read):
    removed = target(1, modification("listed", "2020-01-01", target(1)), modification("de-listed", "2022-01-01"))
    back = target(2, modification("de-listed", "2022-01-01"), modification("listed", "2024-01-01", target(2)))
    assert [listing.id for listing in only(read(seco(removed, back))).listings] == ["2"]


def test_ofac_xml(read):
    watchlist = only(read(files.OFAC_XML))
    (person,) = watchlist.listings
    assert watchlist.issued == date(2026, 3, 4)
    assert (person.id, person.names, person.weak_names) == ("7", ("Tarvek DRONOV",), ("TARVI",))
    assert (births(person), person.nationalities) == (["1961-03-09"], {"KP"})


def test_ofac_csv_files_are_joined_in_any_order(read):
    contents = files.OFAC_COMMENTS, files.OFAC_ALIASES, files.OFAC_MAIN, files.OFAC_ADDRESSES
    person, company = only(read(*contents)).listings
    assert (person.names, person.weak_names) == (("DRONÖV, Tarvek", "BELIN, Tarvek"), ("TAR'VI",))
    assert (births(person), person.nationalities) == (["1961-03-09", "1950 to 1952"], {"MM"})
    assert (person.programme, company.is_person) == ("ONE, TWO", False)


def test_aliases_need_their_own_main_file(read):
    watchlists, problems = read(files.OFAC_MAIN, files.OFAC_ALIASES.replace("7,", "500,", 1))
    assert len(watchlists) == 1
    assert problems == ["download1: it needs OFAC's main file, sdn.csv or cons_prim.csv."]


@pytest.mark.parametrize("original", [files.OFAC_MAIN, files.SIMPLE])
@pytest.mark.parametrize(("encoding", "separator"), [("utf-8-sig", ","), ("cp1252", ";"), ("utf-16", "\t")])
def test_a_list_saved_by_a_spreadsheet_reads_the_same(read, original, encoding, separator):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows(csv.reader(original.splitlines()))
    assert only(read(saved.getvalue().encode(encoding))) == only(read(original))


def test_the_simple_csv_tells_sanctions_from_offices(read):
    watchlist = only(read(files.SIMPLE))
    sanctioned, senator = watchlist.listings
    assert watchlist.issued == date(2026, 3, 5)
    assert (sanctioned.names, births(sanctioned)) == (
        ("Tarvek Dronov", "Tarek Belin", "Belin; T."),
        ["1961-03-09", "1962"],
    )
    assert (sanctioned.category, senator.category, births(senator)) == ("sanctions", "pep", ["1971-03-09"])


def test_the_simple_csv_as_a_spreadsheet_saves_it(read):
    header, _, rows = files.SIMPLE.partition("\n")
    retyped = f"Our list\n\n{header.upper()}\n{rows}".replace("Person", " person ").replace("1961-03-09", "1961/03/09")
    assert only(read(retyped)).listings == only(read(files.SIMPLE)).listings


def test_follow_the_money(read):
    person = entity(topics=["role.rca"], weakAlias=["Tarvi"], citizenship=["ru"], country=["ch"], birthDate=["1961"])
    content = lines(person | {"referents": ["old"]}, entity("b", "Family"), entity("c", "Vessel", topics=["sanction"]))
    (listing,) = only(read(codecs.BOM_UTF8 + content.encode())).listings
    assert (listing.weak_names, listing.nationalities, listing.former_ids) == (("Tarvi",), {"RU"}, ("old",))
    assert (births(listing), listing.programme) == (["1961"], "relative or close associate")


@pytest.mark.parametrize(
    ("topics", "is_target", "category"),
    [
        (["role.pep", "sanction"], True, "sanctions"),
        (["sanction.linked"], False, "sanctions"),
        (["role.pep"], True, "pep"),
        (["crime"], True, None),
        ([], True, "sanctions"),
        ([], False, None),
    ],
)
def test_topics_decide_the_category(topics, is_target, category):
    listing = listing_of(entity(is_target=is_target, topics=topics))
    assert (listing and listing.category) == category


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (" \r\n\x1a", "empty"),
        (files.UN[:-30], "cut short"),
        ("<", "cut short"),
        (lines(entity(), entity("b"))[:-9], "line 2"),
        (files.OFAC_MAIN[:120], "cut short"),
        (files.OFAC_MAIN[:-20], "cut short"),
        (files.SIMPLE[:-4], "cut short"),
        ("<!DOCTYPE html><html><body>Try again later<br></body></html>", "web page"),
        ('{"error": "forbidden"}', "not a FollowTheMoney entity"),
        ('<Sanctions xmlns="urn:any"/>', "advanced"),
        ("<CONSOLIDATED_LIST/>", "lists no"),
        (files.SIMPLE.splitlines(keepends=True)[0], "lists no"),
        (seco(target(1), kind="delta"), "only SECO's changes"),
        ('<!DOCTYPE x [<!ENTITY a "b">]>' + files.UN, "document type"),
        ("name;town\nOdile;Sion\n", "not a list"),
        ("Service unavailable", "not a list"),
        (b"PK\x03\x04", "archive"),
        (bytes(range(256)), "not a list"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_file_is_named_and_the_others_are_read(read, content, cause):
    watchlists, (problem,) = read(content, files.EU)
    assert problem.startswith("download0: ") and cause in problem
    assert [watchlist.publisher for watchlist in watchlists] == ["EU"]


def test_missing_and_huge_files_are_problems(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(LARGEST + 1)
    _, (huge, missing) = read_lists([tmp_path / "huge", tmp_path / "missing"])
    assert "larger than 2 GB" in huge and "cannot be opened" in missing


@needs_specimens
def test_the_publishers_own_files():
    watchlists, problems = read_lists([path for path in SPECIMENS.rglob("*") if path.is_file()])
    assert problems == []
    persons = {one.file_name: [listing for listing in one.listings if listing.is_person] for one in watchlists}
    assert {one.file_name: (len(persons[one.file_name]), len(one.listings)) for one in watchlists} == {
        "un-consolidated.xml": (730, 1003),
        "eu-fsf.xml": (7, 7),
        "seco-excerpt.xml": (2, 2),
        "sdn.xml": (6, 8),
        "sdn.csv": (4, 11),
        "opensanctions-entities.ftm.json": (6, 14),
        "opensanctions-targets.simple.csv": (5, 5),
    }
    assert all(person.births for name in ("sdn.csv", "sdn.xml", "seco-excerpt.xml") for person in persons[name])
