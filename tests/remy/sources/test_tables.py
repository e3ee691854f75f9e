from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

import pytest
from openpyxl import Workbook

from remy.sources.core import csv_and_xlsx, workbook
from remy.sources.core.csv_and_xlsx import read_table
from remy.sources.core.export_table import ExportTable, TableError
from tests.remy.sources.files import SAMPLES, needs_samples


def read(path: Path) -> ExportTable:
    return read_table(
        path, columns={"client id": ["Kunden-Nr."], "name": [], "fee": ["Gebühr"]}, required=["client id"]
    )


def saved(folder: Path, text: str, encoding: str = "utf-8") -> Path:
    path = folder / "clients.csv"
    path.write_bytes(text.encode(encoding))
    return path


def saved_book(folder: Path, rows: list[list[Any]], **formats: str) -> Path:
    book = Workbook()
    book.worksheets[0].append(["Cover sheet"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    for place, code in formats.items():
        sheet[place].number_format = code
    book.save(folder / "clients.xlsx")
    return folder / "clients.xlsx"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('client id,name\n007,"Müller, Zoë"\n', "utf-8"),
        ("CLIENT_ID;Name;\r\n007;Müller, Zoë;\r\n;;\r\n", "cp1252"),
        ("kunden nr\tName\r007\tMüller, Zoë\r", "utf-16"),
        ('```csv\nclient id,name\n007,"Müller, Zoë"\n```\n', "utf-8"),
        ("sep=|\nClientId|Name\n007|Müller,\u00a0Zoë\n", "utf-8-sig"),
        ('Clients; all\n\n,Client ID , Other, Name\n, 007 , x, "Müller, Zoë" \n,Client ID,Other,Name\n', "utf-8"),
    ],
)
def test_every_usual_way_of_saving_gives_the_same_table(tmp_path: Path, text: str, encoding: str) -> None:
    table = read(saved(tmp_path, text, encoding))
    assert table.columns == ("client id", "name")
    assert table.terminated is True
    assert [row.cells for row in table.rows] == [{"client id": "007", "name": "Müller, Zoë"}]


def test_headings_are_joined_in_the_order_given_and_a_full_name_is_not_doubled(tmp_path: Path) -> None:
    path = saved(tmp_path, "client_id;Name;Vorname\n1;Frei;Markus\n2;Julia Senn;Julia\n3;Roth AG;-\n")
    table = read_table(path, columns={"client_id": (), "name": ["Vorname + Name"]}, required=["name"])
    assert [row.cells["name"] for row in table.rows] == ["Markus Frei", "Julia Senn", "Roth AG"]


def test_rows_are_numbered_as_in_a_spreadsheet(tmp_path: Path) -> None:
    table = read(saved(tmp_path, 'sep=,\nTitle\nclient id,name\n1,"two\nlines"\n\n2,B'))
    assert [row.number for row in table.rows] == [3, 5]
    assert table.terminated is False


def test_a_closing_total_is_no_client(tmp_path: Path) -> None:
    assert len(read(saved(tmp_path, "client id,name,fee\n1,A,2\nTotal:,,CHF 2\n")).rows) == 1
    assert len(read(saved(tmp_path, "name,client id,city\nA,1,Bern\nTotal,2,Paris\n")).rows) == 2


def test_a_system_may_leave_off_the_empty_end_of_every_row(tmp_path: Path) -> None:
    table = read(saved(tmp_path, "client id,name,gebuhr\n1,A\n2,B\n"))
    assert [row.cells["fee"] for row in table.rows] == ["", ""]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the file is empty"),
        ("\ufeff\n", "the file is empty"),
        ("Secret\nname,fee\nSecret,1\n", "no header row has the column “client id”"),
        ("client id,Kunden-Nr.\n1,2\n", "row 1 has more than one column for “client id”"),
        ('client id,name\n1,A\n2,"Secret', "row 3 opens a quote"),
        ('client id,name\n1,"Secret\n2,"B"\n3,C\n', "row 2 opens a quote"),
        ("client id,name,fee\n1,A,2\n2,Secret", "row 3, the last, has fewer cells"),
        ("client id,name\n1,Secret,Secret\n2,B\n", "row 2 has 3 cells but the header has 2"),
    ],
)
def test_a_broken_export_is_refused_without_quoting_it(tmp_path: Path, text: str, cause: str) -> None:
    with pytest.raises(TableError, match=f"^clients.csv: {cause}") as refused:
        read(saved(tmp_path, text))
    assert "Secret" not in str(refused.value)


def test_a_missing_file_is_refused(tmp_path: Path) -> None:
    with pytest.raises(TableError, match="cannot be opened"):
        read(tmp_path / "clients.csv")


def test_an_oversized_export_is_refused(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    text = saved(tmp_path, "client id\n1\n2\n3\n")
    book = saved_book(tmp_path, [["client id"]])
    for module, limit, path, cause in (
        (csv_and_xlsx, "MAX_ROWS", text, "more than 2 rows"),
        (workbook, "MAX_UNPACKED_BYTES", book, "unpacks to more than"),
        (csv_and_xlsx, "MAX_BYTES", text, "larger than"),
    ):
        monkeypatch.setattr(module, limit, 2)
        with pytest.raises(TableError, match=cause):
            read(path)


def test_one_far_cell_cannot_exhaust_memory(tmp_path: Path) -> None:
    book = Workbook()
    book.worksheets[0]["A1"] = book.worksheets[0]["XFD900000"] = "client id"
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(TableError, match="a sheet has more than"):
        read(tmp_path / "far.xlsx")


def test_workbook_cells_keep_their_type_and_say_what_they_show(tmp_path: Path) -> None:
    rows: list[list[Any]] = [
        [],
        [None, "Client ID", "Name", "Fee"],
        [None, 7, datetime.fromisoformat("2026-04-03 10:00"), 0.07],
        [None, 8, "#REF!", 0.07],
    ]
    table = read(saved_book(tmp_path, rows, B3="000", D3="0.0%", D4='0.00"%"'))
    assert [(row.number, *row.cells.values()) for row in table.rows] == [
        (3, "007", date(2026, 4, 3), Decimal(7)),
        (4, Decimal(8), "#REF!", Decimal("0.07")),
    ]


def test_a_formula_without_a_result_is_not_an_empty_cell(tmp_path: Path) -> None:
    with pytest.raises(TableError, match="row 2 has a formula without a result"):
        read(saved_book(tmp_path, [["client id", "fee"], [1, "=1+1"]]))


def test_a_workbook_cut_short_is_refused(tmp_path: Path) -> None:
    path = saved_book(tmp_path, [["client id"], [1]])
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(TableError, match="no readable xlsx"):
        read(path)


@needs_samples
def test_a_header_is_found_below_instructions() -> None:
    path = SAMPLES / "crm" / "salesforce-npsp-import-template.csv"
    table = read_table(path, columns={"name": ["Contact1 Last Name"]}, required=["name"])
    assert [row.number for row in table.rows] == [6]


@needs_samples
def test_a_workbook_saved_by_excel_gives_percentages_as_shown() -> None:
    columns = {"format": ["Number #,##0.00"], "value": []}
    with pytest.raises(TableError, match="the column “value”; row 4 comes closest"):
        read_table(SAMPLES / "documents" / "cell-formats.xlsx", columns=columns, required=columns)
    rows = dict(next(workbook.read_sheets((SAMPLES / "documents" / "cell-formats.xlsx").read_bytes())))
    assert rows[5][4] == Decimal("-1599.99")
    assert rows[7][4] == Decimal("2.5")
    assert rows[11][3] == date(2009, 10, 3)
