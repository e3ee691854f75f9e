"""Reads the counter-examples of a taught field or category: sentences that look as if they belonged, and do not.

Every user can read a policy, and no purge reaches its versions. So a stored fact is named by its id, never quoted.
"""

import re

from policies.markdown import BULLET, Section

TITLE = "Counter-examples"
REFERENCE = re.compile(r"fact ([a-z0-9]{1,16})", re.IGNORECASE)


def read_counter_examples(taught: Section, *, has_examples: bool) -> tuple[str, ...]:
    """Return the entries under the heading "Counter-examples" of a field or category."""
    section = taught.optional(TITLE)
    if section.items and not has_examples:
        section.pass_over(section.number, "counter-examples count only beside examples")
    return tuple(item.text for item in section.examples())


def reference_to(fact_id: str) -> str:
    return f"fact {fact_id}"


def facts_named_in(text: str) -> set[str]:
    """Return the ids of the stored facts that a policy's text names."""
    items = [BULLET.match(line) for line in text.split("\n")]
    return {fact_named_by(item[1].strip()) for item in items if item} - {""}


def fact_named_by(entry: str) -> str:
    """Return the id of the stored fact that an entry names, or nothing if the entry is a sentence."""
    found = REFERENCE.fullmatch(entry)
    if not found:
        return ""
    return found[1].lower()
