"""`exclusion-policy.md`: what is never stored."""

from typing import Annotated

from pydantic import Field

from policies.document import PolicyError, Rules, Section
from policies.schema import Id, Schema
from policies.types import AnyCase, Words

REQUIRED = ("health", "politics", "religion", "gossip")


class Category(Rules):
    category: Annotated[Id, AnyCase]
    covers: str
    words: Words = ()


class ExclusionPolicy(Rules):
    categories: tuple[Category, ...]
    carve_outs: frozenset[str]
    # The upper bound keeps a policy from switching the screen off.
    drop_from: Annotated[float, Field(gt=0, le=0.8)]


def read_exclusion_policy(document: Section, schema: Schema) -> ExclusionPolicy:
    sections = document["Never stored"], document["The bank's own list"]
    categories = tuple(row.read(Category) for section in sections for row in section.rows())
    for name in REQUIRED:
        if all(category.category != name for category in categories):
            raise PolicyError(sections[0].number, f"the category “{name}” cannot be removed")
    carve_outs = set()
    for item in document["Carve-outs"].items:
        for name in (part.strip(" `").lower() for part in item.text.split(",")):
            field = schema.fields.get(name)
            if field is None or not (field.ownership == "mirror" or field.page == "screening") or field.registers:
                raise PolicyError(item.number, f"“{name}” is neither a structured core field nor a screening field")
            carve_outs.add(name)
    return document["The screen"].settings().read(ExclusionPolicy, categories=categories, carve_outs=carve_outs)
