"""Reads dates that name their place in the calendar: `03.04.2026`, `1er décembre`, `end of Q2`, `in June`.

`DateMention` explains the groups that the patterns share, and `Reader` what a rule may return.
"""

from memory.text.counts_and_units import COUNTED, PERCENT
from memory.text.currency_words import CURRENCY
from memory.text.dates.calendar_words import (
    AFTER_DAY,
    DEADLINE_CUE,
    DOUBTFUL_MONTHS,
    END,
    ENGLISH_MONTHS,
    ENGLISH_SHORT_MONTHS,
    EVERYDAY_WORDS,
    LIKELY_MONTHS,
    MONTH,
    MONTHS,
    OF,
    SEASONS,
    SHARED_MONTHS,
    STEP,
    STEP_BEHIND,
    UNIT,
    UNITS,
    WEEKDAY,
    WEEKDAYS,
    numbered,
)
from memory.text.dates.mention import DateMention, DateRules, calendar_day, existing_dates, last_day_of, month_after
from memory.text.number_and_scale_words import CLAUSE_ENDS, NOTHING_COUNTED
from memory.text.plain_spelling import any_of
from memory.text.values import When

# The ordinals that number a quarter of the year.
QUARTERS = numbered(
    "1 1st 1er first ersten erstes premier primo",
    "2 2nd 2e second zweiten zweites deuxieme secondo",
    "3 3rd 3e third dritten drittes troisieme terzo",
    "4 4th 4e fourth vierten viertes quatrieme quarto",
)
# What makes a figure an ordinal: "3rd", "1er", "3.".
ORDINAL = r"(?:st|nd|rd|th|er|°|º|\.)"
# This cue shows that one of the `DOUBTFUL_MONTHS` is a month: "in May", "mid-March".
MONTH_CUE = (
    r"\b(?:in|by|until|till|since|before|after|during|through|early|late|mid|(?:start|beginning|middle|month|as) of"
    r"|(?:planned|scheduled|booked|due) for|(?:postponed|moved) to|starting|due|expected|payable"
    r"|im|ab|bis|seit|s[ie][td] em|per|anfang|afang|mitte|mitti|monat|erst"
    r"|en|depuis|des|d'ici|avant|debut|mi|jusqu'a|mois de|entro|inizio|meta"
    r"|hasta|desde|(?:mes|principios|mediados|partir) de)[ -]|\bmois d'"
)
# This cue announces a day: "on 3 may", "bis 30.6.".
DAY_CUE = (
    r"\b(?:on|by|until|till|before|since|from|later than|am|vom|zum|bis|ab|dem|den|per|spatestens|le|du|au|d'ici"
    r"|il|dal|al|entro|el) "
)
# This cue is a word of a note, after which "30.6." is a day and no decimal.
EVENT_CUE = (
    r"\b(?:termin|datum|frist|mo|di|mi|do|fr|due|closing|deadline|expires|expiry|matures|valuta|fallig|verfall|ablauf"
    r"|\w*hochzeit|geburtstag|wedding|birthday|av|avant|vise|prevue?|echeance|delai|scadenza)[.,:]{0,2} "
)


rules = DateRules()

# No unit, scale or currency follows, so the figure before is no quantity. A currency with a figure of its own may.
NO_QUANTITY = rf"(?! ?(?:{PERCENT}|{COUNTED}|(?:k|m|mio|mill?ion\w*)\b|{CURRENCY}(?![a-z]|\.? ?\d)))"
YEAR = r"(?P<year>(?:19|20)\d\d)"
ANY_YEAR = r"(?P<year>(?:19|20)?\d\d)"  # in four digits or two
# A year in two digits, unless they are a day before its month, a length of time or the start of a range.
SHORT_YEAR = rf"(?P<apostrophe>')?(?P<year>\d\d){NO_QUANTITY}(?!\.? (?:{MONTH}|{UNIT})\b|-\d)"
DAY = r"(?P<day>[0-3]?\d)"
MONTH_NUMBER = r"(?P<month>[01]?\d)"
# The name of a month. An abbreviation takes its stop with it if a figure follows: "Nov. 2027", "Sept. 3".
MONTH_NAME = rf"(?P<month>{MONTH})(?:(?:(?<=\b\w\w\w)(?<!ma[iy])|(?<=sept|janv|fe[bv]r|juil))\.(?=,? \d))?"
QUARTER = rf"(?:q(?P<q>[1-4])|(?P<nth>{any_of(QUARTERS)})\.? (?:{UNITS['quarter']}))"  # "Q2", "second quarter"
SEASON = rf"(?P<season>{any_of(SEASONS)})"
# The weekday that may open a date: "Friday, the ", "Freitag, den ".
ON_WEEKDAY = rf"(?:(?P<weekday>{WEEKDAY}),? (?:the |den |dem |der |de |le )?)?"
# What may close a date and tell its year.
WHICH_YEAR = (
    # "2027"
    rf"(?:,? {OF}?{YEAR}{NO_QUANTITY}"
    # "of next year", or the "de l'année" of "de l'année prochaine"
    rf"| {OF}?(?:(?P<step>{STEP}) ?)?(?P<unit>{UNITS['year']})(?(step)|(?= {STEP_BEHIND})))?"
    # that "prochaine", or the "prochain" of "mars prochain"
    rf"(?: (?P<step_behind>{STEP_BEHIND}))?"
)
# The clue to a date in figures alone: two digits with a mark between them.
FIGURES = r"\d[-/.] ?\d"
# The next word is a name, in the text as written.
NAME_FOLLOWS = r" [A-Z][a-z]"

SHORT_YEAR_REACH = 15  # how many years from today a year in two digits may lie
RECENT_YEARS = 5  # how many it may lie back, if nothing says that it is past


def _month_number(mention: DateMention) -> int:
    """Return the month that the mention gives by name or by number."""
    return MONTHS.get(mention["month"]) or int(mention["month"])


def _quarter_number(mention: DateMention) -> int:
    """Return the quarter that the mention gives as "Q2" or as "second quarter"."""
    return QUARTERS[mention["q"] or mention["nth"]]


def _is_everyday_word(mention: DateMention) -> bool:
    """Return whether the month looks like another word, as in "option 3 may be better" and "this may take long"."""
    return mention["month"] in EVERYDAY_WORDS and mention.written("month").islower() and not mention["year"]


def _is_foreign(mention: DateMention) -> bool:
    """Return whether the month is not in English, the one language in which a day may follow it."""
    if mention["month"] not in ENGLISH_MONTHS | ENGLISH_SHORT_MONTHS:
        return True
    if mention["month"] not in SHARED_MONTHS:
        return False
    if mention.follows(r"\b(?:ab|bis|im|seit) ") or mention["end"].startswith(("ende", "andi", "fin")):
        return True
    return mention.language not in ("en", "")


# Days


@rules.register(
    # "2026-04-03", with or without a time
    rf"{ON_WEEKDAY}{YEAR}(?P<mark>[-/.]){MONTH_NUMBER}(?P=mark){DAY}(?:t\d\d:[\d:.]{{2,12}}z?)?",
    # "3.4.26"
    rf"{ON_WEEKDAY}{DAY}\.{MONTH_NUMBER}\.{ANY_YEAR}",
    # "3. 4. 2026"
    rf"{ON_WEEKDAY}{DAY}\. ?{MONTH_NUMBER}\. {YEAR}",
    clue=FIGURES,
)
@rules.register(
    # "3-Apr-26"
    rf"{DAY}-(?P<month>{MONTH})-{ANY_YEAR}",
    # "3rd of April 2026", "premier mai"
    rf"{ON_WEEKDAY}(?:{DAY}(?P<ordinal>{ORDINAL})?|premier|primo|first(?= of)|ersten)"
    rf" ?(?:of |di |de )?{MONTH_NAME}{WHICH_YEAR}",
    # "3 April '26", or "3 April 26" at the end of a clause
    rf"{ON_WEEKDAY}{DAY}(?P<ordinal>{ORDINAL})? ?(?:of )?{MONTH_NAME} (?='|[2-4]\d{CLAUSE_ENDS}){SHORT_YEAR}",
    # The first day of "3 to 5 March" borrows the month of the last.
    rf"{DAY}{ORDINAL}?(?=(?: ?- ?| (?:to|and|or|bis|und|oder|au|et|ou|al|e|o) )(?:the |zum |le |il )?"
    rf"(?P<until>[0-3]?\d){ORDINAL}? (?:of )?(?P<month>{MONTH})\b(?:\.? {YEAR})?)",
    clue=MONTH,
)
def read_day_and_month(mention: DateMention) -> When | None:
    """Read a day with its month, in the year that is named or else in the nearest one."""
    if mention["ordinal"] == "." and mention.precedes("'s"):
        return None  # The full stop ends a sentence: "Due Jan 20. September's was paid."
    if _is_everyday_word(mention):
        is_marked_as_day = mention["ordinal"] or mention["weekday"] or mention.follows(DAY_CUE)
        if not is_marked_as_day:
            return None
    day = int(mention["day"] or 1)  # "Premier mai" has no figure.
    if mention["until"] and day >= int(mention["until"]):
        return None

    def date_in_year(year: int) -> When:
        return calendar_day(year, _month_number(mention), day)

    nearest = mention.in_its_year(date_in_year)
    if mention["year"] or not mention["weekday"]:
        return nearest

    # The weekday tells whether the coming date is meant or the one just past.
    other_year = nearest.year + 1 if mention.looks_back else nearest.year - 1
    for candidate in existing_dates(date_in_year, (nearest.year, other_year)):
        if candidate.last_day.isoweekday() == WEEKDAYS[mention["weekday"]]:
            return candidate
    return nearest


@rules.register(
    rf"{ON_WEEKDAY}(?P<month>{MONTH})\.? (?:the )?{DAY}(?P<ordinal>st|nd|rd|th)?(?![.,:']\d){NO_QUANTITY}{WHICH_YEAR}",
    clue=MONTH,
)
def read_month_then_day(mention: DateMention) -> When | None:
    """Read "March 15" and "Sept. 3rd, 2027"."""
    is_surely_a_day = mention["ordinal"] or mention["year"]
    if not is_surely_a_day and _is_foreign(mention):
        return None
    if _day_may_be_a_year(mention) and not _is_everyday_word(mention):
        if mention.follows(r"\bin "):
            return None  # `read_month_of_short_year` reads "in Sept 27".
        raise ValueError("a day or a year")
    return read_day_and_month(mention)


def _day_may_be_a_year(mention: DateMention) -> bool:
    """Return whether the figure in "Sept. 27" could as well be this year or one of the next three."""
    if mention["weekday"] or mention["ordinal"] or mention["year"] or mention.follows(r"\bon "):
        return False
    years_ahead = int(mention["day"]) - mention.today.year % 100
    if mention.follows(r"\bin "):
        return years_ahead >= -RECENT_YEARS
    return mention["month"] in ENGLISH_SHORT_MONTHS and 0 <= years_ahead <= 3


@rules.register(
    r"(?:w/c|(?:week|wk|woche|semaine|settimana) (?:of|commencing|beginning|vom|du|del)) (?:the )?"
    # The day stands before the month, or else after it.
    rf"(?:{DAY}{ORDINAL}? ?(?:of )?)?{MONTH_NAME}(?(day)|\.? [0-3]?\d(?:st|nd|rd|th)?){WHICH_YEAR}",
    clue=MONTH,
)
def read_week_of(mention: DateMention) -> When:
    """Read "wk of 9 Nov" as its month, because it names no single day."""
    return _month_in_its_year(mention)


@rules.register(
    rf"{ON_WEEKDAY}{DAY}\.{MONTH_NUMBER}\.(?!\d|-(?!\d))",
    rf"{ON_WEEKDAY}{DAY}\.(?P<month>[01]\d)(?!\.){NO_QUANTITY}",
    clue=FIGURES,
)
def read_dotted_day(mention: DateMention) -> When | None:
    """Read "3.4." and "am 27.11", which have no year."""
    if not _is_dotted_day(mention):
        return None
    return read_day_and_month(mention)


def _is_dotted_day(mention: DateMention) -> bool:
    """Return whether `3.4.` is a day. It may also be a decimal that ends a sentence, a time or a section."""
    has_final_stop = mention.words.endswith(".")
    if mention["weekday"]:
        return has_final_stop  # "Freitag 10.10" is a time.
    if not has_final_stop:
        return mention.follows(r"\b(?:am|vom|zum|le|il|on|entro|d'ici au) ")
    if mention.follows(r"\b(?:um|at|alle|section|clause|version|ziffer|ziff\.|kapitel|punkt|art\.) "):
        return False
    if mention.follows(rf"{DAY_CUE}|{EVENT_CUE}|\A"):
        return True
    # If the sentence goes on, the stop belongs to the date.
    return mention.precedes_written(r" [a-zäöü]|[,)-]")


@rules.register(
    rf"{ON_WEEKDAY}(?P<first>[0-3]?\d)(?P<mark>[/-])(?P<second>[0-3]?\d)(?P=mark){ANY_YEAR}",
    clue=FIGURES,
)
def read_slashed_date(mention: DateMention) -> When | None:
    """Read "25/04/2026" and "04/25/2026", but not "03/04/2026"."""
    month, day = sorted((int(mention["first"]), int(mention["second"])))
    if day <= 12 and day != month:
        raise ValueError("day and month could be swapped")
    return mention.in_its_year(lambda year: calendar_day(year, month, day))


@rules.register(rf"(?P<day>1[3-9]|2\d|3[01])/{MONTH_NUMBER}(?![/-]){NO_QUANTITY}", clue=FIGURES)
def read_slashed_day(mention: DateMention) -> When | None:
    """Read "by 25/6". In "6/5" day and month could be swapped."""
    if mention.words == "24/7" or not mention.follows(f"{DAY_CUE}|{EVENT_CUE}"):
        return None
    return read_day_and_month(mention)


@rules.register(
    # "the 20th", "Friday 20th", "the 5th of next month"
    rf"(?:(?P<weekday>{WEEKDAY}),? (?:the )?|the ){DAY}(?:st|nd|rd|th)"
    rf"(?:{AFTER_DAY}| of (?:the )?(?P<step>{STEP}) month)",
    # "zum 5."
    rf"(?:am|zum|dem|den) {DAY}\.{AFTER_DAY}",
    # "le 20", or "vendredi 20" if the clause ends there or goes on with a time
    rf"(?:(?:le|entro il|d?el dia) |(?P<weekday>{WEEKDAY}) (?=\d\d? ?(?:[,.]\D|[,.]?\Z|a \d|alle)))"
    rf"{DAY}(?:er)?{AFTER_DAY}",
    clue=r"\d",
)
def read_day_of_month(mention: DateMention) -> When | None:
    """Read a day whose month is not named, such as "by the 20th"."""
    if mention.words.startswith("the") and mention.step is None:
        has_cue = mention.follows(rf"{DAY_CUE}|\b(?:for|after|is|say|make it|make that|no,) |\A")
        if not has_cue:
            return None
    if mention.words.startswith("le") and mention.follows(r"\b(?:dopo|entro|verso|per|sono|tra|fra|oltre) "):
        return None  # In Italian, "le 18" is a time.

    def date_in_month(months_ahead: int) -> When:
        end_of_month = month_after(mention.today, months_ahead).last_day
        return When.of(end_of_month.replace(day=int(mention["day"])))

    if mention.step is not None:
        return date_in_month(mention.step)
    # Two months either way hold a 31st.
    return mention.nearest(existing_dates(date_in_month, range(-2, 3)))


# Months


@rules.register(rf"{YEAR}-(?P<month>0[1-9]|1[0-2])", rf"(?P<month>0[1-9]|1[0-2])[/.]{YEAR}", clue=FIGURES)
def read_numbered_month(mention: DateMention) -> When:
    """Read "2027-03" and "03/2027"."""
    return When(int(mention["year"]), _month_number(mention))


@rules.register(rf"{MONTH_NAME}{WHICH_YEAR}", rf"(?P<step>{STEP}) {MONTH_NAME}(?! \d{{4}})", clue=MONTH)
def read_named_month(mention: DateMention) -> When | None:
    """Read "in June", "August 2027" and "next March"."""
    is_doubtful = mention["month"] in DOUBTFUL_MONTHS and not mention["year"] and not _is_likely_month(mention)
    if is_doubtful and not _context_shows_a_month(mention):
        return None
    return _month_in_its_year(mention)


def _month_in_its_year(mention: DateMention) -> When:
    """Return the month in the year that is named, or else in the nearest one."""
    return mention.in_its_year(lambda year: When(year, _month_number(mention)))


def _is_likely_month(mention: DateMention) -> bool:
    """Return whether an abbreviation such as "Feb" is a month even without a cue."""
    if mention["month"] not in LIKELY_MONTHS or not mention.written("month").istitle():
        return False
    if mention["month"] == "sept" and mention.language == "fr":
        return False  # seven
    return not mention.precedes_written(f"{NAME_FOLLOWS}|'s")


def _context_shows_a_month(mention: DateMention) -> bool:
    """Return whether the words around "May" or "August" make it a month, and no name or verb."""
    if mention.step is None and not mention.follows(MONTH_CUE):
        return False
    if _is_everyday_word(mention) and not mention.follows(r"\bin "):
        return False
    if mention.follows(r"\b(?:by|after|before) ") and mention.precedes_written(NAME_FOLLOWS):
        return False  # "a letter by August Meier"
    return not mention.precedes("'s")


# Ends of periods, and years in two digits


@rules.register(
    rf"{END}[ -]{OF}?(?:(?:{MONTH_NAME}|{QUARTER}){WHICH_YEAR})",
    rf"{END} {OF}?(?:(?:{UNITS['year']}) )?{YEAR}",
    clue=END,
)
def read_end_of_named_period(mention: DateMention) -> When:
    """Read "end of November", "end of Q2" and "Ende 2027" as the last day of that period."""
    if mention["month"]:
        last_month = _month_number(mention)
    elif mention["q"] or mention["nth"]:
        last_month = 3 * _quarter_number(mention)
    else:
        last_month = 12
    return mention.in_its_year(lambda year: last_day_of(When(year, last_month)))


@rules.register(rf"(?P<end>{END}[ -]{OF}?)?{MONTH_NAME}(?: |(?=')){SHORT_YEAR}", clue=MONTH)
def read_month_of_short_year(mention: DateMention) -> When | None:
    """Read "Sept '27", "in Sept 27" and "Ende März 28"."""
    if _is_everyday_word(mention) or not _is_short_year(mention):
        return None
    month = When(mention.full_year(), _month_number(mention))
    figure = int(mention["year"])
    could_be_day = figure <= 31 and not mention["apostrophe"] and not _is_foreign(mention)
    if mention["end"]:
        if could_be_day and figure == month.last_day.day:
            return None  # "End of March 31" repeats the day.
        return last_day_of(month)
    if could_be_day and not mention.follows(r"\bin "):
        return None
    return month


@rules.register(rf"(?:{END}|year[ -]end|jahresende)(?: of)? {SHORT_YEAR}", clue=END)
def read_end_of_short_year(mention: DateMention) -> When | None:
    """Read "bis Ende 28"."""
    is_age = mention["year"].endswith("0") and not mention.follows(DAY_CUE)  # "Sie ist Ende 30."
    is_english_word = mention.words.startswith("fine") and mention.language != "it"
    if is_age or is_english_word or not _is_short_year(mention):
        return None
    return last_day_of(When(mention.full_year()))


@rules.register(rf"{END}[ -]{OF}?{QUARTER}[ /]{SHORT_YEAR}", clue=END)
def read_end_of_quarter_of_short_year(mention: DateMention) -> When | None:
    """Read "end Q1 27"."""
    if not _is_short_year(mention):
        return None
    return read_end_of_named_period(mention)


def _is_short_year(mention: DateMention) -> bool:
    """Return whether two digits are a year. They are if it is near, and if they count nothing."""
    if mention["apostrophe"]:
        return True
    years_ahead = mention.full_year() - mention.today.year
    most_years_back = SHORT_YEAR_REACH if mention.looks_back else RECENT_YEARS
    if not -most_years_back <= years_ahead <= SHORT_YEAR_REACH:
        return False
    if mention.precedes(NOTHING_COUNTED):
        return True
    # A German noun would have a capital, in the next word or after an adjective.
    return mention.language == "de" and mention.precedes_written(r" [a-zäöü]+\b(?! [A-ZÄÖÜ])")


# Seasons, quarters and halves. A `When` cannot hold them, so each gives only its year.


@rules.register(rf"(?:{SEASON}|{QUARTER}|h[12]|t[1-4])[ /]{OF}?{YEAR}", clue=r"\d{4}")
def read_part_of_year(mention: DateMention) -> When:
    """Read "spring 2028", "Q2 2027" and "H1/2027"."""
    return When(int(mention["year"]))


@rules.register(rf"(?:{SEASON}|{QUARTER}|h[12])(?:[ /]|(?=')){SHORT_YEAR}", r"[1-4]q(?P<year>\d\d)", clue=r"\d\d")
def read_part_of_short_year(mention: DateMention) -> When | None:
    """Read "spring 27", "Q1 27" and "1Q27"."""
    if _is_english_estate(mention) or not _is_short_year(mention):
        return None
    return When(mention.full_year())


@rules.register(
    rf"(?:{SEASON}|{QUARTER}) {OF}?(?P<step>{STEP}) (?:{UNITS['year']})",
    rf"(?:{DEADLINE_CUE}|{EVENT_CUE}|(?:in|in the|expected|im|au|nel|en|per) ){QUARTER}"
    rf"(?![ /]'?\d| {OF}?(?:{STEP}|\d))",  # No year follows.
    clue=rf"q[1-4]|quart|qtr|trimestre|{any_of(SEASONS)}",
)
def read_quarter_without_year(mention: DateMention) -> When | None:
    """Read "Q2 next year" and "spring next year", and "in Q3" as the nearest such quarter."""
    if mention.step is not None:
        return When(mention.today.year + mention.step)
    if mention.precedes(r" (?:of|hour|century)\b"):
        return None
    first_month = 3 * _quarter_number(mention) - 2
    return _year_of_three_months(mention, first_month)


@rules.register(
    rf"(?:(?P<deadline>{DEADLINE_CUE})|(?:in the|in|im|au|en) ){SEASON}"
    rf"(?![ /]'?\d| {OF}?(?:{STEP}|\d))",  # No year follows.
    clue=any_of(SEASONS),
)
def read_season_without_year(mention: DateMention) -> When | None:
    """Read "by the autumn" and "in spring"."""
    if _is_english_estate(mention):
        return None
    first_month = SEASONS[mention["season"]]
    if first_month == SEASONS["summer"] and not mention["deadline"]:
        return None  # "In summer" mostly tells of a habit.
    if mention.follows(r"\b(?:always|usually|immer|jeweils|meist\w*|toujours|sempre)\b[^.]{0,30}"):
        return None
    return _year_of_three_months(mention, first_month)


@rules.register(rf"(?P<step>{STEP}) ?{SEASON}", rf"{SEASON} (?P<step_behind>{STEP_BEHIND})", clue=any_of(SEASONS))
def read_neighbouring_season(mention: DateMention) -> When | None:
    """Read "next summer", "this autumn" and "l'été dernier"."""
    if mention["season"] == "estate" and mention["step"] in ("this", "next", "last"):
        return None
    first_month = SEASONS[mention["season"]]
    has_begun = mention.today.month >= first_month
    is_over = mention.today.month >= first_month + 3
    year = mention.today.year
    if mention.step in (1, 2) and has_begun:
        year += 1
    if mention.step == 2:
        year += 1
    if mention.step == -1 and not is_over:
        year -= 1
    return When(year)


def _is_english_estate(mention: DateMention) -> bool:
    """Return whether "estate" is the English word. The Italian summer has an article: "l'estate"."""
    return mention["season"] == "estate" and "'" not in mention.words and not mention.follows("l'")


def _year_of_three_months(mention: DateMention, first_month: int) -> When:
    """Return the year in which a quarter or a season comes next, or came last. The present one counts as both."""
    today = mention.today
    has_begun = today.month >= first_month
    is_over = today.month >= first_month + 3
    if mention.looks_back and not has_begun:
        return When(today.year - 1)
    if not mention.looks_back and is_over:
        return When(today.year + 1)
    return When(today.year)
