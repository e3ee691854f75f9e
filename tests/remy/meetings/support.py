"""A talk with Markus Frei, whose facts are put on file as they are given, so that no test depends on a reader."""

from datetime import date

from django.http import QueryDict

from memory.facts.fact import Source
from memory.mining.register_rows import register
from memory.models import Client
from memory.text.values import Amount, When
from policies.loading import rulebook
from remy.meetings.drafts_panel import drafts_context
from remy.meetings.note import MeetingNote
from tests.support import make_fact

DAY = date(2026, 3, 2)
ADDRESS = f"/notes/C-1/{DAY}/"
ANNA = "Anna Berger"
MARKUS = "Markus Frei"


def said(field, text, by=ANNA, *, owner="", due="", amount="", **cells):
    """One fact of the talk."""
    if owner:
        cells |= {"owner": owner, "state": "open"}
    more = {"due": When.parse(due) if due else None, "amount": Amount.parse(amount) if amount else None}
    basis = "observed" if by == ANNA else "client-stated"
    return make_fact(field, text, said_by=by, basis=basis, cells=cells, **more)


def task(text, owner=ANNA, **more):
    return said("next-steps", text, owner=owner, **more)


def talk(bank, *facts, speakers=(), confirm=True):
    """Records a transcript if there are speakers, and else the advisor's own note."""
    source = Source(kind="transcript" if speakers else "document", ref="talk", date=DAY)
    [row] = register(rulebook().schema, source.but(kind="transcript"), "talk", "Review", ", ".join(speakers))
    cited = [fact.but(sources=(source.but(quote=fact.text),)) for fact in facts]
    bank.record(row.but(sources=(source,)), *cited)
    for card in bank.cards() if confirm else ():
        bank.answer("update" if card.kind == "conflict" else "add", card)


def household(bank, *members):
    """Each member is a name, a role and an address."""
    for name, role, email in members:
        bank.record(make_fact("household", name, kind="core", key=name[:16], cells={"role": role, "email": email}))


def note():
    return MeetingNote(Client.objects.get(pk="C-1"), DAY, rulebook())


def drafts(choices=""):
    return drafts_context(note(), QueryDict(choices), ANNA)


def mail(choices=""):
    return drafts(choices)["draft"]


def with_every_tick():
    """The mail when the advisor ticks every point of the note, offered or not."""
    offered = drafts()
    choices = [f"chosen={offered['readers']}"]
    choices += [f"to={recipient.id}" for recipient in offered["draft"].manner.recipients]
    choices += [f"points={point.fact.id}" for point in note().points]
    return "&".join(choices)
