"""Each function measures some figures on a bank that is built."""

import os
import re
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median, quantiles
from unittest.mock import patch

import django
from django.conf import settings
from django.db import connection
from django.test import Client as Browser
from django.test.utils import CaptureQueriesContext

from cards.card import open_cards
from cards.save_answer import give_answer
from memory import service
from memory.access import book_of
from memory.models import Client
from memory.models.contents import FactRow
from memory.queries.search import search_as
from memory.queries.typed.running import ask
from memory.reading.reader import Reader
from policies.loading import rulebook
from remy.jobs.runner import run_now
from remy.models import SyncedExport
from remy.ops.exports_ahead import ExportWatcher
from remy.ops.warm_up import calm_garbage_collector
from remy.sources.core import csv_and_xlsx
from tests.benchmarks.speed import bank

ROUNDS = 100


def timed(work, *args, **kwargs):
    began = time.perf_counter()
    work(*args, **kwargs)
    return 1000 * (time.perf_counter() - began)


def p95(times):
    return quantiles(times, n=20)[-1]


def browser_of(advisor):
    browser = Browser(SERVER_NAME="localhost")
    browser.force_login(advisor)
    return browser


def answering(advisor, clients):
    """The median, from the card's id to the files."""
    random, facts = Random(), set()
    for client in clients:
        fact = bank.statement(random, random.choice(bank.SAID[:-1]), 1)
        service.record_facts(client.id, [fact], judge=bank.StandIn(rulebook()))
        facts.add(fact.id)
    cards = [card for card in open_cards(advisor) if card.new.id in facts]
    return median(timed(give_answer, advisor, card.id, "add", seen=card.seal) for card in cards)


def opening(browser, addresses):
    """The time within which 95% answer, the median, and the range of the number of queries."""

    def get(address):
        assert browser.get(address, follow=True).status_code == 200

    counts = set()
    get(addresses[0])
    calm_garbage_collector()  # as a web process does
    for address in addresses[:10]:
        with CaptureQueriesContext(connection) as queries:
            get(address)
        counts.add(len(queries))
    times = [timed(get, address) for address in addresses]
    return p95(times), median(times), "–".join(map(str, dict.fromkeys([min(counts), max(counts)])))


def the_day(advisor):
    clients, random, browser = list(book_of(advisor).order_by("pk"))[:ROUNDS], Random(0), browser_of(advisor)
    yield "Answering a card, median ms", answering(advisor, clients)
    words = [*bank.THINGS, *bank.PLACES, "nowhere", *(client.name.split()[1] for client in clients[:10])]
    texts = [" ".join(random.sample(words, random.randint(1, 2))) for _ in range(ROUNDS)]
    yield "Search in one book, median ms", median(timed(search_as, advisor, text) for text in texts)
    pages = ["", "relationship/", "balance-sheet/", "commitments/", "in-flight/"]
    screens = {
        "Dashboard": ["/today/"] * ROUNDS,
        "Client page": [f"/clients/{client.id}/{pages[n % 5]}" for n, client in enumerate(clients)],
        "Brief with its live read": [f"/briefs/{client.id}/" for client in clients],
    }
    yield from first_briefs(advisor, browser, clients[0])
    for name, addresses in screens.items():
        slow, _, queries = opening(browser, addresses)
        yield f"{name}, 95% within ms", slow
        yield f"{name}, queries", queries
    yield from list_figures(browser, "Client list")


def first_briefs(advisor, browser, client):
    """Times a brief on new exports: at once, after the web process's next look at them, and after a refresh."""
    address = f"/briefs/{client.id}/"
    browser.get(address)
    for when in ("at once", "once parsed ahead", "after a refresh"):
        bank.write_exports(bank.read_clients())
        if when == "after a refresh":
            bank.quick_refresh(advisor)
        csv_and_xlsx._parse.cache_clear()
        if when == "once parsed ahead":
            ExportWatcher().look()
        yield f"The first brief on new exports, {when}, ms", timed(browser.get, address, follow=True)


def many_cards(count):
    """Times an answer, the dashboard and the brief of a new book, whose one client has so many open cards."""
    advisor, _ = bank.new_book(1)
    bank.quick_refresh(advisor)
    client = Client.objects.get(advisor=advisor)
    random = Random(count)
    facts = [bank.statement(random, random.choice(bank.SAID[:-1])) for _ in range(count)]
    service.record_facts(client.id, facts, judge=bank.StandIn(rulebook()))
    yield "Many cards: answering one, median ms", answering(advisor, [client] * 10)
    browser = browser_of(advisor)
    for name, address in (("Dashboard", "/today/"), ("Brief", f"/briefs/{client.id}/")):
        yield f"Many cards: {name}, median ms", median(timed(browser.get, address, follow=True) for _ in range(5))


def many_tasks(count):
    """Times the Tasks page and the dashboard of a new book, in which each client has ten open tasks."""
    advisor, _ = bank.new_book(count // 10)
    bank.quick_refresh(advisor)
    bank.give_tasks(advisor, each=10)
    browser = browser_of(advisor)
    for name, address in (("Tasks page", "/tasks/"), ("Dashboard", "/today/")):
        yield f"Many tasks: {name}, processor ms", processor_time(browser, address)


def processor_time(browser, address):
    """Returns the median milliseconds of 30 requests, without the time that other processes take."""
    assert browser.get(address).status_code == 200
    calm_garbage_collector()
    times = []
    for _ in range(30):
        began = time.process_time()
        browser.get(address)
        times.append(1000 * (time.process_time() - began))
    return median(times)


def a_long_list(size):
    """Times the client list of a new book, in which each client has had five calls."""
    advisor, rows = bank.new_book(size)
    bank.write_calls(rows, each=5)
    bank.quick_refresh(advisor)
    yield from list_figures(browser_of(advisor), "Long list")


def list_figures(browser, title):
    views = {
        "by name": "",
        "longest without contact": "?show=contact",
        "needing attention": "?show=attention",
        "over CHF 5m": '?query={"filters":[{"fields":["managed-assets"],"currency":"CHF","min_amount":5000000}]}',
    }
    for name, address in views.items():
        _, usual, queries = opening(browser, [f"/clients/{address}"] * 10)
        yield f"{title} {name}, median ms", usual
        yield f"{title} {name}, queries", queries
    yield f"{title} exported, median ms", median(timed(browser.post, "/export/clients/") for _ in range(3))


def peak_memory():
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) // 1000


def mining(advisor):
    """The seconds, and the megabytes beyond those that the sync has taken."""
    with patch("remy.jobs.refresh.mine_sources"):
        bank.quick_refresh(advisor)
    before = peak_memory()
    return timed(bank.quick_refresh, advisor) / 1000, peak_memory() - before


def the_night(size, mails):
    """A new book's first sync, with the real reader, and later a night on which only the exports' date has changed."""
    advisor, rows = bank.new_book(size)
    yield "First sync of a book, s", timed(run_now, advisor) / 1000
    assert book_of(advisor).count() == size
    bank.deliver(advisor, rows, mails)
    with ProcessPoolExecutor(1, get_context("spawn"), django.setup) as fresh:
        seconds, megabytes = fresh.submit(mining, advisor).result()
    yield "Mining its mails without the model, s", seconds
    yield "Mining its mails, added memory, MB", megabytes
    yesterday = time.time() - 86400
    for path in (settings.REMY_HOME / "inbox/core").iterdir():
        os.utime(path, (yesterday, yesterday))
    SyncedExport.objects.all().delete()
    bank.quick_refresh(advisor)
    bank.write_exports(bank.read_clients())
    yield "A quiet night, s", timed(run_now, advisor) / 1000


def a_long_history(facts):
    """One client, whose record is mostly mails and values that have changed."""
    advisor, _ = bank.new_book(1)
    bank.quick_refresh(advisor)
    client, random = Client.objects.get(advisor=advisor), Random(facts)
    bank.live_through(client, random, said=20, mails=0)
    while FactRow.objects.filter(client=client, until=None).count() < facts:
        service.record_facts(client.id, bank.contacts(random, 8), judge=bank.StandIn(rulebook()))
        for n in range(2):
            value = bank.make_fact("managed-assets", f"CHF {random.randrange(10**7)}", kind="core")
            rows = service.Rows(value.date + timedelta(n), {"managed-assets": [value]})
            service.sync_client(
                service.CoreRecord(client.id, client.name, None, {"clients": rows}), judge=bank.StandIn(rulebook())
            )
    yield "One long history: answering a card, median ms", answering(advisor, [client] * 20)
    pages = [f"/clients/{client.id}/{page}" for page in ("", "commitments/", "balance-sheet/", "changes/")] * 10
    yield "One long history: a page, median ms", opening(browser_of(advisor), pages)[1]


def questions(advisor):
    """Times answers in one book. The first search by meaning encodes the facts, and a later one finds them encoded."""
    pinned = book_of(advisor).order_by("pk").first()
    ask(advisor, "Hello?", pinned)  # loads the models
    reader = Reader(rulebook())
    while service.store_vectors(book_of(advisor), reader.rules.schema, reader.vectors_of):  # as a refresh would
        pass
    asked = {
        "of one client, by meaning": ("Does he have a chalet?", book_of(advisor).order_by("pk").last()),
        "of the book, by meaning, without an answer": ("Who keeps horses?", None),
        "of the book, by meaning": ("Who is into sailing?", None),
        "of the book, a ranking": ("My ten largest clients", None),
        "of the book, a total": ("Total held-away assets", None),
        "of the book, last contact": ("Whom have I not contacted for six months?", None),
        "of the book, tasks": ("What do I owe this week?", None),
    }
    for name, (question, client) in asked.items():
        yield f"A question {name}: first, ms", timed(ask, advisor, question, client)
        yield f"A question {name}: later, ms", median(timed(ask, advisor, question, client) for _ in range(5))
