"""Models the JSON that all of Graph shares."""

from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from memory.text.strings import digest


class Shape(BaseModel):
    """An object in Graph's JSON, whose keys are in camel case."""

    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)


class Entity(Shape):
    """An object with an id. A change may bring little else, so the other fields of most entities are optional."""

    id: str
    removed: object = Field(None, alias="@removed")

    @property
    def is_removed(self) -> bool:
        return self.removed is not None

    @property
    def key(self) -> str:
        """Return a digest of the id that is short enough for a cursor to hold thousands."""
        return digest(self.id)[:16]


E = TypeVar("E", bound=Entity)


class Listing(Shape, Generic[E]):
    """One part of a list, with the link to the next part or, at the end of a delta, to later changes."""

    value: list[E]
    next_link: str | None = Field(None, alias="@odata.nextLink")
    delta_link: str | None = Field(None, alias="@odata.deltaLink")
