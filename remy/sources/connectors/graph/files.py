"""Reads the files below one folder of OneDrive or SharePoint."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import PurePath
from urllib.parse import parse_qs, quote, urlsplit

from pydantic import AliasPath, AwareDatetime, BaseModel, Field

from memory.facts.items import Item, Unread
from memory.text.digests_and_ids import digest
from memory.text.markers import screened_name
from remy.sources.connectors.graph.area import Area
from remy.sources.connectors.graph.client import Entity, GraphClient, quote_segment, unless_gone
from remy.sources.connectors.interface import FetchedBatch, FetchRequest, Wanted
from remy.sources.files.accepted_formats import ADVICE, KINDS, read_bytes, refusal_of
from remy.sources.files.file import FILE_SIZE, Unreadable
from remy.sources.run_report import Outage

# What Graph is asked to send of each item.
FIELDS = "id,name,file,folder,deleted,parentReference,size,cTag,eTag,lastModifiedDateTime,webUrl,sharepointIds"
READABLE_KINDS = ("document", "transcript", "email")


class DriveItem(Entity):
    """A file or a folder."""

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
    def is_folder(self) -> bool:
        return self.folder is not None

    @property
    def is_deleted(self) -> bool:
        return self.deleted is not None

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @property
    def kind(self) -> str | None:
        """Return the kind of item that the name's suffix promises, if Remy knows it."""
        return KINDS.get(self.suffix)

    @property
    def is_wanted(self) -> bool:
        """Return whether this is a file to read or to refuse by name. Office's lock files are neither."""
        if self.file is None or self.name.startswith("~$"):
            return False
        return self.kind in READABLE_KINDS or self.suffix in ADVICE

    @property
    def version(self) -> str:
        """Return a short digest that changes when the content does."""
        return digest(self.content_hash or self.c_tag or f"{self.e_tag} {self.last_modified_date_time}")[:12]

    @property
    def link_by_id(self) -> str:
        """Return a link that, unlike the web URL, spells out no folder and no file. There may be none."""
        url = urlsplit(self.web_url or "")
        document_ids = parse_qs(url.query).get("sourcedoc")
        if document_ids:
            return url._replace(query=f"sourcedoc={quote(document_ids[0])}&action=default", fragment="").geturl()
        if self.site_url and self.unique_id:
            return f"{quote(self.site_url, safe=':/%')}/_layouts/15/download.aspx?UniqueId={quote(self.unique_id)}"
        return ""


class Tree:
    """Knows which items of a drive lie within one folder, the top.

    A delta has no paths and promises no order, so a parent that it has not brought yet is looked up.
    """

    def __init__(self, client: GraphClient, drive: str, top: str) -> None:
        self._client = client
        self._drive = drive
        self.top = top
        self._parents: dict[str, str | None] = {}  # by the id of a folder

    def url(self, item_id: str, tail: str = "", **options: str) -> str:
        """Return the address of an item of the drive."""
        return self._client.url(f"{self._drive}/items/{quote_segment(item_id)}{tail}", **options)

    def note_parents(self, items: Iterable[DriveItem]) -> None:
        """Remember where each of the folders among the items lies."""
        for item in items:
            if item.is_folder:
                self._parents[item.id] = item.parent

    def holds(self, item: DriveItem) -> bool:
        """Return whether the item lies below the top."""
        folder = item.parent
        visited = set()
        while folder and folder != self.top and folder not in visited:
            visited.add(folder)
            if folder not in self._parents:
                found = self._client.get_or_none(DriveItem, self.url(folder, select="id,parentReference"))
                self._parents[folder] = found.parent if found else None
            folder = self._parents[folder]
        return folder == self.top

    def walk(self, folder: DriveItem) -> Iterator[DriveItem]:
        """Yield every file and folder below a folder."""
        with unless_gone():
            for item in self._client.list_all(DriveItem, self.url(folder.id, "/children", select=FIELDS)):
                yield item
                if item.is_folder:
                    yield from self.walk(item)


class FilesCursor(BaseModel):
    """How far the drive has been read."""

    top: str = ""  # the folder's id, by which it is still found once it is renamed
    link: str | None = None  # of the delta
    is_listed: bool = False  # the first delta has ended
    folders: set[str] = set()  # the keys of those that are known to lie below the top
    versions: dict[str, str] = {}  # of the files that were read, by key
    unread: dict[str, list[str]] = {}  # why a file or a part of it could not be read, by the file's id


class Files(Area):
    """The documents, transcripts and mails in one folder of a drive."""

    reads = "documents"
    permissions = "Files.Read.All or Sites.Read.All"

    def probe(self, address: str) -> str:
        self._open_tree(self._drive_path(address))
        return "the folder is there"

    def fetch(self, request: FetchRequest) -> Iterator[FetchedBatch]:
        """Yield each file that is new or has new content, as a batch of its own. Then name those still unread."""
        drive = self._drive_path(request.address)
        cursor = FilesCursor.model_validate(request.cursor)
        tree = self._open_tree(drive, cursor.top)
        if cursor.top != tree.top:
            cursor = FilesCursor(top=tree.top)
        start = self.client.url(f"{drive}/root/delta", select=FIELDS)  # business drives offer none for a folder
        for changes in self.client.changes(DriveItem, start, cursor.link):
            latest_by_id = {item.id: item for item in changes.entities}
            tree.note_parents(latest_by_id.values())
            for changed in latest_by_id.values():
                for item in _apply_change(changed, tree, cursor):
                    yield from self._fetch_if_new(item, tree, cursor, request)
            cursor.link = changes.link
            if changes.is_last:
                cursor.is_listed = True
            yield FetchedBatch(cursor=cursor.model_dump(mode="json"))
        if cursor.unread:
            yield self._still_unread(tree, cursor)

    def _still_unread(self, tree: Tree, cursor: FilesCursor) -> FetchedBatch:
        """Return the unread files that are still in the folder. The cursor keeps no names, so each is looked up."""
        found: list[Unread] = []
        for file_id, causes in list(cursor.unread.items()):
            file = self.client.get_or_none(DriveItem, tree.url(file_id, select=FIELDS))
            if file and file.is_wanted and not file.is_deleted and tree.holds(file):
                found += [Unread(cause, file.name, is_repeated=True) for cause in causes]
            else:
                del cursor.unread[file_id]
                cursor.versions.pop(DriveItem(id=file_id).key, None)  # so that it is tried again if it comes back
        return FetchedBatch(found, cursor.model_dump(mode="json"))

    def find(self, wanted: Wanted) -> Iterator[Item | Unread]:
        """Yield the items of each file that may hold the wanted one."""
        if wanted.kind == "teams":
            return
        tree = self._open_tree(self._drive_path(wanted.address))
        for file in self._find_files(wanted, tree):
            if file.is_wanted:
                with unless_gone():
                    yield from self._read_file(file, tree, wanted.now)

    def _fetch_if_new(
        self, item: DriveItem, tree: Tree, cursor: FilesCursor, request: FetchRequest
    ) -> Iterator[FetchedBatch]:
        """Yield a recent file unless this version of it was read, and note its version in the cursor."""
        modified = item.last_modified_date_time or request.now
        if not item.is_wanted or modified.date() < request.since:
            return
        if cursor.versions.get(item.key) == item.version:
            return
        with unless_gone():
            found = self._read_file(item, tree, request.now)
            cursor.versions[item.key] = item.version
            cursor.unread.pop(item.id, None)
            causes = [part.cause for part in found if isinstance(part, Unread) and part.is_repeated]
            if causes:
                cursor.unread[item.id] = list(dict.fromkeys(causes))
            yield FetchedBatch(found, cursor.model_dump(mode="json"))

    def _find_files(self, wanted: Wanted, tree: Tree) -> Iterator[DriveItem]:
        """Yield the files to look in. A place is a file's id. One that has left the folder is out of Remy's reach."""
        if wanted.place:
            file = self.client.get_or_none(DriveItem, tree.url(wanted.place, select=FIELDS))
            if file and tree.holds(file):
                yield file
            return
        for file in tree.walk(DriveItem(id=tree.top)):
            if _may_hold(file, wanted):
                yield file

    def _drive_path(self, address: str) -> str:
        if self.options["drive"] == "own":
            return f"{self.directory.path_of(address)}/drive"
        return self.options["drive"]

    def _open_tree(self, drive: str, known_id: str = "") -> Tree:
        """Find the connection's folder by its path, or else by the id that it had in the last run."""
        path = f"{drive}/root"
        folder = self.options.get("folder", "").strip("/")
        if folder:
            path += f":/{quote(folder)}"
        top = self.client.get_or_none(DriveItem, self.client.url(path, select="id,folder"))
        if not top and known_id:
            path = f"{drive}/items/{quote_segment(known_id)}"
            top = self.client.get_or_none(DriveItem, self.client.url(path, select="id,folder"))
        if not top or not top.is_folder:
            raise Outage("the drive or its folder does not exist")
        return Tree(self.client, drive, top.id)

    def _read_file(self, file: DriveItem, tree: Tree, now: datetime) -> list[Item | Unread]:
        """Download a file and return its items, each with its link and place."""
        if not file.kind:
            return [Unread(refusal_of(file.suffix), file.name, is_repeated=True)]
        try:
            FILE_SIZE.check(file.size or 0)
            data = self.client.download(tree.url(file.id, "/content"))
        except Unreadable as error:
            return [Unread(str(error), file.name, is_repeated=True)]
        items: list[Item | Unread] = []
        for found in read_bytes(file.name, data, now=now, modified=file.last_modified_date_time):
            if isinstance(found, Item):
                items.append(replace(found, link=_safe_link(file, found, tree), place=file.id))
            else:
                items.append(replace(found, part=file.name, is_repeated=not found.attachment))
        return items


def _apply_change(item: DriveItem, tree: Tree, cursor: FilesCursor) -> Iterator[DriveItem]:
    """Yield what a changed item brings into the tree, and note in the cursor what has come or gone."""
    if not (item.is_folder or item.is_wanted or item.is_deleted):
        return
    if item.is_deleted or not tree.holds(item):
        cursor.folders.discard(item.key)
        cursor.versions.pop(item.key, None)
    elif not item.is_folder:
        yield item
    elif item.key not in cursor.folders:
        contents = []
        if cursor.is_listed:  # After the first delta, a folder that is moved here comes without its contents.
            contents = list(tree.walk(item))
        yield from contents
        # Only now, so that a run that stops among the contents lists them again.
        cursor.folders.add(item.key)
        cursor.folders.update(child.key for child in contents if child.is_folder)


def _may_hold(file: DriveItem, wanted: Wanted) -> bool:
    """Return whether the file's name allows that it holds the wanted item."""
    if wanted.message_id:
        return file.kind == "email"
    return wanted.ref in (file.name, screened_name(file.name))


def _safe_link(file: DriveItem, item: Item, tree: Tree) -> str:
    """Return a link that spells out no name that has not been screened, or none."""
    if file.link_by_id:
        return file.link_by_id
    # The web URL has the whole path, of which only an item's own file name is screened.
    if file.parent == tree.top and item.file_name == file.name:
        return file.web_url or ""
    return ""
