"""The one door to reading. It loads no model until there is text, and never falls back on something weaker."""

import logging
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from pathlib import PurePath
from typing import TYPE_CHECKING

from django.conf import settings

from memory.check.evaluation import Match
from memory.check.matching import ReaderUnavailable
from memory.facts.fact import Fact
from memory.facts.text import NOT_STORED, digest
from memory.reading.clauses import Sentence, sentences_in
from memory.reading.deeds import deeds_of
from memory.reading.statements import Extractor, Speech, Statement, Voice
from policies.rulebook import Rulebook

if TYPE_CHECKING:
    from memory.reading.matcher import Matcher
    from memory.reading.model import Model
    from memory.reading.questions import Query
    from memory.reading.screen import Screen

logger = logging.getLogger(__name__)
READ_AHEAD = 2500  # sentences
NAME_PARTS = r"[^\W\d_]{2,}|\d(?:[ -]?\d){12,}"  # words, and any number as long as a card's


@dataclass(frozen=True)
class Parts:
    model: "Model"
    screen: "Screen"
    extractor: Extractor
    matcher: "Matcher"


class Reader:
    def __init__(self, rules: Rulebook, report: Callable[[str], None] = lambda _: None) -> None:
        self.rules, self._report = rules, report
        self._loaded: Parts | None = None
        self._failure = ""

    def read(self, text: str, voice: Voice, said_on: date) -> tuple[list[Statement], bool]:
        """The statements in the text, and whether a passage of it was excluded."""
        if not (sentences := sentences_in(text)):
            return [], False
        kept = self._parts.screen.sift(sentences)
        left = tuple(Sentence(text, old.paragraph) for text, old in zip(kept, sentences, strict=True) if text)
        extractor = self._parts.extractor
        statements = extractor.extract(Speech(left, voice, said_on)) if left else []
        return [replace(one, extractor=extractor.name) for one in statements], list(left) != sentences

    def read_ahead(self, texts: Iterable[str]) -> None:
        """Encodes many texts at once, which is much faster than one by one."""
        if sentences := [sentence.text for text in texts for sentence in sentences_in(text)]:
            with suppress(ReaderUnavailable):  # each text will report it
                self._parts.model.encode(sentences[:READ_AHEAD])

    def expect(self, facts: Iterable[Fact]) -> None:
        """The same for facts that are about to be compared."""
        if quotes := [fact.source.quote for fact in facts if fact.source.quote]:
            self._parts.model.encode_plainly(quotes[:READ_AHEAD])

    @property
    def threads(self) -> int:
        """While one text is in the encoder, the next can be taken apart. An endpoint gets one call at a time."""
        return 1 if settings.REMY_LLM_URL or not self._loaded else 3

    def redact(self, text: str, *, is_title: bool = False) -> str:
        sentences = [sentence for part in text.split(NOT_STORED) for sentence in sentences_in(part)]
        kept = self._parts.screen.sift(sentences, is_title=is_title) if sentences else []
        if kept == [sentence.text for sentence in sentences]:
            return text
        marked = (new if new == old.text else f"{new} {NOT_STORED}" for new, old in zip(kept, sentences, strict=True))
        return " ".join(dict.fromkeys(part.strip() for part in marked))

    def redact_title(self, title: str) -> str:
        return self.redact(title, is_title=True)

    def redact_file_name(self, name: str) -> str:
        path = PurePath(name)
        words = " ".join(re.findall(NAME_PARTS, re.sub(r"(?<=[a-z])(?=[A-Z])", " ", path.stem)))
        suffix = path.suffix if len(path.suffix) <= 5 else ""
        words += "" if suffix == path.suffix else f" {path.suffix[1:]}"
        return name if self.redact_title(words) == words else f"{NOT_STORED} {digest(name)[:4]}{suffix}"

    def compare(self, new: Fact, known: Sequence[Fact]) -> list[Match]:
        return self._parts.matcher.compare(new, known)

    def deeds_in(self, text: str) -> list[str]:
        """Where the advisor's own words say that something has been done, or comes with the mail."""
        sentences = sentences_in(text)
        if not any(deeds := [deeds_of(sentence.text) for sentence in sentences]):
            return []
        kept = self._parts.screen.sift(sentences)
        return [deed for n, sentence in enumerate(sentences) if kept[n] == sentence.text for deed in deeds[n]]

    def fulfils(self, deeds: Sequence[str], about: str, items: Sequence[Fact]) -> dict[str, str]:
        """The deed of one mail for each item that looks done, by its id. `about` is the subject and file names."""
        from memory.reading.fulfilment import fulfils

        return fulfils(deeds, about, items, self._parts.model) if deeds and items else {}

    def understand(self, question: str, today: date, ignoring: Collection[str]) -> "Query":
        from memory.reading.questions import understand

        return understand(question, today, ignoring, self._parts.model, self.rules.schema)

    def answers_among(self, query: "Query", facts: Sequence[Fact], staff: Collection[str]) -> list[Fact]:
        from memory.reading.questions import answers_among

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

    def _load(self) -> Parts:
        from memory.reading.local import LocalExtractor
        from memory.reading.matcher import Matcher
        from memory.reading.model import load_model
        from memory.reading.screen import Screen

        model = load_model(self._report)
        local = LocalExtractor(model, self.rules.schema)
        extractor: Extractor = local
        if settings.REMY_LLM_URL:
            from memory.reading.hosted import HostedExtractor

            extractor = HostedExtractor(self.rules, local)
        return Parts(model, Screen(model, self.rules), extractor, Matcher(model))
