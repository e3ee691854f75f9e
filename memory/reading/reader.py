"""`Reader` is how the rest of Remy reads, screens and compares text.

It loads no model until there is text, and never falls back on something weaker. That is why most imports here are
inside functions: a page or command that reads nothing does not even load NumPy.
"""

import logging
import re
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING

from django.conf import settings

from memory.check.judge import ReaderUnavailable, Rivalry
from memory.check.six_questions import Match
from memory.facts.fact import Fact
from memory.reading.exclusion.file_names import words_of_file_name
from memory.reading.language_model.allowed_uses import uses
from memory.reading.language_model.choice import chosen_model
from memory.reading.language_model.commissions import Claim, Commission
from memory.reading.looks_done.claims import find_done_claims
from memory.reading.networks.tokens import InputLine, lines_of
from memory.reading.passages import passages_of
from memory.reading.statements import Correspondence, Excerpt, Passage, Reading, Statement, Voice
from memory.text.markers import NOT_STORED, screened_name
from memory.text.sentences import sentence_spans, sentences_in
from policies.rulebook import Rulebook

if TYPE_CHECKING:
    from memory.reading.compare.nearest_facts import Matcher
    from memory.reading.exclusion.screen import Screen
    from memory.reading.extract.builtin import BuiltInReader
    from memory.reading.language_model.comparer import HostedComparer
    from memory.reading.language_model.endpoint import Endpoint, ReplyModel, RequestKind
    from memory.reading.language_model.reader import HostedReader
    from memory.reading.networks.loading import Model
    from memory.reading.questions.choosing_answers import Answers, Wanted
    from memory.reading.questions.fact_digests import StoredDigests
    from memory.reading.questions.stored_vectors import Glimpse
    from memory.reading.questions.subject import QuestionSubject

logger = logging.getLogger(__name__)
SHORTEST_SENTENCE = 5  # words; a shorter subject only names the matter


@dataclass(frozen=True)
class Parts:
    """What runs on this machine."""

    model: "Model"
    screen: "Screen"
    built_in: "BuiltInReader"
    matcher: "Matcher"


@dataclass(frozen=True)
class HostedParts:
    """What calls the bank's language model."""

    endpoint: "Endpoint"
    reader: "HostedReader"
    comparer: "HostedComparer"


class Reader:
    """Reads under one version of the policies, for one run or one web request. `report` is told of any download."""

    def __init__(self, rules: Rulebook, report: Callable[[str], None] = lambda _: None) -> None:
        self.rules = rules
        self._report = report
        self._loaded: Parts | None = None
        self._failure = ""  # why the models could not be loaded, so that it is tried only once
        self._connected: HostedParts | None = None
        self._connecting = threading.Lock()
        self._subjects: dict[str, QuestionSubject] = {}  # by question, since several steps of an answer ask

    def read(self, item: Correspondence) -> Reading:
        """Screen the whole item, and return the statements in what is left. The bank's language model may read it."""
        local = self.read_locally(item)
        if not item.passages or "read" not in uses():
            return local
        return self._hosted.reader.read(self._with_headings_screened(item), local)

    def read_locally(self, item: Correspondence) -> Reading:
        """Screen the item and read it with the built-in reader, which sends nothing anywhere."""
        from memory.reading.phrase_groups import excerpts_of

        if not item.passages:
            return Reading()
        [tagged] = self._parts.model.tag([_lines_of(item)])
        excluded_phrases = self._parts.screen.excluded_in(tagged)
        reading = self._parts.built_in.read(item, tagged, excluded_phrases)
        excluded = []
        for excerpt in excerpts_of(tagged, sorted(excluded_phrases)):
            if excerpt.passage < len(item.passages):  # the line after the passages is the subject
                excluded.append(excerpt)
        return replace(reading, excluded=tuple(excluded))

    def statement_in(self, item: Correspondence, chosen: Excerpt) -> Statement | None:
        """Return the built-in reader's best guess for words that a person has chosen, or None if any are excluded."""
        from memory.reading.extract.selected_passage import overlap, statement_for_chosen

        reading = self.read_locally(item)
        if any(overlap(chosen, excerpt) for excerpt in reading.excluded):
            return None
        [tagged] = self._parts.model.tag([_lines_of(item)])
        return statement_for_chosen(item, chosen, reading, tagged, self._parts.model, self.rules.schema)

    def read_text(self, text: str, voice: Voice, said_on: date) -> Reading:
        """Read one person's words that stand alone, such as a note in chat."""
        return self.read(Correspondence(tuple(passages_of(Passage(text, voice, said_on)))))

    def _with_headings_screened(self, item: Correspondence) -> Correspondence:
        """Return the item without an excluded subject, and without the excluded name of any stranger."""
        passages = []
        for passage in item.passages:
            is_a_stranger = passage.voice == "other" and passage.speaker
            if is_a_stranger and self.is_name_excluded(passage.speaker):
                passage = replace(passage, speaker="")
            passages.append(passage)
        return replace(item, passages=tuple(passages), subject=self.redact_title(item.subject))

    def send_longest_request(self) -> None:
        """Send as much idle text as one call can hold, which fails if the model's context is too small."""
        from memory.reading.language_model.text_sent import WINDOW, windows_of

        idle = "Thank you for your letter, which we have now read with great interest from beginning to end. "
        passage = Passage(idle * (WINDOW // len(idle)), "client", date(2026, 3, 2))
        self._hosted.reader.ask(windows_of(Correspondence((passage,)), ())[0])

    def read_ahead(self, items: Iterable[Correspondence]) -> None:
        """Tag many items, their subjects and the outsiders' names at once, which is much faster than one by one."""
        lines = []
        for item in items:
            if item.passages:
                lines.append(_lines_of(item))
            names = {passage.speaker for passage in item.passages if passage.voice == "other"}
            lines += [lines_of(text) for text in (item.subject, *sorted(names)) if text.strip()]
        if lines:
            with suppress(ReaderUnavailable):  # each item will report it
                self._parts.screen.encode_doubts(self._parts.model.tag(lines))

    def screen_ahead(self, texts: Iterable[str]) -> None:
        """Tag at once many texts that are about to be redacted."""
        with_words = [text for text in texts if text.strip()]
        if with_words:
            with suppress(ReaderUnavailable):
                self._parts.screen.encode_doubts(self._parts.model.tag_alone(with_words))

    def teach_ahead(self, texts: Iterable[str]) -> None:
        """Run the models at once on many texts that are about to be read for the bank's lessons."""
        wanted = list(texts)
        self.screen_ahead(wanted)
        sentences = []
        for text in wanted:
            sentences += [sentence.text for sentence in sentences_in(text)]
        self._parts.screen.lessons.nearest(sentences)
        self._parts.built_in.lessons.nearest(sentences)

    def taught_category_of(self, text: str) -> str:
        """Return the never-stored category whose examples exclude some of the text, if one does."""
        [tagged] = self._parts.model.tag_alone([text])
        return self._parts.screen.taught_category_of(tagged)

    def encode_ahead(self, facts: Iterable[Fact]) -> None:
        """Tag and encode at once many facts that are about to be screened again and compared."""
        quoting = [fact for fact in facts if fact.source.quote]
        if quoting:
            self.screen_ahead(fact.source.quote for fact in quoting)
            self._parts.model.encode(fact.wording for fact in quoting)

    @property
    def threads(self) -> int:
        """Return how many items to read at a time.

        While one text is in the encoder, the next can be taken apart. An endpoint gets several calls at a time.
        """
        if not self._loaded:
            return 1
        if chosen_model().url:
            return int(settings.REMY_LLM_CALLS)
        return 2

    @property
    def usage(self) -> Counter[str]:
        """Return the calls to the language model so far, and their tokens."""
        if not self._connected:
            return Counter()
        return self._connected.endpoint.usage

    def redact(self, text: str, *, is_title: bool = False, by_sentence: bool = False) -> str:
        """Return the text with a mark in place of each excluded passage. `by_sentence` marks each sentence apart."""
        from memory.reading.exclusion.screen import mark_excluded
        from memory.reading.phrase_groups import excerpts_of, group_phrases

        if not re.search(r"\w", text.replace(NOT_STORED, "")):
            return text
        # The mark of an earlier screening would itself be taken for something excluded.
        [tagged] = self._parts.model.tag_alone([text.replace(NOT_STORED, " " * len(NOT_STORED))])
        excluded_phrases = self._parts.screen.excluded_in(tagged, is_title=is_title)
        groups = [sorted(excluded_phrases)]
        if by_sentence:
            groups = group_phrases(tagged, sentence_spans)
        by_line: dict[int, list[Excerpt]] = defaultdict(list)
        for group in groups:
            for excerpt in excerpts_of(tagged, sorted(excluded_phrases.intersection(group))):
                by_line[excerpt.passage].append(excerpt)
        lines = text.split("\n")
        return "\n".join(mark_excluded(line, by_line[number]) for number, line in enumerate(lines))

    def excluded_among(self, texts: Sequence[str]) -> set[str]:
        """Return those stored texts that fail the screen today. The policy may be stricter than when they came."""
        self.screen_ahead(texts)
        return {text for text in texts if self.redact(text) != text}

    def is_name_excluded(self, name: str) -> bool:
        """Return whether a stranger's name must not be stored or sent, such as that of a clinic or a parish."""
        return self.redact(name) != name

    def redact_title(self, title: str) -> str:
        """Redact a subject or title. The screen is stricter with these, and drops whole sentences."""
        return self.redact(title, is_title=True)

    def redact_file_name(self, name: str) -> str:
        """Return the name, or a mark and a short digest in its place if any of its words are excluded."""
        words = words_of_file_name(name)
        if not words or self.redact_title(words) == words:
            return name
        return screened_name(name)

    def compare(self, new: Fact, known: Sequence[Fact]) -> list[Match]:
        """Return those of the known facts that the new one repeats, contradicts or resembles."""
        if "compare" in uses():
            return self._hosted.comparer.compare(new, known)
        return self._parts.matcher.compare(new, known)

    def compare_ahead(self, items: Iterable[Sequence[Rivalry]]) -> None:
        """Have the language model compare the facts of many items at once, if it is the one that compares."""
        with suppress(ReaderUnavailable):  # each write will report it
            if "compare" in uses():
                self._hosted.comparer.prepare(list(items))

    def ask(self, task: "RequestKind[ReplyModel]", material: dict[str, object]) -> "ReplyModel":
        """Put one task to the language model. The caller has screened the material and checked the use."""
        return self._hosted.endpoint.ask(task, material)

    def write(self, commission: Commission) -> list[Claim]:
        """Have the language model write claims that each cite given facts, and return those that are borne out.

        There are none if the bank does not allow that use. A failed call raises `ReaderUnavailable`.
        """
        if commission.use not in uses() or not commission.given:
            return []
        from memory.reading.language_model.writer import write_claims

        return write_claims(commission, self._hosted.endpoint, self.redact)

    def done_claims_in(self, text: str) -> list[str]:
        """Return the advisor's words that say that something has been done, or comes with the mail.

        A sentence of which anything is excluded gives none.
        """
        claims = []
        for sentence in sentences_in(text):
            in_sentence = find_done_claims(sentence.text)
            if in_sentence and self.redact(sentence.text) == sentence.text:
                claims += in_sentence
        return claims

    def items_that_look_done(self, claims: Sequence[str], about: str, items: Sequence[Fact]) -> dict[str, str]:
        """Return, by the id of each open item that looks done, the claim of one mail that shows it.

        `about` has the mail's subject and file names, one a line.
        """
        from memory.reading.looks_done.matching import match_claims

        if not claims or not items:
            return {}
        return match_claims(claims, about, items, self._parts.model)

    def subject_of(self, question: str) -> "QuestionSubject":
        """Return what a question asks about."""
        from memory.reading.questions.subject import subject_of

        if question not in self._subjects:
            self._subjects[question] = subject_of(question, self._parts.model, self.rules.schema)
        return self._subjects[question]

    def answers_among(
        self, subject: "QuestionSubject", facts: Sequence[Fact], wanted: "Wanted", stored: "StoredDigests"
    ) -> "Answers":
        """Return the facts that answer a question on the subject, the best first."""
        from memory.reading.questions.choosing_answers import answers_among
        from memory.reading.questions.fact_digests import recall_digests

        recall_digests(facts, stored)
        return answers_among(subject, facts, self._parts.model, wanted)

    def vectors_of(self, facts: Sequence[Fact]) -> list[tuple[bytes, str, bytes]]:
        """Return what to store for each fact: its mean vector, the key of its digest, and the digest."""
        from memory.reading.questions.stored_vectors import vectors_of

        return vectors_of(facts, self._parts.model)

    def rough_scores(self, subject: "QuestionSubject", glimpses: Sequence["Glimpse"]) -> list[float]:
        """Return how likely each fact is to answer, by its stored vector."""
        from memory.reading.questions.stored_vectors import rough_scores

        return rough_scores(subject, glimpses, self._parts.model)

    @property
    def _parts(self) -> Parts:
        """Return the local models, and load them on first use. Raise `ReaderUnavailable` if that fails."""
        if not self._loaded and not self._failure:
            try:
                self._loaded = self._load()
            except Exception as error:  # a download, a disk or a damaged file can fail in any way
                logger.exception("The local language model could not be loaded.")
                self._failure = (
                    f"the local language model could not be loaded ({type(error).__name__}); "
                    "without internet, set REMY_MODEL_DIR"
                )
        if not self._loaded:
            raise ReaderUnavailable(self._failure)
        return self._loaded

    @property
    def _hosted(self) -> HostedParts:
        with self._connecting:
            self._connected = self._connected or self._connect()
        return self._connected

    def _connect(self) -> HostedParts:
        from memory.reading.language_model.comparer import HostedComparer
        from memory.reading.language_model.endpoint import Endpoint
        from memory.reading.language_model.reader import HostedReader

        parts = self._parts
        endpoint = Endpoint()
        reader = HostedReader(endpoint, self.rules, parts.model, self.redact)
        return HostedParts(endpoint, reader, HostedComparer(endpoint, self.rules, parts.matcher))

    def _load(self) -> Parts:
        from memory.reading.compare.nearest_facts import Matcher
        from memory.reading.exclusion.screen import Screen
        from memory.reading.extract.builtin import BuiltInReader
        from memory.reading.networks.loading import load_model

        model = load_model(self._report)
        return Parts(model, Screen(model, self.rules), BuiltInReader(model, self.rules.schema), Matcher(model))


def _lines_of(item: Correspondence) -> tuple[InputLine, ...]:
    """Return a line for each passage, and the subject after them, so that a passage's number is its line's."""
    lines = []
    for passage in item.passages:
        if passage.role == "quoted":
            lines.append(InputLine("quoted", passage.text))
        else:
            lines.append(InputLine(passage.voice, passage.text))
    if item.subject and not _subject_repeats_a_sentence(item):
        lines.append(InputLine("subject", item.subject))
    return tuple(lines)


def _subject_repeats_a_sentence(item: Correspondence) -> bool:
    """Return whether the subject is a copy of the mail's own words, which explains nothing and misleads the tagger."""
    if len(item.subject.split()) < SHORTEST_SENTENCE:
        return False
    return any(item.subject in passage.text for passage in item.passages)
