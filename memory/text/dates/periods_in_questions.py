"""Finds the span of days that a question asks about, such as "in the next two weeks" or "since October"."""

import re
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta  # type: ignore[import-untyped]

from memory.text.dates.calendar_words import STEPS, UNIT, UNITS, WITHIN
from memory.text.dates.finding import find_dates
from memory.text.numbers import find_numbers
from memory.text.plain_spelling import after, before, flatten
from memory.text.values import Found, When

Days = tuple[date | None, date | None]  # the first and the last; None leaves that end open
A_WHILE = timedelta(days=90)  # what "soon" and "lately" mean
LONGEST_COUNT = 999  # days, weeks, months or years
LENGTHS = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "fortnight": relativedelta(weeks=2),
    "month": relativedelta(months=1),
    "quarter": relativedelta(months=3),
    "year": relativedelta(years=1),
}
# The date parser's words, with the plurals that a stretch of several days needs.
NEXT = rf"(?:{STEPS[1]})s?|prossim[ie]"
LAST = rf"(?:{STEPS[-1]})s?|past|ultim[oaie]|scors[ie]"
THIS = STEPS[0]
AGO = r"since|for|seit|depuis|da|vor|il y a"
MORE_THAN = r"over|more than|uber|mehr als|plus de|piu di|oltre"
COUNT = r"\d{1,3}|[a-z]+"
# "in the next two weeks", "ces six derniers mois", "for over a year"
STRETCH = re.compile(
    rf"\b(?:(?P<lead>{NEXT}|{LAST}|{AGO}|{WITHIN}) )?(?:(?:{MORE_THAN}|les|den|i) )?(?P<count>{COUNT}) "
    rf"(?:(?P<middle>{NEXT}|{LAST}) )?(?P<unit>{UNIT})\b(?P<ago> ago| fa\b)?"
)
# "this week", "le trimestre prochain". The date parser reads months and years.
CALENDAR = re.compile(
    rf"\b(?:(?P<lead>{THIS}|{NEXT}|{LAST}) ?)?(?P<unit>{UNITS['week']}|{UNITS['quarter']})"
    rf"(?: (?P<behind>{NEXT}|{LAST}))?\b"
)
NUMBERED_QUARTER = re.compile(r"\b[qt](?P<number>[1-4])(?:[ /-]?(?P<year>20\d\d))?\b")
HALF_YEAR = re.compile(
    r"\b(?:(?:(?P<first>first|erste[nms]?|premier|primo)|second|zweite[nms]?|deuxieme|secondo) "
    r"(?:half(?: of(?: the year)?)?|halbjahr|semestre)|h(?P<one>1)|h2)(?: (?P<year>20\d\d))?\b"
)
OVERDUE = re.compile(r"\b(?:overdue|past due|uberfallig\w*|en retard|in ritardo)\b")
SOON = re.compile(r"\b(?:soon|shortly|bald|demnachst|bientot|prochainement|presto|a breve)\b")
LATELY = re.compile(
    r"\b(?:lately|recently|(?:for|in) (?:a long time|a while|ages)|kurzlich|in letzter zeit|"
    r"(?:schon |seit )?langem?(?= (?:nicht|kein))|"
    r"recemment|depuis longtemps|di recente|ultimamente|da (?:molto )?tempo)\b"
)
# These stand just before a date.
BETWEEN_WORDS = r"(?: (?:the|of|le|la|il|dem|den|zum|l'))? ?"
UNTIL = rf"\b(?:by|until|till|bis|d'ici|jusqu'(?:a|au|en)|entro){BETWEEN_WORDS}"
EARLIER_THAN = rf"\b(?:before|vor|avant|prima d(?:i|el|ella)){BETWEEN_WORDS}"
SINCE = rf"\b(?:since|seit|depuis|da|dal){BETWEEN_WORDS}"
FROM = rf"\b(?:from|ab|des|a partir de){BETWEEN_WORDS}"
LATER_THAN = rf"\b(?:after|nach|apres|dopo){BETWEEN_WORDS}"
RANGE_LINK = r" ?(?:-|to|and|or|bis|und|oder|et|ou|au?|e|o|al) ?"


def find_days(text: str, today: date, *, past: bool = False) -> Found[Days] | None:
    """Return the first span of days in the text. If `past`, a bare month or "in six months" lies behind."""
    flat = flatten(text)
    vague: dict[re.Pattern[str], Days] = {
        OVERDUE: (None, today - timedelta(1)),
        SOON: (today, today + A_WHILE),
        LATELY: (today - A_WHILE, today),
    }
    found = _stretch(flat, today, past) or _part_of_a_year(flat, today) or _dates(text, today, past)
    if found:
        return found
    for pattern, days in vague.items():
        match = pattern.search(flat)
        if match:
            return Found(days, match.start(), match.end())
    return None


def _stretch(flat: str, today: date, past: bool) -> Found[Days] | None:
    """Return a number of days, weeks, months or years that begins or ends today."""
    for start in re.finditer(r"\b\w", flat):
        match = STRETCH.match(flat, start.start())
        if not match:
            continue
        count = _count_of(match["count"])
        direction = match["middle"] or match["lead"] or ""
        if match["unit"] == "fortnight" and count is None:
            count = 1  # "the next fortnight"
            direction = match["count"]
        if count is None or not (direction or match["ago"]):
            continue
        length = _length_of(match["unit"]) * count
        if match["ago"] or direction in ("vor", "il y a"):
            return Found((None, today - length), match.start(), match.end())
        is_behind = re.fullmatch(f"{LAST}|{AGO}", direction) or (past and not re.fullmatch(NEXT, direction))
        if is_behind:
            return Found((today - length, today), match.start(), match.end())
        return Found((today, today + length), match.start(), match.end())
    return None


def _length_of(written: str) -> relativedelta:
    return next(LENGTHS[unit] for unit, pattern in UNITS.items() if re.fullmatch(pattern, written))


def _count_of(word: str) -> int | None:
    if word in ("a", "an", "einem", "einer", "un", "une", "una"):
        return 1
    if word in ("few", "paar", "quelques"):
        return 3
    numbers = find_numbers(f"{word} days")
    if numbers and 0 < numbers[0].value <= LONGEST_COUNT:
        return int(numbers[0].value)
    return None


def _part_of_a_year(flat: str, today: date) -> Found[Days] | None:
    """Return a week, a quarter or a half-year of the calendar."""
    numbered = NUMBERED_QUARTER.search(flat)
    if numbered:
        first = date(int(numbered["year"] or today.year), 3 * int(numbered["number"]) - 2, 1)
        return _with_its_cue(flat, first, first + relativedelta(months=3, days=-1), *numbered.span())

    half = HALF_YEAR.search(flat)
    if half:
        first_month = 1 if half["first"] or half["one"] else 7
        first = date(int(half["year"] or today.year), first_month, 1)
        return _with_its_cue(flat, first, first + relativedelta(months=6, days=-1), *half.span())

    match = CALENDAR.search(flat)
    if not match or not (match["lead"] or match["behind"]):
        return None
    step = relativedelta(weeks=1)
    first = today - timedelta(today.weekday())
    if re.fullmatch(UNITS["quarter"], match["unit"]):
        step = relativedelta(months=3)
        first = date(today.year, today.month - (today.month - 1) % 3, 1)
    direction = match["behind"] or match["lead"]
    if re.fullmatch(NEXT, direction):
        first += step
    elif re.fullmatch(LAST, direction):
        first -= step
    return _with_its_cue(flat, first, first + step - timedelta(1), *match.span())


def _dates(text: str, today: date, past: bool) -> Found[Days] | None:
    """Return the days of the first date, or from it to the second if the two are linked."""
    flat = flatten(text)
    dates = find_dates(text, today=today, past=past)
    if not dates:
        return None
    if before(SINCE, flat, dates[0].start):
        dates = find_dates(text, today=today, past=True) or dates
    found = dates[0]
    when = found.value
    is_a_bare_month = flat[found.start : found.end].isalpha() and when.day is None
    if is_a_bare_month and when.month == today.month:
        when = When(today.year, today.month)  # "in December", asked in December

    link = after(RANGE_LINK, flat, found.end)
    if link and len(dates) > 1 and dates[1].start == link.end() and when.first_day <= dates[1].value.last_day:
        return Found((when.first_day, dates[1].value.last_day), found.start, dates[1].end)
    return _with_its_cue(flat, when.first_day, when.last_day, found.start, found.end)


def _with_its_cue(flat: str, first: date, last: date, start: int, end: int) -> Found[Days]:
    """Return the days that a word such as "before" or "since" makes of those that follow it."""
    readings: dict[str, Days] = {UNTIL: (None, last), SINCE: (first, None), FROM: (first, None)}
    if date.min < first and last < date.max:
        readings |= {EARLIER_THAN: (None, first - timedelta(1)), LATER_THAN: (last + timedelta(1), None)}
    for cue, days in readings.items():
        match = before(cue, flat, start)
        if match:
            return Found(days, match.start(), end)
    return Found((first, last), start, end)
