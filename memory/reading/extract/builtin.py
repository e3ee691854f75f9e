"""The built-in reader. It finds an item's possible facts, has each judged and worded, and decides which get a card."""

from dataclasses import replace

from memory.check.slots import HOLDINGS
from memory.facts.fact import ENDED
from memory.reading.extract.field_and_chance import GroupJudge
from memory.reading.extract.grouping.antecedents import Antecedents
from memory.reading.extract.grouping.finding_facts import FactFinder
from memory.reading.extract.grouping.linking_phrases import Widener
from memory.reading.extract.grouping.overlooked import LASTING_DETAILS, overlooked_in
from memory.reading.extract.making_statements import StatementMaker
from memory.reading.extract.sale_proceeds import with_proceeds
from memory.reading.extract.tagged_item import TaggedItem
from memory.reading.extract.whose_affair import (
    is_disowned,
    is_for_the_clients_staff,
    is_someone_elses_affair,
    may_be_an_outsiders,
)
from memory.reading.extract.worth_a_card import (
    FACT_FROM,
    TENTATIVE_FROM,
    UNASKED_FROM,
    has_weight,
    has_what_it_needs,
    is_a_detail_without_a_value,
    is_a_fragment,
    says_little_alone,
)
from memory.reading.fields_with_telling_words import WordedFields
from memory.reading.networks.download import TAGGER
from memory.reading.networks.labels import NONE
from memory.reading.networks.loading import Model
from memory.reading.networks.tagger import Tagged
from memory.reading.phrase_groups import text_of
from memory.reading.statements import Correspondence, Reading, Statement
from memory.reading.taught_by_the_bank import Lesson, Lessons
from memory.text.words_of_change import tells_of_an_end
from policies.rules.schema import Field, Schema

CHATTER_FROM = 0.9  # how likely its words alone must be to state no fact, to lose its card
UNSURE = "Remy is not sure that it has read this right."
GOALS = "stated-goals"


class BuiltInReader:
    """Holds what stays the same from item to item: the models, the schema and the fields that a bank has taught."""

    def __init__(self, model: Model, schema: Schema) -> None:
        self.model = model
        self.schema = schema
        self.name = f"local reader {TAGGER.version[:8]}"
        lessons = []
        for field in schema.fields.values():
            if field.examples and not field.words:
                examples = (field.label, field.description, *field.examples)
                lessons.append(Lesson(field.id, examples, field.counter_examples))
        self.lessons = Lessons(model, lessons)
        self.worded_fields = WordedFields(model, [field for field in schema.fields.values() if field.words])

    def read(self, item: Correspondence, tagged: Tagged, excluded: set[int]) -> Reading:
        """Return the statements in the item, apart from those in the excluded phrases."""
        return ItemReader(self, TaggedItem(item, tagged, excluded, self.model, self.schema)).read()


class ItemReader:
    """Reads one item."""

    def __init__(self, reader: BuiltInReader, item: TaggedItem) -> None:
        self._item = item
        self._finder = FactFinder(item, reader.lessons, reader.worded_fields)
        self._maker = StatementMaker(item, reader.name)

    def read(self) -> Reading:
        """Group the phrases, judge each group, and return a statement for each, as sure or as unsure."""
        groups = self._finder.find_groups()
        self._item.model.encode(text_of(self._item.tagged, group) for group in groups)  # at once, which is faster
        judge = GroupJudge(self._item, self._finder)
        judgements = [judge.judge(group) for group in groups]

        taken = self._item.excluded | self._finder.digressions
        for judgement in judgements:
            if judgement.chance >= FACT_FROM:
                taken.update(judgement.group)
        widener = Widener(self._item.tagged, taken)
        antecedents = Antecedents(self._item, groups, taken)

        statements: list[Statement] = []
        stated: set[int] = set()  # the phrases of those statements
        unsure = []
        for group, field, chance in judgements:
            if field is None:
                continue
            widened = widener.widen(antecedents.with_subject(group))
            statement = self._maker.make(group, widened, field)
            if chance >= FACT_FROM and is_a_detail_without_a_value(statement, field):
                field = self._item.schema.fields.get(LASTING_DETAILS, field)
                statement = self._maker.make(group, widened, field)
                chance = FACT_FROM  # so that it always gets a card
            is_usable = has_what_it_needs(statement, field) and self._is_about_the_client(group, statement, field)
            is_an_aside = self._is_an_aside(statement, field, chance, is_alone=len(groups) == 1)
            is_sure = chance >= FACT_FROM and not is_an_aside
            if is_usable and is_sure:
                statements.append(_with_caution(statement, chance))
                stated.update(widened)
            else:
                is_tentative = is_usable and self._is_worth_comparing(group, field, chance)
                unsure.append(replace(statement, caution=UNSURE, tentative=is_tentative))
            unsure += self._ended_plans(group, field, widener)
        statements += self._overlooked(stated)
        return Reading(tuple(with_proceeds(statements, self._item.schema)), tuple(unsure))

    def _is_worth_comparing(self, group: list[int], field: Field, chance: float) -> bool:
        """Return whether an unsure statement should still meet the facts on file, which may vouch for it."""
        if field.holds == "one":  # Any statement contradicts such a field, so a match would prove nothing.
            return False
        return chance >= TENTATIVE_FROM or self._may_end_a_fact(group)

    def _ended_plans(self, group: list[int], field: Field, widener: Widener) -> list[Statement]:
        """Return the goal that the words may end. "The move is off" bears out the core's value, and ends a plan."""
        goals = self._item.schema.fields.get(GOALS)
        if not goals or field.ownership != "mirror" or not self._may_end_a_fact(group):
            return []
        ending = self._maker.make(group, widener.widen(group), goals)
        return [replace(ending, cells=ending.cells | {ENDED: "yes"}, caution=UNSURE, tentative=True)]

    def _is_an_aside(self, statement: Statement, field: Field, chance: float, *, is_alone: bool) -> bool:
        """Return whether the statement is too slight for a card of its own. It can still meet a fact on file."""
        if not is_alone and chance < UNASKED_FROM and says_little_alone(statement, field):
            return True
        if self._item.passages[statement.said_in].voice == "client" and is_disowned(statement.text, field.id):
            return True
        return self._reads_as_chatter(statement, field, chance)

    def _reads_as_chatter(self, statement: Statement, field: Field, chance: float) -> bool:
        """Return whether a doubtful statement has nothing of weight, and its own words do not show that it is a fact.

        The tagger has seen the whole item, but whoever reads the card or the page sees only these words.
        """
        if self._item.is_lone or has_weight(statement, field):
            return False
        if chance >= UNASKED_FROM:
            return is_a_fragment(statement.text)
        [opinion] = self._item.model.second_opinions("field", [statement.text])
        return opinion[NONE] >= CHATTER_FROM or is_a_fragment(statement.text)

    def _overlooked(self, stated: set[int]) -> list[Statement]:
        """Return the statements that plain words show and the tagger has missed. Each needs a card."""
        statements = []
        for group, name in overlooked_in(self._item, stated):
            field = self._item.schema.fields.get(name)
            if not field or not self._item.vouching(group, field):
                continue
            statement = self._maker.make(group, group, field)
            if field.topic != "actions" or self._is_about_the_client(group, statement, field):
                statements.append(replace(statement, caution=UNSURE))
        return statements

    def _may_end_a_fact(self, group: list[int]) -> bool:
        """Return whether words such as "you can drop that" are in it, which say little unless the fact is on file."""
        words = text_of(self._item.tagged, self._item.new_phrases(group))
        return tells_of_an_end(words) and not may_be_an_outsiders(words, HOLDINGS)

    def _is_about_the_client(self, group: list[int], statement: Statement, field: Field) -> bool:
        """Return whether the statement is the client's affair, judging by the whole sentences that it stands in."""
        passage = self._item.passages[statement.said_in]
        if field.topic == "actions" and is_for_the_clients_staff(self._item.correspondence, passage):
            return False
        if field.said_by == "anyone":
            return True
        phrases: set[int] = set()
        for number in group:
            phrases.update(self._item.kept_sentence_of.get(number, []))
        sentences = text_of(self._item.tagged, sorted(phrases))
        return not is_someone_elses_affair(sentences, field.id, passage, self._item.correspondence)


def _with_caution(statement: Statement, chance: float) -> Statement:
    """Return the statement with a caution, which forces a card, unless it is sure enough to be saved unasked."""
    if chance < UNASKED_FROM:
        return replace(statement, caution=UNSURE)
    return replace(statement, caution="")
