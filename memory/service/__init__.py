"""The write service: the only way into a client's memory, and to its files. Each write is all or nothing."""

from memory.service.answering import Edit, Reply, Stale, answer, is_plain, seal_of
from memory.service.ending import close, expire, forget, retract, take_back
from memory.service.entrusting import end_cover, grant_cover, hand_over
from memory.service.history import changes_in, markdown_of, versions_of
from memory.service.proposing import Proposed, propose
from memory.service.recording import Tally, record
from memory.service.syncing import CoreRecord, Rows, sync
from memory.service.undoing import undo
from memory.service.upkeep import files_set_aside, publish_pending, rebuild, verify

__all__ = [
    "CoreRecord",
    "Edit",
    "Proposed",
    "Reply",
    "Rows",
    "Stale",
    "Tally",
    "answer",
    "changes_in",
    "close",
    "end_cover",
    "expire",
    "files_set_aside",
    "forget",
    "grant_cover",
    "hand_over",
    "is_plain",
    "markdown_of",
    "propose",
    "publish_pending",
    "rebuild",
    "record",
    "retract",
    "seal_of",
    "sync",
    "take_back",
    "undo",
    "verify",
    "versions_of",
]
