"""Defines what a brief holds, and writes it as Markdown."""

from dataclasses import dataclass, field
from datetime import date

from memory.briefs.line_wording import BriefLine
from memory.briefs.profile_and_portfolio import figures_in_words
from memory.briefs.saved_context import BriefContext
from memory.facts.portfolio_bands import Band
from memory.models import Client
from memory.text.markdown_escaping import SEPARATOR, escape
from memory.text.markers import INTERNAL


@dataclass
class BriefSection:
    """A section is one heading of a brief, with its lines."""

    title: str
    lines: list[BriefLine]
    stops: list[BriefLine] = field(default_factory=list)  # on a line in time, above the other lines
    left_out: int = 0  # things for which there was no room
    if_empty: str = ""  # what it says if it has nothing; without that, it is not printed
    weight: int = 1  # how long it keeps its lines when the page is full

    @property
    def all_lines(self) -> list[BriefLine]:
        return self.stops + self.lines

    @property
    def remark(self) -> str:
        """What follows its last line: how many are left out, or that there are none."""
        if self.left_out:
            return f"+{self.left_out} more on file"
        if not self.all_lines:
            return self.if_empty
        return ""

    @property
    def is_printed(self) -> bool:
        return bool(self.all_lines or self.if_empty)


@dataclass(frozen=True)
class Brief:
    """A brief is the one page that an advisor reads before meeting a client."""

    client: Client
    context: BriefContext
    manner: str  # the age, the language and the channel that the bank has on record
    portfolio: str  # the sums and the return, in one line
    bands: list[Band]
    sections: list[BriefSection]
    footnotes: list[str]  # the sources' names, from number 1 on
    oldest_sync: date | None  # the date of the oldest export behind its figures
    open_cards: int  # the facts that await the advisor's answer, those from the chat among them

    @property
    def occasion(self) -> str:
        """The next meeting and the manner, in one line."""
        return SEPARATOR.join(filter(None, (self.context.meeting, self.manner)))

    @property
    def figures(self) -> str:
        """A sentence on how far the figures can be relied on."""
        return figures_in_words(self.context, self.oldest_sync)

    @property
    def printed_sections(self) -> list[BriefSection]:
        return [section for section in self.sections if section.is_printed]

    @property
    def omissions(self) -> str:
        """A sentence that names the sections for which there was no room at all."""
        missing = []
        for section in self.sections:
            if section.left_out and not section.is_printed:
                missing.append(f"{section.title} ({section.left_out})")
        if not missing:
            return ""
        return f"On file, but without room on this page: {', '.join(missing)}."

    @property
    def closing(self) -> str:
        """The sentences at the foot: what awaits an answer, what was read and what was not, and the brief's id."""
        sentences = []
        if self.open_cards == 1:
            sentences.append("1 question awaits your answer.")
        elif self.open_cards:
            sentences.append(f"{self.open_cards} questions await your answer.")
        if self.context.used:
            sentences.append(f"Read: {', '.join(self.context.used)}.")
        if self.context.not_used:
            sentences.append(f"Not read: {', '.join(self.context.not_used)}.")
        if self.context.lead:
            sentences.append("A language model worded what matters.")
        sentences.append(f"Brief {self.context.id} of client {self.client.id}.")
        return " ".join(sentences)

    def markdown(self) -> str:
        """Return the whole brief as Markdown."""
        blocks = [f"# Meeting brief: {_escaped(self.client.name)}", f"**{INTERNAL}**"]
        bands = SEPARATOR.join(band.in_words for band in self.bands)
        for text in (self.occasion, self.portfolio, bands, self.figures):
            if text:
                blocks.append(_escaped(text))
        for section in self.printed_sections:
            blocks.append(f"## {section.title}")
            if section.all_lines:
                blocks.append("\n".join(map(_as_markdown, section.all_lines)))
            if section.remark:
                blocks.append(section.remark)
        blocks.append("---")
        if self.omissions:
            blocks.append(self.omissions)
        if self.footnotes:
            blocks.append("\n".join(f"{n}. {_escaped(name)}" for n, name in enumerate(self.footnotes, 1)))
        blocks.append(self.closing)
        return "\n\n".join(blocks)


def _as_markdown(line: BriefLine) -> str:
    parts = ["-"]
    if line.lead:
        parts.append(f"**{_escaped(line.lead)}:**")
    parts.append(_escaped(line.text))
    if line.caveats:
        parts.append(f"**({_escaped(', '.join(line.caveats))})**")
    parts.append(f"[{', '.join(map(str, line.notes))}]")
    return " ".join(parts)


def _escaped(text: str) -> str:
    """Escape Markdown in a text, and keep the separators between its parts."""
    return SEPARATOR.join(map(escape, text.split(SEPARATOR)))
