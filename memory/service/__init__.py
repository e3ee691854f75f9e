"""The write service: the only way into a client's memory, and to its files. Each write is all or nothing."""

from memory.service.answering import Reply, Stale, answer, confirm, is_plain, seal_of
from memory.service.confirming import CONFIRM, confirm_address
from memory.service.editing import Edit, Edited, can_be_stated, correct_fact, edit_card, remember_fact, seal_of_fact
from memory.service.ending import close, expire, forget, keep_open, retract, take_back, unfile
from memory.service.entrusting import end_cover, grant_cover, hand_over, hand_over_book
from memory.service.erasure import erase, plan_erasure, plan_waiting_erasure, request_erasure, withdraw_erasure
from memory.service.excluding import exclude
from memory.service.following import pass_on_unfiled
from memory.service.history import Version, changes_in, markdown_of, versions_of
from memory.service.keeping import archive, lift_hold, place_hold
from memory.service.ledger import Ledger, has_a_ledger, is_database_behind, start_ledger
from memory.service.monitoring import Report, report
from memory.service.proposing import Proposed, propose
from memory.service.purge import plan_purge, purge
from memory.service.reapply import Repeated
from memory.service.recording import Tally, record, rests_on_words_of
from memory.service.rehearsing import is_excluded, rehearse
from memory.service.removal import UNFILED_CARDS
from memory.service.removal_plan import Choice, Passage, Plan, Trace, passages_in
from memory.service.removed_rows import without_removed
from memory.service.repair import apply_scope, files_set_aside, publish_pending, rebuild, redraw, verify
from memory.service.rereading import record_missed
from memory.service.restore import files_of, has_a_folder, restore_clients
from memory.service.reused_ids import (
    confirm_person,
    may_see,
    person_in,
    persons_on_file,
    replace_person,
    with_another_person,
)
from memory.service.signing import sign
from memory.service.syncing import CoreRecord, Rows, sync
from memory.service.undoing import undo
from memory.service.writing import require_no_hold
from memory.store.changes import PolicyReference

__all__ = [
    "CONFIRM",
    "UNFILED_CARDS",
    "Choice",
    "CoreRecord",
    "Edit",
    "Edited",
    "Ledger",
    "Passage",
    "Plan",
    "PolicyReference",
    "Proposed",
    "Repeated",
    "Reply",
    "Report",
    "Rows",
    "Stale",
    "Tally",
    "Trace",
    "Version",
    "answer",
    "apply_scope",
    "archive",
    "can_be_stated",
    "changes_in",
    "close",
    "confirm",
    "confirm_address",
    "confirm_person",
    "correct_fact",
    "edit_card",
    "end_cover",
    "erase",
    "exclude",
    "expire",
    "files_of",
    "files_set_aside",
    "forget",
    "grant_cover",
    "hand_over",
    "hand_over_book",
    "has_a_folder",
    "has_a_ledger",
    "is_database_behind",
    "is_excluded",
    "is_plain",
    "keep_open",
    "lift_hold",
    "markdown_of",
    "may_see",
    "pass_on_unfiled",
    "passages_in",
    "person_in",
    "persons_on_file",
    "place_hold",
    "plan_erasure",
    "plan_purge",
    "plan_waiting_erasure",
    "propose",
    "publish_pending",
    "purge",
    "rebuild",
    "record",
    "record_missed",
    "redraw",
    "rehearse",
    "remember_fact",
    "replace_person",
    "report",
    "request_erasure",
    "require_no_hold",
    "restore_clients",
    "rests_on_words_of",
    "retract",
    "seal_of",
    "seal_of_fact",
    "sign",
    "start_ledger",
    "sync",
    "take_back",
    "undo",
    "unfile",
    "verify",
    "versions_of",
    "with_another_person",
    "withdraw_erasure",
    "without_removed",
]
