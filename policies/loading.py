"""The rules in force, read again as soon as one of the bank's files changes."""

from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from policies.ageing import read_doc_expiry_policy, read_freshness_policy
from policies.briefs import read_brief_policy
from policies.conflict import read_conflict_policy
from policies.document import PolicyError
from policies.exclusion import read_exclusion_policy
from policies.exports import read_exports_policy
from policies.files import Shelf, signature
from policies.rulebook import Rulebook
from policies.schema import Schema, read_schema


def rulebook() -> Rulebook:
    return _load(signature())


@lru_cache(maxsize=1)
def _load(_signature: object) -> Rulebook:
    shelf = Shelf()

    def fitting(schema: Schema) -> Rulebook:
        """A schema is valid only if the other policies can be read against it."""
        others = Shelf()
        others.read("SKILL.md", id)
        others.read("policies/screening-policy.md", id)
        try:
            parts = (
                others.read("policies/conflict-policy.md", partial(read_conflict_policy, schema=schema)),
                others.read("policies/exclusion-policy.md", partial(read_exclusion_policy, schema=schema)),
                others.read("policies/freshness-policy.md", partial(read_freshness_policy, schema=schema)),
                others.read("policies/doc-expiry-policy.md", read_doc_expiry_policy),
                others.read("policies/core-exports.md", partial(read_exports_policy, schema=schema)),
                others.read("policies/briefs-and-letters.md", read_brief_policy),
            )
        except PolicyError as error:
            raise PolicyError(1, f"another policy does not fit this schema ({error})") from None
        shelf.files |= others.files
        shelf.problems += others.problems
        return Rulebook(schema, *parts, texts={}, versions={})

    rules = shelf.read("policies/memory-schema.md", lambda document: fitting(read_schema(document)))
    files = {Path(name).stem: file for name, file in shelf.files.items()}
    return replace(
        rules,
        texts={name: file.text for name, file in files.items()},
        versions={name: file.version for name, file in files.items()},
        problems=tuple(shelf.problems),
    )
