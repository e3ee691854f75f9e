"""Makes a statement of a group of phrases: its wording, amount, dates, cells and who owes it."""

import re
from datetime import date
from functools import cached_property, partial
from itertools import takewhile

from memory.check.slots import HOLDINGS, PROCEEDS
from memory.facts.fact import ENDED, HANDLING_RULE, PERIOD, UP_TO
from memory.reading.extract.asset_or_debt import side_of
from memory.reading.extract.grouping.linking_phrases import CORE_FROM
from memory.reading.extract.grouping.terse_replies import (
    asks_only_for_the_origin,
    is_a_no,
    opens_with_a_sentence,
    stands_alone,
)
from memory.reading.extract.sale_proceeds import tells_of_a_purchase, tells_of_a_sale
from memory.reading.extract.tagged_item import TASKS_AND_ADVICE, TaggedItem
from memory.reading.extract.values.cells import SURE_FROM, cells_of, has_a_doer, value_named
from memory.reading.extract.values.choosing_the_amount import Sum, has_a_figure, sum_in
from memory.reading.extract.values.choosing_the_date import dates_in
from memory.reading.extract.values.requests_and_promises import (
    doer_by_grammar,
    is_the_writers_undertaking,
    takes_on_a_request,
)
from memory.reading.extract.values.superseded import RatedText
from memory.reading.extract.values.unstated_currency import unit_stated_near
from memory.reading.extract.values.who_may_know_or_act import holds_rights
from memory.reading.extract.values.words_for_enums import ABOUT_A_GOAL, is_borne_out
from memory.reading.extract.whose_affair import is_a_strangers_money
from memory.reading.extract.wording import statement_text
from memory.reading.extract.wording.pronouns import with_names, without_the_occasion
from memory.reading.extract.worth_a_card import PROMISES
from memory.reading.networks.encoder import Vector
from memory.reading.networks.labels import DOERS, FIELDS, TRAITS
from memory.reading.networks.tagger import chances
from memory.reading.phrase_groups import excerpts_of, text_of
from memory.reading.statements import Doer, Excerpt, Passage, Statement
from memory.text.plain_spelling import flatten, language_at
from memory.text.requests_for_discretion import asks_for_discretion, handling_rule_in
from memory.text.values import When
from memory.text.words_of_change import tells_of_an_addition, tells_of_an_end, tells_that_it_is_done
from policies.rules.schema import Field

ANSWER_ALONE_FROM = 0.3  # how clearly an answer must show its field, to do without its question
DOER_FROM = 0.85  # how sure the tagger must be of who owes a task, to overrule the grammar
CONNECTIONS = "connections"  # where a stranger's money is news about them
CASES = "open-cases"
REFERRALS = "referrals"
ORIGIN = "wealth-origin"  # its label is its question, so even a single word answers it
# A sum that recurs is no holding and no single payment.
RECURRING = {"planned-outflows": "stated-spending", PROCEEDS: "stated-income"}
# The fields whose dates lie ahead, even in a sentence that is in the past tense.
PLANS = ("planned-outflows", PROCEEDS, "stated-goals", "next-steps", "promises", "pipeline")
# The fields for what lasts, where a date in the words only says when something came up: "my friend came on Saturday".
UNDATED = ("interests", CONNECTIONS, "mandate-views", "relationship-health", "risk-attitude", ORIGIN)
OF_A_DAY = ("one-off-mentions", "payment-instructions")
NEVER_ENDED = ("one-off-mentions", ORIGIN)
# "I won't pay more than 0.8%" sounds like the bank's promise on fees, and is the client's view of them.
PREFERENCES = "investment-preferences"
REFUSES_A_FEE = re.compile(r"(?:^|\b(?:i|we) )(?:won't|will not) pay|\bzahle (?:\w+ )?(?:kein|nicht)|\bne paierai")
# A word about a loan with this bank that gives no figure says nothing against the core system's.
WITHOUT_A_SUM = {"liabilities": "pipeline"}
PASSAGES_FOR_LANGUAGE = 40  # an item's language is judged by this many of its first passages


def _is_worth_a_date(field: Field, due: When, said_on: date) -> bool:
    """Return whether a date lies ahead of the fact. Mostly, "today" and "this year" only say when it was told."""
    if field.id in UNDATED:
        return False
    return field.id in (*PLANS, *OF_A_DAY) or due.first_day > said_on


def _with_its_scale(text: str, money: Sum) -> str:
    """Return the text with the whole amount in place of a figure that only the head of its list gave a scale."""
    if money.unscaled and not money.up_to and text.count(money.unscaled) == 1:
        return text.replace(money.unscaled, str(money.amount))
    return text


class StatementMaker:
    """Makes the statements of one item. `extractor` names the reader in the audit trail."""

    def __init__(self, item: TaggedItem, extractor: str) -> None:
        self._item = item
        self._extractor = extractor

    def make(self, group: list[int], widened: list[int], field: Field) -> Statement:
        """Return the group as a statement, with its wording, amount, dates and cells.

        `widened` is the group with the rest of its clauses.
        """
        excerpts = excerpts_of(self._item.tagged, widened)
        last_phrase = self._last_stating(group, field)
        said_in = self._item.tagged.phrases[last_phrase].line
        said_on = self._item.passages[said_in].said_on
        text = self._text_of(excerpts, field)
        quote = statement_text.quote_of(excerpts, self._item.passages)

        stretches = self._stretches_in_force(group, excerpts, field)
        money = sum_in(stretches, unit_stated_near(self._item.passages, said_in))
        if money:
            field = self._side_of(field, text, self._item.passages[said_in])
            text = _with_its_scale(text, money)
        if field.id == CONNECTIONS:
            money = None
        field, has_ended = self._refile(field, text, money, has_ended=self._trait(group, "change") == "ends")
        if field.topic == "actions":
            stretches = stretches[self._turns_before_the_task(group, excerpts) :]
        due, happened = dates_in(stretches, said_on, is_a_plan=field.id in PLANS and not has_ended)
        if due and not _is_worth_a_date(field, due, said_on):
            due = None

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
            extractor=self._extractor,
        )

    def _last_stating(self, group: list[int], field: Field) -> int:
        """Return the phrase whose speaker vouches for the fact. To acknowledge a promise is not to make it."""
        vouching = self._item.vouching(group, field)
        stating = [number for number in vouching if self._item.fact_chances[number] >= CORE_FROM]
        if field.id == PROMISES and stating:
            return stating[-1]
        return vouching[-1]

    def _text_of(self, excerpts: list[Excerpt], field: Field) -> str:
        """Return the wording. In a talk, the advisor's opening question is left out if the answer stands alone."""
        question = list(takewhile(self._is_the_advisors_turn, excerpts))
        answer = excerpts[len(question) :]
        spoken_answer = statement_text.quote_of(answer, self._item.passages)
        is_whole = field.id == ORIGIN or opens_with_a_sentence(spoken_answer)
        spoken_question = statement_text.quote_of(question, self._item.passages)
        if question and answer and field.id == ORIGIN and asks_only_for_the_origin(spoken_question):
            excerpts = answer
        elif question and is_whole and stands_alone(spoken_answer, spoken_question):
            [opinion] = self._item.model.second_opinions("field", [spoken_answer])
            if opinion.get(field.id, 0) >= ANSWER_ALONE_FROM:
                excerpts = answer
        return statement_text.statement_of(excerpts, self._item.passages, self._language)

    def _with_names(self, text: str, excerpts: list[Excerpt], field: Field) -> str:
        """Return the wording with a name in place of a pronoun or initials, where it is certain who is meant."""
        if field.id in (CONNECTIONS, REFERRALS):
            text = without_the_occasion(text)
        return with_names(text, excerpts[0], self._item.correspondence)

    def _is_the_advisors_turn(self, excerpt: Excerpt) -> bool:
        passage = self._item.passages[excerpt.passage]
        return passage.role == "turn" and passage.voice == "advisor"

    def _stretches_in_force(self, group: list[int], excerpts: list[Excerpt], field: Field) -> list[RatedText]:
        """Return the words whose figures count. An answer that changes them and gives none leaves them unknown."""
        stretches = [self._rated_text(excerpt) for excerpt in excerpts]
        answers = [stretch for stretch in stretches if not stretch.is_quoted]
        if len(answers) == len(stretches):
            return stretches
        said_on = self._item.passages[excerpts[-1].passage].said_on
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
            line = self._item.tagged.phrases[number].line
            if FIELDS[int(self._item.tagged.fields[number].argmax())] in TASKS_AND_ADVICE:
                earlier = [excerpt for excerpt in excerpts if excerpt.passage < line]
                return sum(self._item.passages[excerpt.passage].role == "turn" for excerpt in earlier)
        return 0

    def _side_of(self, field: Field, text: str, passage: Passage) -> Field:
        """Return the field for a statement with a sum, by whose money it is and which way it goes."""
        if is_a_strangers_money(text, self._item.correspondence):
            return self._item.schema.fields.get(CONNECTIONS, field)
        name = side_of(field.id, text, is_clients_own_word=passage.voice == "client")
        return self._item.schema.fields.get(name, field)

    def _refile(self, field: Field, text: str, money: Sum | None, *, has_ended: bool) -> tuple[Field, bool]:
        """Return the field that the statement's sum calls for, and whether the statement ends a fact."""
        fields = self._item.schema.fields
        if holds_rights(field):
            return field, False  # its own column says whether the right has ended
        is_a_further_thing = tells_of_an_addition(text) and not tells_of_an_end(text)
        if field.id in NEVER_ENDED or (field.id == HOLDINGS and (tells_of_a_purchase(text) or is_a_further_thing)):
            has_ended = False
        is_a_sales_price = field.id == PROCEEDS and money and tells_of_a_sale(text)
        if is_a_sales_price and not has_ended and HOLDINGS in fields:
            return fields[HOLDINGS], True
        if field.id == CASES and tells_that_it_is_done(text):
            return field, True
        if field.id == PROMISES and REFUSES_A_FEE.search(flatten(text)):
            return fields.get(PREFERENCES, field), has_ended
        if money and money.period:
            return fields.get(RECURRING.get(field.id, ""), field), has_ended
        if not (money or has_ended):
            return fields.get(WITHOUT_A_SUM.get(field.id, ""), field), has_ended
        return field, has_ended

    def _cells(self, group: list[int], widened: list[int], field: Field, text: str) -> dict[str, str]:
        """Return the cells of the field's own columns, and any handling rule."""
        excerpts = excerpts_of(self._item.tagged, widened)
        remark = self._remark_after(widened)
        if ABOUT_A_GOAL.search(flatten(remark)):
            text = f"{text} {remark}"
        cells = cells_of(field, text, self._item.model, clients_words=self._not_by_the_advisor(excerpts))
        cells |= self._traits(group, field, text)
        quote_and_remark = f"{statement_text.quote_of(excerpts, self._item.passages)} {remark}"
        if self._trait(group, "secret") == "secret" or asks_for_discretion(quote_and_remark):
            cells[HANDLING_RULE] = handling_rule_in(quote_and_remark)
        return cells

    def _not_by_the_advisor(self, excerpts: list[Excerpt]) -> str:
        """Return the words of the excerpts that someone other than the advisor said."""
        texts = []
        for excerpt in excerpts:
            if self._item.passages[excerpt.passage].voice != "advisor":
                texts.append(statement_text.words_of(excerpt, self._item.passages))
        return " ".join(texts)

    def _doer(self, group: list[int], said_in: int) -> Doer:
        """Return who owes a task. Where nothing says otherwise, the to-do in a note is its writer's."""
        passage = self._item.passages[said_in]
        new_phrases = self._item.new_phrases(group)
        question = text_of(self._item.tagged, [number for number in group if number not in new_phrases])
        if passage.voice == "client" and takes_on_a_request(question, text_of(self._item.tagged, new_phrases)):
            return "client"
        in_passage = [number for number in group if self._item.tagged.phrases[number].line == said_in]
        own_words = text_of(self._item.tagged, in_passage)
        if is_the_writers_undertaking(own_words, passage):
            return "advisor"
        rating = self._rate_trait(group, "owner")
        likeliest: Doer = DOERS[int(rating.argmax())]
        if rating.max() >= DOER_FROM:
            return likeliest
        by_grammar = doer_by_grammar(own_words, passage, self._item.correspondence)
        if by_grammar:
            return by_grammar
        if rating.max() >= SURE_FROM or passage.voice != "note":
            return likeliest
        return "advisor"

    def _traits(self, group: list[int], field: Field, text: str) -> dict[str, str]:
        """Return the cells that the tagger fills, since they depend on the context."""
        cells = {}
        for column in field.columns:
            if column.name in ("decision", "level"):
                choice = self._trait(group, column.name)
                is_shown = choice in column.choices and is_borne_out(column.name, choice, text)
                if column.name == "level" and len(self._clients_speaking_in(group)) > 1:
                    is_shown = False  # two people seldom bear a loss alike
                if choice in ("accepted", "declined") and self._is_only_the_advisors_talk(group):
                    is_shown = False
                cells[column.name] = choice if is_shown else ""
        return cells

    def _is_only_the_advisors_talk(self, group: list[int]) -> bool:
        return all(map(self._is_the_advisors_turn, excerpts_of(self._item.tagged, group)))

    def _clients_speaking_in(self, group: list[int]) -> set[str]:
        passages = map(self._item.passage, group)
        return {passage.speaker for passage in passages if passage.voice == "client"}

    def _trait(self, group: list[int], trait: str) -> str:
        """Return the tagger's choice for the whole fact, or nothing if it is not sure."""
        rating = self._rate_trait(group, trait)
        if rating.max() >= SURE_FROM:
            return TRAITS[trait][rating.argmax()]
        return ""

    def _rate_trait(self, group: list[int], trait: str) -> Vector:
        """Return the chance of each of the trait's choices, for the group as a whole."""
        return chances(self._item.tagged.traits[trait][group].mean(axis=0))

    def _remark_after(self, phrases: list[int]) -> str:
        """Return the same speaker's next sentence, which may ask for discretion or say how firm a goal is."""
        following = phrases[-1] + 1
        rest = [number for number in self._item.kept_sentence_of.get(following, []) if number >= following]
        if not rest or self._item.tagged.phrases[following].line != self._item.tagged.phrases[phrases[-1]].line:
            return ""
        return text_of(self._item.tagged, rest)

    def _rated_text(self, excerpt: Excerpt) -> RatedText:
        """Return the excerpt's words, with the tagger's view of which figures in them are the fact's own."""
        is_quoted = self._item.passages[excerpt.passage].role == "quoted"
        return RatedText(
            statement_text.words_of(excerpt, self._item.passages), is_quoted, partial(self._rate_value, excerpt)
        )

    def _rate_value(self, excerpt: Excerpt, start: int, end: int) -> float:
        return self._item.tagged.value_chance(excerpt.passage, excerpt.start + start, excerpt.start + end)

    @cached_property
    def _language(self) -> str:
        """Return the language of most of the first passages, or English if none shows one."""
        languages = [language_at(passage.text, 0) for passage in self._item.passages[:PASSAGES_FOR_LANGUAGE]]
        return max(filter(None, languages), key=languages.count, default="en")
