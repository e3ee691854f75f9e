"""Works out how far the setup has come, from what is really there. Nothing is ticked off by hand or stored."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from django.contrib.auth.models import User
from django.urls import reverse

from memory.access import advisors
from memory.reading.language_model.choice import chosen_model
from memory.stored_uploads import FOLDER
from policies.loading import rulebook
from remy.accounts.people import officers
from remy.admin.exports import approval
from remy.admin.exports.advisor_names import match_advisors
from remy.admin.exports.doubts import open_doubts
from remy.admin.exports.how_files_are_read import Survey, current_files, survey
from remy.admin.setup.first_run import FirstRun, first_run
from remy.admin.sources.language_model import proposed_model
from remy.admin.sources.last_states import LastState, last_states
from remy.admin.sources.sanctions_lists import ListsOnHand, lists_on_hand
from remy.admin.sources.saved_mail import has_saved_mail
from remy.sources.connectors.kinds import CORE_KINDS
from remy.sources.core.expected_columns import CLIENTS
from remy.sources.core.finding_files import find_exports
from remy.sources.inbox import files_in, inbox_of
from remy.sources.run_report import counted, list_briefly


class State(Enum):
    """Says where a step stands, in the word that the page shows."""

    OPEN = "To do"
    BEGUN = "Begun"
    WAITING = "Waits for compliance"
    RUNNING = "Running"
    FAULTY = "Needs a look"
    DONE = "Done"
    OPTIONAL = "Optional"


class Link(NamedTuple):
    """Leads to where a step is done."""

    words: str
    address: str


@dataclass
class Step:
    """Holds one line of the checklist. Its first link is the thing to do next."""

    title: str
    state: State
    sentences: list[str]
    links: list[Link] = field(default_factory=list)
    can_wait: bool = False  # it is not done, and the admin may go on without it
    is_put_off: bool = False  # the admin has said so
    form: str = ""  # what it asks while it is next: "people", or the name of the page that takes its upload

    @property
    def has_begun(self) -> bool:
        return self.state not in (State.OPEN, State.OPTIONAL)


@dataclass
class Checklist:
    """Holds the steps in their order. The last is the first run."""

    steps: list[Step]
    run: FirstRun
    can_run: bool
    has_old_list: bool

    @property
    def is_ready(self) -> bool:
        """Return whether the advisors can begin, whatever else is left to do."""
        return self.run.clients > 0 and not self.run.is_active

    @property
    def counted_steps(self) -> list[Step]:
        return [step for step in self.steps if step.state is not State.OPTIONAL]

    @property
    def place(self) -> int:
        """Return the number of the step that is next, or else that of the last."""
        if self.next_step:
            return self.counted_steps.index(self.next_step) + 1
        return len(self.counted_steps)

    @property
    def next_step(self) -> Step | None:
        """Return the first step at which the admin can do something, unless they have passed over it."""
        for place, step in enumerate(self.steps):
            has_gone_on = step.is_put_off or any(later.has_begun for later in self.steps[place:])
            if step.can_wait and has_gone_on:
                continue
            if step.state in (State.OPEN, State.BEGUN, State.FAULTY):
                return step
        return None


def checklist_for(admin: User, *, is_mail_put_off: bool) -> Checklist:
    sources = last_states()
    core_sources = [source for source in sources if source.connection.kind in CORE_KINDS]
    mail_sources = [source for source in sources if source.connection.kind not in CORE_KINDS]
    export_step, has_clients = _export_step(admin, core_sources)
    on_hand = lists_on_hand()
    run = first_run()
    can_run = has_clients and advisors().exists()
    steps = [
        _people_step(),
        export_step,
        _mail_step(mail_sources, is_put_off=is_mail_put_off),
        _lists_step(on_hand, has_run=bool(run.runs)),
        _language_model_step(),
        _run_step(run, can_run=can_run),
    ]
    return Checklist(steps, run, can_run, on_hand.has_old_list)


def _people_step() -> Step:
    advisor_count = advisors().count()
    officer_count = officers().count()
    everyone = Link("Add more", reverse("admin:people"))
    if not advisor_count:
        words = "Begin with one advisor, and someone from compliance. More can follow."
        return Step("People", State.OPEN, [words], form="people")
    if not officer_count:
        words = "Remy also needs someone from compliance, who approves mappings and signs screening findings."
        add_officer = Link("Add someone from compliance", reverse("admin:add-person", query={"role": "compliance"}))
        return Step("People", State.BEGUN, [words], [add_officer], can_wait=True)
    sentences = [f"{counted(advisor_count, 'advisor')}, and {officer_count} from compliance."]
    never_in = (advisors() | officers()).filter(last_login=None).distinct().order_by("last_name", "pk")
    names = [user.get_full_name() or user.get_username() for user in never_in]
    if names:
        sentences.append(f"Not signed in yet: {list_briefly(names)}.")
    return Step("People", State.DONE, sentences, [everyone])


def _export_step(admin: User, core_sources: list[LastState]) -> tuple[Step, bool]:
    """Return the step, and whether a run would find any client."""
    title = "Client export"
    exports = Link("Exports", reverse("admin:exports"))
    rules = rulebook()
    file = find_exports(rules)[0].get(CLIENTS)
    master = survey(file.path, rules) if file else None
    names = match_advisors(master.clients_by_advisor if master else {}, rules)
    has_clients = names.matched_clients > 0

    if approval.waiting_changes().exists():
        names_of_officers = " or ".join(officer.get_full_name() for officer in officers()[:2])
        words = f"Ask {names_of_officers or 'someone from compliance'} to sign in and approve the mapping."
        link = exports
        if approval.may_start_unapproved() and approval.waiting_change_of(admin):
            link = Link("Cannot wait?", exports.address)
        return Step(title, State.WAITING, [words], [link]), has_clients
    if master is None or not master.is_readable:
        if any(CLIENTS in source.connection.open().exports() for source in core_sources):  # type: ignore[attr-defined]
            return _core_system_step(title, core_sources), True
        return _step_without_clients(title, master), False

    page = reverse("admin:export", args=[master.id])
    if not has_clients:
        words = "The export can be read, but none of its advisors is a person in Remy yet."
        return Step(title, State.BEGUN, [words], [Link("Match the advisors", f"{page}#advisors"), exports]), False
    sentences = [f"{counted(names.matched_clients, 'client')} with an advisor in Remy."]
    if names.unmatched_clients:
        sentences.append(f"Remy leaves out {names.unmatched_clients:,} more until their advisors are added.")
    others = [survey(path, rules) for path in current_files(rules) if path != master.path]
    refused = sum(file.counts.refused_count for file in (master, *others) if file.counts)
    if refused:
        sentences.append(f"It refuses {counted(refused, 'cell')}.")
    if approval.is_unchecked():
        sentences.append("Compliance has yet to check the mapping.")
    unread = [file for file in (master, *others) if file.layout and (not file.is_readable or file.objection())]
    if unread:
        sentences.append(f"Remy cannot use {counted(len(unread), 'export')} yet.")
        return Step(title, State.FAULTY, sentences, [exports]), True
    if open_doubts().exists():
        sentences.append("The last runs have held changes back.")
        return Step(title, State.FAULTY, sentences, [exports]), True
    return Step(title, State.DONE, sentences, [exports]), True


def _step_without_clients(title: str, master: Survey | None) -> Step:
    upload = Link("Upload the export", reverse("admin:exports"))
    if master and master.problem:
        return Step(title, State.FAULTY, [f"The export of clients cannot be read. {master.problem}"], [upload])
    if master:
        words = (
            f"The export is there. Remy does not know yet which of its columns hold these: {', '.join(master.missing)}."
        )
        return Step(title, State.BEGUN, [words], [Link("Map its columns", reverse("admin:export", args=[master.id]))])
    if current_files(rulebook()):
        words = "There are files, but none is known to be the list of clients."
        return Step(title, State.BEGUN, [words], [Link("Look at the files", upload.address)])
    words = "Choose the list of clients and any other exports, all at once, as CSV or Excel."
    return Step(title, State.OPEN, [words], [Link("Other ways", upload.address)], form="exports")


def _core_system_step(title: str, core_sources: list[LastState]) -> Step:
    sources = Link("Sources", reverse("admin:remy_connection_changelist"))
    if any(source.is_failing for source in core_sources):
        return Step(title, State.FAULTY, ["The clients come from a core system, which does not answer."], [sources])
    return Step(title, State.DONE, ["The clients come from a core system."], [sources])


def _mail_step(sources: list[LastState], *, is_put_off: bool) -> Step:
    page = reverse("admin:remy_connection_changelist")
    people = list(advisors())
    active = [source for source in sources if not source.connection.paused]
    owners = {source.connection.advisor_id for source in active}
    connected = [user for user in people if user.pk in owners or None in owners]
    with_files = [user for user in people if user not in connected and _is_delivered_to(user)]

    if any(source.is_failing for source in active):
        return Step("Mail", State.FAULTY, ["A mail source does not work."], [Link("See why", page)])
    if any(source.at is None for source in active):
        return Step("Mail", State.BEGUN, ["A mail source has not been tried yet."], [Link("Test it", page)])
    if not connected and not with_files:
        return _step_without_mail_source(is_put_off=is_put_off)
    sentences = []
    if connected:
        sentences.append(f"Connected for {len(connected)} of {counted(len(people), 'advisor')}.")
    if with_files:
        sentences.append(f"Read from files for {counted(len(with_files), 'advisor')}.")
    if len(connected) + len(with_files) < len(people):
        return Step("Mail", State.BEGUN, sentences, [Link("Connect more", page)], can_wait=True)
    return Step("Mail", State.DONE, sentences, [Link("Sources", page)])


def _step_without_mail_source(*, is_put_off: bool) -> Step:
    connect = Link("Connect a mail server", reverse("admin:remy_connection_changelist"))
    if has_saved_mail():
        words = "Saved mail is in. New mail comes only from a mail server."
        return Step("Mail", State.BEGUN, [words], [connect], can_wait=True)
    words = "Remy learns from the advisors' mail. Upload saved mail, or connect Microsoft 365 or IMAP."
    later = Link("Later", reverse("admin:setup", query={"later": "mail"}))
    return Step("Mail", State.OPEN, [words], [connect, later], can_wait=True, is_put_off=is_put_off, form="saved-mail")


def _is_delivered_to(advisor: User) -> bool:
    """Return whether files arrive in the advisor's inbox, apart from those that they add by hand."""
    inbox = inbox_of(advisor)
    return any(path.parent != inbox / FOLDER for path in files_in(inbox, []))


def _lists_step(on_hand: ListsOnHand, *, has_run: bool) -> Step:
    title = "Sanctions lists"
    page = reverse("admin:lists")
    if on_hand.problems:
        words = f"Remy cannot read {counted(len(on_hand.problems), 'file')} among the lists."
        return Step(title, State.FAULTY, [words], [Link("See why", page)])
    if not on_hand.can_screen:
        if has_run:
            return Step(title, State.FAULTY, ["Nobody is screened."], [Link("Upload the lists", page)], can_wait=True)
        words = "Choose the lists that your bank screens against, as their publishers issue them."
        return Step(title, State.OPEN, [words], [Link("Which files", page)], form="lists")
    sentences = []
    for found in on_hand.lists:
        age = f", of {found.issued:%B %Y}" if found.is_old else ""
        sentences.append(f"{found.publisher}: {found.entries:,} entries{age}.")
    if on_hand.services:
        sentences.append(f"At each screening Remy asks {list_briefly(on_hand.services)}.")
    if on_hand.has_old_list:
        sentences.append("No client counts as fully screened until the lists are current.")
        return Step(title, State.FAULTY, sentences, [Link("Upload current lists", page)], can_wait=True)
    return Step(title, State.DONE, sentences, [Link("Lists", page)])


def _language_model_step() -> Step:
    title = "Language model"
    page = reverse("admin:language-model")
    if proposed_model().url:
        words = "No client's text goes to it until someone from compliance has approved it."
        return Step(title, State.WAITING, [words], [Link("See the proposal", page)])
    if chosen_model().url:
        return Step(title, State.DONE, [f"Remy uses {chosen_model().name}."], [Link("Try it", page)])
    return Step(title, State.OPTIONAL, [], [Link("Connect one", page)])


def _run_step(run: FirstRun, *, can_run: bool) -> Step:
    title = "First run"
    if run.is_active:
        return Step(title, State.RUNNING, ["You can leave this page. The run goes on."])
    if run.clients:
        words = f"Remy holds {counted(run.clients, 'client')}. It runs again each night."
        if run.has_failed:
            return Step(title, State.FAULTY, [words])
        return Step(title, State.DONE, [words])
    if run.runs and can_run:
        return Step(title, State.FAULTY, ["The last run opened no client."])
    if can_run:
        return Step(title, State.OPEN, ["Remy opens a memory for each client, reads the mail and screens the names."])
    if approval.waiting_changes().exists():
        return Step(title, State.OPEN, ["It can start once the mapping is approved."])
    return Step(title, State.OPEN, ["It can start once the export has a client whose advisor is in Remy."])
