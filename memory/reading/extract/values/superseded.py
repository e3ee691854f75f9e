"""Holds what choosing an amount and choosing a date share: which values a correction has superseded."""

from collections.abc import Callable
from typing import NamedTuple

from memory.text.plain_spelling import before, flatten
from memory.text.values import Found, T

# "Instead of 2m", "statt 8 Mio.": the value that follows is the old one.
SUPERSEDED = (
    r"\b(?:instead of|rather than|not|previously|no longer|up from|down from|statt|anstatt|anstelle|nicht(?: mehr)?"
    r"|bisher|au lieu d[eu]s?|plutot qu[e']|non|pas|invece d\w+|anziche)"
    r"(?: (?:the|der|den|die|des|am|le|les|il|on|by|in))?\W*"
)
# Each of these patterns stands just before a value. In "from 2m to 2.6m", the first value is the old one.
FROM = r"\b(?:from|von|vom|de|du|da|dal)(?: the)? "
TO = r"\b(?:to|auf|zum|a|au|al)(?: (?:the|den))? "
PART_OF_IT = r"\b(?:of which|davon|wovon|dont|di cui)\b[\w' ]{0,20}"  # the sum before it is the whole
QUOTED_WEIGHT = 0.4  # lost by a figure of the question, against that of the answer
Rate = Callable[[int, int], float]


class RatedText(NamedTuple):
    """One stretch of a statement, with the tagger's view of the figures in it."""

    text: str
    is_quoted: bool = False
    rate: Rate = lambda start, end: 0.0  # the chance that these letters are the fact's own amount or date


def values_in_force(text: str, values: list[Found[T]]) -> list[Found[T]]:
    """Return the values that the text does not mark as old ones or parts, or all of them if that would leave none."""
    flat = flatten(text)
    marks_an_old_value = f"{SUPERSEDED}|{PART_OF_IT}"
    if any(before(TO, flat, value.start) for value in values[1:]):
        marks_an_old_value = f"{marks_an_old_value}|{FROM}"
    current = [value for value in values if not before(marks_an_old_value, flat, value.start)]
    return current or values
