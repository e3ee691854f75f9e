"""Remy behind a proxy, under load, and with users who lose their rights."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx2
import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from remy.models import SignInAttempt
from tests.remy.jobs.test_cluster import until
from tests.support import ROOT, free_port, make_fact

PROXY = {"Host": "remy.bank.example", "X-Forwarded-Proto": "https", "Origin": "https://remy.bank.example"}
CARDS = """
from django.contrib.auth.models import User
anna = User.objects.get()
anna.set_password("correct horse"); anna.save()
bank = Bank(settings.REMY_HOME, anna)
bank.refresh()
bank.record(*(make_fact("interests", f"hobby {n}") for n in range(20)))
"""


def test_the_deployment_check_is_clean_behind_a_proxy(remy):
    remy.env["REMY_URL"] = "https://remy.bank.example"
    assert "no issues (0 silenced)" in remy("check", "--deploy", "--fail-level", "WARNING")


def test_sign_in_is_throttled_for_each_name(client, anna, otto):
    def is_let_in(username, password="correct horse"):
        return client.post("/sign-in/", {"username": username, "password": password}).status_code == 302

    for name in ("anna", "Anna", "anna", "anna", "anna"):
        assert not is_let_in(name, "guess")
    assert not is_let_in("anna")
    assert is_let_in("otto")
    SignInAttempt.objects.update(at=timezone.now() - timedelta(minutes=16))
    assert is_let_in("anna")


def test_someone_who_is_no_longer_an_advisor_sees_no_client(bank, client):
    bank.refresh()
    bank.advisor.groups.clear()
    client.force_login(bank.advisor)
    assert client.get("/clients/C-1/").status_code == 404
    assert "Frei" not in client.get("/clients/").text


@pytest.mark.parametrize("address", ["/today/", "/clients/C-1/relationship/", "/briefs/C-1/"])
def test_a_pages_queries_do_not_grow_with_what_it_shows(bank, client, address):
    bank.refresh()
    client.force_login(bank.advisor)
    counts = []
    for more in (3, 20):
        fields = ("interests", "next-steps", "career")
        facts = []
        for field in fields:
            for n in range(more):
                facts.append(make_fact(field, f"{field} {more} {n}", due="2026-03-03", on=timezone.localdate()))
        bank.record(*facts)
        with CaptureQueriesContext(connection) as queries:
            client.get(address, follow=True)
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.slow
def test_two_web_servers_and_two_clusters_lose_and_double_no_write(remy):
    remy.add_anna()
    remy.export_clients()
    assert remy.script(CARDS).wait() == 0
    for n in range(30):
        remy.mail("Thank you.", subject=f"Note {n}")
    cards = [card["id"] for card in remy.as_anna("cards")]
    ports = [free_port(), free_port()]
    remy.env["REMY_URL"] = PROXY["Origin"]
    gunicorn = [sys.executable, "-m", "gunicorn", "-c", "python:remy.gunicorn", "--workers", "1", "--bind"]
    processes = [subprocess.Popen([*gunicorn, f"127.0.0.1:{port}"], env=remy.env, cwd=ROOT) for port in ports]
    processes += [remy.start("worker") for _ in ports]
    cookies = {}

    def ask(n, path, **data):
        headers = PROXY | {
            "Cookie": "; ".join(map("=".join, cookies.items())),
            "X-CSRFToken": cookies.get("csrftoken", ""),
        }
        url = f"http://127.0.0.1:{ports[n % 2]}{path}"
        method = "POST" if data else "GET"
        response = httpx2.request(method, url, data=data, headers=headers, timeout=60)
        cookies.update(response.cookies)
        is_starting = path == "/health/" and response.status_code == 503
        assert is_starting or response.status_code in (200, 302), path
        return response

    def is_up(n):
        try:
            return ask(n, "/health/").status_code == 200
        except httpx2.ConnectError:
            return False

    try:
        until(lambda: is_up(0) and is_up(1))
        assert "Secure" in ask(0, "/sign-in/").headers["Set-Cookie"]
        ask(1, "/sign-in/", username="anna", password="correct horse")
        seals = {}
        for card in cards:
            page = ask(0, f"/questions/?card={card}").text
            seals[card] = re.search(r'name="seen" value="(\w+)"', page)[1]
        with ThreadPoolExecutor(8) as pool:  # each answer and each refresh goes to both servers at once
            refreshes = [pool.submit(ask, n, "/refresh/", now=1) for n in range(2)]
            until(lambda: remy.database.sql("select 1 from memory_run where id > 1 and state != 'queued'"))
            answers = []
            for card in cards:
                for n in range(2):
                    answers.append(pool.submit(ask, n, f"/cards/{card}/answer/", option="add", seen=seals[card]))
            for request in refreshes + answers:
                request.result()
        until(lambda: not remy.database.sql("select 1 from memory_run where state in ('queued', 'running')"))
    finally:
        for process in processes:
            process.terminate()
        for process in processes:
            process.communicate()
    log = remy.page("changes")
    written = [f"hobby {n}" for n in range(20)] + [f"Note {n} · channel: email" for n in range(30)]
    for words in written:
        assert log.count(f"added “{words}”") == 1, words
    assert remy.database.sql("select count(*) from memory_run") == [(2,)]
    assert remy.as_anna("cards") == []
    remy("verify")


def test_a_deactivated_user_is_signed_out_until_that_is_undone(bank, client):
    client.force_login(bank.advisor)
    call_command("deactivate", "anna")
    assert client.get("/clients/").status_code == 302
    call_command("deactivate", "anna", "--undo")
    assert client.get("/clients/").status_code == 200
