"""The built-in reader. The tagger judges the phrases of an item, and this turns its judgement into statements."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from memory.check.matching import HOLDINGS, PROCEEDS
from memory.facts.discretion import asks_for_discretion, handling_rule_in
from memory.facts.fact import ENDED, HANDLING_RULE, PERIOD, UP_TO
from memory.facts.letters import flatten, language_at
from memory.reading import grammar
from memory.reading.clauses import sentence_spans
from memory.reading.deeds import deeds_of
from memory.reading.extract import wording
from memory.reading.extract.cells import ABOUT_A_GOAL, SURE_FROM, cells_of, people_in, value_named
from memory.reading.extract.figures import Words, dates_in, sum_in
from memory.reading.extract.gathering import Widener, gather
from memory.reading.extract.sales import with_proceeds
from memory.reading.lessons import FIELD_FROM, Lessons
from memory.reading.models.files import TAGGER
from memory.reading.models.labels import FIELDS, NONE, TRAITS
from memory.reading.models.model import Model
from memory.reading.models.tagger import Tagged, chances, logit
from memory.reading.statements import Correspondence, Excerpt, Passage, Reading, Statement
from memory.reading.units import excerpts_of, grouped, text_of
from policies.schema import Field, Schema

FACT_FROM = 0.65  # how likely a statement must be, to get a card
UNASKED_FROM = 0.95  # and to be saved without one, where the policy allows that
TENTATIVE_FROM = 0.3  # and to count if it repeats or contradicts a fact on file
TAUGHT_FROM = 0.5  # how likely a sentence must be to belong to a field that the bank has taught
ITEM_WEIGHT = 0.3  # how much it counts, beside the statement itself, whether the item as a whole seems to hold facts
LONGEST_LIST = 12  # items
FEWEST_WORDS = 2  # that carry meaning
UNSURE = "Remy is not sure that it has read this right."
# Labels of the tagger that are no field of the schema, and the field that holds them.
FILED_AS = {"marital-state": "family"}
BOUGHT = re.compile(r"\b(?:(?:we|i|have|has) bought|gekauft|(?:ai|avons) achete|(?:ho|abbiamo|he|hemos) compra[td]o)\b")
NEW = re.compile(r"new|mov|neu|umgez|zugel|nouve|demenag|nuov|trasloc|ad{1,2}ress|indirizzo|anschrift")
SOLD = re.compile(r"\b(?:sold|(?<!wird )verkauft|verchauft|vendue?s?|vendut[oaie]|vendid[oa]s?)\b")
# A sum that recurs is no holding and no single payment.
RECURRING = {"planned-outflows": "stated-spending", PROCEEDS: "stated-income"}
# A word about a loan with this bank that gives no figure says nothing against the core system's.
WITHOUT_A_SUM = {"liabilities": "pipeline"}


class BuiltInReader:
    def __init__(self, model: Model, schema: Schema) -> None:
        self.model, self.schema = model, schema
        self.name = f"local reader {TAGGER.version[:8]}"
        taught = {one.id: [one.label, one.description, *one.examples] for one in schema.fields.values() if one.examples}
        self.lessons = Lessons(model, taught, FIELD_FROM)

    def read(self, item: Correspondence, tagged: Tagged, excluded: set[int]) -> Reading:
        """Return the statements in the item, apart from those in the excluded phrases."""
        return ItemReader(self, item, tagged, excluded).read()


class ItemReader:
    """Reads one item. The tagger's lines are the item's passages, and then its subject."""

    def __init__(self, reader: BuiltInReader, item: Correspondence, tagged: Tagged, excluded: set[int]) -> None:
        self._reader, self._schema = reader, reader.schema
        self._passages, self._tagged, self._excluded = item.passages, tagged, excluded
        self._sentences = grouped(tagged, sentence_spans)
        self._taught: dict[int, Field] = {}
        self._stating = 1 - tagged.fields[:, FIELDS.index(NONE)]
        for number, phrase in enumerate(tagged.phrases):
            if number in excluded or phrase.line >= len(item.passages):
                self._stating[number] = 0

    def read(self) -> Reading:
        groups = self._taught_groups()
        groups += [group for group in gather(self._tagged, self._stating.tolist()) if self._own(group)]
        groups.sort()
        judged = [(group, *self._judge(group)) for group in groups]
        facts = [group for group, _, chance in judged if chance >= FACT_FROM]
        widener = Widener(self._tagged, self._excluded.union(*facts))
        statements: list[Statement] = []
        unsure = []
        for group, field, chance in judged:
            if field is None:
                continue
            statement = self._state(group, widener.widen(group), field)
            says_something = _has_what_it_needs(statement, field)
            if chance >= FACT_FROM and says_something:
                statements.append(replace(statement, caution=UNSURE if chance < UNASKED_FROM else ""))
            else:
                # Any statement contradicts a field that holds one value, so there the memory cannot vouch for it.
                is_tentative = chance >= TENTATIVE_FROM and says_something and field.holds != "one"
                unsure.append(replace(statement, caution=UNSURE, tentative=is_tentative))
        return Reading(tuple(with_proceeds(statements, self._schema)), tuple(unsure))

    def _taught_groups(self) -> list[list[int]]:
        """Return each sentence that belongs to a field which the bank has taught, and keep it from the others."""
        groups = []
        nearest = self._reader.lessons.nearest(self._tagged, self._sentences)
        for sentence, (name, chance) in zip(self._sentences, nearest, strict=True):
            kept = [number for number in sentence if number not in self._excluded]
            if chance >= TAUGHT_FROM and self._own(kept):
                groups.append(kept)
                self._taught[kept[0]] = self._schema.fields[name]
                self._stating[kept] = 0
        return groups

    def _passage(self, number: int) -> Passage:
        return self._passages[self._tagged.phrases[number].line]

    def _own(self, group: list[int]) -> list[int]:
        """Return the phrases that are new words. Quoted text and the subject only explain."""
        in_passages = (number for number in group if self._tagged.phrases[number].line < len(self._passages))
        return [number for number in in_passages if self._passage(number).role != "quoted"]

    def _vouching(self, group: list[int], field: Field) -> list[int]:
        """Return the phrases whose speaker can state the field. The advisor's words are not the client's."""
        own = [number for number in self._own(group) if not self._leads_in(self._tagged.phrases[number].line)]
        return own if field.said_by == "anyone" else [n for n in own if self._passage(n).voice != "advisor"]

    def _leads_in(self, line: int) -> bool:
        """Return whether the passage only introduces the list or table below it."""
        text = self._passages[line].text
        return text.endswith(":") and len(sentence_spans(text)) == 1

    def _judge(self, group: list[int]) -> tuple[Field | None, float]:
        """Return the likeliest field, and the chance that the phrases state a fact at all."""
        if taught := self._taught.get(group[0]):
            return (taught, UNASKED_FROM - 0.01) if self._vouching(group, taught) else (None, 0)
        weights = [len(self._tagged.phrases[number].tokens) ** 0.5 for number in group]
        rating = np.average(self._tagged.fields[group], axis=0, weights=weights)
        rating[FIELDS.index(NONE)] = 0
        rating /= rating.sum()
        by_field: dict[str, float] = defaultdict(float)
        by_topic: dict[str, float] = defaultdict(float)
        for label, share in zip(FIELDS, rating.tolist(), strict=True):
            field = self._schema.fields.get(FILED_AS.get(label, label))
            if field and self._vouching(group, field):
                by_field[field.id] += share
                by_topic[field.topic] += share
        if not by_field:
            return None, 0
        fields = [self._schema.fields[name] for name in by_field]
        best = max(fields, key=lambda field: by_field[field.id] + by_topic[field.topic])
        surest = max(self._stating[number] for number in self._vouching(group, best))
        log_odds = logit(surest) + ITEM_WEIGHT * logit(self._tagged.has_facts)
        return best, float(sum(by_field.values()) / (1 + np.exp(-log_odds / (1 + ITEM_WEIGHT))))

    def _state(self, group: list[int], widened: list[int], field: Field) -> Statement:
        excerpts = excerpts_of(self._tagged, widened)
        said_in = self._tagged.phrases[self._vouching(group, field)[-1]].line
        stretches = [self._words(excerpt) for excerpt in excerpts]
        money = sum_in(stretches, lead_in=self._lead_in(said_in))
        text = wording.statement_of(excerpts, self._passages, self._language)
        has_ended = self._trait(group, "change") == "ends" and not (field.id == HOLDINGS and _is_a_purchase(text))
        if field.id == PROCEEDS and money and not has_ended and SOLD.search(flatten(text)):
            field, has_ended = self._schema.fields.get(HOLDINGS, field), HOLDINGS in self._schema.fields
        elif money and money.period:
            field = self._schema.fields.get(RECURRING.get(field.id, ""), field)
        elif not (money or has_ended):
            field = self._schema.fields.get(WITHOUT_A_SUM.get(field.id, ""), field)
        quote = wording.quote_of(excerpts, self._passages)
        after = self._remark_after(widened)
        cells = cells_of(field, f"{text} {after}" if ABOUT_A_GOAL.search(flatten(after)) else text, self._reader.model)
        cells |= self._traits(group, field)
        if has_ended:
            cells[ENDED] = "yes"
        if money:
            cells |= {PERIOD: money.period, UP_TO: str(money.up_to or "")}
        if self._trait(group, "secret") == "secret" or asks_for_discretion(f"{quote} {after}"):
            cells[HANDLING_RULE] = handling_rule_in(f"{quote} {after}")
        due, happened = dates_in(stretches, self._passages[said_in].said_on)
        has_an_owner = any(column.name == "owner" and not column.choices for column in field.columns)
        return Statement(
            field=field.id,
            text=value_named(field, quote) or text,
            quote=quote,
            excerpts=tuple(excerpts),
            said_in=said_in,
            amount=money.amount if money else None,
            due=due,
            happened=happened,
            cells={name: cell for name, cell in cells.items() if cell},
            doer=self._trait(group, "owner") if has_an_owner and field.topic != "in-flight" else "",  # type: ignore[arg-type]
            extractor=self._reader.name,
        )

    def _traits(self, group: list[int], field: Field) -> dict[str, str]:
        """Return the cells that the tagger fills, since they depend on the context."""
        cells = {}
        for column in field.columns:
            if column.name in ("decision", "level"):
                choice = self._trait(group, column.name)
                cells[column.name] = choice if choice in column.choices else ""
        return cells

    def _trait(self, group: list[int], trait: str) -> str:
        """Return the tagger's choice for the whole fact, or nothing if it is not sure."""
        rating = chances(self._tagged.traits[trait][group].mean(axis=0))
        return TRAITS[trait][rating.argmax()] if rating.max() >= SURE_FROM else ""

    def _remark_after(self, phrases: list[int]) -> str:
        """Return the same speaker's next sentence, which may ask for discretion or say how firm a goal is."""
        following = phrases[-1] + 1
        sentence = self._sentence_of.get(following, [])
        rest = [number for number in sentence if number >= following and number not in self._excluded]
        if not rest or self._tagged.phrases[following].line != self._tagged.phrases[phrases[-1]].line:
            return ""
        return text_of(self._tagged, rest)

    def _lead_in(self, line: int) -> str:
        """Return the line above a list or table, which may say "all in francs" for its items."""
        for above in reversed(self._passages[max(0, line - LONGEST_LIST) : line]):
            if above.text.endswith(":") or (above.role == "text" and self._passages[line].role == "list item"):
                return above.text
        return ""

    def _words(self, excerpt: Excerpt) -> Words:
        is_quoted = self._passages[excerpt.passage].role == "quoted"
        return Words(wording.words_of(excerpt, self._passages), is_quoted, partial(self._rate_value, excerpt))

    def _rate_value(self, excerpt: Excerpt, start: int, end: int) -> float:
        return self._tagged.value_chance(excerpt.passage, excerpt.start + start, excerpt.start + end)

    @cached_property
    def _sentence_of(self) -> dict[int, list[int]]:
        return {number: sentence for sentence in self._sentences for number in sentence}

    @cached_property
    def _language(self) -> str:
        languages = [language_at(passage.text, 0) for passage in self._passages[:40]]
        return max(filter(None, languages), key=languages.count, default="en")


def _is_a_purchase(text: str) -> bool:
    return bool(BOUGHT.search(flatten(text))) and not SOLD.search(flatten(text))


def _is_someones_word(statement: Statement) -> bool:
    """Tell "we have moved to Bachgasse 7" from a letterhead, and from a plan with a budget."""
    words = grammar.words_in(statement.quote)
    is_personal = not (grammar.SELF | grammar.US | grammar.ANOTHER).isdisjoint(words) or any(map(NEW.match, words))
    return is_personal and not statement.amount


def _has_what_it_needs(statement: Statement, field: Field) -> bool:
    """Return whether it says something by itself, unlike a bare "Yes" or the line that only introduces a list."""
    telling = [word for word in grammar.words_in(statement.quote) if word.isalpha() and word not in grammar.LITTLE]
    if len(telling) + bool(statement.amount) < FEWEST_WORDS:
        return False
    if field.compare_as:
        return bool(value_named(field, statement.quote) or people_in(statement.quote))
    if field.ownership == "mirror":
        return bool(statement.amount or statement.cells) if field.takes_amount else _is_someones_word(statement)
    if field.topic == "actions" and sum(map(len, deeds_of(statement.quote))) > len(statement.quote) / 2:
        return False  # it is done, and not to do
    return field.needs != "name" or bool(people_in(statement.quote))
