"""The check without the write, under any rules."""

from collections.abc import Sequence

from memory.check.evaluation import Evaluation, is_own_value
from memory.check.matching import Judge
from memory.facts.fact import Fact
from memory.models import Client
from memory.service.recording import weigh
from memory.service.redacting import redacted
from memory.service.writing import REMY
from memory.store.draft import Draft
from policies.rulebook import Rulebook
from policies.rules.schema import Field


def rehearse(client: Client | None, facts: Sequence[Fact], rules: Rulebook, judge: Judge) -> list[Evaluation]:
    """Against the client's memory, or an empty one."""
    draft = Draft(client or Client(id="(none)"), REMY, rules)
    return [weighed.evaluation for fact in facts if (weighed := weigh(draft, fact, judge))]


def is_excluded(fact: Fact, rules: Rulebook, judge: Judge) -> bool:
    """Whether the screen would take anything out of a stored fact."""
    field = rules.schema.fields.get(fact.field) or Field(
        id=fact.field, page=fact.page, topic=fact.topic, label="", ownership="mined"
    )
    return (
        redacted(fact, field, judge, is_carved_out=is_own_value(fact, field) and rules.needs_no_screen(field)) != fact
    )
