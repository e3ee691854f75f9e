"""What Remy says when its own disk or database fails."""

import errno
import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES, errno.EIO)


def trouble_with(error: Exception) -> str:
    """For the command line. A database's own message can quote a row, so only its first words are shown."""
    if isinstance(error, OSError):
        return f"Remy cannot use {error.filename or 'its data folder'}: {error.strerror}. Nothing is half-written."
    is_plain = isinstance(error, OperationalError | InterfaceError) or "database" in str(error)[:30]
    cause = str(error).strip().partition("\n")[0][:200] if is_plain else type(error).__name__
    if getattr(error.__cause__, "sqlite_errorname", "") == "SQLITE_IOERR_SHMSIZE":
        cause += " (the disk is full)"
    return f"Remy cannot use its database: {cause}. Nothing is half-written."


def outage_in(error: BaseException | None) -> str:
    """For anyone's eyes, so without a path or a host. Empty if the error is none of the disk or the database."""
    if isinstance(error, OSError) and error.errno in DISK_ERRORS:
        return f"Remy cannot use its data folder: {error.strerror}."
    if not isinstance(error, OperationalError | InterfaceError):
        return ""
    if any(sign in trouble_with(error) for sign in ("disk is full", "No space left")):
        return "Remy cannot write to its database, because the disk is full."
    return "Remy cannot reach its database."


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, since the user and the session are in the database too."""
    if outage := outage_in(sys.exception()):
        return HttpResponse(render_to_string("503.html", {"outage": outage}), status=503)
    return defaults.server_error(request)
