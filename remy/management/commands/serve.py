"""`remy serve` runs the web server and the worker."""

from typing import Any

from django.core.management.base import CommandParser

from remy.management.base import RemyCommand
from remy.ops.server import serve


class Command(RemyCommand):
    help = "Runs the web server and the scheduler."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        serve(host, port)
