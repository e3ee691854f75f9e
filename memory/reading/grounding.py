"""Holds what a language model reports against the source. The model only points: words and figures are the source's."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from pydantic import BaseModel

from memory.facts.amounts import find_amounts
from memory.facts.dates import find_dates
from memory.facts.fact import QUOTE_LIMIT
from memory.facts.letters import flatten
from memory.facts.text import fold
from memory.facts.values import Amount
from memory.reading import grammar
from memory.reading.clauses import Sentence, clauses_of
from memory.reading.shaping import may_state, statement_of
from memory.reading.statements import Speech, Statement
from policies.schema import Field


class Reported(BaseModel):
    quote: str  # a model writes the keys in this order, so the evidence comes before what it makes of it
    field: str
    text: str
    amount: str
    date: str
    kind: str


def paragraphs_of(sentences: Sequence[Sentence]) -> list[list[str]]:
    return [[one.text for one in group] for _, group in groupby(sentences, key=lambda one: one.paragraph)]


def passage_of(quote: str, sentences: Sequence[Sentence], *, whole_sentences: bool) -> str:
    """The clauses or sentences that hold the quote, or nothing.

    A fragment could leave out a "not" or half of a number, and two paragraphs could be about two clients.
    """
    if len(words := flatten(quote).split()) < 2:
        return ""
    wanted = " ".join(words)
    for paragraph in paragraphs_of(sentences):
        text = " ".join(paragraph)
        if (start := flatten(text).find(wanted)) >= 0:
            offsets = accumulate((len(sentence) + 1 for sentence in paragraph), initial=0)
            spans = [
                (offset + first, offset + last)
                for sentence, offset in zip(paragraph, offsets, strict=False)
                for first, last in ([(0, len(sentence))] if whole_sentences else clauses_of(sentence))
                if offset + last > start and offset + first < start + len(wanted)
            ]
            passage = text[spans[0][0] : spans[-1][1]] if spans else ""
            # The check and the advisor see only as much as a quote can hold.
            return passage if len(passage) <= QUOTE_LIMIT else ""
    return ""


def grounded(fact: Reported, field: Field, quote: str, speech: Speech, cells: dict[str, str]) -> Statement | None:
    """None if the quote does not bear out the amount or the date, or is not this speaker's to state."""
    amount = _amount_meant(fact.amount, quote)
    named = [one.value for one in find_dates(fact.date, today=speech.said_on)]
    days = [one.value for past in (False, True) for one in find_dates(quote, today=speech.said_on, past=past)]
    day = next((one for one in named if one in days), None)
    for said, found in ((fact.amount, amount), (fact.date, day)):
        if not found and flatten(said).strip() not in flatten(quote):
            return None
    if not may_state(field, quote, speech.voice):
        return None
    statement = statement_of(field, fact.text if _is_faithful(fact.text, quote) else quote, quote, speech, cells)
    if statement is None:
        return None
    is_deadline = statement.due and day and day.last_day >= speech.said_on
    return replace(statement, amount=amount or statement.amount, due=day if is_deadline else statement.due)


def _amount_meant(said: str, quote: str) -> Amount | None:
    # Alone, "900,000" is a number and no amount, so it is tried with each currency of the quote.
    amounts = [one.value for one in find_amounts(quote)]
    for amount in amounts:
        for named in find_amounts(said) or find_amounts(f"{amount.currency} {said}"):
            if named.value.value == amount.value and named.value.currency in ("", amount.currency):
                return amount
    return None


def _is_faithful(text: str, quote: str) -> bool:
    """Whether the short form has only the quote's own words and signs, and its negation if it has one."""
    said, quoted = (set(grammar.words_in(fold(words))) for words in (text, quote))
    negations = {any(map(grammar.is_negation, words)) for words in (said, quoted)}
    signs = {sign for sign in flatten(text) if not sign.isalnum()} - set(flatten(quote) + " ,.:")
    content = said - grammar.LITTLE
    return bool(content) and content <= quoted and len(negations) == 1 and not signs
