"""Lists the sections of the admin, which its navigation and its first page offer to each role."""

from typing import NamedTuple

from django.urls import reverse

from memory.access import ADMIN
from remy.admin.compliance.routes import ALSO_SECURITY, COMPLIANCE_ONLY
from remy.admin.routes import ADMIN_ONLY, ALSO_COMPLIANCE


class AdminLink(NamedTuple):
    """Describes one section of the admin."""

    route: str
    title: str
    about: str
    roles: tuple[str, ...]


SECTIONS = [
    AdminLink(
        "findings", "Findings", "Sign screening matches, and see what the other monitors have found.", COMPLIANCE_ONLY
    ),
    AdminLink("policies", "Policies", "Change what Remy stores and asks, and see the effect first.", COMPLIANCE_ONLY),
    AdminLink(
        "answers", "Answers", "How advisors answer on each topic, and where Remy could ask less.", COMPLIANCE_ONLY
    ),
    AdminLink(
        "clients", "Clients", "Trace a fact, archive a memory, place a legal hold, ask for an erasure.", ALSO_SECURITY
    ),
    AdminLink("removals", "Removals", "Erasures that wait for a second person, and all certificates.", ALSO_SECURITY),
    AdminLink("reads", "Read log", "Who read which client, and when.", ALSO_SECURITY),
    AdminLink(
        "access-changes", "Access changes", "Who was given a role, a book, cover or a new sign-in.", COMPLIANCE_ONLY
    ),
    AdminLink("access-request", "Access request", "Everything on one person, across all folders.", COMPLIANCE_ONLY),
    AdminLink("setup", "Setup", "The checklist, from the first person to the first morning.", ADMIN_ONLY),
    AdminLink("people", "People", "Add and invite people, set roles, move a book, grant cover.", ADMIN_ONLY),
    AdminLink("exports", "Exports", "Upload the core systems' tables, and see how each column is read.", ADMIN_ONLY),
    AdminLink(
        "remy_connection_changelist", "Sources", "Mailboxes and core systems that Remy fetches from.", ADMIN_ONLY
    ),
    AdminLink("lists", "Lists", "The sanctions lists that clients are screened against.", ADMIN_ONLY),
    AdminLink("language-model", "Model", "The optional language model, and what it may be sent.", ALSO_COMPLIANCE),
    AdminLink("remy_schedule_changelist", "Schedules", "When each advisor's jobs run.", ADMIN_ONLY),
    AdminLink("memory_run_changelist", "Runs", "How the runs went.", ADMIN_ONLY),
    AdminLink(
        "activity", "Is it working?", "What was read and asked, what waits, and what went wrong.", ALSO_COMPLIANCE
    ),
    AdminLink("history", "History", "Who changed people, schedules and sources, and how.", ADMIN_ONLY),
]


class MenuEntry(NamedTuple):
    """Holds a section as one page shows it."""

    title: str
    about: str
    address: str
    is_current: bool


class Menu(NamedTuple):
    """Holds the sections of one kind of work."""

    title: str
    entries: list[MenuEntry]


def menus_for(roles: set[str], path: str) -> list[Menu]:
    """Return the sections that the roles may open. Someone who both runs and oversees Remy gets a menu for each."""
    running = Menu("Operations", [])
    overseeing = Menu("Compliance", [])
    for section in SECTIONS:
        opened_by = roles.intersection(section.roles)
        address = reverse(f"admin:{section.route}")
        entry = MenuEntry(section.title, section.about, address, is_current=path.startswith(address))
        if ADMIN in opened_by:
            running.entries.append(entry)
        elif opened_by:
            overseeing.entries.append(entry)
    return [menu for menu in (running, overseeing) if menu.entries]
