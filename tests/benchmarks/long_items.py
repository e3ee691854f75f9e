"""Measures how mining grows: `python -m tests.benchmarks.long_items`.

What grows is the pages of one PDF, the facts in one mail, the facts on file for a client who sends 20 more mails,
or the mails in the inbox.

Each size is mined by the built-in reader in a process and a data folder of its own, once its models are loaded.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from random import Random

import django

SIZES = {"pages": (50, 500), "facts": (500, 5000), "on-file": (200, 2000), "mails": (400, 4000)}
FURTHER_MAILS = 20
CLIENTS = 50  # who send the mails in the inbox
IDLE_PER_FACTUAL = 4  # mails
LINES_PER_PAGE = 20
FACTS_PER_PAGE = 2
FILLERS = (
    "Prices for {thing} in {place} moved by {number} basis points over the quarter.",
    "Section {number} sets out how the market for {thing} in {place} is regulated.",
    "Analysts in {place} counted {number} transactions, most of them in {thing}.",
)
FACTS = (
    "We own a flat at {street} {number} in {place}, worth CHF {number},000.",
    "We have a mortgage of CHF {number},000 on the house at {street} in {place}.",
    "I plan to give CHF {number},000 to the {street} foundation in {place}.",
    "I will send you the {street} contract number {number} next week.",
)


def sentence(patterns, random):
    from tests.benchmarks.speed.bank import PLACES, SYLLABLES, THINGS

    street = "".join(random.choices(SYLLABLES, k=3)).title()
    words = {"thing": random.choice(THINGS), "place": random.choice(PLACES), "street": street}
    return random.choice(patterns).format(number=random.randrange(10, 999), **words)


def report(client, pages, random):
    """Return a PDF on a client. Each of its pages has a few facts among many lines that have none."""
    from tests.remy.sources.pages import column, drawn

    texts = []
    for _ in range(pages):
        lines = [sentence(FILLERS, random) for _ in range(LINES_PER_PAGE - FACTS_PER_PAGE)]
        lines += [sentence(FACTS, random) for _ in range(FACTS_PER_PAGE)]
        texts.append(lines)
    texts[0].insert(0, f"Report for {client['name']}")
    return drawn(*map(column, texts))


def measure(kind, size):
    """Mine what is of that size in the data folder, and print what that took."""
    django.setup()
    from django.conf import settings

    from memory.models import Client
    from memory.models.contents import FactRow
    from remy.jobs.runner import run_now
    from remy.ops.migrate_at_start import prepare
    from tests.benchmarks.speed import bank
    from tests.benchmarks.speed.figures import peak_memory
    from tests.support import Inbox

    prepare()
    random = Random(size)
    advisor = bank.advisor_of(0)
    client = bank.client_row(0, 0)
    clients = [client]
    if kind == "mails":
        clients += [bank.client_row(number, 0) for number in range(1, CLIENTS)]
    bank.write_exports(clients)
    bank.deliver(advisor, [client], 2, [sentence(FACTS, random) for _ in range(9)])
    run_now(advisor)

    if kind == "pages":
        Inbox(settings.REMY_HOME).put(f"{advisor}/report.pdf", report(client, size, random))
    elif kind == "on-file":
        bank.live_through(Client.objects.get(), random, said=size, mails=0)
        bank.deliver(advisor, [client], FURTHER_MAILS, [sentence(FACTS, random) for _ in range(100)])
    elif kind == "mails":
        patterns = [FACTS, *[FILLERS] * IDLE_PER_FACTUAL]
        bank.deliver(advisor, clients, size, [sentence(random.choice(patterns), random) for _ in range(10 * size)])
    else:
        bank.deliver(advisor, [client], 1, ["\n\n".join(sentence(FACTS, random) for _ in range(size))])
    facts_before = FactRow.objects.filter(until=None).count()
    began = time.process_time()
    run = run_now(advisor)
    seconds = time.process_time() - began
    assert run.state == "complete", run.sources
    stored = FactRow.objects.filter(until=None).count() - facts_before
    print(f"{size:>6,} {kind}: {seconds:6.1f} s of processor, peak {peak_memory():,} MB, {stored:,} facts stored")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--one", nargs=2, metavar=("KIND", "SIZE"), help="measure only this, in REMY_HOME")
    parser.add_argument("--kinds", nargs="+", choices=SIZES, default=list(SIZES))
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "remy.settings"
    if options.one:
        kind, size = options.one
        measure(kind, int(size))
        return
    for kind in options.kinds:
        for size in SIZES[kind]:
            with tempfile.TemporaryDirectory() as home:
                command = [sys.executable, "-m", "tests.benchmarks.long_items", "--one", kind, str(size)]
                subprocess.run(command, env=os.environ | {"REMY_HOME": home}, check=True)


if __name__ == "__main__":
    main()
