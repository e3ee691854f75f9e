"""Reads the settings of a connection to Microsoft 365, chooses the areas to read, and tests them."""

import re
from collections.abc import Mapping

from remy.sources.connectors.graph.area import Area
from remy.sources.connectors.graph.calendar import Calendar
from remy.sources.connectors.graph.chats import Chats
from remy.sources.connectors.graph.client import GraphClient
from remy.sources.connectors.graph.files import Files
from remy.sources.connectors.graph.mail import Mailbox
from remy.sources.connectors.graph.sign_in import LOGIN, AccessToken
from remy.sources.connectors.graph.transcripts import Transcripts
from remy.sources.connectors.graph.user_lookup import PERMISSION, Directory
from remy.sources.connectors.interface import ItemSource, SourcePart
from remy.sources.http import require_tls
from remy.sources.run_report import Outage

AREAS: dict[str, type[Area]] = {
    "mail": Mailbox,
    "calendar": Calendar,
    "chats": Chats,
    "transcripts": Transcripts,
    "files": Files,
}
# Each advisor's own drive, a drive by its id, or the drive of a site, group or user.
DRIVE = re.compile(r"own|/drives/[^/?#]+|/(?:sites|groups|users)/[^/?#]+/drive")


class Graph(ItemSource):
    """One tenant of Microsoft 365, read with an application's permissions."""

    title = "Microsoft 365"
    example = "https://graph.microsoft.com/v1.0?tenant=…&client_id=…"
    settings = ("tenant", "client_id", "login", "mailbox", "parts", "drive", "folder")
    is_personal = False

    def __init__(self, url: str, secret_env: str) -> None:
        super().__init__(url, secret_env)
        options = self.options
        if "tenant" not in options or "client_id" not in options:
            raise Outage(f"write the address as {self.example}")
        login = options.get("login", LOGIN).rstrip("/")
        require_tls(url)
        require_tls(login)
        origin = f"{self.address.scheme}://{self.address.netloc}"
        version = self.address.path.rstrip("/") or "/v1.0"
        self._token = AccessToken(login, options["tenant"], options["client_id"], origin, self.read_secret)
        self._client = GraphClient(origin + version, self._token)
        self._directory = Directory(self._client, options.get("mailbox", ""))
        self._areas = {name: AREAS[name](self._client, self._directory, options) for name in self._choose_areas()}

    def parts(self) -> Mapping[str, SourcePart]:
        return {name: SourcePart(area.reads, area.fetch, area.find) for name, area in self._areas.items()}

    def test(self, address: str) -> str:
        self._token.header()  # signs in
        sentences = ["Signed in"]
        if address and not self._directory.id_of(address):
            sentences.append(f"Without {PERMISSION}, each advisor's address has to be their principal name")
        all_work = True
        for name, area in self._areas.items():
            try:
                sentences.append(f"{name.capitalize()}: {area.probe(address)}")
            except Outage as outage:
                sentences.append(f"{name.capitalize()}: {outage} (it needs {area.permissions})")
                all_work = False
        report = ". ".join(sentences)
        if not all_work:
            raise Outage(report)
        return f"{report}."

    def close(self) -> None:
        self._client.close()
        self._token.close()

    def _choose_areas(self) -> list[str]:
        """Return the areas that the address names, or else all of them. Files are read only with a drive."""
        drive = self.options.get("drive", "")
        names = self.options.get("parts", "").replace(",", " ").split()
        if not names:
            names = list(AREAS)
            if not drive:
                names.remove("files")
        if set(names) - AREAS.keys():
            raise Outage(f"the parts can only be {', '.join(AREAS)}")
        needs_drive = drive or "files" in names or "folder" in self.options
        if needs_drive and not DRIVE.fullmatch(drive):
            raise Outage("files need a drive: own, /drives/{id} or /sites/{id}/drive")
        return names
