"""Makes a statement of words that a person has chosen, whether or not the reader took them for a fact."""

from dataclasses import replace

from memory.facts.fact import PERIOD, UP_TO
from memory.reading.extract.values.cells import cells_of, value_named
from memory.reading.extract.values.choosing_the_amount import sum_in
from memory.reading.extract.values.choosing_the_date import dates_in
from memory.reading.extract.values.superseded import RatedText
from memory.reading.extract.wording import statement_text
from memory.reading.networks.labels import FIELDS
from memory.reading.networks.loading import Model
from memory.reading.networks.tagger import Tagged
from memory.reading.statements import Correspondence, Doer, Excerpt, Reading, Statement
from memory.text import grammar
from policies.rules.schema import Field, Schema


def overlap(first: Excerpt, second: Excerpt) -> int:
    """Return how many letters two stretches have in common."""
    if first.passage != second.passage:
        return 0
    return max(0, min(first.end, second.end) - max(first.start, second.start))


def statement_for_chosen(
    item: Correspondence, chosen: Excerpt, reading: Reading, tagged: Tagged, model: Model, schema: Schema
) -> Statement:
    """Return the chosen words with their likeliest field, amount and date."""
    nearest = _most_covered(chosen, reading)
    if nearest and _is_all_of_its_passage(chosen, nearest, item):
        return replace(nearest, caution="")  # with the question that it answers

    doer: Doer = ""
    if nearest:
        field = schema.fields[nearest.field]
        doer = nearest.doer
    else:
        field = _likeliest_field(chosen, tagged, schema)
    passage = item.passages[chosen.passage]
    quote = statement_text.quote_of([chosen], item.passages)
    text = statement_text.statement_of([chosen], item.passages, grammar.language_of(passage.text)) or quote

    def rate(start: int, end: int) -> float:
        return tagged.value_chance(chosen.passage, chosen.start + start, chosen.start + end)

    stretches = [RatedText(quote, rate=rate)]
    money = sum_in(stretches)
    due, happened = dates_in(stretches, passage.said_on)
    cells = cells_of(field, text, model, clients_words=text)
    amount = None
    if money:
        amount = money.amount
        if money.period:
            cells[PERIOD] = money.period
        if money.up_to:
            cells[UP_TO] = str(money.up_to)
    return Statement(
        field=field.id,
        text=value_named(field, quote) or text,
        quote=quote,
        excerpts=(chosen,),
        said_in=chosen.passage,
        amount=amount,
        due=due,
        happened=happened,
        cells=cells,
        doer=doer,
    )


def _most_covered(chosen: Excerpt, reading: Reading) -> Statement | None:
    """Return the reader's statement that covers most of the chosen words, if that is over a third of them."""

    def shared(statement: Statement) -> int:
        return sum(overlap(chosen, excerpt) for excerpt in statement.excerpts)

    best = max((*reading.statements, *reading.unsure), key=shared, default=None)
    if best and shared(best) > (chosen.end - chosen.start) / 3:
        return best
    return None


def _is_all_of_its_passage(chosen: Excerpt, statement: Statement, item: Correspondence) -> bool:
    """Return whether the chosen words are exactly what the statement takes from that passage."""
    taken = []
    for excerpt in statement.excerpts:
        if excerpt.passage == chosen.passage:
            taken.append(statement_text.words_of(excerpt, item.passages))
    return grammar.words_in(" ".join(taken)) == grammar.words_in(statement_text.words_of(chosen, item.passages))


def _likeliest_field(chosen: Excerpt, tagged: Tagged, schema: Schema) -> Field:
    """Return the field that the tagger rates highest. A guess is never one that belongs to a core system."""
    shares = dict.fromkeys(FIELDS, 0.0)
    for phrase, chances in zip(tagged.phrases, tagged.fields, strict=True):
        letters = overlap(chosen, Excerpt(phrase.line, phrase.start, phrase.end))
        if not letters:
            continue
        for label, chance in zip(FIELDS, chances.tolist(), strict=True):
            shares[label] += letters * chance
    mined = [field for field in schema.fields.values() if field.ownership == "mined" and not field.registers]
    return max(mined, key=lambda field: shares.get(field.id, 0))
