"""Fifty advisors at work through gunicorn, while a refresh with the real model mines mail."""

import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import httpx2
import yaml
from django.conf import settings

from memory.access import book_of
from tests.benchmarks.speed import bank
from tests.benchmarks.speed.figures import browser_of, p95
from tests.support import free_port

SESSIONS, SECONDS, THINKING = 50, 120, (2, 6)


def at_work(advisors):
    miner, rows = bank.new_book(30)
    bank.quick_refresh(miner)
    book = yaml.safe_load((Path(__file__).parents[2] / "books/sixth/book.yaml").read_bytes())
    bank.deliver(miner, rows, 5000, [item["body"] for item in book["items"] if item["kind"] == "email"])
    people = [advisors[n % len(advisors)] for n in range(SESSIONS)]
    desks = [(browser_of(one).cookies["sessionid"].value, [c.id for c in book_of(one)]) for one in people]
    address, env = f"127.0.0.1:{free_port()}", os.environ | {"REMY_HOME": str(settings.REMY_HOME)}
    server = subprocess.Popen(
        [sys.executable, "-m", "gunicorn", "-c", "python:remy.gunicorn", "-b", address, "--log-level", "error"], env=env
    )
    refresh = subprocess.Popen([sys.executable, "-m", "remy", "refresh", "--user", miner.username, "--json"], env=env)
    try:
        time.sleep(15)
        half_time = time.perf_counter() + SECONDS / 2
        with ThreadPoolExecutor(SESSIONS) as pool:
            sessions = pool.map(lambda n: work(address, *desks[n], Random(n)), range(SESSIONS))
            results = [one for session in sessions for one in session]
        assert refresh.poll() is None, "the refresh ended before the advisors did"
    finally:
        for process in (server, refresh):
            process.terminate()
            process.wait()
    yield "50 advisors during a refresh, requests", len(results)
    yield "50 advisors during a refresh, errors", sum(not ok for *_, ok in results)
    # The exports are newer than these advisors' last refresh, so in the first minute each web process parses them.
    yield "50 advisors, first minute, 95% within ms", p95([took for at, took, _ in results if at < half_time])
    yield "50 advisors, second minute, 95% within ms", p95([took for at, took, _ in results if at >= half_time])


def work(address, session, clients, random):
    """Each opens the dashboard, answers its card, searches, and opens pages and briefs, with a pause after each."""
    results, end = [], time.monotonic() + SECONDS
    proxy = {"Connection": "close"}  # as nginx does, one connection for each request
    with httpx2.Client(base_url=f"http://{address}", cookies={"sessionid": session}, headers=proxy, timeout=60) as web:

        def ask(path, **data):
            time.sleep(random.uniform(*THINKING))
            headers = {"X-CSRFToken": web.cookies.get("csrftoken", ""), "HX-Request": "true"} if data else {}
            began = time.perf_counter()
            response = web.request("POST" if data else "GET", path, data=data, headers=headers, follow_redirects=True)
            results.append((began, 1000 * (time.perf_counter() - began), response.status_code == 200))
            return response.text

        time.sleep(random.uniform(0, THINKING[1]))
        while time.monotonic() < end:
            page = ask("/today/")
            if card := re.search(r'action="(/cards/\w+/answer/)".*?name="seen" value="(\w+)"', page, re.DOTALL):
                ask(card[1], option="add", seen=card[2])
            ask("/search/", text=random.choice(bank.THINGS))
            ask(f"/clients/{random.choice(clients)}/")
            ask(f"/briefs/{random.choice(clients)}/")
    return results
