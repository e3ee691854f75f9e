"""`exclusion-policy.md` and `excluded-words.md`: what is never stored."""

from typing import Annotated

from pydantic import Field

from policies.markdown import PolicyError, Rules, Section, as_id
from policies.rules.schema import Id, Schema
from policies.setting_types import Patterns, telling

REQUIRED = ("health", "politics", "religion", "gossip")


class Category(Rules):
    category: Id
    covers: str
    words: Patterns = ()
    examples: tuple[str, ...] = ()


class ExclusionPolicy(Rules):
    categories: tuple[Category, ...]
    carve_outs: frozenset[str]
    remarks: tuple[str, ...] = ()  # the prose beside the tables, which a language model is told
    # The upper bound keeps a policy from switching the screen off.
    drop_from: Annotated[float, Field(gt=0, le=0.8)]


def read_exclusion_policy(document: Section, schema: Schema) -> ExclusionPolicy:
    sections = document["Never stored"], document["The bank's own list"]
    listed = {}
    for row in (row for section in sections for row in section.rows()):
        category = row.read(Category, category=as_id(row.values.get("category", "")))
        listed[category.category] = category
    for name in REQUIRED:
        if name not in listed:
            raise PolicyError(sections[0].number, f"the category “{name}” cannot be removed")
    for item in (item for section in (*sections, document["Examples"]) for item in section.items):
        raise PolicyError(item.number, "put a category in a row of the table, and its examples under a ### heading")
    for section in document["Examples"].children:
        if (name := as_id(section.title)) not in listed:
            raise PolicyError(section.number, f"“{section.title}” is not among the categories above")
        examples = (*listed[name].examples, *(item.text for item in section.items))
        listed[name] = listed[name].model_copy(update={"examples": examples})
    carve_outs = set()
    for item in document["Carve-outs"].items:
        for name in (part.strip(" `").lower() for part in item.text.split(",")):
            field = schema.fields.get(name)
            if field is None or not (field.ownership == "mirror" or field.page == "screening") or field.registers:
                raise PolicyError(item.number, f"“{name}” is neither a structured core field nor a screening field")
            carve_outs.add(name)
    categories = tuple(listed.values())
    remarks = tuple(section.text for section in sections if section.text)
    settings = document["The screen"].settings()
    return settings.read(ExclusionPolicy, categories=categories, carve_outs=carve_outs, remarks=remarks)


def read_excluded_words(document: Section, policy: ExclusionPolicy) -> tuple[str, ...]:
    """With those of the policy's tables. The words of a category that is not in force are passed over."""
    words = [word for category in policy.categories for word in category.words]
    in_force = {category.category for category in policy.categories}
    for section in document.children:
        for item in section.items if as_id(section.title) in in_force else ():
            try:
                words += telling(tuple(word.strip() for word in item.text.split(",") if word.strip()))
            except ValueError as error:
                raise PolicyError(item.number, str(error)) from None
    return tuple(words)
