"""Finds the firms that a client owns or leads, in what is on file."""

import re
from collections.abc import Iterable

from memory.facts.double_counting import HELD_AWAY
from memory.facts.fact import HANDLING_RULE, Fact
from memory.text import grammar
from memory.text.names import name_of
from memory.text.strings import fold

OF_THE_CLIENTS_WORK = ("career", "wealth-origin")
FIELDS = (*OF_THE_CLIENTS_WORK, HELD_AWAY)  # The last names other banks and listed companies too.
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


def firms_in(facts: Iterable[Fact], client_name: str) -> list[str]:
    """Return the client's firms, the latest first. What is unconfirmed, over or to be kept quiet names none."""
    surname = name_of(client_name)[-1:]
    firms = []
    for fact in sorted(facts, key=lambda fact: fact.date, reverse=True):
        is_open_knowledge = fact.status == "current" and not fact.has_ended and HANDLING_RULE not in fact.cells
        if fact.field not in FIELDS or fact.person or not is_open_knowledge:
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
