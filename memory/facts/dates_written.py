"""Dates that name their place in the calendar: `03.04.2026`, `1er décembre`, `end of Q2`, `in June`."""

from memory.facts.date_mention import Mention, Rules, day, end_of, months_from, possible
from memory.facts.date_words import (
    AFTER_DAY,
    DAY_CUE,
    DEADLINE_CUE,
    DOUBTFUL_MONTHS,
    END,
    ENGLISH_MONTHS,
    ENGLISH_SHORT_MONTHS,
    EVENT_CUE,
    EVERYDAY_WORDS,
    LIKELY_MONTHS,
    MONTH,
    MONTH_CUE,
    MONTHS,
    OF,
    ORDINAL,
    QUARTERS,
    SEASONS,
    SHARED_MONTHS,
    STEP,
    STEP_BEHIND,
    UNIT,
    UNITS,
    WEEKDAY,
    WEEKDAYS,
)
from memory.facts.letters import after, any_of, language_at
from memory.facts.money_words import COUNTED, CURRENCY, PERCENT
from memory.facts.number_words import CLAUSE_ENDS, NOTHING_COUNTED
from memory.facts.values import When

rules = Rules()

NO_QUANTITY = rf"(?! ?(?:{PERCENT}|{COUNTED}|(?:k|m|mio|mill?ion\w*)\b|{CURRENCY}(?![a-z]|\.? ?\d)))"
YEAR = r"(?P<year>(?:19|20)\d\d)"
ANY_YEAR = r"(?P<year>(?:19|20)?\d\d)"
DAY = r"(?P<day>[0-3]?\d)"
NUMBER = r"(?P<month>[01]?\d)"
NAME = rf"(?P<month>{MONTH})(?:(?:(?<=\b\w\w\w)(?<!ma[iy])|(?<=sept|janv|fe[bv]r|juil))\.(?=,? \d))?"
ON = rf"(?:(?P<weekday>{WEEKDAY}),? (?:the |den |dem |der |de |le )?)?"
# "2027", "of next year", "de l'année prochaine", or the "prochain" of "mars prochain".
WHICH = (
    rf"(?:,? {OF}?{YEAR}{NO_QUANTITY}"
    rf"| {OF}?(?:(?P<step>{STEP}) ?)?(?P<unit>{UNITS['year']})(?(step)|(?= {STEP_BEHIND})))?"
    rf"(?: (?P<step_behind>{STEP_BEHIND}))?"
)
SHORT_YEAR = rf"(?P<apostrophe>')?(?P<year>\d\d){NO_QUANTITY}(?!\.? (?:{MONTH}|{UNIT})\b|-\d)"
FIGURES = r"\d[-/.] ?\d"
YEARS_AHEAD = 15  # how far from today a year in two digits may lie
RECENT_YEARS = 5  # how far back, if nothing says that it is past
QUARTER = rf"(?:q(?P<q>[1-4])|(?P<nth>{any_of(QUARTERS)})\.? (?:{UNITS['quarter']}))"
SEASON = rf"(?P<season>{any_of(SEASONS)})"


def _month(mention: Mention) -> int:
    return MONTHS.get(mention["month"]) or int(mention["month"])


def _is_everyday_word(mention: Mention) -> bool:
    """As in "option 3 may be better" and "this may take long"."""
    return mention["month"] in EVERYDAY_WORDS and mention.written("month").islower() and not mention["year"]


def _is_foreign(mention: Mention) -> bool:
    """Return whether the month is not in English, the one language in which a day may follow it."""
    if mention["month"] not in ENGLISH_MONTHS | ENGLISH_SHORT_MONTHS:
        return True
    if mention["month"] not in SHARED_MONTHS:
        return False
    if mention.follows(r"\b(?:ab|bis|im|seit) ") or mention["end"].startswith(("ende", "andi", "fin")):
        return True
    return language_at(mention.text, mention.match.start()) not in ("en", "")


def _may_be_a_year(mention: Mention) -> bool:
    """Return whether the figure in "Sept. 27" could as well be this year or one of the next three."""
    if mention["weekday"] or mention["ordinal"] or mention["year"] or mention.follows(r"\bon "):
        return False
    years_ahead = int(mention["day"]) - mention.today.year % 100
    if mention.follows(r"\bin "):
        return years_ahead >= -RECENT_YEARS
    return mention["month"] in ENGLISH_SHORT_MONTHS and 0 <= years_ahead <= 3


@rules.reading(
    rf"{ON}{YEAR}(?P<mark>[-/.]){NUMBER}(?P=mark){DAY}(?:t\d\d:[\d:.]{{2,12}}z?)?",
    rf"{ON}{DAY}\.{NUMBER}\.{ANY_YEAR}",
    rf"{ON}{DAY}\. ?{NUMBER}\. {YEAR}",
    clue=FIGURES,
)
@rules.reading(
    rf"{DAY}-(?P<month>{MONTH})-{ANY_YEAR}",
    rf"{ON}(?:{DAY}(?P<ordinal>{ORDINAL})?|premier|primo|first(?= of)|ersten) ?(?:of |di |de )?{NAME}{WHICH}",
    rf"{ON}{DAY}(?P<ordinal>{ORDINAL})? ?(?:of )?{NAME} (?='|[2-4]\d{CLAUSE_ENDS}){SHORT_YEAR}",
    # The first day of "3 to 5 March" borrows the month of the last.
    rf"{DAY}{ORDINAL}?(?=(?: ?- ?| (?:to|and|or|bis|und|oder|au|et|ou|al|e|o) )(?:the |zum |le |il )?"
    rf"(?P<until>[0-3]?\d){ORDINAL}? (?:of )?(?P<month>{MONTH})\b(?:\.? {YEAR})?)",
    clue=MONTH,
)
def full_date(mention: Mention) -> When | None:
    if mention["ordinal"] == "." and mention.precedes("'s"):
        return None  # The full stop ends a sentence: "Due Jan 20. September's was paid."
    if _is_everyday_word(mention) and not (mention["ordinal"] or mention["weekday"] or mention.follows(DAY_CUE)):
        return None
    number = int(mention["day"] or 1)
    if mention["until"] and number >= int(mention["until"]):
        return None
    when = mention.in_its_year(lambda year: day(year, _month(mention), number))
    if mention["weekday"] and not mention["year"]:
        # The weekday tells whether the coming date is meant or the one just past.
        years = (when.year, when.year + (1 if mention.looks_back else -1))
        either = possible(lambda year: day(year, _month(mention), number), years)
        return next((one for one in either if one.last_day.isoweekday() == WEEKDAYS[mention["weekday"]]), when)
    return when


@rules.reading(
    rf"{ON}(?P<month>{MONTH})\.? (?:the )?{DAY}(?P<ordinal>st|nd|rd|th)?(?![.,:']\d){NO_QUANTITY}{WHICH}", clue=MONTH
)
def month_then_day(mention: Mention) -> When | None:
    if not (mention["ordinal"] or mention["year"]) and _is_foreign(mention):
        return None
    if _may_be_a_year(mention) and not _is_everyday_word(mention):
        if mention.follows(r"\bin "):
            return None
        raise ValueError("a day or a year")
    return full_date(mention)


@rules.reading(
    rf"(?:w/c|(?:week|wk|woche|semaine|settimana) (?:of|commencing|beginning|vom|du|del)) (?:the )?"
    rf"(?:{DAY}{ORDINAL}? ?(?:of )?)?{NAME}(?(day)|\.? [0-3]?\d(?:st|nd|rd|th)?){WHICH}",
    clue=MONTH,
)
def week_of(mention: Mention) -> When:
    """Return the month of "wk of 9 Nov", which names no single day."""
    return mention.in_its_year(lambda year: When(year, _month(mention)))


@rules.reading(
    rf"{ON}{DAY}\.{NUMBER}\.(?!\d|-(?!\d))", rf"{ON}{DAY}\.(?P<month>[01]\d)(?!\.){NO_QUANTITY}", clue=FIGURES
)
def date_without_year(mention: Mention) -> When | None:
    """`3.4.` may also be a decimal that ends a sentence, a time or a section."""
    if mention["weekday"]:
        return full_date(mention) if mention.match[0].endswith(".") else None
    if not mention.match[0].endswith("."):
        return full_date(mention) if mention.follows(r"\b(?:am|vom|zum|le|il|on|entro|d'ici au) ") else None
    if mention.follows(r"\b(?:um|at|alle|section|clause|version|ziffer|ziff\.|kapitel|punkt|art\.) "):
        return None
    cued = mention.follows(rf"{DAY_CUE}|{EVENT_CUE}|\A")
    return full_date(mention) if cued or after(r" [a-zäöü]|[,)-]", mention.text, mention.match.end()) else None


@rules.reading(rf"{ON}(?P<first>[0-3]?\d)(?P<mark>[/-])(?P<second>[0-3]?\d)(?P=mark){ANY_YEAR}", clue=FIGURES)
def slashed_date(mention: Mention) -> When | None:
    month, number = sorted((int(mention["first"]), int(mention["second"])))
    if month != number <= 12:
        raise ValueError("day and month could be swapped")
    return mention.in_its_year(lambda year: day(year, month, number))


@rules.reading(rf"(?P<day>1[3-9]|2\d|3[01])/{NUMBER}(?![/-]){NO_QUANTITY}", clue=FIGURES)
def slashed_day(mention: Mention) -> When | None:
    """Read "by 25/6". In "6/5" day and month could be swapped."""
    if mention.match[0] == "24/7" or not mention.follows(f"{DAY_CUE}|{EVENT_CUE}"):
        return None
    return full_date(mention)


@rules.reading(
    rf"(?:(?P<weekday>{WEEKDAY}),? (?:the )?|the ){DAY}(?:st|nd|rd|th)"
    rf"(?:{AFTER_DAY}| of (?:the )?(?P<step>{STEP}) month)",
    rf"(?:am|zum|dem|den) {DAY}\.{AFTER_DAY}",
    rf"(?:(?:le|entro il|d?el dia) |(?P<weekday>{WEEKDAY}) (?=\d\d? ?(?:[,.]\D|[,.]?\Z|a \d|alle)))"
    rf"{DAY}(?:er)?{AFTER_DAY}",
    clue=r"\d",
)
def day_of_month(mention: Mention) -> When | None:
    cued = mention.step is not None or mention.follows(rf"{DAY_CUE}|\b(?:for|after|is|say|make it|make that|no,) |\A")
    if mention.match[0].startswith("the") and not cued:
        return None
    if mention.match[0].startswith("le") and mention.follows(r"\b(?:dopo|entro|verso|per|sono|tra|fra|oltre) "):
        return None  # In Italian, "le 18" is a time.

    def after_months(count: int) -> When:
        month = months_from(mention.today, count).last_day
        return When.of(month.replace(day=int(mention["day"])))

    if mention.step is not None:
        return after_months(mention.step)
    return mention.nearest(possible(after_months, range(-2, 3)))


@rules.reading(rf"{YEAR}-(?P<month>0[1-9]|1[0-2])", rf"(?P<month>0[1-9]|1[0-2])[/.]{YEAR}", clue=FIGURES)
def numbered_month(mention: Mention) -> When:
    return When(int(mention["year"]), _month(mention))


def _is_likely_month(mention: Mention) -> bool:
    if mention["month"] not in LIKELY_MONTHS or not mention.written("month").istitle():
        return False
    if mention["month"] == "sept" and language_at(mention.text, mention.match.start()) == "fr":
        return False
    return not after(r" [A-Z][a-z]|'s", mention.text, mention.match.end())


@rules.reading(rf"{NAME}{WHICH}", rf"(?P<step>{STEP}) {NAME}(?! \d{{4}})", clue=MONTH)
def named_month(mention: Mention) -> When | None:
    if mention["month"] in DOUBTFUL_MONTHS and not mention["year"] and not _is_likely_month(mention):
        cued = mention.step is not None or mention.follows(MONTH_CUE)
        if not cued or (_is_everyday_word(mention) and not mention.follows(r"\bin ")):
            return None
        surname = mention.follows(r"\b(?:by|after|before) ") and after(
            r" [A-Z][a-z]", mention.text, mention.match.end()
        )
        if surname or mention.precedes("'s"):
            return None
    return mention.in_its_year(lambda year: When(year, _month(mention)))


@rules.reading(
    rf"{END}[ -]{OF}?(?:(?:{NAME}|{QUARTER}){WHICH})", rf"{END} {OF}?(?:(?:{UNITS['year']}) )?{YEAR}", clue=END
)
def end_of_named_period(mention: Mention) -> When:
    quarter = QUARTERS.get(mention["q"] or mention["nth"], 4)
    month = _month(mention) if mention["month"] else 3 * quarter
    return mention.in_its_year(lambda year: end_of(When(year, month)))


def _is_short_year(mention: Mention) -> bool:
    """Return whether two digits are a year. They are if it is near, and if they count nothing."""
    if mention["apostrophe"]:
        return True
    years_ahead = mention.full_year() - mention.today.year
    years_back = YEARS_AHEAD if mention.looks_back else RECENT_YEARS
    if not -years_back <= years_ahead <= YEARS_AHEAD:
        return False
    if mention.precedes(NOTHING_COUNTED):
        return True
    # A German noun would have a capital.
    german = language_at(mention.text, mention.match.start()) == "de"
    return german and bool(after(r" [a-zäöü]+\b(?! [A-ZÄÖÜ])", mention.text, mention.match.end()))


@rules.reading(rf"(?P<end>{END}[ -]{OF}?)?{NAME}(?: |(?=')){SHORT_YEAR}", clue=MONTH)
def month_of_short_year(mention: Mention) -> When | None:
    """Read "Sept '27", "in Sept 27" and "Ende März 28"."""
    if _is_everyday_word(mention) or not _is_short_year(mention):
        return None
    month = When(mention.full_year(), _month(mention))
    could_be_day = int(mention["year"]) <= 31 and not mention["apostrophe"] and not _is_foreign(mention)
    if mention["end"]:
        is_last_day = could_be_day and int(mention["year"]) == month.last_day.day
        return None if is_last_day else end_of(month)
    if could_be_day and not mention.follows(r"\bin "):
        return None
    return month


@rules.reading(rf"(?:{END}|year[ -]end|jahresende)(?: of)? {SHORT_YEAR}", clue=END)
def end_of_short_year(mention: Mention) -> When | None:
    is_age = mention["year"].endswith("0") and not mention.follows(DAY_CUE)  # "Sie ist Ende 30."
    is_english_word = mention.match[0].startswith("fine") and language_at(mention.text, mention.match.start()) != "it"
    if is_age or is_english_word or not _is_short_year(mention):
        return None
    return end_of(When(mention.full_year()))


@rules.reading(rf"{END}[ -]{OF}?{QUARTER}[ /]{SHORT_YEAR}", clue=END)
def end_of_quarter_of_short_year(mention: Mention) -> When | None:
    if not _is_short_year(mention):
        return None
    return end_of_named_period(mention)


@rules.reading(rf"(?:{SEASON}|{QUARTER}|h[12]|t[1-4])[ /]{OF}?{YEAR}", clue=r"\d{4}")
def part_of_year(mention: Mention) -> When:
    return When(int(mention["year"]))


@rules.reading(rf"(?:{SEASON}|{QUARTER}|h[12])(?:[ /]|(?=')){SHORT_YEAR}", r"[1-4]q(?P<year>\d\d)", clue=r"\d\d")
def part_of_short_year(mention: Mention) -> When | None:
    if _is_no_season(mention) or not _is_short_year(mention):
        return None
    return When(mention.full_year())


@rules.reading(
    rf"(?:{SEASON}|{QUARTER}) {OF}?(?P<step>{STEP}) (?:{UNITS['year']})",
    rf"(?:{DEADLINE_CUE}|{EVENT_CUE}|(?:in|in the|expected|im|au|nel|en|per) ){QUARTER}"
    rf"(?![ /]'?\d| {OF}?(?:{STEP}|\d))",
    clue=rf"q[1-4]|quart|qtr|trimestre|{any_of(SEASONS)}",
)
def quarter_without_year(mention: Mention) -> When | None:
    """Return the year of "Q2 next year", or of the nearest such quarter."""
    if mention.step is not None:
        return When(mention.today.year + mention.step)
    if mention.precedes(r" (?:of|hour|century)\b"):
        return None
    return _year_of_three_months(mention, 3 * QUARTERS[mention["q"] or mention["nth"]] - 2)


@rules.reading(
    rf"(?:(?P<deadline>{DEADLINE_CUE})|(?:in the|in|im|au|en) ){SEASON}(?![ /]'?\d| {OF}?(?:{STEP}|\d))",
    clue=any_of(SEASONS),
)
def season_without_year(mention: Mention) -> When | None:
    """Return the year of "by the autumn". "In summer" mostly tells of a habit."""
    begins = SEASONS[mention["season"]]
    if _is_no_season(mention) or (begins == SEASONS["summer"] and not mention["deadline"]):
        return None
    if mention.follows(r"\b(?:always|usually|immer|jeweils|meist\w*|toujours|sempre)\b[^.]{0,30}"):
        return None
    return _year_of_three_months(mention, begins)


def _is_no_season(mention: Mention) -> bool:
    """Return whether "estate" is the English word."""
    return mention["season"] == "estate" and "'" not in mention.match[0] and not mention.follows("l'")


def _year_of_three_months(mention: Mention, first_month: int) -> When:
    """Return the year in which the months come next, or came last."""
    today = mention.today
    if mention.looks_back:
        return When(today.year - (today.month < first_month))
    return When(today.year + (today.month >= first_month + 3))


@rules.reading(rf"(?P<step>{STEP}) ?{SEASON}", rf"{SEASON} (?P<step_behind>{STEP_BEHIND})", clue=any_of(SEASONS))
def season(mention: Mention) -> When | None:
    if mention["season"] == "estate" and mention["step"] in ("this", "next", "last"):
        return None
    begins = SEASONS[mention["season"]]
    if mention.step in (1, 2):
        coming = mention.today.year + (mention.today.month >= begins)
        return When(coming + (mention.step == 2))
    return When(mention.today.year - (mention.step == -1 and mention.today.month < begins + 3))
