"""Names the sources of a brief as a person would, and numbers them."""

from dataclasses import replace

from memory.briefs.line_wording import BriefLine
from memory.facts.fact import Fact

BANKS_RECORDS = "The bank's records"
# What each kind of source is called, and the word that leads to its author if it has a single one.
KINDS = {
    "email": ("Mail", "from"),
    "calendar": ("Calendar", ""),
    "teams": ("Message", "from"),
    "whatsapp": ("WhatsApp message", "from"),
    "transcript": ("Meeting", ""),
    "document": ("Note or letter", "by"),
    "note": ("CRM note", "by"),
    "chat": ("Note", "by"),
    "web": ("The web", ""),
}


class Footnotes:
    """Gives each source a number when a line first cites it."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    @property
    def names(self) -> list[str]:
        """The sources' names, in the order of their numbers."""
        return list(self._numbers)

    def cite(self, line: BriefLine) -> BriefLine:
        """Return the line with the numbers of its sources."""
        numbers = set()
        for fact in line.facts:
            numbers.add(self._numbers.setdefault(name_of_source(fact), len(self._numbers) + 1))
        return replace(line, notes=tuple(sorted(numbers)))


def name_of_source(fact: Fact) -> str:
    """Return where the fact is from, such as "Mail from Markus Frei, 3 Mar 2026"."""
    source = fact.source
    if source.kind == "core":
        return BANKS_RECORDS
    day = f"{source.date.day} {source.date:%b %Y}"
    if fact.monitor:
        return f"Worked out by Remy, {day}"
    who = source.sender if source.is_suspect else fact.said_by
    name, link = KINDS.get(source.kind, ("Another tool", ""))
    if who and link:
        name += f" {link} {who}"
    return f"{name}, {day}"
