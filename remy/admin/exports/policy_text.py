"""Writes a mapping into the Markdown of `core-exports.md`. All that it does not concern stays as it is written."""

import re
from collections.abc import Collection, Mapping, Sequence

from policies.editing import with_table
from policies.markdown import as_name, parse
from policies.rules.exports import ExportsPolicy
from remy.admin.exports.header_row import Heading
from remy.admin.exports.layouts import Layout
from remy.admin.exports.suggestion import Choices, in_joining_order, taken_for
from remy.jobs.core_sync.client_master import normalise_name
from remy.sources.core.column_headings import HEADING_WITH_UNIT, JOINED_BY, NOT_USED, split_off_currency
from remy.sources.core.text_cells import key_of

# What would end a cell, part a list, join headings or be read as markup. A heading is known without it.
MARKUP = re.compile(r"[|,+`*<>\[\]\\&!]")


def with_headings(
    text: str, policy: ExportsPolicy, layout: Layout, headings: Sequence[Heading], choices: Choices, declined: Choices
) -> str:
    """Return the policy's text, changed so that a run takes each heading for the chosen column.

    `declined` has what was suggested. A heading that is left unused all the same is listed as such.
    """
    listed: dict[str, list[str]] = {}
    for row in policy.headings:
        if row.export == layout.export:
            listed.setdefault(row.column, []).extend(row.also_headed)
    before = {column: list(spellings) for column, spellings in listed.items()}
    taken = taken_for(headings, layout)
    changed = []
    for index, name in enumerate(choices):
        has_other_parts = name != "" and taken.count(name) != choices.count(name)
        if name != taken[index] or has_other_parts or (declined[index] and not name):
            changed.append(index)

    for index in changed:
        _unlist(listed, headings[index].text)
    for index in changed:
        name = choices[index]
        places = [place for place, chosen in enumerate(choices) if chosen == name]
        if not name:
            spelling = _as_listed(headings[index].text)
        elif len(places) > 1:
            parts = in_joining_order(headings, name, places)
            spelling = JOINED_BY.join(_as_listed(headings[place].text) for place in parts)
        elif layout.columns[name].type == "amount":
            spelling = _as_listed(_without_currency(headings[index].text))
        else:
            spelling = _as_listed(headings[index].text)
        spellings = listed.setdefault(name or NOT_USED, [])
        if spelling not in spellings:
            spellings.append(spelling)

    for column, spellings in listed.items():
        if spellings != before.get(column, []):
            key = {"export": layout.export, "column": column}
            text = _with_list(text, "Column names", key, "also_headed", spellings)
    return text


def _unlist(listed: dict[str, list[str]], heading: str) -> None:
    """Take a heading out of every list, also where it is one of several that are joined."""
    for column, spellings in listed.items():
        listed[column] = [old for old in spellings if key_of(heading) not in map(key_of, old.split(JOINED_BY))]


def _as_listed(text: str) -> str:
    return " ".join(MARKUP.sub(" ", text).split())


def _without_currency(heading: str) -> str:
    """Return "Assets" for "Assets (CHF)". A run reads the currency from the file's heading, unless that is listed."""
    _, currency = split_off_currency(heading)
    match = HEADING_WITH_UNIT.fullmatch(heading)
    if currency and match:
        return match["name"]
    return heading


def with_file_name(text: str, policy: ExportsPolicy, export: str, stem: str) -> str:
    """Return the policy's text with another name for an export's file."""
    entry = policy.exports.get(export)
    if entry is None:  # The notes and the rates need no row until they have another name.
        key = {"export": export, "system": next(iter(policy.systems))}
        return _with_list(text, "Exports", key, "also_named", [_as_listed(stem)])
    key = {"export": export, "system": entry.system}
    return _with_list(text, "Exports", key, "also_named", [*entry.also_named, _as_listed(stem)])


def with_advisors(text: str, policy: ExportsPolicy, username_by_name: Mapping[str, str]) -> str:
    """Return the policy's text with each of these names listed for its user, or for nobody if that is ""."""
    moved = {normalise_name(name) for name in username_by_name}
    before: dict[str, list[str]] = {username.lower(): [] for username in username_by_name.values() if username}
    for entry in policy.advisors:
        before.setdefault(entry.username, []).extend(entry.also_named)
    for username, old_names in before.items():
        names = [name for name in old_names if normalise_name(name) not in moved]
        for name, chosen in username_by_name.items():
            if chosen.lower() == username:
                names.append(" ".join(name.replace(",", " ").split()))
        if names != old_names:
            text = _with_list(text, "Advisors", {"username": username}, "also_named", names)
    return text


def with_setting(text: str, label: str, value: str) -> str:
    """Return the policy's text with another value for one of its settings."""
    lines = text.split("\n")
    number = parse(text)["Settings"].settings().lines[as_name(label)]
    lines[number - 1] = f"- {label}: {value}"
    return "\n".join(lines)


def _with_list(text: str, title: str, key: dict[str, str], list_name: str, values: Collection[str]) -> str:
    """Return the text with one row of a table replaced or added. A row whose list is empty is removed."""
    new_rows = []
    if values:
        new_rows.append(key | {list_name: ", ".join(values)})
    rows = []
    for row in parse(text)[title].rows():
        if all(row.values[name].lower() == value.lower() for name, value in key.items()):
            rows += new_rows
            new_rows = []
        else:
            rows.append(row.values)
    return with_table(text, title, [*key, list_name], rows + new_rows)
