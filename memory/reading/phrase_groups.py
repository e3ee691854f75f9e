"""Groups an item's phrases into the sentences and clauses that they belong to."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import groupby

from memory.reading.networks.labels import FIELDS, NONE
from memory.reading.networks.tagger import Tagged
from memory.reading.statements import Excerpt
from memory.text.grammar import Span

NO_FACT = FIELDS.index(NONE)  # the first column of `Tagged.fields`, with the chance that a phrase states no fact


def group_phrases(tagged: Tagged, spans_of: Callable[[str], list[Span]]) -> list[list[int]]:
    """Return the numbers of the phrases that start within each span, such as each sentence, of each line."""
    starts_by_line = []
    for line in tagged.lines:
        starts_by_line.append([start for start, _ in spans_of(line.text)])

    def line_and_span(number: int) -> tuple[int, int]:
        phrase = tagged.phrases[number]
        return phrase.line, bisect_right(starts_by_line[phrase.line], phrase.start)

    return [list(numbers) for _, numbers in groupby(range(len(tagged.phrases)), key=line_and_span)]


def excerpts_of(tagged: Tagged, numbers: list[int]) -> list[Excerpt]:
    """Return the stretches of text that the phrases cover. Neighbours on one line make one stretch."""
    excerpts: list[Excerpt] = []
    chosen = set(numbers)
    for number in sorted(chosen):
        phrase = tagged.phrases[number]
        if number - 1 in chosen and excerpts[-1].passage == phrase.line:
            excerpts[-1] = excerpts[-1]._replace(end=phrase.end)
        else:
            excerpts.append(Excerpt(phrase.line, phrase.start, phrase.end))
    return excerpts


def text_of(tagged: Tagged, numbers: list[int]) -> str:
    """Return the words of the phrases as they stand."""
    return " ".join(tagged.lines[line].text[start:end] for line, start, end in excerpts_of(tagged, numbers))


def likeliest_label(tagged: Tagged, numbers: list[int]) -> str:
    """Return the field that the tagger rates highest for the phrases together, given that they state a fact."""
    first = NO_FACT + 1
    totals = tagged.fields[numbers, first:].sum(axis=0)
    return FIELDS[first + int(totals.argmax())]


def by_phrase(units: list[list[int]]) -> dict[int, list[int]]:
    """Return the sentence or clause that each phrase belongs to."""
    unit_of = {}
    for unit in units:
        for number in unit:
            unit_of[number] = unit
    return unit_of
