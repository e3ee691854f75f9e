"""The write service is the only way to change a client's memory and its files. Each write is all or nothing.

Every write passes `transaction`, which checks its actor's access. To follow a new fact, start at `record`.
"""

from memory.service.answers import Reply, Stale, answer
from memory.service.archiving import archive
from memory.service.checking import CheckResult, rehearse
from memory.service.confirmed_addresses import CONFIRM, confirm_address
from memory.service.cover import log_cover, save_cover
from memory.service.editing import Edit, Edited, correct_fact, edit_card, remember_fact
from memory.service.fact_actions import confirm, take_back, withdraw_meetings
from memory.service.fact_vectors import store_vectors
from memory.service.forgetting import forget
from memory.service.handover import hand_over, move_client
from memory.service.legal_holds import lift_hold, place_hold
from memory.service.mirror_sync import CoreRecord, Rows, sync_client
from memory.service.missed_facts import record_missed
from memory.service.monitor_reports import Report, report
from memory.service.passing_on_cards import pass_on_unfiled
from memory.service.record import Recorded, Tally, record_facts
from memory.service.removals.checklist import RemovalPlan, StoredText, TickedLines, Trace, passages_in
from memory.service.removals.cleanup import UNFILED_CARDS
from memory.service.removals.erasure import erase, plan_erasure, plan_waiting_erasure, request_erasure, withdraw_erasure
from memory.service.removals.never_store import exclude
from memory.service.removals.purge import plan_purge, purge
from memory.service.repair_folders import apply_scope, files_set_aside, publish_pending, rebuild, redraw, verify
from memory.service.restore.from_folders import files_of, restore_clients
from memory.service.restore.journal_copies import has_a_folder
from memory.service.restore.ledger import Ledger, has_a_ledger, is_database_behind, start_ledger
from memory.service.restore.reapply_decisions import Repeated
from memory.service.restore.removed_rows import without_removed
from memory.service.retention import expire
from memory.service.retracting import retract, unfile
from memory.service.reused_ids import confirm_person, replace_person
from memory.service.screening_signoff import sign
from memory.service.tasks import change_task, close, confirm_open, keep_open
from memory.service.transaction import require_no_hold
from memory.service.typed_cards import Proposed, propose
from memory.service.undo import revisions_built_upon, try_undo, undo_revision
from memory.store.change_log import PolicyReference

__all__ = [
    "CONFIRM",
    "UNFILED_CARDS",
    "CheckResult",
    "CoreRecord",
    "Edit",
    "Edited",
    "Ledger",
    "PolicyReference",
    "Proposed",
    "Recorded",
    "RemovalPlan",
    "Repeated",
    "Reply",
    "Report",
    "Rows",
    "Stale",
    "StoredText",
    "Tally",
    "TickedLines",
    "Trace",
    "answer",
    "apply_scope",
    "archive",
    "change_task",
    "close",
    "confirm",
    "confirm_address",
    "confirm_open",
    "confirm_person",
    "correct_fact",
    "edit_card",
    "erase",
    "exclude",
    "expire",
    "files_of",
    "files_set_aside",
    "forget",
    "hand_over",
    "has_a_folder",
    "has_a_ledger",
    "is_database_behind",
    "keep_open",
    "lift_hold",
    "log_cover",
    "move_client",
    "pass_on_unfiled",
    "passages_in",
    "place_hold",
    "plan_erasure",
    "plan_purge",
    "plan_waiting_erasure",
    "propose",
    "publish_pending",
    "purge",
    "rebuild",
    "record_facts",
    "record_missed",
    "redraw",
    "rehearse",
    "remember_fact",
    "replace_person",
    "report",
    "request_erasure",
    "require_no_hold",
    "restore_clients",
    "retract",
    "revisions_built_upon",
    "save_cover",
    "sign",
    "start_ledger",
    "store_vectors",
    "sync_client",
    "take_back",
    "try_undo",
    "undo_revision",
    "unfile",
    "verify",
    "withdraw_erasure",
    "withdraw_meetings",
    "without_removed",
]
