"""Fills the cells of a statement's row from its words. A cell that is not sure stays empty."""

import re
from itertools import dropwhile

from memory.reading.extract.values.who_may_know_or_act import RIGHTS, holds_rights, person_with_a_right, right_in
from memory.reading.extract.values.words_for_enums import CUES, is_borne_out, names_a_relationship, relationships_in
from memory.reading.networks.loading import Model
from memory.reading.proper_names import rare_words_in
from memory.text import grammar
from memory.text.countries import country_name, find_countries
from memory.text.grammar import names_from_the_start
from memory.text.languages import language_wished
from memory.text.plain_spelling import after, before, flatten
from memory.text.values import Found
from memory.text.words_of_change import tells_that_it_is_done
from policies.rules.schema import Column, Field

SURE_FROM = 0.6  # how likely a choice must be, to fill a cell
TITLE = re.compile(r"\b(?:Prof|Dott|Avv|Ing|Dipl|Sig|Capt|Gen|Hon|Rev)(?:\.ssa|\.ra|\.)? (?=[A-Z])")
# Stands just before a country that is being left: "from", "no longer in", "gave up".
LEFT_BEHIND = (
    r"\b(?:from|leav\w+|left|out of|instead of|not|no longer|deregister\w+|von|aus|statt|nicht mehr|quitt\w+|lasci\w+"
    r"|da|g[ia]v\w+ up|renon\w+|rinunci\w+)\b[\w' ]{0,14}"
)
DEREGISTERED = r" (?:\w+ ){0,2}(?:abgemeldet|abgmaldet|verlassen|aufgegeben)\b"  # German says it after the country
# Words for residence, tax and citizenship.
BELONGING = re.compile(r"resid|domicil|tax|fiscal|steuer|wohnsitz|ansassig|citizen|nationalit|passport|burger|cittadin")


def has_a_doer(field: Field) -> bool:
    """Return whether the field holds tasks, whose owner is whoever is to act."""
    return any(column.name == "owner" and not column.choices for column in field.columns)


def cells_of(field: Field, text: str, model: Model, *, clients_words: str) -> dict[str, str]:
    """Return the cells that the statement's own words fill. An advisor's "we" makes nothing joint."""
    cells = {}
    for column in field.columns:
        if column.role:
            continue
        words = clients_words if "joint" in column.choices else text
        cell = _cell(field, column, words, model)
        if cell:
            cells[column.name] = cell
    return cells


def _cell(field: Field, column: Column, text: str, model: Model) -> str:
    """Return what the text puts in one column, or nothing."""
    if column.name in RIGHTS:
        return right_in(text, column)
    if column.name == "person" and holds_rights(field):
        return person_with_a_right(text)
    if column.name == "person":
        return _person_in(text)
    if column.name in CUES:
        for value, cue in CUES[column.name].items():
            if re.search(cue, flatten(text)):
                return value
        return ""
    if column.name == "evidence_coverage":  # saying so does not make it so
        return "none"
    if not column.choices:
        return ""
    if "joint" in column.choices:
        return _whose(text)
    if column.name == "state":
        if "done" in column.choices and tells_that_it_is_done(text):
            return "done"
        return column.choices[0]
    return _choice(field, column, text, model)


def _person_in(text: str) -> str:
    """Return the likeliest name, a full one first. An ordinary word has its capital only from opening the text."""
    text = TITLE.sub("", text)
    names = [name for name in names_from_the_start(text) if not name.endswith(("'s", "’s"))]
    if names and text.startswith(names[0]):
        opening, *rest = names[0].split()
        if len(rest) != 1 and not rare_words_in(opening):
            names[0] = " ".join(dropwhile(str.islower, rest))  # without the "de" of "Proche de"
    name = _without_a_role(max(filter(None, names), key=lambda name: " " in name, default=""))
    # A surname can look like another language's little word, as "Vos" and "Le" do.
    with_surname = re.search(rf"{re.escape(name)} (?!I\b)[A-Z][a-z]+\b", text)
    if name and " " not in name and with_surname:
        return with_surname[0]
    return name


def _without_a_role(name: str) -> str:
    """Drop a German noun that has run together with a name, as in "Jagdkollege Sepp Arnold"."""
    first, *rest = name.split() or [""]
    if len(rest) >= 2 and (rest[0] in ("Frau", "Herr", "Herrn") or names_a_relationship(first)):
        return " ".join(rest)
    return name


def _whose(text: str) -> str:
    """Return whose goal it is, or nothing where the speaker says both "we" and "I"."""
    words = grammar.personal_words_in(text)
    if grammar.US.isdisjoint(words):
        return "client"
    if (grammar.SUBJECT - grammar.US - {"j"}).isdisjoint(words):
        return "joint"
    return ""


def _choice(field: Field, column: Column, text: str, model: Model) -> str:
    """Return the enum's value that the column's classifier is sure of and the words bear out, or nothing.

    A value that the bank has added is unknown to the classifier, and is chosen where the statement names it.
    """
    head = model.heads.by_name.get(f"{field.id}.{column.name}")
    rating: dict[str, float] = {}
    if head:
        [encoded] = model.encode([text])
        rating = head.rate(model.heads.features_of(encoded))
    if head or field.examples:
        for choice in column.choices:
            if choice not in rating and re.search(rf"\b{re.escape(choice)}\b", text.lower()):
                return choice
    likeliest = max(column.choices, key=lambda choice: rating.get(choice, 0))
    if column.name == "relationship" and len(relationships_in(text)) > 1:
        return ""  # a friend who is a lawyer need not be the client's
    if rating.get(likeliest, 0) >= SURE_FROM and is_borne_out(column.name, likeliest, text):
        return likeliest
    return ""


def value_named(field: Field, text: str) -> str:
    """Return the country or the language that the text gives, for a field that holds one."""
    if field.compare_as == "country":
        return _country_in(text)
    if field.compare_as == "language":
        return language_wished(text)
    return ""


def _country_in(text: str) -> str:
    """Return, of several countries, the one that is not being left and stands nearest to a word for belonging."""
    flat = flatten(text)
    staying = []
    for country in find_countries(text):
        if not (before(LEFT_BEHIND, flat, country.start) or after(DEREGISTERED, flat, country.end)):
            staying.append(country)
    if not staying:
        return ""
    cues = [cue.start() for cue in BELONGING.finditer(flat)] or [0]

    def distance_to_a_cue(country: Found[str]) -> int:
        return min(abs(country.start - cue) for cue in cues)

    return country_name(min(staying, key=distance_to_a_cue).value)
