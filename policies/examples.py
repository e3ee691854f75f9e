"""The example sentences from which the local reader is fitted. A bank's file replaces its namesake or joins them."""

import hashlib
import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from typing import Annotated, Literal

from policies.document import PolicyError, Rules, Section
from policies.files import SHIPPED, Shelf, bank_folder
from policies.rulebook import Rulebook
from policies.types import AnyCase

NONE = "none"
CONTINUES, ASIDE, FURTHER = SEQUELS = "continues", "aside", "further"
THEN = " // "  # between a passage and its sequel
BOLD = re.compile(r"\*\*(.+?)\*\*")


@dataclass(frozen=True)
class Example:
    label: str  # the heading that it stands under
    text: str
    gist: tuple[tuple[int, int], ...] = ()  # where the words in bold stand
    column: tuple[str, str] | None = None


class Pair(Rules):
    relation: Annotated[Literal["same", "different", "new"], AnyCase]
    field: str
    stored: str
    later: str


@dataclass
class Examples:
    facts: list[Example] = field(default_factory=list)
    excluded: list[Example] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    sequels: list[Example] = field(default_factory=list)
    questions: list[Example] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(repr((self.facts, self.excluded, self.sequels, self.questions)).encode()).hexdigest()[:16]


@lru_cache(maxsize=1)
def examples(rules: Rulebook) -> Examples:
    shelf, found = Shelf(), Examples()
    fields = {NONE, *(field.id for field in rules.schema.fields.values() if field.ownership != "derived")}
    categories = {category.category for category in rules.exclusion.categories}
    for name in sorted({path.name for folder in (SHIPPED, bank_folder()) for path in folder.glob("examples/*.md")}):
        path = f"examples/{name}"
        # Shipped examples of a field that the bank has removed are passed over; a bank's own are a mistake.
        sentences = partial(_read_sentences, strict=not (SHIPPED / path).exists())
        if name.startswith("pairs"):
            found.pairs += shelf.read(path, _read_pairs)
        elif name.startswith("sequels"):
            found.sequels += shelf.read(path, _read_sequels)
        elif name.startswith("questions"):
            found.questions += shelf.read(path, _read_questions)
        elif name.startswith("excluded-words"):
            lines = shelf.read(path, partial(sentences, labels=categories))
            found.words += [word.strip() for line in lines for word in line.text.split(",") if word.strip()]
        elif name.startswith("excluded"):
            found.excluded += shelf.read(path, partial(sentences, labels=categories))
        else:
            found.facts += shelf.read(path, partial(sentences, labels=fields))
    # A restatement or a contradiction is also an example of its field, and often an oblique one.
    found.facts += [Example(p.field, p.later) for p in found.pairs if p.relation != "new" and p.field in fields]
    found.words += [word for category in rules.exclusion.categories for word in category.words]
    found.problems = shelf.problems
    return found


def _read_sentences(document: Section, labels: set[str], strict: bool) -> list[Example]:
    sentences = []
    for section in document.children:
        label = section.title.lower()
        if label not in labels:
            if strict:
                raise PolicyError(section.number, f"there is no field or category “{section.title}”")
            continue
        sentences += [_example(label, item.text) for item in section.items]
        for child in section.children:
            column, _, value = child.title.lower().partition(":")
            sentences += [_example(label, item.text, (column.strip(), value.strip())) for item in child.items]
    return sentences


def _example(label: str, marked: str, column: tuple[str, str] | None = None) -> Example:
    gist = tuple((bold.start() - 4 * n, bold.end() - 4 * (n + 1)) for n, bold in enumerate(BOLD.finditer(marked)))
    return Example(label, BOLD.sub(r"\1", marked), gist, column)


def _read_pairs(document: Section) -> list[Pair]:
    return [row.read(Pair, relation=section.title) for section in document.children for row in section.rows()]


def _read_sequels(document: Section) -> list[Example]:
    for item in (item for section in document.children for item in section.items):
        if item.text.count(THEN) != 1:
            raise PolicyError(item.number, f"write two passages with “{THEN.strip()}” between them")
    return _read_sentences(document, set(SEQUELS), strict=True)


def _read_questions(document: Section) -> list[Example]:
    """A heading lists the fields that answer its questions. One that the schema lacks answers nothing."""
    return _read_sentences(document, {section.title.lower() for section in document.children}, strict=True)
