"""Takes a meeting off the pages once its calendar says that it never took place."""

from collections.abc import Mapping

from memory.facts.fact import IN_FORCE
from memory.service import outcomes
from memory.service.writing import REMY, require_writable, write
from memory.store.changes import Action
from memory.store.draft import Draft


def withdraw_meetings(client_id: str, reasons: Mapping[str, str]) -> None:
    """Remove the register rows with these keys, each for its reason. Earlier versions and the log keep them."""

    def change(draft: Draft) -> None:
        require_writable(draft)
        fields = [field.id for field in draft.rules.schema.register_of("calendar")]
        for row in draft.find(field=fields, key=reasons.keys(), status=IN_FORCE):
            outcomes.retire(draft, row, "expired", Action.EXPIRED, reasons[row.key])

    write(client_id, REMY, change, needs_a_model=False)
