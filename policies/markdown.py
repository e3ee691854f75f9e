"""A policy file as its headings, lists and tables. All other prose is for people."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

HEADING = re.compile(r"(#{1,6})\s+(.*)")
BULLET = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+(.*)")
RULE = re.compile(r"[\s|:-]*")
PLAINLY = {
    "missing": "is missing",
    "extra_forbidden": "is not a setting that Remy knows",
    "int_parsing": "should be a whole number",
    "float_parsing": "should be a number, such as 0.5",
    "bool_parsing": "should be yes or no",
    "string_pattern_mismatch": "should have only small letters, digits and hyphens, as in held-away-assets",
}


class PolicyError(Exception):
    policy = ""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line = line


class Rules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


R = TypeVar("R", bound=Rules)


@dataclass(frozen=True)
class Line:
    number: int
    text: str


@dataclass(frozen=True)
class Row:
    """Named values: one row of a table, or a list of `Name: value` lines."""

    number: int
    values: dict[str, str]
    lines: dict[str, int] = field(default_factory=dict)

    def read(self, model: type[R], **known: Any) -> R:
        try:
            return model.model_validate({name: value for name, value in self.values.items() if value} | known)
        except ValidationError as error:
            first = min(error.errors(), key=lambda one: one["type"] == "missing")  # a misspelt name explains that
            name = str(first["loc"][0]) if first["loc"] else ""
            cause = PLAINLY.get(first["type"], first["msg"].removeprefix("Value error, ").replace("Input ", ""))
            subject = f"“{name.replace('_', ' ').capitalize()}” " if name else ""
            raise PolicyError(self.lines.get(name, self.number), subject + cause) from None


@dataclass
class Section:
    number: int
    title: str
    level: int
    prose: list[str] = field(default_factory=list)
    items: list[Line] = field(default_factory=list)
    table: list[Line] = field(default_factory=list)
    children: list["Section"] = field(default_factory=list)

    def __getitem__(self, title: str) -> "Section":
        found = [child for child in self.children if child.title.casefold() == title.casefold()]
        if found[1:]:
            raise PolicyError(found[1].number, f"the section “{title}” is there twice")
        if not found:
            raise PolicyError(self.number, f"the section “{title}” is missing")
        return found[0]

    def optional(self, title: str) -> "Section":
        """For a section that a bank's older copy of the file does not have."""
        is_there = any(child.title.casefold() == title.casefold() for child in self.children)
        return self[title] if is_there else Section(self.number, title, self.level + 1)

    @property
    def text(self) -> str:
        return " ".join(self.prose)

    def settings(self) -> Row:
        row = Row(self.number, {})
        for item in self.items:
            name, colon, value = item.text.partition(":")
            if not colon:
                raise PolicyError(item.number, "write a setting as “Name: value”")
            if as_name(name) in row.values:
                raise PolicyError(item.number, f"“{name}” is set twice")
            row.values[as_name(name)], row.lines[as_name(name)] = value.strip().strip("`"), item.number
        return row

    def rows(self) -> Iterator[Row]:
        lines = [line for line in self.table if not RULE.fullmatch(line.text)]
        names = [as_name(cell) for cell in cells(lines[0].text)] if lines else []
        for line in lines[1:]:
            values = cells(line.text)
            if len(values) != len(names):
                raise PolicyError(line.number, f"this row has {len(values)} cells, but the header has {len(names)}")
            yield Row(line.number, dict(zip(names, values, strict=True)))


def parse(text: str) -> Section:
    """The file's top section. Its children are the `##` sections."""
    path = [Section(1, "", 1)]
    fenced = False
    for number, line in enumerate(text.split("\n"), 1):
        section = path[-1]
        if line.startswith("```"):
            fenced = not fenced
        elif fenced or not line.strip():
            continue
        elif heading := HEADING.match(line):
            level, title = len(heading[1]), heading[2].strip().strip("`")
            if level == 1:
                path[0].title = title
                continue
            while path[-1].level >= level:
                path.pop()
            path[-1].children.append(Section(number, title, level))
            path.append(path[-1].children[-1])
        elif bullet := BULLET.match(line):
            section.items.append(Line(number, bullet[1].strip()))
        elif line.lstrip().startswith("|") or (
            "|" in line and section.table and section.table[-1].number == number - 1
        ):
            section.table.append(Line(number, line.strip()))
        elif line[0].isspace() and section.items:
            last = section.items[-1]
            section.items[-1] = Line(last.number, f"{last.text} {line.strip()}")
        else:
            section.prose.append(line.strip())
    return path[0]


def cells(line: str) -> list[str]:
    inner = line.removeprefix("|").removesuffix("|")
    return [cell.strip().strip("`").replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", inner)]


def as_name(label: str) -> str:
    return "_".join(re.findall(r"[a-z0-9]+", label.lower()))


def as_id(title: str) -> str:
    return "-".join(title.lower().split())


def fill(wording: str, /, **values: object) -> str:
    """Puts values in place of their `{names}`. Braces in a value, and unknown names, stay as they are."""
    return re.sub(r"\{(\w+)\}", lambda found: str(values.get(found[1], found[0])), wording)
