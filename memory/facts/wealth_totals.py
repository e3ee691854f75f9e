"""Adds up what a client owns and owes, with the bank and elsewhere.

A total leaves out the holdings elsewhere that may be sold, be on file twice or be no wealth at all.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from memory.facts.currency_conversion import Rates, Total, add_up
from memory.facts.fact import PERIOD, UP_TO, Fact
from memory.text import grammar
from memory.text.asset_kinds import PROPERTY, is_a_word_for_an_asset, kind_of_asset, kinds_of_asset
from memory.text.dates.finding import find_dates
from memory.text.finding_amounts import find_amounts
from memory.text.plain_spelling import flatten
from memory.text.values import Amount

REFERENCE_CURRENCY = "reference-currency"  # the id of the field
MANAGED = "managed-assets"
HELD_AWAY = "held-away-assets"
OWED_HERE = "liabilities"
OWED_ELSEWHERE = "outside-liabilities"
# The fields that make up net wealth, and whether each adds to it or is taken off.
SIGNS = {MANAGED: 1, HELD_AWAY: 1, OWED_HERE: -1, OWED_ELSEWHERE: -1}

# Why a holding is listed and not added up.
MAY_BE_SOLD = "may be sold"
TOLD_TWICE = "told twice"
MAY_BE_THE_SAME = "may be the same as another"
OUT_OF_DATE = "out of date"
EARNINGS = "a firm's earnings or turnover"
PART_OF_A_PRICE = "part of a price still to come"
NEAR_FROM = Decimal(2) / 3  # of the larger of two sums, for both to be estimates of one thing
WORD_FOR_EARNINGS = (
    r"ebit(?:da?)?|turnover|turns over|revenues?|earnings|(?:annual|net|operating) (?:profit|sales)"
    r"|(?:jahres)?umsatz|(?:jahres|rein|betriebs)gewinn|chiffre d.affaires|benefice net|fatturato|ricavi|utile netto"
)
EARNINGS_BEFORE = re.compile(rf"\b(?:{WORD_FOR_EARNINGS})\b[^\w,;]*(?:\w+[^\w,;]+){{0,3}}$")
EARNINGS_AFTER = re.compile(rf"\s*(?:(?:in|of|an|de|di) )?(?:{WORD_FOR_EARNINGS})\b")
WORD_FOR_WORTH = re.compile(r"\b(?:worth|valu\w+|wert|bewert\w+|vaut|valeur|vale|valore)\b")
LESS_IS_LEFT = re.compile(
    r"\b(?:only\b.{0,40}\bleft|left (?:there|at|with)|(?:is|are|now) down to|nur noch|ne reste (?:plus )?qu\w*"
    r"|(?:resta|restano|rimane|rimangono) (?:solo|soltanto))\b"
)
# What a seller gets only with the sale, and is then owed.
DEFERRED_PRICE = re.compile(
    r"\b(?:(?:vendor|seller)(?:'s)? (?:loan|note|financ\w+)|earn-?out|deferred (?:price|consideration)"
    r"|(?:leav\w+|left|stays?|remains?)\b.{0,50}\bas a loan"
    r"|verkaufer(?:darlehen|kredit)|restkaufpreis\w*|als darlehen\b.{0,30}\b(?:stehen|stah)\w*"
    r"|(?:credit|pret)[ -]vendeur|laiss\w+\b.{0,50}\b(?:en|sous forme de) pret"
    r"|(?:prestito|finanziamento) del venditore|lasci\w+\b.{0,50}\b(?:in|come) prestito)\b"
)
SOLD_ON_CREDIT = {"company", *PROPERTY}  # the kinds of asset for which a seller waits for a part of the price


@dataclass(frozen=True)
class Holdings:
    """Holds a client's four totals. Each is in their reference currency, as far as the bank's rates allow."""

    here: Total
    elsewhere: Total
    owed_here: Total
    owed_elsewhere: Total
    items_elsewhere: list[tuple[Fact, str]]  # the largest first, each with any reason why it is not counted
    has_a_range: bool

    @property
    def lines(self) -> list[tuple[str, Total]]:
        """The totals that have anything in them, each with its label."""
        totals = {
            "With us": self.here,
            "Elsewhere": self.elsewhere,
            "Owed to us": self.owed_here,
            "Owed elsewhere": self.owed_elsewhere,
        }
        return [(label, total) for label, total in totals.items() if total.parts]

    @property
    def percent_here(self) -> int | None:
        """The bank's share of the assets on file, or None unless both totals are in one and the same currency."""
        if len(self.here.parts) != 1 or len(self.elsewhere.parts) != 1:
            return None
        [here] = self.here.parts
        [elsewhere] = self.elsewhere.parts
        if not here.currency or here.currency != elsewhere.currency or min(here.value, elsewhere.value) <= 0:
            return None
        return round(100 * here.value / (here.value + elsewhere.value))

    @property
    def notes(self) -> list[str]:
        """What must be said beside the totals, each sentence once."""
        notes = []
        for _, total in self.lines:
            notes += total.notes
        if self.has_a_range:
            notes.append("A range counts at its lower end.")
        if any(fact.disputed and fact.amount for fact, _ in self.items_elsewhere):
            notes.append("An amount elsewhere is disputed. Until its card is answered, what is on file counts.")
        reasons = [reason for _, reason in self.items_elsewhere if reason]
        if reasons:
            notes.append(note_on_uncounted(reasons))
        return list(dict.fromkeys(notes))


def holdings_in(facts: list[Fact], rates: Rates) -> Holdings:
    """Add up the confirmed amounts. What has ended, recurs or is another member's does not count."""
    holdings = [fact for fact in facts if fact.field in SIGNS and counts_as_wealth(fact)]
    elsewhere = [fact for fact in holdings if fact.field == HELD_AWAY]
    reasons = reasons_not_to_count(facts)
    counted = [fact for fact in holdings if fact.id not in reasons]
    currency = currency_of(facts)

    def total_of(field_id: str) -> Total:
        amounts = [fact.amount for fact in counted if fact.field == field_id and fact.amount and fact.amount.value]
        if SIGNS[field_id] < 0:  # Some systems write a debt with a minus.
            amounts = [Amount(amount.currency, abs(amount.value)) for amount in amounts]
        return add_up(amounts, rates, currency)

    def place_of(fact: Fact) -> tuple[object, ...]:
        """Return a sort key: the client's currency, the others, no currency, no sum. In each the largest leads."""
        if fact.amount is None:
            return (True,)
        amount = rates.convert(fact.amount, currency) or fact.amount
        is_foreign = amount.currency != currency
        return False, is_foreign, not amount.currency, amount.currency, -amount.value

    return Holdings(
        here=total_of(MANAGED),
        elsewhere=total_of(HELD_AWAY),
        owed_here=total_of(OWED_HERE),
        owed_elsewhere=total_of(OWED_ELSEWHERE),
        items_elsewhere=[(fact, reasons.get(fact.id, "")) for fact in sorted(elsewhere, key=place_of)],
        has_a_range=any(UP_TO in fact.cells for fact in counted),
    )


def currency_of(facts: list[Fact]) -> str:
    """Return the client's reference currency, or else that of their managed assets, or else nothing."""
    reference = current_in(facts, REFERENCE_CURRENCY)
    if reference:
        return reference.text
    managed = current_in(facts, MANAGED)
    if managed and managed.amount:
        return managed.amount.currency
    return ""


def current_in(facts: Iterable[Fact], field_id: str) -> Fact | None:
    """Return the current value of a field that holds one."""
    for fact in facts:
        if fact.field == field_id and fact.status == "current":
            return fact
    return None


def counts_as_wealth(holding: Fact) -> bool:
    """Return whether it is the client's wealth now. What has ended, recurs or is another member's is not."""
    return holding.status == "current" and not (holding.has_ended or PERIOD in holding.cells or holding.person)


def reasons_not_to_count(facts: Sequence[Fact]) -> dict[str, str]:
    """Return the reasons by fact id, for one client. Of two tellings, the one with a currency counts, or the later."""
    elsewhere = [fact for fact in facts if fact.field == HELD_AWAY and fact.status == "current"]
    sold = [fact for fact in elsewhere if fact.has_ended]
    remainders = [fact for fact in elsewhere if LESS_IS_LEFT.search(flatten(fact.text))]
    valued = [fact for fact in elsewhere if fact.amount and counts_as_wealth(fact)]
    valued.sort(key=_claim_to_count, reverse=True)
    valued.sort(key=_is_a_deferred_price)  # These come last, since they depend on what else counts.
    reasons = {}
    counted: list[Fact] = []
    for fact in valued:
        reason = _reason_against(fact, counted, sold, remainders)
        if reason:
            reasons[fact.id] = reason
        else:
            counted.append(fact)
    return reasons


def note_on_uncounted(reasons: Iterable[str]) -> str:
    """Return the sentence that stands beside a total from which holdings were left out for these reasons."""
    return f"Some amounts are not counted ({'; '.join(sorted(set(reasons)))})."


def _claim_to_count(holding: Fact) -> tuple[bool, date]:
    """Return a sort key by which a sum with a currency beats one without, and then the later beats the earlier."""
    has_a_currency = bool(holding.amount and holding.amount.currency)
    return has_a_currency, holding.date


def _reason_against(fact: Fact, counted: list[Fact], sold: list[Fact], remainders: list[Fact]) -> str:
    """Return why the holding must not be added to those that are counted so far, or nothing."""
    if _is_a_firms_earnings(fact):
        return EARNINGS
    if _is_a_deferred_price(fact) and _is_sale_still_to_come(fact, counted, sold):
        return PART_OF_A_PRICE
    if any(_is_what_is_left_of(remainder, fact) for remainder in remainders):
        return OUT_OF_DATE
    # One name alone may be that of a town or a bank, where the client has other things too.
    if any(len(_words_in_common(sale, fact)) > 1 for sale in sold):
        return MAY_BE_SOLD
    for other in counted:
        nearness = _nearness_of_sums(fact, other)
        if nearness < NEAR_FROM or other.source.item == fact.source.item:
            continue
        if nearness == 1 and (_words_in_common(fact, other) or _words_in_common(other, fact)):
            return TOLD_TWICE
        if _may_be_one_thing(fact, other):
            return MAY_BE_THE_SAME
    return ""


def _is_a_firms_earnings(fact: Fact) -> bool:
    """Return whether the text gives the fact's sum as what a business earns or turns over."""
    flat = flatten(fact.text)
    if not fact.amount or not re.search(WORD_FOR_EARNINGS, flat):
        return False
    for found in find_amounts(fact.text):
        if found.value.value != fact.amount.value:
            continue
        before = EARNINGS_BEFORE.search(flat[: found.start])
        if before:
            return not WORD_FOR_WORTH.search(before[0])
        return bool(EARNINGS_AFTER.match(flat, found.end))
    return False


def _is_a_deferred_price(fact: Fact) -> bool:
    return bool(DEFERRED_PRICE.search(flatten(fact.text)))


def _is_sale_still_to_come(price: Fact, counted: list[Fact], sold: list[Fact]) -> bool:
    """Return whether something still counts for which this can be a part of the price, and none of its kind is sold."""
    kinds = (kinds_of_asset(price.text) & SOLD_ON_CREDIT) or {"company"}
    if any(kind_of_asset(sale.text) in kinds for sale in sold):
        return False
    for holding in counted:
        is_worth_more = bool(holding.amount and price.amount and holding.amount.value > price.amount.value)
        if is_worth_more and kind_of_asset(holding.text) in kinds and not _is_a_deferred_price(holding):
            return True
    return False


def _is_what_is_left_of(remainder: Fact, holding: Fact) -> bool:
    """Return whether the remainder was told later of the same place, and of no other kind of asset or other person."""
    if remainder.date <= holding.date or remainder.person != holding.person:
        return False
    kinds = {kind_of_asset(remainder.text), kind_of_asset(holding.text)} - {""}
    if len(kinds) > 1 or kinds & PROPERTY:  # A house is not drawn on, and its town may be a bank's name too.
        return False
    names = _names_in(remainder) & _names_in(holding)
    return any(not is_a_word_for_an_asset(name) for name in names)


def _nearness_of_sums(fact: Fact, counted: Fact) -> Decimal:
    """Return the smaller sum as a share of the larger, or zero if their currencies differ."""
    if not fact.amount or not counted.amount or fact.amount.currency not in ("", counted.amount.currency):
        return Decimal()
    smaller, larger = sorted([fact.amount.value, counted.amount.value])
    if smaller <= 0:
        return Decimal()
    return smaller / larger


def _may_be_one_thing(fact: Fact, other: Fact) -> bool:
    """Return whether both are of one kind, such as a pension fund, and no name tells them apart."""
    kind = kind_of_asset(fact.text)
    if not kind or kind != kind_of_asset(other.text):
        return False
    return not _own_names(fact, other) or not _own_names(other, fact)


def _own_names(fact: Fact, other: Fact) -> set[str]:
    """Return the words of the names that the first fact has and the other lacks."""
    names = set(grammar.words_in(" ".join(grammar.proper_names_in(fact.text))))
    names.update(word[0].lower() for word in grammar.names_in(fact.text) if word[0].isupper())  # as a bank's may be
    opening = grammar.words_in(fact.text)[:2]
    if len(opening) == 2 and kind_of_asset(opening[1]) in PROPERTY:  # as in "Arosa chalet"
        names.add(opening[0])
    names &= _telling_words(fact)
    return {name for name in names - _telling_words(other) if not is_a_word_for_an_asset(name)}


def _words_in_common(fact: Fact, other: Fact) -> set[str]:
    """Return the telling words of both, if one of them is a name and the other fact has all the names of the first."""
    common = _telling_words(fact) & _telling_words(other)
    names = _names_in(fact)
    if names <= common and not common.isdisjoint(names | _names_in(other)):
        return common
    return set()


def _telling_words(fact: Fact) -> set[str]:
    """Return the words that say what the holding is, without little words, dates and its currency."""
    words = {word for word in grammar.words_in(fact.text) if word.isalpha() and len(word) > 2}
    for found in find_dates(fact.text, today=fact.date):
        words.difference_update(grammar.words_in(fact.text[found.start : found.end]))
    currency = fact.amount.currency.lower() if fact.amount else ""
    return words - grammar.LITTLE - grammar.CAPITALISED_NON_NAMES - {currency}


def _names_in(fact: Fact) -> set[str]:
    capitalised = " ".join(word[0] for word in grammar.names_in(fact.text))
    return _telling_words(fact).intersection(grammar.words_in(capitalised))
