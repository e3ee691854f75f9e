"""Fifty advisors at work through gunicorn, while a refresh with the real model mines mail."""

import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import yaml

from memory.access import book_of
from tests.benchmarks.speed import bank
from tests.benchmarks.speed.figures import p95
from tests.benchmarks.speed.screens import FIRST_CARD
from tests.benchmarks.speed.server import Visitor, gunicorn, running

SESSIONS = 50
THINKING = (2, 6)  # seconds before each request
HEAD_START = 10  # seconds from the start of the server and the refresh to the first request
MAILS_A_SECOND = 60  # more than the refresh can mine, so that it outlasts the advisors


def at_work(advisors, seconds):
    """The exports are newer than these advisors' last refresh, so each brief syncs its client."""
    miner, rows = bank.new_book(30)
    bank.quick_refresh(miner)
    book = yaml.safe_load((Path(__file__).parents[2] / "books/sixth/book.yaml").read_bytes())
    bodies = [item["body"] for item in book["items"] if item["kind"] == "email"]
    bank.deliver(miner, rows, MAILS_A_SECOND * (HEAD_START + seconds), bodies)

    with gunicorn() as address, running("remy", "refresh", "--user", miner.username, "--json") as refresh:
        first_request = time.perf_counter() + HEAD_START
        desks = []
        for number in range(SESSIONS):
            advisor = advisors[number % len(advisors)]
            client_ids = list(book_of(advisor).values_list("pk", flat=True))
            desks.append((Visitor(address, advisor), client_ids, Random(number)))
        time.sleep(max(first_request - time.perf_counter(), 0))
        end = time.perf_counter() + seconds
        with ThreadPoolExecutor(SESSIONS) as pool:
            list(pool.map(lambda desk: work(*desk, end), desks))
        assert refresh.poll() is None, "the refresh ended before the advisors did"

    timings = [timing for visitor, *_ in desks for timing in visitor.timings]
    yield "50 advisors during a refresh, requests", len(timings)
    yield "50 advisors during a refresh, errors", sum(not timing.is_ok for timing in timings)
    groups = defaultdict(list)
    for timing in timings:
        groups["first half" if timing.began < end - seconds / 2 else "second half"].append(timing.milliseconds)
        groups[timing.path.split("/")[1]].append(timing.milliseconds)
    for name in sorted(groups):
        yield f"50 advisors, {name}, 95% within ms", p95(groups[name])


def work(visitor, client_ids, random, end):
    """Opens the dashboard, answers its card, searches, and opens pages and briefs, with a pause before each."""

    def ask(path, **data):
        pause = random.uniform(*THINKING)
        if time.perf_counter() + pause > end:
            time.sleep(max(end - time.perf_counter(), 0))
            return ""
        time.sleep(pause)
        return visitor.ask(path, **data)

    time.sleep(random.uniform(0, THINKING[1]))
    while time.perf_counter() < end:
        page = ask("/today/")
        if card := FIRST_CARD.search(page):
            ask(card[1], option="add", seen=card[2])
        ask("/search/", text=random.choice(bank.THINGS))
        ask(f"/clients/{random.choice(client_ids)}/")
        ask(f"/briefs/{random.choice(client_ids)}/")
