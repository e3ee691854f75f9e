"""The database tables of the memory.

The tables of `contents` and `unsaved` are not exported here, so that an import contract can guard them.
"""

from memory.models import contents, unsaved  # noqa: F401  (Django registers a model when its module is imported)
from memory.models.appointments import Appointment
from memory.models.briefings import Briefing
from memory.models.client import Client
from memory.models.clues import Clue
from memory.models.cover_and_handover import Cover, Handover
from memory.models.mining_log import Mined, Setback
from memory.models.rates import ExchangeRate
from memory.models.read_log import Read
from memory.models.removals import Removal
from memory.models.runs import Job, Run, Screening
from memory.models.unfiled import Unfiled
from memory.models.worded import Worded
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
