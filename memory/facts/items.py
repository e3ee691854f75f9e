"""Defines what a source hands to Remy: who said what, and when. An item is read and dropped, never stored."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal

from memory.text.markers import screened_name

ItemKind = Literal["email", "calendar", "teams", "whatsapp", "transcript", "document", "note"]


@dataclass(frozen=True, slots=True)
class Party:
    """A sender, recipient, attendee or speaker, as the source names them."""

    name: str = ""
    address: str = ""  # lower case
    failed_dmarc: bool = False  # of a mail's sender: a server found that the address was used without authority
    shown_address: str = field(default="", compare=False)  # one that stands in the display name, and proves nothing
    reply_to: tuple[str, ...] = field(default=(), compare=False)  # of a mail's sender: where a reply would go


@dataclass(frozen=True, slots=True)
class Block:
    """One person's words, without signature or disclaimer. Each paragraph, list item and table row is one line."""

    speaker: Party  # empty if the source does not say
    text: str
    said_on: date | None = None  # only where it differs from the item's date, as in a forward
    quoted: bool = False  # earlier words that the next block answers


@dataclass(frozen=True, slots=True)
class IdentityPaper:
    """A passport, identity card or permit that a scan shows. Its number and the birth date are not taken."""

    kind: str  # as doc-expiry-policy.md names it, such as "passport"
    holder: str  # the first given name and the surname; empty if they cannot be read
    expires: date | None

    def __str__(self) -> str:
        name = f"{self.kind} of {self.holder}" if self.holder else self.kind
        if self.expires is None:
            return f"{name}, expiry date not legible"
        return f"{name}, valid until {self.expires.day} {self.expires:%B %Y}"


@dataclass(frozen=True, slots=True)
class Item:
    """One mail, event, Teams message, day of a WhatsApp chat, transcript, document or contact note of the CRM."""

    kind: ItemKind
    identity: str  # the same for every copy of the item, by whatever route it comes
    ref: str  # the source's own id; empty for a file that has only its name
    at: datetime  # aware
    subject: str = ""
    file_name: str = ""  # of a document, transcript or attachment; apart from `ref`, because it must be screened
    sender: Party = Party()
    parties: tuple[Party, ...] = ()  # everyone else: recipients, attendees, speakers
    # The senders of the mails in which it came enclosed, the outermost first. A copy is the same item by any route.
    carriers: tuple[Party, ...] = field(default=(), compare=False)
    blocks: tuple[Block, ...] = ()
    link: str = ""  # opens the original, where its service offers that
    attachments: tuple[str, ...] = ()  # their names, also of those that cannot be read
    unread: str = ""  # of an attachment that has no blocks: why it could not be read
    is_scanned: bool = False  # some of its words were recognised in a picture, and may be misread
    pictures: tuple[bytes, ...] = field(default=(), compare=False, repr=False)  # its scanned pages as JPEGs, to show
    identity_papers: tuple[IdentityPaper, ...] = ()  # that it is a copy of; their pages are not among its blocks
    ends: datetime | None = None  # calendar only, like the next three
    all_day: bool = False
    cancelled: bool = False
    revision: int = 0  # of two copies of an event, the higher one holds
    client: str = ""  # contact notes only, like the next: under whom the CRM has filed it
    channel: str = ""  # how the contact was made
    place: str = field(default="", compare=False)  # the ids by which its file or service finds it again

    @property
    def refs(self) -> tuple[str, str]:
        """Return what a fact's source can call it: with the name of its file, and with that name screened."""
        screened = screened_name(self.file_name) if self.file_name else ""
        return f"{self.ref} {self.file_name}".strip(), f"{self.ref} {screened}".strip()

    @property
    def new_text(self) -> str:
        """Return what the item says, without the words that it only quotes."""
        return "\n".join(block.text for block in self.blocks if not block.quoted)


@dataclass(frozen=True, slots=True)
class Unread:
    """A file, or a part of one, that could not be read. The cause quotes none of its content."""

    cause: str
    part: str = ""  # an attachment's name, or "event 3"; empty for the whole file
    attachment: Item | None = field(default=None, compare=False)  # stands for it, if it came in a mail
    is_repeated: bool = False  # its source yields it in every run, until it is mended or removed
