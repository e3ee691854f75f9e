"""Finds what waits for the person who opens the admin."""

from collections.abc import Iterator

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from memory.access import ADMIN, COMPLIANCE, SECURITY, overseen_by, roles_of
from memory.models import Client, Removal
from memory.queries.findings import findings_of
from memory.queries.runs import worker
from policies.loading import rulebook
from policies.models import PolicyVersion, Proposal
from policies.rulebook import TITLES
from remy.accounts.people import officers
from remy.admin.compliance.answer_statistics import evidence_by_topic
from remy.admin.compliance.client_files import due_for_review
from remy.admin.compliance.unscreened import count_unscreened
from remy.admin.exports.approval import SUBJECT as MAPPING
from remy.admin.exports.doubts import open_doubts
from remy.admin.exports.how_files_are_read import predates_erasure
from remy.admin.sources.language_model import proposed_model
from remy.admin.sources.last_states import last_states
from remy.configuration.notices import queue_of
from remy.sources.core.finding_files import table_files

Notice = tuple[str, str]  # its words, and the address that it links to


def attention_for(user: User | AnonymousUser) -> list[Notice]:
    """Return what needs the attention of someone with the user's roles."""
    roles = roles_of(user)
    notices: list[Notice] = []
    if isinstance(user, User) and COMPLIANCE in roles:
        clients = overseen_by(user)
        notices += _notices_on_screening(clients)
        unseen = queue_of(user).count()
        if unseen:
            notices.append((f"Changes of access that you have not seen: {unseen}.", reverse("admin:access-changes")))
        if queue_of(user).filter(subject=MAPPING).exists():
            words = "An admin put a mapping of the exports into force alone. It decides whose client each is: check it."
            notices.append((words, reverse("admin:access-changes", query={"about": MAPPING})))
        notices += _notices_on_rules()
        if proposed_model().url:
            notices.append(("A language model waits for approval.", reverse("admin:language-model")))
        due = due_for_review(clients).count()
        if due:
            notices.append((f"Archives due for review: {due}.", reverse("admin:clients", query={"show": "review"})))
    if roles & {COMPLIANCE, SECURITY}:
        notices += _notices_on_removals()
    if ADMIN in roles:
        notices += _notices_on_running()
    return notices


def _notices_on_screening(clients: QuerySet[Client]) -> Iterator[Notice]:
    waiting = findings_of(clients).exclude(state="closed").count()
    if waiting:
        yield f"Screening findings without a disposition: {waiting}.", reverse("admin:findings")
    unscreened = count_unscreened(clients)
    if unscreened:
        address = reverse("admin:findings", query={"show": "unscreened"})
        yield f"Clients who are not fully screened: {unscreened}.", address


def _notices_on_rules() -> Iterator[Notice]:
    """Yield the broken files, the waiting proposals, the changed defaults, and the topics fit for the allowlist."""
    rules = rulebook()
    for problem in rules.problems:
        yield problem, reverse("admin:policies")
    for proposal in Proposal.objects.filter(state=Proposal.State.WAITING):
        address = reverse("admin:proposal", args=[proposal.pk])
        yield f"A change by {proposal.author} to “{TITLES[proposal.name]}” waits for approval.", address
    for name, version in PolicyVersion.latest().items():
        if name in TITLES and version.has_newer_default:
            address = reverse("admin:policy", args=[name], query={"pane": "upgrade"})
            yield f"An upgrade has changed the default of “{TITLES[name]}”. Your copy stays in force.", address
    for topic in evidence_by_topic(rules, timezone.localdate()):
        if topic.qualifies:
            yield f"“{topic.page.title}” meets your thresholds for the allowlist.", reverse("admin:answers")


def _notices_on_running() -> Iterator[Notice]:
    if not worker().is_alive:
        yield "The worker is not running, so no job starts.", reverse("admin:remy_schedule_changelist")
    if not officers().exists():
        address = reverse("admin:add-person", query={"role": COMPLIANCE})
        yield "Nobody has the role compliance, so nothing can be approved or signed.", address
    failing = sum(state.is_failing for state in last_states())
    if failing:
        yield f"Sources that do not work: {failing}.", reverse("admin:remy_connection_changelist")
    if open_doubts().exists():
        yield "Remy holds back changes in the exports that look like a fault.", reverse("admin:exports")
    if any(map(predates_erasure, table_files())):
        yield "A client has been erased since an export was uploaded. Replace that file.", reverse("admin:exports")


def _notices_on_removals() -> Iterator[Notice]:
    for removal in Removal.objects.filter(swept=False):
        state = "has yet to clean the disk" if removal.done_at else "waits for a second person"
        yield f"The {removal.kind} in case {removal.reference} {state}.", reverse("admin:removal", args=[removal.id])
