"""Tells what the bank lets its language model do, and how a call can fail. Importing this loads no client library."""

from django.conf import settings

from memory.check.judge import ReaderUnavailable
from memory.reading.language_model.choice import chosen_model
from memory.text.digests_and_ids import digest
from policies.rulebook import Rulebook

USES = ("read", "compare", "chat", "write")
ALL = "all"


class CallFailed(ReaderUnavailable):
    """The endpoint works, but not for this request. `request` is a digest of what was sent."""

    def __init__(self, cause: str, request: str) -> None:
        super().__init__(cause)
        self.request = request


def uses() -> list[str]:
    """Return what the model may do, which is nothing unless an endpoint is named."""
    choice = chosen_model()
    if not choice.url:
        return []
    named = choice.uses.lower().replace(",", " ").split() or ["read"]
    for name in named:
        if name not in (*USES, ALL):
            raise ReaderUnavailable(f"REMY_LLM_USES names “{name}”, but can only list {', '.join(USES)} or {ALL}")
    return [use for use in USES if use in named or ALL in named]


def setup_of(rules: Rulebook) -> str:
    """Return a digest of the settings and policies that decide whether a call succeeds."""
    choice = chosen_model()
    endpoint = (choice.url, choice.name, choice.api_version)
    prompt = (rules.versions["SKILL"], rules.versions["memory-schema"], rules.versions["exclusion-policy"])
    return digest(*endpoint, *prompt, choice.uses, settings.REMY_LLM_TIMEOUT)[:16]
