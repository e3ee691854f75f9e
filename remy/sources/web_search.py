"""Web search, through the bank's SearXNG. A query discloses a name, so it is off until the bank gives the address."""

import re
from collections.abc import Sequence
from contextlib import closing
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.utils import timezone
from django.utils.encoding import iri_to_uri
from pydantic import BaseModel

from memory.facts.fact import QUOTE_LIMIT, Source
from memory.mining.names import name_of
from memory.reading.reader import Reader
from memory.text.sentences import sentences_in
from memory.text.strings import digest, shorten
from remy.sources.http import Refusal, Service
from remy.sources.status import Outage, SourceStatus

GIVE_UP_AFTER = 3  # searches in a row that fail
LONGEST_URL = 1000


class Result(BaseModel):
    url: str
    title: str | None = ""
    content: str | None = ""


class Answer(BaseModel):
    results: list[Result]
    unresponsive_engines: list[object] = []


class WebSearch:
    """For one run. Nothing is cached: of a result, a monitor keeps at most one sentence and the link."""

    def __init__(self, reader: Reader) -> None:
        self._reader, self._failures = reader, 0
        self.status = (
            SourceStatus("web", supplied=True) if settings.REMY_SEARCH_URL else SourceStatus.switched_off("web")
        )

    def mentions(self, name: str, keywords: Sequence[str], *, news: bool = False) -> list[tuple[str, Result]] | None:
        """The sentences that name the person in full. None if there was no search, which is not "nothing found"."""
        if not self.status.supplied or len(person := name_of(name)) < 2:
            return None
        if self._failures >= GIVE_UP_AFTER:
            return None
        # A word that starts with ! : or < is a command to SearXNG.
        plain = [" ".join(re.findall(r"[^\W_][\w'’.-]*", text)) for text in (name, *keywords)]
        query = f'"{plain[0]}" {" OR ".join(plain[1:])}'.strip()
        try:
            results = self._search({"q": query, "format": "json", "categories": "news" if news else "general"})
        except Outage as outage:
            self._failures += 1
            self.status.problems.append(f"Not searched: {outage}.")
            return None
        self._failures, self.status.usable, self.status.read = 0, True, self.status.read + 1
        return [
            (sentence.text, result)
            for result in results
            if re.fullmatch(r"https?://[\w.:-]+(?:[/?#]\S*)?", result.url)
            and len(iri_to_uri(result.url)) <= LONGEST_URL
            for sentence in sentences_in(f"{result.title or ''}\n{result.content or ''}"[: 5 * QUOTE_LIMIT])
            if {person[0], person[-1]} <= set(name_of(sentence.text.replace(",", " ")))
        ]

    def source_of(self, sentence: str, result: Result, note: str = "") -> Source | None:
        """None if the sentence is excluded. An address can spell out a headline, so it is screened too."""
        if self._reader.redact(sentence) != sentence:
            return None
        parts, today = urlsplit(result.url), timezone.localdate()
        slug = " ".join(re.findall(r"[^\W\d_]{2,}", unquote(f"{parts.path} {parts.query} {parts.fragment}")))
        link = iri_to_uri(result.url) if self._reader.redact(slug) == slug else ""
        ref = link or f"{parts.hostname} {digest(result.url)[:8]}"
        return Source(kind="web", ref=ref, link=link, date=today, quote=shorten(sentence, QUOTE_LIMIT), note=note)

    def _search(self, form: dict[str, str]) -> list[Result]:
        with closing(Service("the search service")) as service:
            try:  # by POST, so that no name gets into a proxy's log
                answer = service.read(Answer, "POST", f"{settings.REMY_SEARCH_URL.rstrip('/')}/search", data=form)
            except Refusal as refusal:
                hint = "; add json to search.formats in its settings.yml" * (refusal.status == 403)
                raise Outage(f"{refusal}{hint}") from None
        if answer.unresponsive_engines and not answer.results:
            raise Outage("the search engines did not answer")
        return answer.results
