"""Reads the cells of an export as texts, amounts, percentages and dates.

Cells are read a column at a time, because one cell can settle how the others are meant: 25/04/2026 shows that
03/04/2026 is in April. What stays ambiguous is refused, never guessed.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from decimal import Context, Decimal
from typing import Literal, TypeVar, cast

from django.utils import timezone

from memory.text.currency_words import CURRENCIES, CURRENCY, PERCENT
from memory.text.dates.words import MONTH, MONTHS, WEEKDAY
from memory.text.number_words import WORDS
from memory.text.plain_spelling import any_of, flatten, spaced
from memory.text.values import Amount
from remy.sources.files.lines import one_line

T = TypeVar("T")
Cell = str | date | Decimal
DecimalMark = Literal["", "point", "comma"]
DateOrder = Literal["", "day-first", "month-first"]

BLANKS = {"", "-", "--", "n/a", "n.a.", "null", "(null)", "none", "\\n"}  # how systems write "no value"
UNCALCULATED = "#UNCALCULATED"  # stands in a cell whose formula was saved without a result
LONGEST_VALUE = 60  # No date or number has more characters.
LONGEST_KEY = 200  # characters of a cell by which it is compared
LONGEST_SHOWN = 40  # characters of a cell that a refusal quotes


class SheetNumber(Decimal):
    """A number from a workbook, which in a column of dates is a count of days from `SHEET_DAY_ZERO`."""


@dataclass(frozen=True, slots=True)
class RefusedCell:
    """Stands for a cell that Remy will not guess at. The cause names the value and the fix."""

    cause: str
    problem: str  # the same without anything of the cell, so that an admin may see it

    @classmethod
    def of(cls, cell: Cell, problem: str, *, in_detail: str = "") -> "RefusedCell":
        """Return a refusal that quotes the start of the cell."""
        shown = " ".join(str(cell).split())
        if len(shown) > LONGEST_SHOWN:
            shown = shown[:LONGEST_SHOWN] + "…"
        return cls(f"“{shown}” {in_detail or problem}", problem)


@dataclass(frozen=True, slots=True)
class Convention:
    """Describes an option in the bank's core-exports.md, and the two ways of writing that it chooses between.

    A cell's "reading" is its value under each way that can read it.
    """

    option: str
    ways: tuple[str, str]

    def settle(
        self, cells: Sequence[Cell], readings: Sequence[Mapping[str, T] | RefusedCell | None], *, chosen: str
    ) -> list[T | RefusedCell | None]:
        """Return each cell's value under the way that the bank has chosen, or else that the column shows."""
        way = chosen or self.way_shown_by(readings)
        values: list[T | RefusedCell | None] = []
        for cell, reading in zip(cells, readings, strict=True):
            if isinstance(reading, Mapping):
                values.append(self._pick(cell, reading, way))
            else:
                values.append(reading)
        return values

    @staticmethod
    def way_shown_by(readings: Iterable[Mapping[str, T] | RefusedCell | None]) -> str:
        """Return the way on which all cells that can be read in only one way agree, or "" if there is none."""
        shown: set[str] = set()
        for reading in readings:
            if isinstance(reading, Mapping) and len(reading) == 1:
                shown.update(reading)
        if len(shown) == 1:
            return shown.pop()
        return ""

    def _pick(self, cell: Cell, reading: Mapping[str, T], way: str) -> T | RefusedCell:
        """Return the cell's value under the way. If no way is known, both must give the same value."""
        if way in reading:
            return reading[way]
        if way:
            return RefusedCell.of(cell, f"does not fit “{self.option}: {way}”; correct the cell or core-exports.md")
        first, *others = reading.values()
        if all(other == first for other in others):
            return first
        ways = " or ".join(self.ways)
        return RefusedCell.of(cell, f"can be read two ways; set “{self.option}” to {ways} in core-exports.md")


DECIMAL_MARK = Convention("Decimal mark", ("point", "comma"))
DATE_ORDER = Convention("Date order", ("day-first", "month-first"))


# Text

SPREADSHEET_ERROR = re.compile(r"#(?:N/?[AV]|[A-Z/0]{3,8}[!?]|#+)")  # "#N/A", "#BEZUG!" or "####", in any language


def text_of(cell: Cell) -> str:
    """Return the cell as text with single spaces. A number has no exponent and no trailing zeros."""
    if isinstance(cell, Decimal):
        return f"{cell.normalize():f}"
    return " ".join(str(cell).split())


def key_of(cell: Cell) -> str:
    """Return only the cell's letters and digits, without case or accents."""
    text = str(cell)[:LONGEST_KEY]
    if text.isascii() and text.isalnum():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text)
    return "".join(filter(str.isalnum, decomposed.casefold()))


def join_cells(cells: Sequence[Cell]) -> str:
    """Return the text of several cells as one. A spreadsheet's error in any of them stands for the whole.

    A cell that another repeats is left out, since a column "Name" beside "First name" may have the full name.
    """
    texts = [text_of(cell) for cell in cells if normalize(cell)]
    for text in texts:
        if SPREADSHEET_ERROR.fullmatch(text) or text == UNCALCULATED:
            return text
    words = {text: set(map(key_of, text.split())) for text in texts}
    return " ".join(text for text in texts if not any(words[text] < others for others in words.values()))


def loose_id(client_id: str) -> str:
    """Return an id as it looks without case, punctuation and the zeros that a spreadsheet takes off."""
    return key_of(client_id).lstrip("0")


def trim(text: str) -> str:
    """Remove padding, control characters and split accents, which nobody sees and which would count as a change."""
    if text.isascii() and text.isprintable():
        return text.strip()
    return one_line(text)


def trim_all(texts: list[str]) -> list[Cell]:
    """Trim each cell of a row. Most rows have nothing but padding to lose, which one look at the whole row shows."""
    row = "".join(texts)
    if row.isascii() and row.isprintable():
        return list(map(str.strip, texts))
    return list(map(trim, texts))


def normalize(cell: Cell) -> str:
    """Return the cell as the patterns expect it, or "" if it stands for no value."""
    start = str(cell)[: LONGEST_VALUE + 1]
    text = " ".join(flatten(unicodedata.normalize("NFKC", start)).split())
    if text in BLANKS:
        return ""
    return text


def read_texts(cells: Sequence[Cell], *, choices: Sequence[str] = ()) -> list[str | RefusedCell]:
    """Read a column of text. A choice is known by its letters alone, and a value that is none of them is refused."""
    choice_by_key = {key_of(choice): choice for choice in choices}

    def read_text(text: str) -> str | RefusedCell:
        if SPREADSHEET_ERROR.fullmatch(text):
            return RefusedCell.of(text, "is a spreadsheet's error; correct its formula")
        is_blank = not normalize(text)
        if is_blank and text.lower() != "none":  # "None" can be an answer, as to "constraints".
            return ""
        if not choices:
            return text
        if key_of(text) in choice_by_key:
            return choice_by_key[key_of(text)]
        if is_blank:
            return ""
        return RefusedCell.of(
            text, f"is none of {', '.join(choices)}; correct it, or add it to the Enums of the schema"
        )

    return [read_text(text_of(cell)) for cell in cells]


# Amounts and percentages


def _figure_pattern(decimal_mark: str, group_mark: str) -> re.Pattern[str]:
    """Return a pattern for digits, which may be grouped in threes by one mark throughout, and their decimals."""
    return re.compile(
        rf"(?P<whole>[1-9]\d{{0,2}}(?P<group>[{group_mark}' ])\d{{3}}(?:(?P=group)\d{{3}})*|\d*)"
        rf"(?:[{decimal_mark}](?P<decimals>\d+(?:e\+?\d\d?)?))?"
    )


SMALL_NUMBER = re.compile(r"\d(?:[.,]\d+)?e-\d\d?")  # as scripts write the rate of a weak currency: 5.4e-05
PLAIN_NUMBER = re.compile(r"-?(?P<figure>[.,]?\d[\d.,' ]*)")
FIGURE_BY_WAY = {"point": _figure_pattern(".", ","), "comma": _figure_pattern(",", ".")}
FIGURE = r"(?P<figure>[.,]?\d(?:[\d.,' ]*\d)?(?:e\+?\d\d?)?)"  # digits with any marks, and perhaps an exponent
SCALES = {word: value for word, (part, value) in WORDS.items() if part in "TMBk"}  # "thousand", "mio", "bn", "k"
CURRENCY_NAME = rf"{CURRENCY}|[a-z]{{3}}"
# A figure with its currency before or after it, its scale and its sign: "chf -1'200", "1.2 mio. eur", "($50)".
AMOUNT = re.compile(
    rf"[-+(]? ?(?:(?P<before>{CURRENCY_NAME})\.? ?)?[-+(]? ?{FIGURE}(?:[.,]--?)?"
    rf"(?: ?(?P<scale>{any_of(SCALES)})\.?)?[-)]?(?: ?(?P<after>{CURRENCY_NAME})\.?)?[-)]?"
)
PERCENTAGE = re.compile(rf"[-+(]? ?{FIGURE}\)? ?{PERCENT}?(?: p\.? ?a\.?)?[-)]?")  # "2,5 %", "(3%)", "1% p.a."
EXCEL_EXPONENT = re.compile(r"[.,](?P<decimals>\d+)e\+(?P<power>\d+)")
NOT_A_SIGN = re.compile(r"[.,]--?|e\+|(?<=[a-z])-(?=[a-z])")  # as in "50.-", "e+06" and "us-dollar"
DOLLARS = {"USD", "CAD", "AUD", "NZD", "SGD", "HKD"}  # the currencies that "$" can mean
DOUBLE_PRECISION = Context(prec=15)  # Further digits are the noise of binary fractions: 8.199999999999999.

AmountReading = dict[str, Amount] | RefusedCell | None


def read_amounts(
    cells: Sequence[Cell], *, currencies: Sequence[str], decimal: DecimalMark = ""
) -> list[Amount | RefusedCell | None]:
    """Read a column of amounts.

    `currencies` is the currency column of the same rows. Where neither column names a currency, an amount has none.
    """
    readings = [_read_amount(cell, currency) for cell, currency in zip(cells, currencies, strict=True)]
    if not any(map(_shows_three_decimals, cells, readings)):
        readings = list(map(_prefer_thousands, cells, readings))
    return DECIMAL_MARK.settle(cells, readings, chosen=decimal)


def is_ambiguous_amount(cell: Cell) -> bool:
    """Return whether the amount depends on the decimal mark, as `812,500` does."""
    numbers = _read_number(cell, AMOUNT.fullmatch(normalize(cell)))
    return len(set(numbers.values())) > 1


def read_percents(cells: Sequence[Cell], *, decimal: DecimalMark = "") -> list[Decimal | RefusedCell | None]:
    """Read a column of percentages as they are shown: `2.5%` and `2.5` are both 2.5."""
    readings = [_read_percent(cell) for cell in cells]
    return DECIMAL_MARK.settle(cells, readings, chosen=decimal)


def read_numbers(cells: Sequence[Cell], *, decimal: DecimalMark = "") -> list[Decimal | RefusedCell | None]:
    """Read a column of plain numbers."""
    readings = [_read_plain_number(cell) for cell in cells]
    return DECIMAL_MARK.settle(cells, readings, chosen=decimal)


def read_currencies(cells: Sequence[Cell]) -> list[str | RefusedCell]:
    """Read a column of currencies as their ISO codes. An empty cell gives an empty string."""
    codes: list[str | RefusedCell] = []
    for cell in cells:
        name = normalize(cell).removesuffix(".")
        if name:
            codes.append(currency_code(name) or RefusedCell.of(cell, "is not a currency; write its code, like CHF"))
        else:
            codes.append("")
    return codes


def currency_code(name: str) -> str:
    """Return the ISO code of a currency that is named in lower case, or "" if it is unknown."""
    from babel.numbers import is_currency

    if code := CURRENCIES.get(spaced(name)):
        return code
    if is_currency(name.upper()):
        return name.upper()
    return ""


def _read_amount(cell: Cell, currency_cell: str) -> AmountReading:
    """Return the cell's amount under each decimal mark that can read it."""
    text = normalize(cell)
    if not text:
        return None
    match = AMOUNT.fullmatch(text)
    numbers = _read_number(cell, match)
    if not numbers:
        return RefusedCell.of(cell, "is not an amount; write it in full, like 1200000.50")

    currency_names = [normalize(currency_cell).removesuffix(".")]
    if match:
        currency_names += [match["before"], match["after"]]
    currency = _agree_on_currency(cell, currency_names)
    if isinstance(currency, RefusedCell):
        return currency

    factor = Decimal(1)
    if match and match["scale"]:
        factor = SCALES[match["scale"]]
    return {way: Amount(currency, number * factor) for way, number in numbers.items()}


def _agree_on_currency(cell: Cell, names: list[str]) -> str | RefusedCell:
    """Return the one currency that all the names mean, or "" if they are all empty."""
    codes = {currency_code(name) for name in names if name and name != "$"}
    if "$" in names and codes.isdisjoint(DOLLARS):
        codes.add("USD")
    if "" in codes:
        return RefusedCell.of(cell, "has a currency that Remy does not know; use an ISO code such as CHF")
    if len(codes) > 1:
        in_detail = f"is given in both {' and '.join(sorted(codes))}; correct one of them"
        return RefusedCell.of(cell, "is given in two currencies; correct one of them", in_detail=in_detail)
    if codes:
        return codes.pop()
    return ""


def _shows_three_decimals(cell: Cell, reading: AmountReading) -> bool:
    """Return whether the cell can only be read with three decimals, as `4200000.000` can."""
    if not isinstance(reading, dict) or len(reading) > 1:
        return False
    mark = "." if "point" in reading else ","
    return bool(re.search(rf"[{mark}]\d{{3}}", normalize(cell)))


def _prefer_thousands(cell: Cell, reading: AmountReading) -> AmountReading:
    """Read `CHF 812,500`, which is how Remy writes money, and a round `800.000` as thousands."""
    from babel.numbers import get_currency_precision

    if not isinstance(reading, dict) or len(set(reading.values())) < 2:
        return reading
    match = AMOUNT.fullmatch(normalize(cell))
    if not match or match["scale"] or get_currency_precision(reading["point"].currency) > 2:
        return reading
    has_comma = "," in match["figure"]
    is_round = match["figure"].endswith("000")
    if has_comma and (match["before"] or is_round):
        return {"point": reading["point"]}
    if is_round:
        return {"comma": reading["comma"]}
    return reading


def _read_percent(cell: Cell) -> dict[str, Decimal] | RefusedCell | None:
    """Return the cell's percentage under each decimal mark that can read it."""
    text = normalize(cell)
    if not text:
        return None
    numbers = _read_number(cell, PERCENTAGE.fullmatch(text))
    return numbers or RefusedCell.of(cell, "is not a percentage; write it like 2.5%")


def _read_plain_number(cell: Cell) -> dict[str, Decimal] | RefusedCell | None:
    """Return the cell's number under each decimal mark that can read it."""
    text = normalize(cell)
    if not text:
        return None
    if SMALL_NUMBER.fullmatch(text):
        return dict.fromkeys(DECIMAL_MARK.ways, Decimal(text.replace(",", ".")))
    numbers = _read_number(cell, PLAIN_NUMBER.fullmatch(text))
    return numbers or RefusedCell.of(cell, "is not a number; write it like 0.9345")


def _read_number(cell: Cell, match: re.Match[str] | None) -> dict[str, Decimal]:
    """Return the cell's signed number under each decimal mark that can read it."""
    if isinstance(cell, Decimal):
        if not cell.is_finite():
            return {}
        return dict.fromkeys(DECIMAL_MARK.ways, cell)
    if not match or len(match[0]) > LONGEST_VALUE or _has_lost_precision(match["figure"]):
        return {}

    signs = "".join(re.findall(r"[-+()]", NOT_A_SIGN.sub("", match[0])))
    if signs in ("", "+"):
        sign = ""
    elif signs in ("-", "()"):
        sign = "-"
    else:
        return {}

    numbers = {}
    for way, pattern in FIGURE_BY_WAY.items():
        if figure := pattern.fullmatch(match["figure"]):
            whole = re.sub(r"\D", "", figure["whole"])
            decimals = figure["decimals"] or ""
            numbers[way] = DOUBLE_PRECISION.create_decimal(f"{sign}{whole}.{decimals}")
    return numbers


def _has_lost_precision(figure: str) -> bool:
    """Return whether the figure is like Excel's 1.2E+07, which stands for any number that rounds to it.

    Java's 1.2E7, which has no plus sign, is exact.
    """
    exponent = EXCEL_EXPONENT.search(figure)
    return exponent is not None and int(exponent["power"]) > len(exponent["decimals"])


# Dates

DAY = r"(?P<day>\d\d?)"
YEAR = r"(?P<year>\d{4}|\d\d)"
# What may stand before and after a date: "Friday, " and "T13:15:00.000Z" or " 2:30 pm".
DAY_NAME = rf"(?:(?:{WEEKDAY}|mon|tue|wed|thu|fri|sat|sun|mo|di|mi|do|fr|sa|so)\.?,? )?"
TIME = r"(?:(?:t|,? )\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt|ces?t|[+-]\d\d(?::?\d\d)?))?)?"


def _date_pattern(spelling: str) -> re.Pattern[str]:
    return re.compile(f"{DAY_NAME}{spelling}{TIME}")


EITHER_ORDER = _date_pattern(rf"{DAY}(?P<mark>[/-])(?P<month>\d\d?)(?P=mark){YEAR}")  # 03/04/2026
DATE_PATTERNS = (
    _date_pattern(rf"(?P<year>\d{{4}})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark){DAY}"),  # 2026-04-03
    _date_pattern(r"(?P<year>(?:19|20|99)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:t?\d{6}z?)?"),  # 20260403
    _date_pattern(rf"{DAY}\. ?(?P<month>\d\d?)\. ?{YEAR}"),  # 03.04.2026
    _date_pattern(rf"{DAY}(?:st|nd|rd|th|er|°|º|\.)?[ /-]?(?P<month>{MONTH})\.?,?[ /-]?{YEAR}"),  # 3 April 2026
    _date_pattern(rf"(?P<month>{MONTH})\.? {DAY}(?:st|nd|rd|th)?,? {YEAR}"),  # April 3rd, 2026
    EITHER_ORDER,
)
NO_DATE = re.compile(r"0[0./-]{7,9}")  # how SAP and MySQL leave a date empty
SERIAL_NUMBER = re.compile(r"\d{5}(?:[.,]\d+)?")  # a spreadsheet's count of days
SHEET_DAY_ZERO = date(1899, 12, 30)
CENTURY_MARGIN = 10  # years by which a two-digit year may lie outside the other years of its column
UTC_TIME = re.compile(  # "22:00:00z" or "22:00+00:00"
    r"(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::\d\d(?:[.,]\d+)?)? ?(?:z|utc|gmt|[+-]00(?::?00)?)$"
)


def read_dates(cells: Sequence[Cell], *, order: DateOrder = "") -> list[date | RefusedCell | None]:
    """Read a column of dates."""
    matches = [_match_date(cell) for cell in cells]
    likely_years = _likely_years(matches)
    readings = [_read_date(cell, match, likely_years) for cell, match in zip(cells, matches, strict=True)]
    return DATE_ORDER.settle(cells, readings, chosen=order)


def read_past_date(cell: Cell, order: DateOrder, today: date) -> date | RefusedCell | None:
    """Read one cell of a column of past dates, in which a two-digit year can only mean one century."""
    [day] = DATE_ORDER.settle([cell], [_past_reading(cell, today)], chosen=order)
    return day


def order_of_past_dates(cells: Iterable[Cell], today: date) -> DateOrder:
    """Return the order of day and month that a column of past dates shows, without holding the column."""
    return cast(DateOrder, DATE_ORDER.way_shown_by(_past_reading(cell, today) for cell in cells))


def _past_reading(cell: Cell, today: date) -> dict[str, date] | RefusedCell | None:
    last_year = today.year + CENTURY_MARGIN  # A mistyped year is then in the future, and not a century ago.
    return _read_date(cell, _match_date(cell), range(last_year - 99, last_year + 1))


def day_of(moment: datetime) -> date:
    """Return the bank's day at that moment. A system that has only days writes them as midnight in its own zone."""
    if moment.tzinfo is None or moment.time() == time.min:
        return moment.date()
    return timezone.localdate(moment)


def _match_date(cell: Cell) -> re.Match[str] | None:
    text = normalize(cell)
    for pattern in DATE_PATTERNS:
        if match := pattern.fullmatch(text):
            return match
    return None


def _likely_years(matches: list[re.Match[str] | None]) -> range:
    """Return the years that a two-digit year can mean, judging by the column's four-digit years."""
    years = []
    for match in matches:
        # Years outside this span are placeholders for "always" and "never".
        if match and 1900 < int(match["year"]) < 2200:
            years.append(int(match["year"]))
    if not years:
        return range(0)
    return range(min(years) - CENTURY_MARGIN, max(years) + CENTURY_MARGIN + 1)


def _read_date(cell: Cell, match: re.Match[str] | None, likely_years: range) -> dict[str, date] | RefusedCell | None:
    """Return the cell's date under each order of day and month that can read it."""
    text = normalize(cell)
    if not text or NO_DATE.fullmatch(text):
        return None
    if not match and SERIAL_NUMBER.fullmatch(text):
        if isinstance(cell, SheetNumber):
            return dict.fromkeys(DATE_ORDER.ways, SHEET_DAY_ZERO + timedelta(days=int(cell)))
        return RefusedCell.of(cell, "looks like a spreadsheet's serial number; format the column as dates")
    if not match:
        return RefusedCell.of(cell, "is not a date; write it like 2026-04-03 or 03.04.2026")

    year = int(match["year"])
    month = MONTHS.get(match["month"]) or int(match["month"])
    day = int(match["day"])
    if len(match["year"]) == 2:
        # A birth date and a maturity can both end in 35. Only the column's other years tell the century.
        fitting = [century + year for century in (1900, 2000) if century + year in likely_years]
        if len(fitting) != 1:
            return RefusedCell.of(cell, "does not show its century; export years with four digits")
        year = fitting[0]

    month_and_day_by_way = dict.fromkeys(DATE_ORDER.ways, (month, day))
    if match.re is EITHER_ORDER:
        month_and_day_by_way["month-first"] = (day, month)
    reading = {}
    for way, month_and_day in month_and_day_by_way.items():
        with suppress(ValueError, OverflowError):
            reading[way] = _to_bank_zone(date(year, *month_and_day), text)
    return reading or RefusedCell.of(cell, "is not a day in the calendar; correct it in the export")


def _to_bank_zone(day: date, text: str) -> date:
    """Undo a conversion to UTC, which turns midnight in Zurich into the evening before."""
    match = UTC_TIME.search(text)
    if not match or day.year == date.max.year:
        return day
    utc_time = time(int(match["hour"]), int(match["minute"]))
    return day_of(datetime.combine(day, utc_time, UTC))
