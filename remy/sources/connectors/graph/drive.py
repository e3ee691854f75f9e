"""The items of a drive, and which of them lie within a folder."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath
from urllib.parse import parse_qs, quote, urlsplit

from pydantic import AliasPath, AwareDatetime, Field

from memory.text.strings import digest
from remy.sources.connectors.graph.client import Client, segment, unless_gone
from remy.sources.connectors.graph.shapes import Entity
from remy.sources.files import KINDS

FIELDS = "id,name,file,folder,deleted,parentReference,size,cTag,eTag,lastModifiedDateTime,webUrl,sharepointIds"
SUFFIXES = {suffix for suffix, kind in KINDS.items() if kind in ("document", "transcript", "email")}


class DriveItem(Entity):
    name: str = ""
    size: int | None = None
    c_tag: str | None = None
    e_tag: str | None = None
    last_modified_date_time: AwareDatetime | None = None
    web_url: str | None = None
    # Each of these is an object, which may be empty.
    file: object = None
    folder: object = None
    deleted: object = None
    content_hash: str | None = Field(None, validation_alias=AliasPath("file", "hashes", "quickXorHash"))
    parent: str | None = Field(None, validation_alias=AliasPath("parentReference", "id"))
    site_url: str | None = Field(None, validation_alias=AliasPath("sharepointIds", "siteUrl"))
    unique_id: str | None = Field(None, validation_alias=AliasPath("sharepointIds", "listItemUniqueId"))

    @property
    def is_readable(self) -> bool:
        is_lock = self.name.startswith("~$")
        return self.file is not None and PurePath(self.name).suffix.lower() in SUFFIXES and not is_lock

    @property
    def version(self) -> str:
        return digest(self.content_hash or self.c_tag or f"{self.e_tag} {self.last_modified_date_time}")[:12]

    @property
    def link_by_id(self) -> str:
        """Unlike the web URL, it spells out no folder and no file."""
        url = urlsplit(self.web_url or "")
        if document := parse_qs(url.query).get("sourcedoc"):
            return url._replace(query=f"sourcedoc={quote(document[0])}&action=default", fragment="").geturl()
        if self.site_url and self.unique_id:
            return f"{quote(self.site_url, safe=':/%')}/_layouts/15/download.aspx?UniqueId={quote(self.unique_id)}"
        return ""


class Tree:
    """A delta has no paths and promises no order, so a parent that it has not brought yet is looked up."""

    def __init__(self, client: Client, drive: str, top: str) -> None:
        self._client, self._drive, self.top = client, drive, top
        self._parents: dict[str, str | None] = {}

    def url(self, item_id: str, tail: str = "", **options: str) -> str:
        return self._client.url(f"{self._drive}/items/{segment(item_id)}{tail}", **options)

    def learn(self, items: Iterable[DriveItem]) -> None:
        self._parents |= {item.id: item.parent for item in items if item.folder is not None}

    def holds(self, item: DriveItem) -> bool:
        folder, passed = item.parent, set()
        while folder and folder != self.top and folder not in passed:
            passed.add(folder)
            if folder not in self._parents:
                found = self._client.find(DriveItem, self.url(folder, select="id,parentReference"))
                self._parents[folder] = found.parent if found else None
            folder = self._parents[folder]
        return folder == self.top

    def below(self, folder: DriveItem) -> Iterator[DriveItem]:
        with unless_gone():
            for item in self._client.every(DriveItem, self.url(folder.id, "/children", select=FIELDS)):
                yield item
                if item.folder is not None:
                    yield from self.below(item)
