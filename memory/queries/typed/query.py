"""Defines the typed query. It is the API's body, a language model's tool and the client list's filter alike."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from memory.facts.fact import Value

Kind = Literal["facts", "tasks", "meetings", "last-contact", "documents", "bands", "birthdays"]
Order = Literal["", "largest", "smallest", "earliest", "latest"]
CountryCode = Annotated[str, Field(pattern=r"^([A-Z]{2})?$")]
ClientId = Annotated[str, Field(pattern=r"^[^\x00]+$")]  # without NUL, which PostgreSQL refuses
Sum = Annotated[int, Field(ge=0, le=10**15)]
LONGEST_QUESTION = 400  # characters
MOST_FILTERS = 5
MOST_CLIENTS = 100
MOST_ROWS = 1000


class Filter(Value):
    """Selects rows of one kind. A row must meet every condition that is set."""

    kind: Kind = Field(
        "facts",
        description=(
            "facts: anything on a client's pages. tasks: open next steps, promises and cases. meetings: past and "
            "planned ones. last-contact: each client's latest contact. documents: those that expire, soon unless days "
            "are given. bands: portfolio weights outside their band. birthdays: each client's next one."
        ),
    )
    fields: tuple[str, ...] = Field((), max_length=100, description="Ids of schema fields. Empty means any field.")
    about: str = Field(
        "",
        max_length=LONGEST_QUESTION,
        description="A subject or a question, in any language. Only the rows nearest to it in meaning are kept.",
    )
    value: str = Field("", max_length=100, description="The fact's whole text, in any case, such as a segment.")
    country: CountryCode = Field("", description="The row names this country or a place in it. A code such as US.")
    outside_country: CountryCode = Field("", description="The row names a country other than this one.")
    currency: str = Field(
        "",
        pattern=r"^([A-Z]{3})?$",
        description="The currency of min_amount and max_amount. Without those, the row's amount must be in it.",
    )
    min_amount: Sum | None = Field(None, description="The row's amount is at least this.")
    max_amount: Sum | None = Field(None, description="The row's amount is at most this.")
    first_day: date | None = Field(None, description="The row's date is this day or later.")
    last_day: date | None = Field(None, description="The row's date is this day or earlier.")
    dates: Literal["due", "said"] = Field(
        "due", description="Which date of a fact the days apply to: its due date, or the day on which it was said."
    )
    owed_by: Literal["", "advisor", "client", "other"] = Field("", description="Who owes a task.")
    contact_by: Literal["", "meeting", "talk"] = Field(
        "", description="Count as a last contact only a meeting, or only a talk, which is a meeting or a call."
    )
    negated: bool = Field(False, description="Select the clients who have no such row.")

    @model_validator(mode="after")
    def _check_coherence(self) -> Self:
        """Refuse conditions that no row could meet."""
        if self.first_day and self.last_day and self.first_day > self.last_day:
            raise ValueError("first_day is after last_day")
        if self.max_amount is not None and (self.min_amount or 0) > self.max_amount:
            raise ValueError("min_amount is above max_amount")
        if self.owed_by and self.kind != "tasks":
            raise ValueError("owed_by applies only to tasks")
        if self.contact_by and self.kind != "last-contact":
            raise ValueError("contact_by applies only to last-contact")
        return self

    @property
    def has_days(self) -> bool:
        return self.first_day is not None or self.last_day is not None

    @property
    def has_amounts(self) -> bool:
        return self.min_amount is not None or self.max_amount is not None

    def covers(self, first: date, last: date) -> bool:
        """Return whether any day from `first` to `last` is among the filter's days."""
        return first <= (self.last_day or date.max) and last >= (self.first_day or date.min)


class Query(Value):
    """Asks about one client, several or the whole book."""

    filters: tuple[Filter, ...] = Field(
        (),
        max_length=MOST_FILTERS,
        description="A client must meet them all. Order and total go by the first. None lists the clients themselves.",
    )
    clients: tuple[ClientId, ...] = Field(
        (), max_length=MOST_CLIENTS, description="Client ids. Empty means the whole book."
    )
    order: Order = Field("", description="By amount or by date. Clients are ranked by the sum of their amounts.")
    limit: int | None = Field(
        None, ge=1, le=MOST_ROWS, description="How many clients to keep, or rows if the query names its clients."
    )
    total: bool = Field(False, description="Add up the amounts.")
