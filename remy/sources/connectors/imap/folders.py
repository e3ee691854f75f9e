"""Which folders of a mailbox are read: the advisor's own, where they have put mail that they keep."""

from collections.abc import Iterable

from remy.sources.connectors.imap.session import Folder, Namespace

DISCARDED_FLAGS = {"\\drafts", "\\junk", "\\trash"}
# These show mail of other folders again, be it deleted, skipped or a colleague's (RFC 6154 and RFC 8457).
VIEW_FLAGS = {"\\all", "\\flagged", "\\important"}

# The names are for a server that flags none.
DISCARDED_NAMES = {
    *("drafts", "entwürfe", "brouillons", "bozze"),
    *("junk", "spam", "junk e-mail", "junk email", "junk-e-mail", "courrier indésirable", "posta indesiderata"),
    *("trash", "bin", "deleted items", "deleted messages", "papierkorb", "gelöschte elemente", "gelöschte objekte"),
    *("corbeille", "éléments supprimés", "cestino", "posta eliminata"),
}
VIEW_NAMES = {"all mail", "alle nachrichten", "tous les messages", "tutti i messaggi", "virtual"}
# And these for one that does not say whose a folder is.
OTHERS_NAMES = {"shared", "shared folders", "other users", "user", "public", "public folders", "#shared", "#public"}


def folders_to_read(folders: list[Folder], namespaces: list[Namespace], skipped: Iterable[str]) -> list[Folder]:
    """Leave out drafts, junk, the bin, views of other folders, other people's folders and those that are skipped."""
    unwanted_names = DISCARDED_NAMES | VIEW_NAMES | {name.strip().lower() for name in skipped}
    unwanted_flags = DISCARDED_FLAGS | VIEW_FLAGS
    shut = [folder for folder in folders if folder.flags & unwanted_flags or folder.name in unwanted_names]
    wanted = []
    for folder in folders:
        if folder.is_selectable and _is_own(folder, namespaces) and not any(map(folder.is_within, shut)):
            wanted.append(folder)
    return wanted


def _is_own(folder: Folder, namespaces: list[Namespace]) -> bool:
    """Go by the longest prefix, since the empty one fits every folder and may be the shared one."""
    if folder.wire_name.upper() == "INBOX":
        return True
    if not namespaces:
        topmost = folder.wire_name.split(folder.separator or "/")[0]
        return topmost.lower() not in OTHERS_NAMES and not topmost.startswith("~")
    path = folder.wire_name + folder.separator
    fitting = [namespace for namespace in namespaces if path.startswith(namespace.prefix)]
    if not fitting:
        return False
    return max(fitting, key=lambda namespace: len(namespace.prefix)).is_personal
