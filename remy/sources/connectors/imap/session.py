"""The few read-only commands that Remy sends. A dropped connection is made again, a bounded number of times."""

import base64
import imaplib
import re
import ssl
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from itertools import pairwise
from typing import Any, NamedTuple
from urllib.parse import SplitResult

from django.conf import settings

from remy.sources.http import is_loopback
from remy.sources.status import Outage

ATTEMPTS = 3
LISTED = re.compile(rb'\((?P<flags>[^)]*)\) (?:NIL|"\\?(?P<separator>.)") (?P<name>.*)', re.DOTALL)

# The answer to NAMESPACE has three parts: the user's own, other users', and shared ones. Each is NIL or a list.
NAMESPACE_TOKEN = re.compile(rb'"(?:[^"\\]|\\.)*"|[()]|[^\s()"]+')


class FolderRefused(Outage):
    pass


@dataclass(frozen=True)
class Folder:
    wire_name: str  # in modified UTF-7
    flags: frozenset[str] = frozenset()
    separator: str = ""

    @property
    def name(self) -> str:
        """Its own, without its parents', in lower case."""

        def decoded(run: re.Match[str]) -> str:
            return base64.b64decode(f"{run[1]}==", b"+,").decode("utf-16-be", "replace") if run[1] else "&"

        own = self.wire_name.rpartition(self.separator)[2] if self.separator else self.wire_name
        return re.sub(r"&([A-Za-z0-9+,]{3,}|)-", decoded, own).lower()

    @property
    def is_selectable(self) -> bool:
        return self.flags.isdisjoint({"\\noselect", "\\nonexistent"})

    def is_within(self, other: "Folder") -> bool:
        return f"{self.wire_name}{self.separator or chr(0)}".startswith(f"{other.wire_name}{self.separator or chr(0)}")


class Namespace(NamedTuple):
    prefix: str
    is_personal: bool


class Mail(NamedTuple):
    content: bytes | None  # None if it is too large
    received: datetime | None


class Session:
    def __init__(self, address: SplitResult, user: str, secret: Callable[[], str]) -> None:
        self._address, self._user, self._secret = address, user, secret
        self._imap: imaplib.IMAP4 | None = None
        self._open: tuple[Folder, tuple[int, int]] | None = None

    def folders(self) -> list[Folder]:
        folders = []
        # A server need not say which is the bin, or which holds a copy of all mail, unless it is asked.
        pattern = "* RETURN (SPECIAL-USE)" if {"SPECIAL-USE", "LIST-EXTENDED"} <= self._capabilities() else "*"
        for line in filter(None, self._ask(lambda imap: imap.list(pattern=pattern))):
            head, literal = line if isinstance(line, tuple) else (line, None)
            if found := LISTED.fullmatch(head):
                name = literal or _unquoted(found["name"])
                flags = frozenset(found["flags"].decode().lower().split())
                folders.append(Folder(name.decode("latin-1"), flags, (found["separator"] or b"").decode()))
        return folders

    def namespaces(self) -> list[Namespace]:
        """Return where the user's own folders and other people's begin. A server need not say."""
        if "NAMESPACE" not in self._capabilities():
            return []
        return _namespaces_in(self._ask(lambda imap: imap.namespace()))

    def examine(self, folder: Folder) -> tuple[int, int]:
        """Its UIDVALIDITY and UIDNEXT."""
        self._open = None
        marks: tuple[int, int] = self._ask(lambda imap: ("OK", _examine(imap, folder)))
        self._open = folder, marks
        return marks

    def uids_after(self, last: int, since: date) -> list[int]:
        """A range that ends in * has the newest mail even if that is not in it."""
        return [uid for uid in self._search(f"UID {last + 1}:* SINCE {_day(since)}") if uid > last]

    def uids_of(self, message_id: str) -> list[int]:
        """Return the mails that have this Message-ID."""
        return self._search(f"HEADER Message-ID {_quoted(message_id)}")

    def uids_with(self, identifier: str, since: date) -> list[int]:
        """Return the mails that have the id anywhere, as one does that encloses another mail or an invitation."""
        if not (identifier.isascii() and identifier.isprintable()):
            return []
        return self._search(f"SINCE {_day(since)} TEXT {_quoted(identifier)}")

    def uids_sent(self, since: date, before: date) -> list[int]:
        """Return the mails whose own date lies between the two days."""
        return self._search(f"SENTSINCE {_day(since)} SENTBEFORE {_day(before)}")

    def peek(self, uid: int, most: int) -> Mail | None:
        """None if it has gone meanwhile."""
        parts = self._ask(lambda imap: imap.uid("FETCH", str(uid), f"(INTERNALDATE BODY.PEEK[]<0.{most + 1}>)"))
        if not (content := next((part[1] for part in parts if isinstance(part, tuple)), None)):
            return None
        stamp = imaplib.Internaldate2tuple(b" ".join(part[0] if isinstance(part, tuple) else part for part in parts))
        received = datetime.fromtimestamp(time.mktime(stamp), UTC) if stamp else None
        return Mail(content if len(content) <= most else None, received)

    def close(self) -> None:
        if imap := self._imap:
            self._imap = None
            with suppress(OSError, imaplib.IMAP4.error):
                imap.shutdown()

    def _capabilities(self) -> set[str]:
        """Ask anew, since a server names most of them only after sign-in."""
        lines = self._ask(lambda imap: imap.capability())
        return set(lines[-1].decode("latin-1").upper().split())

    def _search(self, criteria: str) -> list[int]:
        lines = self._ask(lambda imap: imap.uid("SEARCH", f"{criteria} UNDRAFT UNDELETED"))
        return sorted(uid for line in lines for uid in map(int, (line or b"").split()))

    def _ask(self, command: Callable[[imaplib.IMAP4], tuple[str, Any]]) -> Any:
        for attempt in range(ATTEMPTS):
            try:
                status, answer = command(self._imap or self._connect())
            except ssl.SSLCertVerificationError:
                raise Outage("the server has a certificate that cannot be verified") from None
            except (OSError, imaplib.IMAP4.abort) as error:
                self.close()
                cause = "did not answer in time" if isinstance(error, TimeoutError) else "cannot be reached"
                time.sleep(settings.REMY_BACKOFF * attempt)
            except imaplib.IMAP4.error:
                raise Outage("the server refused a command") from None
            else:
                if status != "OK":
                    raise Outage("the server refused a command")
                return answer
        raise Outage(f"the server {cause}")

    def _connect(self) -> imaplib.IMAP4:
        host, port, timeout = self._address.hostname or "", self._address.port, settings.REMY_TIMEOUT
        secret, tls = self._secret(), ssl.create_default_context()  # imaplib's own checks no certificate
        if self._address.scheme == "imaps":
            self._imap = imaplib.IMAP4_SSL(host, port or 993, ssl_context=tls, timeout=timeout)
        else:
            self._imap = imaplib.IMAP4(host, port or 143, timeout=timeout)
            if not is_loopback(host):
                if "STARTTLS" not in self._imap.capabilities:
                    raise Outage("the server offers no TLS, and only loopback may go without")
                self._imap.starttls(tls)
        try:
            if "AUTH=PLAIN" in self._imap.capabilities:  # LOGIN takes only ASCII
                self._imap.authenticate("PLAIN", lambda _: f"\0{self._user}\0{secret}".encode())
            else:
                self._imap.login(_quoted(self._user), secret)
        except imaplib.IMAP4.abort:
            raise
        except (imaplib.IMAP4.error, UnicodeError):
            raise Outage("the server refused the user name or password") from None
        if self._open and _examine(self._imap, self._open[0])[0] != self._open[1][0]:
            raise Outage("a folder was renumbered while it was being read")
        return self._imap


def _examine(imap: imaplib.IMAP4, folder: Folder) -> tuple[int, int]:
    if imap.select(_quoted(folder.wire_name).encode("latin-1"), readonly=True)[0] != "OK":  # type: ignore[arg-type]
        raise FolderRefused("a folder cannot be opened")
    validity, following = (int(imap.response(name)[1][0] or 0) for name in ("UIDVALIDITY", "UIDNEXT"))
    return validity, following


def _namespaces_in(answer: list[Any]) -> list[Namespace]:
    """Parse an answer such as `(("" "/")) (("Other Users/" "/")) NIL`."""
    tokens = []
    for piece in filter(None, answer):
        if isinstance(piece, tuple):  # text that ends in a literal's length, and the literal
            tokens += [*NAMESPACE_TOKEN.findall(piece[0])[:-1], piece[1]]
        else:
            tokens += NAMESPACE_TOKEN.findall(piece)
    namespaces = []
    depth = parts_ended = 0
    for before, token in pairwise([b"", *tokens]):
        if token == b"(":
            depth += 1
        elif token == b")":
            depth -= 1
        elif depth == 2 and before == b"(":
            namespaces.append(Namespace(_unquoted(token).decode("latin-1"), is_personal=not parts_ended))
        if depth == 0:
            parts_ended += 1
    return namespaces


def _unquoted(text: bytes) -> bytes:
    return re.sub(rb"\\(.)", rb"\1", re.sub(rb'^"(.*)"$', rb"\1", text))


def _day(day: date) -> str:
    return f"{day.day}-{imaplib.Months[day.month]}-{day.year}"  # type: ignore[attr-defined]


def _quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", re.sub(r"[\r\n]", "", text)) + '"'
