"""Turns one fact of a model's answer into statements, with a caution for whatever the source does not bear out."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from memory.facts.fact import ENDED, HANDLING_RULE, PERIOD, TEXT_LIMIT, UP_TO
from memory.facts.quotes import QUOTE_LIMIT
from memory.reading.extract.values.cells import has_a_doer, value_named
from memory.reading.extract.wording.statement_text import quote_of
from memory.reading.language_model.grounding import A_CURRENCY, A_DATE, CitedLines
from memory.reading.language_model.reply import DOER, ReportedFact, choices_of, open_columns
from memory.reading.language_model.text_sent import LineWindow, ShownLine, remainder
from memory.reading.statements import Doer, Excerpt, Statement
from memory.text.finding_amounts import find_amounts
from memory.text.folding import search_words
from memory.text.markers import NOT_STORED
from memory.text.requests_for_discretion import DO_NOT_MENTION, asks_for_discretion, handling_rule_in
from memory.text.shortening import shorten
from memory.text.values import Amount, When
from policies.rules.schema import Field

NOT_BORNE_OUT = "The language model wrote {doubts} that Remy cannot find in the source. Check it against the quote."
NOT_SURE = "The language model is not sure that it has read this right."
PERIODS = ("month", "quarter", "year")
DOERS: dict[str, Doer] = {"advisor": "advisor", "client": "client", "other": "other"}
LONGEST_CELL = 100  # characters
# An amount in the form that the prompt asks for: "CHF 250000".
PLAIN_AMOUNT = re.compile(r"(?:(?P<currency>[A-Z]{3}) ?)?(?P<value>\d{1,15}(?:\.\d{1,2})?)")


def statement_from(
    fact: ReportedFact, field: Field, window: LineWindow, flagged: Sequence[Excerpt]
) -> Statement | None:
    """Return the fact as a statement, or nothing if it cites no new words of someone who can state it."""
    cited = _cited_lines(fact, window, flagged)
    vouching = []
    for line in cited:
        if window.is_new(line) and (field.said_by == "anyone" or line.passage.voice != "advisor"):
            vouching.append(line)
    text = _as_one_line(fact.text, TEXT_LIMIT)
    if not vouching or not re.search(r"\w", text):
        return None

    doer: Doer = ""
    if has_a_doer(field):
        doer = DOERS.get(fact.cell(DOER).lower(), "")
    speakers_line = _speakers_line(vouching, doer)
    excerpts = _quoted_part(cited, speakers_line, text, window)
    quote = quote_of(excerpts, window.item.passages)

    checker = ValueChecker(CitedLines(cited, window))
    amount = checker.check_amount(fact.amount)
    due = checker.check_date(fact.due)
    happened = checker.check_past_day(fact.happened, speakers_line)
    cells = _column_cells(fact, field, checker) | _common_cells(fact, amount, quote, checker)
    person = checker.check_words(_as_one_line(fact.person, LONGEST_CELL))
    checker.check_words(text)
    caution = checker.caution
    if not caution and not fact.sure:
        caution = NOT_SURE
    client = fact.client if fact.client in window.item.clients else ""
    return Statement(
        field=field.id,
        text=value_named(field, text) or text,
        quote=quote,
        excerpts=tuple(excerpts),
        said_in=speakers_line.excerpt.passage,
        amount=amount,
        due=due,
        happened=happened,
        cells={name: value for name, value in cells.items() if value},
        doer=doer,
        client=client,
        person=person,
        caution=caution,
    )


class ValueChecker:
    """Reads the model's values one by one, and notes what is doubtful about them."""

    def __init__(self, evidence: CitedLines) -> None:
        self._evidence = evidence
        self._doubts: list[str] = []

    @property
    def caution(self) -> str:
        """Return the warning for the card, or nothing.

        It names the kind of thing and not the words, so that a purge has nothing to remove from it.
        """
        if not self._doubts:
            return ""
        return NOT_BORNE_OUT.format(doubts=" and ".join(sorted(set(self._doubts))))

    def check_words(self, written: str) -> str:
        """Note any name or figure in the words that the source lacks, and return them as they are."""
        self._doubts += self._evidence.doubts_on(written)
        return written

    def check_amount(self, written: str) -> Amount | None:
        """Parse an amount, and note a doubt if the source lacks it. A currency that it lacks is left out."""
        amount = _parse_amount(written)
        if amount is None:
            return None
        doubts = self._evidence.doubts_on_amount(amount)
        if doubts == [A_CURRENCY]:  # none is ever assumed: the card asks for it
            return Amount("", amount.value)
        self._doubts += doubts
        return amount

    def check_date(self, written: str) -> When | None:
        """Parse a date, and note a doubt if the source lacks it."""
        when = _parse_date(written)
        if when is None:
            return None
        if not self._evidence.bears_out_date(when):
            self._doubts.append(A_DATE)
        return self._evidence.as_exact_as_said(when)

    def check_past_day(self, written: str, line: ShownLine) -> date | None:
        """Parse the day on which the fact came about, if the source gives it and it lies within the past year.

        A card does not show this day, so a doubtful one is dropped. One long ago is part of what was said.
        """
        when = _parse_date(written)
        if not (when and when.day and self._evidence.bears_out_date(when)):
            return None
        days_ago = (line.passage.said_on - when.last_day).days
        if 0 < days_ago < 366:
            return when.last_day
        return None


def _cited_lines(fact: ReportedFact, window: LineWindow, flagged: Sequence[Excerpt]) -> list[ShownLine]:
    """Return the lines that exist, without the words that the model itself has flagged."""
    cited = []
    for line in window.lines:
        if line.number not in fact.lines:
            continue
        for excerpt in remainder(line.excerpt, flagged):
            part = replace(line, excerpt=excerpt)
            if re.search(r"\w", part.text):
                cited.append(part)
    return cited


def _speakers_line(vouching: list[ShownLine], doer: Doer) -> ShownLine:
    """Return the line of whoever says most of it. A task is in the words of the side that takes it on, if it spoke."""
    doers_lines = [line for line in vouching if line.passage.voice == doer]
    return max(doers_lines or vouching, key=lambda line: len(line.text))


def _quoted_part(cited: list[ShownLine], speaker: ShownLine, text: str, window: LineWindow) -> list[Excerpt]:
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


def _column_cells(fact: ReportedFact, field: Field, checker: ValueChecker) -> dict[str, str]:
    """Return the cells of the field's own columns. A value that is none of a column's choices is dropped."""
    cells = {}
    for column in open_columns(field):
        value = _as_one_line(fact.cell(column.name), LONGEST_CELL)
        choices = choices_of(column)
        if choices:
            cells[column.name] = value.lower() if value.lower() in choices else ""
        elif column.type == "amount":
            cells[column.name] = str(checker.check_amount(value) or "")
        elif column.type == "date":
            cells[column.name] = str(checker.check_date(value) or "")
        elif column.type != "link":
            cells[column.name] = checker.check_words(value)
    for column in field.columns:
        if column.name == "state" and column.choices:
            cells[column.name] = column.choices[0]
        elif column.name == "evidence_coverage":  # saying so does not make it so
            cells[column.name] = "none"
    return cells


def _common_cells(fact: ReportedFact, amount: Amount | None, quote: str, checker: ValueChecker) -> dict[str, str]:
    """Return the cells that any fact can have: its period, the end of its range, its ending and a handling rule."""
    cells = {}
    if amount:
        period = fact.cell(PERIOD).lower()
        if period in PERIODS:
            cells[PERIOD] = period
        highest = checker.check_amount(fact.cell(UP_TO))
        if highest and highest.value > amount.value:
            cells[UP_TO] = str(Amount(amount.currency, highest.value))
    if fact.cell(ENDED).lower() in ("yes", "true"):
        cells[ENDED] = "yes"
    rule = _as_one_line(fact.cell(HANDLING_RULE), LONGEST_CELL)
    if rule.lower().startswith(DO_NOT_MENTION):
        cells[HANDLING_RULE] = DO_NOT_MENTION + checker.check_words(rule[len(DO_NOT_MENTION) :])
    elif rule or asks_for_discretion(quote):
        cells[HANDLING_RULE] = handling_rule_in(quote)
    return cells


def _as_one_line(written: str, limit: int) -> str:
    """Return the model's words on one line of at most that length, without control characters or the screen's mark."""
    letters = []
    for letter in unicodedata.normalize("NFC", written.replace(NOT_STORED, "")):
        if letter.isprintable():
            letters.append(letter)
        else:
            letters.append(" ")
    words = "".join(letters).split()
    return shorten(" ".join(words), limit)


def _parse_amount(written: str) -> Amount | None:
    """Parse the form that was asked for, or else any that a mail might have."""
    without_separators = re.sub(r"[,'’](?=\d{3})", "", written.strip())
    plain = PLAIN_AMOUNT.fullmatch(without_separators)
    if plain:
        return Amount(plain["currency"] or "", Decimal(plain["value"]))
    found = find_amounts(written)
    if found:
        return found[0].value
    return None


def _parse_date(written: str) -> When | None:
    try:
        return When.parse(written.strip())
    except ValueError:
        return None
