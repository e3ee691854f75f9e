"""Turns one fact of a model's answer into statements, with a caution for whatever the source does not bear out."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from memory.facts.fact import ENDED, HANDLING_RULE, PERIOD, QUOTE_LIMIT, TEXT_LIMIT, UP_TO
from memory.reading.extract.cells import CUES, value_named
from memory.reading.extract.wording import quote_of
from memory.reading.hosted.grounding import A_CURRENCY, A_DATE, Evidence
from memory.reading.hosted.material import ShownLine, Window, remainder
from memory.reading.hosted.reply import DOER, Reported, has_a_doer, open_columns
from memory.reading.statements import Doer, Excerpt, Statement
from memory.text.amounts import find_amounts
from memory.text.discretion import DO_NOT_MENTION, asks_for_discretion, handling_rule_in
from memory.text.strings import NOT_STORED, search_words, shorten
from memory.text.values import Amount, When
from policies.rules.schema import Field

NOT_BORNE_OUT = "The language model wrote {doubts} that Remy cannot find in the source. Check it against the quote."
NOT_SURE = "The language model is not sure that it has read this right."
PERIODS = ("month", "quarter", "year")
DOERS: dict[str, Doer] = {"advisor": "advisor", "client": "client", "other": "other"}
LONGEST_CELL = 100  # characters
PLAIN_AMOUNT = re.compile(r"(?:(?P<currency>[A-Z]{3}) ?)?(?P<value>\d{1,15}(?:\.\d{1,2})?)")


def statement_from(fact: Reported, field: Field, window: Window, flagged: Sequence[Excerpt]) -> Statement | None:
    """Return the fact as a statement, or nothing if it cites no new words of someone who can state it."""
    cited = _cited_lines(fact, window, flagged)
    vouching = []
    for line in cited:
        if window.is_new(line) and (field.said_by == "anyone" or line.passage.voice != "advisor"):
            vouching.append(line)
    text = _as_one_line(fact.text, TEXT_LIMIT)
    if not vouching or not re.search(r"\w", text):
        return None

    doer = DOERS.get(fact.cell(DOER).lower(), "") if has_a_doer(field) else ""
    speaker = _speakers_line(vouching, doer)
    excerpts = _quoted_part(cited, speaker, text, window)
    quote = quote_of(excerpts, window.item.passages)
    checker = ValueChecker(Evidence(cited, window))
    amount = checker.amount(fact.amount)
    due = checker.date(fact.due)
    happened = checker.past_day(fact.happened, speaker)
    cells = _own_cells(fact, field, checker) | _common_cells(fact, amount, quote, checker)
    person = checker.words(_as_one_line(fact.person, LONGEST_CELL))
    checker.words(text)
    return Statement(
        field=field.id,
        text=value_named(field, text) or text,
        quote=quote,
        excerpts=tuple(excerpts),
        said_in=speaker.excerpt.passage,
        amount=amount,
        due=due,
        happened=happened.last_day if happened else None,
        cells={name: value for name, value in cells.items() if value},
        doer=doer,
        client=fact.client if fact.client in window.item.clients else "",
        person=person,
        caution=checker.caution or ("" if fact.sure else NOT_SURE),
    )


class ValueChecker:
    """Reads the model's values one by one, and notes what is doubtful about them."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._doubts: list[str] = []

    @property
    def caution(self) -> str:
        """It names the kind of thing and not the words, so that a purge has nothing to remove from it."""
        if not self._doubts:
            return ""
        return NOT_BORNE_OUT.format(doubts=" and ".join(sorted(set(self._doubts))))

    def words(self, written: str) -> str:
        self._doubts += self._evidence.doubts_on(written)
        return written

    def amount(self, written: str) -> Amount | None:
        amount = _parse_amount(written)
        if amount is None:
            return None
        doubts = self._evidence.doubts_on_amount(amount)
        if doubts == [A_CURRENCY]:  # none is ever assumed: the card asks for it
            return Amount("", amount.value)
        self._doubts += doubts
        return amount

    def date(self, written: str) -> When | None:
        when = _parse_date(written)
        if when is None:
            return None
        if not self._evidence.bears_out_date(when):
            self._doubts.append(A_DATE)
        return self._evidence.as_exact_as_said(when)

    def past_day(self, written: str, line: ShownLine) -> When | None:
        """A card does not show this day, so a doubtful one is dropped. One long ago is part of what was said."""
        when = _parse_date(written)
        if not (when and when.day and self._evidence.bears_out_date(when)):
            return None
        days_ago = (line.passage.said_on - when.last_day).days
        return when if 0 < days_ago < 366 else None


def _cited_lines(fact: Reported, window: Window, flagged: Sequence[Excerpt]) -> list[ShownLine]:
    """Return the lines that exist, without the words that the model itself has flagged."""
    cited = []
    for line in window.lines:
        if line.number in fact.lines:
            parts = [replace(line, excerpt=excerpt) for excerpt in remainder(line.excerpt, flagged)]
            cited += [part for part in parts if re.search(r"\w", part.text)]
    return cited


def _speakers_line(vouching: list[ShownLine], doer: Doer) -> ShownLine:
    """Return the line of whoever says most of it. A task is in the words of the side that takes it on, if it spoke."""
    own = [line for line in vouching if line.passage.voice == doer]
    return max(own or vouching, key=lambda line: len(line.text))


def _quoted_part(cited: list[ShownLine], speaker: ShownLine, text: str, window: Window) -> list[Excerpt]:
    """Return as many whole lines as a quote can hold: the speaker's, and then those that say most of the fact."""
    words = set(search_words(text))

    def worth(line: ShownLine) -> tuple[bool, bool, int]:
        return line == speaker, bool(find_amounts(line.text)), len(words.intersection(search_words(line.text)))

    chosen: list[Excerpt] = []
    for line in sorted(cited, key=worth, reverse=True):
        longer = sorted([*chosen, _trimmed(line)])
        if len(quote_of(longer, window.item.passages)) <= QUOTE_LIMIT:
            chosen = longer
    return chosen


def _trimmed(line: ShownLine) -> Excerpt:
    """Leave out the space and the comma that a removed phrase leaves behind."""
    start = line.excerpt.end - len(line.text.lstrip(" ,;"))
    end = line.excerpt.start + len(line.text.rstrip())
    return Excerpt(line.excerpt.passage, start, end)


def _own_cells(fact: Reported, field: Field, checker: ValueChecker) -> dict[str, str]:
    cells = {}
    for column in open_columns(field):
        value = _as_one_line(fact.cell(column.name), LONGEST_CELL)
        choices = column.choices or tuple(CUES.get(column.name, ()))
        if choices:
            cells[column.name] = value.lower() if value.lower() in choices else ""
        elif column.type == "amount":
            cells[column.name] = str(checker.amount(value) or "")
        elif column.type == "date":
            cells[column.name] = str(checker.date(value) or "")
        elif column.type != "link":
            cells[column.name] = checker.words(value)
    for column in field.columns:
        if column.name == "state" and column.choices:
            cells[column.name] = column.choices[0]
        elif column.name == "evidence_coverage":  # saying so does not make it so
            cells[column.name] = "none"
    return cells


def _common_cells(fact: Reported, amount: Amount | None, quote: str, checker: ValueChecker) -> dict[str, str]:
    cells = {}
    if amount and fact.cell(PERIOD).lower() in PERIODS:
        cells[PERIOD] = fact.cell(PERIOD).lower()
    highest = checker.amount(fact.cell(UP_TO)) if amount else None
    if amount and highest and highest.value > amount.value:
        cells[UP_TO] = str(Amount(amount.currency, highest.value))
    if fact.cell(ENDED).lower() in ("yes", "true"):
        cells[ENDED] = "yes"
    rule = _as_one_line(fact.cell(HANDLING_RULE), LONGEST_CELL)
    if rule.lower().startswith(DO_NOT_MENTION):
        cells[HANDLING_RULE] = DO_NOT_MENTION + checker.words(rule[len(DO_NOT_MENTION) :])
    elif rule or asks_for_discretion(quote):
        cells[HANDLING_RULE] = handling_rule_in(quote)
    return cells


def _as_one_line(written: str, limit: int) -> str:
    letters = []
    for letter in unicodedata.normalize("NFC", written.replace(NOT_STORED, "")):
        letters.append(letter if letter.isprintable() else " ")
    return shorten(" ".join("".join(letters).split()), limit)


def _parse_amount(written: str) -> Amount | None:
    if plain := PLAIN_AMOUNT.fullmatch(re.sub(r"[,'’](?=\d{3})", "", written.strip())):
        return Amount(plain["currency"] or "", Decimal(plain["value"]))
    found = find_amounts(written)
    return found[0].value if found else None


def _parse_date(written: str) -> When | None:
    try:
        return When.parse(written.strip())
    except ValueError:
        return None
