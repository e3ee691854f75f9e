"""An invented bank, written through the write service. A stand-in reads its text, or building it would take a day."""

import csv
from datetime import date, timedelta
from email.utils import format_datetime
from random import Random
from unittest.mock import patch

from django.conf import settings
from django.contrib.auth.models import User
from django.utils import timezone

from memory import service
from memory.check.judge import ReaderUnavailable
from memory.check.question import seal_of
from memory.facts.fact import Source
from memory.mining.register_rows import register
from memory.models import Appointment, Client
from memory.models.contents import FactRow, QuestionRow
from memory.reading.reader import Reader
from memory.reading.statements import Reading
from memory.text.digests_and_ids import digest
from memory.text.values import When
from policies.loading import rulebook
from remy.accounts.users import add_user
from remy.jobs.runner import run_now
from tests.support import Inbox, make_fact

words = str.split
BOOK, FACTS = 300, 50
GIVEN = words(
    "Anna Beat Carla Dario Elena Felix Gina Hugo Ines Jonas Karin Luis Mara Noah Olga Peter Rita Silvan Tina Urs"
)
SYLLABLES = words("ba ber bo da den fel gar ha hof ka lin ma mer no ri ro sa stein ta ther wal wy zu")
THINGS = words("sailing golf opera chalet vineyard painting pension mortgage studio foundation boat watches gold bonds")
PLACES = words("Zurich Geneva Lugano Basel Arosa Zermatt London Lisbon Milan Paris Munich Vienna Ascona Gstaad")
SAID = ["interests", "held-away-assets", "stated-goals", "family", "investment-preferences", "career", "next-steps"]


class StandIn(Reader):
    """Finds no statement, drops nothing and takes every fact for a new one."""

    def read(self, item):
        return Reading()

    def redact(self, text, *, is_title=False, by_sentence=False):
        return text

    def compare(self, new, known):
        return []

    def vectors_of(self, facts):
        raise ReaderUnavailable("the stand-in has no encoder")

    read_ahead = screen_ahead = encode_ahead = compare_ahead = lambda self, things: None
    done_claims_in = lambda self, text: []  # noqa: E731


def quick_refresh(advisor):
    with patch("remy.jobs.runner.Reader", StandIn):
        run = run_now(advisor)
    assert run.state == "complete", run.sources
    return run


def advisor_of(book):
    name = f"advisor{book}"
    known = User.objects.filter(username=name).first()
    return known or add_user(name, name=f"Robin Book{book}", email=f"{name}@bank.example", role="advisor")


def client_row(number, book):
    random = Random(number)
    name = f"{random.choice(GIVEN)} {''.join(random.choices(SYLLABLES, k=3)).title()}"
    return {
        "client_id": f"C{number:05}",
        "name": name,
        "advisor": f"advisor{book}",
        "email": f"c{number}@client.example",
        "lifecycle_stage": "active",
        "date_of_birth": date(1940, 1, 1) + timedelta(random.randrange(20_000)),
        "nationality": "Switzerland",
        "tax_residence": "Switzerland",
        "language": "English",
        "segment": "Private clients",
        "managed_assets": f"CHF {random.randrange(10**6, 10**7)}",
    }


def write_exports(rows):
    """With a passport, a member of the household and two bands for each. One in fifty has something to watch."""
    inbox, today = Inbox(settings.REMY_HOME), timezone.localdate()
    ids = [(row["client_id"], int(row["client_id"][1:]) % 50 == 0) for row in rows]
    inbox.export("clients", rows)
    inbox.export(
        "household",
        [{"client_id": r["client_id"], "name": f"Sam {r['name'].split()[1]}", "role": "spouse"} for r in rows],
    )
    passports = ((key, today + timedelta(30) if watch else date(2035, 1, 1)) for key, watch in ids)
    inbox.export(
        "documents", [{"client_id": key, "document": "Passport", "expiry_date": day} for key, day in passports]
    )
    bands = (
        {"client_id": key, "asset_class": name, "band_min": 40, "band_max": 60, "weight": 65 if watch else 50}
        for key, watch in ids
        for name in ("Equities", "Bonds")
    )
    inbox.export("bands", list(bands))


def read_clients():
    with (settings.REMY_HOME / "inbox/core/clients.csv").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def statement(random, field=None, days_ago=None):
    field, day = field or random.choice(SAID), timezone.localdate() - timedelta(days_ago or random.randrange(20, 300))
    text = f"{random.choice(THINGS).title()} in {random.choice(PLACES)}, number {random.randrange(10**6)}"
    more = {"amount": f"CHF {random.randrange(10, 900)},000"} if field == "held-away-assets" else {}
    return make_fact(field, text, on=day, quote=f"As I said when we met, there is the matter of our {text}.", **more)


def contacts(random, count):
    days = (timezone.localdate() - timedelta(random.randrange(1, 900)) for _ in range(count))
    sources = (Source(kind="email", ref=f"<{random.random()}@client.example>", date=day) for day in days)
    schema = rulebook().schema
    return [
        row for source in sources for row in register(schema, source, source.ref, f"About the {random.choice(THINGS)}")
    ]


def live_through(client, random, *, said, mails):
    """What the client has said, confirmed by the advisor, and the mails that went back and forth."""
    judge, facts = StandIn(rulebook()), [statement(random) for _ in range(said)]
    service.record_facts(client.id, facts + contacts(random, mails), judge=judge)
    by_id = {fact.id: fact for fact in facts}
    questions = [row.question for row in QuestionRow.objects.filter(client=client, state="open", new__in=by_id)]
    replies = [service.Reply(one.id, "add", seal_of(one, by_id[one.new], None)) for one in questions]
    service.answer(client.advisor, client.id, replies, judge=judge)


def build(size, say):
    """It goes on where an earlier build stopped. Each book has 30 open cards, and three meetings today."""
    books = -(-size // BOOK)
    advisors = [advisor_of(book) for book in range(books)]
    if Client.objects.count() < size:
        write_exports([client_row(number, number // BOOK) for number in range(size)])
    for book, advisor in enumerate(advisors):
        if Appointment.objects.filter(advisor=advisor).exists():
            continue
        say(f"Building book {book + 1} of {books}")
        quick_refresh(advisor)
        clients, random = (
            list(Client.objects.filter(advisor=advisor).select_related("advisor").order_by("pk")),
            Random(book),
        )
        for n, client in enumerate(clients):
            if (lacking := FACTS - FactRow.objects.filter(client=client, until=None).count()) > 0:
                live_through(client, random, said=lacking // 2, mails=lacking - lacking // 2)
            if n % 10 == 0:
                service.record_facts(client.id, [statement(random, "interests", 1)], judge=StandIn(rulebook()))
        for client in clients[:3]:
            times = {"starts": timezone.now(), "ends": timezone.now(), "all_day": False, "cancelled": False}
            Appointment.objects.create(
                advisor=advisor, client=client, identity=digest(client), revision=0, recorded=True, **times
            )
    Appointment.objects.update(starts=timezone.now(), ends=timezone.now())
    return advisors


def new_book(size):
    """An advisor whose clients are in the exports, and not yet in Remy."""
    rows = read_clients()
    advisor = advisor_of(book := 1000 + len(rows))
    ours = [client_row(number, book) for number in range(len(rows), len(rows) + size)]
    write_exports(rows + ours)
    return advisor, ours


def give_tasks(advisor, *, each):
    """Gives each client open tasks, due between half a year ago and half a year from now. The advisor owes half."""
    random = Random(0)
    today = timezone.localdate()
    for client in Client.objects.filter(advisor=advisor):
        tasks = []
        for _ in range(each):
            cells = {"owner": random.choice([advisor.get_full_name(), client.name]), "state": "open"}
            due = When.of(today + timedelta(random.randrange(-180, 180)))
            tasks.append(statement(random, "next-steps").but(cells=cells, due=due))
        service.record_facts(client.id, tasks, judge=StandIn(rulebook()))


def write_calls(rows, *, each):
    """Exports calls with each of these clients, on days of the last three years."""
    random = Random(0)
    calls = []
    for row in rows:
        for days in random.sample(range(1, 1000), each):
            day = timezone.localdate() - timedelta(days)
            calls.append({"client_id": row["client_id"], "date": day, "channel": "phone", "subject": "Review"})
    Inbox(settings.REMY_HOME).export("interactions", calls)


def deliver(advisor, clients, count, bodies=("Thank you for your letter.",)):
    random, inbox = Random(count), Inbox(settings.REMY_HOME)
    for n in range(count):
        client, at = random.choice(clients), timezone.now() - timedelta(minutes=30 * (count - n))
        head = f"From: {client['name']} <{client['email']}>\nTo: {advisor.email}\nDate: {format_datetime(at)}\n"
        head += f"Message-ID: <{advisor}-{count}-{n}@client.example>\nSubject: About the {random.choice(THINGS)}\n"
        inbox.put(f"{advisor}/{count}-{n // 1000}/{n}.eml", f"{head}\n{random.choice(bodies)}\n")
