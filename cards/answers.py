"""Sends an answer to where its card came from."""

from django.contrib.auth.models import User

from memory import service
from memory.intake.filing import NOBODY, file_under
from memory.models import Unfiled

RESULTS = {
    "add": "Saved.",
    "update": "Updated. The earlier value is in the history.",
    "corroborate": "Kept what was on file.",
    "not stored": "Not stored. You will not be asked again.",
    "stays open": "It stays open, under Waiting.",
}


def give_answer(user: User, card_id: str, option: str, *, seen: str, edit: service.Edit | None = None) -> str:
    """Returns the result in words."""
    if Unfiled.objects.filter(pk=card_id).exists():
        file_under(user, card_id, option)
        return "Not stored." if option == NOBODY else f"Filed under {option}."
    return RESULTS[service.answer(user, card_id, option, seen=seen, edit=edit)]
