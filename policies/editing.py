"""Writes what compliance has chosen on a form into a policy's Markdown, and leaves every other line as it is.

Each function takes a valid text and returns a draft, which is previewed and published like any other.
"""

from collections.abc import Iterable, Mapping, Sequence

from policies.ignored_lines import sections_in
from policies.markdown import Section, as_id, as_label, as_name, parse, split_cells
from policies.rules import counter_examples
from policies.rules.conflict import ALLOWLIST, Allowed
from policies.rules.exclusion import BANKS_LIST, COLUMNS, SHIPPED_LIST, Category
from policies.rules.schema import Schema

Cells = Mapping[str, str]  # one row of a table, by the names of its columns


def allowlist_in(text: str, schema: Schema) -> dict[str, str]:
    """Return the reason for each topic on the conflict policy's allowlist, by the topic's id."""
    reasons = {}
    for row in parse(text)[ALLOWLIST].rows():
        reasons[schema.topic_named(row.values["topic"], row.number)] = row.values.get("why", "")
    return reasons


def with_allowlist(text: str, reasons: Mapping[str, str]) -> str:
    """Return the conflict policy with just these topics on its allowlist."""
    rows = [{"topic": topic, "why": why} for topic, why in reasons.items()]
    return with_table(text, ALLOWLIST, list(Allowed.model_fields), rows)


def with_category(text: str, category: Category) -> str:
    """Return the exclusion policy with this category, in place of any that has its name."""
    name = category.category
    cells = {"category": name, "covers": category.covers, "words": ", ".join(category.words)}
    title = SHIPPED_LIST if name in _categories_in(text, SHIPPED_LIST) else BANKS_LIST
    rows = _categories_in(text, title) | {name: cells}
    text = with_table(text, title, COLUMNS, rows.values())
    lesson = []
    if category.examples:
        lesson += ["", f"### {name}", "", *_as_list(category.examples)]
    if category.examples and category.counter_examples:
        lesson += ["", f"#### {counter_examples.TITLE}", "", *_as_list(category.counter_examples)]
    return _with_lesson(text, name, lesson)


def without_category(text: str, name: str) -> str:
    """Return the exclusion policy without this category and its examples."""
    for title in (SHIPPED_LIST, BANKS_LIST):
        rows = _categories_in(text, title)
        if rows.pop(name, None):
            text = with_table(text, title, COLUMNS, rows.values())
    return _with_lesson(text, name, [])


def with_counter_example(text: str, name: str, entry: str) -> str:
    """Return the schema or the exclusion policy with one more counter-example for a field or category.

    The text stays as it is if it has that entry already, or teaches nothing of this name.
    """
    taught = _section_that_teaches(parse(text), name)
    if taught is None:
        return text
    section = taught.optional(counter_examples.TITLE)
    if entry in [item.text for item in section.items]:
        return text
    addition = _as_list([entry])
    if not section.items:
        addition.insert(0, "")
    if section not in taught.children:
        addition = ["", f"{'#' * section.level} {section.title}", *addition]
        section = taught
    lines = text.split("\n")
    end = _end_of(section, lines)
    lines[end:end] = addition
    return "\n".join(lines)


def _section_that_teaches(document: Section, name: str) -> Section | None:
    candidates = list(document.optional("Examples").children)
    for page in document.optional("Pages").children:
        candidates += page.children
    for section in candidates:
        if as_id(section.title) == name:
            return section
    return None


def _categories_in(text: str, title: str) -> dict[str, Cells]:
    return {as_id(row.values["category"]): row.values for row in parse(text)[title].rows()}


def _with_lesson(text: str, name: str, lesson: list[str]) -> str:
    """Return the exclusion policy with these lines in place of a category's examples, or after the last examples."""
    lines = text.split("\n")
    examples = parse(text)["Examples"]
    place = _end_of(examples, lines)
    for section in reversed(examples.children):
        if as_id(section.title) != name:
            continue
        place = section.number - 1
        if not lines[place - 1].strip():
            place -= 1
        del lines[place : _end_of(section, lines)]
    lines[place:place] = lesson
    return "\n".join(lines)


def with_table(text: str, title: str, columns: Sequence[str], rows: Iterable[Cells]) -> str:
    """Return the text with this table in place of a section's. A row that says the same keeps its spelling."""
    lines = text.split("\n")
    section = parse(text)[title]
    table = [_as_row(map(as_label, columns)), "|---" * len(columns) + "|"]
    as_written = {}
    if section.table and [as_name(cell) for cell in split_cells(section.table[0].text)] == list(columns):
        as_written = {_as_row(split_cells(line.text)): line.text for line in section.table}
    for cells in rows:
        row = _as_row(cells.get(column, "") for column in columns)
        table.append(as_written.get(row, row))
    if not section.table:
        lines[section.number : section.number] = ["", *table, ""]
        return "\n".join(lines)
    for line in reversed(section.table):
        del lines[line.number - 1]
    start = section.table[0].number - 1
    lines[start:start] = table
    return "\n".join(lines)


def _end_of(section: Section, lines: list[str]) -> int:
    """Return the number of the last line in or below the section that is not blank."""
    end = section.number
    for part in sections_in(section):
        numbers = [line.number for line in (*part.prose, *part.items, *part.table, *part.fenced)]
        end = max(end, part.number, *numbers)
    # The rest of a list item, and the close of fenced code, have no entry of their own.
    while end < len(lines) and lines[end].strip() and lines[end].startswith((" ", "\t", "```")):
        end += 1
    return end


def _as_row(cells: Iterable[str]) -> str:
    escaped = [" ".join(cell.split()).replace("|", r"\|") for cell in cells]
    return f"| {' | '.join(escaped)} |".replace("|  |", "| |")


def _as_list(entries: Iterable[str]) -> list[str]:
    return [f"- {' '.join(entry.split())}" for entry in entries]
