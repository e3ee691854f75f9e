"""What waits for the person who opens the admin."""

from collections.abc import Iterator
from datetime import timedelta

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from memory.access import ADMIN, COMPLIANCE, SECURITY, overseen_by, roles_of
from memory.models import Client, Removal
from memory.queries.findings import findings_of
from memory.queries.runs import worker
from policies.files import shipped
from policies.loading import rulebook
from policies.models import PolicyVersion, Proposal
from policies.rulebook import TITLES
from remy.admin.compliance.answer_statistics import topics_of
from remy.admin.compliance.unscreened import count_clients, unscreened_among


def attention_for(user: User | AnonymousUser) -> list[tuple[str, str]]:
    """Each as its words and its address."""
    roles = roles_of(user)
    lines: list[tuple[str, str]] = []
    if isinstance(user, User) and COMPLIANCE in roles:
        if waiting := findings_of(overseen_by(user)).exclude(state="closed").count():
            lines.append((f"Screening findings without a disposition: {waiting}.", reverse("admin:findings")))
        if unscreened := count_clients(unscreened_among(overseen_by(user))):
            address = reverse("admin:findings", query={"show": "unscreened"})
            lines.append((f"Clients who are not fully screened: {unscreened}.", address))
        lines += _on_the_rules()
        if due := due_for_review(overseen_by(user)).count():
            lines.append((f"Archives due for review: {due}.", reverse("admin:clients", query={"show": "review"})))
    if roles & {COMPLIANCE, SECURITY}:
        for one in Removal.objects.filter(swept=False):
            state = "has yet to clean the disk" if one.done_at else "waits for a second person"
            lines.append((f"The {one.kind} in case {one.reference} {state}.", reverse("admin:removal", args=[one.id])))
    if ADMIN in roles and not worker().is_alive:
        lines.append(("The worker is not running, so no job starts.", reverse("admin:remy_schedule_changelist")))
    return lines


def due_for_review(clients: QuerySet[Client]) -> QuerySet[Client]:
    limit = timezone.localdate() - timedelta(rulebook().retention.review_after_days)
    return clients.filter(archived=True, reviewed_on__lte=limit)


def _on_the_rules() -> Iterator[tuple[str, str]]:
    rules = rulebook()
    yield from ((problem, reverse("admin:policies")) for problem in rules.problems)
    for one in Proposal.objects.filter(state=Proposal.State.WAITING):
        yield (
            f"A change by {one.author} to “{TITLES[one.name]}” waits for approval.",
            reverse("admin:proposal", args=[one.pk]),
        )
    for name, version in PolicyVersion.latest().items():
        if name in TITLES and version.default != shipped(name):
            address = reverse("admin:policy", args=[name], query={"pane": "upgrade"})
            yield f"An upgrade has changed the default of “{TITLES[name]}”. Your copy stays in force.", address
    for topic in topics_of(rules, timezone.localdate()):
        if topic.qualifies:
            yield f"“{topic.page.title}” meets your thresholds for the allowlist.", reverse("admin:answers")
