"""Searches the web through the bank's SearXNG. That discloses a name, so it is off until the bank gives the address."""

import re
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import date
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.utils import timezone
from django.utils.encoding import iri_to_uri
from pydantic import BaseModel, Field

from memory.facts.fact import Source
from memory.facts.quotes import QUOTE_LIMIT
from memory.reading.reader import Reader
from memory.text.digests_and_ids import digest
from memory.text.person_and_company_names import name_of
from memory.text.sentences import sentences_in
from memory.text.shortening import shorten
from remy.sources.http import Refusal, Service
from remy.sources.run_report import Outage, SourceStatus

GIVE_UP_AFTER = 3  # searches in a row that fail
LONGEST_URL = 1000
LONGEST_RESULT = 5 * QUOTE_LIMIT  # characters of a result's title and text that are looked at
# A word of a search. It starts with a letter or digit, since one that starts with ! : or < is a command to SearXNG.
SEARCH_WORD = re.compile(r"[^\W_][\w'’.-]*")
# An http or https address without white space, and without a user name before its host.
WEB_ADDRESS = re.compile(r"https?://[\w.:-]+(?:[/?#]\S*)?")
# Two or more letters in a row.
WORD_IN_ADDRESS = re.compile(r"[^\W\d_]{2,}")

# SearXNG's JSON names only the engines that failed. Its Server-Timing header has an entry for each that answered.
ENGINE_TIMING = re.compile(r"\btotal_\d+_")


class WebResult(BaseModel):
    """One web page that a search has found."""

    url: str
    title: str | None = ""
    content: str | None = ""
    published: str | None = Field(default=None, alias="publishedDate")

    @property
    def published_on(self) -> date | None:
        """Return the day of the page, if its search engine gives one."""
        with suppress(ValueError):
            return date.fromisoformat((self.published or "")[:10])
        return None

    @property
    def has_usable_url(self) -> bool:
        return bool(WEB_ADDRESS.fullmatch(self.url)) and len(iri_to_uri(self.url)) <= LONGEST_URL


class SearchResponse(BaseModel):
    """What Remy needs of SearXNG's JSON."""

    results: list[WebResult]
    unresponsive_engines: list[object] = []


class WebSearch:
    """The searches of one run. Nothing is cached: of a result, a monitor keeps at most one sentence and the link."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._failures_in_a_row = 0
        if settings.REMY_SEARCH_URL:
            self.status = SourceStatus("web", supplied=True)
        else:
            self.status = SourceStatus.switched_off("web")

    def mentions(self, name: str, keywords: Sequence[str], *, news: bool = False) -> list[tuple[str, WebResult]] | None:
        """Search for a person, and return the sentences that name them in full, each with its result.

        Return None if there was no search, which is not "nothing found".
        """
        if not self.status.supplied or self._failures_in_a_row >= GIVE_UP_AFTER:
            return None
        name_words = name_of(name)
        if len(name_words) < 2:
            return None
        try:
            results = _search(_search_terms(name, keywords), news=news)
        except Outage as outage:
            self._failures_in_a_row += 1
            self.status.report_openly(f"Not searched: {outage}.")
            return None
        self._failures_in_a_row = 0
        self.status.usable = True
        self.status.read += 1

        mentions = []
        for result in results:
            if not result.has_usable_url:
                continue
            text = f"{result.title or ''}\n{result.content or ''}"
            for sentence in sentences_in(text[:LONGEST_RESULT]):
                words = name_of(sentence.text.replace(",", " "))
                if name_words[0] in words and name_words[-1] in words:
                    mentions.append((sentence.text, result))
        return mentions

    def source_of(self, sentence: str, result: WebResult, note: str = "") -> Source | None:
        """Return a sentence of a result as a fact's source, or None if the sentence is excluded."""
        if self._is_excluded(sentence):
            return None
        # An address can spell out a headline, so it is screened too.
        url = urlsplit(result.url)
        words_in_address = WORD_IN_ADDRESS.findall(unquote(f"{url.path} {url.query} {url.fragment}"))
        if self._is_excluded(" ".join(words_in_address)):
            link = ""
            ref = f"{url.hostname} {digest(result.url)[:8]}"
        else:
            link = iri_to_uri(result.url)
            ref = link
        quote = shorten(sentence, QUOTE_LIMIT)
        return Source(kind="web", ref=ref, link=link, date=timezone.localdate(), quote=quote, note=note)

    def _is_excluded(self, text: str) -> bool:
        return self._reader.redact(text) != text


def _search_terms(name: str, keywords: Sequence[str]) -> str:
    """Return what to search for: the name in quotes, and any of the keywords."""
    any_keyword = " OR ".join(map(_plain_words, keywords))
    return f'"{_plain_words(name)}" {any_keyword}'.strip()


def _plain_words(text: str) -> str:
    return " ".join(SEARCH_WORD.findall(text))


def _search(terms: str, *, news: bool) -> list[WebResult]:
    """Send one search, by POST so that no name gets into a proxy's log. Raises Outage."""
    category = "news" if news else "general"
    form = {"q": terms, "format": "json", "categories": category}
    url = f"{settings.REMY_SEARCH_URL.rstrip('/')}/search"
    with closing(Service("the search service")) as service:
        try:
            answer = service.call("POST", url, data=form)
        except Refusal as refusal:
            if refusal.status == 403:
                raise Outage(f"{refusal}; add json to search.formats in its settings.yml") from None
            raise Outage(str(refusal)) from None
        response = service.parse(SearchResponse, answer)
    # An engine may stay suspended for days. If another has answered, no result means that nothing was found.
    has_an_engine_answered = response.results or ENGINE_TIMING.search(answer.headers.get("Server-Timing", ""))
    if response.unresponsive_engines and not has_an_engine_answered:
        raise Outage("the search engines did not answer")
    return response.results
