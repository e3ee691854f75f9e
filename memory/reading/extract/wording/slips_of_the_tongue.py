"""Repairs what a speaker said twice: a figure that was taken back or repeated, and words that were begun again."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from itertools import groupby, pairwise

from memory.text import grammar
from memory.text.dates.finding import find_dates
from memory.text.numbers import find_numerals
from memory.text.plain_spelling import flatten
from memory.text.values import Found, When

# Words that can only take a figure back, and those that may also answer something. "No mortgage" does neither.
SURELY_TAKES_BACK = re.compile(
    r"\b(?:sorry|i mean|i tell a lie|no,? wait|make (?:it|that)|what was it|pardon|enfin non|anzi|cioe"
    r"|ich meine|quatsch|chabis|no,? (?:hang on|aspett[ai])|non,? attendez|ne[ie]n?,? warten?)\b"
)
TAKES_BACK = re.compile(
    r"\b(?:nein|nei|nee|enfin)\b|\bnon?(?:[,.]|$| (?:no|non|i|we|it|it's|that's|they|ca|c'est|facciamo)\b)"
)
NO = grammar.words("nee nei")
# With these, the second figure is that of a further thing: "sorry, I forgot the boat", "and the barn 300,000".
ANOTHER_THING = re.compile(
    r"\b(?:and|plus|another|also|too|forgot|und|noch|auch|dazu|vergess\w+|et|aussi|oubli\w+|e|anche|dimentic\w+)\b"
    r"|\b(?:the|my|our|der|die|mein\w*|unser\w*|le|la|mon|ma|notre) \w+(?: is| was| ist| est)?$"
)
# How many times the one figure may hold the other, after each kind of words.
SURE_SLIP_WITHIN = 5
SLIP_WITHIN = 2
LONGEST_SLIP = 12  # words between the two
LONGEST_UNIT = 2  # words after the first figure, such as "francs a year", before it is taken back
# All that stands between a figure and its repetition.
PAUSE = re.compile(r"[ ,.?]*(?:(?:yes|yeah|so|ja|also|oui|donc|si)\b[ ,.]*)?")
CENTURY = 2000
ANY_DAY = date(2000, 1, 1)  # only where the dates stand matters here
# "900k usd left. sorry 950": the new digits take the place of the old.
CORRECTED_AT_THE_END = re.compile(
    r"(?P<old>\d[\d'.,]*\d|\d)(?P<rest>\D{0,40}?)[.,]? (?:sorry|pardon|i mean|correction|korrektur|anzi)[,:]? "
    r"(?P<new>\d[\d'.,]*\d|\d)\.?$",
    re.IGNORECASE,
)
# Up to three words that are said twice in a row: "I think, I think".
STUTTER = re.compile(r"(?<![\w'’])((?:[^\W\d]+(?:['’]\w+)? ){0,2}[^\W\d]+(?:['’]\w+)?),? \1(?![\w'’])", re.IGNORECASE)
# These can rightly stand twice, as in "nous nous" and "fifty fifty".
DOUBLED_BY_GRAMMAR = {"nous", "vous", "sie", "die", "der", "das", "had", "half", "fifty", "twenty", "very", "si"}
# A little word that is taken up again after a filler: "by, so by my birthday".
TAKEN_UP_AGAIN = re.compile(r"(?i)\b(\w{1,5}), (?:so|well|like|also|enfin|donc|cioè) \1\b")
# A subject that is given up for another: "that's, that just runs", "I'd my advice would be".
ABANDONED = re.compile(
    r"(?i)(?:^|(?<=[.,?] ))(?:and |so |but )?(?:that's|it's|there's|is there|is that|that(?=, you)|das ist|c'est)"
    r"(?: because)?, (?=(?:I|we|you|he|she|it|that|they|there|do|ich|wir|das|je|on)\b)"
    r"|\b(?:I|we)'(?:d|ll),? (?=(?:I|we|my|our)\b)"
    r"|\b(?:I|we)(?:'ve|'m|'re)? (?:\w+ )?(?:a|an|the), (?=(?:I|we)\b)"
    r"|\b(?:ich wollte|je voulais|I was going to)(?: eigentlich)?, (?=(?:also )?(?:ich|wir|je|on|I|we)\b)"
    r"|\b(?:I|we|ich|wir|je|on|nous) (?P<verb>\w+), (?=(?:I|we|ich|wir|je|on|nous) (?P=verb)\b)"
    r"|\b(?P<subject>that)\b[a-z' ]{1,10}, I mean,? (?=(?P=subject)\b)"
)
# A verb that is said again with a new subject: "ten percent is, that's my limit".
VERB_AGAIN = re.compile(r"\b(is|ist|est), (?:that's|it's|das ist|c'est)(?= )")


def without_restarts(speech: str) -> str:
    """Return the speech without the words that the speaker repeated or gave up."""
    speech = STUTTER.sub(_said_once, STUTTER.sub(_said_once, speech))  # a word can come three times
    speech = VERB_AGAIN.sub(r"\1", TAKEN_UP_AGAIN.sub(r"\1", speech))
    return ABANDONED.sub("", speech)


def _said_once(stutter: re.Match[str]) -> str:
    """Return repeated words once, unless grammar doubles them."""
    if stutter[1].lower() in DOUBLED_BY_GRAMMAR:
        return stutter[0]
    return stutter[1]


def with_last_figure_corrected(text: str) -> str:
    """Put a bare figure that follows a "sorry" at the end in the place of the one before it, which has the unit."""
    correction = CORRECTED_AT_THE_END.search(text)
    if not correction or len(correction["old"]) != len(correction["new"]):
        return text
    return text[: correction.start()] + correction["new"] + correction["rest"]


def without_slips(speech: str) -> str:
    """Cut from a misspoken figure to the one that corrects or repeats it: "seventy, no, sorry, eighty thousand"."""
    for _ in range(len(find_numerals(speech)) + 1):
        slip = _first_slip_of_a_date(speech) or _first_slip_of_a_number(speech)
        if not slip:
            break
        start, end = slip
        meant = speech[end:]
        if speech[start].islower():
            meant = meant[0].lower() + meant[1:]
        speech = speech[:start] + meant
    return speech


def _first_slip_of_a_date(speech: str) -> grammar.Span | None:
    """Return where a date begins that the next one takes back or repeats, and where that one begins."""
    dates: Sequence[Found[When]] = find_dates(speech, today=ANY_DAY)
    for first, second in pairwise(dates):
        between = speech[first.end : second.start]
        first_words = grammar.words_in(speech[first.start : first.end])
        second_words = grammar.words_in(speech[second.start : second.end])
        opens_alike = first_words[:2] == second_words[:2] and len(second_words) >= len(first_words)
        if _slip_within(between) or (opens_alike and PAUSE.fullmatch(flatten(between))):
            return first.start, second.start
    return None


def _first_slip_of_a_number(speech: str) -> grammar.Span | None:
    """Return where a number begins that the next one takes back or repeats, and where that one begins."""
    numerals = find_numerals(speech)
    # "The 12th, no, on the 12th I'm away, the 14th": the figure that is taken back can come up again.
    firsts = [next(equal) for _, equal in groupby(numerals, key=lambda numeral: numeral.value)]
    for first, second in pairwise(firsts):
        between = speech[first.end : second.start]
        is_said_again = PAUSE.fullmatch(flatten(between)) and _says_in_full(first.value, second.value)
        if is_said_again or _are_close(first.value, second.value, _slip_within(between)):
            return first.start, second.start
    return None


def _says_in_full(short: Decimal, full: Decimal) -> bool:
    """Return whether the second is the first with its scale or its century, as "nine hundred thousand" after "nine"."""
    return full == short + CENTURY or any(full == short * scale for scale in (1000, 100_000, 1000**2))


def _slip_within(between: str) -> int:
    """Return how far apart two figures may be, if the words between them take the first one back, and else 0."""
    words = between.split()
    if len(words) > LONGEST_SLIP or grammar.proper_names_in(between):
        return 0
    flat = flatten(between).strip()
    found = SURELY_TAKES_BACK.search(flat) or TAKES_BACK.search(flat)
    if not found or len(set(grammar.words_in(flat[: found.start()])) - grammar.LITTLE - NO) > LONGEST_UNIT:
        return 0
    explanation = flat[found.end() :]
    if ANOTHER_THING.search(explanation):
        return 0
    if found.re is SURELY_TAKES_BACK and len(explanation.split()) <= LONGEST_UNIT:
        return SURE_SLIP_WITHIN
    return SLIP_WITHIN


def _are_close(first: Decimal, second: Decimal, within: int) -> bool:
    """Return whether each is less than that many times the other, even if only the second has its scale."""
    return any(second < first * scale * within and first * scale < second * within for scale in (1, 1000, 1000**2))
