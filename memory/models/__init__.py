from memory.models.oversight import Cover, Read, Removal
from memory.models.stored import AnswerRow, Client, Entry, FactRow, PageRow, QuestionRow
from memory.models.working import Appointment, Briefing, Mined, Run, Unfiled, Unsaved, Worded

__all__ = [
    "AnswerRow",
    "Appointment",
    "Briefing",
    "Client",
    "Cover",
    "Entry",
    "FactRow",
    "Mined",
    "PageRow",
    "QuestionRow",
    "Read",
    "Removal",
    "Run",
    "Unfiled",
    "Unsaved",
    "Worded",
]
