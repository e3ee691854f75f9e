"""Reads the conditions of a question that a parser can find: days, amounts, countries, sums and rankings."""

import re
from datetime import date
from typing import Any

from memory.queries.typed.query import MOST_ROWS
from memory.text import question_words as cues
from memory.text.countries import country_called, find_countries
from memory.text.dates.periods_in_questions import find_days
from memory.text.finding_amounts import ANY_CURRENCY, currency_in, find_amounts, upper_end
from memory.text.numbers import find_numbers
from memory.text.plain_spelling import after, before, flatten
from memory.text.question_words import any_word

Settings = dict[str, Any]  # some fields of a `Filter` or a `Query`
LARGEST_SUM = 10**15
RANKED_BY_DEFAULT = 10  # clients

# The cues below are patterns for flattened text. These two ask for a ranking.
LARGEST = any_word(
    r"(?:largest|biggest|highest)(?: first)?|sort(?:ed)? by|sortiert|tries? par"
    r"|top|(?<!at )(?:the )?most(?! recent)|rank(?:ed|ing)?(?: them)?|grosste[nmrs]?"
    r"|hochste[nmrs]?|(?:am|die|das) meisten?|rangliste|(?:les?|la) plus(?: (?:gros(?:ses?)?|grande?s?|importante?s?))?"
    r"|piu grand[ei]|maggior[ei]|di piu|classifica"
)
SMALLEST = any_word(
    r"(?:smallest|lowest)(?: first)?"
    r"|(?<!at )(?:the )?least|kleinste[nmrs]?|am wenigsten|(?:les?|la) plus petite?s?|le moins"
    r"|piu piccol[oaie]|di meno"
)

# What a query cannot do: leave somebody out, take an average, or compare two figures of one client.
UNSUPPORTED = any_word(
    r"(?:except(?: for)?|excluding|apart from|ausser|sauf|tranne|eccetto) \w+|average|median|durchschnitt\w*"
    r"|moyenne?|(?:under|out)perform\w*|(?:better|worse|more|less) than (?:the |last )?[a-z]+"
)

# These stand just before an amount.
AT_LEAST = (
    r"(?:\b(?:over|above|more than|at least|exceeding|bigger than|larger than|greater than|min|uber|ab|mehr als"
    r"|mindestens|plus de|plus d'|au moins|superieure?s? a|piu di|oltre|almeno|sopra(?: i)?)|>=?) ?"
)
AT_MOST = (
    r"(?:\b(?:under|below|less than|at most|up to|(?:no|not) more than|smaller than|max|unter|weniger als|hochstens"
    r"|bis zu|moins de|moins d'|inferieure?s? a|meno di|sotto(?: i)?|fino a)|<=?) ?"
)
BETWEEN = r"\b(?:between|zwischen|entre|tra|fra) "
OR_MORE = r" ?(?:\+|or more|and up|oder mehr|ou plus|o piu)"
# These stand just before a country.
OUTSIDE = (
    r"\b(?:outside(?: of)?|other than|non|ausserhalb|hors|en dehors|fuori|(?:not|\w+n't|nicht|pas|non)(?: \w+){0,2})"
    r"[ -](?:(?:in|the|der|von|de|la|du|en|dalla|dal) ){0,2}"
)
IN_A_PLACE = r"\b(?:in|to|from|nach|aus|en|au|aux|negli|nel)(?: the| der| den| die)? "
TIES = any_word(r"connections?|links?|ties|nexus|persons?|indicia|bezug|verbindung|liens?|legam[ei]|collegament[oi]")


class Clause:
    """A clause is a question, or one of its conditions. What has been read is taken out of it."""

    def __init__(self, text: str) -> None:
        self.whole = text
        self.text = text  # with blanks where something was taken, so that positions hold

    @property
    def flat(self) -> str:
        return flatten(self.text)

    @property
    def rest(self) -> str:
        """The words that are left."""
        return " ".join(self.text.split())

    def has(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.search(self.flat))

    def take(self, start: int, end: int) -> str:
        """Take out a stretch, and return its words."""
        words = self.text[start:end].strip()
        self.text = self.text[:start] + " " * (end - start) + self.text[end:]
        return words

    def take_all(self, pattern: re.Pattern[str]) -> bool:
        """Take out every match, and return whether there was one."""
        matches = list(pattern.finditer(self.flat))
        for match in matches:
            self.take(*match.span())
        return bool(matches)


def take_ranking(clause: Clause) -> Settings:
    """Take "the three largest" or "top 5", and return the query's order and limit."""
    for order, pattern in (("smallest", SMALLEST), ("largest", LARGEST)):
        matches = list(pattern.finditer(clause.flat))
        if not matches:
            continue
        limit = RANKED_BY_DEFAULT
        for number in find_numbers(clause.text):
            is_beside = any(match.start() - 1 <= number.end and number.start <= match.end() + 1 for match in matches)
            if is_beside and 1 <= number.value <= MOST_ROWS:
                limit = int(number.value)
                clause.take(number.start, number.end)
        clause.take_all(pattern)
        return {"order": order, "limit": limit}
    return {}


def take_days(clause: Clause, today: date, *, past: bool) -> tuple[Settings, str]:
    """Take the first span of days, and return it with the words that gave it."""
    found = find_days(clause.text, today, past=past)
    if found is None:
        return {}, ""
    first, last = found.value
    return {"first_day": first, "last_day": last}, clause.take(found.start, found.end)


def take_amounts(clause: Clause) -> Settings:
    """Take "over CHF 5m" or "between 1 and 2 million". An amount that is compared with nothing stays."""
    flat = clause.flat
    settings: Settings = {}
    for amount in find_amounts(clause.text):
        value = int(amount.value.value)
        highest = upper_end(clause.text, amount)
        at_most = before(AT_MOST, flat, amount.start)
        at_least = before(AT_LEAST, flat, amount.start) or after(OR_MORE, flat, amount.end)
        cue = at_most or at_least or before(BETWEEN, flat, amount.start)
        if not 0 <= value <= (highest or value) <= LARGEST_SUM or not (cue or highest):
            continue
        if highest:
            settings |= {"min_amount": value, "max_amount": int(highest)}
        elif at_most or (not at_least and "min_amount" in settings):
            settings["max_amount"] = value
        else:
            settings["min_amount"] = value
        if amount.value.currency:
            settings["currency"] = amount.value.currency
        if cue:
            clause.take(*cue.span())
        clause.take(amount.start, amount.end)
    return settings


def take_currency(clause: Clause) -> Settings:
    """Take a currency that stands without a figure, as in "cash in euros"."""
    currency = currency_in(clause.text)
    if not currency or find_amounts(clause.text):
        return {}
    clause.take_all(re.compile(rf"(?:\b(?:swiss|us|schweizer)[ -])?{ANY_CURRENCY}"))
    return {"currency": currency}


def take_country(clause: Clause, *, with_adjectives: bool) -> Settings:
    """Take the first country, or "outside" one. A town is no country here: "in Zug" does not ask for all the Swiss."""
    flat = clause.flat
    for country in find_countries(clause.text):
        if not country_called(clause.text[country.start : country.end]):
            continue
        outside = before(OUTSIDE, flat, country.start)
        if not (outside or with_adjectives or before(IN_A_PLACE, flat, country.start)):
            continue
        clause.take(country.start, country.end)
        clause.take_all(TIES)
        if not outside:
            return {"country": country.value}
        for word in re.finditer(r"[\w']+", outside[0]):
            if word[0] in cues.NO_SUBJECT or word.start() == 0:
                clause.take(outside.start() + word.start(), outside.start() + word.end())
        return {"outside_country": country.value}
    return {}


def take_unread_conditions(clause: Clause, today: date) -> list[str]:
    """Take what is plainly a further condition, such as "older than 70" or a second country. Return its words."""
    unread = []
    comparison = rf"(?:{AT_LEAST}|{AT_MOST}|\b\w+ (?:than|als) )\d[\d.,']* ?%?"
    for match in re.finditer(comparison, clause.flat):
        unread.append(clause.take(*match.span()))
    for match in UNSUPPORTED.finditer(clause.flat):
        unread.append(clause.take(*match.span()))
    _, days = take_days(clause, today, past=False)
    if days:
        unread.append(days)
    return unread


def take_place(clause: Clause) -> Settings:
    """Take a country that is named as a place, as in "in Germany"."""
    return take_country(clause, with_adjectives=False)
