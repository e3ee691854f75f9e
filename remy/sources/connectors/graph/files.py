"""The files below one folder of OneDrive or SharePoint."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import PurePath
from urllib.parse import quote

from pydantic import BaseModel

from memory.facts.items import Item, Unread
from memory.text.strings import screened_name
from remy.sources.connectors.graph.area import Area
from remy.sources.connectors.graph.client import unless_gone
from remy.sources.connectors.graph.delta import changes
from remy.sources.connectors.graph.drive import FIELDS, DriveItem, Tree
from remy.sources.connectors.interface import Batch, FetchRequest, Wanted
from remy.sources.files import KINDS, limits, read_bytes
from remy.sources.status import Outage


class State(BaseModel):
    top: str = ""  # the folder's id, by which it is still found once it is renamed
    link: str | None = None
    is_listed: bool = False  # the first round has ended
    folders: set[str] = set()
    versions: dict[str, str] = {}  # of the files that were read


class Files(Area):
    reads = "documents"
    needs = "Files.Read.All or Sites.Read.All"

    def probe(self, address: str) -> str:
        self._tree(self._drive(address))
        return "the folder is there"

    def fetch(self, this: FetchRequest) -> Iterator[Batch]:
        drive, state = self._drive(this.address), State.model_validate(this.cursor)
        tree = self._tree(drive, state.top)
        state = state if state.top == tree.top else State(top=tree.top)
        start = self.client.url(f"{drive}/root/delta", select=FIELDS)  # business drives offer none for a folder
        for page in changes(self.client, DriveItem, start, state.link):
            latest = {item.id: item for item in page.entities}.values()
            tree.learn(latest)
            for item in (one for changed in latest for one in _within(changed, tree, state)):
                is_recent = (item.last_modified_date_time or this.now).date() >= this.since
                if item.is_readable and is_recent and state.versions.get(item.key) != item.version:
                    with unless_gone():
                        found = self._read(item, tree, this.now)
                        state.versions[item.key] = item.version
                        yield Batch(found, state.model_dump(mode="json"))
            state.link, state.is_listed = page.link, state.is_listed or page.is_last
            yield Batch(cursor=state.model_dump(mode="json"))

    def find(self, wanted: Wanted) -> Iterator[Item | Unread]:
        """A place is a file's id. One that has left the folder is out of Remy's reach."""
        if wanted.kind == "teams":
            return
        tree = self._tree(self._drive(wanted.address))
        if wanted.place:
            file = self.client.find(DriveItem, tree.url(wanted.place, select=FIELDS))
            files: Iterable[DriveItem] = [file] if file and tree.holds(file) else []
        else:
            files = (file for file in tree.below(DriveItem(id=tree.top)) if _may_hold(file, wanted))
        for file in files:
            if file.is_readable:
                with unless_gone():
                    yield from self._read(file, tree, wanted.now)

    def _drive(self, address: str) -> str:
        return f"{self.user(address)}/drive" if self.options["drive"] == "own" else self.options["drive"]

    def _tree(self, drive: str, known: str = "") -> Tree:
        folder = self.options.get("folder", "").strip("/")
        path = f"{drive}/root:/{quote(folder)}" if folder else f"{drive}/root"
        top = self.client.find(DriveItem, self.client.url(path, select="id,folder"))
        if not top and known:
            top = self.client.find(DriveItem, Tree(self.client, drive, known).url(known, select="id,folder"))
        if not top or top.folder is None:
            raise Outage("the drive or its folder does not exist")
        return Tree(self.client, drive, top.id)

    def _read(self, file: DriveItem, tree: Tree, now: datetime) -> list[Item | Unread]:
        try:
            limits.FILE_SIZE.check(file.size or 0)
            data = self.client.content(tree.url(file.id, "/content"))
        except limits.Unreadable as error:
            return [Unread(str(error), file.name)]
        return [
            replace(one, link=_link(file, one, tree), place=file.id)
            if isinstance(one, Item)
            else Unread(one.cause, file.name)
            for one in read_bytes(file.name, data, now=now, modified=file.last_modified_date_time)
        ]


def _within(item: DriveItem, tree: Tree, state: State) -> Iterator[DriveItem]:
    """What a change brings into the folder. A subfolder that is moved there comes without its contents."""
    if item.folder is None and not item.is_readable and item.deleted is None:
        return
    if item.deleted is not None or not tree.holds(item):
        state.folders.discard(item.key)
        state.versions.pop(item.key, None)
    elif item.folder is None:
        yield item
    elif item.key not in state.folders:
        contents = list(tree.below(item)) if state.is_listed else []
        yield from contents
        state.folders |= {one.key for one in (item, *contents) if one.folder is not None}


def _may_hold(file: DriveItem, wanted: Wanted) -> bool:
    if wanted.message_id:
        return KINDS.get(PurePath(file.name).suffix.lower()) == "email"
    return wanted.ref in (file.name, screened_name(file.name))


def _link(file: DriveItem, item: Item, tree: Tree) -> str:
    """The web URL spells out the whole path, of which only an item's own file name is screened."""
    is_screened = file.parent == tree.top and item.file_name == file.name
    return file.link_by_id or ((file.web_url or "") if is_screened else "")
