"""Microsoft 365, by Graph. See docs/microsoft-365.md."""

import re
from collections.abc import Mapping

from remy.sources.connectors.graph.area import Area
from remy.sources.connectors.graph.calendar import Calendar
from remy.sources.connectors.graph.chats import Chats
from remy.sources.connectors.graph.client import Client
from remy.sources.connectors.graph.files import Files
from remy.sources.connectors.graph.mail import Mail
from remy.sources.connectors.graph.token import Token
from remy.sources.connectors.graph.transcripts import Transcripts
from remy.sources.connectors.interface import ItemSource, Part
from remy.sources.http import require_tls
from remy.sources.status import Outage

LOGIN = "https://login.microsoftonline.com"
AREAS: dict[str, type[Area]] = {
    "mail": Mail,
    "calendar": Calendar,
    "chats": Chats,
    "transcripts": Transcripts,
    "files": Files,
}
DRIVE = re.compile(r"own|/drives/[^/?#]+|/(?:sites|groups|users)/[^/?#]+/drive")


class Graph(ItemSource):
    title = "Microsoft 365"
    example = "https://graph.microsoft.com/v1.0?tenant=…&client_id=…"
    settings = ("tenant", "client_id", "login", "mailbox", "parts", "drive", "folder")
    is_personal = False

    def __init__(self, url: str, secret_env: str) -> None:
        super().__init__(url, secret_env)
        options, login = self.options, self.options.get("login", LOGIN).rstrip("/")
        if not {"tenant", "client_id"} <= options.keys():
            raise Outage(f"write the address as {self.example}")
        require_tls(url)
        require_tls(login)
        origin = f"{self.address.scheme}://{self.address.netloc}"
        self._token = Token(login, options["tenant"], options["client_id"], origin, self.read_secret)
        self._client = Client(origin + (self.address.path.rstrip("/") or "/v1.0"), self._token)
        self._areas = {name: AREAS[name](self._client, options) for name in self._wanted()}

    def parts(self) -> Mapping[str, Part]:
        return {name: Part(area.reads, area.fetch, area.find) for name, area in self._areas.items()}

    def test(self, address: str) -> str:
        self._token.header()
        results, is_whole = ["Signed in"], True
        for name, area in self._areas.items():
            try:
                results.append(f"{name.capitalize()}: {area.probe(address)}")
            except Outage as outage:
                results.append(f"{name.capitalize()}: {outage} (it needs {area.needs})")
                is_whole = False
        if not is_whole:
            raise Outage(". ".join(results))
        return f"{'. '.join(results)}."

    def close(self) -> None:
        self._client.close()
        self._token.close()

    def _wanted(self) -> list[str]:
        drive = self.options.get("drive")
        usual = [name for name in AREAS if drive or name != "files"]
        wanted = re.findall(r"[^,\s]+", self.options.get("parts", "")) or usual
        if not AREAS.keys() >= set(wanted):
            raise Outage(f"the parts can only be {', '.join(AREAS)}")
        if (drive or "files" in wanted or "folder" in self.options) and not DRIVE.fullmatch(drive or ""):
            raise Outage("files need a drive: own, /drives/{id} or /sites/{id}/drive")
        return wanted
