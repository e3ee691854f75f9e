"""Parses a policy file into its headings, lists and tables.

Each section notes which of its parts were read, so that `ignored_lines.py` can name the rest.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

HEADING = re.compile(r"(#{1,6})\s+(.*)")  # the hashes, and the title
BULLET = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+(.*)")  # the text after "-", "*", "+", "1." or "1)"
TABLE_RULE = re.compile(r"[\s|:-]*")  # the line under a table's header, such as "|---|:--|"
UNESCAPED_PIPE = re.compile(r"(?<!\\)\|")
PLACEHOLDER = re.compile(r"\{(\w+)\}")  # "{person}"
# What compliance is told in place of pydantic's message, by the type of the error.
PLAIN_MESSAGES = {
    "missing": "is missing",
    "int_parsing": "should be a whole number",
    "float_parsing": "should be a number, such as 0.5",
    "bool_parsing": "should be yes or no",
    "string_pattern_mismatch": "should have only small letters, digits and hyphens, as in held-away-assets",
}


class PolicyError(Exception):
    """A policy file has a mistake on a line."""

    policy = ""  # the file's name, which `read_rulebook` fills in

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line = line


class Rules(BaseModel):
    """Every parsed part of a policy derives from this. It is immutable, and refuses a setting that it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid")


R = TypeVar("R", bound=Rules)


@dataclass(frozen=True)
class SourceLine:
    """A list item, a table's line or a line of prose, with its line number in the file."""

    number: int
    text: str


@dataclass
class Use:
    """Says what Remy has taken from one section."""

    is_read: bool = False
    items: bool = False
    table: bool = False
    prose: bool = False
    examples: bool = False  # its items are example sentences, so a sentence beside them was meant as one
    by_model: str = ""  # "read" or "compare", if its sentences serve only a language model that does so
    titles: list[str] = field(default_factory=list)  # of the subsections that were looked for
    settings: list[str] = field(default_factory=list)  # the names that its settings can have
    columns: list[str] = field(default_factory=list)
    passed_over: list[PolicyError] = field(default_factory=list)  # what was read, and has no effect


@dataclass(frozen=True)
class NamedValues:
    """Holds named values: one row of a table, or a list of `Name: value` lines."""

    number: int  # the line on which it starts
    values: dict[str, str]
    lines: dict[str, int] = field(default_factory=dict)  # the line of each value of a list
    use: Use = field(default_factory=Use)  # of its section
    header: int = 0  # the line of its table's header

    def read(self, model: type[R], **known: Any) -> R:
        """Validate the values, with the `known` ones, as a model. An empty value is left out. Raises PolicyError."""
        given = {name: value for name, value in self.values.items() if value}
        names = [name for name in model.model_fields if name not in known]
        if not self.header:
            self.use.settings += [name for name in names if name not in self.use.settings]
            for name in self.values:
                if name not in self.use.settings:
                    self.use.passed_over.append(self._unknown(name))
        try:
            return model.model_validate(given | known)
        except ValidationError as error:
            raise self._explain(error) from None

    def expect(self, name: str, values: Iterable[str], kind: str, choices: Collection[str]) -> None:
        """Note each of a setting's values that is none of the choices, and so has no effect."""
        if not self.values.get(name):
            return
        for value in values:
            if value not in choices:
                self.pass_over(none_such(kind, value, choices), name)

    def pass_over(self, cause: str, name: str = "") -> None:
        """Note that the row, or one of its settings, has no effect."""
        self.use.passed_over.append(PolicyError(self.lines.get(name, self.number), cause))

    def _unknown(self, name: str) -> PolicyError:
        if self.header:
            return _unknown_column(name, self.header, self.use.columns)
        cause = f"“{as_label(name)}” is not a setting that Remy knows. Here it knows: {labels_of(self.use.settings)}"
        return PolicyError(self.lines.get(name, self.number), cause)

    def _explain(self, error: ValidationError) -> PolicyError:
        """Word the first mistake for compliance."""
        # A missing setting comes last, since a misspelt name would explain it.
        mistake = min(error.errors(), key=lambda mistake: mistake["type"] == "missing")
        name = ""
        if mistake["loc"]:
            name = str(mistake["loc"][0])
        if mistake["type"] == "extra_forbidden":
            return self._unknown(name)
        pydantic_message = mistake["msg"].removeprefix("Value error, ").replace("Input ", "")
        cause = PLAIN_MESSAGES.get(mistake["type"], pydantic_message)
        if name:
            cause = f"“{as_label(name)}” {cause}"
        return PolicyError(self.lines.get(name, self.number), cause)


@dataclass
class Section:
    """Holds a heading and all that stands under it."""

    number: int  # the heading's line
    title: str
    level: int
    prose: list[SourceLine] = field(default_factory=list)
    items: list[SourceLine] = field(default_factory=list)
    table: list[SourceLine] = field(default_factory=list)
    fenced: list[SourceLine] = field(default_factory=list)
    children: list["Section"] = field(default_factory=list)
    use: Use = field(default_factory=Use)

    def __getitem__(self, title: str) -> "Section":
        """Return the subsection with this title, which must be there exactly once."""
        if not self._children_titled(title):
            raise PolicyError(self.number, f"the section “{title}” is missing")
        return self.optional(title)

    def optional(self, title: str) -> "Section":
        """Return the subsection with this title, or an empty one if a bank's older copy of the file lacks it."""
        self.use.titles.append(title)
        found = self._children_titled(title)
        if len(found) > 1:
            raise PolicyError(found[1].number, f"the section “{title}” is there twice")
        if not found:
            return Section(self.number, title, self.level + 1)
        found[0].use.is_read = True
        return found[0]

    def subsections(self) -> list["Section"]:
        """Return all subsections, where the bank chooses their titles."""
        for child in self.children:
            child.use.is_read = True
        return self.children

    def for_model(self, purpose: str) -> "Section":
        """Note that the section's sentences serve only a language model that reads or compares, and return it."""
        self.use.by_model = purpose
        return self

    def pass_over(self, line: int, cause: str) -> None:
        """Note that one of the section's lines has no effect."""
        self.use.passed_over.append(PolicyError(line, cause))

    def text(self) -> str:
        """Return the section's prose."""
        self.use.prose = True
        return " ".join(line.text for line in self.prose)

    def listed(self) -> list[SourceLine]:
        """Return the section's list items."""
        self.use.items = True
        return self.items

    def examples(self) -> list[SourceLine]:
        """Return the list items of a section that should hold nothing else."""
        self.use.examples = True
        return self.listed()

    def settings(self) -> NamedValues:
        """Return the section's `Name: value` items as one row."""
        row = NamedValues(self.number, {}, use=self.use)
        for item in self.listed():
            label, colon, value = item.text.partition(":")
            if not colon:
                raise PolicyError(item.number, "write a setting as “Name: value”")
            name = as_name(label)
            if name in row.values:
                raise PolicyError(item.number, f"“{label}” is set twice")
            row.values[name] = value.strip().strip("`")
            row.lines[name] = item.number
        return row

    def rows(self, columns: Iterable[str] = (), key: Collection[str] = ()) -> Iterator[NamedValues]:
        """Yield each row of the section's table, with its values named by the header.

        `columns` are those that Remy reads. Of two rows that agree in the `key` columns, only one can count.
        """
        self.use.table = True
        self.use.columns = list(columns)
        lines = [line for line in self.table if not TABLE_RULE.fullmatch(line.text)]
        if not lines:
            return
        header = lines[0].number
        names = [as_name(cell) for cell in split_cells(lines[0].text)]
        self._check_header(names, header)
        first_lines: dict[tuple[str, ...], int] = {}
        for line in lines[1:]:
            values = split_cells(line.text)
            if len(values) != len(names):
                raise PolicyError(line.number, f"this row has {len(values)} cells, but the header has {len(names)}")
            row = NamedValues(line.number, dict(zip(names, values, strict=True)), use=self.use, header=header)
            identity = tuple(as_id(row.values.get(name, "")) for name in key)
            if key and first_lines.setdefault(identity, line.number) != line.number:
                row.pass_over(f"“{', '.join(identity)}” has a row already, on line {first_lines[identity]}. Keep one")
            yield row

    def read_table(self, model: type[R], key: Collection[str] = ()) -> tuple[R, ...]:
        """Validate each row of the section's table as a model."""
        return tuple(row.read(model) for row in self.rows(model.model_fields, key))

    def _check_header(self, names: list[str], line: int) -> None:
        """Note each column that Remy does not read."""
        for place, name in enumerate(names):
            if name not in self.use.columns:
                self.use.passed_over.append(_unknown_column(name, line, self.use.columns))
            elif names.index(name) != place:
                self.pass_over(line, f"the column “{as_label(name)}” is there twice")

    def _children_titled(self, title: str) -> list["Section"]:
        return [child for child in self.children if child.title.casefold() == title.casefold()]


def parse(text: str) -> Section:
    """Return the file's top section, whose children are the `##` sections. Fenced code is skipped."""
    top = Section(1, "", 1)
    open_sections = [top]
    is_fenced = False
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith("```"):
            is_fenced = not is_fenced
            continue
        if not line.strip():
            continue
        heading = HEADING.match(line)
        if is_fenced:
            open_sections[-1].fenced.append(SourceLine(number, line.strip()))
        elif heading:
            title = heading[2].strip().strip("`")
            _open_section(open_sections, Section(number, title, level=len(heading[1])))
        else:
            _add_line(open_sections[-1], number, line)
    return top


def _open_section(open_sections: list[Section], section: Section) -> None:
    """Put a section under the nearest higher heading. A `#` heading only gives the file its title."""
    if section.level == 1:
        top = open_sections[0]
        if top.title:
            top.pass_over(section.number, "a single # marks the file's title. Use ## or more")
        top.title = section.title
        return
    while open_sections[-1].level >= section.level:
        open_sections.pop()
    open_sections[-1].children.append(section)
    open_sections.append(section)


def _add_line(section: Section, number: int, line: str) -> None:
    """Add a line to the section as a list item, a table's line, the rest of the last item, or prose."""
    bullet = BULLET.match(line)
    follows_table = bool(section.table) and section.table[-1].number == number - 1
    if bullet:
        section.items.append(SourceLine(number, bullet[1].strip()))
    elif line.lstrip().startswith("|") or (follows_table and "|" in line):
        section.table.append(SourceLine(number, line.strip()))
    elif line[0].isspace() and section.items:
        last = section.items[-1]
        section.items[-1] = SourceLine(last.number, f"{last.text} {line.strip()}")
    else:
        section.prose.append(SourceLine(number, line.strip()))


def _unknown_column(name: str, line: int, columns: list[str]) -> PolicyError:
    cause = f"“{as_label(name)}” is not a column that Remy knows. This table's first line names: {labels_of(columns)}"
    return PolicyError(line, cause)


def none_such(kind: str, name: str, choices: Iterable[str]) -> str:
    """Say that there is no such topic, field or the like, and what there is."""
    return f"there is no {kind} “{name}”. Choose from: {', '.join(choices)}"


def split_cells(line: str) -> list[str]:
    """Return the cells of a table's line."""
    inner = line.removeprefix("|").removesuffix("|")
    return [cell.strip().strip("`").replace(r"\|", "|") for cell in UNESCAPED_PIPE.split(inner)]


def as_name(label: str) -> str:
    """Turn a label into an attribute's name: "Look-back days" becomes `look_back_days`."""
    return "_".join(re.findall(r"[a-z0-9]+", label.lower()))


def as_label(name: str) -> str:
    """Turn an attribute's name into a label: `look_back_days` becomes "Look back days"."""
    return name.replace("_", " ").capitalize()


def labels_of(names: Iterable[str]) -> str:
    return ", ".join(map(as_label, names))


def as_id(title: str) -> str:
    """Turn a title into an id: "Next steps" becomes `next-steps`."""
    return "-".join(title.lower().split())


def fill(wording: str, /, **values: object) -> str:
    """Put values in place of their `{names}`. Braces in a value, and unknown names, stay as they are."""
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), wording)
