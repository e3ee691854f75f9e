"""Words a failure of Remy's own disk or database."""

import errno
import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES, errno.EIO)


def trouble_with(error: Exception) -> str:
    """Word the failure for the command line.

    A database's own message can quote a row, so only its first words are shown, or only its type.
    """
    if isinstance(error, OSError):
        return f"Remy cannot use {error.filename or 'its data folder'}: {error.strerror}. Nothing is half-written."
    is_safe_to_quote = isinstance(error, OperationalError | InterfaceError) or "database" in str(error)[:30]
    cause = type(error).__name__
    if is_safe_to_quote:
        first_line = str(error).strip().partition("\n")[0]
        cause = first_line[:200]
    if getattr(error.__cause__, "sqlite_errorname", "") == "SQLITE_IOERR_SHMSIZE":
        cause += " (the disk is full)"
    return f"Remy cannot use its database: {cause}. Nothing is half-written."


def outage_in(error: BaseException | None) -> str:
    """Word the failure for anyone's eyes, without a path or a host. Return nothing if it is not of disk or database."""
    if isinstance(error, OSError) and error.errno in DISK_ERRORS:
        return f"Remy cannot use its data folder: {error.strerror}."
    if not isinstance(error, OperationalError | InterfaceError):
        return ""
    trouble = trouble_with(error)
    if "disk is full" in trouble or "No space left" in trouble:
        return "Remy cannot write to its database, because the disk is full."
    return "Remy cannot reach its database."


def server_error(request: HttpRequest) -> HttpResponse:
    """Answer 503 for an outage, and otherwise 500.

    The page is rendered without the request, since the user and the session are in the database too.
    """
    outage = outage_in(sys.exception())
    if outage:
        return HttpResponse(render_to_string("503.html", {"outage": outage}), status=503)
    return defaults.server_error(request)
