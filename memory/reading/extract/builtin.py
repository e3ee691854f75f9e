"""The built-in reader. The tagger judges the phrases of an item, and this turns its judgement into statements."""

import math
from collections import defaultdict
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

import numpy as np

from memory.check.matching import HOLDINGS, PROCEEDS, TAX_ADVISOR
from memory.facts.fact import ENDED, HANDLING_RULE, PERIOD, UP_TO
from memory.reading.extract import wording
from memory.reading.extract.cells import ABOUT_A_GOAL, SURE_FROM, cells_of, has_a_doer, value_named
from memory.reading.extract.context import Context
from memory.reading.extract.currencies import currency_stated_near, names_a_currency_for_all
from memory.reading.extract.direction import side_of
from memory.reading.extract.figures import RatedText, Sum, dates_in, has_a_figure, sum_in
from memory.reading.extract.gathering import Widener, gather
from memory.reading.extract.parties import (
    doer_by_grammar,
    is_a_strangers_money,
    is_for_the_clients_staff,
    is_someone_elses_affair,
    may_be_an_outsiders,
    takes_on_a_request,
)
from memory.reading.extract.pronouns import with_names, without_the_occasion
from memory.reading.extract.replies import (
    asks_only_for_the_origin,
    is_a_no,
    opens_with_a_sentence,
    stands_alone,
    with_answers_in_order,
    with_corrections,
)
from memory.reading.extract.requirements import has_what_it_needs, says_little_alone
from memory.reading.extract.rights import holds_rights
from memory.reading.extract.sales import tells_of_a_purchase, tells_of_a_sale, with_proceeds
from memory.reading.extract.splitting import split_at_and, split_at_new_subject, split_at_second_sum
from memory.reading.names import named_in
from memory.reading.networks.encoder import Vector
from memory.reading.networks.files import TAGGER
from memory.reading.networks.labels import DOERS, FIELDS, NONE, TRAITS
from memory.reading.networks.model import Model
from memory.reading.networks.tagger import Tagged, chances, logit
from memory.reading.phrase_groups import excerpts_of, group_phrases, text_of
from memory.reading.statements import Correspondence, Doer, Excerpt, Passage, Reading, Statement
from memory.reading.taught_examples import FIELD_FROM, Lessons
from memory.text import grammar
from memory.text.discretion import asks_for_discretion, forbids_mention, handling_rule_in
from memory.text.letters import flatten, language_at
from memory.text.sentences import sentence_spans
from memory.text.words_of_change import tells_of_an_end
from policies.rules.schema import Field, Schema

FACT_FROM = 0.56  # how likely a statement must be, to get a card
UNASKED_FROM = 0.9  # and to be saved without one, where the policy allows that
TENTATIVE_FROM = 0.3  # and to count if it repeats or contradicts a fact on file
TAUGHT_FROM = 0.5  # how likely a sentence must be to belong to a field that the bank has taught
ITEM_WEIGHT = 0.3  # how much it counts, beside the statement itself, whether the item as a whole seems to hold facts
# How much a second opinion, from the statement's words alone, counts for its field and for whether it is a fact.
SECOND_FIELD_WEIGHT = 0.35
SECOND_FACT_WEIGHT = 0.2
# A sentence gets a card if the tagger gives it the first chance, and its words alone give that topic the second.
HESITANT_FROM = 0.15
PLAIN_FROM = 0.5
SUREST_ITEM = 0.75  # an item that surely holds facts does not make a fact of its every line
SURE_PHRASE = 0.95  # how likely a phrase must be to state a fact, to count as a sure one
THIN_BELOW = 0.1  # the share of sure phrases below which an item's statements are doubted
ANSWER_ALONE_FROM = 0.3  # how clearly an answer must show its field, to do without its question
DOER_FROM = 0.85  # how sure the tagger must be of who owes a task, to overrule the grammar
UNSURE = "Remy is not sure that it has read this right."
# Labels of the tagger that are no field of the schema, and the field that holds them.
FILED_AS = {"marital-state": "family"}
CONNECTIONS = "connections"  # where a stranger's money is news about them
GOALS = "stated-goals"
SECRETS = "personal-details"  # for a secret that the tagger takes for no fact; it must not expire
ORIGIN = "wealth-origin"  # its label is its question, so even a single word answers it
# A sum that recurs is no holding and no single payment.
RECURRING = {"planned-outflows": "stated-spending", PROCEEDS: "stated-income"}
# The fields whose dates lie ahead, even in a sentence that is in the past tense.
PLANS = ("planned-outflows", PROCEEDS, "stated-goals", "next-steps", "promises", "pipeline")
# A word about a loan with this bank that gives no figure says nothing against the core system's.
WITHOUT_A_SUM = {"liabilities": "pipeline"}
TASKS_AND_ADVICE = ("next-steps", "promises", "advice")
PASSAGES_FOR_LANGUAGE = 40  # an item's language is judged by this many of its first passages


class Judgement(NamedTuple):
    """The field that a group of phrases most likely belongs to, and the chance that it states a fact at all."""

    group: list[int]
    field: Field | None
    chance: float


class BuiltInReader:
    """Holds what stays the same from item to item: the models, the schema and the fields that a bank has taught."""

    def __init__(self, model: Model, schema: Schema) -> None:
        self.model = model
        self.schema = schema
        self.name = f"local reader {TAGGER.version[:8]}"
        taught = {}
        for field in schema.fields.values():
            if field.examples:
                taught[field.id] = [field.label, field.description, *field.examples]
        words = {field.id: field.words for field in schema.fields.values()}
        self.lessons = Lessons(model, taught, FIELD_FROM, words)

    def read(self, item: Correspondence, tagged: Tagged, excluded: set[int]) -> Reading:
        """Return the statements in the item, apart from those in the excluded phrases."""
        return ItemReader(self, item, tagged, excluded).read()


class ItemReader:
    """Reads one item.

    The tagger's lines are the item's passages, and then its subject. A phrase is known by its number in the item,
    and a "group" is the numbers of the phrases that together state one fact.
    """

    def __init__(self, reader: BuiltInReader, item: Correspondence, tagged: Tagged, excluded: set[int]) -> None:
        self._reader = reader
        self._schema = reader.schema
        self._item = item
        self._passages = item.passages
        self._tagged = tagged
        self._excluded = excluded
        self._sentences = group_phrases(tagged, sentence_spans)
        # Both of these are keyed by a group's first phrase.
        self._labels_alone: dict[int, str] = {}  # of each half of a sentence that was split at "and"
        self._taught_fields: dict[int, Field] = {}
        self._digressions: set[int] = set()  # the phrases that no fact is widened to
        self._plainly_stating: set[int] = set()  # the phrases that count as facts by their words alone
        # Each phrase's chance of stating a fact. Excluded phrases and the subject state none.
        self._fact_chances = 1 - tagged.fields[:, FIELDS.index(NONE)]
        for number, phrase in enumerate(tagged.phrases):
            if number in excluded or phrase.line >= len(item.passages):
                self._fact_chances[number] = 0

    def read(self) -> Reading:
        """Group the phrases, judge each group, and return a statement for each, as sure or as unsure."""
        groups = self._find_groups()
        self._reader.model.encode(text_of(self._tagged, group) for group in groups)  # at once, which is faster
        judgements = [self._judge(group) for group in groups]

        taken = self._excluded | self._digressions
        for judgement in judgements:
            if judgement.chance >= FACT_FROM:
                taken.update(judgement.group)
        widener = Widener(self._tagged, taken)

        statements: list[Statement] = []
        unsure = []
        for group, field, chance in judgements:
            if field is None:
                continue
            statement = self._make_statement(group, widener.widen(group), field)
            is_usable = has_what_it_needs(statement, field) and self._is_about_the_client(group, statement, field)
            is_an_aside = len(groups) > 1 and chance < UNASKED_FROM and says_little_alone(statement, field)
            if is_usable and chance >= FACT_FROM and not is_an_aside:
                caution = UNSURE if chance < UNASKED_FROM else ""
                statements.append(replace(statement, caution=caution))
            else:
                # Any statement contradicts a field that holds one value, so there the memory cannot vouch for it.
                is_likely = chance >= TENTATIVE_FROM or self._may_end_a_fact(group)
                is_tentative = is_likely and is_usable and field.holds != "one"
                unsure.append(replace(statement, caution=UNSURE, tentative=is_tentative))
            if field.ownership == "mirror" and self._may_end_a_fact(group) and GOALS in self._schema.fields:
                # "The move is off" bears out the core's value, and ends the plan to change it.
                ending = self._make_statement(group, widener.widen(group), self._schema.fields[GOALS])
                unsure.append(replace(ending, cells=ending.cells | {ENDED: "yes"}, caution=UNSURE, tentative=True))
        statements += self._missed_secrets(statements)
        return Reading(tuple(with_proceeds(statements, self._schema)), tuple(unsure))

    def _missed_secrets(self, statements: list[Statement]) -> list[Statement]:
        """Return each ban on bringing something up, if it names somebody and its passage gave no other statement.

        The tagger takes most of these for small talk, and a secret that is missed costs more than a card.
        """
        field = self._schema.fields.get(SECRETS)
        if field is None:
            return []
        taken_lines = {excerpt.passage for statement in statements for excerpt in statement.excerpts}
        taken_lines |= {self._tagged.phrases[number].line for number in self._excluded}
        secrets = []
        for before, sentence in pairwise([[], *self._sentences]):
            line = self._tagged.phrases[sentence[0]].line
            if line in taken_lines or line >= len(self._passages) or self._passages[line].role == "quoted":
                continue
            text = text_of(self._tagged, sentence)
            if not forbids_mention(text):
                continue
            group = sentence
            goes_on = grammar.words_in(text)[0] in grammar.ANAPHOR or not grammar.proper_names_in(text)
            if goes_on and before and self._tagged.phrases[before[0]].line == line:
                group = before + sentence
            if named_in(text_of(self._tagged, group)) and self._vouching(group, field):
                secrets.append(replace(self._make_statement(group, group, field), caution=UNSURE))
                taken_lines.add(line)
        return secrets

    def _may_end_a_fact(self, group: list[int]) -> bool:
        """Return whether words such as "you can drop that" are in it, which say little unless the fact is on file."""
        words = text_of(self._tagged, self._new_phrases(group))
        return tells_of_an_end(words) and not may_be_an_outsiders(words, HOLDINGS)

    def _find_groups(self) -> list[list[int]]:
        """Return the phrases of each possible fact, in the order of the item."""
        taught = self._take_taught_sentences()
        parts = []
        self._heed_plain_words()
        fact_chances = self._fact_chances.tolist()
        context = Context(self._tagged, self._item, fact_chances, self._kept_sentence_of)
        for gathered in context.mend(gather(self._tagged, fact_chances, self._passages)):
            self._digressions.update(context.digressions_in(gathered))
            for group in self._split(gathered):
                if self._new_phrases(group):
                    parts.append(group)
        harmless = [sentence for sentence in self._sentences if self._excluded.isdisjoint(sentence)]
        in_order = with_answers_in_order(parts, self._tagged, harmless)
        return sorted(taught + with_corrections(in_order, self._tagged, self._kept_sentence_of))

    def _heed_plain_words(self) -> None:
        """Count a sentence as a fact where the tagger hesitates, but its words alone clearly state one.

        The tagger has learned from whole items, and doubts a lone sentence or a terse line more than it should.
        """
        if self._thinness:
            return
        hesitant = [sentence for sentence in self._sentences if self._is_hesitant_about(sentence)]
        self._reader.model.encode(text_of(self._tagged, sentence) for sentence in hesitant)
        for sentence in hesitant:
            likeliest = max(sentence, key=lambda number: self._fact_chances[number])
            label = FIELDS[1 + int(self._tagged.fields[likeliest, 1:].argmax())]
            if may_be_an_outsiders(text_of(self._tagged, sentence), label):  # the words alone do not show whose it is
                continue
            topic = self._topic_of(label)
            opinion = self._second_opinion(sentence)
            on_the_topic = opinion[[self._topic_of(other) == topic for other in FIELDS]].sum()
            is_plain = on_the_topic >= PLAIN_FROM or 1 - opinion[FIELDS.index(NONE)] >= UNASKED_FROM
            if is_plain and topic not in ("", "actions"):
                self._fact_chances[likeliest] = max(self._fact_chances[likeliest], FACT_FROM)
                self._plainly_stating.add(likeliest)

    def _is_hesitant_about(self, sentence: list[int]) -> bool:
        """Return whether the tagger half believes in a sentence that makes up its passage, or stands in a note."""
        if not HESITANT_FROM <= self._fact_chances[sentence].max() < UNASKED_FROM:
            return False
        passage = self._passage(sentence[0])
        if passage.role in ("turn", "quoted") or not self._excluded.isdisjoint(sentence):
            return False
        return passage.voice == "note" or len(sentence_spans(passage.text)) == 1

    def _split(self, gathered: list[int]) -> list[list[int]]:
        """Return the facts in a group. In speech a second sum is mostly a correction, and "and" joins anything."""
        if any(self._passage(number).role == "turn" for number in self._new_phrases(gathered)):
            return split_at_new_subject(gathered, self._tagged, self._topic_of)
        groups = []
        for part in split_at_second_sum(gathered, self._tagged):
            if part != gathered:  # each sum is as sure as the whole that they were taken for
                self._fact_chances[part] = self._fact_chances[gathered].max()
            for group, label in split_at_and(part, self._tagged, self._reader.model, self._topic_of):
                groups.append(group)
                self._labels_alone[group[0]] = label
        return groups

    def _field_of(self, label: str) -> Field | None:
        """Return the schema's field for one of the tagger's labels, if the bank has it."""
        return self._schema.fields.get(FILED_AS.get(label, label))

    def _topic_of(self, label: str) -> str:
        field = self._field_of(label)
        return field.topic if field else ""

    def _is_about_the_client(self, group: list[int], statement: Statement, field: Field) -> bool:
        """Return whether the statement is the client's affair, judging by the whole sentences that it stands in."""
        passage = self._passages[statement.said_in]
        if field.topic == "actions" and is_for_the_clients_staff(self._item, passage):
            return False
        if field.said_by == "anyone":
            return True
        phrases: set[int] = set()
        for number in group:
            phrases.update(self._kept_sentence_of.get(number, []))
        sentences = text_of(self._tagged, sorted(phrases))
        return not is_someone_elses_affair(sentences, field.id, passage, self._item)

    def _take_taught_sentences(self) -> list[list[int]]:
        """Return each sentence that belongs to a field which the bank has taught, and keep it from the others."""
        groups = []
        nearest = self._reader.lessons.nearest(self._tagged, self._sentences)
        for sentence, (name, chance) in zip(self._sentences, nearest, strict=True):
            kept = [number for number in sentence if number not in self._excluded]
            if chance >= TAUGHT_FROM and self._can_be_taught(kept, self._schema.fields[name]):
                groups.append(kept)
                self._taught_fields[kept[0]] = self._schema.fields[name]
                self._fact_chances[kept] = 0
        return groups

    def _can_be_taught(self, group: list[int], field: Field) -> bool:
        """Return whether a taught field may take the phrases. A telling word takes no task, question or tax adviser."""
        if not self._vouching(group, field):
            return False
        if not field.words:
            return True
        label = FIELDS[int(self._tagged.fields[group].mean(axis=0).argmax())]
        return label not in (*TASKS_AND_ADVICE, TAX_ADVISOR) and not text_of(self._tagged, group).endswith("?")

    def _passage(self, number: int) -> Passage:
        return self._passages[self._tagged.phrases[number].line]

    def _new_phrases(self, group: list[int]) -> list[int]:
        """Return the phrases that are new words. Quoted text and the subject only explain."""
        phrases = []
        for number in group:
            is_in_subject = self._tagged.phrases[number].line >= len(self._passages)
            if not is_in_subject and self._passage(number).role != "quoted":
                phrases.append(number)
        return phrases

    def _vouching(self, group: list[int], field: Field) -> list[int]:
        """Return the phrases whose speaker can state the field. The advisor's words are not the client's."""
        phrases = []
        for number in self._new_phrases(group):
            if self._leads_in(self._tagged.phrases[number].line):
                continue
            if field.said_by == "anyone" or self._passage(number).voice != "advisor":
                phrases.append(number)
        return phrases

    def _leads_in(self, line: int) -> bool:
        """Return whether the passage only introduces the list or table below it."""
        text = self._passages[line].text
        return (text.endswith(":") or names_a_currency_for_all(text)) and len(sentence_spans(text)) == 1

    def _judge(self, group: list[int]) -> Judgement:
        """Return the group's likeliest field, and the chance that it states a fact at all."""
        taught_field = self._taught_fields.get(group[0])
        if taught_field:
            return Judgement(group, taught_field, UNASKED_FROM - 0.01)  # so that it always gets a card

        opinion = self._second_opinion(group)
        by_field: dict[str, float] = defaultdict(float)
        by_topic: dict[str, float] = defaultdict(float)
        for label, share in zip(FIELDS, self._rate_labels(group, opinion).tolist(), strict=True):
            field = self._field_of(label)
            if field and self._vouching(group, field):
                by_field[field.id] += share
                by_topic[field.topic] += share
        if not by_field:
            return Judgement(group, None, 0)

        fields = [self._schema.fields[name] for name in by_field]
        best = max(fields, key=lambda field: by_field[field.id] + by_topic[field.topic])
        log_odds = self._log_odds_of_a_fact(self._vouching(group, best), opinion)
        chance = sum(by_field.values()) / (1 + np.exp(-log_odds / (1 + ITEM_WEIGHT)))
        if not self._plainly_stating.isdisjoint(self._vouching(group, best)):
            chance = max(chance, FACT_FROM)
        return Judgement(group, best, float(chance))

    def _rate_labels(self, group: list[int], opinion: Vector) -> Vector:
        """Return each label's share, given that the group states a fact, by the tagger and the second opinion."""
        weights = [len(self._tagged.phrases[number].tokens) ** 0.5 for number in group]
        rating: Vector = np.average(self._tagged.fields[group], axis=0, weights=weights)
        rating = rating ** (1 - SECOND_FIELD_WEIGHT) * opinion**SECOND_FIELD_WEIGHT
        rating[FIELDS.index(NONE)] = 0
        rating /= rating.sum()
        label_alone = self._labels_alone.get(group[0])
        if label_alone:
            rating[FIELDS.index(label_alone)] += 1
        rating /= rating.sum()
        return rating

    def _log_odds_of_a_fact(self, phrases: list[int], opinion: Vector) -> Any:
        """Return the log odds that the phrases state a fact: by the surest of them, the item, and the words alone."""
        surest = max(self._fact_chances[number] for number in phrases)
        log_odds = logit(surest) + ITEM_WEIGHT * logit(min(self._tagged.has_facts, SUREST_ITEM))
        # The words alone do not show whose affair it is, so they can only add doubt.
        doubt = min(0.0, logit(1 - opinion[FIELDS.index(NONE)]))
        log_odds += self._thinness + SECOND_FACT_WEIGHT * doubt
        return log_odds

    def _second_opinion(self, group: list[int]) -> Vector:
        """Return the chance of each label by the words alone. The tagger can be swayed by what stands nearby."""
        [opinion] = self._reader.model.second_opinions("field", [text_of(self._tagged, group)])
        return np.array([opinion.get(label, 0) for label in FIELDS], dtype=np.float32)

    def _make_statement(self, group: list[int], widened: list[int], field: Field) -> Statement:
        """Return the group as a statement, with its wording, amount, dates and cells.

        `widened` is the group with the rest of its clauses.
        """
        excerpts = excerpts_of(self._tagged, widened)
        last_phrase = self._vouching(group, field)[-1]
        said_in = self._tagged.phrases[last_phrase].line
        said_on = self._passages[said_in].said_on
        text = self._text_of(excerpts, field)
        quote = wording.quote_of(excerpts, self._passages)

        stretches = self._stretches_in_force(group, excerpts, field)
        money = sum_in(stretches, currency_stated_near(self._passages, said_in))
        if money:
            field = self._side_of(field, text, self._passages[said_in])
        if field.id == CONNECTIONS:
            money = None
        field, has_ended = self._refile(field, text, money, has_ended=self._trait(group, "change") == "ends")
        if field.topic == "actions":
            stretches = stretches[self._turns_before_the_task(group, excerpts) :]
        due, happened = dates_in(stretches, said_on, is_a_plan=field.id in PLANS and not has_ended)

        cells = self._cells(group, widened, field, text)
        if has_ended:
            cells[ENDED] = "yes"
            cells.pop("state", None)  # what has ended is not open
        amount = None
        if money:
            amount = money.amount
            cells[PERIOD] = money.period
            cells[UP_TO] = str(money.up_to or "")
        doer: Doer = ""
        if has_a_doer(field) and field.topic != "in-flight":
            doer = self._doer(group, said_in)
        return Statement(
            field=field.id,
            text=value_named(field, quote) or self._with_names(text, excerpts, field),
            quote=quote,
            excerpts=tuple(excerpts),
            said_in=said_in,
            amount=amount,
            due=due,
            happened=happened,
            cells={name: cell for name, cell in cells.items() if cell},
            doer=doer,
            extractor=self._reader.name,
        )

    def _text_of(self, excerpts: list[Excerpt], field: Field) -> str:
        """Return the wording. In a talk, the advisor's opening question is left out if the answer stands alone."""
        question = list(takewhile(self._is_the_advisors_turn, excerpts))
        answer = excerpts[len(question) :]
        spoken_answer = wording.quote_of(answer, self._passages)
        is_whole = field.id == ORIGIN or opens_with_a_sentence(spoken_answer)
        spoken_question = wording.quote_of(question, self._passages)
        if question and answer and field.id == ORIGIN and asks_only_for_the_origin(spoken_question):
            excerpts = answer
        elif question and is_whole and stands_alone(spoken_answer, spoken_question):
            [opinion] = self._reader.model.second_opinions("field", [spoken_answer])
            if opinion.get(field.id, 0) >= ANSWER_ALONE_FROM:
                excerpts = answer
        return wording.statement_of(excerpts, self._passages, self._language)

    def _with_names(self, text: str, excerpts: list[Excerpt], field: Field) -> str:
        """Return the wording with a name in place of a pronoun or initials, where it is certain who is meant."""
        if field.id == CONNECTIONS:
            text = without_the_occasion(text)
        return with_names(text, excerpts[0], self._item)

    def _is_the_advisors_turn(self, excerpt: Excerpt) -> bool:
        passage = self._passages[excerpt.passage]
        return passage.role == "turn" and passage.voice == "advisor"

    def _stretches_in_force(self, group: list[int], excerpts: list[Excerpt], field: Field) -> list[RatedText]:
        """Return the words whose figures count. An answer that changes them and gives none leaves them unknown."""
        stretches = [self._rated_text(excerpt) for excerpt in excerpts]
        answers = [stretch for stretch in stretches if not stretch.is_quoted]
        if len(answers) == len(stretches):
            return stretches
        said_on = self._passages[excerpts[-1].passage].said_on
        if any(has_a_figure(answer, said_on) for answer in answers):
            return stretches
        change = self._trait(group, "change")
        is_denied = is_a_no(answers[0].text) and change not in ("still", "ends") and field.id != "advice"
        if change == "changed" or is_denied:
            return answers
        return stretches

    def _turns_before_the_task(self, group: list[int], excerpts: list[Excerpt]) -> int:
        """Return how many excerpts of a talk only lead up to the task, so that their dates are not its deadline."""
        for number in group:
            line = self._tagged.phrases[number].line
            if FIELDS[int(self._tagged.fields[number].argmax())] in TASKS_AND_ADVICE:
                earlier = [excerpt for excerpt in excerpts if excerpt.passage < line]
                return sum(self._passages[excerpt.passage].role == "turn" for excerpt in earlier)
        return 0

    def _side_of(self, field: Field, text: str, passage: Passage) -> Field:
        """Return the field for a statement with a sum, by whose money it is and which way it goes."""
        if is_a_strangers_money(text, self._item):
            return self._schema.fields.get(CONNECTIONS, field)
        name = side_of(field.id, text, is_clients_own_word=passage.voice == "client")
        return self._schema.fields.get(name, field)

    def _refile(self, field: Field, text: str, money: Sum | None, *, has_ended: bool) -> tuple[Field, bool]:
        """Return the field that the statement's sum calls for, and whether the statement ends a fact."""
        fields = self._schema.fields
        if holds_rights(field):
            return field, False  # its own column says whether the right has ended
        if field.id == HOLDINGS and tells_of_a_purchase(text):
            has_ended = False
        if field.id == PROCEEDS and money and not has_ended and tells_of_a_sale(text) and HOLDINGS in fields:
            return fields[HOLDINGS], True
        if money and money.period:
            return fields.get(RECURRING.get(field.id, ""), field), has_ended
        if not (money or has_ended):
            return fields.get(WITHOUT_A_SUM.get(field.id, ""), field), has_ended
        return field, has_ended

    def _cells(self, group: list[int], widened: list[int], field: Field, text: str) -> dict[str, str]:
        """Return the cells of the field's own columns, and any handling rule."""
        excerpts = excerpts_of(self._tagged, widened)
        remark = self._remark_after(widened)
        if ABOUT_A_GOAL.search(flatten(remark)):
            text = f"{text} {remark}"
        cells = cells_of(field, text, self._reader.model, clients_words=self._not_by_the_advisor(excerpts))
        cells |= self._traits(group, field)
        quote_and_remark = f"{wording.quote_of(excerpts, self._passages)} {remark}"
        if self._trait(group, "secret") == "secret" or asks_for_discretion(quote_and_remark):
            cells[HANDLING_RULE] = handling_rule_in(quote_and_remark)
        return cells

    def _not_by_the_advisor(self, excerpts: list[Excerpt]) -> str:
        """Return the words of the excerpts that someone other than the advisor said."""
        texts = []
        for excerpt in excerpts:
            if self._passages[excerpt.passage].voice != "advisor":
                texts.append(wording.words_of(excerpt, self._passages))
        return " ".join(texts)

    def _doer(self, group: list[int], said_in: int) -> Doer:
        """Return who owes a task. Where nothing says otherwise, the to-do in a note is its writer's."""
        passage = self._passages[said_in]
        new_phrases = self._new_phrases(group)
        question = text_of(self._tagged, [number for number in group if number not in new_phrases])
        if passage.voice == "client" and takes_on_a_request(question, text_of(self._tagged, new_phrases)):
            return "client"
        rating = self._rate_trait(group, "owner")
        likeliest: Doer = DOERS[int(rating.argmax())]
        if rating.max() >= DOER_FROM:
            return likeliest
        in_passage = [number for number in group if self._tagged.phrases[number].line == said_in]
        by_grammar = doer_by_grammar(text_of(self._tagged, in_passage), passage, self._item)
        if by_grammar:
            return by_grammar
        if rating.max() >= SURE_FROM or passage.voice != "note":
            return likeliest
        return "advisor"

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
        rating = self._rate_trait(group, trait)
        if rating.max() >= SURE_FROM:
            return TRAITS[trait][rating.argmax()]
        return ""

    def _rate_trait(self, group: list[int], trait: str) -> Vector:
        """Return the chance of each of the trait's choices, for the group as a whole."""
        return chances(self._tagged.traits[trait][group].mean(axis=0))

    def _remark_after(self, phrases: list[int]) -> str:
        """Return the same speaker's next sentence, which may ask for discretion or say how firm a goal is."""
        following = phrases[-1] + 1
        rest = [number for number in self._kept_sentence_of.get(following, []) if number >= following]
        if not rest or self._tagged.phrases[following].line != self._tagged.phrases[phrases[-1]].line:
            return ""
        return text_of(self._tagged, rest)

    def _rated_text(self, excerpt: Excerpt) -> RatedText:
        """Return the excerpt's words, with the tagger's view of which figures in them are the fact's own."""
        is_quoted = self._passages[excerpt.passage].role == "quoted"
        return RatedText(wording.words_of(excerpt, self._passages), is_quoted, partial(self._rate_value, excerpt))

    def _rate_value(self, excerpt: Excerpt, start: int, end: int) -> float:
        return self._tagged.value_chance(excerpt.passage, excerpt.start + start, excerpt.start + end)

    @cached_property
    def _thinness(self) -> float:
        """Return the log odds against each statement of an item with few sure ones, such as a newsletter."""
        sure = int((self._fact_chances >= SURE_PHRASE).sum())
        share = (sure + 1) / (len(self._fact_chances) + 1)
        return min(0.0, math.log(share / THIN_BELOW))

    @cached_property
    def _kept_sentence_of(self) -> dict[int, list[int]]:
        """Return the sentence of each phrase, without the phrases that are excluded."""
        kept: dict[int, list[int]] = {}
        for sentence in self._sentences:
            rest = [number for number in sentence if number not in self._excluded]
            kept |= dict.fromkeys(sentence, rest)
        return kept

    @cached_property
    def _language(self) -> str:
        """Return the language of most of the first passages, or English if none shows one."""
        languages = [language_at(passage.text, 0) for passage in self._passages[:PASSAGES_FOR_LANGUAGE]]
        return max(filter(None, languages), key=languages.count, default="en")
