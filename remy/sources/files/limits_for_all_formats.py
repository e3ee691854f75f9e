"""Sets how much one file may ask of Remy. The table in docs/files.md repeats these numbers."""

from dataclasses import dataclass
from datetime import timedelta

MB = 1024 * 1024


class Unreadable(Exception):
    """A file cannot be read. The message says why. It is shown and logged, so it quotes no content."""


@dataclass(frozen=True, slots=True)
class Limit:
    """Holds a maximum, and the cause to give for a file that exceeds it."""

    most: int
    cause: str  # "{}" stands for the maximum

    def check(self, amount: int) -> None:
        """Raise Unreadable if the amount is over the limit."""
        if amount > self.most:
            raise Unreadable(self.cause.format(self.most))


FILE_SIZE = Limit(25 * MB, "larger than 25 MB")
MAILBOX_SIZE = Limit(2048 * MB, "larger than 2 GB")
UNZIPPED_SIZE = Limit(100 * MB, "larger than 100 MB when unpacked")
ARCHIVE_FILES = Limit(500, "more than {} files in the archive")
MESSAGE_DEPTH = Limit(10, "messages nested more than {} deep")
MIME_DEPTH = Limit(40, "MIME parts nested more than {} deep")
MIME_PARTS = Limit(500, "more than {} MIME parts")
HEADER = Limit(50_000, "a mail header of more than {:,} characters")
PAGES = Limit(500, "more than {} pages")
SCANNED_PAGES = Limit(30, "a scan beyond the first {} scanned pages")
PIXELS = Limit(52_000_000, "a picture of more than {:,} pixels")
DRAWING = Limit(25 * MB, "more than 25 MB of page content when unpacked")
CHARACTERS = Limit(1_000_000, "more than {:,} characters of text")
LINES = Limit(50_000, "more than {:,} lines of text")
TABLE_ROWS = Limit(2000, "a table of more than {:,} rows")
TABLE_COLUMNS = Limit(200, "a table of more than {} columns")
TAGS = Limit(200_000, "more than {:,} HTML tags")
OCCURRENCES = Limit(50_000, "more than {:,} occurrences")

# The span in which the occurrences of a series are read. A single event is read at any date.
LOOK_BACK = timedelta(days=730)
LOOK_AHEAD = timedelta(days=60)
