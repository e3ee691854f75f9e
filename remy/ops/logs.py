"""Logs hold ids, never a client's words."""

import logging
import traceback
from typing import Any


class WithoutMessages(logging.Formatter):
    """Shows where an exception arose and its type. Its text may quote the input, so that is left out."""

    def formatException(self, ei: Any) -> str:
        kind, _, trace = ei
        return f"{''.join(traceback.format_tb(trace))}{kind.__name__}"
