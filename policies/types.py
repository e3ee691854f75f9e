"""How settings are typed in a policy file: letter case is free, and lists are separated by commas."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field


def _lower(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


def _split(value: Any) -> Any:
    if isinstance(value, str):
        return tuple(part.strip(" `") for part in value.split(",") if part.strip(" `"))
    return value


AnyCase = BeforeValidator(_lower)
Commas = BeforeValidator(_split)
Days = Annotated[int, Field(ge=1, le=36500)]
Words = Annotated[tuple[str, ...], Commas]
Names = Annotated[tuple[str, ...], Commas, AnyCase]
