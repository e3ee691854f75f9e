"""Parses a mailbox's folders, and chooses those to read: the advisor's own, where they have put mail that they keep."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from imapclient import imap_utf7
from imapclient.response_parser import parse_response

DISCARDED_FLAGS = {"\\drafts", "\\junk", "\\trash"}
# These show mail of other folders again, be it deleted, skipped or a colleague's (RFC 6154 and RFC 8457).
VIEW_FLAGS = {"\\all", "\\flagged", "\\important"}

# The names are for a server that flags none.
DISCARDED_NAMES = {
    *("drafts", "draft", "entwürfe", "entwurf", "brouillons", "brouillon", "bozze", "borradores"),
    *("junk", "spam", "junk e-mail", "junk email", "junk-e-mail", "junk mail", "junk-mail", "bulk mail"),
    *("spamverdacht", "unerwünscht", "unerwünschte e-mail", "unerwünschte werbung"),
    *("courrier indésirable", "indésirables", "indésirable", "pourriel", "pourriels"),
    *("posta indesiderata", "indesiderata", "correo no deseado"),
    *("trash", "bin", "deleted", "deleted items", "deleted messages"),
    *("papierkorb", "gelöscht", "gelöschte elemente", "gelöschte objekte", "gelöschte nachrichten"),
    *("corbeille", "éléments supprimés", "messages supprimés"),
    *("cestino", "posta eliminata", "elementi eliminati", "messaggi eliminati", "papelera", "elementos eliminados"),
}
VIEW_NAMES = {"all mail", "alle nachrichten", "tous les messages", "tutti i messaggi", "virtual"}
# And these for one that does not say whose a folder is.
OTHERS_NAMES = {"shared", "shared folders", "other users", "user", "public", "public folders", "#shared", "#public"}


@dataclass(frozen=True)
class Folder:
    """A folder as the server lists it."""

    wire_name: str  # the whole path as it was sent, in modified UTF-7, with one character for each byte
    flags: frozenset[str] = frozenset()
    separator: str = ""

    @property
    def name(self) -> str:
        """Return the folder's name without its parents', in lower case."""
        name = self.wire_name
        if self.separator:
            name = name.rpartition(self.separator)[2]
        try:
            decoded: str = imap_utf7.decode(name.encode("latin-1"))
        except UnicodeDecodeError:  # a server may send "R&D" without encoding it
            return name.lower()
        return unicodedata.normalize("NFC", decoded).lower()  # a Mac may send an accent apart from its letter

    @property
    def is_selectable(self) -> bool:
        """Return whether the folder can be opened, unlike one that only holds others."""
        return self.flags.isdisjoint({"\\noselect", "\\nonexistent"})

    def is_within(self, other: "Folder") -> bool:
        """Return whether this is the other folder, or lies below it."""
        if self.wire_name == other.wire_name:
            return True
        return bool(self.separator) and self.wire_name.startswith(other.wire_name + self.separator)


class Namespace(NamedTuple):
    """The start of the paths of the user's own folders, or of other people's."""

    prefix: str
    is_personal: bool


def parse_folders(lines: list[Any]) -> list[Folder]:
    """Parse the answer to LIST, whose lines are such as `(\\Trash) "/" Papierkorb`."""
    folders = []
    for line in lines:
        if isinstance(line, bytes):
            line = _quote_bare_name(line)
        if not line:
            continue
        flags, separator, name = parse_response([line])[:3]
        flag_names = frozenset(_to_text(flag).lower() for flag in flags)
        folders.append(Folder(_to_text(name), flag_names, _to_text(separator or b"")))
    return folders


def _quote_bare_name(line: bytes) -> bytes:
    """Put quotes round a name that has none. IMAPClient would take NIL for nothing, and fail on a lone `[`."""
    if not line or line.endswith((b'"', b")")):
        return line
    start, _, name = line.rpartition(b" ")
    return start + b' "' + name + b'"'


def parse_namespaces(lines: list[Any]) -> list[Namespace]:
    """Parse the answer to NAMESPACE, such as `(("" "/")) (("Other Users/" "/")) NIL`.

    Its three groups are the user's own namespaces, other users' and shared ones.
    """
    namespaces = []
    for position, group in enumerate(parse_response(lines)):
        for prefix, *_ in group or ():
            namespaces.append(Namespace(_to_text(prefix), is_personal=position == 0))
    return namespaces


def _to_text(atom: bytes | int) -> str:
    """Return a parsed word as text. The parser turns one of digits into a number."""
    if isinstance(atom, bytes):
        return atom.decode("latin-1")
    return str(atom)


def folders_to_read(folders: list[Folder], namespaces: list[Namespace], skipped: Iterable[str]) -> list[Folder]:
    """Leave out drafts, junk, the bin, views of other folders, other people's folders and those that are skipped."""
    unwanted_names = DISCARDED_NAMES | VIEW_NAMES | {name.strip().lower() for name in skipped}
    unwanted_flags = DISCARDED_FLAGS | VIEW_FLAGS
    unwanted = []
    for folder in folders:
        if folder.flags & unwanted_flags or folder.name in unwanted_names:
            unwanted.append(folder)
    wanted = []
    for folder in folders:
        is_unwanted = any(map(folder.is_within, unwanted))
        if folder.is_selectable and _is_personal(folder, namespaces) and not is_unwanted:
            wanted.append(folder)
    return wanted


def _is_personal(folder: Folder, namespaces: list[Namespace]) -> bool:
    """Return whether the folder is the user's own."""
    if folder.wire_name.upper() == "INBOX":
        return True
    if not namespaces:
        topmost = folder.wire_name.split(folder.separator or "/")[0]
        return topmost.lower() not in OTHERS_NAMES and not topmost.startswith("~")
    path = folder.wire_name + folder.separator
    fitting = [namespace for namespace in namespaces if path.startswith(namespace.prefix)]
    if not fitting:
        return False
    # The longest prefix decides, since the empty one fits every folder and may be the shared one.
    return max(fitting, key=lambda namespace: len(namespace.prefix)).is_personal
