"""Says why a run failed or was partial, in words that name no client.

A problem can name a client or a file, and is for the advisor. Its cause is what an admin may see. Whatever was reported
without one gets the general words for its source, so a new problem can never leak.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # The readers of files import this module, and need no database.
    from memory.models import Run

SOURCE_TITLES = {
    "core": "Core systems",
    "mail": "Mail",
    "calendar": "Calendar",
    "teams": "Teams and transcripts",
    "documents": "Documents",
    "notes": "CRM notes",
    "web": "Web",
    "lists": "Sanctions lists",
    "yente": "yente",
    "chat": "Chat and forms",
    "tools": "Other tools",
    "pages": "Folders",
    "run": "Remy",
}
SEE_TODAY = "The advisor's Today page has the details."
GENERAL_CAUSES = {
    "core": f"Some rows or cells were refused or held back. {SEE_TODAY}",
    "notes": f"Some notes were refused, for their date or their client id. {SEE_TODAY}",
    "lists": f"A list is missing, old, cut short or unreadable. {SEE_TODAY}",
    "policies": "A policy file is invalid. Compliance sees why under Policies.",
    "handover": "Not all sources of an advisor who has left could be read.",
}
GENERAL_CAUSE = f"Not all of it could be used. {SEE_TODAY}"
KILLED = "Its process was killed, for want of memory perhaps, or by a restart. The next run goes on from there."


def title_of(source_name: str) -> str:
    """Return what the admin calls a source."""
    return SOURCE_TITLES.get(source_name, source_name.capitalize())


def general_cause(source_name: str) -> str:
    """Return the words for a problem of this source that has no cause of its own."""
    return GENERAL_CAUSES.get(source_name, GENERAL_CAUSE)


def cause_of_unread(problem: str) -> str:
    """Return the cause in a sentence such as "Frei.pdf is unread: damaged.", which is all that is kept of a file."""
    _, words, why = problem.rpartition(" is unread: ")
    if not words:
        return "An item is unread."
    return f"An item is unread: {why}"


def causes_of(run: "Run") -> list[str]:
    """Return each cause of the run's problems, after the title of its source."""
    causes = []
    for source in run.sources:
        of_source = source.get("causes", [])
        if source["problems"] and not of_source:  # An earlier release kept no causes.
            of_source = [general_cause(source["name"])]
        causes += [f"{title_of(source['name'])}: {cause}" for cause in of_source]
    stopped_on_an_error = any(source["name"] == "run" for source in run.sources)
    if run.state == run.State.FAILED and not stopped_on_an_error:
        causes.insert(0, KILLED)
    return causes
