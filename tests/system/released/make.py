"""Writes what a release's users have stored: a data folder with their own policy files, and two backups.

Run it once for a release, from a checkout of that release: `python PATH/make.py EMPTY_FOLDER`. Then run `gunzip` on the
two backups, since they pack smaller so, and `tar -cJf tests/system/released/VERSION.tar.xz -C EMPTY_FOLDER .`.
Never make an archive again. `0.2.0.tar.xz` is from commit b98ec38.
"""

import json
import os
import shutil
import sys
from pathlib import Path

TARGET = Path(sys.argv[1]).resolve()
HOME = TARGET / "home"
os.environ |= {"REMY_HOME": str(HOME), "DJANGO_SETTINGS_MODULE": "remy.settings"}

import django  # noqa: E402

django.setup()

from datetime import date, time  # noqa: E402

from django.contrib.auth.models import User  # noqa: E402
from django.db import connection  # noqa: E402

from memory import service  # noqa: E402
from policies import files, publishing  # noqa: E402
from policies.loading import record_rulebook  # noqa: E402
from policies.rulebook import TITLES  # noqa: E402
from remy.accounts import move_book_and_cover  # noqa: E402
from remy.accounts.users import add_user  # noqa: E402
from remy.admin import schedules  # noqa: E402
from remy.configuration.versions import COMMAND_LINE  # noqa: E402
from remy.jobs.default_schedules import create_missing_schedules  # noqa: E402
from remy.models import Schedule  # noqa: E402
from remy.ops.migrate_at_start import prepare  # noqa: E402
from tests.databases import SQLite  # noqa: E402
from tests.support import CLIENTS, Bank, PlainJudge, Process, make_fact  # noqa: E402

STAFF = {
    "anna": ("Anna Berger", "advisor"),
    "otto": ("Otto Graf", "advisor"),
    "colin": ("Colin Kern", "compliance"),
    "sina": ("Sina Roth", "security"),
}
BOOK = [
    CLIENTS[0] | {"tax_residence": "Switzerland", "managed_assets": "CHF 5,000,000", "date_of_birth": "1961-04-21"},
    CLIENTS[1],
    {"client_id": "C-3", "name": "Paul Wyss", "advisor": "anna", "email": "paul@wyss.example"},
    {"client_id": "C-4", "name": "Edith Tanner", "advisor": "anna", "email": "edith@tanner.example"},
    {"client_id": "C-5", "name": "Bruno Egli", "advisor": "anna", "email": "bruno@egli.example"},
]
LISTING = "id,schema,name,aliases,birth_date,countries,sanctions,dataset\n1,Person,Julia Senn,,,,P,L\n"
remy = Process(HOME, SQLite(HOME))


def set_up() -> Bank:
    prepare()
    for username, (name, role) in STAFF.items():
        add_user(username, name=name, email=f"{username}@bank.example", role=role, password="correct horse")
    record_rulebook()
    for name in TITLES:
        text = files.shipped(name).replace("Review after days: 14", "Review after days: 21")
        text = (
            text.replace("\n\n", "\n\nThis is the bank's own copy.\n\n", 1) if name != "SKILL" else f"{text}\nOurs.\n"
        )
        publishing.submit(name, text, base=publishing.in_force(name).number, author="colin", reason="Adopted")
    create_missing_schedules()
    own = Schedule.objects.get(job="refresh", advisor__username="anna")
    own.at, own.zone = time(4, 30), "Asia/Singapore"
    schedules.set_own(own, by=COMMAND_LINE)
    schedules.pause(Schedule.objects.get(job="refresh", advisor__username="otto"), paused=True, by=COMMAND_LINE)

    bank = Bank(HOME, User.objects.get(username="anna"))
    bank.export("clients", BOOK)
    bank.export("documents", [{"client_id": "C-1", "document": "Passport", "expiry_date": "2026-12-01"}])
    bank.put("lists/list.csv", LISTING)
    return bank


def live(bank: Bank) -> None:
    for mail in ("I plan to retire in 2030.", "I am passionate about falconry.", "I play golf every Sunday."):
        bank.answer("add", *bank.night(mail))
    bank.answer("decline", *bank.night("I collect old wristwatches.", on="2026-03-03"))
    bank.accept(
        make_fact("connections", "Edith Tanner: neighbour", kind="web"),
        make_fact("stated-goals", "Buy the Kestrelhof estate", kind="web"),
    )
    bank.night("I now plan to retire in 2032.", on="2026-03-09")
    bank.night("Markus rang. He wants to buy a flat in Locarno for CHF 900,000.", sender="desk@bank.example")
    bank.say("He plays the cello every evening.")
    bank.brief()
    bank.monitor("screening")


def remove(bank: Bank) -> None:
    anna, otto, colin, sina = (User.objects.get(username=name) for name in STAFF)
    [golf] = bank.facts(words__contains="golf")
    service.forget(anna, "C-1", golf.id, reason="He asked for it", judge=PlainJudge())
    [falconry] = bank.facts(words__contains="falconry")
    service.purge(colin, "C-1", [falconry.id], reference="Case 2", words=["Kestrelhof"])
    service.erase(sina, service.request_erasure(colin, "C-4", names=[], reference="DSR-7").id)
    service.set_hold(colin, "C-2", held=True, reference="Court 11")
    service.hand_over(anna, "C-3", otto)
    service.archive(colin, "C-5", archived=True, reference="Dormant")
    move_book_and_cover.grant_cover(otto, anna, date(2098, 7, 1), date(2098, 7, 14), by=otto)
    move_book_and_cover.finish_jobs()


def note_what_users_see() -> None:
    seen = {
        user: {what: remy(what, "--user", user, "--json") for what in ("facts", "cards")} for user in ("anna", "otto")
    }
    (TARGET / "seen.json").write_text(json.dumps(seen, indent=1))


bank = set_up()
live(bank)
remy("backup", TARGET / "before-removals.tar.gz")
remove(bank)
note_what_users_see()
remy("backup", TARGET / "backup.tar.gz")
remy("verify")
connection.close()
shutil.rmtree(HOME / "locks")
(HOME / "secret-key").unlink()
