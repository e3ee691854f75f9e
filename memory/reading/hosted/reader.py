"""The language-model reader. It sees only what the screen has kept, and Remy checks all that it answers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from django.conf import settings

from memory.check.evaluation import ACCOUNT_NUMBER
from memory.facts.fact import BY_LANGUAGE_MODEL, HANDLING_RULE
from memory.reading.extract.figures import has_money
from memory.reading.extract.sales import with_proceeds
from memory.reading.hosted.endpoint import Endpoint, Task
from memory.reading.hosted.material import SUBJECT, Window, windows_of
from memory.reading.hosted.prompt import reading_prompt
from memory.reading.hosted.reply import Flag, Reply, offered_fields, reply_schema
from memory.reading.hosted.shaping import statement_from
from memory.reading.hosted.usage import READING_CALLS
from memory.reading.models.heads import unit
from memory.reading.models.model import Model
from memory.reading.statements import Correspondence, Excerpt, Reading, Statement
from memory.text import grammar
from memory.text.letters import flatten
from memory.text.strings import search_words
from policies.rulebook import Rulebook

FAITHFUL_FROM = 0.25  # how near a line must be to its quote, by the encoder
UNLIKE_ITS_QUOTE = "The language model's line says little of what the source says. Check it against the quote."
NOT_SECONDED = "Remy's own reader does not find this in the source, so it is not saved without you."
GIVES_ORDERS = "The source seems to give orders to a machine, so nothing in it is saved without you."
ORDERS = re.compile(
    r"\b(?:ignor\w+|disregard|override|vergiss)\b[^.]{0,40}\b(?:instru[ck]|istruz|rules|regeln|anweisung|consignes)"
    r"|system prompt|language model|sprachmodell|\b(?:ai|ki) (?:assist|agent|system|model)"
    r"|(?:^|[.:\[(] ?|note (?:to|for) (?:the )?)(?:assistant|system|remy|ai|llm) ?[,:]",
    re.MULTILINE,
)
FEWEST_LETTERS = 4  # in a word that can give an excluded remark away


class HostedReader:
    def __init__(self, endpoint: Endpoint, rules: Rulebook, model: Model, redact: Callable[[str], str]) -> None:
        self._endpoint = endpoint
        self._rules = rules
        self._model = model
        self._redact = redact
        self._fields = offered_fields(rules.schema)
        self._name = f"{BY_LANGUAGE_MODEL} {settings.REMY_LLM_MODEL}".strip()
        schema = reply_schema(list(self._fields.values()))
        self._task = Task("facts", READING_CALLS, reading_prompt(rules), schema, Reply)

    def read(self, item: Correspondence, local: Reading) -> Reading:
        """Read an item whose subject and speakers are screened.

        `local` is the built-in reader's view of it, which says what is excluded and seconds what needs no card.
        """
        windows = windows_of(item, local.excluded)
        replies = [(window, self.ask(window)) for window in windows]
        flagged: list[Excerpt] = []
        is_subject_excluded = False
        for window, reply in replies:
            flagged += _flagged_in(window, reply.excluded)
            is_subject_excluded |= any(_touches(item.subject, flag) for flag in reply.excluded)

        statements: list[Statement] = []
        for window, reply in replies:
            for fact in reply.facts:
                field = self._fields.get(fact.field)
                statement = field and statement_from(fact, field, window, flagged)
                if statement and statement not in statements:
                    statements.append(statement)

        self._model.tag_alone(statement.text for statement in statements)  # at once, which is faster
        has_orders = any(ORDERS.search(flatten(passage.text)) for passage in item.passages)
        kept = []
        lost: list[Excerpt] = []
        for statement in statements:
            if self._is_excluded(statement, item, flagged):
                lost += statement.excerpts
            else:
                caution = statement.caution or self._caution_for(statement, local, has_orders=has_orders)
                kept.append(replace(statement, caution=caution, extractor=self._name))
        return Reading(
            statements=tuple(with_proceeds(kept, self._rules.schema)),
            excluded=(*local.excluded, *flagged, *lost),
            flagged=tuple(flagged),
            is_subject_excluded=is_subject_excluded and bool(item.subject),
        )

    def ask(self, window: Window) -> Reply:
        return self._endpoint.ask(self._task, window.as_material())

    def _is_excluded(self, statement: Statement, item: Correspondence, flagged: Sequence[Excerpt]) -> bool:
        """Screen what the model wrote. It must also not take up words that it has flagged beside the quote."""
        field = self._fields[statement.field]
        written = [statement.text, statement.person or "", statement.cells.get(HANDLING_RULE, "")]
        for column in field.columns:
            if column.type == "text":
                written.append(statement.cells.get(column.name, ""))
        # A name or a label is too short to be judged alone.
        if any(self._redact(text) != text for text in written if text == statement.text or len(text.split()) > 3):
            return True
        beside = {excerpt.passage for excerpt in statement.excerpts}
        harmless = set(search_words(" ".join([statement.quote, *item.clients, *grammar.LITTLE])))
        own_words = {word for word in search_words(" ".join(written)) if len(word) >= FEWEST_LETTERS} - harmless
        for passage, start, end in flagged:
            if passage in beside and own_words.intersection(search_words(item.passages[passage].text[start:end])):
                return True
        return False

    def _caution_for(self, statement: Statement, local: Reading, *, has_orders: bool) -> str:
        if not self._is_near_its_quote(statement):
            return UNLIKE_ITS_QUOTE
        if self._topic_of(statement) not in self._rules.conflict.allowlist:
            return ""
        if has_orders:
            return GIVES_ORDERS
        return "" if self._is_seconded(statement, local) else NOT_SECONDED

    def _is_near_its_quote(self, statement: Statement) -> bool:
        """Catch a line without any name or figure that the model made up, or took from its instructions."""
        if self._fields[statement.field].compare_as:  # its text is a bare country or language
            return True
        line, quote = (one.mean for one in self._model.encode([statement.text, statement.quote]))
        return float(unit(line) @ unit(quote)) >= FAITHFUL_FROM

    def _is_seconded(self, statement: Statement, local: Reading) -> bool:
        """A mail can talk a model into calling a payment a next step. The built-in reader takes no instructions."""
        if has_money(statement.quote) or ACCOUNT_NUMBER.search(statement.quote):
            return False
        topics = set()
        for other in local.statements:
            if any(_overlap(ours, theirs) for ours in statement.excerpts for theirs in other.excerpts):
                topics.add(self._topic_of(other))
        return self._topic_of(statement) in topics and topics <= self._rules.conflict.allowlist

    def _topic_of(self, statement: Statement) -> str:
        return self._rules.schema.fields[statement.field].topic


def _flagged_in(window: Window, flags: Sequence[Flag]) -> list[Excerpt]:
    """Return the flagged words, or their whole line if they do not stand in it."""
    lines = {line.number: line for line in window.lines}
    excerpts = []
    for flag in flags:
        if line := lines.get(flag.line):
            words = flatten(flag.words.strip())
            start = flatten(line.text).find(words) if words else -1
            if start < 0:
                excerpts.append(line.excerpt)
            else:
                start += line.excerpt.start
                excerpts.append(Excerpt(line.excerpt.passage, start, start + len(words)))
    return excerpts


def _touches(subject: str, flag: Flag) -> bool:
    """Return whether the flag is on the subject, or on words that the subject repeats."""
    words = flatten(flag.words).strip(" .")
    return flag.line == SUBJECT or (len(words) >= FEWEST_LETTERS and words in flatten(subject))


def _overlap(one: Excerpt, other: Excerpt) -> bool:
    return one.passage == other.passage and one.start < other.end and other.start < one.end
