"""Dates counted from the day of writing: `tomorrow`, `next Friday`, `in two weeks`, `year end`."""

from datetime import date, timedelta

from memory.facts.date_mention import Mention, Rules, end_of, months_from
from memory.facts.date_words import (
    DEADLINE_CUE,
    END,
    NEAR_DAYS,
    OF,
    SHORT_WEEKDAYS,
    STEP,
    STEP_BEHIND,
    UNIT,
    UNITS,
    WEEKDAY,
    WEEKDAYS,
)
from memory.facts.letters import after, any_of, before, language_at, spaced
from memory.facts.money_words import PERCENT
from memory.facts.number_words import NOTHING_COUNTED, WORDS, quick_any_of
from memory.facts.values import When

rules = Rules()

DAY_NAME = rf"(?P<weekday>{WEEKDAY})(?:morgen|vormittag|mittag|nachmittag|abend)?"
WEEK = rf"(?:(?P<step>{STEP}) (?:{UNITS['week']})|(?:la )?(?:{UNITS['week']}) (?P<step_behind>{STEP_BEHIND}))"
COUNT = r"(?P<count>\d{1,3}|[a-zß]{1,20}(?:[ -][a-z]{2,9})??)(?:[ ']|(?<=\d))"
ANY_UNIT = rf"{UNIT}\b"
DAYS_IN = {"day": 1, "week": 7, "fortnight": 14}
MONTHS_IN = {"month": 1, "quarter": 3}
COUNTS = {word: int(value) for word, (part, value) in WORDS.items() if part in "nai" and value == int(value)}
FRIDAY = 5
ENDS = {"ye": "year", "eoy": "year", "eoq": "quarter", "eom": "month", "eow": "week"}


def _weekday(today: date, weekday: int, *, weeks: int) -> When:
    return When.of(today + timedelta(days=weekday - today.isoweekday(), weeks=weeks))


@rules.reading(rf"(?P<word>{quick_any_of(NEAR_DAYS)})")
def near_day(mention: Mention) -> When | None:
    if _is_another_word(mention):
        return None
    return When.of(mention.today + timedelta(days=NEAR_DAYS[spaced(mention["word"])]))


def _is_another_word(mention: Mention) -> bool:
    """Return whether the word for a day means "here", "morning" or "hat", or is a name."""
    match mention["word"]:
        case "hier":
            return language_at(mention.text, mention.match.start()) != "fr"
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
            return is_surname or mention.precedes(" en dia")
    return False


def _is_morning(mention: Mention) -> bool:
    """The noun has a capital. So has the adverb in "Morgen fliege ich", where a verb follows."""
    if mention.follows(rf"\b(?:guten|schonen|am|heute|gestern|den|einen|{WEEKDAY}) "):
        return True
    opens_sentence = before(r"(?:\A|[.!?:\n])\s*", mention.text, mention.match.start())
    goes_on = after(r" (?!zusammen|allerseits|miteinander|liebe)[a-zäöü]", mention.text, mention.match.end())
    return mention.written("word").istitle() and not (opens_sentence and goes_on)


@rules.reading(rf"(?:(?P<step>{STEP}) )?{DAY_NAME}(?: (?P<step_behind>{STEP_BEHIND}))?", clue=WEEKDAY)
def weekday(mention: Mention) -> When | None:
    if mention.step is None and mention.follows(r"\b(?:le|il|la) "):
        return None  # "Le lundi" is every Monday.
    if mention.precedes(r" (?:of|in|des|du|del) (?:the |each |every )?(?:month|monats|mois|mese)\b"):
        return None
    if mention["weekday"] == "domingo" and mention.written("weekday").istitle():
        return None  # a name
    return _nearest_weekday(mention, WEEKDAYS[mention["weekday"]])


@rules.reading(
    rf"(?:(?P<step>{STEP})|by|on|until|till|before|bis|am|ab) (?P<short>{any_of(SHORT_WEEKDAYS)})(?![.,]? ?\d|['-])",
    clue=rf"\s{any_of(SHORT_WEEKDAYS)}\b",
)
def short_weekday(mention: Mention) -> When | None:
    """Read "by Thu" and "bis Fr.", but not "bis Fr. Meier" or "on Sun Life"."""
    name = after(r"\.? [A-ZÄÖÜ]\w" if mention["short"] == "fr" else r" [A-Z]\w", mention.text, mention.match.end())
    if name or not mention.written("short").istitle():
        return None
    german = mention.match[0].startswith(("bis", "am", "ab", "nach", "naech", "dies", "letz", "komm"))
    if german != (len(mention["short"]) == 2):
        return None  # "By Mo" names a person.
    return _nearest_weekday(mention, SHORT_WEEKDAYS[mention["short"]])


def _nearest_weekday(mention: Mention, number: int) -> When:
    days = [_weekday(mention.today, number, weeks=weeks) for weeks in (-1, 0, 1)]
    found = mention.nearest(day for day in days if mention.step == 0 or day.last_day != mention.today)
    week_later = mention.step == 2 or mention.follows(r"\ba week (?:on|from) ")
    return When.of(found.last_day + timedelta(weeks=week_later))


@rules.reading(rf"{DAY_NAME} (?:in einer woche|in acht tagen|en huit|week(?! ?\d| commencing| of))", clue=WEEKDAY)
def weekday_a_week_later(mention: Mention) -> When:
    coming = _nearest_weekday(mention, WEEKDAYS[mention["weekday"]])
    return When.of(coming.last_day + timedelta(weeks=1))


@rules.reading(rf"{DAY_NAME},? {OF}?{WEEK}", rf"{WEEK},? (?:on |am )?{DAY_NAME}", clue=WEEKDAY)
def weekday_of_week(mention: Mention) -> When:
    return _weekday(mention.today, WEEKDAYS[mention["weekday"]], weeks=mention.step or 0)


@rules.reading(
    rf"(?:in|within|innert|innerhalb von|binnen|dans(?: les)?|d'ici|sous|tra|fra|entro|dentro de) "
    rf"(?:about |etwa |oppe |ca\. |environ |circa |unos |~)?{COUNT}(?P<unit>{UNIT})",
    rf"(?P<ago>vor|il y a|hace) (?:etwa |oppe |ca\. |environ |unos )?{COUNT}(?P<unit>{UNIT})",
    rf"(?P<count>\d{{1,3}}|(?:(?:twenty|thirty|forty|fifty) )?[a-z-]{{1,20}})[ ']"
    rf"(?P<unit>{UNIT}) (?:(?P<ago>ago|fa)|from now)",
    clue=ANY_UNIT,
)
def counted(mention: Mention) -> When | None:
    count = int(mention["count"]) if mention["count"].isdecimal() else COUNTS.get(spaced(mention["count"]))
    if count is None:
        return None
    if count == 1 and not mention["ago"] and mention.follows(rf"(?:{PERCENT}|\ba (?:third|quarter|fifth)) "):
        return None  # "Twenty percent in a year" is a rate.
    distance = -count if mention["ago"] else count
    if mention.unit in DAYS_IN:
        return When.of(mention.today + timedelta(days=distance * DAYS_IN[mention.unit]))
    return _period(mention, distance)


@rules.reading(r"(?:in|within) ~?(?P<count>\d\d?)y", clue=r"\dy")
def counted_years(mention: Mention) -> When | None:
    """Read "in 10y", but not the term in "in 10y Treasuries"."""
    if not mention.precedes(NOTHING_COUNTED):
        return None
    return When(mention.today.year + int(mention["count"]))


@rules.reading(r"(?:the )?year after next", clue="after")
def year_after_next(mention: Mention) -> When:
    return When(mention.today.year + 2)


def _period(mention: Mention, distance: int) -> When:
    if mention.unit == "year":
        return When(mention.today.year + distance)
    month = months_from(mention.today, distance * MONTHS_IN[mention.unit])
    return month if mention.unit == "month" else When(month.year)


@rules.reading(
    rf"(?P<step>{STEP}) ?(?P<unit>year|yr|j[ao]hr|jaar|jahres|annee|ann?o|month|mth|monats?|monet|mois|mese?)",
    rf"(?P<unit>an|annee|ann?o|mois|mese?) (?P<step_behind>{STEP_BEHIND})",
    clue=STEP,
)
def neighbouring_period(mention: Mention) -> When | None:
    if mention.step == -1 and mention.follows(r"\b(?:the|my|his|her|their|our|le|la) ") and mention["step"]:
        return None  # "Over the last year" is a span, and "her last year" at school is not 2025.
    return _period(mention, mention.step or 0)


@rules.reading(
    rf"{END} {OF}?(?:(?P<step>{STEP}) ?)?(?P<unit>{UNIT})(?: (?P<step_behind>{STEP_BEHIND})| (?P<year>20\d\d))?",
    rf"(?:(?P<step>{STEP}) )?(?P<unit>year|quarter|month)[ -]end(?: (?P<year>20\d\d))?",
    r"(?P<unit>jahres|quartals|monats)(?:ende|andi)(?: (?P<year>20\d\d))?",
    clue="end|andi|fin",
)
def end_of_period(mention: Mention) -> When | None:
    if mention.match[0] in ("fine settimana", "fin de semana"):  # the weekend
        return None
    return _end_of(mention, mention.unit)


@rules.reading(rf"(?P<short>{any_of(ENDS)})(?:(?<=y|e) ?'?(?P<year>(?:20)?[2-4]\d))?", clue=r"\b(?:ye|eo)")
def abbreviated_end(mention: Mention) -> When | None:
    if mention["short"] == "ye" and not mention.written("short").isupper():
        return None
    return _end_of(mention, ENDS[mention["short"]])


def _end_of(mention: Mention, unit: str) -> When | None:
    today = mention.today
    step = -mention.looks_back if mention.step is None else mention.step
    match unit:
        case "year" if mention["year"]:
            return end_of(When(2000 + int(mention["year"][-2:])))
        case "year":
            return end_of(When(today.year + step))
        case "quarter":
            return end_of(months_from(today, -today.month % 3 + 3 * step))
        case "month":
            return end_of(months_from(today, step))
        case "week":
            weekend = mention.step is None and today.isoweekday() > FRIDAY
            return _weekday(today, FRIDAY, weeks=step + weekend)
    return None


@rules.reading(r"(?:kw|cw|kalenderwoche|calendar week) ?(?P<week>[0-5]?\d)(?![/-]| 20\d\d)", clue="[kc]w|alend")
def calendar_week(mention: Mention) -> When | None:
    """Return the month of a week, unless its working days lie in two."""

    def end_of_week(year: int) -> When:
        return When.of(date.fromisocalendar(year, int(mention["week"]), FRIDAY))

    friday = mention.in_its_year(end_of_week)
    if friday.last_day.day < FRIDAY:
        return None
    return When(friday.year, friday.month)


@rules.reading(
    rf"{DEADLINE_CUE}(?:(?P<christmas>christmas|xmas|weihnachten|wiehnachte?|noel|natale|navidad)"
    r"|easter|ostern|oschtere|paques|pasqua|pascua)(?: (?P<year>20\d\d))?",
    clue="mas|nacht|noel|natal|navid|ster|schter|paq|pas[qc]",
)
def feast(mention: Mention) -> When | None:
    """Return the month of Christmas or Easter. As a deadline, neither means the very day."""
    if mention["christmas"] in ("noel", "natale") and mention.match[0].startswith(("by", "after", "before", "until")):
        return None  # a name
    if mention["christmas"]:
        return mention.in_its_year(lambda year: When(year, 12))
    sunday = mention.in_its_year(lambda year: When.of(_easter(year)))
    return When(sunday.year, sunday.month)


def _easter(year: int) -> date:
    """Return Easter Sunday by Gauss's rule, whose constants hold from 1900 to 2099."""
    to_full_moon = (19 * (year % 19) + 24) % 30
    if to_full_moon >= 28:
        to_full_moon -= 1
    full_moon = date(year, 3, 21) + timedelta(days=to_full_moon)
    return full_moon + timedelta(days=7 - full_moon.isoweekday() % 7)
