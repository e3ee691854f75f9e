"""Runs Remy's command line in real processes, at a fraction of the cost of starting one.

A warm process, which has loaded Django and never the encoder, forks one child for each command. So that it may fork,
the encoder's vectors are replayed from a recording of one real run. All else is the product as shipped.
"""

import json
import os
import pickle
import sys
import traceback
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import django


class Outcome(NamedTuple):
    status: int  # negative for a signal
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def warm_up(environment, recordings):
    os.environ.pop("DATABASE_URL", None)
    os.environ |= environment | {"DJANGO_SETTINGS_MODULE": "remy.settings", "OPENBLAS_NUM_THREADS": "1"}
    django.setup()
    if recordings:
        replay_from(recordings)


def move_to(home):
    from django.conf import settings
    from django.db import connection

    connection.close()
    settings.REMY_HOME = home
    if connection.vendor == "sqlite":
        connection.settings_dict["NAME"] = home / "remy.sqlite3"


def run(home, *args, fault=nullcontext, meanwhile=lambda pid: None):
    """In a child, within the context manager `fault`."""
    move_to(home)
    with TemporaryFile("w+") as out, TemporaryFile("w+") as err:
        if not (pid := os.fork()):
            status = 70
            try:
                os.dup2(out.fileno(), 1)
                os.dup2(err.fileno(), 2)
                with fault():
                    status = _main(args)
            except BaseException:
                traceback.print_exc()
            finally:
                sys.stdout.flush()
                sys.stderr.flush()
                os._exit(status)
        meanwhile(pid)
        return Outcome(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), _text_of(out), _text_of(err))


def run_here(home, *args):
    """In the warm process itself, which is faster still and warms it further."""
    move_to(home)
    with TemporaryFile("w+") as out, TemporaryFile("w+") as err, redirect_stdout(out), redirect_stderr(err):
        status = _main(args)
        move_to(home)
        return Outcome(status, _text_of(out), _text_of(err))


def _main(args):
    from remy.cli import main

    sys.argv = ["remy", *args]
    try:
        main()
    except SystemExit as end:
        if isinstance(end.code, str):
            print(end.code, file=sys.stderr)
            return 1
        return end.code or 0
    return 0


def _text_of(file):
    file.seek(0)
    return file.read()


class Tape:
    """Stands in for an encoder. A text that the real one was never given is an error."""

    def __init__(self, index, folder):
        self.path, self.heard = Path(folder, f"vectors-{index}"), {}

    def encode(self, texts):
        if not self.heard.keys() >= set(texts):
            self.heard = pickle.loads(self.path.read_bytes())
        return {text: self.heard[text] for text in texts}


def replay_from(folder):
    from memory.reading.networks import loading

    tapes = Tape(0, folder), Tape(1, folder)
    loading.encoders = lambda report: tapes


def record_to(folder, act):
    """Only in a process that will not fork afterwards."""
    from memory.reading.networks import loading

    heard = {}, {}

    def listening(encode, notes):
        return lambda texts: notes.update(encoded := encode(texts)) or encoded

    for encoder, notes in zip(loading.encoders(lambda _: None), heard, strict=True):
        encoder.encode = listening(encoder.encode, notes)
    result = act()
    for index, notes in enumerate(heard):
        Tape(index, folder).path.write_bytes(pickle.dumps(notes))
    return result
