"""Dates counted from the day of writing: `tomorrow`, `next Friday`, `in two weeks`, `year end`."""

from datetime import date, timedelta

from memory.facts.date_mention import Mention, Rules, end_of, months_from
from memory.facts.date_words import END, NEAR_DAYS, OF, STEP, STEP_BEHIND, UNIT, UNITS, WEEKDAY, WEEKDAYS
from memory.facts.letters import after, any_of, before, language_at, spaced
from memory.facts.number_words import WORDS
from memory.facts.values import When

rules = Rules()

DAY_NAME = rf"(?P<weekday>{WEEKDAY})(?:morgen|vormittag|mittag|nachmittag|abend)?"
WEEK = rf"(?:(?P<step>{STEP}) (?:{UNITS['week']})|(?:la )?(?:{UNITS['week']}) (?P<step_behind>{STEP_BEHIND}))"
COUNT = r"(?P<count>\d{1,3}|[a-zß]{1,20}(?:[ -][a-z]{2,9})??)[ ']"
DAYS_IN = {"day": 1, "week": 7, "fortnight": 14}
MONTHS_IN = {"month": 1, "quarter": 3}
COUNTS = {word: int(value) for word, (part, value) in WORDS.items() if part in "nai" and value == int(value)}
FRIDAY = 5


def _weekday(today: date, weekday: int, *, weeks: int) -> When:
    return When.of(today + timedelta(days=weekday - today.isoweekday(), weeks=weeks))


@rules.reading(rf"(?P<word>{any_of(NEAR_DAYS)})")
def near_day(mention: Mention) -> When | None:
    if mention["word"] == "hier" and language_at(mention.text, mention.match.start()) != "fr":
        return None
    if mention["word"] == "morgen" and _is_morning(mention):
        return None
    return When.of(mention.today + timedelta(days=NEAR_DAYS[spaced(mention["word"])]))


def _is_morning(mention: Mention) -> bool:
    """The noun has a capital. So has the adverb in "Morgen fliege ich", where a verb follows."""
    if mention.follows(rf"\b(?:guten|schonen|am|heute|gestern|den|einen|{WEEKDAY}) "):
        return True
    opens_sentence = before(r"(?:\A|[.!?:\n])\s*", mention.text, mention.match.start())
    goes_on = after(r" (?!zusammen|allerseits|miteinander|liebe)[a-zäöü]", mention.text, mention.match.end())
    return mention.written("word").istitle() and not (opens_sentence and goes_on)


@rules.reading(rf"(?:(?P<step>{STEP}) )?{DAY_NAME}(?: (?P<step_behind>{STEP_BEHIND}))?")
def weekday(mention: Mention) -> When | None:
    if mention.step is None and mention.follows(r"\b(?:le|il|la) "):
        return None  # "Le lundi" is every Monday.
    if mention.precedes(r" (?:of|in|des|du|del) (?:the |each |every )?(?:month|monats|mois|mese)\b"):
        return None
    days = [_weekday(mention.today, WEEKDAYS[mention["weekday"]], weeks=weeks) for weeks in (-1, 0, 1)]
    found = mention.nearest(day for day in days if mention.step == 0 or day.last_day != mention.today)
    week_later = mention.step == 2 or mention.follows(r"\ba week (?:on|from) ")
    return When.of(found.last_day + timedelta(weeks=week_later))


@rules.reading(rf"{DAY_NAME},? {OF}?{WEEK}", rf"{WEEK},? (?:on |am )?{DAY_NAME}")
def weekday_of_week(mention: Mention) -> When:
    return _weekday(mention.today, WEEKDAYS[mention["weekday"]], weeks=mention.step or 0)


@rules.reading(
    rf"(?:in|within|innert|innerhalb von|binnen|dans|d'ici|tra|fra|entro) (?:about |etwa |ca\. |environ |circa )?"
    rf"{COUNT}(?P<unit>{UNIT})",
    rf"(?P<ago>vor|il y a) (?:etwa |ca\. |environ )?{COUNT}(?P<unit>{UNIT})",
    rf"(?P<count>\d{{1,3}}|(?:(?:twenty|thirty|forty|fifty) )?[a-z-]{{1,20}})[ ']"
    rf"(?P<unit>{UNIT}) (?:(?P<ago>ago|fa)|from now)",
)
def counted(mention: Mention) -> When | None:
    count = int(mention["count"]) if mention["count"].isdecimal() else COUNTS.get(spaced(mention["count"]))
    if count is None:
        return None
    distance = -count if mention["ago"] else count
    if mention.unit in DAYS_IN:
        return When.of(mention.today + timedelta(days=distance * DAYS_IN[mention.unit]))
    return _period(mention, distance)


def _period(mention: Mention, distance: int) -> When:
    if mention.unit == "year":
        return When(mention.today.year + distance)
    month = months_from(mention.today, distance * MONTHS_IN[mention.unit])
    return month if mention.unit == "month" else When(month.year)


@rules.reading(
    rf"(?P<step>{STEP}) ?(?P<unit>year|jahr|jahres|annee|anno|month|monats?|mois|mese)",
    rf"(?P<unit>an|annee|anno|mois|mese) (?P<step_behind>{STEP_BEHIND})",
)
def neighbouring_period(mention: Mention) -> When | None:
    if mention.step == -1 and mention.follows(r"\b(?:the|my|his|her|their|our|le|la) ") and mention["step"]:
        return None  # "Over the last year" is a span, and "her last year" at school is not 2025.
    return _period(mention, mention.step or 0)


@rules.reading(
    rf"{END} {OF}?(?:(?P<step>{STEP}) ?)?(?P<unit>{UNIT})(?: (?P<step_behind>{STEP_BEHIND})| (?P<year>20\d\d))?",
    rf"(?:(?P<step>{STEP}) )?(?P<unit>year|quarter|month)[ -]end(?: (?P<year>20\d\d))?",
    r"(?P<unit>jahres|quartals|monats)ende(?: (?P<year>20\d\d))?",
)
def end_of_period(mention: Mention) -> When | None:
    today = mention.today
    step = -mention.looks_back if mention.step is None else mention.step
    match mention.unit:
        case "year":
            return end_of(When(int(mention["year"] or today.year + step)))
        case "quarter":
            return end_of(months_from(today, -today.month % 3 + 3 * step))
        case "month":
            return end_of(months_from(today, step))
        case "week" if mention.match[0] != "fine settimana":  # the weekend
            weekend = mention.step is None and today.isoweekday() > FRIDAY
            return _weekday(today, FRIDAY, weeks=step + weekend)
    return None
