"""The database tables of the memory.

The tables of `contents` and `unsaved` are not exported here, so that an import contract can guard them.
"""

from memory.models import contents, unsaved  # noqa: F401  (Django registers a model when its module is imported)
from memory.models.access_and_removals import Cover, Handover, Read, Removal
from memory.models.client import Client
from memory.models.outside_folders import Appointment, Briefing, Clue, Mined, Setback, Unfiled, Worded
from memory.models.rates import ExchangeRate
from memory.models.runs import Job, Run, Screening
from memory.models.worker_heartbeat import Pulse

__all__ = [
    "Appointment",
    "Briefing",
    "Client",
    "Clue",
    "Cover",
    "ExchangeRate",
    "Handover",
    "Job",
    "Mined",
    "Pulse",
    "Read",
    "Removal",
    "Run",
    "Screening",
    "Setback",
    "Unfiled",
    "Worded",
]
