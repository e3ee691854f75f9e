"""Reads dates that are given by a holiday, such as `before Christmas` and `vor Ostern`."""

from datetime import date, timedelta

from memory.text.dates.calendar_words import DEADLINE_CUE
from memory.text.dates.mention import DateMention, DateRules
from memory.text.values import When

rules = DateRules()


@rules.register(
    rf"{DEADLINE_CUE}(?:(?P<christmas>christmas|xmas|weihnachten|wiehnachte?|noel|natale|navidad)"
    r"|easter|ostern|oschtere|paques|pasqua|pascua)(?: (?P<year>20\d\d))?",
    clue="mas|nacht|noel|natal|navid|ster|schter|paq|pas[qc]",
)
def read_feast(mention: DateMention) -> When | None:
    """Read "before Christmas" and "vor Ostern" as the feast's month. As a deadline, neither means the very day."""
    has_english_cue = mention.words.startswith(("by", "after", "before", "until"))
    if has_english_cue and mention["christmas"] in ("noel", "natale"):
        return None  # a name
    if mention["christmas"]:
        return mention.in_its_year(lambda year: When(year, 12))
    sunday = mention.in_its_year(_easter_sunday)
    return When(sunday.year, sunday.month)


def _easter_sunday(year: int) -> When:
    """Return Easter Sunday by Gauss's rule, whose constants hold from 1900 to 2099."""
    days_to_full_moon = (19 * (year % 19) + 24) % 30
    if days_to_full_moon >= 28:
        days_to_full_moon -= 1
    full_moon = date(year, 3, 21) + timedelta(days=days_to_full_moon)
    days_to_sunday = 7 - full_moon.isoweekday() % 7
    return When.of(full_moon + timedelta(days=days_to_sunday))
