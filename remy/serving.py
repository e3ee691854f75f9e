"""The web server in this process, and the django-q2 cluster in another."""

import os
import signal
import subprocess
import sys
from types import FrameType

import waitress
from django.conf import settings

from memory.access import Refused
from remy.jobs import scheduler
from remy.wsgi import application

LARGEST_REQUEST = 100 * 2**20
GRACE = 5  # seconds


def serve(host: str, port: int) -> None:
    try:
        server = waitress.create_server(application, host=host, port=port, max_request_body_size=LARGEST_REQUEST)
    except (OSError, ValueError, OverflowError) as error:
        raise Refused(f"Cannot listen on {host}:{port} ({error}). Choose another port with --port.") from None
    scheduler.install()
    # The cluster forks, and a fork of a process that has loaded the encoder hangs. So it starts afresh.
    command = [sys.executable, "-m", "remy", "qcluster"]
    cluster = subprocess.Popen(
        command, cwd=settings.PACKAGE.parent, env=os.environ | {"REMY_HOME": str(settings.REMY_HOME)}
    )
    for stop in (signal.SIGINT, signal.SIGTERM):  # a shell starts a background job with the first ignored
        signal.signal(stop, _stop)
    try:
        print(f"Remy is at http://{host}:{server.effective_port}/ (Ctrl-C stops it)", flush=True)
        server.run()
    finally:
        server.close()
        cluster.terminate()
        try:
            cluster.wait(GRACE)
        except subprocess.TimeoutExpired:  # a second signal, as when the whole group gets one, can wedge it
            cluster.kill()


def _stop(signum: int, frame: FrameType | None) -> None:
    raise SystemExit
