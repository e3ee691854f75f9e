"""How settings are typed in a policy file: letter case is free, and lists are separated by commas."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field


def _lower(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


def _split(value: Any) -> Any:
    if isinstance(value, str):
        return tuple(part.strip(" `") for part in value.split(",") if part.strip(" `"))
    return value


def telling(words: tuple[str, ...]) -> tuple[str, ...]:
    for word in words:
        if "*" in word and (sum(map(str.isalnum, word)) < 3 or word.count("*") > 4):
            raise ValueError(f"“{word}” would match nearly anything: give three letters or more, and few stars")
    return words


def phrase_with(*placeholders: str) -> AfterValidator:
    def can_be_filled(wording: str) -> str:
        for name in re.findall(r"\{(\w+)\}", wording):
            if name not in placeholders:
                known = ", ".join(f"{{{one}}}" for one in placeholders)
                raise ValueError(f"cannot be filled in: there is no {{{name}}}; Remy knows {known}")
        return wording

    return AfterValidator(can_be_filled)


AnyCase = BeforeValidator(_lower)
Commas = BeforeValidator(_split)
Days = Annotated[int, Field(ge=1, le=36500)]
Words = Annotated[tuple[str, ...], Commas]
Names = Annotated[tuple[str, ...], Commas, AnyCase]
Patterns = Annotated[Words, AfterValidator(telling)]
