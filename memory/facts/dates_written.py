"""Dates that name their place in the calendar: `03.04.2026`, `1er décembre`, `end of Q2`, `in June`."""

from memory.facts.date_mention import Mention, Rules, day, end_of, months_from, possible
from memory.facts.date_words import (
    AFTER_DAY,
    DAY_CUE,
    DOUBTFUL_MONTHS,
    END,
    EVERYDAY_WORDS,
    MONTH,
    MONTH_CUE,
    MONTHS,
    OF,
    ORDINAL,
    QUARTERS,
    SEASONS,
    STEP,
    STEP_BEHIND,
    UNITS,
    WEEKDAY,
    WEEKDAYS,
)
from memory.facts.letters import after, any_of
from memory.facts.money_words import COUNTED, CURRENCY, PERCENT
from memory.facts.values import When

rules = Rules()

NO_QUANTITY = rf"(?! ?(?:{PERCENT}|{COUNTED}|(?:k|m|mio|million\w*)\b|{CURRENCY}(?![a-z]|\.? ?\d)))"
YEAR = r"(?P<year>(?:19|20)\d\d)"
ANY_YEAR = r"(?P<year>(?:19|20)?\d\d)"
DAY = r"(?P<day>[0-3]?\d)"
NUMBER = r"(?P<month>[01]?\d)"
NAME = rf"(?P<month>{MONTH})(?:(?:(?<=\b\w\w\w)(?<!ma[iy])|(?<=sept|janv|fe[bv]r|juil))\.(?=,? \d))?"
ON = rf"(?:(?P<weekday>{WEEKDAY}),? (?:the |den |dem |der |le )?)?"
# "2027", "of next year", "de l'année prochaine", or the "prochain" of "mars prochain".
WHICH = (
    rf"(?:,? {OF}?{YEAR}{NO_QUANTITY}"
    rf"| {OF}?(?:(?P<step>{STEP}) ?)?(?P<unit>{UNITS['year']})(?(step)|(?= {STEP_BEHIND})))?"
    rf"(?: (?P<step_behind>{STEP_BEHIND}))?"
)
QUARTER = rf"(?:q(?P<q>[1-4])|(?P<nth>{any_of(QUARTERS)})\.? (?:{UNITS['quarter']}))"
SEASON = rf"(?P<season>{any_of(SEASONS)})"


def _month(mention: Mention) -> int:
    return MONTHS.get(mention["month"]) or int(mention["month"])


def _is_everyday_word(mention: Mention) -> bool:
    """As in "option 3 may be better" and "this may take long"."""
    return mention["month"] in EVERYDAY_WORDS and mention.written("month").islower() and not mention["year"]


@rules.reading(
    rf"{ON}{YEAR}(?P<mark>[-/.]){NUMBER}(?P=mark){DAY}(?:t\d\d:[\d:.]{{2,12}}z?)?",
    rf"{ON}{DAY}\.{NUMBER}\.{ANY_YEAR}",
    rf"{ON}{DAY}\. ?{NUMBER}\. {YEAR}",
    rf"{DAY}-(?P<month>{MONTH})-{ANY_YEAR}",
    rf"{ON}(?:{DAY}(?P<ordinal>{ORDINAL})?|premier|primo|first(?= of)|ersten) ?(?:of |di )?{NAME}{WHICH}",
    rf"{ON}(?P<month>{MONTH})\.? (?:the )?{DAY}(?P<ordinal>st|nd|rd|th)?(?![.,:']\d){NO_QUANTITY}{WHICH}",
    # The first day of "3 to 5 March" borrows the month of the last.
    rf"{DAY}{ORDINAL}?(?=(?: ?- ?| (?:to|and|or|bis|und|oder|au|et|ou|al|e|o) )(?:the |zum |le |il )?"
    rf"(?P<until>[0-3]?\d){ORDINAL}? (?:of )?(?P<month>{MONTH})\b(?:\.? {YEAR})?)",
)
def full_date(mention: Mention) -> When | None:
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


@rules.reading(rf"{ON}{DAY}\.{NUMBER}\.(?!\d|-(?!\d))", rf"{ON}{DAY}\.(?P<month>[01]\d)(?!\.){NO_QUANTITY}")
def date_without_year(mention: Mention) -> When | None:
    """`3.4.` may also be a decimal that ends a sentence, a time or a section."""
    if mention["weekday"]:
        return full_date(mention) if mention.match[0].endswith(".") else None
    if not mention.match[0].endswith("."):
        return full_date(mention) if mention.follows(r"\b(?:am|vom|zum|le|il|on) ") else None
    if mention.follows(r"\b(?:um|at|alle|section|clause|version|ziffer|ziff\.|kapitel|punkt|art\.) "):
        return None
    cued = mention.follows(rf"{DAY_CUE}|\b(?:termin|datum|frist|mo|di|mi|do|fr)[.,:]{{0,2}} |\A")
    return full_date(mention) if cued or after(r" [a-zäöü]|[,)-]", mention.text, mention.match.end()) else None


@rules.reading(rf"{ON}(?P<first>[0-3]?\d)(?P<mark>[/-])(?P<second>[0-3]?\d)(?P=mark){ANY_YEAR}")
def slashed_date(mention: Mention) -> When | None:
    month, number = sorted((int(mention["first"]), int(mention["second"])))
    if month != number <= 12:
        raise ValueError("day and month could be swapped")
    return mention.in_its_year(lambda year: day(year, month, number))


@rules.reading(
    rf"(?:(?P<weekday>{WEEKDAY}),? (?:the )?|the ){DAY}(?:st|nd|rd|th)"
    rf"(?:{AFTER_DAY}| of (?:the )?(?P<step>{STEP}) month)",
    rf"(?:am|zum|dem|den) {DAY}\.{AFTER_DAY}",
    rf"(?:(?:le|entro il) |(?P<weekday>{WEEKDAY}) (?=\d\d? ?(?:[,.]\D|[,.]?\Z|a \d|alle))){DAY}(?:er)?{AFTER_DAY}",
)
def day_of_month(mention: Mention) -> When | None:
    if mention.match[0].startswith("the") and not mention.follows(rf"{DAY_CUE}|\b(?:for|after|is) |\A"):
        return None

    def after_months(count: int) -> When:
        month = months_from(mention.today, count).last_day
        return When.of(month.replace(day=int(mention["day"])))

    if mention.step is not None:
        return after_months(mention.step)
    return mention.nearest(possible(after_months, range(-2, 3)))


@rules.reading(rf"{YEAR}-(?P<month>0[1-9]|1[0-2])", rf"(?P<month>0[1-9]|1[0-2])[/.]{YEAR}")
def numbered_month(mention: Mention) -> When:
    return When(int(mention["year"]), _month(mention))


@rules.reading(rf"{NAME}{WHICH}", rf"(?P<step>{STEP}) {NAME}(?! \d)")
def named_month(mention: Mention) -> When | None:
    if mention["month"] in DOUBTFUL_MONTHS and not mention["year"]:
        cued = mention.step is not None or mention.follows(MONTH_CUE)
        if not cued or (_is_everyday_word(mention) and not mention.follows(r"\bin ")):
            return None
        surname = mention.follows(r"\b(?:by|after|before) ") and after(
            r" [A-Z][a-z]", mention.text, mention.match.end()
        )
        if surname or mention.precedes("'s"):
            return None
    return mention.in_its_year(lambda year: When(year, _month(mention)))


@rules.reading(rf"{END}[ -]{OF}?(?:(?:{NAME}|{QUARTER}){WHICH})", rf"{END} {OF}?(?:{UNITS['year']} )?{YEAR}")
def end_of_named_period(mention: Mention) -> When:
    quarter = QUARTERS.get(mention["q"] or mention["nth"], 4)
    month = _month(mention) if mention["month"] else 3 * quarter
    return mention.in_its_year(lambda year: end_of(When(year, month)))


@rules.reading(rf"(?:{SEASON}|{QUARTER})[ /]{OF}?{YEAR}")
def part_of_year(mention: Mention) -> When:
    return When(int(mention["year"]))


@rules.reading(rf"(?P<step>{STEP}) ?{SEASON}", rf"{SEASON} (?P<step_behind>{STEP_BEHIND})")
def season(mention: Mention) -> When | None:
    if mention["season"] == "estate" and mention["step"] in ("this", "next", "last"):
        return None
    begins = SEASONS[mention["season"]]
    if mention.step == 1:
        return When(mention.today.year + (mention.today.month >= begins))
    return When(mention.today.year - (mention.step == -1 and mention.today.month < begins + 3))
