"""`remy serve` runs the web server in this process, and the worker in another."""

from threading import Event, Thread
from typing import Any

import waitress
from django.conf import settings
from django.core.management.base import CommandParser
from django.core.wsgi import get_wsgi_application

from memory.access import Refused
from memory.models import Pulse
from remy.accounts.first_admin import issue_link, needs_first_admin
from remy.admin.uploaded_files import LARGEST_REQUEST
from remy.management.base import RemyCommand
from remy.ops.warm_up import warm_up
from remy.ops.worker_supervisor import exit_on_signals, supervise


class Command(RemyCommand):
    help = "Runs the web server and the scheduler."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        serve(host, port)


def serve(host: str, port: int) -> None:
    """Serve until a signal comes, and then stop the worker too."""
    application = get_wsgi_application()
    try:
        limits = {"max_request_body_size": LARGEST_REQUEST, "clear_untrusted_proxy_headers": not settings.REMY_URL}
        server = waitress.create_server(application, host=host, port=port, **limits)
    except (OSError, ValueError, OverflowError) as error:
        raise Refused(f"Cannot listen on {host}:{port} ({error}). Choose another port with --port.") from None
    stop = Event()
    Pulse.beat()  # a worker that is starting is not reported as down
    supervisor = Thread(target=supervise, args=[stop])
    supervisor.start()
    exit_on_signals()
    try:
        warm_up()  # The worker is a new program, and inherits none of this.
        _announce(f"http://{host}:{server.effective_port}")
        server.run()
    finally:
        server.close()
        stop.set()
        supervisor.join()


def _announce(address: str) -> None:
    """Say where Remy is, and print the link that makes the first admin if there is none."""
    lines = [f"Remy is at {address}/ (Ctrl-C stops it)"]
    if needs_first_admin():
        link = issue_link(settings.REMY_URL or address)
        lines += ["", "To set it up, open this link. It makes the first admin, once, within the next hour:", "", link]
        if not settings.REMY_URL:
            lines += ["", "For colleagues on other computers, put a proxy with TLS in front and set REMY_URL first."]
    print("\n".join(lines), flush=True)
