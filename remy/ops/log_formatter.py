"""Keeps a client's words out of the logs, which hold only ids."""

import logging
import traceback
from typing import Any


class WithoutMessages(logging.Formatter):
    """Shows where an exception arose and its type. Its text may quote the input, so that is left out."""

    def formatException(self, ei: Any) -> str:
        exception_type, _, trace = ei
        frames = "".join(traceback.format_tb(trace))
        return f"{frames}{exception_type.__name__}"
