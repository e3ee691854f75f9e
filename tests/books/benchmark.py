"""How fast a first refresh reads mail, where the time goes, and how much memory it takes.

python -m tests.books.benchmark
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

from tests.books.bank import Bank


def deliver_mail(home):
    """Every mail of every book, to one advisor. No text comes twice, since the encoder would remember it."""
    advisor = {"username": "anna", "name": "Anna Keller", "email": "anna.keller@bank.example"}
    bank, rows = Bank(home, advisor), []
    for path in sorted(Path(__file__).parent.glob("*/book.yaml")):
        book, prefix = yaml.safe_load(path.read_text(encoding="utf-8")), path.parent.name
        clients = {client["id"]: client for client in book["clients"]}
        for item in book["items"]:
            if item["kind"] in ("email", "sent") and item["client"]:
                bank.deliver(item | {"id": prefix + item["id"]}, clients[item["client"]])
        for key, client in clients.items():
            row = {"client_id": prefix + key, "name": client["name"], "advisor": "anna", "email": client["email"]}
            rows.append(row)
    bank.export("clients", rows)


def measure():
    import django

    django.setup()
    from django.contrib.auth.models import User

    from memory.models import Run
    from memory.reading.model import encoders
    from remy.jobs.runs import execute

    began = time.perf_counter()
    run = execute(Run.objects.create(advisor=User.objects.get()))
    seconds = time.perf_counter() - began
    encoding = sum(encoder.seconds for encoder in encoders(print))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{run.items_read} mails in {seconds:.1f} s: {run.items_read / seconds:.1f} a second ({run.state})")
    print(f"{encoding / seconds:.0%} of the time in the encoder; at most {peak:.0f} MB")


if __name__ == "__main__":
    if sys.argv[1:] == ["--measure"]:
        measure()
    else:
        with tempfile.TemporaryDirectory() as home:
            deliver_mail(Path(home))
            env = os.environ | {"REMY_HOME": home, "DJANGO_SETTINGS_MODULE": "remy.settings"}
            subprocess.run([sys.executable, "-m", __spec__.name, "--measure"], env=env, check=True)
