"""Tells which language model the bank has chosen: the one in the environment, or else the one approved in the admin."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from django.conf import settings


@dataclass(frozen=True)
class ModelChoice:
    """Names an endpoint, and what may be sent to it. Without an address, there is no language model."""

    url: str = ""
    name: str = ""
    api_version: str = ""
    uses: str = ""
    key: str = field(default="", repr=False)
    # Of a choice that was made in the admin:
    chosen_by: str = ""
    approved_by: str = ""


_on_trial: ContextVar[ModelChoice | None] = ContextVar("on_trial", default=None)


def chosen_model() -> ModelChoice:
    """Return the language model that is in use."""
    on_trial = _on_trial.get()
    if on_trial:
        return on_trial
    if not settings.REMY_LLM_URL:
        return read_choice(approved_file())
    return ModelChoice(
        url=settings.REMY_LLM_URL,
        name=settings.REMY_LLM_MODEL,
        api_version=settings.REMY_LLM_API_VERSION,
        uses=settings.REMY_LLM_USES,
        key=os.environ.get("REMY_LLM_KEY", "").strip(),  # It is not among the settings, which an error page can show.
    )


@contextmanager
def trying(choice: ModelChoice) -> Iterator[None]:
    """Use a model that is not approved yet, in this block and thread alone. It must be sent nothing of a client."""
    token = _on_trial.set(choice)
    try:
        yield
    finally:
        _on_trial.reset(token)


def approved_file() -> Path:
    """Return the file of the approved choice. It has the key, so it is in neither the database nor a backup."""
    return Path(settings.REMY_HOME, "secrets", "language-model.json")


def read_choice(path: Path) -> ModelChoice:
    try:
        return ModelChoice(**json.loads(path.read_bytes()))
    except FileNotFoundError:
        return ModelChoice()
