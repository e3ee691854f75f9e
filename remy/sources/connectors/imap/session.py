"""Sends the few read-only IMAP commands that Remy needs, and connects again when the line drops."""

import ssl
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import NamedTuple, TypeVar
from urllib.parse import SplitResult

from django.conf import settings
from imapclient import IMAPClient
from imapclient.datetime_util import format_criteria_date
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from remy.sources.connectors.imap.folders import Folder, Namespace, parse_folders, parse_namespaces
from remy.sources.http import is_loopback
from remy.sources.retries import TryAgain, retry
from remy.sources.run_report import Outage

T = TypeVar("T")
ATTEMPTS = 3  # of each command


class FolderRefused(Outage):
    """The server does not let a folder be opened."""


class MailRefused(Outage):
    """The server works, but does not hand out one mail."""


class FolderState(NamedTuple):
    """What the server says of a folder's numbering. Either number is 0 if it does not say."""

    validity: int  # UIDVALIDITY, which changes when the mails are renumbered
    next_uid: int  # UIDNEXT


class FetchedMail(NamedTuple):
    """One mail as the server has it."""

    content: bytes | None  # None if it is too large
    received: datetime | None


class ImapConnection(IMAPClient):  # type: ignore[misc]
    """Adds to IMAPClient what it lacks. Only this class uses its private parts."""

    def sign_in(self, user: str, password: str) -> None:
        """Sign in, or raise Outage if the server refuses."""
        try:
            if self.has_capability("AUTH=PLAIN"):  # LOGIN takes only ASCII
                self.plain_login(user, password)
            else:
                self.login(_quote(user), password)  # which quotes only the password
        except (LoginError, UnicodeError) as error:
            if isinstance(error.__context__, IMAPClientAbortError):  # IMAPClient takes a dropped line for a refusal
                raise error.__context__ from None
            raise Outage("the server refused the user name or password") from None
        self._cached_capabilities = None  # A server names most of them only now.

    def list_with_special_use(self) -> list[Folder]:
        """List all folders. Unless it is asked, a server need not say which is the bin, or holds a copy of all mail."""
        pattern = "*"
        if self.has_capability("SPECIAL-USE") and self.has_capability("LIST-EXTENDED"):
            pattern = "* RETURN (SPECIAL-USE)"
        return parse_folders(self._command_and_check("list", '""', pattern))

    def list_namespaces(self) -> list[Namespace]:
        """List the namespaces, if the server has any. IMAPClient's `namespace` fails on one with extensions."""
        if not self.has_capability("NAMESPACE"):
            return []
        return parse_namespaces(self._command_and_check("namespace"))

    def examine(self, folder: Folder) -> FolderState:
        """Open a folder read-only, or raise FolderRefused."""
        try:
            answer = self.select_folder(folder.wire_name, readonly=True)
        except IMAPClientAbortError:
            raise
        except IMAPClientError:
            raise FolderRefused("a folder cannot be opened") from None
        return FolderState(answer.get(b"UIDVALIDITY", 0), answer.get(b"UIDNEXT", 0))

    def _normalise_folder(self, wire_name: str) -> bytes:
        """Send a folder's name byte for byte as it was listed, even if that is not valid modified UTF-7."""
        return _quote(wire_name).encode("latin-1")


class Session:
    """A signed-in connection to one mailbox. It is made at the first command, and every failure is an Outage."""

    def __init__(self, address: SplitResult, user: str, read_secret: Callable[[], str]) -> None:
        self._address = address
        self._user = user
        self._read_secret = read_secret
        self._connection: ImapConnection | None = None
        # A new connection opens this folder again, and checks that its mails still have their numbers.
        self._open_folder: Folder | None = None
        self._open_validity = 0

    def folders(self) -> list[Folder]:
        """Return every folder that the user can see."""
        return self._run(ImapConnection.list_with_special_use)

    def namespaces(self) -> list[Namespace]:
        """Return where the user's own folders and other people's begin. A server need not say."""
        return self._run(ImapConnection.list_namespaces)

    def examine(self, folder: Folder) -> FolderState:
        """Open a folder read-only, for the searches and fetches that follow."""
        self._open_folder = None
        state = self._run(lambda connection: connection.examine(folder))
        self._open_folder = folder
        self._open_validity = state.validity
        return state

    def uids_after(self, last_uid: int, since: date) -> list[int]:
        """Return the mails with a higher UID that have arrived since the day."""
        uids = self._search(f"UID {last_uid + 1}:* SINCE {_format_day(since)}")
        # A range that ends in * has the newest mail even if that is not in it.
        return [uid for uid in uids if uid > last_uid]

    def uids_of(self, message_id: str) -> list[int]:
        """Return the mails that have this Message-ID."""
        return self._search(f"HEADER Message-ID {_quote(message_id)}")

    def uids_with(self, identifier: str, since: date) -> list[int]:
        """Return the mails that have the id anywhere, as one does that encloses another mail or an invitation."""
        if not (identifier.isascii() and identifier.isprintable()):
            return []
        return self._search(f"SINCE {_format_day(since)} TEXT {_quote(identifier)}")

    def uids_sent(self, since: date, before: date) -> list[int]:
        """Return the mails whose own date lies between the two days."""
        return self._search(f"SENTSINCE {_format_day(since)} SENTBEFORE {_format_day(before)}")

    def peek(self, uid: int, most_bytes: int) -> FetchedMail | None:
        """Fetch a mail without marking it as read. Return None if it has gone meanwhile."""
        wanted = ["INTERNALDATE", f"BODY.PEEK[]<0.{most_bytes + 1}>"]  # one byte more shows that it is too large
        try:
            answer = self._run(lambda connection: connection.fetch([uid], wanted))
        except Outage:
            # For a damaged mail, one server says NO and another hangs up. Only in an outage does this fail too.
            self._run(ImapConnection.noop)
            raise MailRefused("the server does not hand out a mail") from None
        parts = answer.get(uid, {})
        content = parts.get(b"BODY[]<0>") or parts.get(b"BODY[]")
        if not content:
            return None
        received = parts.get(b"INTERNALDATE")
        if received:
            received = received.astimezone(UTC)
        if len(content) > most_bytes:
            return FetchedMail(None, received)
        return FetchedMail(content, received)

    def close(self) -> None:
        """Drop the connection, if there is one."""
        if self._connection:
            with suppress(OSError, IMAPClientError):
                self._connection.shutdown()
        self._connection = None

    def _search(self, criteria: str) -> list[int]:
        """Return the mails that fit, oldest first, without drafts and deleted ones."""
        # The criteria go as one text. In a list, IMAPClient would leave an id with a bracket unquoted.
        uids = self._run(lambda connection: connection.search(f"{criteria} UNDRAFT UNDELETED"))
        return sorted(uids)

    def _run(self, command: Callable[[ImapConnection], T]) -> T:
        """Run a command, on a new connection if the old one fails."""
        return retry(lambda: self._run_once(command), ATTEMPTS)

    def _run_once(self, command: Callable[[ImapConnection], T]) -> T:
        """Make one attempt at a command, and put any failure in words that quote nothing."""
        try:
            return command(self._connection or self._connect())
        except ssl.SSLCertVerificationError:
            raise Outage("the server has a certificate that cannot be verified") from None
        except TimeoutError:
            self.close()
            raise TryAgain(Outage("the server did not answer in time")) from None
        except (OSError, IMAPClientAbortError):
            self.close()
            raise TryAgain(Outage("the server cannot be reached")) from None
        except IMAPClientError:
            raise Outage("the server refused a command") from None

    def _connect(self) -> ImapConnection:
        """Connect with TLS, sign in, and open the folder that was open before."""
        password = self._read_secret()
        host = self._address.hostname or ""
        starts_with_tls = self._address.scheme == "imaps"
        tls = ssl.create_default_context()
        connection = ImapConnection(
            host, self._address.port or None, ssl=starts_with_tls, ssl_context=tls, timeout=settings.REMY_TIMEOUT
        )
        connection.normalise_times = False  # or times would lose their zone
        self._connection = connection
        try:
            if not starts_with_tls and not is_loopback(host):
                if not connection.has_capability("STARTTLS"):
                    raise Outage("the server offers no TLS, and only loopback may go without")
                connection.starttls(tls)
            connection.sign_in(self._user, password)
            if self._open_folder and connection.examine(self._open_folder).validity != self._open_validity:
                raise Outage("a folder was renumbered while it was being read")
        except Exception:
            self.close()  # No later command may use a connection that is only half set up.
            raise
        return connection


def _format_day(day: date) -> str:
    formatted: bytes = format_criteria_date(day)
    return formatted.decode()


def _quote(text: str) -> str:
    """Return the text as an IMAP string. Line breaks are dropped, since one would end the command."""
    one_line = text.replace("\r", "").replace("\n", "")
    escaped = one_line.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'
