"""The one door to reading. It loads no model until there is text, and never falls back on something weaker."""

import logging
import re
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from pathlib import PurePath
from typing import TYPE_CHECKING

from django.conf import settings

from memory.check.evaluation import Match
from memory.check.matching import ReaderUnavailable, Rivalry
from memory.facts.fact import Fact
from memory.reading.hosted.usage import uses
from memory.reading.looks_done.claims import deeds_of
from memory.reading.models.tokens import Line
from memory.reading.statements import Correspondence, Excerpt, Passage, Reading, Statement, Voice
from memory.reading.structure import passages_of
from memory.text.sentences import sentences_in
from memory.text.strings import NOT_STORED, digest
from policies.rulebook import Rulebook

if TYPE_CHECKING:
    from memory.reading.compare.matcher import Matcher
    from memory.reading.exclusion import Screen
    from memory.reading.extract.builtin import BuiltInReader
    from memory.reading.hosted.comparer import HostedComparer
    from memory.reading.hosted.endpoint import Endpoint
    from memory.reading.hosted.reader import HostedReader
    from memory.reading.models.model import Model
    from memory.reading.query import Query

logger = logging.getLogger(__name__)
READ_AHEAD = 1000  # texts
NAME_PARTS = r"[^\W\d_]{2,}|\d(?:[ -]?\d){12,}"  # words, and any number as long as a card's


@dataclass(frozen=True)
class Parts:
    model: "Model"
    screen: "Screen"
    built_in: "BuiltInReader"
    matcher: "Matcher"


@dataclass(frozen=True)
class HostedParts:
    endpoint: "Endpoint"
    reader: "HostedReader"
    comparer: "HostedComparer"


class Reader:
    def __init__(self, rules: Rulebook, report: Callable[[str], None] = lambda _: None) -> None:
        self.rules, self._report = rules, report
        self._loaded: Parts | None = None
        self._failure = ""
        self._connected: HostedParts | None = None
        self._connecting = threading.Lock()

    def read(self, item: Correspondence) -> Reading:
        """Screen the whole item, and return the statements in what is left. The bank's language model may read it."""
        local = self.read_locally(item)
        if not item.passages or "read" not in uses():
            return local
        return self._hosted.reader.read(self._with_headings_screened(item), local)

    def read_locally(self, item: Correspondence) -> Reading:
        """Do the same with the built-in reader, which sends nothing anywhere."""
        from memory.reading.phrase_groups import excerpts_of

        if not item.passages:
            return Reading()
        [tagged] = self._parts.model.tag([_lines_of(item)])
        excluded = self._parts.screen.excluded_in(tagged)
        reading = self._parts.built_in.read(item, tagged, excluded)
        lost = [one for one in excerpts_of(tagged, sorted(excluded)) if one.passage < len(item.passages)]
        return replace(reading, excluded=tuple(lost))

    def statement_in(self, item: Correspondence, chosen: Excerpt) -> Statement | None:
        """Return the built-in reader's best guess for words that a person has chosen, or None if any are excluded."""
        from memory.reading.extract.chosen import overlap, state_chosen

        reading = self.read_locally(item)
        if any(overlap(chosen, excerpt) for excerpt in reading.excluded):
            return None
        [tagged] = self._parts.model.tag([_lines_of(item)])
        return state_chosen(item, chosen, reading, tagged, self._parts.model, self.rules.schema)

    def read_text(self, text: str, voice: Voice, said_on: date) -> Reading:
        """Read one person's words that stand alone, such as a note in chat."""
        return self.read(Correspondence(tuple(passages_of(Passage(text, voice, said_on)))))

    def _with_headings_screened(self, item: Correspondence) -> Correspondence:
        """Screen the subject, and the name of each stranger, which can be that of a clinic or a parish."""
        passages = []
        for passage in item.passages:
            is_a_stranger = passage.voice == "other" and passage.speaker
            if is_a_stranger and self.is_name_excluded(passage.speaker):
                passage = replace(passage, speaker="")
            passages.append(passage)
        return replace(item, passages=tuple(passages), subject=self.redact_title(item.subject))

    def send_longest_request(self) -> None:
        """Send as much idle text as one call can hold, which fails if the model's context is too small."""
        from memory.reading.hosted.material import WINDOW, windows_of

        idle = "Thank you for your letter, which we have now read with great interest from beginning to end. "
        passage = Passage(idle * (WINDOW // len(idle)), "client", date(2026, 3, 2))
        self._hosted.reader.ask(windows_of(Correspondence((passage,)), ())[0])

    def read_ahead(self, items: Iterable[Correspondence]) -> None:
        """Tag many items at once, which is much faster than one by one."""
        if lines := [_lines_of(item) for item in items if item.passages]:
            with suppress(ReaderUnavailable):  # each item will report it
                self._parts.model.tag(lines[:READ_AHEAD])

    def screen_ahead(self, texts: Iterable[str]) -> None:
        """Do the same for texts that are about to be redacted."""
        if some := [text for text in texts if text.strip()]:
            with suppress(ReaderUnavailable):
                self._parts.model.tag_alone(some[:READ_AHEAD])

    def encode_ahead(self, facts: Iterable[Fact]) -> None:
        """Do the same for facts that are about to be screened again and compared."""
        if quoting := [fact for fact in facts if fact.source.quote]:
            self.screen_ahead(fact.source.quote for fact in quoting)
            self._parts.model.encode(fact.wording for fact in quoting[:READ_AHEAD])

    @property
    def threads(self) -> int:
        """While one text is in the encoder, the next can be taken apart. An endpoint gets several calls at a time."""
        if not self._loaded:
            return 1
        return int(settings.REMY_LLM_CALLS) if settings.REMY_LLM_URL else 2

    @property
    def usage(self) -> Counter[str]:
        """The calls to the language model so far, and their tokens."""
        return self._connected.endpoint.usage if self._connected else Counter()

    def redact(self, text: str, *, is_title: bool = False) -> str:
        """Return the text with a mark in place of each excluded passage."""
        from memory.reading.exclusion import without
        from memory.reading.phrase_groups import excerpts_of

        if not re.search(r"\w", text.replace(NOT_STORED, "")):
            return text
        # The mark of an earlier screening would itself be taken for something excluded.
        [tagged] = self._parts.model.tag_alone([text.replace(NOT_STORED, " " * len(NOT_STORED))])
        by_line: dict[int, list[Excerpt]] = defaultdict(list)
        for excerpt in excerpts_of(tagged, sorted(self._parts.screen.excluded_in(tagged, is_title=is_title))):
            by_line[excerpt.passage].append(excerpt)
        return "\n".join(without(line, by_line[number]) for number, line in enumerate(text.split("\n")))

    def is_name_excluded(self, name: str) -> bool:
        """Return whether a stranger's name must not be stored or sent, such as that of a clinic or a parish."""
        return self.redact(name) != name

    def redact_title(self, title: str) -> str:
        return self.redact(title, is_title=True)

    def redact_file_name(self, name: str) -> str:
        path = PurePath(name)
        words = " ".join(re.findall(NAME_PARTS, re.sub(r"(?<=[a-z])(?=[A-Z])", " ", path.stem)))
        suffix = path.suffix if len(path.suffix) <= 5 else ""
        words += "" if suffix == path.suffix else f" {path.suffix[1:]}"
        return name if self.redact_title(words) == words else f"{NOT_STORED} {digest(name)[:4]}{suffix}"

    def compare(self, new: Fact, known: Sequence[Fact]) -> list[Match]:
        if "compare" in uses():
            return self._hosted.comparer.compare(new, known)
        return self._parts.matcher.compare(new, known)

    def compare_ahead(self, items: Iterable[Sequence[Rivalry]]) -> None:
        """Have the language model compare the facts of many items at once, if it is the one that compares."""
        with suppress(ReaderUnavailable):  # each write will report it
            if "compare" in uses():
                self._hosted.comparer.prepare(list(items))

    def done_claims_in(self, text: str) -> list[str]:
        """Return where the advisor's own words say that something has been done, or comes with the mail."""
        found = []
        for sentence in sentences_in(text):
            if (deeds := deeds_of(sentence.text)) and self.redact(sentence.text) == sentence.text:
                found += deeds
        return found

    def items_that_look_done(self, deeds: Sequence[str], about: str, items: Sequence[Fact]) -> dict[str, str]:
        """The deed of one mail for each item that looks done, by its id. `about` is the subject and file names."""
        from memory.reading.looks_done.matching import fulfils

        return fulfils(deeds, about, items, self._parts.model) if deeds and items else {}

    def parse_query(self, question: str, today: date, ignoring: Collection[str]) -> "Query":
        from memory.reading.query import understand

        return understand(question, today, ignoring, self._parts.model, self.rules.schema)

    def answers_among(self, query: "Query", facts: Sequence[Fact], staff: Collection[str]) -> list[Fact]:
        from memory.reading.query import answers_among

        return answers_among(query, facts, staff, self._parts.model)

    @property
    def _parts(self) -> Parts:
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
        from memory.reading.hosted.comparer import HostedComparer
        from memory.reading.hosted.endpoint import Endpoint
        from memory.reading.hosted.reader import HostedReader

        parts = self._parts
        endpoint = Endpoint()
        reader = HostedReader(endpoint, self.rules, parts.model, self.redact)
        return HostedParts(endpoint, reader, HostedComparer(endpoint, self.rules, parts.matcher))

    def _load(self) -> Parts:
        from memory.reading.compare.matcher import Matcher
        from memory.reading.exclusion import Screen
        from memory.reading.extract.builtin import BuiltInReader
        from memory.reading.models.model import load_model

        model = load_model(self._report)
        return Parts(model, Screen(model, self.rules), BuiltInReader(model, self.rules.schema), Matcher(model))


def _lines_of(item: Correspondence) -> tuple[Line, ...]:
    """Return a line for each passage, and the subject after them, so that a passage's number is its line's."""
    lines = [Line("quoted" if passage.role == "quoted" else passage.voice, passage.text) for passage in item.passages]
    return (*lines, Line("subject", item.subject)) if item.subject else tuple(lines)
