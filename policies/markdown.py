"""Parses a policy file into its headings, lists and tables. All other prose is for people."""

import re
from collections.abc import Iterator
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
    "extra_forbidden": "is not a setting that Remy knows",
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
class Line:
    """A list item or a table's line, with its line number in the file."""

    number: int
    text: str


@dataclass(frozen=True)
class Row:
    """Holds named values: one row of a table, or a list of `Name: value` lines."""

    number: int  # the line on which it starts
    values: dict[str, str]
    lines: dict[str, int] = field(default_factory=dict)  # the line of each value of a list

    def read(self, model: type[R], **known: Any) -> R:
        """Validate the values, with the `known` ones, as a model. An empty value is left out. Raises PolicyError."""
        given = {name: value for name, value in self.values.items() if value}
        try:
            return model.model_validate(given | known)
        except ValidationError as error:
            raise self._explain(error) from None

    def _explain(self, error: ValidationError) -> PolicyError:
        """Word the first mistake for compliance."""
        # A missing setting comes last, since a misspelt name would explain it.
        mistake = min(error.errors(), key=lambda mistake: mistake["type"] == "missing")
        pydantic_message = mistake["msg"].removeprefix("Value error, ").replace("Input ", "")
        cause = PLAIN_MESSAGES.get(mistake["type"], pydantic_message)
        name = ""
        if mistake["loc"]:
            name = str(mistake["loc"][0])
        if name:
            label = name.replace("_", " ").capitalize()
            cause = f"“{label}” {cause}"
        return PolicyError(self.lines.get(name, self.number), cause)


@dataclass
class Section:
    """Holds a heading and all that stands under it."""

    number: int  # the heading's line
    title: str
    level: int
    prose: list[str] = field(default_factory=list)
    items: list[Line] = field(default_factory=list)
    table: list[Line] = field(default_factory=list)
    children: list["Section"] = field(default_factory=list)

    def __getitem__(self, title: str) -> "Section":
        """Return the subsection with this title, which must be there exactly once."""
        found = self._children_titled(title)
        if len(found) > 1:
            raise PolicyError(found[1].number, f"the section “{title}” is there twice")
        if not found:
            raise PolicyError(self.number, f"the section “{title}” is missing")
        return found[0]

    def optional(self, title: str) -> "Section":
        """Return the subsection with this title, or an empty one if a bank's older copy of the file lacks it."""
        if self._children_titled(title):
            return self[title]
        return Section(self.number, title, self.level + 1)

    @property
    def text(self) -> str:
        return " ".join(self.prose)

    def settings(self) -> Row:
        """Return the section's `Name: value` items as one row."""
        row = Row(self.number, {})
        for item in self.items:
            label, colon, value = item.text.partition(":")
            if not colon:
                raise PolicyError(item.number, "write a setting as “Name: value”")
            name = as_name(label)
            if name in row.values:
                raise PolicyError(item.number, f"“{label}” is set twice")
            row.values[name] = value.strip().strip("`")
            row.lines[name] = item.number
        return row

    def rows(self) -> Iterator[Row]:
        """Yield each row of the section's table, with its values named by the header."""
        lines = [line for line in self.table if not TABLE_RULE.fullmatch(line.text)]
        if not lines:
            return
        names = [as_name(cell) for cell in _split_cells(lines[0].text)]
        for line in lines[1:]:
            values = _split_cells(line.text)
            if len(values) != len(names):
                raise PolicyError(line.number, f"this row has {len(values)} cells, but the header has {len(names)}")
            yield Row(line.number, dict(zip(names, values, strict=True)))

    def read_table(self, model: type[R]) -> tuple[R, ...]:
        """Validate each row of the section's table as a model."""
        return tuple(row.read(model) for row in self.rows())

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
        if is_fenced or not line.strip():
            continue
        heading = HEADING.match(line)
        if heading:
            title = heading[2].strip().strip("`")
            _open_section(open_sections, Section(number, title, level=len(heading[1])))
        else:
            _add_line(open_sections[-1], number, line)
    return top


def _open_section(open_sections: list[Section], section: Section) -> None:
    """Put a section under the nearest higher heading. A `#` heading only gives the file its title."""
    if section.level == 1:
        open_sections[0].title = section.title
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
        section.items.append(Line(number, bullet[1].strip()))
    elif line.lstrip().startswith("|") or (follows_table and "|" in line):
        section.table.append(Line(number, line.strip()))
    elif line[0].isspace() and section.items:
        last = section.items[-1]
        section.items[-1] = Line(last.number, f"{last.text} {line.strip()}")
    else:
        section.prose.append(line.strip())


def _split_cells(line: str) -> list[str]:
    inner = line.removeprefix("|").removesuffix("|")
    return [cell.strip().strip("`").replace(r"\|", "|") for cell in UNESCAPED_PIPE.split(inner)]


def as_name(label: str) -> str:
    """Turn a label into an attribute's name: "Look-back days" becomes `look_back_days`."""
    return "_".join(re.findall(r"[a-z0-9]+", label.lower()))


def as_id(title: str) -> str:
    """Turn a title into an id: "Next steps" becomes `next-steps`."""
    return "-".join(title.lower().split())


def fill(wording: str, /, **values: object) -> str:
    """Put values in place of their `{names}`. Braces in a value, and unknown names, stay as they are."""
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), wording)
