"""Reads `exclusion-policy.md` and `excluded-words.md`: what is never stored."""

from typing import Annotated

from pydantic import Field

from policies.markdown import PolicyError, Rules, Section, as_id, none_such
from policies.rules.counter_examples import read_counter_examples
from policies.rules.schema import Id, Schema
from policies.setting_types import Patterns, check_patterns

SHIPPED_LIST = "Never stored"
BANKS_LIST = "The bank's own list"
COLUMNS = ("category", "covers", "words")  # of both lists
REQUIRED = ("health", "politics", "religion", "gossip")  # the categories that no bank can remove


class Category(Rules):
    """Describes one subject that is never stored."""

    category: Id
    covers: str
    words: Patterns = ()
    examples: tuple[str, ...] = ()
    counter_examples: tuple[str, ...] = ()


class ExclusionPolicy(Rules):
    """Holds the categories and the settings of the exclusion screen."""

    categories: tuple[Category, ...]
    carve_outs: frozenset[str]  # the fields whose structured values are not screened
    remarks: tuple[str, ...] = ()  # the prose beside the tables, which a language model is told
    # The upper bound keeps a policy from switching the screen off.
    drop_from: Annotated[float, Field(gt=0, le=0.8)]


def read_exclusion_policy(document: Section, schema: Schema) -> ExclusionPolicy:
    """Read Remy's categories and the bank's, their examples, the carve-outs and the screen's threshold."""
    lists = [document[SHIPPED_LIST].for_model("read"), document[BANKS_LIST].for_model("read")]
    categories = _read_categories(lists)
    for section in (*lists, document["Examples"]):
        if section.items:
            cause = "put a category in a row of the table, and its examples under a ### heading"
            raise PolicyError(section.items[0].number, cause)
    _add_examples(categories, document["Examples"])
    carve_outs = _read_carve_outs(document["Carve-outs"], schema)
    remarks = tuple(section.text() for section in lists if section.prose)
    settings = document["The screen"].settings()
    return settings.read(ExclusionPolicy, categories=tuple(categories.values()), carve_outs=carve_outs, remarks=remarks)


def _read_categories(lists: list[Section]) -> dict[str, Category]:
    """Return the categories by name, and check that the required ones are among them."""
    categories = {}
    for section in lists:
        for row in section.rows(COLUMNS):
            category = row.read(Category, category=as_id(row.values.get("category", "")))
            if category.category in categories:
                row.pass_over(f"“{category.category}” has a row already. Keep one")
            categories[category.category] = category
    for name in REQUIRED:
        if name not in categories:
            raise PolicyError(lists[0].number, f"the category “{name}” cannot be removed")
    return categories


def _add_examples(categories: dict[str, Category], examples_section: Section) -> None:
    """Give each category the examples and counter-examples that stand under its heading."""
    for section in examples_section.subsections():
        name = as_id(section.title)
        if name not in categories:
            raise PolicyError(section.number, none_such("category", section.title, categories))
        examples = categories[name].examples + tuple(item.text for item in section.examples())
        counter_examples = categories[name].counter_examples
        counter_examples += read_counter_examples(section, has_examples=bool(examples))
        lesson = {"examples": examples, "counter_examples": counter_examples}
        categories[name] = categories[name].model_copy(update=lesson)


def _read_carve_outs(section: Section, schema: Schema) -> set[str]:
    names = set()
    for item in section.listed():
        for part in item.text.split(","):
            name = part.strip(" `").lower()
            if not _can_be_carved_out(name, schema):
                raise PolicyError(item.number, f"“{name}” is neither a structured core field nor a screening field")
            names.add(name)
    return names


def _can_be_carved_out(name: str, schema: Schema) -> bool:
    field = schema.fields.get(name)
    if field is None or field.registers:
        return False
    return field.ownership == "mirror" or field.page == "screening"


def read_excluded_words(document: Section, policy: ExclusionPolicy) -> tuple[str, ...]:
    """Return the words of the policy's tables, and those that this file lists for a category in force."""
    words: list[str] = []
    for category in policy.categories:
        words += category.words
    in_force = [category.category for category in policy.categories]
    document.use.titles += in_force
    for section in document.children:
        if as_id(section.title) not in in_force:
            continue
        section.use.is_read = True
        for item in section.listed():
            listed = tuple(word.strip() for word in item.text.split(",") if word.strip())
            try:
                words += check_patterns(listed)
            except ValueError as error:
                raise PolicyError(item.number, str(error)) from None
    return tuple(words)
