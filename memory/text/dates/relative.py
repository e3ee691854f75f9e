"""Reads dates that are counted from the day of writing: `tomorrow`, `next Friday`, `in two weeks`, `year end`.

`DateMention` explains the groups that the patterns share, and `Reader` what a rule may return.
"""

from datetime import date, timedelta

from memory.text.counts_and_units import PERCENT
from memory.text.dates.calendar_words import (
    END,
    OF,
    STEP,
    STEP_BEHIND,
    UNIT,
    UNITS,
    WEEKDAY,
    WEEKDAYS,
    WITHIN,
    number_by_phrase,
    numbered,
)
from memory.text.dates.mention import DateMention, DateRules, last_day_of, month_after
from memory.text.number_and_scale_words import NOTHING_COUNTED, WORDS, Kind
from memory.text.plain_spelling import any_of, before, quick_any_of, spaced
from memory.text.values import When

# The English abbreviations have three letters or more, and the German ones two.
SHORT_WEEKDAYS = numbered("mon mo", "tue tues di", "wed mi", "thu thur thurs do", "fri fr", "sat sa", "sun")
# Each word by its distance from today, in days.
NEAR_DAYS = number_by_phrase(
    {
        -2: "day before yesterday, vorgestern, avant hier, l'altro ieri, altroieri, vorgeschter, anteayer",
        -1: "yesterday, last night, gestern, hier, hier soir, hier matin, ieri, geschter, ayer",
        0: "today, tonight, this morning, this afternoon, this evening, heute, aujourd'hui, ce matin, ce soir, oggi, "
        "stamattina, stasera, heut, hut, hutt, hoy, esta manana, esta tarde, esta noche",
        1: "tomorrow, morgen, demain, domani, domattina, morn, manana",
        2: "day after tomorrow, ubermorgen, uebermorgen, apres demain, dopodomani, ubermorn, pasado manana",
    }
)


rules = DateRules()

# A weekday, which German may join to a time of day: "Freitagabend".
DAY_NAME = rf"(?P<weekday>{WEEKDAY})(?:morgen|vormittag|mittag|nachmittag|abend)?"
# "Next week", "la semaine prochaine".
WHICH_WEEK = rf"(?:(?P<step>{STEP}) (?:{UNITS['week']})|(?:la )?(?:{UNITS['week']}) (?P<step_behind>{STEP_BEHIND}))"
# A figure, or one or two words that may be a number, up to the unit that they count.
COUNT = r"(?P<count>\d{1,3}|[a-zß]{1,20}(?:[ -][a-z]{2,9})??)(?:[ ']|(?<=\d))"
DAYS_IN = {"day": 1, "week": 7, "fortnight": 14}
MONTHS_IN = {"month": 1, "quarter": 3}
FRIDAY = 5  # as `date.isoweekday` counts
# The abbreviations for the end of a period, each with its unit.
ABBREVIATED_ENDS = {"ye": "year", "eoy": "year", "eoq": "quarter", "eom": "month", "eow": "week"}
# How the German words before a short weekday begin.
GERMAN_BEGINNINGS = ("bis", "am", "ab", "nach", "naech", "dies", "letz", "komm")


# Days near today


@rules.register(rf"(?P<word>{quick_any_of(NEAR_DAYS)})")
def read_near_day(mention: DateMention) -> When | None:
    """Read "today", "tomorrow" and "the day before yesterday"."""
    if _is_another_word(mention):
        return None
    days = NEAR_DAYS[spaced(mention["word"])]
    return When.of(mention.today + timedelta(days=days))


def _is_another_word(mention: DateMention) -> bool:
    """Return whether the word for a day means "here", "morning" or "hat", or is a name."""
    match mention["word"]:
        case "hier":
            return mention.language != "fr"
        case "morgen":
            return _is_morning(mention)
        case "morn":
            return mention.follows(r"\b(?:the|this|every|tomorrow|\w+day|mon|tues?|wed|thurs?|fri) ")
        case "manana":
            return mention.follows(r"\b(?:la|una|cada) ")
        case "hut" | "hutt":
            return not mention.written("word").lower().startswith("hü")
        case "hoy":
            is_surname = mention.written("word").istitle() and mention.follows(r"\w ")
            return is_surname or mention.precedes(" en dia")  # "nowadays"
    return False


def _is_morning(mention: DateMention) -> bool:
    """Return whether the German "Morgen" means the morning, and not tomorrow."""
    if mention.follows(rf"\b(?:guten|schonen|am|heute|gestern|den|einen|{WEEKDAY}) "):
        return True
    if not mention.written("word").istitle():
        return False
    # The noun has a capital. So has the adverb in "Morgen fliege ich", where a verb follows.
    opens_sentence = before(r"(?:\A|[.!?:\n])\s*", mention.text, mention.match.start())
    verb_follows = mention.precedes_written(r" (?!zusammen|allerseits|miteinander|liebe)[a-zäöü]")
    return not (opens_sentence and verb_follows)


# Weekdays


@rules.register(rf"(?:(?P<step>{STEP}) )?{DAY_NAME}(?: (?P<step_behind>{STEP_BEHIND}))?", clue=WEEKDAY)
def read_weekday(mention: DateMention) -> When | None:
    """Read "Friday", "next Friday" and "venerdì scorso"."""
    if mention.step is None and mention.follows(r"\b(?:le|il|la) "):
        return None  # "Le lundi" is every Monday.
    if mention.precedes(r" (?:of|in|des|du|del) (?:the |each |every )?(?:month|monats|mois|mese)\b"):
        return None  # "the last Friday of the month"
    if mention["weekday"] == "domingo" and mention.written("weekday").istitle():
        return None  # a name
    return _nearest_weekday(mention, WEEKDAYS[mention["weekday"]])


@rules.register(
    rf"(?:(?P<step>{STEP})|by|on|until|till|before|bis|am|ab) (?P<short>{any_of(SHORT_WEEKDAYS)})(?![.,]? ?\d|['-])",
    clue=rf"\s{any_of(SHORT_WEEKDAYS)}\b",
)
def read_short_weekday(mention: DateMention) -> When | None:
    """Read "by Thu" and "bis Fr.", but not "bis Fr. Meier" or "on Sun Life"."""
    if mention["short"] == "fr":
        name_follows = mention.precedes_written(r"\.? [A-ZÄÖÜ]\w")
    else:
        name_follows = mention.precedes_written(r" [A-Z]\w")
    if name_follows or not mention.written("short").istitle():
        return None
    has_german_cue = mention.words.startswith(GERMAN_BEGINNINGS)
    is_german_weekday = len(mention["short"]) == 2
    if has_german_cue != is_german_weekday:
        return None  # "By Mo" names a person.
    return _nearest_weekday(mention, SHORT_WEEKDAYS[mention["short"]])


@rules.register(rf"{DAY_NAME} (?:in einer woche|in acht tagen|en huit|week(?! ?\d| commencing| of))", clue=WEEKDAY)
def read_weekday_a_week_later(mention: DateMention) -> When:
    """Read "Friday week" and "Freitag in einer Woche"."""
    coming = _nearest_weekday(mention, WEEKDAYS[mention["weekday"]])
    return _a_week_after(coming)


@rules.register(rf"{DAY_NAME},? {OF}?{WHICH_WEEK}", rf"{WHICH_WEEK},? (?:on |am )?{DAY_NAME}", clue=WEEKDAY)
def read_weekday_of_week(mention: DateMention) -> When:
    """Read "Friday next week" and "nächste Woche Freitag"."""
    return _day_of_week(mention.today, WEEKDAYS[mention["weekday"]], weeks_ahead=mention.step or 0)


def _nearest_weekday(mention: DateMention, weekday: int) -> When:
    """Return the day that a weekday stands for. It is today only after "this"."""
    candidates = []
    for weeks_ahead in (-1, 0, 1):
        day = _day_of_week(mention.today, weekday, weeks_ahead=weeks_ahead)
        if day.last_day != mention.today or mention.step == 0:
            candidates.append(day)
    nearest = mention.nearest(candidates)
    if mention.step == 2 or mention.follows(r"\ba week (?:on|from) "):
        return _a_week_after(nearest)
    return nearest


def _day_of_week(today: date, weekday: int, *, weeks_ahead: int) -> When:
    """Return a weekday of this week, or of the week that lies so many weeks ahead."""
    return When.of(today + timedelta(days=weekday - today.isoweekday(), weeks=weeks_ahead))


def _a_week_after(day: When) -> When:
    return When.of(day.last_day + timedelta(weeks=1))


# Distances in time


@rules.register(
    # "in about two weeks"
    rf"{WITHIN} (?:about |etwa |oppe |ca\. |environ |circa |unos |~)?{COUNT}(?P<unit>{UNIT})",
    # "vor drei Tagen"
    rf"(?P<ago>vor|il y a|hace) (?:etwa |oppe |ca\. |environ |unos )?{COUNT}(?P<unit>{UNIT})",
    # "three days ago", "two years from now"
    rf"(?P<count>\d{{1,3}}|(?:(?:twenty|thirty|forty|fifty) )?[a-z-]{{1,20}})[ ']"
    rf"(?P<unit>{UNIT}) (?:(?P<ago>ago|fa)|from now)",
    clue=rf"{UNIT}\b",
)
def read_distance(mention: DateMention) -> When | None:
    """Read a number of days, weeks, months or years from today."""
    count = _whole_number(mention["count"])
    if count is None:
        return None
    if mention["ago"]:
        count = -count
    elif count == 1 and mention.follows(rf"(?:{PERCENT}|\ba (?:third|quarter|fifth)) "):
        return None  # "Twenty percent in a year" is a rate.
    if mention.unit in DAYS_IN:
        return When.of(mention.today + timedelta(days=count * DAYS_IN[mention.unit]))
    return _period_from_today(mention, count)


def _whole_number(written: str) -> int | None:
    """Return the value of a figure, an article or a word for a whole number below a hundred."""
    if written.isdecimal():
        return int(written)
    meaning = WORDS.get(spaced(written))
    if meaning is None or meaning.kind not in (Kind.SMALL, Kind.ONE, Kind.ARTICLE):
        return None
    if meaning.value % 1:
        return None  # "anderthalb"
    return int(meaning.value)


@rules.register(r"(?:in|within) ~?(?P<count>\d\d?)y", clue=r"\dy")
def read_abbreviated_years(mention: DateMention) -> When | None:
    """Read "in 10y", but not the term in "in 10y Treasuries"."""
    if not mention.precedes(NOTHING_COUNTED):
        return None
    return When(mention.today.year + int(mention["count"]))


@rules.register(r"(?:the )?year after next", clue="after")
def read_year_after_next(mention: DateMention) -> When:
    """Read "the year after next"."""
    return When(mention.today.year + 2)


@rules.register(
    rf"(?P<step>{STEP}) ?(?P<unit>year|yr|j[ao]hr|jaar|jahres|annee|ann?o|month|mth|monats?|monet|mois|mese?)",
    rf"(?P<unit>an|annee|ann?o|mois|mese?) (?P<step_behind>{STEP_BEHIND})",
    clue=STEP,
)
def read_neighbouring_period(mention: DateMention) -> When | None:
    """Read "next month", "this year" and "l'an dernier"."""
    begins_with_last = mention.step == -1 and mention["step"]
    if begins_with_last and mention.follows(r"\b(?:the|my|his|her|their|our|le|la) "):
        return None  # "Over the last year" is a span, and "her last year" at school is no calendar year.
    return _period_from_today(mention, mention.step or 0)


def _period_from_today(mention: DateMention, count: int) -> When:
    """Return the month or year that lies so many of the mention's units ahead. A quarter gives only its year."""
    if mention.unit == "year":
        return When(mention.today.year + count)
    month = month_after(mention.today, count * MONTHS_IN[mention.unit])
    if mention.unit == "quarter":
        return When(month.year)
    return month


# Ends of periods


@rules.register(
    # "end of next month", "fin de l'année prochaine"
    rf"{END} {OF}?(?:(?P<step>{STEP}) ?)?(?P<unit>{UNIT})(?: (?P<step_behind>{STEP_BEHIND})| (?P<year>20\d\d))?",
    # "year-end 2027"
    rf"(?:(?P<step>{STEP}) )?(?P<unit>year|quarter|month)[ -]end(?: (?P<year>20\d\d))?",
    # "Jahresende"
    r"(?P<unit>jahres|quartals|monats)(?:ende|andi)(?: (?P<year>20\d\d))?",
    clue="end|andi|fin",
)
def read_end_of_period(mention: DateMention) -> When | None:
    """Read the end of a week, a month, a quarter or a year as its last day."""
    if mention.words in ("fine settimana", "fin de semana"):
        return None  # the weekend
    return _last_day_of_unit(mention, mention.unit)


@rules.register(
    rf"(?P<short>{any_of(ABBREVIATED_ENDS)})(?:(?<=y|e) ?'?(?P<year>(?:20)?[2-4]\d))?",
    clue=r"\b(?:ye|eo)",
)
def read_abbreviated_end(mention: DateMention) -> When | None:
    """Read "EOM", "YE" and "YE27". Only the end of a year can have a year after it."""
    if mention["short"] == "ye" and not mention.written("short").isupper():
        return None
    return _last_day_of_unit(mention, ABBREVIATED_ENDS[mention["short"]])


def _last_day_of_unit(mention: DateMention, unit: str) -> When | None:
    """Return the last day of the year, quarter, month or working week that is meant. "End of the day" is no date."""
    today = mention.today
    if mention.step is not None:
        step = mention.step
    elif mention.looks_back:
        step = -1
    else:
        step = 0

    match unit:
        case "year" if mention["year"]:
            return last_day_of(When(2000 + int(mention["year"][-2:])))
        case "year":
            return last_day_of(When(today.year + step))
        case "quarter":
            months_left = -today.month % 3
            return last_day_of(month_after(today, months_left + 3 * step))
        case "month":
            return last_day_of(month_after(today, step))
        case "week":
            is_weekend = today.isoweekday() > FRIDAY
            if is_weekend and mention.step is None:
                step += 1
            return _day_of_week(today, FRIDAY, weeks_ahead=step)
    return None


# Calendar weeks


@rules.register(r"(?:kw|cw|kalenderwoche|calendar week) ?(?P<week>[0-5]?\d)(?![/-]| 20\d\d)", clue="[kc]w|alend")
def read_calendar_week(mention: DateMention) -> When | None:
    """Read "KW 20" as the month of that week, unless its working days lie in two."""

    def friday_in(year: int) -> When:
        return When.of(date.fromisocalendar(year, int(mention["week"]), FRIDAY))

    friday = mention.in_its_year(friday_in)
    began_in_month_before = friday.last_day.day < FRIDAY
    if began_in_month_before:
        return None
    return When(friday.year, friday.month)
