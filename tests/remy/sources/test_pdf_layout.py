from io import BytesIO

import pytest
from pypdf import PdfWriter

from tests.remy.sources.files import items, said
from tests.remy.sources.pages import column, drawn, table, written

LEFT = [
    "Reto Amstutz has sold his flat in Chur and",
    "will put the proceeds towards a house in",
    "Zug, which he hopes to find before the end",
    "of the year.",
]
RIGHT = [
    "His daughter starts her studies in Geneva",
    "next autumn, and he has set aside about",
    "CHF 120,000 for the fees and for a small",
    "room near the lake.",
]
HOLDINGS = [
    ("Asset", "Bank", "Value CHF", "Debt CHF"),
    ("House in Zug", "", "2'400'000", "900'000"),
    ("Securities", "Alpbank", "1'150'000", ""),
    ("Lombard loan", "Alpbank", "", "200'000"),
]
HOLDINGS_AS_READ = [
    "Asset | Bank | Value CHF | Debt CHF",
    "House in Zug | | 2'400'000 | 900'000",
    "Securities | Alpbank | 1'150'000 |",
    "Lombard loan | Alpbank | | 200'000",
]
XS = (60, 200, 320, 440)


def lines_in(pdf):
    [item] = items("a.pdf", pdf)
    assert not item.is_scanned
    return said(item).splitlines()


def row_by_row(texts):
    return sorted(texts, key=lambda text: (text[1], text[0]))


@pytest.mark.parametrize("drop", [0, 7], ids=["level", "staggered"])
def test_two_columns_drawn_row_by_row_are_read_one_after_the_other(drop):
    title = [(60, 50, "Minutes of the yearly review with Reto Amstutz, held at his office in Zug")]
    texts = title + column(LEFT) + column(RIGHT, x=310, y=80 + drop)
    assert lines_in(drawn(row_by_row(texts))) == [title[0][2], " ".join(LEFT), " ".join(RIGHT)]


def test_three_columns_are_read_in_turn():
    texts = column(LEFT, x=30) + column(RIGHT, x=215) + column(LEFT, x=400)
    assert " ".join(lines_in(drawn(row_by_row(texts), size=8))) == " ".join(LEFT + RIGHT + LEFT)


def test_an_address_beside_prose_stays_out_of_its_sentences():
    address = ["Notariat Keller", "Seestrasse 4", "Zug"]
    assert lines_in(drawn(row_by_row(column(LEFT) + column(address, x=420))))[0] == " ".join(LEFT)


def test_a_table_drawn_column_by_column_keeps_its_rows_and_its_empty_cells():
    assert lines_in(drawn(sorted(table(HOLDINGS, XS)))) == HOLDINGS_AS_READ


def test_a_table_below_two_columns_is_not_cut_at_their_gutter():
    texts = column(LEFT) + column(RIGHT, x=310) + table(HOLDINGS, XS, y=170)
    assert lines_in(drawn(row_by_row(texts))) == [" ".join(LEFT), " ".join(RIGHT), *HOLDINGS_AS_READ]


def test_a_cell_that_wraps_stays_in_its_row():
    rows = [("Share in the family's holding", "CHF 3'000'000"), ("company in Baar", ""), ("Boat", "CHF 80'000")]
    assert lines_in(drawn(table(rows, (60, 320)))) == [
        "Share in the family's holding company in Baar | CHF 3'000'000",
        "Boat | CHF 80'000",
    ]


def test_questions_stay_beside_their_answers():
    rows = [
        ("Where does your wealth come from?", "I sold my company in 2019."),
        ("Do you expect further inflows?", "There is an earn-out next year."),
        ("Who else may sign for you?", "My wife has a power of attorney."),
    ]
    assert lines_in(drawn(table(rows, (60, 310)))) == [" | ".join(row) for row in rows]


def test_german_columns_are_prose_although_their_lines_start_with_capitals():
    left = ["Herr Amstutz hat seine Beteiligung an der", "Maschinenbau AG verkauft und will den", "Erlös anlegen."]
    right = [
        "Wir empfehlen ihm, bei Verfall zuerst die",
        "Hypothek zu tilgen und dann eine kleine",
        "Reserve zu halten.",
    ]
    assert lines_in(drawn(row_by_row(column(left) + column(right, x=310)))) == [" ".join(left), " ".join(right)]


def test_a_figure_that_is_centred_beside_a_label_of_two_lines_stays_with_it():
    texts = [(60, 80, "Asset"), (320, 80, "Value"), (60, 138, "Boat"), (320, 138, "CHF 80'000")]
    texts += [*column(["House in Zug,", "Seestrasse 12"], y=102), (320, 109, "CHF 2'400'000")]
    assert lines_in(drawn(texts)) == [
        "Asset | Value",
        "House in Zug, Seestrasse 12 | CHF 2'400'000",
        "Boat | CHF 80'000",
    ]


def test_a_list_is_no_table():
    rows = [("1.", "Sell the flat."), ("2.", "Repay the loan.")]
    assert lines_in(drawn(table(rows, (60, 95)))) == ["1. Sell the flat.", "2. Repay the loan."]


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_page_that_is_drawn_on_its_side_is_read_the_same(degrees):
    writer = PdfWriter(clone_from=BytesIO(drawn(table(HOLDINGS, XS))))
    writer.pages[0].rotate(degrees).transfer_rotation_to_content()
    assert lines_in(written(writer)) == HOLDINGS_AS_READ


def test_two_columns_of_only_two_lines_are_not_taken_for_a_table():
    left = ["He owns a vineyard in Sion, which", "is worth CHF 700'000."]
    right = ["His loan from the cantonal bank stands", "at CHF 250'000."]
    lines = lines_in(drawn(row_by_row(column(left) + column(right, x=310))))
    assert lines == [" ".join(left), " ".join(right)]
