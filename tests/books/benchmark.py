"""Measures a first import: how fast a refresh reads mail, where the time goes, and how much memory it takes.

python -m tests.books.benchmark [--mostly-idle] [--every N]

The tokens are the same on any machine. To measure another version, run this file by its path, with that version's
folder as PYTHONPATH.
"""

import argparse
import os
import resource
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import django
import yaml

from tests.books.bank import Bank

ADVISOR = {"username": "anna", "name": "Anna Keller", "email": "anna.keller@bank.example"}
IDLE_PER_FACTUAL = 4  # mails without a fact for each mail with one, in the mix of --mostly-idle


class CountedNetwork:
    """Wraps one of CTranslate2's networks, and notes its work."""

    real = None
    counts = Counter()
    spans = []

    def __init__(self, *args, **options):
        self.network = self.real(*args, **options)

    def forward_batch(self, ids, **options):
        name = "tagger" if "token_type_ids" in options else "encoder"
        tokens = sum(map(len, ids))
        self.counts[name, "calls"] += 1
        self.counts[name, "tokens"] += tokens
        self.counts[name, "of padding"] += len(ids) * max(map(len, ids)) - tokens
        began = time.perf_counter()
        output = self.network.forward_batch(ids, **options)
        self.spans.append((began, time.perf_counter()))
        return output


def mails_of_books(every):
    """Return every nth client by id, and their mails, each with its client."""
    clients = {}
    mails = []
    for path in sorted(Path(__file__).parent.glob("*/book.yaml")):
        book = yaml.safe_load(path.read_bytes())
        name = path.parent.name
        chosen = {name + client["id"]: client for client in book["clients"][::every]}
        clients |= chosen
        for item in book["items"]:
            if item["kind"] in ("email", "sent") and f"{name}{item['client']}" in chosen:
                mails.append((item | {"id": name + item["id"]}, chosen[name + item["client"]]))
    return clients, mails


def mostly_idle(mails):
    """Return the mails that state no fact, and a few of the others from all books."""
    idle = [mail for mail in mails if not mail[0].get("facts")]
    factual = [mail for mail in mails if mail[0].get("facts")]
    wanted = len(idle) // IDLE_PER_FACTUAL
    return idle + factual[:: len(factual) // wanted][:wanted]


def measure(home, clients, mails):
    os.environ |= {"REMY_HOME": home, "DJANGO_SETTINGS_MODULE": "remy.settings"}
    bank = Bank(Path(home), ADVISOR)
    django.setup()
    import ctranslate2  # It loads NumPy, which must come after the settings have limited its threads.
    from django.contrib.auth.models import User

    from remy.jobs.runner import run_now

    CountedNetwork.real = ctranslate2.Encoder
    ctranslate2.Encoder = CountedNetwork
    rows = [{"client_id": key, "name": c["name"], "advisor": "anna", "email": c["email"]} for key, c in clients.items()]
    bank.export("clients", rows)
    bank.deliver(*mails[0])
    began = time.perf_counter()
    run_now(User.objects.get())
    print(f"Opening {len(clients)} clients, loading the model and reading a mail: {time.perf_counter() - began:.1f} s")

    for mail in mails[1:]:
        bank.deliver(*mail)
    CountedNetwork.counts.clear()
    CountedNetwork.spans.clear()
    began = time.perf_counter()
    processor_before = time.process_time()
    run = run_now(User.objects.get())
    print_figures(run, time.perf_counter() - began, time.process_time() - processor_before)


def print_figures(run, seconds, processor_seconds):
    mails = run.items_read
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{mails} mails in {seconds:.1f} s: {mails / seconds:.1f} a second ({run.state})")
    print(f"Processor: {1000 * processor_seconds / mails:.0f} ms a mail, on {processor_seconds / seconds:.2f} cores")
    print(f"A model was at work for {covered(CountedNetwork.spans) / seconds:.0%} of the time")
    for name in ("tagger", "encoder"):
        units = ("calls", "tokens", "of padding")
        counts = [f"{CountedNetwork.counts[name, unit] / mails:.1f} {unit}" for unit in units]
        print(f"The {name}, for each mail: {', '.join(counts)}")
    print(f"Peak memory: {peak:.0f} MB")


def covered(spans):
    """Return the length of their union, since calls overlap."""
    total = 0
    reached = 0
    for start, end in sorted(spans):
        total += max(0, end - max(start, reached))
        reached = max(reached, end)
    return total


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mostly-idle", action="store_true", help="a mix in which four mails of five state no fact")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every nth client of each book")
    options = parser.parse_args()
    clients, mails = mails_of_books(options.every)
    if options.mostly_idle:
        mails = mostly_idle(mails)
    with tempfile.TemporaryDirectory() as home:
        measure(home, clients, mails)


if __name__ == "__main__":
    main()
