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
from remy.admin.exports.how_files_are_read import Survey, current_files, survey
from remy.admin.setup.first_run import FirstRun, first_run
from remy.admin.sources.language_model import proposed_model
from remy.admin.sources.last_states import LastState, last_states
from remy.admin.sources.lists import ListsOnHand, lists_on_hand
from remy.sources.connectors.kinds import CORE_KINDS
from remy.sources.core.expected_columns import CLIENTS
from remy.sources.core.finding_files import find_exports
from remy.sources.inbox import files_in, inbox_of
from remy.sources.status import counted, list_briefly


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


@dataclass
class Checklist:
    """Holds the steps in their order. The last is the first run."""

    steps: list[Step]
    run: FirstRun
    can_run: bool

    @property
    def counted_steps(self) -> list[Step]:
        return [step for step in self.steps if step.state is not State.OPTIONAL]

    @property
    def done_count(self) -> int:
        return sum(step.state is State.DONE for step in self.steps)

    @property
    def next_step(self) -> Step | None:
        """Return the first step at which the admin can do something. One that they have passed over comes last."""
        passed_over = []
        for place, step in enumerate(self.steps):
            has_gone_on = any(later.state not in (State.OPEN, State.OPTIONAL) for later in self.steps[place + 1 :])
            if step.can_wait and (has_gone_on or step.state is State.FAULTY):
                passed_over.append(step)
            elif step.state in (State.OPEN, State.BEGUN, State.FAULTY):
                return step
        return next(iter(passed_over), None)


def checklist_for(admin: User) -> Checklist:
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
        _mail_step(mail_sources, on_hand),
        _lists_step(on_hand),
        _language_model_step(),
        _run_step(run, can_run=can_run),
    ]
    return Checklist(steps, run, can_run)


def _people_step() -> Step:
    advisor_count = advisors().count()
    officer_count = officers().count()
    add_advisor = Link("Add an advisor", reverse("admin:add-person", query={"role": "advisor"}))
    add_officer = Link("Add someone from compliance", reverse("admin:add-person", query={"role": "compliance"}))
    everyone = Link("People", reverse("admin:people"))
    if not advisor_count:
        words = "Add at least one advisor, and someone from compliance. Each gets a link to set their own password."
        return Step("People", State.OPEN, [words], [add_advisor, add_officer])
    if not officer_count:
        words = (
            f"Remy has {counted(advisor_count, 'advisor')}. It also needs someone from compliance, who approves "
            "mappings and signs screening findings. You can go on meanwhile."
        )
        return Step("People", State.BEGUN, [words], [add_officer, add_advisor, everyone])
    sentences = [f"{counted(advisor_count, 'advisor')}, and {officer_count} from compliance."]
    never_in = (advisors() | officers()).filter(last_login=None).distinct().order_by("last_name", "pk")
    names = [user.get_full_name() or user.get_username() for user in never_in]
    if names:
        sentences.append(f"Not signed in yet: {list_briefly(names)}. Remy sends no mail, so pass their links on.")
    return Step("People", State.DONE, sentences, [add_advisor, everyone])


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
        words = "The mapping takes effect once someone from compliance has approved it."
        link = exports
        if approval.may_start_unapproved() and approval.waiting_change_of(admin):
            words += " Until one of them has signed in, you may put it into force yourself."
            link = Link("See the mapping", exports.address)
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
    unread = [file for file in (master, *others) if file.layout and (not file.is_readable or file.objection())]
    if unread:
        sentences.append(f"Remy cannot use {counted(len(unread), 'export')} yet.")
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
    words = "Upload the list of clients from your core system, and any other exports, as CSV or Excel."
    return Step(title, State.OPEN, [words], [upload])


def _core_system_step(title: str, core_sources: list[LastState]) -> Step:
    sources = Link("Sources", reverse("admin:remy_connection_changelist"))
    if any(source.is_failing for source in core_sources):
        return Step(title, State.FAULTY, ["The clients come from a core system, which does not answer."], [sources])
    return Step(title, State.DONE, ["The clients come from a core system."], [sources])


def _mail_step(sources: list[LastState], on_hand: ListsOnHand) -> Step:
    page = reverse("admin:remy_connection_changelist")
    people = list(advisors())
    active = [source for source in sources if not source.connection.paused]
    owners = {source.connection.advisor_id for source in active}
    connected = [user for user in people if user.pk in owners or None in owners]
    with_files = [user for user in people if user not in connected and _is_delivered_to(user)]
    by_hand = "Until then, advisors can add saved mail by hand."

    if any(source.is_failing for source in active):
        return Step("Mail", State.FAULTY, ["A mail source does not work."], [Link("See why", page)])
    if any(source.at is None for source in active):
        return Step("Mail", State.BEGUN, ["A mail source has not been tried yet."], [Link("Test it", page)])
    if not connected and not with_files:
        words = f"Connect Microsoft 365 or each advisor's mailbox, now or later. {by_hand}"
        links = [Link("Connect mail", page)]
        if not on_hand.can_screen:
            links.append(Link("Later: go on to the lists", reverse("admin:lists")))
        return Step("Mail", State.OPEN, [words], links, can_wait=True)
    sentences = []
    if connected:
        sentences.append(f"Connected for {len(connected)} of {counted(len(people), 'advisor')}.")
    if with_files:
        sentences.append(f"Read from files for {counted(len(with_files), 'advisor')}.")
    if len(connected) + len(with_files) < len(people):
        return Step("Mail", State.BEGUN, [*sentences, by_hand], [Link("Connect more", page)])
    return Step("Mail", State.DONE, sentences, [Link("Sources", page)])


def _is_delivered_to(advisor: User) -> bool:
    """Return whether files arrive in the advisor's inbox, apart from those that they add by hand."""
    inbox = inbox_of(advisor)
    return any(path.parent != inbox / FOLDER for path in files_in(inbox, []))


def _lists_step(on_hand: ListsOnHand) -> Step:
    title = "Sanctions lists"
    page = reverse("admin:lists")
    if on_hand.problems:
        words = f"Remy cannot read {counted(len(on_hand.problems), 'file')} among the lists."
        return Step(title, State.FAULTY, [words], [Link("See why", page)])
    if not on_hand.can_screen:
        words = "Upload the lists that your bank screens against. Until then every client shows as “Not screened”."
        return Step(title, State.OPEN, [words], [Link("Upload a list", page)])
    sentences = []
    for found in on_hand.lists:
        age = f", but it dates from {found.issued:%B %Y}" if found.is_old else ""
        sentences.append(f"{found.publisher}: {found.entries:,} entries{age}.")
    if on_hand.services:
        sentences.append(f"At each screening Remy asks {list_briefly(on_hand.services)}.")
    if on_hand.has_old_list:
        sentences.append("You can go on, but no client counts as fully screened until the lists are current.")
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
    words = (
        "Remy reads with its own model, and no text leaves this machine. A large model finds more. "
        "Connect one before the first run if it is to read the old mail too."
    )
    return Step(title, State.OPTIONAL, [words], [Link("Connect a model", page)])


def _run_step(run: FirstRun, *, can_run: bool) -> Step:
    title = "First run"
    if run.is_active:
        return Step(title, State.RUNNING, ["You can leave this page. The run goes on."])
    if run.clients:
        words = f"Remy holds {counted(run.clients, 'client')}. It runs again each night."
        if run.has_failed:
            return Step(title, State.FAULTY, [words])
        return Step(title, State.DONE, ["The advisors can begin.", words])
    if run.runs and can_run:
        return Step(title, State.FAULTY, ["The last run opened no client."])
    if can_run:
        return Step(title, State.OPEN, ["Remy opens a memory for each client, reads the mail and screens the names."])
    return Step(title, State.OPEN, ["It can start once the export has a client whose advisor is in Remy."])
