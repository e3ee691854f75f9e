"""Defines the types of a policy's settings. Letter case is free, and lists are separated by commas."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from policies.markdown import PLACEHOLDER

# A pattern with a star, such as "diagnos*", has these limits.
FEWEST_LETTERS = 3
MOST_STARS = 4


def _to_lower_case(value: Any) -> Any:
    if isinstance(value, str):
        return value.lower()
    return value


def _split_at_commas(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    parts = [part.strip(" `") for part in value.split(",")]
    return tuple(filter(None, parts))


def check_patterns(patterns: tuple[str, ...]) -> tuple[str, ...]:
    """Return the patterns unchanged, or raise ValueError if one of them would match nearly anything."""
    for pattern in patterns:
        if "*" not in pattern:
            continue
        letters = sum(map(str.isalnum, pattern))
        if letters < FEWEST_LETTERS or pattern.count("*") > MOST_STARS:
            raise ValueError(f"“{pattern}” would match nearly anything: give three letters or more, and few stars")
    return patterns


def phrase_with(*placeholders: str) -> AfterValidator:
    """Return a validator that refuses a wording with any `{placeholder}` but these."""

    def check_placeholders(wording: str) -> str:
        for name in PLACEHOLDER.findall(wording):
            if name not in placeholders:
                known = ", ".join("{" + placeholder + "}" for placeholder in placeholders)
                raise ValueError(f"cannot be filled in: there is no {{{name}}}; Remy knows {known}")
        return wording

    return AfterValidator(check_placeholders)


AnyCase = BeforeValidator(_to_lower_case)
Commas = BeforeValidator(_split_at_commas)
Days = Annotated[int, Field(ge=1, le=36500)]  # up to a hundred years
Words = Annotated[tuple[str, ...], Commas]  # a list, as it is written
Names = Annotated[tuple[str, ...], Commas, AnyCase]  # a list, in lower case
Patterns = Annotated[Words, AfterValidator(check_patterns)]  # a list in which `*` stands for any letters
