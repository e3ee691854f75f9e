"""Finds how often a sum recurs: each month, quarter or year. The patterns are for flattened text."""

import re
from typing import Literal

from memory.text.plain_spelling import flatten

TIMES_A_YEAR = {"month": 12, "quarter": 4, "year": 1}
# The position after a sum, where "pm" means "per month": "25k p.m." and
# "4,500 pm" are sums, unlike "5.30 p.m.".
AFTER_A_SUM = r"(?:(?<=\dk )|(?<=[,']\d{3} )|(?<=\d000 )|(?<=[£$€]\d{3} )|(?<=[£$€]\d{4} ))"
# The position after a slash: "/month", "/ month".
PER = r"(?:(?<=/)|(?<=/ ))"
# The position after a sum and a slash, where one letter is enough: "5'800/m", "80k/J".
SUM_PER = r"(?<=[\dkm.-]/)"
# The ways to say that a sum recurs. The lookarounds rule out "in a month", "a year ago" and "a quarter of".
PERIODS = {
    "month": r"(?<!in )(?:a|per|each|every) (?:month|mth)(?! ago| later)|monthly|mthly|pcm"
    r"|(?:pro|im|jeden?) (?:mon[ae]t|mt)|mon[ae]tlich\w*|mtl|(?:par|chaque|tous les) mois|mensuel\w*"
    r"|(?:al|ogni) mese|mensil\w+|(?:al|por|cada) mes|mensual(?:es|mente)?"
    rf"|{PER}(?:month|mo|mth|mon[ae]t|mte?|mois|mese?)|{SUM_PER}(?:m|mon)|(?=p){AFTER_A_SUM}p[./]? ?m",
    "quarter": r"(?:a|per|each|every) (?:quarter|qtr)(?! of| million| past| to\b)|quarterly|(?:pro|im|jedes) quartal"
    r"|every (?:three|3) months|viertelj(?:ae?|o)hrlich\w*|quartalsweise|(?:par|chaque) trimestre"
    rf"|trimestr(?:iel|al)\w*|(?:al|a|ogni|por|cada) trimestre|{PER}(?:quarter|qtr|quartal|trimestre|trim)|{SUM_PER}q",
    "year": r"(?<!half )(?<!in )(?:a|per|each|every) (?:year|yr)(?! ago| later)|yearly|(?<!semi-)annual(?:ly)?"
    r"|per annum|p\. ?a|(?:pro|im|jedes) j[ao][ah]r(?! \d{4})|j(?:ae?|o)hrlich\w*|(?:par|chaque) an(?:nee)?"
    r"|tous les ans|annuel\w*|(?:all'|l'|ogni |per )anno(?! prossimo| scorso)|annu[oaie]|annual\w+"
    r"|(?:al|por|cada) ano|anual(?:es|mente)?"
    rf"|{PER}(?:year|yr|j[ao]hr|an|annee|ann?o)|{SUM_PER}[jya]|(?=p)(?:{AFTER_A_SUM}|(?<=\dm ))p/?a",
}
# The period of a sum, straight after it.
PERIOD = rf"(?: ?/ ?| )(?:{'|'.join(PERIODS.values())})\b"

Period = Literal["month", "quarter", "year"]

# Most words begin no period, so a look at the first letters spares trying every phrase.
ANY_PERIOD = re.compile(
    r"\b(?=[acejmpqvy]|im |l'|ogni|tous|trim)"
    rf"(?:(?P<month>{PERIODS['month']})|(?P<quarter>{PERIODS['quarter']})|(?P<year>{PERIODS['year']}))\b"
)


def find_period(text: str) -> Period | None:
    """Return how often a sum recurs, by the first words that say so."""
    match = ANY_PERIOD.search(flatten(text))
    if not match:
        return None
    if match["month"]:
        return "month"
    if match["quarter"]:
        return "quarter"
    return "year"
