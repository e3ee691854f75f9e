"""A fact, with everything that is known about where it came from."""

import datetime as dt
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer

from memory.facts.items import ItemKind
from memory.text.strings import new_id, screened_name, search_words
from memory.text.values import Amount, When
from policies.rules.schema import Column, Schema

Basis = Literal["client-stated", "firm-confirmed", "firm-inferred", "estimated", "observed"]
Confidence = Literal["confirmed", "probable", "unconfirmed"]
Origin = Literal["source-file", "advisor-entered", "chat-observed", "core-sync", "external-live"]
Submitted = Literal["tool-proposal", "assistant-proposal"]  # through the API, and by MCP
SourceKind = Literal["core", "email", "calendar", "teams", "transcript", "document", "chat", "web", "list", Submitted]
BY_TOOL: Submitted = "tool-proposal"
BY_ASSISTANT: Submitted = "assistant-proposal"
# A merged fact has given its sources to another. A retracted one was about a different client. A purged one is empty.
Status = Literal["current", "held", "history", "declined", "merged", "expired", "forgotten", "retracted", "purged"]
IN_FORCE: tuple[Status, ...] = ("current", "held")
ON_PAGE: tuple[Status, ...] = (*IN_FORCE, "history")
SILENCED: tuple[Status, ...] = ("declined", "forgotten")  # kept so that a repeat raises nothing
WITHHELD: tuple[Status, ...] = ("forgotten", "retracted", "purged")  # hidden from advisors in the past too
TEXT_LIMIT, QUOTE_LIMIT = 300, 400
LINK = r"^(https?://[!-~]{1,2000})?$"
# What a monitor takes a source to show. The hints stand beside the fact, for a person to act on.
HINTS = LOOKS_DONE, COPY_RECEIVED, DELISTED = "looks done", "copy received, not yet in KYC", "no longer listed"
# Cells that a fact of any field can have.
PERIOD, UP_TO, ENDED, HANDLING_RULE = COMMON_CELLS = "per", "up_to", "ended", "handling_rule"
UNREAD = "unread"  # the cell of an attachment's row that says why Remy could not read it
BY_LANGUAGE_MODEL = "language model"  # how the extractor of a fact begins, if a model wrote its text
EVIDENCE, NOT_DONE = "evidence", "not done after all"
# Why a source's sender is not a known one. docs/senders.md explains each.
Doubt = Literal["", "colleague", "name only", "unknown", "forwarded", "not on file", "look-alike", "failed DMARC"]
POSING: tuple[Doubt, ...] = ("forwarded", "not on file", "look-alike", "failed DMARC")
Request = Literal["", "money", "contact details", "money and contact details"]
UNVERIFIED = "unverified sender"


def _as_text(kind: type[Amount] | type[When]) -> tuple[BeforeValidator, PlainSerializer]:
    parse = BeforeValidator(lambda value: kind.parse(value) if isinstance(value, str) else value)
    return parse, PlainSerializer(str, return_type=str)


AmountText = Annotated[Amount, *_as_text(Amount)]
WhenText = Annotated[When, *_as_text(When)]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Source(Value):
    kind: SourceKind
    ref: str
    date: dt.date
    quote: str = ""
    link: Annotated[str, Field(pattern=LINK)] = ""  # opens the original
    note: str = ""  # what a monitor takes it to show
    # These are empty if the sender is the advisor, or has an address on file.
    doubt: Doubt = ""
    sender: str = ""  # the address
    poses_as: str = ""  # the name of the person whom it claims to be from
    resembles: str = ""  # the address on file that it looks like
    concerns: Request = ""  # what it asks for, of the things that a fraud would

    def __str__(self) -> str:
        return f"{self.kind} {self.ref} of {self.date}"

    @property
    def item(self) -> str:
        """The same for a mail and its attachments."""
        return self.ref.partition(">")[0] if self.ref.startswith("<") else f"{self.kind} {self.ref}"

    @property
    def is_posing(self) -> bool:
        """Whether it claims to be from somebody whom the bank knows, and nothing bears that out."""
        return self.doubt in POSING

    @property
    def is_alarming(self) -> bool:
        """Whether it has the marks of a fraud."""
        return self.doubt in ("look-alike", "failed DMARC") or bool(self.concerns)

    @property
    def is_suspect(self) -> bool:
        return self.is_posing or self.is_alarming

    @property
    def is_an_item(self) -> bool:
        """Whether it is a mail, event, message or file, and so can be read more than once."""
        return self.kind in get_args(ItemKind)

    @property
    def has_an_original(self) -> bool:
        """Whether there is more of it to show than its quote: an item, or a message in the chat."""
        return self.is_an_item or (self.kind == "chat" and self.ref.startswith("chat "))

    def as_from_a_known_sender(self) -> Self:
        return self.but(doubt="", sender="", poses_as="", resembles="", concerns="")

    def is_from_item_of(self, other: "Source") -> bool:
        """Return whether both cite one item, even if the screen has let its file's name pass for only one of them."""
        if self.item == other.item:
            return True
        is_screened_twin = self.ref == screened_name(other.ref) or other.ref == screened_name(self.ref)
        return self.kind == other.kind and is_screened_twin

    def repeats(self, other: "Source") -> bool:
        """A source counts once, however many copies or forwards of it arrive."""
        same_words = bool(self.quote) and (self.date, self.quote) == (other.date, other.quote)
        return (same_words or (self.kind, self.ref) == (other.kind, other.ref)) and bool(self.note) == bool(other.note)


class Fact(Value):
    id: str = Field(default_factory=new_id)
    page: str
    topic: str
    field: str
    key: str = ""  # names the row of an export or a register; a mined fact has none and is matched by its content
    person: str = ""  # a member of the household; empty for the client
    text: str
    amount: AmountText | None = None
    due: WhenText | None = None
    cells: dict[str, str] = {}
    status: Status = "held"
    disputed: bool = False
    challenges: str = ""  # the fact that it contradicts, while that is unsettled
    successor: str = ""  # the fact that took its place
    said_by: str = ""
    date: dt.date  # when it was established
    learned: dt.date
    expires: dt.date | None = None
    basis: Basis
    confidence: Confidence = "unconfirmed"
    origin: Origin
    extractor: str = ""  # what read it in prose
    caution: str = ""  # why it is not saved without asking, whatever its topic
    # Of a candidate: it counts only if it repeats or contradicts a fact on file. A stored fact is never tentative.
    tentative: bool = Field(default=False, exclude=True)
    confirmation: Literal["proposed", "human-confirmed"] | None = None
    confirmed_by: str = ""
    part: int = 0  # the file under earlier/ that holds it; 0 for the page itself
    sources: tuple[Source, ...] = Field(min_length=1)

    def __str__(self) -> str:
        return " · ".join(dict.fromkeys(str(part) for part in (self.text, self.amount, self.due) if part))

    @property
    def in_full(self) -> str:
        """With its cells, since in a table's row they are what changes."""
        return " · ".join([str(self), *(f"{name.replace('_', ' ')}: {cell}" for name, cell in self.cells.items())])

    @property
    def value(self) -> tuple[object, ...]:
        return self.text, self.amount, self.due, self.cells

    @property
    def source(self) -> Source:
        return self.sources[0]

    @property
    def wording(self) -> str:
        """Its fullest statement: the quote, unless the advisor or a language model has reworded it."""
        if self.origin == "core-sync":
            return f"{self.field.replace('-', ' ').capitalize()}: {self}"
        if self.is_models_line:
            return self.text
        return self.source.quote if self.source.quote and self.origin != "advisor-entered" else str(self)

    @property
    def is_models_line(self) -> bool:
        """Whether a language model wrote its text, so that the words are not the speaker's."""
        return self.extractor.startswith(BY_LANGUAGE_MODEL) and self.origin != "advisor-entered"

    @property
    def warning(self) -> str:
        """The reader's caution, for as long as nobody has confirmed or reworded the fact."""
        return self.caution if self.status == "held" and self.origin != "advisor-entered" else ""

    @property
    def sum_in_words(self) -> str:
        """The amount with its range and period, such as `CHF 300,000 to 500,000 a year`."""
        if not self.amount:
            return ""
        words = str(self.amount)
        if highest := self.cells.get(UP_TO):
            words += f" to {highest.removeprefix(self.amount.currency).strip()}"
        if period := self.cells.get(PERIOD):
            words += f" a {period}"
        return words

    @property
    def further_cells(self) -> dict[str, str]:
        """The cells that neither the sum nor a caveat already shows."""
        return {name: cell for name, cell in self.cells.items() if name not in (PERIOD, UP_TO, ENDED)}

    @property
    def has_ended(self) -> bool:
        """Whether it says that something is over, such as a house that is sold."""
        return ENDED in self.cells

    @property
    def is_advisors(self) -> bool:
        return self.origin in ("advisor-entered", "chat-observed")

    @property
    def last_heard(self) -> dt.date:
        return max(source.date for source in self.sources)

    @property
    def quote_adds_words(self) -> bool:
        """Whether the quote is worth showing beside the text, and does not merely repeat it."""
        return bool(self.source.quote) and search_words(self.source.quote) != search_words(self.text)

    @property
    def happens(self) -> dt.date:
        """The day that it names, unless it was said later."""
        return max(self.date, self.due.last_day) if self.due else self.date

    @property
    def caveats(self) -> list[str]:
        """Whatever keeps this fact from counting as settled and in force, in words."""
        words = {
            "ended": self.has_ended,
            "disputed": self.disputed,
            "unconfirmed": self.status == "held",
            UNVERIFIED: self.status == "held" and self.source.is_suspect,
            "proposed": self.confirmation == "proposed",
        }
        return [word for word, applies in words.items() if applies] + [source.note for source in self.hints]

    @property
    def hints(self) -> list[Source]:
        """The latest source for each."""
        noted = {source.note: source for source in sorted(self.sources, key=lambda source: source.date)}
        return [noted[hint] for hint in HINTS if hint in noted and self.cells.get("state") != "done"]

    @property
    def monitor(self) -> str:
        """The job that proposed it, if one did."""
        return self.extractor.removesuffix(" monitor") if self.extractor.endswith(" monitor") else ""

    @property
    def was_saved_unasked(self) -> bool:
        return (self.status, self.confidence, self.confirmed_by) == ("current", "probable", "")

    def is_mirrored(self, schema: Schema) -> bool:
        """A system's own value, as against somebody's claim on it."""
        field = schema.fields.get(self.field)
        return self.origin == "core-sync" or bool(field and field.ownership == "mirror" and self.status != "held")

    def cites(self, source: Source) -> bool:
        return any(one.item == source.item for one in self.sources)

    def cell(self, column: Column) -> str:
        return str((getattr(self, column.role) if column.role else self.cells.get(column.name)) or "")

    def with_sources_of(self, other: "Fact") -> Self:
        further = (source for source in other.sources if not any(map(source.repeats, self.sources)))
        return self.but(sources=(*self.sources, *further))
