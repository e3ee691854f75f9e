"""Defines what a brief holds, and writes it as Markdown."""

from dataclasses import dataclass

from django.utils import timezone

from memory.briefs.context import BriefContext
from memory.facts.fact import Fact
from memory.models import Client
from memory.phrasing import evidence
from memory.text.escaping import SEPARATOR, escape

INTERNAL = "Internal: not for the client"


@dataclass(frozen=True)
class BriefLine:
    """A line is one statement of a brief, with the fact that it rests on."""

    text: str
    fact: Fact
    caveats: tuple[str, ...] = ()

    @property
    def evidence(self) -> str:
        return evidence(self.fact)


@dataclass(frozen=True)
class BriefSection:
    """A section is one heading of a brief, with its lines."""

    title: str
    lines: list[BriefLine]
    left_out: int = 0  # lines for which there was no room


@dataclass(frozen=True)
class Brief:
    """A brief is the one page that an advisor reads before meeting a client."""

    client: Client
    context: BriefContext
    sections: list[BriefSection]
    oldest_sync: str  # the date of the oldest export behind its figures; empty if there is none

    @property
    def figures(self) -> str:
        """A sentence on how far the figures can be relied on."""
        if not self.oldest_sync:
            return "No figures from the bank's systems are on file."
        if self.context.live:
            at = timezone.localtime(self.context.at)
            return f"Figures read live at {at:%H:%M}, as the bank's systems had them on {self.oldest_sync}."
        if self.context.live is None:
            return f"Figures as they were on file on {self.context.day}."
        if self.context.partly_live:
            return f"Some of the bank's figures were unavailable. Those are from the last sync, of {self.oldest_sync}."
        return f"The bank's systems were unavailable. Figures are from the last sync, of {self.oldest_sync}."

    @property
    def sources(self) -> str:
        """The sentences that name the sources which were used, and those which were not."""
        used = ["the memory"]
        not_used = []
        if self.context.live:
            used.append("core systems")
        elif self.context.partly_live:
            used.append("core systems in part")
        elif self.context.live is False:
            not_used.append("core systems")
        used += self.context.used
        not_used += self.context.not_used

        text = f"Used: {', '.join(used)}."
        if not_used:
            text += f" Not used: {', '.join(not_used)}."
        return text

    def markdown(self) -> str:
        """Return the whole brief as Markdown."""
        opening = self.figures
        if self.context.meeting:
            opening = f"{_escaped(self.context.meeting)}. {opening}"
        lines = [f"# Meeting brief: {_escaped(self.client.name)}", "", f"**{INTERNAL}**", "", opening]
        for section in self.sections:
            lines += ["", f"## {section.title}", ""]
            for line in section.lines:
                caveats = f" **({', '.join(line.caveats)})**" if line.caveats else ""
                lines.append(f"- {_escaped(line.text)}{caveats} _({_escaped(line.evidence)}; {line.fact.id})_")
            if section.left_out:
                lines.append(f"- And {section.left_out} more.")
        lines += ["", "---", "", f"{self.sources} Brief {self.context.id} of client {self.client.id}."]
        return "\n".join(lines)


def _escaped(text: str) -> str:
    """Escape Markdown in a text, and keep the separators between its parts."""
    return SEPARATOR.join(map(escape, text.split(SEPARATOR)))
