"""The JSON that all of Graph shares."""

from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from memory.text.strings import digest


class Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)


class Entity(Shape):
    """A change may bring the id and little else, so the other fields of most entities are optional."""

    id: str
    removed: object = Field(None, alias="@removed")

    @property
    def is_removed(self) -> bool:
        return self.removed is not None

    @property
    def key(self) -> str:
        """Short enough for a cursor to hold thousands."""
        return digest(self.id)[:16]


E = TypeVar("E", bound=Entity)


class Listing(Shape, Generic[E]):
    value: list[E]
    next_link: str | None = Field(None, alias="@odata.nextLink")
    delta_link: str | None = Field(None, alias="@odata.deltaLink")
