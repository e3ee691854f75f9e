"""Checks what a model wrote against the lines that it cites: each name and figure must follow from them."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from itertools import groupby

from memory.reading.language_model.text_sent import LineWindow, ShownLine
from memory.reading.language_model.unsourced_names import foreign_names, meaning_of
from memory.text import grammar
from memory.text.currency_words import CURRENCIES
from memory.text.dates.finding import find_dates
from memory.text.finding_amounts import currency_in, find_amounts, find_percents, is_count, is_year
from memory.text.numbers import Numeral, find_numerals
from memory.text.plain_spelling import flatten
from memory.text.values import Amount, When

# The kinds of doubt, as a card words them.
A_NAME = "a name"
A_FIGURE = "a figure"
A_DATE = "a date"
A_CURRENCY = "a currency"
LARGEST_SHORTHAND = 10_000  # "600 now", after a sum of 900,000
# Words that say that the figures near them are in thousands or millions.
SCALES = {
    1_000: r"thousand|tausend|tuusig|\bmille\b|\bmila\b|\b[tk](?:chf|eur|usd)\b|'000\b",
    1_000_000: r"million|milion|millon|\bmio\b|\bm(?:chf|eur|usd)\b",
}
NEAR_IN_SIZE = 30  # a figure said in short may be this many times more or less than a sum that the item spells out
HALF = re.compile(r"\bhalf|halfte|\bhalb|moitie|\bmeta\b|mitad")
THE_END = r"\b(?:end|ende|andi|fin|fine)\b"
# The words for a part of a period, with the day of a month and the month of a year that they mean.
PARTS_OF_A_PERIOD = {
    r"\b(?:start|beginning|anfang|debut|inizio)\b": (1, 1),
    r"\b(?:mid|middle|mitte|mi|milieu|meta)\b": (15, 6),
    THE_END: (31, 12),
}
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
# These end in "s" and can follow a figure, but are no plural noun that it counts.
ADVERBS = grammar.words("plus less perhaps towards environs moins")
DIGITS = re.compile(r"\d+")


class CitedLines:
    """The lines that one fact cites. The rest of the item can supply a currency or a scale, and nothing else."""

    def __init__(self, cited: Sequence[ShownLine], window: LineWindow) -> None:
        self._cited = cited
        self._window = window
        self._text = "\n".join(line.text for line in cited)
        self._whole = "\n".join([window.item.subject, *(line.text for line in window.lines)])

    def doubts_on(self, words: str) -> list[str]:
        """Return the kinds of thing in the model's words that the source does not bear out."""
        doubts = []
        rest = words
        for found in find_amounts(words):
            doubts += self.doubts_on_amount(found.value)
        for dated in find_dates(words, today=self._cited[-1].passage.said_on):
            if self._bears_out_written_date(words[dated.start : dated.end]):
                rest = rest[: dated.start] + "_" * (dated.end - dated.start) + rest[dated.end :]
            elif DIGITS.search(words, dated.start, dated.end):
                doubts.append(A_DATE)
        if not self._bears_out_numbers(rest):
            doubts.append(A_FIGURE)
        if foreign_names(rest, self._naming_text):
            doubts.append(A_NAME)
        return doubts

    def doubts_on_amount(self, amount: Amount) -> list[str]:
        if not self._bears_out_value(abs(amount.value), is_money=True):
            return [A_FIGURE]
        if amount.currency and amount.currency not in self._currencies_of(amount.value):
            return [A_CURRENCY]
        return []

    def bears_out_date(self, when: When) -> bool:
        """Return whether a cited line gives that date, or a more exact one within it."""
        if any(str(cited).startswith(str(when)) for cited in self._dates):
            return True
        return self._is_part_of_a_period(when) or self._is_spelt_in_parts(when)

    def as_exact_as_said(self, when: When) -> When:
        """Return the last day of a month or year whose end the cited lines name, since "by the end of May" is a day."""
        last_day = When.of(when.last_day)
        if re.search(THE_END, flatten(self._text)) and last_day in self._dates:
            return last_day
        return when

    def _is_part_of_a_period(self, when: When) -> bool:
        """Return whether "mid-January" or "the end of next year" can mean that day or month."""
        flat = flatten(self._text)
        for words, (day, month) in PARTS_OF_A_PERIOD.items():
            if not re.search(words, flat):
                continue
            for period in self._dates:
                is_a_year = not period.month
                is_a_month = period.month and not period.day
                if is_a_month and when == When(period.year, period.month, min(day, period.last_day.day)):
                    return True
                if is_a_year and when.year == period.year and when.month == month:
                    return True
        return False

    def _is_spelt_in_parts(self, when: When) -> bool:
        """Return whether the date's parts stand there in a way that has two readings, as in "March twenty-nine"."""
        if not when.month:
            return False
        numbers = {numeral.value for numeral in self._numerals}
        is_soon = abs((when.first_day - self._cited[-1].passage.said_on).days) < 366
        if when.day and is_soon and re.search(rf"(?<![\d.])0?{when.day}[./]0?{when.month}\b(?![./]?\d)", self._text):
            return True
        names_the_month = MONTHS[when.month - 1] in map(meaning_of, re.findall(r"\w+", self._text))
        return names_the_month and not when.day and when.year % 100 in numbers

    def _bears_out_written_date(self, written: str) -> bool:
        """Return whether the cited lines give this date. Without a year, it can be the next such date or the latest."""
        for past in (False, True):
            for found in find_dates(written, today=self._cited[-1].passage.said_on, past=past):
                if self.bears_out_date(found.value):
                    return True
        return False

    def _bears_out_numbers(self, words: str) -> bool:
        """Return whether every number in the words follows from the cited lines."""
        sums = [range(found.start, found.end) for found in find_amounts(words)]
        rest = words
        for numeral in find_numerals(words):
            is_an_article = numeral.value == 1 and words[numeral.start].isalpha()
            is_money = any(numeral.start in span for span in sums)
            if not is_an_article and not self._bears_out_value(numeral.value, is_money=is_money):
                return False
            rest = rest[: numeral.start] + " " * (numeral.end - numeral.start) + rest[numeral.end :]
        # What is left are telephone numbers, accounts and times.
        for digits in DIGITS.findall(rest):
            if digits.strip("0") and digits.lstrip("0") not in re.sub(r"[\s.'-]", "", self._text):
                return False
        return True

    def _bears_out_value(self, value: Decimal, *, is_money: bool) -> bool:
        """Return whether the cited lines give the value: as it is, as "half", as a year, or in short."""
        if any(numeral.value == value for numeral in self._numerals):
            return True
        if not is_money:
            is_a_half = value in (50, Decimal("0.5")) and HALF.search(flatten(self._text))
            is_a_year = any(cited.year == value for cited in self._dates)
            if is_a_half or is_a_year or value in map(Decimal, DIGITS.findall(self._text)):
                return True
        if any(abs(found.value.value) == value for found in find_amounts(self._text)):
            return True
        return any(self._is_short_for(numeral, value) for numeral in self._shorthands)

    def _is_short_for(self, numeral: Numeral, value: Decimal) -> bool:
        """Return whether "two and a half" can mean 2,500,000, because the item speaks of sums of that size."""
        for scale, words in SCALES.items():
            if numeral.value * scale == value:
                is_near = any(value / NEAR_IN_SIZE <= other <= value * NEAR_IN_SIZE for other in self._sums_in_item)
                return is_near or bool(re.search(words, flatten(self._text)))
        return False

    def _currencies_of(self, value: Decimal) -> set[str]:
        """Return the currency that a cited line gives to that figure, or else any that the item names."""
        priced = set()
        for found in find_amounts(self._text):
            if found.value.value == value and found.value.currency:
                priced.add(found.value.currency)
        if priced:
            return priced
        named = {found.value.currency for found in find_amounts(self._whole)}
        for word in set(re.findall(r"[^\W\d]+|[$€£¥]", self._whole)):
            if flatten(word) in CURRENCIES or len(word) == 4:  # "TCHF"
                named.add(currency_in(word))
        return named

    @cached_property
    def _numerals(self) -> tuple[Numeral, ...]:
        return find_numerals(self._text)

    @cached_property
    def _shorthands(self) -> list[Numeral]:
        """Return the small figures that count nothing, and are no date or percentage."""
        flat = flatten(self._text)
        taken: set[int] = set()
        for percent in find_percents(self._text):
            taken.update(range(percent.start, percent.end))
        for dated in find_dates(self._text, today=self._window.said_on):
            taken.update(range(dated.start, dated.end))
        shorthands = []
        for numeral in self._numerals:
            if is_year(numeral) or is_count(flat, numeral) or numeral.start in taken:
                continue
            if numeral.scale == 1 and numeral.value < LARGEST_SHORTHAND and not self._is_followed_by_a_noun(numeral):
                shorthands.append(numeral)
        return shorthands

    def _is_followed_by_a_noun(self, numeral: Numeral) -> bool:
        """Return whether a noun follows the figure, as in "3 flats" and "drei Wohnungen"."""
        following = re.match(r"[ -]([^\W\d_]+)", self._text[numeral.end :])
        if not following or currency_in(following[1]) or flatten(following[1]) in grammar.LITTLE | ADVERBS:
            return False
        return following[1].endswith("s") or following[1].istitle()

    @cached_property
    def _sums_in_item(self) -> list[Decimal]:
        return [found.value.value for found in find_amounts(self._whole) if found.value.value >= LARGEST_SHORTHAND]

    @cached_property
    def _dates(self) -> set[When]:
        """Return each date that the cited lines can mean, and the days on which they were said."""
        dates = set()
        for said_on, lines in groupby(self._cited, key=lambda line: line.passage.said_on):
            text = " ".join(line.text for line in lines)
            dates.add(When.of(said_on))
            for past in (False, True):
                dates.update(found.value for found in find_dates(text, today=said_on, past=past))
        return dates

    @cached_property
    def _naming_text(self) -> str:
        """Return the text that a name may come from: the subject, those who take part, and the cited passages."""
        item = self._window.item
        cited_passages = {line.excerpt.passage for line in self._cited}
        speakers = []
        cited_texts = []
        for line in self._window.lines:
            if line.passage.speaker not in speakers:
                speakers.append(line.passage.speaker)
            if line.excerpt.passage in cited_passages:
                cited_texts.append(line.text)
        return "\n".join([item.subject, item.advisor, *item.clients, *speakers, *cited_texts])
