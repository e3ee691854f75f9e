"""`remy mcp` serves the memory to an assistant."""

import os
from importlib.util import find_spec
from typing import Any

from django.core.management.base import CommandParser

from memory.access import Refused
from remy.api.tokens import authenticate
from remy.management.base import RemyCommand


class Command(RemyCommand):
    help = "Serves the memory to an assistant by MCP, on standard input and output, with the token in REMY_TOKEN."

    def add_arguments(self, parser: CommandParser) -> None:
        """Offer no `--json`, since standard output belongs to the protocol."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not find_spec("mcp"):
            raise Refused("The MCP server is an extra. Install Remy with it: pip install '.[mcp]'")
        secret = os.environ.get("REMY_TOKEN", "").strip()
        if not secret:
            raise Refused("Set REMY_TOKEN to a token from: remy token create --user USER --name NAME")
        authenticate(secret, "mcp")

        from remy.api.mcp_server import server_for

        server_for(secret).run("stdio")
