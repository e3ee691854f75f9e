"""Searches the news for a person who is screened, and makes a finding of each adverse item."""

from memory.facts.fact import Source
from memory.service import Report
from memory.text.person_and_company_names import name_of
from memory.text.word_list import names_any
from remy.monitors.base import Monitor
from remy.monitors.screening.findings import unsettled_cells
from remy.sources.web_search import WebSearch

MOST_NEWS = 3  # items on one person, in one run


def report_adverse_news(monitor: Monitor, web: WebSearch, name: str, label: str) -> Report:
    """Search the news for a name, and return a finding for the first few items with one of the policy's words."""
    policy = monitor.work.rules.screening.news
    if not policy.words:
        return Report()
    items: dict[str, Source] = {}
    for sentence, result in web.mentions(name, policy.search_for, news=True) or ():
        if not names_any(sentence, policy.words):
            continue
        source = web.source_of(sentence, result)
        if source:
            items.setdefault(source.ref, source)
    why = ("the item names the person in full", "it has one of the policy's words")
    why_not = ("only the name was compared", "the item may cast them as witness or victim")
    cells = unsettled_cells("adverse media", why, why_not)
    findings = []
    for source in list(items.values())[:MOST_NEWS]:
        about = (name_of(name), source.ref)
        findings.append(monitor.make_proposal(source.quote, about=about, sources=[source], person=label, cells=cells))
    return Report(findings)
