"""The cast and props that the tests share."""

import csv
import itertools
import json
import os
import re
import socket
import subprocess
import sys
from datetime import date, datetime
from email.message import EmailMessage
from email.utils import format_datetime
from pathlib import Path

from django.conf import settings

from cards.card import open_cards
from cards.chat.handle_message import say
from cards.chat.history import exchanges
from cards.save_answer import give_answer
from memory import service
from memory.briefs.sections import compose
from memory.check.question import seal_of_fact
from memory.check.six_questions import Match
from memory.facts.fact import Fact, Source
from memory.models import Client
from memory.queries.facts import facts_of
from memory.text.markers import NOT_STORED
from policies.files import SHIPPED
from policies.loading import rulebook
from remy.jobs.runner import run_now
from remy.models import Connection
from remy.views.briefs_and_letters import prepare_brief
from tests.databases import database_for

ROOT = Path(__file__).parent.parent
MARKUS = "Markus Frei <markus@frei.example>"
ANNA = "Anna Berger <anna@bank.example>"
CLIENTS = [
    {"client_id": "C-1", "name": "Markus Frei", "advisor": "anna", "email": "markus@frei.example"},
    {"client_id": "C-2", "name": "Julia Senn", "advisor": "anna", "email": "julia@senn.example"},
]
ORIGINS = {"core": "core-sync", "chat": "advisor-entered", "web": "external-live"}
serial = itertools.count(1)


class PlainJudge:
    """Stands in for the model in tests of the rules: a fact reads "subject: value", and "illness" is excluded."""

    def redact(self, text):
        return NOT_STORED if "illness" in text else text

    def compare(self, new, known):
        rivals = [fact for fact in known if fact.text.split(":")[0] == new.text.split(":")[0]]
        return [Match("same" if fact.value[:3] == new.value[:3] else "different", fact) for fact in rivals]


def make_fact(field, text, *, kind="email", on=date(2026, 3, 2), **more):
    quote = more.pop("quote", "")
    declared = rulebook().schema.fields[field]
    source = Source(kind=kind, ref=f"{kind}-{next(serial)}", date=on, quote=quote)
    values = {"page": declared.page, "topic": declared.topic, "field": field, "text": text, "date": on, "learned": on}
    values |= {"basis": "client-stated", "origin": ORIGINS.get(kind, "source-file"), "sources": (source,)}
    return Fact(**values | more)


class Inbox:
    def __init__(self, home):
        self.home = home

    def put(self, name, content):
        path = self.home / "inbox" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def export(self, name, rows):
        path = self.put(f"core/{name}.csv", "")
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list({column: None for row in rows for column in row}))
            writer.writeheader()
            writer.writerows(rows)
        return path

    def export_clients(self, **of_markus):
        return self.export("clients", [CLIENTS[0] | {"tax_residence": "Switzerland"} | of_markus, CLIENTS[1]])

    def mail(self, body, *, sender=MARKUS, to=ANNA, subject="Hello", on="2026-03-02", attach=None):
        n, mail = next(serial), EmailMessage()
        mail["From"], mail["To"], mail["Subject"], mail["Message-ID"] = sender, to, subject, f"<m{n}@test.example>"
        mail["Date"] = format_datetime(datetime.fromisoformat(f"{on}T09:00+01:00"))
        mail.set_content(body)
        for name, text in (attach or {}).items():
            mail.add_attachment(text, filename=name)
        return self.put(f"anna/m{n}.eml", mail.as_bytes())

    def override(self, name, old, new):
        """Saves the bank's own copy of a policy, with one passage changed."""
        path = self.home / "kb" / "client-wiki-policies" / "policies" / name
        text = (path if path.exists() else SHIPPED / "policies" / name).read_text(encoding="utf-8")
        assert old in text
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.replace(old, new), encoding="utf-8")

    def path(self, page, client="C-1", advisor="anna"):
        return self.home / "kb" / "home" / advisor / "clients" / client / f"{page}.md"

    def page(self, *args, **kwargs):
        return self.path(*args, **kwargs).read_text(encoding="utf-8")

    def files(self):
        return {path: path.read_bytes() for path in (self.home / "kb").rglob("*") if path.is_file()}

    def written(self):
        """As lower-case text, everything but the inbox."""
        paths = (path for path in self.home.rglob("*") if path.is_file() and self.home / "inbox" not in path.parents)
        return "\n".join(f"{path.name} {path.read_bytes().decode(errors='replace')}" for path in paths).lower()


class Bank(Inbox):
    """One advisor's bank, driven within the test's process."""

    def __init__(self, home, advisor):
        super().__init__(home)
        self.advisor = advisor

    def refresh(self, advisor=None, **options):
        return run_now(advisor or self.advisor, **options)

    def monitor(self, job):
        """The run, with what it told of its findings."""
        told = []
        run = run_now(self.advisor, job, tell=lambda client, words: told.append(words))
        run.told = told
        return run

    def record(self, *facts):
        return service.record_facts("C-1", facts, judge=PlainJudge()).tally

    def sync(self, **fields):
        values = {name.replace("_", "-"): value for name, value in fields.items()}
        facts = {name: [make_fact(name, text, kind="core")] if text else [] for name, text in values.items()}
        record = service.CoreRecord(
            "C-1", "Markus Frei", self.advisor, {"clients": service.Rows(date(2026, 3, 1), facts)}
        )
        return service.sync_client(record, judge=PlainJudge())

    def facts(self, client="C-1", **lookups):
        return facts_of(Client.objects.get(pk=client), **lookups)

    def mined(self, client="C-1", **lookups):
        """The facts that were read in prose."""
        return [fact for fact in self.facts(client, **lookups) if fact.source.quote]

    def standing(self, field):
        return {fact.text: " ".join([fact.status, *["disputed"] * fact.disputed]) for fact in self.facts(field=field)}

    def cards(self):
        return open_cards(self.advisor)

    def answer(self, option, card=None, **options):
        [card] = [card] if card else self.cards()
        return give_answer(self.advisor, card.id, option, seen=card.seal, **options)

    def edit(self, card, *changes):
        """Edits a card. Each of the changes makes one part."""
        parts = [service.Edit.of(card.new.but(**change)) for change in changes]
        return service.edit_card(self.advisor, "C-1", card.id, parts, seen=card.seal, judge=PlainJudge())

    def correct(self, fact, *changes):
        """Corrects a stored fact. Each of the changes makes one part."""
        parts = [service.Edit.of(fact.but(**change)) for change in changes]
        seen = seal_of_fact(fact)
        return service.correct_fact(self.advisor, "C-1", fact.id, parts, seen=seen, judge=PlainJudge())

    def connect(self, kind, url, secret, *, shared=False):
        """A live source, with its secret in the environment."""
        os.environ[name := f"REMY_SOURCE_{kind.upper()}"] = secret
        connection = Connection(kind=kind, url=url, secret_env=name, advisor=None if shared else self.advisor)
        connection.full_clean()
        connection.save()
        return connection

    def forget(self, fact):
        service.forget(self.advisor, "C-1", fact.id, reason="Asked for", judge=PlainJudge())

    def say(self, text, client="C-1"):
        """In chat. Returns the message with its reply."""
        pinned = Client.objects.get(pk=client) if client else None
        return exchanges(self.advisor, [say(self.advisor, text, pinned)])[0]

    def brief(self, client="C-1"):
        client = Client.objects.get(pk=client)
        return compose(client, prepare_brief(self.advisor, client), rulebook())

    def problems(self):
        return list(service.verify())

    def accept(self, *facts):
        self.record(*facts)
        for card in self.cards():
            self.answer("add", card)

    def night(self, *args, **kwargs):
        """Delivers a mail, runs the refresh, and returns the cards."""
        self.mail(*args, **kwargs)
        run = self.refresh()
        assert run.state == "complete", run.sources
        return self.cards()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def source(run, name):
    return next(source for source in run.sources if source["name"] == name)


class Process(Inbox):
    """A bank driven through `manage.py`, on a database of its own."""

    def __init__(self, home, database=None):
        super().__init__(home)
        self.database = database or database_for(home)
        self.env = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "DJANGO_SETTINGS_MODULE")}
        self.env |= {"REMY_HOME": str(home), "REMY_CACHE": str(settings.REMY_CACHE)} | self.database.env
        self.server = None

    def start(self, *args):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([sys.executable, ROOT / "manage.py", *args], env=self.env, process_group=0, **pipes)

    def __call__(self, *args, status=0):
        process = self.start(*args)
        out, err = process.communicate()
        assert process.returncode == status, err or out
        return json.loads(out) if "--json" in args else out + err

    def as_anna(self, command, *args, status=0):
        return self(command, "--user", "anna", "--json", *args, status=status)

    def script(self, code, *args):
        """Starts Python code with Django set up on this data folder."""
        setup = "import django, sys; django.setup()\nfrom tests.support import *\n"
        env = self.env | {"DJANGO_SETTINGS_MODULE": "remy.settings"}
        return subprocess.Popen([sys.executable, "-c", setup + code, *args], env=env, cwd=ROOT)

    def add_anna(self):
        self("adduser", "anna", "--name", "Anna Berger", "--email", "anna@bank.example", "--role", "advisor")

    def serve(self, command="serve"):
        self.server = self.start(command, "--port", "0")
        for line in self.server.stdout:
            if address := re.search(r"http://\S+/", line):
                return address[0]
        raise AssertionError(self.server.stderr.read())

    def stop(self):
        if self.server:
            self.server.terminate()
            self.server.communicate()
