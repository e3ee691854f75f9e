"""A PostgreSQL server of the tests' own, on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support import free_port

BINARIES = max((path.parent for path in Path("/usr/lib/postgresql").glob("*/bin/initdb")), default=None)
PASSWORD = "s3cret-of-the-warehouse"


@contextmanager
def postgres():
    """Yields a superuser's connection. Over TCP, everyone needs a password."""
    import psycopg

    folder, port = Path(tempfile.mkdtemp(prefix="remy-warehouse.")), free_port()
    options = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    if os.geteuid() == 0:  # as which it will not run
        shutil.chown(folder, "postgres")
        options["user"] = "postgres"
    initdb = [BINARIES / "initdb", "-D", "data", "-U", "owner", "-E", "UTF8", "--no-sync"]
    subprocess.run([*initdb, "--auth-local=trust", "--auth-host=scram-sha-256"], check=True, **options)
    listen = ["-h", "127.0.0.1", "-p", str(port), "-k", folder]
    server = subprocess.Popen([BINARIES / "postgres", "-D", "data", "-F", *listen], **options)
    try:
        deadline = time.monotonic() + 60
        while subprocess.run([BINARIES / "pg_isready", "-q", "-h", folder, "-p", str(port)]).returncode:
            assert server.poll() is None and time.monotonic() < deadline, "PostgreSQL did not start"
            time.sleep(0.05)
        with psycopg.connect(host=str(folder), port=port, user="owner", dbname="postgres", autocommit=True) as owner:
            # It may do anything, so that only Remy's own restraint keeps it from writing.
            owner.execute(f"CREATE ROLE remy SUPERUSER LOGIN PASSWORD '{PASSWORD}'")
            yield owner
    finally:
        server.send_signal(signal.SIGQUIT)
        server.wait()
        shutil.rmtree(folder)
