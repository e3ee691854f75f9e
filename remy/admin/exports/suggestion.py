"""Suggests which of Remy's columns each heading of a file is, and which export a file holds."""

from collections.abc import Mapping, Sequence

from policies.rules.schema import Column
from remy.admin.exports.header_row import Heading
from remy.admin.exports.layouts import Layout
from remy.admin.exports.vocabulary import headings_for, meanings_of, parts_of, suits_export
from remy.sources.core.column_headings import NOT_USED, name_headings
from remy.sources.core.text_cells import key_of

# For each heading of a file, the column that it is taken for, or "" if it is not used.
Choices = tuple[str, ...]

# The kinds of cell that a column of each name or type can have. Any other column takes text, codes and numbers.
KINDS = {
    "client_id": ("code", "number", "date"),  # An id of eight digits can look like a date.
    "name": ("text",),
    "email": ("email",),
    "advisor": ("text", "code", "number", "email"),
    "author": ("text", "code", "number", "email"),
    "period": ("text", "code", "number", "date"),
    "mandate_id": ("code", "number", "date"),
    "date": ("date", "number"),
    "amount": ("number", "date", "code"),
    "percent": ("number",),
}
OTHER_KINDS = ("text", "code", "number")
# What speaks for an export, besides a point for each column that is found.
FOR_ALL_REQUIRED_COLUMNS = 2
FOR_THE_FILE_NAME = 3


def taken_for(headings: Sequence[Heading], layout: Layout) -> Choices:
    """Return the column for which a run takes each heading."""
    names = name_headings([heading.text for heading in headings], layout.spellings)
    return tuple(name or "" for name in names)


def suggest(headings: Sequence[Heading], layout: Layout) -> Choices:
    """Return a column for each heading. What a run takes already stays, and so does what the bank has set aside."""
    choices = list(taken_for(headings, layout))
    set_aside = {key_of(text) for text in layout.spellings.get(NOT_USED, ())}
    free = []
    for index, heading in enumerate(headings):
        if heading.is_shown and not choices[index] and key_of(heading.text) not in set_aside:
            free.append(index)
    for name in layout.columns:
        parts = _parts_among(headings, name, [*free, *_places_of(name, choices)])
        if parts and set(parts).issuperset(_places_of(name, choices)):
            for index in parts:
                choices[index] = name
    for index, name in _matches(headings, free, layout):
        if not choices[index] and name not in choices:
            choices[index] = name
    return tuple(choices)


def _places_of(name: str, choices: Sequence[str]) -> list[int]:
    return [index for index, chosen in enumerate(choices) if chosen == name]


def _matches(headings: Sequence[Heading], places: list[int], layout: Layout) -> list[tuple[int, str]]:
    """Return each heading's place with each column that it may be. The likeliest come first, and empty ones last."""
    ranked = []
    for name, column in layout.columns.items():
        wanted = headings_for(name) or [meanings_of(name)]
        for index in places:
            heading = headings[index]
            meanings = meanings_of(heading.text)
            if meanings and meanings in wanted and _has_fitting_cells(heading, column):
                ranked.append((heading.kind == "empty", wanted.index(meanings), index, name))
    return [(index, name) for _, _, index, name in sorted(ranked)]


def _has_fitting_cells(heading: Heading, column: Column) -> bool:
    """Return whether the cells below a heading could be the column's. A "Status" can be that of many things."""
    if column.choices:
        return not heading.some_keys.isdisjoint(map(key_of, column.choices))
    if column.name.endswith("_id") and "number" in meanings_of(heading.text):  # Such an id may be all letters.
        return True
    kinds = KINDS.get(column.name) or KINDS.get(column.type, OTHER_KINDS)
    return heading.kind in (*kinds, "empty")


def _parts_among(headings: Sequence[Heading], name: str, places: list[int]) -> list[int]:
    """Return the headings that together make a column, in their order, or nothing unless there are several."""
    meanings = {index: meanings_of(headings[index].text) for index in places}
    if name == "name" and {"surname"} in meanings.values():  # Beside "Cognome", "Nome" is the first name.
        for index in places:
            if key_of(headings[index].text) == "nome":
                meanings[index] = frozenset({"given"})
    parts = []
    for part in parts_of(name):
        found = [index for wanted in part for index in places if meanings[index] == wanted]
        if found:
            parts.append(found[0])
        elif not parts:
            return []
    if len(parts) < 2:
        return []
    return parts


def in_joining_order(headings: Sequence[Heading], name: str, places: list[int]) -> list[int]:
    """Return the headings that make one column in the order in which their cells are joined."""
    parts = _parts_among(headings, name, places)
    return parts + [index for index in places if index not in parts]


def guess_export(headings: Sequence[Heading], file_stem: str, layouts: Mapping[str, Layout]) -> str:
    """Return the export that a file holds, or nothing unless one fits better than any other."""
    scores = {}
    for export, layout in layouts.items():
        found = set(suggest(headings, layout)) - {""}
        scores[export] = len(found)
        if found.issuperset(layout.required):
            scores[export] += FOR_ALL_REQUIRED_COLUMNS
        elif not suits_export(file_stem, export):
            scores[export] = 0
        if suits_export(file_stem, export):
            scores[export] += FOR_THE_FILE_NAME
    best, second, *_ = sorted(scores, key=scores.__getitem__, reverse=True)
    if scores[best] == scores[second]:
        return ""
    return best
