from remy.models.schedules import DefaultSchedule, Schedule, default_zone, validate_zone
from remy.models.sources import SeenFile, SyncedExport

__all__ = ["DefaultSchedule", "Schedule", "SeenFile", "SyncedExport", "default_zone", "validate_zone"]
