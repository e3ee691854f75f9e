"""Workbooks, CSV files, slides, OpenDocument, RTF, web pages and archives."""

from datetime import date
from zipfile import ZipInfo

import pytest

from memory.reading.passages import passages_of
from memory.reading.statements import Passage
from memory.text.finding_amounts import find_amounts
from tests.remy.sources.files import NOW, RETO, cause, items, mail, read, said
from tests.remy.sources.office_files import odt, saved, slides, workbook, zipped

NEWS = "I sold the café."
HOUSE = ["House in Arosa: Value CHF 1,450,000", "House in Arosa: Mortgage CHF 400,000"]


def statements(name, content):
    """Return the rows of a file's tables, as the reader is given them."""
    [item] = items(name, content)
    passages = passages_of(Passage(said(item), "client", NOW.date()))
    return [passage.text for passage in passages if passage.role == "table row"]


@pytest.mark.parametrize(
    "content",
    [
        "Asset,Value (CHF),Mortgage (CHF)\nHouse in Arosa,1450000,400000",
        'Asset,Value (CHF),Mortgage (CHF)\r\n"House in Arosa","1,450,000.00","400,000.00"\r\n',
        "Assets, end of 2025;;\n;;\nAsset;Value (CHF);Mortgage (CHF)\n\nHouse in Arosa;1.450.000,00;400.000,00\n",
        "sep=|\nAsset|Value (CHF)|Mortgage (CHF)\nHouse in Arosa|1'450'000|400'000\nTotal|1'450'000|400'000",
        "In CHF '000\nAsset\tValue\tMortgage\nHouse in Arosa\t1450\t400\n".encode("utf-16"),
    ],
)
def test_a_csv_file_gives_the_same_rows_however_it_is_saved(content):
    assert statements("a.csv", content) == HOUSE


@pytest.mark.parametrize("cell", ["1450000", "CHF 1'450'000", "(1'450'000)", "1.45 Mio.", "-1450000.50"])
def test_full_width_digits_and_brackets_are_read_as_the_plain_ones(cell):
    content = f"Asset;Value (CHF '000);Note\nHouse;{cell};let"
    wide = content.translate({ord(sign): ord(sign) + 0xFEE0 for sign in "0123456789()"})
    assert statements("a.csv", wide) == statements("a.csv", content)


@pytest.mark.parametrize("cell", ["1.2E+06", "1,2E+06", "CHF 1.2E+06", "1.234567e6 CHF", "5E-03", "1E+06"])
def test_a_figure_with_an_exponent_gives_no_amount(cell):
    house, boat = statements("a.csv", f"Asset;Value (CHF)\nHouse;{cell}\nBoat;90000")
    assert find_amounts(house) == []
    assert boat == "Boat: Value CHF 90,000"


def test_a_first_row_with_an_exponent_is_no_header():
    assert statements("a.csv", "House,1.2E+06,CHF\nFlat,850000,CHF") == ["House, 1.2E+06", "Flat: CHF 850,000"]


def test_a_workbook_gives_the_currency_that_only_its_number_format_has():
    rows = [[], [None, "Assets"], [None, "Asset", "Value", "Mortgage"], [None, "House in Arosa", 1450000, 400000]]
    assert statements("a.xlsx", saved(workbook(rows, '"CHF" #,##0'))) == HOUSE


def test_three_decimals_in_a_workbook_are_not_thousands():
    rows = [["Asset", "Value (CHF m)"], ["House", 2.125]]
    assert statements("a.xlsx", saved(workbook(rows))) == ["House: Value CHF 2,125,000"]


@pytest.mark.parametrize(
    "rows", [[["Flat", "310.000"]], [["Flat", "310.000"], ["Boat", "45.500"], ["Villa", "1.250.000"]]]
)
def test_figures_that_are_typed_into_a_workbook_keep_their_thousands(rows):
    assert statements("a.xlsx", saved(workbook([["Asset", "Value (EUR)"], *rows])))[0] == "Flat: Value EUR 310,000"


def test_each_table_on_a_sheet_has_its_own_header_and_a_section_keeps_that_of_its_table():
    content = ",Value (CHF)\nFlat,900000\n\nAbroad\nVilla,700000\n\nLender,Debt (EUR)\nValiant,50000"
    assert statements("a.csv", content) == [
        "Flat: Value CHF 900,000",
        "Abroad",
        "Villa: Value CHF 700,000",
        "Valiant: Debt EUR 50,000",
    ]


def test_what_a_workbook_hides_is_left_out():
    book = workbook([["Asset", "Value", "Remark"], ["Flat", 900000, "secret"], ["Secret boat", 1000]])
    book.active.row_dimensions[3].hidden = True
    book.active.column_dimensions["C"].hidden = True
    hidden = book.create_sheet("Old")
    hidden.append(["Secret villa", 5])
    hidden.sheet_state = "hidden"
    [item] = items("a.xlsx", saved(book))
    assert said(item) == "Asset | Value\nFlat | 900000"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.odt", odt(f"<text:p>{NEWS}<office:annotation><text:p>Check</text:p></office:annotation></text:p>")),
        ("a.rtf", r"{\rtf1\ansi\ansicpg1252 {\header Page}I sold the caf\'e9.\par}"),
        ("a.rtf", r"{\rtf1 I {\deleted\revauthdel1 kept}sold \v secret \v0 the {\strike bar}caf\u233?.\par}"),
        ("a.html", f'<title>Page</title><script>go()</script><p>{NEWS}</p><p style="display:none">secret</p>'),
        ("a.htm", f'<meta charset="macintosh"><p>{NEWS}</p>'.encode("mac_roman")),
    ],
    ids=["odt", "rtf", "rtf with changes", "html", "html in its declared charset"],
)
def test_a_document_gives_the_text_that_its_reader_sees(name, content):
    [item] = items(name, content)
    assert said(item) == NEWS


def test_slides_give_their_titles_and_bullets():
    [item] = items("a.pptx", slides("Plans", "Sell the firm\nBuy a boat"))
    assert said(item) == "Plans\n- Sell the firm\n- Buy a boat"


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.csv", "Asset,Value\n" + "Flat,1\n" * 2000, "a table of more than 2,000 rows"),
        ("a.csv", 'Asset,Value\n"Flat,1\nBoat,2\n', "row 2 opens a quote that is never closed"),
        ("a.xlsx", "Asset,Value", "damaged, or not an Excel workbook"),
        ("a.zip", "PK", "damaged, or not a zip archive"),
        ("a.zip", zipped({".DS_Store": "x"}), "the archive is empty"),
        ("a.zip", zipped(dict.fromkeys(map(str, range(501)), "")), "more than 500 files in the archive"),
        ("a.zip", zipped({"b.zip": zipped({"c.txt": NEWS})}), "an archive within an archive: unpack it first"),
    ],
    ids=["rows", "quote", "no workbook", "no archive", "empty", "files", "nested"],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(name, content, expected):
    assert cause(name, content) == expected


def with_entry_changed(archive, offset, value):
    """Return the archive with other bytes in the record that describes its last file."""
    start = archive.rindex(b"PK\x01\x02") + offset
    return archive[:start] + value + archive[start + len(value) :]


@pytest.mark.parametrize(
    ("offset", "value", "expected"),
    [
        (8, b"\x01", "locked with a password"),
        (24, (101 * 2**20).to_bytes(4, "little"), "larger than 100 MB when unpacked"),
        (24, (26 * 2**20).to_bytes(4, "little"), "larger than 25 MB"),
        (24, b"\x03", "damaged, or not packed in a way that Remy can unpack"),
    ],
)
def test_an_archive_is_judged_by_what_it_declares_and_gives_no_more(offset, value, expected):
    assert cause("a.zip", with_entry_changed(zipped({"a.txt": NEWS}), offset, value)) == expected


def test_each_file_of_an_attached_archive_is_the_senders_or_is_refused_by_name():
    archive = zipped({"old.doc": "x", "__MACOSX/._note.txt": "x", "2025/note.txt": NEWS})
    message = mail()
    message.add_attachment(archive, maintype="application", subtype="zip", filename="Files.zip")
    carrier, unread, note = read("a.eml", message)
    assert unread.part == "Files.zip/old.doc"
    assert note.file_name == "Files.zip/2025/note.txt"
    assert note.sender == RETO
    assert note.at == carrier.at


def test_a_file_in_an_archive_is_dated_by_its_name_or_else_by_its_last_change():
    archive = zipped({"call 3.4.2026.txt": NEWS, ZipInfo("note.txt", (2025, 6, 7, 8, 0, 0)): NEWS})
    assert [item.at.date() for item in items("a.zip", archive)] == [date(2026, 4, 3), date(2025, 6, 7)]
