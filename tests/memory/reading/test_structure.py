"""A text becomes passages, and each row of a table a line that can be read alone. No model is needed."""

from datetime import date

import pytest

from memory.reading.passages import passages_of
from memory.reading.statements import Passage
from tests.remy.sources.files import items, mail

TODAY = date(2026, 10, 5)
ROWS = ["Loft, Basel: Value CHF 1,150,000", "Loft, Basel: Debt CHF 400,000", "Deposit, Nordbank: Value CHF 80,000"]
TABLE = [
    ("What", "Where", "Value (CHF)", "Debt (CHF)"),
    ("Loft", "Basel", "1'150'000", "400'000"),
    ("Deposit", "Nordbank", "80'000", "-"),
    ("Total", "-", "1'230'000", "400'000"),
]


def passages(text, voice="client"):
    return passages_of(Passage(text, voice, TODAY))


def texts(text):
    return [passage.text for passage in passages(text)]


def in_a_mail(body, subtype="plain"):
    message = mail("")
    message.set_content(body, subtype=subtype)
    [item] = items("a.eml", message)
    return texts(item.new_text)


@pytest.mark.parametrize("layout", ["{}\t{}\t{}\t{}", "{:12}{:12}{:14}{}", "| {} | {} | {} | {} |"])
def test_a_row_gives_a_line_for_each_sum_however_the_table_is_typed(layout):
    assert in_a_mail("\n".join(layout.format(*row) for row in TABLE)) == ROWS


@pytest.mark.parametrize("cell", ["<td>{}</td>", "<td><p class=MsoNormal><b>{}</b></p></td>"])
def test_a_table_in_html_reads_the_same(cell):
    rows = "".join(f"<tr>{''.join(map(cell.format, row))}</tr>" for row in TABLE)
    assert in_a_mail(f"<table>{rows}</table>", "html") == ROWS


def test_the_header_gives_the_scale_and_a_column_the_currency():
    table = "Anlage | Whg. | Wert in Tsd.\nDepot | EUR | 1.450\nPolice | CHF | 90"
    assert texts(table) == ["Depot: Wert EUR 1,450,000", "Police: Wert CHF 90,000"]


def test_a_row_whose_last_cell_is_empty_keeps_its_header():
    table = "No. | Item | Value in kEUR | Remark\n1 | Cottage | 410 | thatched\n2 | Deposit | 75 |"
    assert texts(table)[1] == "No. 2, Deposit: Value EUR 75,000"


def test_the_line_above_a_table_can_give_its_currency():
    assert texts("All in euros:\nBoat | 60,000\nGarage | 45,000")[1:] == ["Boat: EUR 60,000", "Garage: EUR 45,000"]


def test_a_count_or_a_year_in_a_row_is_no_sum():
    table = "Holding | Shares | Since | Value (USD)\nVantor | 400 | 2019 | 52,000"
    assert texts(table) == ["Vantor, Shares 400, Since 2019: Value USD 52,000"]


def test_a_list_item_loses_its_bullet_and_a_date_does_not():
    read = passages("For the file:\n- one thing\n2) another\n3. April suits us")
    assert [passage.text for passage in read] == ["For the file:", "one thing", "another", "3. April suits us"]
    assert [passage.role for passage in read] == ["text", "list item", "list item", "text"]


def test_each_entry_of_a_contact_history_has_its_own_date():
    [entry] = passages("12.03.2025 | Call | T. Graf | Wants to retire next spring.", voice="note")
    assert entry.text == "Wants to retire next spring."
    assert entry.said_on == date(2025, 3, 12)


def test_two_spaces_after_a_full_stop_make_no_table():
    body = "We are back.  It rained.  Never mind.\n\nAll is well.  More soon.  Bye for now."
    assert in_a_mail(body) == ["We are back. It rained. Never mind.", "All is well. More soon. Bye for now."]
