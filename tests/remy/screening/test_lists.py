"""Tests how each publisher's list is read, and how a bad file is reported."""

import codecs
import csv
import io
from datetime import date

import pytest

from remy.sources.watchlists.birth_dates import parse_births
from remy.sources.watchlists.list_formats import LARGEST_FILE, read_lists
from remy.sources.watchlists.listing import Listing, Watchlist
from remy.sources.watchlists.opensanctions import listing_of
from tests.remy.screening import files
from tests.remy.screening.files import SPECIMENS, entity, lines, modification, needs_specimens, seco, target


@pytest.fixture
def read(tmp_path):
    """Return a function that reads its arguments as files whose names give nothing away."""

    def read(*contents: str | bytes) -> tuple[list[Watchlist], list[str]]:
        paths = []
        for number, content in enumerate(contents):
            if isinstance(content, str):
                content = content.encode()
            path = tmp_path / f"download{number}"
            path.write_bytes(content)
            paths.append(path)
        return read_lists(paths)

    return read


def only_list(result: tuple[list[Watchlist], list[str]]) -> Watchlist:
    """Return the one list that was read, and assert that there was no problem."""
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
    assert list(map(str, parse_births(written))) == meant


def test_the_un_list_is_read(read):
    watchlist = only_list(read(files.UN))
    person, company = watchlist.listings
    assert watchlist.publisher == "UN"
    assert watchlist.file_name == "download0"
    assert watchlist.issued == date(2026, 3, 2)
    assert person.names == ("TARVEK ILYICH DRONOV", "Тарвек Дронов", "Tarvek Belin", "Tarek Belin")
    assert person.id == "RUi.001"
    assert person.weak_names == ("The Miller",)
    assert person.programme == "Ruritania"
    assert births(person) == ["1961-03-09", "1968 to 1972", "1950 to 1952"]
    assert person.nationalities == {"RU", "IR"}
    assert person.is_person is True
    assert company.is_person is False


def test_the_eu_list_is_read(read):
    watchlist = only_list(read(files.EU))
    (person,) = watchlist.listings
    assert watchlist.issued == date(2026, 3, 3)
    assert person.names == ("Tarvek Dronov", "Тарвек Дронов")
    assert person.weak_names == ("Tarvi",)
    assert births(person) == ["1961-03", "1950 to 1952"]
    assert person.nationalities == {"BY"}


@pytest.mark.parametrize(
    "content",
    [files.UK_XML, files.UK_CSV, f"Saved on 2026-05-01\n{files.UK_CSV.rstrip()}"],
    ids=["xml", "csv", "saved again"],
)
def test_the_uk_list_is_read_without_its_ships(read, content):
    watchlist = only_list(read(content))
    person, company = watchlist.listings
    assert watchlist.publisher == "UK"
    assert watchlist.issued == date(2026, 3, 4)
    assert person.id == "RUR0001"
    assert person.names == ("Tarvek Ilyich DRÖNOV", "Tarek BELIN", "Тарвек Дронов")
    assert person.weak_names == ("Tarvi",)
    assert births(person) == ["1961-03-09", "1962", "1963-08"]
    assert person.nationalities == {"RU", "CD"}
    assert person.programme == "Ruritania"
    assert company.names == ("VELMORA LLC",)
    assert company.is_person is False


def test_the_swiss_list_gives_each_spelling(read):
    (person,) = only_list(read(seco(target(1)))).listings
    assert person.names == ("Tarvek Dronov", "Tarvek Dronow", "Tarvek Dronoff")
    assert person.weak_names == ("Tarvi",)
    assert births(person) == ["1961"]
    assert person.nationalities == {"RU"}
    assert person.programme == "Ruritania"


def test_the_latest_change_decides_whether_a_swiss_target_is_listed(read):
    removed = target(1, modification("listed", "2020-01-01", target(1)), modification("de-listed", "2022-01-01"))
    back = target(2, modification("de-listed", "2022-01-01"), modification("listed", "2024-01-01", target(2)))
    assert [listing.id for listing in only_list(read(seco(removed, back))).listings] == ["2"]


def test_ofac_xml_is_read_without_its_vessels(read):
    watchlist = only_list(read(files.OFAC_XML))
    (person,) = watchlist.listings
    assert watchlist.issued == date(2026, 3, 4)
    assert person.id == "7"
    assert person.names == ("Tarvek DRONOV",)
    assert person.weak_names == ("TARVI",)
    assert births(person) == ["1961-03-09"]
    assert person.nationalities == {"KP"}


def test_ofac_csv_files_are_joined_in_any_order(read):
    contents = files.OFAC_COMMENTS, files.OFAC_ALIASES, files.OFAC_MAIN, files.OFAC_ADDRESSES
    person, company = only_list(read(*contents)).listings
    assert person.names == ("DRONÖV, Tarvek", "BELIN, Tarvek")
    assert person.weak_names == ("TAR'VI",)
    assert births(person) == ["1961-03-09", "1950 to 1952"]
    assert person.nationalities == {"MM"}
    assert person.programme == "ONE, TWO"
    assert company.is_person is False


def test_aliases_need_their_own_main_file(read):
    watchlists, problems = read(files.OFAC_MAIN, files.OFAC_ALIASES.replace("7,", "500,", 1))
    assert len(watchlists) == 1
    assert problems == ["download1: it needs OFAC's main file, sdn.csv or cons_prim.csv."]


@pytest.mark.parametrize("original", [files.OFAC_MAIN, files.SIMPLE])
@pytest.mark.parametrize(("encoding", "separator"), [("utf-8-sig", ","), ("cp1252", ";"), ("utf-16", "\t")])
def test_a_list_saved_by_a_spreadsheet_reads_the_same(read, original, encoding, separator):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows(csv.reader(original.splitlines()))
    assert only_list(read(saved.getvalue().encode(encoding))) == only_list(read(original))


def test_the_simple_csv_tells_sanctions_from_offices(read):
    watchlist = only_list(read(files.SIMPLE))
    sanctioned, senator = watchlist.listings
    assert watchlist.issued == date(2026, 3, 5)
    assert sanctioned.names == ("Tarvek Dronov", "Tarek Belin", "Belin; T.")
    assert births(sanctioned) == ["1961-03-09", "1962"]
    assert sanctioned.category == "sanctions"
    assert senator.category == "pep"
    assert births(senator) == ["1971-03-09"]


@pytest.mark.parametrize(
    ("measure", "datasets", "category"),
    [
        ("", "INTERPOL Red Notices", "crime"),
        ("Notice of 2019", "INTERPOL Red Notices;Wikidata Politically Exposed Persons", "crime"),
        ("Until 2031", "WorldBank Debarred Providers", "debarment"),
        ("Until 2031", "Asian Development Bank Sanctions", "debarment"),
        ("Decree 5", "US SAM Procurement Exclusions;US OFAC Specially Designated Nationals (SDN) List", "sanctions"),
    ],
)
def test_the_simple_csv_tells_the_wanted_and_the_debarred_by_their_dataset(read, measure, datasets, category):
    content = f"id,schema,name,aliases,birth_date,sanctions,dataset\na,Person,Tarvek Dronov,,,{measure},{datasets}\n"
    (listing,) = only_list(read(content)).listings
    assert listing.category == category


def test_the_simple_csv_reads_the_same_with_a_title_and_retyped_cells(read):
    header, _, rows = files.SIMPLE.partition("\n")
    retyped = f"Our list\n\n{header.upper()}\n{rows}".replace("Person", " person ").replace("1961-03-09", "1961/03/09")
    assert only_list(read(retyped)).listings == only_list(read(files.SIMPLE)).listings


def test_follow_the_money_entities_are_read_without_families_and_vessels(read):
    person = entity(topics=["role.rca"], weakAlias=["Tarvi"], citizenship=["ru"], country=["ch"], birthDate=["1961"])
    content = lines(person | {"referents": ["old"]}, entity("b", "Family"), entity("c", "Vessel", topics=["sanction"]))
    (listing,) = only_list(read(codecs.BOM_UTF8 + content.encode())).listings
    assert listing.weak_names == ("Tarvi",)
    assert listing.nationalities == {"RU"}
    assert listing.former_ids == ("old",)
    assert births(listing) == ["1961"]
    assert listing.programme == "relative or close associate"


@pytest.mark.parametrize(
    ("topics", "is_target", "category"),
    [
        (["role.pep", "sanction"], True, "sanctions"),
        (["sanction.linked"], False, "sanctions"),
        (["role.pep"], True, "pep"),
        (["crime", "wanted"], True, "crime"),
        (["debarment", "role.pep"], True, "debarment"),
        (["poi"], True, None),
        ([], True, "sanctions"),
        ([], False, None),
    ],
)
def test_topics_decide_the_category(topics, is_target, category):
    listing = listing_of(entity(is_target=is_target, topics=topics))
    if category is None:
        assert listing is None
    else:
        assert listing.category == category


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
        (files.UK_XML[:-30], "cut short"),
        (files.UK_CSV[:-9], "cut short"),
        (files.UK_CSV.replace("D.O.B", "Born"), "lacks the UK list's column “D.O.B”"),
        (files.UK_CSV.replace("09/03/1961", "09.03.61"), "lost its century"),
        ("Last Updated,27/01/2026\nName 6,Name 1,Group ID\n", "no longer updated"),
        ("<ArrayOfFinancialSanctionsTarget/>", "no longer updated"),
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
    assert problem.startswith("download0: ")
    assert cause in problem
    assert [watchlist.publisher for watchlist in watchlists] == ["EU"]


def test_missing_and_huge_files_are_problems(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    _, (huge, missing) = read_lists([tmp_path / "huge", tmp_path / "missing"])
    assert "larger than 2 GB" in huge
    assert "cannot be opened" in missing


@needs_specimens
def test_the_publishers_own_files_are_read():
    watchlists, problems = read_lists([path for path in SPECIMENS.rglob("*") if path.is_file()])
    assert problems == []
    persons_by_file = {}
    persons_and_entries = {}
    for watchlist in watchlists:
        persons = [listing for listing in watchlist.listings if listing.is_person]
        persons_by_file[watchlist.file_name] = persons
        persons_and_entries[watchlist.file_name] = (len(persons), len(watchlist.listings))
    assert persons_and_entries == {
        "un-consolidated.xml": (730, 1003),
        "eu-fsf.xml": (7, 7),
        "seco-excerpt.xml": (2, 2),
        "sdn.xml": (6, 8),
        "sdn.csv": (4, 11),
        "opensanctions-entities.ftm.json": (6, 14),
        "opensanctions-targets.simple.csv": (5, 5),
    }
    for file_name in ("sdn.csv", "sdn.xml", "seco-excerpt.xml"):
        for person in persons_by_file[file_name]:
            assert person.births
