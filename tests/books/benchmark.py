"""How fast a refresh reads mail, where the time goes, and how much memory it takes.

python -m tests.books.benchmark
"""

import os
import resource
import sys
import tempfile
import time
from pathlib import Path

import django
import yaml

from tests.books.bank import Bank

BOOKS = {path.parent.name: yaml.safe_load(path.read_bytes()) for path in Path(__file__).parent.glob("*/book.yaml")}
ADVISOR = {"username": "anna", "name": "Anna Keller", "email": "anna.keller@bank.example"}


def main(home):
    os.environ |= {"REMY_HOME": home, "DJANGO_SETTINGS_MODULE": "remy.settings"}
    bank = Bank(Path(home), ADVISOR)
    django.setup()
    from django.contrib.auth.models import User

    from memory.reading.networks.encoder import Encoder
    from memory.reading.networks.tagger import Tagger
    from remy.jobs.runner import run_now

    def refresh():
        began = time.perf_counter()
        return run_now(User.objects.get()), time.perf_counter() - began

    clients = {name + client["id"]: client for name, book in BOOKS.items() for client in book["clients"]}
    rows = [{"client_id": key, "name": c["name"], "advisor": "anna", "email": c["email"]} for key, c in clients.items()]
    bank.export("clients", rows)
    first, *mails = (
        (item | {"id": name + item["id"]}, clients[name + item["client"]])
        for name, book in sorted(BOOKS.items())
        for item in book["items"]
        if item["kind"] in ("email", "sent") and item["client"]
    )
    bank.deliver(*first)
    print(f"Opening {len(clients)} clients, loading the model and reading one mail: {refresh()[1]:.1f} s")

    for mail in mails:
        bank.deliver(*mail)
    spans = []
    time_calls(Encoder, "encode", spans)
    time_calls(Tagger, "encode", spans)
    run, seconds = refresh()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{run.items_read} mails in {seconds:.1f} s: {run.items_read / seconds:.1f} a second ({run.state})")
    print(f"A model was at work for {covered(spans) / seconds:.0%} of that time. Peak memory: {peak:.0f} MB")


def time_calls(owner, name, spans):
    method = getattr(owner, name)

    def timed(*args):
        began, result = time.perf_counter(), method(*args)
        spans.append((began, time.perf_counter()))
        return result

    setattr(owner, name, timed)


def covered(spans):
    """The length of their union, since calls overlap."""
    total = reached = 0
    for start, end in sorted(spans):
        total, reached = total + max(0, end - max(start, reached)), max(reached, end)
    return total


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
