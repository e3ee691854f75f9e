"""Fills the cells of a statement's row from its words. A cell that is not sure stays empty."""

import re

from memory.reading.models.model import Model
from memory.text import grammar
from memory.text.countries import country_name, find_countries
from memory.text.languages import language_wished
from memory.text.letters import before, flatten
from policies.rules.schema import Column, Field

SURE_FROM = 0.6
LEFT_BEHIND = (
    r"\b(?:from|leav\w+|left|out of|instead of|not|no longer|deregister\w+|von|aus|statt|nicht mehr|quitt\w+|lasci\w+"
    r"|da|g[ia]v\w+ up|renon\w+|rinunci\w+)\b[\w' ]{0,14}"
)
BELONGING = re.compile(r"resid|domicil|tax|fiscal|steuer|wohnsitz|ansassig|citizen|nationalit|passport|burger|cittadin")
# For each of a goal's free cells, the words that fill it. The first match counts, so negations stand first.
CUES = {
    "priority": {
        "low": r"(?:no|not a|low|keine|pas une|non e una|bassa) (?:\w+ )?priorit|nice to have|zweitrangig|secondaire",
        "high": r"priorit|most important|matters most|wichtigste|plus important|piu importante",
    },
    "flexibility": {
        "fixed": r"(?:not|n't|nicht|pas|non e?|in)[ -]?(?:\w+ )?(?:flexib|flessib|negotia|negocia|verhandel|verschieb)"
        r"|set in stone|(?:date|deadline) is (?:fixed|firm)|steht fest|unverruckbar|date (?:est )?ferme|tassativ",
        "flexible": r"flexib|flessib|no (?:hurry|rush)|can (?:wait|slip)|eilt nicht|rien ne presse|senza fretta",
    },
}
ABOUT_A_GOAL = re.compile("|".join(cue for cues in CUES.values() for cue in cues.values()))


def cells_of(field: Field, text: str, model: Model, *, clients_words: str) -> dict[str, str]:
    """Return the cells that the statement's own words fill. An advisor's "we" makes nothing joint."""
    cells = {}
    for column in field.columns:
        words = clients_words if "joint" in column.choices else text
        if not column.role and (cell := _cell(field, column, words, model)):
            cells[column.name] = cell
    return cells


def _cell(field: Field, column: Column, text: str, model: Model) -> str:
    if column.name == "person":
        return max(people_in(text), key=lambda name: " " in name, default="")
    if column.name in CUES:
        return next((value for value, cue in CUES[column.name].items() if re.search(cue, flatten(text))), "")
    if column.name == "evidence_coverage":  # saying so does not make it so
        return "none"
    if "joint" in column.choices:
        return "client" if grammar.US.isdisjoint(grammar.words_in(text)) else "joint"
    if column.name == "state":
        return column.choices[0] if column.choices else ""
    return _choice(field, column, text, model) if column.choices else ""


def _choice(field: Field, column: Column, text: str, model: Model) -> str:
    """A value that the bank has added to an enum is chosen where the statement names it."""
    head = model.heads.by_name.get(f"{field.id}.{column.name}")
    rating = head.rate(model.heads.features_of(*model.encode([text]))) if head else {}
    if head or field.examples:
        for choice in column.choices:
            if choice not in rating and re.search(rf"\b{re.escape(choice)}\b", text.lower()):
                return choice
    likeliest = max(column.choices, key=lambda choice: rating.get(choice, 0))
    return likeliest if rating.get(likeliest, 0) >= SURE_FROM else ""


def people_in(text: str) -> list[str]:
    return grammar.proper_names_in(f". {text}")


def value_named(field: Field, text: str) -> str:
    """Return the country or the language that the text gives, for a field that holds one."""
    if field.compare_as == "country":
        return _country_in(text)
    return language_wished(text) if field.compare_as == "language" else ""


def _country_in(text: str) -> str:
    """Return, of several countries, the one that is not being left and stands nearest to a word for belonging."""
    flat = flatten(text)
    cues = [cue.start() for cue in BELONGING.finditer(flat)] or [0]
    staying = [one for one in find_countries(text) if not before(LEFT_BEHIND, flat, one.start)]
    nearest = min(staying, key=lambda one: min(abs(one.start - cue) for cue in cues), default=None)
    return country_name(nearest.value) if nearest else ""
