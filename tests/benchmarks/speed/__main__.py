"""Prints each figure for a bank of 10,000 clients, and for a tenth of it.

python -m tests.benchmarks.speed [--keep FOLDER]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from itertools import chain
from pathlib import Path

import django

PARTS = ("day", "screens", "night", "history", "cards", "tasks", "list", "questions", "start", "crowd")


def measure(tenths, parts, crowd_seconds):
    django.setup()
    from memory.models import Client
    from memory.models.contents import FactRow
    from remy.ops.migrate_at_start import prepare
    from tests.benchmarks.speed import bank, crowd, figures, screens, start

    prepare()
    advisors = bank.build(1000 * tenths, lambda words: print(words, file=sys.stderr))
    size = [("Clients", Client.objects.count()), ("Facts", FactRow.objects.filter(until=None).count())]
    measurements = {
        "day": figures.the_day(advisors[0]),
        "screens": screens.every_screen(advisors[0]),
        "night": figures.the_night(30 * tenths, 2000 * tenths),
        "history": figures.a_long_history(500 * tenths),
        "cards": figures.many_cards(200 * tenths),
        "tasks": figures.many_tasks(200 * tenths),
        "list": figures.a_long_list(300 * tenths),
        "questions": figures.questions(advisors[0]),
        "start": start.first_messages(advisors[0]),
        "crowd": crowd.at_work(advisors, crowd_seconds),
    }
    return dict(chain(size, *(measurements[part] for part in parts)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="build the banks here, and use them again")
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=PARTS)
    parser.add_argument("--tenths", type=int, help="measure only this size, in REMY_HOME, and print JSON")
    parser.add_argument("--crowd-seconds", type=int, default=120, help="how long the 50 advisors work")
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "remy.settings"
    if options.tenths:
        return print(json.dumps(measure(options.tenths, options.parts, options.crowd_seconds), indent=1))
    with tempfile.TemporaryDirectory() as scratch:
        columns = []
        for tenths in ("1", "10"):
            env = os.environ | {"REMY_HOME": str(Path(options.keep or scratch, tenths))}
            command = [sys.executable, "-m", "tests.benchmarks.speed", "--tenths", tenths, "--parts", *options.parts]
            command += ["--crowd-seconds", str(options.crowd_seconds)]
            columns.append(json.loads(subprocess.check_output(command, env=env)))
    print(f"{'':52}{'A tenth':>10}{'Whole':>10}")
    for name in columns[0]:
        values = (f"{one[name]:.1f}" if isinstance(one[name], float) else str(one[name]) for one in columns)
        print(f"{name:52}" + "".join(f"{value:>10}" for value in values))
    return None


if __name__ == "__main__":
    main()
