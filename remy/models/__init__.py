"""Gathers the tables of sign-in, sources and schedules. None of them is a client's memory."""

from remy.models.bank_id import Bank
from remy.models.config_changes import ConfigChange, SeenChange
from remy.models.connections import Connection, Position, SourceState
from remy.models.core_sync import ExportDoubt, RespeltId, StoppedId, SyncedExport, UnopenedClient
from remy.models.daily_counts import DailyCount
from remy.models.failed_sign_ins import SignInAttempt
from remy.models.people import BookJob, Invitation
from remy.models.schedules import DefaultSchedule, Schedule
from remy.models.seen_items import Pointer, SeenFile, UnreadItem

__all__ = [
    "Bank",
    "BookJob",
    "ConfigChange",
    "Connection",
    "DailyCount",
    "DefaultSchedule",
    "ExportDoubt",
    "Invitation",
    "Pointer",
    "Position",
    "RespeltId",
    "Schedule",
    "SeenChange",
    "SeenFile",
    "SignInAttempt",
    "SourceState",
    "StoppedId",
    "SyncedExport",
    "UnopenedClient",
    "UnreadItem",
]
