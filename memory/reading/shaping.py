"""From a passage and its field to a typed statement. Both extractors end here, so the same rules hold for both."""

import re
from dataclasses import replace
from functools import lru_cache

from memory.facts.amounts import find_period
from memory.facts.countries import country_name, find_countries
from memory.facts.discretion import DO_NOT_MENTION, asks_for_discretion
from memory.facts.letters import before, flatten
from memory.reading import grammar
from memory.reading.clauses import sentences_in
from memory.reading.deeds import deeds_of
from memory.reading.figures import amount_in, dates_in
from memory.reading.statements import Doer, Speech, Statement, Voice
from policies.schema import Field

LEFT_BEHIND = (
    r"\b(?:from|leav\w+|left|out of|instead of|not|no longer|deregister\w+|von|aus|statt|nicht mehr|quitt\w+|lasci\w+"
    r"|da|g[ia]v\w+ up|renon\w+|rinunci\w+)\b[\w' ]{0,14}"
)
BELONGING = re.compile(r"resid|domicil|tax|fiscal|steuer|wohnsitz|ansassig|citizen|nationalit|passport|burger|cittadin")


def may_state(field: Field, text: str, voice: Voice) -> bool:
    """The advisor's words to a client are not the client's, and nor is what anyone else says of themselves."""
    if field.said_by == "anyone" or voice in ("client", "note"):
        return True
    return voice == "other" and not _is_about_the_speaker(text)


@lru_cache(maxsize=8)
def _is_about_the_speaker(text: str) -> bool:
    subject = next((word for word in grammar.words_in(text) if word in grammar.SELF | grammar.ANOTHER), "")
    return subject in grammar.SELF and not grammar.speaks_of_another(text)


def statement_of(field: Field, text: str, quote: str, speech: Speech, cells: dict[str, str]) -> Statement | None:
    """None if the passage lacks what the field needs."""
    people = grammar.proper_names_in(f". {quote}")
    if field.needs == "name" and not people:
        return None
    if field.topic == "actions" and sum(map(len, deeds_of(quote))) > len(quote) / 2:  # done, so not to do
        return None
    if field.compare_as == "country":
        text = _country_in(quote) or text
    amount, (due, happened) = amount_in(quote), dates_in(quote, speech.said_on)
    if amount and (period := find_period(quote)) and not find_period(text):
        text += f", per {period}"

    known = {column.name: column.choices[0] for column in field.columns if column.choices} | cells
    statement = Statement(field.id, text, quote, amount, due, happened, known)
    for column in field.columns:
        if column.name == "person" and people:
            known.setdefault("person", max(people, key=lambda name: " " in name))
        elif column.name == "owner" and not column.choices:
            statement = replace(statement, doer=_doer(quote, speech.voice))
        elif column.name == "handling_rule" and _comes_with_a_warning(quote, speech):
            known[column.name] = DO_NOT_MENTION
        elif column.name == "evidence_coverage":  # saying so does not make it so
            known[column.name] = "none"
        elif "joint" in column.choices and not grammar.US.isdisjoint(grammar.words_in(quote)):
            known[column.name] = "joint"
    return statement


def _comes_with_a_warning(quote: str, speech: Speech) -> bool:
    """In its own words, or in those that follow."""
    text = " ".join(sentence.text for sentence in speech.sentences)
    rest = sentences_in(text.partition(quote)[2])[:1]
    return asks_for_discretion(" ".join([quote, *(sentence.text for sentence in rest)]))


def _country_in(quote: str) -> str:
    """Of several, the one that is not being left and stands nearest to a word for belonging."""
    flat = flatten(quote)
    cues = [cue.start() for cue in BELONGING.finditer(flat)] or [0]
    staying = [one for one in find_countries(quote) if not before(LEFT_BEHIND, flat, one.start)]
    nearest = min(staying, key=lambda one: min(abs(one.start - cue) for cue in cues), default=None)
    return country_name(nearest.value) if nearest else ""


def _doer(text: str, voice: Voice) -> Doer:
    words = grammar.words_in(text)
    if voice in ("client", "advisor"):
        promised = not grammar.SUBJECT.isdisjoint(words) or {"from", "me"} <= set(words)
        return (
            "listener"
            if not grammar.REQUEST.isdisjoint(words[:4]) or (not promised and not grammar.REQUEST.isdisjoint(words))
            else "speaker"
        )
    subject = next((word for word in words if word in grammar.SUBJECT | grammar.ANOTHER), "")
    return "client" if subject in grammar.ANOTHER and subject in words[:2] else "speaker"
