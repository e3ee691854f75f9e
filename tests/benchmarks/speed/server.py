"""Runs gunicorn on this machine's own address, and asks it for pages as a signed-in browser does."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from typing import NamedTuple

import httpx2
from django.conf import settings

from tests.benchmarks.speed.figures import browser_of
from tests.support import free_port

MOST_SECONDS_TO_START = 120


class Timing(NamedTuple):
    path: str
    began: float  # by `time.perf_counter`
    milliseconds: float
    is_ok: bool


@contextmanager
def running(*arguments):
    """Runs a Python module on the bank's data folder, for as long as the block lasts."""
    env = os.environ | {"REMY_HOME": str(settings.REMY_HOME)}
    process = subprocess.Popen([sys.executable, "-m", *arguments], env=env, stdout=sys.stderr)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


@contextmanager
def gunicorn(*flags):
    """Yields the server's address as soon as it answers."""
    address = f"127.0.0.1:{free_port()}"
    with running("gunicorn", "-c", "python:remy.gunicorn", "-b", address, "--log-level", "error", *flags):
        _wait_for_an_answer(f"http://{address}/")
        yield f"http://{address}"


def _wait_for_an_answer(url):
    deadline = time.monotonic() + MOST_SECONDS_TO_START
    while time.monotonic() < deadline:
        with suppress(httpx2.TransportError):
            httpx2.get(url, trust_env=False)
            return
        time.sleep(0.1)
    raise TimeoutError("The server did not start.")


class Visitor:
    """An advisor at the browser. Each request has a connection of its own, as behind nginx, and is timed."""

    def __init__(self, address, advisor):
        cookies = {"sessionid": browser_of(advisor).cookies["sessionid"].value}
        headers = {"Connection": "close"}
        self._web = httpx2.Client(base_url=address, cookies=cookies, headers=headers, timeout=60, trust_env=False)
        self.timings = []

    def ask(self, path, **data):
        """Returns the text of a page. With data, it posts them as htmx does."""
        method = "GET"
        headers = {}
        if data:
            method = "POST"
            headers = {"X-CSRFToken": self._web.cookies.get("csrftoken", ""), "HX-Request": "true"}
        began = time.perf_counter()
        response = self._web.request(method, path, data=data, headers=headers, follow_redirects=True)
        self.timings.append(Timing(path, began, 1000 * (time.perf_counter() - began), response.status_code == 200))
        return response.text
