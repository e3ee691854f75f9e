"""What a brief holds, and its Markdown."""

from dataclasses import dataclass

from django.utils import timezone

from memory.briefs.context import BriefContext
from memory.facts.fact import Fact
from memory.models import Client
from memory.phrasing import evidence
from memory.text.escaping import SEPARATOR, escape

INTERNAL = "Internal: not for the client"


@dataclass(frozen=True)
class Line:
    text: str
    fact: Fact
    caveats: tuple[str, ...] = ()

    @property
    def evidence(self) -> str:
        return evidence(self.fact)


@dataclass(frozen=True)
class Section:
    title: str
    lines: list[Line]
    left_out: int = 0


@dataclass(frozen=True)
class Brief:
    client: Client
    context: BriefContext
    sections: list[Section]
    oldest_sync: str

    @property
    def figures(self) -> str:
        """How far the figures can be relied on."""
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
        context = self.context
        core = ["core systems"] if context.live else ["core systems in part"] if context.partly_live else []
        used = ["the memory", *core, *context.used]
        not_used = [*["core systems"] * (context.live is False and not core), *context.not_used]
        return f"Used: {', '.join(used)}." + (f" Not used: {', '.join(not_used)}." if not_used else "")

    def markdown(self) -> str:
        lines = [f"# Meeting brief: {_plain(self.client.name)}", "", f"**{INTERNAL}**", ""]
        lines += [" ".join(filter(None, [self.context.meeting and f"{_plain(self.context.meeting)}.", self.figures]))]
        for section in self.sections:
            lines += ["", f"## {section.title}", ""]
            for line in section.lines:
                caveats = f" **({', '.join(line.caveats)})**" if line.caveats else ""
                lines.append(f"- {_plain(line.text)}{caveats} _({_plain(line.evidence)}; {line.fact.id})_")
            lines += [f"- And {section.left_out} more."] if section.left_out else []
        return "\n".join([*lines, "", "---", "", f"{self.sources} Brief {self.context.id} of client {self.client.id}."])


def _plain(text: str) -> str:
    return SEPARATOR.join(map(escape, text.split(SEPARATOR)))
