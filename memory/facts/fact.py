"""Defines a fact, with everything that is known about where it came from."""

import datetime as dt
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer

from memory.facts.items import ItemKind
from memory.text.digests_and_ids import new_id
from memory.text.folding import search_words
from memory.text.markers import screened_name
from memory.text.values import Amount, When
from policies.rules.schema import Column, Schema

TEXT_LIMIT = 300  # the most characters in a fact's wording

Basis = Literal["client-stated", "firm-confirmed", "firm-inferred", "estimated", "observed"]
Confidence = Literal["confirmed", "probable", "unconfirmed"]
Origin = Literal["source-file", "advisor-entered", "chat-observed", "core-sync", "external-live"]
Submitted = Literal["tool-proposal", "assistant-proposal"]  # through the API, and by MCP
SourceKind = Literal["core", ItemKind, "chat", "web", "list", Submitted]
BY_TOOL: Submitted = "tool-proposal"
BY_ASSISTANT: Submitted = "assistant-proposal"
# A merged fact has given its sources to another. A retracted one was about a different client. A purged one is empty.
Status = Literal["current", "held", "history", "declined", "merged", "expired", "forgotten", "retracted", "purged"]
IN_FORCE: tuple[Status, ...] = ("current", "held")
ON_PAGE: tuple[Status, ...] = (*IN_FORCE, "history")
SILENCED: tuple[Status, ...] = ("declined", "forgotten")  # kept so that a repeat raises nothing
WITHHELD: tuple[Status, ...] = ("forgotten", "retracted", "purged")  # hidden from advisors in the past too
LINK = r"^(https?://[!-~]{1,2000})?$"  # a web address in printable ASCII, or nothing
NAMESAKE = "namesake"  # the disposition of a screening finding that needs no signature
# What a monitor takes a source to show. The hints stand beside the fact, for a person to act on.
LOOKS_DONE = "looks done"
COPY_RECEIVED = "copy received, not yet in KYC"
DELISTED = "no longer listed"
HINTS = (LOOKS_DONE, COPY_RECEIVED, DELISTED)
# Cells that a fact of any field can have.
PERIOD = "per"  # of an amount that recurs, such as "year"
UP_TO = "up_to"  # the upper end of a range of amounts
ENDED = "ended"  # present if the fact says that something is over
HANDLING_RULE = "handling_rule"  # such as "do not mention"
COMMON_CELLS = (PERIOD, UP_TO, ENDED, HANDLING_RULE)
UNREAD = "unread"  # the cell of an attachment's row that says why Remy could not read it
BY_LANGUAGE_MODEL = "language model"  # how the extractor of a fact begins, if a model wrote its text
TYPED_TASK = "typed task"  # the extractor of a task or reminder that an advisor has typed
MONITOR_SUFFIX = " monitor"  # how it ends if a monitor proposed the fact. Pages and journals store it, so it is fixed.
# Further notes that a source can have, which are no hints.
EVIDENCE = "evidence"
NOT_DONE = "not done after all"
# Why a source's sender is not a known one. docs/senders.md explains each.
Doubt = Literal[
    "", "colleague", "name only", "unknown", "forwarded", "not on file", "look-alike", "failed DMARC", "reply address"
]
POSING: tuple[Doubt, ...] = ("forwarded", "not on file", "look-alike", "failed DMARC", "reply address")
# What a doubted sender asks for, of the things that a fraud would.
Request = Literal["", "money", "contact details", "money and contact details"]
UNVERIFIED = "unverified sender"  # the caveat on a held fact from a suspect source


def _as_text(kind: type[Amount] | type[When]) -> tuple[BeforeValidator, PlainSerializer]:
    """Return the annotations by which pydantic stores a value of this kind as text, and reads it back."""

    def parse(value: object) -> object:
        if isinstance(value, str):
            return kind.parse(value)
        return value

    return BeforeValidator(parse), PlainSerializer(str, return_type=str)


AmountText = Annotated[Amount, *_as_text(Amount)]
WhenText = Annotated[When, *_as_text(When)]


class Value(BaseModel):
    """An immutable model that refuses unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        """Return a copy with these fields changed. They are not validated."""
        return self.model_copy(update=changes)


class Source(Value):
    """Where a fact was said or found, with the words that it rests on."""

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
    resembles: str = ""  # the address on file that it looks like, or that the mail shows in its place
    concerns: Request = ""  # what it asks for, of the things that a fraud would

    def __str__(self) -> str:
        return f"{self.kind} {self.ref} of {self.date}"

    @property
    def item(self) -> str:
        """Return the key of the item that it cites, which is the same for a mail and its attachments."""
        if self.ref.startswith("<"):  # a Message-ID, which an attachment's name may follow
            return self.ref.partition(">")[0]
        return f"{self.kind} {self.ref}"

    @property
    def is_posing(self) -> bool:
        """Return whether it claims to be from somebody whom the bank knows, and nothing bears that out."""
        return self.doubt in POSING

    @property
    def is_alarming(self) -> bool:
        """Return whether it has the marks of a fraud."""
        return self.doubt in ("look-alike", "failed DMARC") or bool(self.concerns)

    @property
    def is_suspect(self) -> bool:
        """Return whether its sender is posing, or it has the marks of a fraud."""
        return self.is_posing or self.is_alarming

    @property
    def kind_in_words(self) -> str:
        """Return its kind as it is written in a sentence."""
        return {"teams": "Teams", "whatsapp": "WhatsApp", "note": "CRM note"}.get(self.kind, self.kind)

    @property
    def is_an_item(self) -> bool:
        """Return whether it is a mail, event, message or file, and so can be read more than once."""
        return self.kind in get_args(ItemKind)

    @property
    def has_an_original(self) -> bool:
        """Return whether there is more of it to show than its quote: an item, or a message in the chat."""
        return self.is_an_item or (self.kind == "chat" and self.ref.startswith("chat "))

    def as_from_a_known_sender(self) -> Self:
        """Return the source without any doubt about its sender."""
        return self.but(doubt="", sender="", poses_as="", resembles="", concerns="")

    def is_from_item_of(self, other: "Source") -> bool:
        """Return whether both cite one item, even if the screen has let its file's name pass for only one of them."""
        if self.item == other.item:
            return True
        is_screened_twin = self.ref == screened_name(other.ref) or other.ref == screened_name(self.ref)
        return self.kind == other.kind and is_screened_twin

    def repeats(self, other: "Source") -> bool:
        """Return whether both count as one source, as copies and forwards do. A monitor's note counts apart."""
        has_same_words = bool(self.quote) and self.date == other.date and self.quote == other.quote
        has_same_ref = self.kind == other.kind and self.ref == other.ref
        return (has_same_words or has_same_ref) and bool(self.note) == bool(other.note)


class Fact(Value):
    """One thing that is known or claimed about a client, in one field of one page."""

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
        parts = [str(part) for part in (self.text, self.amount, self.due) if part]
        return " · ".join(dict.fromkeys(parts))  # the text may be nothing but the amount or the date

    @property
    def in_full(self) -> str:
        """Return the fact as text with its cells, since in a table's row they are what changes."""
        parts = [str(self)]
        for name, cell in self.cells.items():
            parts.append(f"{name.replace('_', ' ')}: {cell}")
        return " · ".join(parts)

    @property
    def value(self) -> tuple[object, ...]:
        """Return what the fact says, without where it came from, for comparing."""
        return self.text, self.amount, self.due, self.cells

    @property
    def source(self) -> Source:
        """Return the first source, from which the fact was learned."""
        return self.sources[0]

    @property
    def wording(self) -> str:
        """Return its fullest statement: the quote, unless the advisor or a language model has reworded it."""
        if self.origin == "core-sync":
            return f"{self.field.replace('-', ' ').capitalize()}: {self}"
        if self.is_models_line:
            return self.text
        if self.source.quote and self.origin != "advisor-entered":
            return self.source.quote
        return str(self)

    @property
    def is_models_line(self) -> bool:
        """Return whether a language model wrote its text, so that the words are not the speaker's."""
        return self.extractor.startswith(BY_LANGUAGE_MODEL) and self.origin != "advisor-entered"

    @property
    def warning(self) -> str:
        """Return the reader's caution, for as long as nobody has confirmed or reworded the fact."""
        if self.status == "held" and self.origin != "advisor-entered":
            return self.caution
        return ""

    @property
    def sum_in_words(self) -> str:
        """Return the amount with its range and period, such as `CHF 300,000 to 500,000 a year`."""
        if not self.amount:
            return ""
        words = str(self.amount)
        highest = self.cells.get(UP_TO)
        if highest:
            words += f" to {highest.removeprefix(self.amount.currency).strip()}"
        period = self.cells.get(PERIOD)
        if period:
            words += f" a {period}"
        return words

    @property
    def further_cells(self) -> dict[str, str]:
        """Return the cells that neither the sum nor a caveat already shows."""
        return {name: cell for name, cell in self.cells.items() if name not in (PERIOD, UP_TO, ENDED)}

    @property
    def has_ended(self) -> bool:
        """Return whether it says that something is over, such as a house that is sold."""
        return ENDED in self.cells

    @property
    def is_advisors(self) -> bool:
        """Return whether an advisor entered it, or wrote it in the chat."""
        return self.origin in ("advisor-entered", "chat-observed")

    @property
    def last_heard(self) -> dt.date:
        """Return the date of the latest source."""
        if len(self.sources) == 1:
            return self.sources[0].date
        return max(source.date for source in self.sources)

    @property
    def quote_adds_words(self) -> bool:
        """Return whether the quote is worth showing beside the text, and does not merely repeat it."""
        return bool(self.source.quote) and search_words(self.source.quote) != search_words(self.text)

    @property
    def last_day(self) -> dt.date | None:
        """Return the last day of the day, month or year that it names, if any."""
        return self.due.last_day if self.due else None

    @property
    def happens(self) -> dt.date:
        """Return the day that the fact names, unless it was said later."""
        if self.due:
            return max(self.date, self.due.last_day)
        return self.date

    @property
    def is_long_past(self) -> bool:
        """Return whether this is a task from an old CRM note, which went straight to history."""
        was_never_settled = self.confidence == "unconfirmed" and not self.successor
        return self.status == "history" and self.source.kind == "note" and was_never_settled

    @property
    def is_namesake(self) -> bool:
        """Return whether this is a screening finding whose listed person has plainly another birth date."""
        return self.cells.get("disposition") == NAMESAKE

    @property
    def is_unverified(self) -> bool:
        """Return whether it is from a suspect source, and nobody has confirmed it."""
        return self.status == "held" and self.source.is_suspect

    @property
    def caveats(self) -> list[str]:
        """Return whatever keeps this fact from counting as settled and in force, in words."""
        words = {
            "ended": self.has_ended,
            "disputed": self.disputed,
            "unconfirmed": self.status == "held",
            UNVERIFIED: self.is_unverified,
            "proposed": self.confirmation == "proposed",
        }
        caveats = [word for word, applies in words.items() if applies]
        caveats += [source.note for source in self.hints]
        return caveats

    @property
    def hints(self) -> list[Source]:
        """Return the latest source for each of the monitors' hints. An action that is done has none."""
        if self.cells.get("state") == "done":
            return []
        latest_by_note = {source.note: source for source in sorted(self.sources, key=lambda source: source.date)}
        return [latest_by_note[hint] for hint in HINTS if hint in latest_by_note]

    @property
    def monitor(self) -> str:
        """Return the job that proposed it, if one did."""
        if not self.extractor.endswith(MONITOR_SUFFIX):
            return ""
        return self.extractor.removesuffix(MONITOR_SUFFIX)

    @property
    def was_saved_unasked(self) -> bool:
        """Return whether it was saved without a card, and nobody has confirmed it since."""
        return self.status == "current" and self.confidence == "probable" and not self.confirmed_by

    def is_mirrored(self, schema: Schema) -> bool:
        """Return whether it is a system's own value, as against somebody's claim on it."""
        if self.origin == "core-sync":
            return True
        field = schema.fields.get(self.field)
        return field is not None and field.ownership == "mirror" and self.status != "held"

    def cites(self, source: Source) -> bool:
        """Return whether any of its sources is from the same item as this one."""
        return any(cited.item == source.item for cited in self.sources)

    def cell(self, column: Column) -> str:
        """Return what the fact shows in a column: its text, amount or date if the column has that role, or a cell."""
        if column.role:
            return str(getattr(self, column.role) or "")
        return self.cells.get(column.name) or ""

    def with_sources_of(self, other: "Fact") -> Self:
        """Return the fact with those of the other's sources that it does not have yet."""
        further = (source for source in other.sources if not any(map(source.repeats, self.sources)))
        return self.but(sources=(*self.sources, *further))

    def without_quote(self) -> "Fact":
        """Return the fact with its main source alone, and without that source's words."""
        return self.but(sources=(self.source.but(quote=""),))


def extractor_of_monitor(monitor: str) -> str:
    """Return the extractor of a monitor's facts, from which `Fact.monitor` reads its name back."""
    return monitor + MONITOR_SUFFIX
