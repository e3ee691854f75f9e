"""Words the note that the chat offers to copy into the CRM, once the advisor has saved what they typed."""

from django.contrib.auth.models import User

from memory.fact_as_prose import label_of, phrase
from memory.facts.fact import Fact
from memory.text.markers import INTERNAL
from policies.loading import rulebook


def crm_note(facts: list[Fact], author: User) -> str:
    """Return the note of one client's facts, which all come from one message."""
    rules = rulebook()
    lines = [f"Note of {facts[0].source.date}, by {author.get_full_name()}", INTERNAL]
    for fact in facts:
        lines.append(f"- {label_of(fact, rules)}: {phrase(fact, rules)}")
    return "\n".join(lines)
