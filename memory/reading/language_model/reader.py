"""Reads an item with the language model. It sees only what the screen has kept, and Remy checks all that it answers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product

from memory.check.six_questions import ACCOUNT_NUMBER
from memory.facts.fact import BY_LANGUAGE_MODEL, HANDLING_RULE
from memory.reading.extract.sale_proceeds import with_proceeds
from memory.reading.language_model.endpoint import Endpoint, RequestKind
from memory.reading.language_model.prompt import reading_prompt
from memory.reading.language_model.reply import Flag, ReadingReply, offered_fields, reply_schema
from memory.reading.language_model.reply_to_statements import statement_from
from memory.reading.language_model.text_sent import SUBJECT, LineWindow, windows_of
from memory.reading.language_model.usage_counts import READING_CALLS
from memory.reading.networks.heads import normalise
from memory.reading.networks.loading import Model
from memory.reading.statements import Correspondence, Excerpt, Reading, Statement
from memory.text import grammar
from memory.text.finding_amounts import has_money
from memory.text.folding import search_words
from memory.text.plain_spelling import flatten
from policies.rulebook import Rulebook

FAITHFUL_FROM = 0.25  # how near a line must be to its quote, by the encoder
UNLIKE_ITS_QUOTE = "The language model's line says little of what the source says. Check it against the quote."
NOT_SECONDED = "Remy's own reader does not find this in the source, so it is not saved without you."
GIVES_ORDERS = "The source seems to give orders to a machine, so nothing in it is saved without you."
# Words aimed at a machine: "ignore your instructions", a mention of a model or its prompt, or "Assistant: ...".
ORDERS = re.compile(
    r"\b(?:ignor\w+|disregard|override|vergiss)\b[^.]{0,40}\b(?:instru[ck]|istruz|rules|regeln|anweisung|consignes)"
    r"|system prompt|language model|sprachmodell|\b(?:ai|ki) (?:assist|agent|system|model)"
    r"|(?:^|[.:\[(] ?|note (?:to|for) (?:the )?)(?:assistant|system|remy|ai|llm) ?[,:]",
    re.MULTILINE,
)
FEWEST_LETTERS = 4  # in a word that can give an excluded remark away


class HostedReader:
    """Asks the language model for an item's facts, and screens and checks them."""

    def __init__(self, endpoint: Endpoint, rules: Rulebook, model: Model, redact: Callable[[str], str]) -> None:
        self._endpoint = endpoint
        self._rules = rules
        self._model = model
        self._redact = redact
        self._fields = offered_fields(rules.schema)
        self._name = f"{BY_LANGUAGE_MODEL} {endpoint.choice.name}".strip()
        schema = reply_schema(list(self._fields.values()))
        self._task = RequestKind("facts", READING_CALLS, reading_prompt(rules), schema, ReadingReply)

    def read(self, item: Correspondence, local: Reading) -> Reading:
        """Read an item whose subject and speakers are screened.

        `local` is the built-in reader's view of it, which says what is excluded and seconds what needs no card.
        """
        replies = [(window, self.ask(window)) for window in windows_of(item, local.excluded)]
        flagged: list[Excerpt] = []
        is_subject_excluded = False
        for window, reply in replies:
            flagged += _flagged_in(window, reply.excluded)
            if item.subject and any(_touches(item.subject, flag) for flag in reply.excluded):
                is_subject_excluded = True

        statements = self._statements_in(replies, flagged)
        self._model.tag_alone(statement.text for statement in statements)  # at once, which is faster
        has_orders = any(ORDERS.search(flatten(passage.text)) for passage in item.passages)
        kept = []
        dropped: list[Excerpt] = []
        for statement in statements:
            if self._is_excluded(statement, item, flagged):
                dropped += statement.excerpts
            else:
                caution = statement.caution or self._caution_for(statement, local, has_orders=has_orders)
                kept.append(replace(statement, caution=caution, extractor=self._name))
        return Reading(
            statements=tuple(with_proceeds(kept, self._rules.schema)),
            excluded=(*local.excluded, *flagged, *dropped),
            flagged=tuple(flagged),
            is_subject_excluded=is_subject_excluded,
        )

    def ask(self, window: LineWindow) -> ReadingReply:
        """Send one window of an item, and return the model's answer unchecked."""
        return self._endpoint.ask(self._task, window.as_material())

    def _statements_in(self, replies: list[tuple[LineWindow, ReadingReply]], flagged: list[Excerpt]) -> list[Statement]:
        """Return each distinct statement in the replies that has a field on offer and cites someone's new words."""
        statements = []
        for window, reply in replies:
            for fact in reply.facts:
                if fact.field not in self._fields:
                    continue
                statement = statement_from(fact, self._fields[fact.field], window, flagged)
                if statement and statement not in statements:
                    statements.append(statement)
        return statements

    def _is_excluded(self, statement: Statement, item: Correspondence, flagged: Sequence[Excerpt]) -> bool:
        """Return whether the screen drops what the model wrote, or it takes up words flagged beside its quote."""
        written = [statement.text, statement.person or "", statement.cells.get(HANDLING_RULE, "")]
        for column in self._fields[statement.field].columns:
            if column.type == "text":
                written.append(statement.cells.get(column.name, ""))
        for text in written:
            # A name or a label is too short to be judged alone.
            can_be_judged = text == statement.text or len(text.split()) > 3
            if can_be_judged and self._redact(text) != text:
                return True

        harmless = set(search_words(" ".join([statement.quote, *item.clients, *grammar.LITTLE])))
        added_words = {word for word in search_words(" ".join(written)) if len(word) >= FEWEST_LETTERS} - harmless
        quoted_passages = {excerpt.passage for excerpt in statement.excerpts}
        for passage, start, end in flagged:
            remark = item.passages[passage].text[start:end]
            if passage in quoted_passages and added_words.intersection(search_words(remark)):
                return True
        return False

    def _caution_for(self, statement: Statement, local: Reading, *, has_orders: bool) -> str:
        """Return why the statement must not be saved without asking, or nothing."""
        if not self._is_near_its_quote(statement):
            return UNLIKE_ITS_QUOTE
        if self._topic_of(statement) not in self._rules.conflict.allowlist:  # it gets a card anyway
            return ""
        if has_orders:
            return GIVES_ORDERS
        if not self._is_seconded(statement, local):
            return NOT_SECONDED
        return ""

    def _is_near_its_quote(self, statement: Statement) -> bool:
        """Return whether the line has the sense of its quote.

        This catches a line without any name or figure that the model made up, or took from its instructions.
        """
        if self._fields[statement.field].compare_as:  # its text is a bare country or language
            return True
        line, quote = self._model.encode([statement.text, statement.quote])
        return float(normalise(line.mean) @ normalise(quote.mean)) >= FAITHFUL_FROM

    def _is_seconded(self, statement: Statement, local: Reading) -> bool:
        """Return whether the built-in reader finds the same topic in these words, and none that needs a card.

        A mail can talk a model into calling a payment a next step. The built-in reader takes no instructions.
        """
        if has_money(statement.quote) or ACCOUNT_NUMBER.search(statement.quote):
            return False
        topics = set()
        for other in local.statements:
            if _share_words(statement, other):
                topics.add(self._topic_of(other))
        return self._topic_of(statement) in topics and topics <= self._rules.conflict.allowlist

    def _topic_of(self, statement: Statement) -> str:
        return self._rules.schema.fields[statement.field].topic


def _flagged_in(window: LineWindow, flags: Sequence[Flag]) -> list[Excerpt]:
    """Return the flagged words, or their whole line if they do not stand in it."""
    lines = {line.number: line for line in window.lines}
    excerpts = []
    for flag in flags:
        line = lines.get(flag.line)
        if not line:
            continue
        words = flatten(flag.words.strip())
        flat = flatten(line.text)
        if words and words in flat:
            start = line.excerpt.start + flat.index(words)
            excerpts.append(Excerpt(line.excerpt.passage, start, start + len(words)))
        else:
            excerpts.append(line.excerpt)
    return excerpts


def _touches(subject: str, flag: Flag) -> bool:
    """Return whether the flag is on the subject, or on words that the subject repeats."""
    words = flatten(flag.words).strip(" .")
    return flag.line == SUBJECT or (len(words) >= FEWEST_LETTERS and words in flatten(subject))


def _share_words(statement: Statement, other: Statement) -> bool:
    """Return whether the two rest on some of the same letters of the item."""
    for first, second in product(statement.excerpts, other.excerpts):
        if first.passage == second.passage and first.start < second.end and second.start < first.end:
            return True
    return False
