"""Times each of an advisor's screens by the processor's clock, which other processes hardly disturb."""

import re
import time
from functools import partial
from random import Random
from statistics import median

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from memory import service
from memory.access import book_of
from memory.facts.fact import Source
from memory.mining.register_rows import register
from policies.loading import rulebook
from remy.api.tokens import issue
from remy.ops.warm_up import calm_garbage_collector
from tests.benchmarks.speed import bank
from tests.benchmarks.speed.figures import browser_of

ROUNDS = 10
FIRST_CARD = re.compile(r'action="(/cards/\w+/answer/)".*?name="seen" value="(\w+)"', re.DOTALL)


def every_screen(advisor):
    for name, request in requests_of(advisor).items():
        milliseconds, queries = cost_of(request)
        yield f"{name}, processor ms", milliseconds
        yield f"{name}, queries per request", queries


def cost_of(request):
    """Returns the median processor time of a request, and the number of its queries."""
    assert request().status_code == 200
    calm_garbage_collector()
    with CaptureQueriesContext(connection) as queries:
        request()
    count = len(queries)
    times = []
    for _ in range(ROUNDS):
        began = time.process_time()
        request()
        times.append(1000 * (time.process_time() - began))
    return median(times), count


def requests_of(advisor):
    """Returns a function for each screen, which asks for it as a browser or a tool does."""
    browser = browser_of(advisor)
    *_, visitor, client = book_of(advisor).order_by("pk")
    hold_meeting(visitor)
    addresses = {
        "Today": "/today/",
        "Waiting": "/waiting/",
        "All questions": "/questions/",
        "Answered": "/answered/",
        "Saved without asking": "/saved/",
        "Tasks": "/tasks/",
        "Overview": f"/clients/{client.id}/",
        "Balance sheet": f"/clients/{client.id}/balance-sheet/",
        "Relationship": f"/clients/{client.id}/relationship/",
        "Commitments": f"/clients/{client.id}/commitments/",
        "Changes": f"/clients/{client.id}/changes/",
        "Brief": f"/briefs/{client.id}/",
        "Meeting note": f"/notes/{visitor.id}/{timezone.localdate()}/",
    }
    requests = {name: partial(browser.get, address, follow=True) for name, address in addresses.items()}
    requests["Search page"] = partial(browser.post, "/search/", {"text": "chalet"})
    requests["Chat message"] = chatting(browser, client)

    _, secret = issue(advisor, "speed")
    for path in ("clients", "clients/{}", "clients/{}/facts", "clients/{}/pages/balance-sheet", "cards", "tasks"):
        address = f"/api/v1/{path.format(client.id)}"
        requests[f"API {path}"] = partial(browser.get, address, headers={"Authorization": f"Bearer {secret}"})
    requests["Save, and the next card"] = answering(browser, advisor)
    return requests


def chatting(browser, client):
    """Returns a function that asks a question. Like a browser, it names the earlier answers that it has."""
    question = {"text": "What do I owe them?", "client": client.id}

    def ask():
        response = browser.post("/chat/", question, headers={"HX-Request": "true"})
        question["answer_shown"] = re.findall(r'id="(answer-\w+)"', response.text)
        return response

    return ask


def hold_meeting(client):
    """Gives the client a meeting today, in which they said eight things."""
    random = Random(0)
    source = Source(kind="transcript", ref="meeting.vtt", date=timezone.localdate())
    facts = list(register(rulebook().schema, source, source.ref, "Annual review"))
    for field in (*bank.SAID, "interests"):
        facts.append(bank.statement(random, field).but(date=source.date, sources=(source,)))
    service.record_facts(client.id, facts, judge=bank.StandIn(rulebook()))


def answering(browser, advisor):
    """Returns a function that saves the first card of Today by htmx. As many new cards are raised as it will answer."""
    random = Random()
    for client in book_of(advisor).order_by("pk")[10 : 12 + ROUNDS]:
        service.record_facts(client.id, [bank.statement(random, "interests", 1)], judge=bank.StandIn(rulebook()))
    pages = [browser.get("/today/")]

    def answer():
        address, seal = FIRST_CARD.search(pages[-1].text).groups()
        pages.append(browser.post(address, {"option": "add", "seen": seal}, headers={"HX-Request": "true"}))
        return pages[-1]

    return answer
