"""Takes a statement apart for comparing: its words' vectors, and the names and figures that vectors miss."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple, Self

import numpy as np

from memory.reading.networks.encoder import Encoded, Vector
from memory.reading.networks.heads import normalise
from memory.reading.networks.labels import FIELDS, NONE, TRAITS
from memory.reading.networks.tagger import Tagged, chances
from memory.reading.ordinary_words import german_nouns
from memory.reading.proper_names import MEASURES, named_in, rare_words_in
from memory.text import grammar
from memory.text.countries import countries_named_in, find_countries
from memory.text.dates.finding import find_dates
from memory.text.finding_amounts import find_amounts
from memory.text.folding import fold
from memory.text.fractions import find_fractions
from memory.text.numbers import find_numbers
from memory.text.recurring_sums import TIMES_A_YEAR, find_period
from memory.text.values import Amount, When

# What a new statement does to one kind of value in a stored one.
Verdict = Literal["equal", "unequal", "added", "dropped", "absent"]
YEAR = re.compile(r"(?:19|20)\d\d")
SHARED_SENSE = 0.6  # how much of its sentence's vector is taken out of a word's, to leave what is the word's own
# What is added to the nearness of two statements that share a name, or an amount.
SHARED_NAME_NEARNESS = 0.3
EQUAL_AMOUNT_NEARNESS = 0.2


@dataclass(frozen=True, eq=False)
class ParsedStatement:
    """A statement with all that the comparer and the matcher's rules need to know of it."""

    text: str
    whole: Vector
    words: list[str]
    vectors: Vector  # these three have a row per word
    marks: Vector  # capitalised, a proper name, a negation, a little word
    figures: Vector  # part of an amount, of the date, of another number
    proper_names: set[str]
    countries: set[str]
    rare_words: set[str]
    amount: Amount | None
    per_year: int | None
    due: When | None
    numbers: set[Decimal]
    mentioned: set[Decimal | When]  # every amount and day in its words, the superseded ones too

    @classmethod
    def of(cls, passage: Encoded, centre: Vector, amount: Amount | None, due: When | None, said_on: date) -> Self:
        """Take a statement apart. `centre` is the mean vector of all statements, which says nothing about this one."""
        text = passage.text
        amounts = find_amounts(text)
        dates = find_dates(text, today=said_on)
        mentioned: set[Decimal | When] = set()
        amount_spans = []
        for found_amount in amounts:
            mentioned.add(found_amount.value.value)
            amount_spans.append(range(found_amount.start, found_amount.end))
        due_spans = []
        for found_date in dates:
            if found_date.value.day:
                mentioned.add(found_date.value)
            if found_date.value == due:
                due_spans.append(range(found_date.start, found_date.end))
        numbers = set()
        number_spans: list[range] = []
        for number in (*find_fractions(text), *find_numbers(text)):
            if not _is_inside(number.start, amount_spans + due_spans + number_spans):
                numbers.add(number.value)
                number_spans.append(range(number.start, number.end))

        capitals = {name.start() for name in grammar.names_in(text)}
        names = folded_names_in(text)
        words = []
        marks = []
        figures = []
        # A statement without any word still needs one row.
        for word, (start, _) in zip(passage.words or [""], passage.spans or [(0, 0)], strict=True):
            folded = fold(word)
            words.append(folded)
            marks.append((start in capitals, folded in names, grammar.is_negation(word), word in grammar.LITTLE))
            figures.append(
                (_is_inside(start, amount_spans), _is_inside(start, due_spans), _is_inside(start, number_spans))
            )

        whole = passage.mean - centre
        vectors = word_senses(passage, centre) if passage.words else whole[None]
        period = find_period(text)
        return cls(
            text=text,
            whole=normalise(whole),
            words=words,
            vectors=normalise(vectors),
            marks=np.array(marks, dtype=np.float32),
            figures=np.array(figures, dtype=np.float32),
            proper_names=named_in(text) if text.islower() else names,  # typed in haste, or transcribed
            countries=countries_named_in(text),
            rare_words=rare_words_in(text),
            amount=amount,
            per_year=TIMES_A_YEAR.get(period or ""),
            due=due,
            numbers=numbers,
            mentioned=mentioned,
        )


def word_senses(passage: Encoded, centre: Vector) -> Vector:
    """Return each word's vector without most of what it has from its sentence. The rows are not normalised."""
    return passage.word_vectors() - centre - SHARED_SENSE * (passage.mean - centre)


def folded_names_in(text: str) -> set[str]:
    """Return each word of the text's proper names, folded."""
    words = set()
    for name in grammar.proper_names_in(text):
        for word in name.split():
            words.add(fold(word))
    return words


def _is_inside(position: int, spans: list[range]) -> bool:
    for span in spans:
        if position in span:
            return True
    return False


@dataclass(frozen=True, eq=False)
class TaggerHints:
    """What the tagger makes of a new statement alone: its field, and whether its words speak of a change."""

    fields: Vector
    change: Vector

    @classmethod
    def of(cls, tagged: Tagged) -> Self:
        """Sum up the tagger's view of a statement's phrases. Those that state a fact count most."""
        if not tagged.phrases:
            return cls(np.zeros(len(FIELDS), dtype=np.float32), np.zeros(len(TRAITS["change"]), dtype=np.float32))
        by_field = tagged.fields.sum(axis=0)
        by_field[FIELDS.index(NONE)] = 0
        weights = 1.01 - tagged.fields[:, FIELDS.index(NONE)]  # never quite zero
        change = np.average(tagged.traits["change"], axis=0, weights=weights)
        return cls(by_field / by_field.sum(), chances(change))

    @property
    def chance_of_a_change(self) -> float:
        """Return the chance that the words say that something has changed or ended."""
        kinds = TRAITS["change"]
        return float(self.change[kinds.index("changed")] + self.change[kinds.index("ends")])

    @property
    def chance_of_no_change(self) -> float:
        """Return the chance that the words say that something is as it was."""
        return float(self.change[TRAITS["change"].index("still")])

    def chance_of(self, field: str) -> float:
        """Return the chance that the statement is of that field. One that the tagger does not know gets a half."""
        if field not in FIELDS:
            return 0.5
        return float(self.fields[FIELDS.index(field)])

    def hints_for(self, stored_field: str) -> Vector:
        """Return what the comparer is told beside the words of the two statements."""
        return np.array([self.chance_of(stored_field) ** 0.5, *self.change], dtype=np.float32)


class StatementPair(NamedTuple):
    """One input of the comparer."""

    stored: ParsedStatement
    new: ParsedStatement
    hints: Vector


def compare_values(stored: ParsedStatement, new: ParsedStatement) -> tuple[Verdict, Verdict, Verdict]:
    """Return what the new statement does to the amount, to the date and to any other numbers."""
    on_amount = _verdict(stored.amount, new.amount, are_equal=have_equal_amounts(stored, new))
    if _adds_a_currency(stored, new):
        on_amount = "added"
    dates_overlap = bool(stored.due and new.due and stored.due.overlaps(new.due))
    on_date = _verdict(stored.due, new.due, are_equal=dates_overlap)
    on_numbers = _verdict(stored.numbers, new.numbers, are_equal=new.numbers <= stored.numbers)
    return on_amount, on_date, on_numbers


def _verdict(stored_value: object, new_value: object, *, are_equal: bool) -> Verdict:
    if stored_value and new_value:
        return "equal" if are_equal else "unequal"
    if new_value:
        return "added"
    if stored_value:
        return "dropped"
    return "absent"


def spelled_alike(stored: ParsedStatement, new: ParsedStatement) -> Vector:
    """Return a row for each stored word and a column for each new one, with 1 where the two are the same word."""
    rows = []
    for stored_word in stored.words:
        rows.append([is_same_word(stored_word, new_word) for new_word in new.words])
    return np.array(rows, dtype=np.float32)


def nearness(stored: ParsedStatement, new: ParsedStatement) -> float:
    """Return a quick guess at how near two statements are, to choose the facts that are worth comparing."""
    score = float(stored.whole @ new.whole)
    if stored.proper_names.intersection(new.words) or new.proper_names.intersection(stored.words):
        score += SHARED_NAME_NEARNESS
    if have_equal_amounts(stored, new):
        score += EQUAL_AMOUNT_NEARNESS
    return score


def share_a_rare_word(stored: ParsedStatement, new: ParsedStatement) -> bool:
    """Return whether both have a word such as a name, even where speech recognition has left it in small letters."""
    return not stored.rare_words.isdisjoint(new.rare_words)


def share_a_country(stored: ParsedStatement, new: ParsedStatement) -> bool:
    """Return whether the new statement names a country, and the stored one does too, or a place in it."""
    return any(found.value in new.countries for found in find_countries(stored.text))


def supersedes_a_value(stored: ParsedStatement, new: ParsedStatement) -> bool:
    """Return whether the new statement mentions the stored amount or day, and no longer has it as its own."""
    if stored.amount and stored.amount.value in new.mentioned:
        if new.amount is None or new.amount.value != stored.amount.value:
            return True
    return stored.due in new.mentioned and new.due != stored.due


def ratio_of_amounts(stored: ParsedStatement, new: ParsedStatement) -> Decimal | None:
    """Return how many times the larger amount holds the smaller, if both statements have one for the same period."""
    if not (stored.amount and new.amount) or stored.per_year != new.per_year:
        return None
    smaller, larger = sorted((stored.amount.value, new.amount.value))
    return larger / smaller if smaller > 0 else None


def differ_in_frequency(stored: ParsedStatement, new: ParsedStatement) -> bool:
    """Return whether each says how often something happens, and not alike. With sums, the year's total decides."""
    if stored.amount or new.amount or not (stored.per_year and new.per_year):
        return False
    return stored.per_year != new.per_year


def share_a_telling_word(stored: ParsedStatement, new: ParsedStatement) -> bool:
    """Return whether both have a word that is no little one and no part of a sum, apart from its ending."""
    for word in set(stored.words) - grammar.LITTLE - MEASURES:
        is_telling = word[:1].isalpha() or YEAR.fullmatch(word)
        if is_telling and any(is_same_word(word, other) for other in new.words):
            return True
    return False


def name_different_things(stored: ParsedStatement, new: ParsedStatement) -> bool:
    """Return whether each names someone or somewhere that the other does not."""
    if stored.countries and new.countries and stored.countries.isdisjoint(new.countries):
        return True
    return _has_a_name_missing_from(stored, new) and _has_a_name_missing_from(new, stored)


def _has_a_name_missing_from(statement: ParsedStatement, other: ParsedStatement) -> bool:
    for name in statement.proper_names - german_nouns():
        if not any(is_same_word(name, word) for word in other.words):
            return True
    return False


def _adds_a_currency(stored: ParsedStatement, new: ParsedStatement) -> bool:
    """Return whether the new statement gives a currency to a stored figure that has none.

    A currency is never assumed, so that is neither a repeat nor a contradiction.
    """
    if not (stored.amount and new.amount):
        return False
    return stored.amount.value == new.amount.value and not stored.amount.currency and bool(new.amount.currency)


def have_equal_amounts(stored: ParsedStatement, new: ParsedStatement) -> bool:
    """Return whether the later amount repeats the stored one, even if it leaves the currency unsaid."""
    if not (stored.amount and new.amount) or new.amount.currency not in ("", stored.amount.currency):
        return False
    if stored.per_year and new.per_year:
        return stored.amount.value * stored.per_year == new.amount.value * new.per_year
    return stored.amount.value == new.amount.value


def agree_by_the_year(stored: ParsedStatement, new: ParsedStatement) -> bool:
    """Return whether two sums for different periods have one yearly total, which is seldom by chance."""
    return have_equal_amounts(stored, new) and len({stored.per_year, new.per_year} - {None}) == 2


def is_same_word(first: str, second: str) -> bool:
    """Return whether two words are the same, but for an ending or as part of a compound."""
    if first == second:
        return True
    short = second
    long = first
    if len(first) < len(second):
        short = first
        long = second
    # Up to two letters of an ending may differ, as long as four letters agree.
    if len(short) > 3 and long.startswith(short[: max(4, len(short) - 2)]):
        return True
    return len(short) > 4 and short in long
