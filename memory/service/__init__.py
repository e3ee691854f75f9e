"""The write service: the only way into a client's memory. Each function here is one all-or-nothing write."""

from memory.service.answering import Edit, Stale, answer, seal_of
from memory.service.recording import Tally, close, expire, record
from memory.service.syncing import CoreRecord, Rows, sync
from memory.service.upkeep import files_set_aside, publish_pending, verify

__all__ = [
    "CoreRecord",
    "Edit",
    "Rows",
    "Stale",
    "Tally",
    "answer",
    "close",
    "expire",
    "files_set_aside",
    "publish_pending",
    "record",
    "seal_of",
    "sync",
    "verify",
]
