"""A small book at two moments, and the writes that the faults interrupt."""

import shutil
from pathlib import Path
from typing import NamedTuple

from tests.system.faults.memories import verified
from tests.system.faults.nursery import move_to, run_here

REFRESH = ("refresh", "--user", "anna", "--json")
MEETING = """BEGIN:VCALENDAR
VERSION:2.0
BEGIN:VEVENT
UID:review@bank.example
DTSTART:20260220T090000Z
DTEND:20260220T100000Z
SUMMARY:Portfolio review
ATTENDEE;CN=Markus Frei:mailto:markus@frei.example
END:VEVENT
END:VCALENDAR
"""


class Write(NamedTuple):
    template: Path  # the data folder to start from
    args: tuple
    before: dict
    after: dict  # an undisturbed run, with the real encoder

    def set_up(self, home):
        for path in sorted(home.rglob("*"), reverse=True):
            if not path.is_mount():
                path.rmdir() if path.is_dir() else path.unlink()
        return shutil.copytree(self.template, home, dirs_exist_ok=True)


def deliver(home):
    from tests.support import CLIENTS, Inbox

    for name in ("anna", "otto"):
        person = ("--name", f"{name.title()} Berger", "--email", f"{name}@bank.example")
        assert run_here(home, "adduser", name, *person, "--role", "advisor").status == 0
    inbox = Inbox(home)
    namesake = {"client_id": "C-3", "name": "Julia Senn", "advisor": "anna", "email": "j.senn@other.example"}
    inbox.export("clients", [CLIENTS[0] | {"tax_residence": "Switzerland"}, CLIENTS[1], namesake])
    inbox.mail("I plan to retire in 2030. I have taken up golf.", on="2026-03-02")
    inbox.mail("I now plan to retire in 2034.", on="2026-03-09")
    inbox.mail("I was diagnosed with diabetes last month. We own a chalet in Verbier worth CHF 2.4 million.")
    inbox.mail("Julia Senn has bought a flat in Lugano for CHF 900,000.", sender="Urs Moser <urs@notary.example>")
    inbox.put("anna/calendar.ics", MEETING)


def writes_in(folder):
    from tests.support import Inbox

    def rehearsed(name, *args):
        before = verified(home)
        move_to(home)  # which closes the database
        template = shutil.copytree(home, folder / name)
        outcome = run_here(home, *args)
        assert outcome.status == 0, outcome
        return Write(template, args, before, verified(home))

    deliver(home := folder / "home")
    writes = {"refresh": rehearsed("refresh", *REFRESH)}
    Inbox(home).mail("We bought a sailing boat for CHF 180,000.", on="2026-03-16")
    writes["mail"] = rehearsed("mail", *REFRESH)
    [card] = [card for card in run_here(home, "cards", *REFRESH[1:]).json if "180,000" in str(card)]
    writes["answer"] = rehearsed("answer", "answer", *REFRESH[1:], "--with", "add", card["id"])
    writes["handover"] = rehearsed("handover", "handover", *REFRESH[1:], "--client", "C-1", "--to", "otto")
    return writes
