"""Mines what the bank's search service finds on a client and their firms, once the bank has turned it on.

Only a name is sent. Remy reads the titles and excerpts that come back, and never opens a result's address.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import urlsplit

from memory import service
from memory.access import Refused, book_of
from memory.check.judge import ReaderUnavailable
from memory.facts.fact import HANDLING_RULE, Fact
from memory.facts.wealth_totals import HELD_AWAY
from memory.mining.fraud_signs import PAYMENT_FIELD
from memory.mining.pipeline import MARK_LENGTH
from memory.mining.statement_to_fact import candidate
from memory.models import Client, Mined
from memory.queries.facts import facts_of
from memory.text import grammar
from memory.text.digests_and_ids import digest
from memory.text.folding import fold, search_words
from memory.text.person_and_company_names import holders_of, is_company, name_of
from policies.rules.schema import Field
from remy.jobs.job_step import Work
from remy.sources.web_search import WebResult, WebSearch

MOST_FIRMS = 2  # of one client
MOST_SENTENCES = 20  # that are read on one client in a run
MOST_FACTS = 5  # likewise; the rest wait for the next run
SEARCHED = "searched"  # the source of the marks by which a long run knows whom its earlier steps have searched for

OF_THE_CLIENTS_WORK = ("career", "wealth-origin")
FIELDS_WITH_FIRMS = (*OF_THE_CLIENTS_WORK, HELD_AWAY)  # The last names other banks and listed companies too.
# Up to four capitalised words and a legal form: "Frei & Partner AG", "Ortega Logística S.L.".
FIRM = re.compile(
    r"(?:[A-ZÀ-Þ][\w'’-]+ (?:& )?){1,4}"
    r"(?:AG|SA|S\.A\.|GmbH|Sàrl|Sagl|KG|Ltd|Limited|LLC|LLP|Inc|plc|SpA|S\.p\.A\.|Srl|SL|S\.L\.|BV|NV|SAS)(?!\w)"
)
# Capitalised words that stand before a firm's name, and are no part of it.
LEAD_INS = grammar.words(
    "the my our his her die der das meine unsere seine ihre la le ma sa firma firm company kd kunde client at bei "
    "owns runs founded chairs ceo cfo chairman founder owner inhaber inhaberin grunder grunderin geschaftsfuhrer "
    "geschaftsfuhrerin prasident prasidentin vr-prasident vr vrp verwaltungsrat"
)


class WebMention(NamedTuple):
    """A sentence of a search result that has the name which was searched for."""

    name: str
    sentence: str
    result: WebResult


def mine_the_web(work: Work) -> None:
    """Search for each client, and put what the reader finds on cards."""
    web = WebSearch(work.reader)
    if not web.status.supplied or work.has_more:
        return
    work.sources.append(web.status)
    scope = f"web of advisor {work.advisor.pk}"
    searched = Mined.objects.filter(scope=scope, source=SEARCHED)
    clients = book_of(work.advisor).exclude(pk__in=searched.values("mark")).order_by("pk")
    for number, client in enumerate(clients, 1):
        if number > 1 and work.is_time_up:
            work.has_more = True
            return
        work.report(f"Searching the web for client {number} of {len(clients)}")
        try:
            ClientOnTheWeb(client, web, work, scope).mine()
        except (ReaderUnavailable, Refused) as error:
            web.status.problems.append(f"Some results wait for the next run: {str(error).rstrip('.')}.")
        Mined.objects.create(scope=scope, mark=client.id, source=SEARCHED)
    searched.delete()


class ClientOnTheWeb:
    """The searches for one client, and what comes of them. `scope` is where the mining log notes what was read."""

    def __init__(self, client: Client, web: WebSearch, work: Work, scope: str) -> None:
        self._client = client
        self._web = web
        self._work = work
        self._scope = scope
        facts = facts_of(client, field__in=[*FIELDS_WITH_FIRMS, "household"], status="current")
        self._firms = firms_in(facts, client.name)[:MOST_FIRMS]
        self._household = [fact.text for fact in facts if fact.field == "household"]
        self._holders = [client.name] if is_company(client.name) else holders_of(client.name)

    def mine(self) -> None:
        """Read the sentences that are new, and record their facts in one write."""
        facts: list[Fact] = []
        read_marks = []
        for mark, mention in list(self._unread_mentions().items())[:MOST_SENTENCES]:
            if len(facts) >= MOST_FACTS:
                break
            facts += self._facts_in(mention)
            read_marks.append(Mined(scope=self._scope, mark=mark, source="web"))
        if facts:
            # A namesake must not make a fact on file look fresh, so a repeat gives it no further source.
            recorded = service.record_facts(self._client.id, facts, judge=self._work.reader, may_corroborate=False)
            del recorded.tally["corroborate"]
            self._work.tally += recorded.tally
        Mined.objects.bulk_create(read_marks, ignore_conflicts=True)

    def _unread_mentions(self) -> dict[str, WebMention]:
        """Search the news and the rest of the web. Return each sentence that no run has read yet, by its mark."""
        mentions: dict[str, WebMention] = {}
        for name in dict.fromkeys([*self._holders, *self._firms]):
            for news in (True, False):
                for sentence, result in self._web.mentions(name, (), news=news) or ():
                    if _has_whole_name(sentence, name):
                        mark = digest(self._client.id, search_words(sentence))[:MARK_LENGTH]
                        mentions.setdefault(mark, WebMention(name, sentence, result))
        for mark in Mined.objects.filter(scope=self._scope, mark__in=list(mentions)).values_list("mark", flat=True):
            del mentions[mark]
        return mentions

    def _facts_in(self, mention: WebMention) -> list[Fact]:
        """Return what the reader finds in a sentence, unless any of it is excluded."""
        source = self._web.source_of(mention.sentence, mention.result)
        if source is None:
            return []
        source = source.but(date=min(mention.result.published_on or source.date, source.date))
        reading = self._work.reader.read_text(mention.sentence, "note", source.date)
        if reading.excluded:
            return []
        site = urlsplit(mention.result.url).hostname or ""
        facts = []
        for statement in reading.statements:
            field = self._work.rules.schema.fields[statement.field]
            if _can_be_public(field) and not statement.caution:  # A doubtful reading of a doubtful page is no news.
                fact = candidate(statement, field, source, said_by=site, doers={})
                facts.append(fact.but(origin="external-live", caution=self._why_a_namesake(mention)))
        return facts

    def _why_a_namesake(self, mention: WebMention) -> str:
        """Say what ties the result to the client, and what does not."""
        text = f"{mention.result.title or ''} {mention.result.content or ''}"
        on_file = [*self._holders, *self._firms, *self._household]
        ties = [name for name in on_file if name != mention.name and _has_whole_name(text, name)]
        found = f"This may be a namesake: it was found on the web by the name “{mention.name}”"
        if ties:
            return f"{found}. The excerpt also names {ties[0]}, as your file does, but Remy has not opened the page."
        return f"{found} alone. The excerpt names no other person or firm from your file."


def _has_whole_name(text: str, name: str) -> bool:
    """Return whether the text has a firm's whole name, or a person's first and last name close together."""
    name_words = name_of(name)
    words = name_of(text.replace(",", " ").replace("(", " "))
    if len(name_words) < 2:
        return False
    if is_company(name):
        return f" {' '.join(name_words)} " in f" {' '.join(words)} "

    first_name = name_words[0]
    last_name = name_words[-1]
    if re.search(rf"\b{last_name}, {first_name}\b", fold(text)):  # as a register writes it
        return True
    reach = max(len(name_words), 3)  # words, so that there is always room for one middle name
    for place, word in enumerate(words):
        if word == first_name and last_name in words[place + 1 : place + reach]:
            return True
    return False


def _can_be_public(field: Field) -> bool:
    """Return whether the web can know of it. It knows nothing of what passes between the bank and the client."""
    return field.said_by != "anyone" and field.id != PAYMENT_FIELD and field.page != "commercial"


def firms_in(facts: Iterable[Fact], client_name: str) -> list[str]:
    """Return the client's firms, the latest first. What is unconfirmed, over or to be kept quiet names none."""
    surname = name_of(client_name)[-1:]
    firms = []
    for fact in sorted(facts, key=lambda fact: fact.date, reverse=True):
        is_open_knowledge = fact.status == "current" and not fact.has_ended and HANDLING_RULE not in fact.cells
        if fact.field not in FIELDS_WITH_FIRMS or fact.person or not is_open_knowledge:
            continue
        for match in FIRM.finditer(fact.text):
            firm = _without_lead_in(match[0])
            if fact.field in OF_THE_CLIENTS_WORK or set(surname) <= set(name_of(firm)):
                firms.append(firm)
    return list(dict.fromkeys(firms))


def _without_lead_in(firm: str) -> str:
    """Drop the capitalised words before a firm's name, as in "Inhaber Frei Bau AG" or "The Frei Bau AG"."""
    words = firm.split()
    while len(words) > 2 and fold(words[0]) in LEAD_INS:
        del words[0]
    return " ".join(words)
