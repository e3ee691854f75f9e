from memory.models.oversight import Cover, Handover, Read, Removal
from memory.models.runs import Job, Pulse, Run, Screening
from memory.models.stored import AnswerRow, Client, Entry, FactRow, PageRow, QuestionRow
from memory.models.working import Appointment, Briefing, Clue, Mined, Setback, Unfiled, Unsaved, Worded

__all__ = [
    "AnswerRow",
    "Appointment",
    "Briefing",
    "Client",
    "Clue",
    "Cover",
    "Entry",
    "FactRow",
    "Handover",
    "Job",
    "Mined",
    "PageRow",
    "Pulse",
    "QuestionRow",
    "Read",
    "Removal",
    "Run",
    "Screening",
    "Setback",
    "Unfiled",
    "Unsaved",
    "Worded",
]
