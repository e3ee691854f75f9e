"""Shows compliance's queue: what the monitors have found, across all books."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from cards.save_answer import give_answer
from memory.access import Refused, note_read, overseen_by
from memory.check.judge import ReaderUnavailable
from memory.check.question import seal_of
from memory.facts.fact import IN_FORCE, Fact, extractor_of_monitor
from memory.facts.source_of_wealth import FIELDS_RECONCILED, Reconciliation, gaps_in
from memory.models import Client, Job
from memory.queries.exchange_rates import bank_rates
from memory.queries.facts import facts_of, live_rows
from memory.queries.findings import findings_of, namesakes_of, reviews_of
from memory.queries.table_access import StoredFact
from memory.text.person_and_company_names import holders_of, name_of
from memory.web.requests import SignedIn
from policies.loading import rulebook
from policies.rulebook import Rulebook
from remy.admin.compliance.responses import render_page
from remy.admin.compliance.unscreened import count_clients, unscreened_among
from remy.configuration.notices import queue_of

ROWS = 50  # on a page
# The queue's tabs, by the value of `show`.
LISTS = {
    "": "Screening",
    "unscreened": "Not screened",
    "namesakes": "Namesakes",
    "settled": "Settled",
    "wealth": "Unexplained wealth",
    Job.DOC_EXPIRY.value: "Documents",
    Job.DRIFT.value: "Breaches",
}


def queue(request: SignedIn) -> HttpResponse:
    """Show one tab of the queue. Each of its lines is a client, and what was found."""
    show = request.GET.get("show", "")
    if show not in LISTS:
        raise Http404
    clients = overseen_by(request.user)
    rules = rulebook()
    live = live_rows(clients.filter(archived=False))
    unscreened = unscreened_among(clients)

    lines: list[tuple[Any, Any]]
    if show == "unscreened":
        gaps = []
        for group in unscreened:
            gaps += [(client_id, (name, group)) for client_id, name in group.clients]
        rows = _paginate(request, gaps)
        lines = list(rows)
    elif show == "wealth":
        rows = _paginate(request, _unexplained_among(clients, live, rules))
        lines = list(rows)
    elif show == "namesakes":
        rows = _paginate(request, namesakes_of(clients).select_related("client__advisor"))
        lines = reviews_of(list(rows), rules.screening)
    elif show in Job.values:
        items = live.filter(status__in=IN_FORCE, data__extractor=extractor_of_monitor(show), data__confirmed_by="")
        rows = _paginate(request, items.select_related("client").order_by("due", "pk"))
        lines = [(row.client, row.fact) for row in rows]
    else:
        findings = findings_of(clients).select_related("client__advisor")
        if show == "settled":
            findings = findings.filter(state="closed").exclude(pk__in=namesakes_of(clients).values("pk"))
            findings = findings.order_by("-answered_at")
        else:
            findings = findings.exclude(state="closed").order_by("asked_at")
        rows = _paginate(request, findings)
        lines = reviews_of(list(rows), rules.screening)

    note_read(request.user, "findings in the admin", [client for client, _ in lines])
    context = {"rows": rows, "unscreened": unscreened, "unscreened_count": count_clients(unscreened)}
    context["unseen_changes"] = queue_of(request.user).count()
    return render_page(request, "findings", "Findings", lists=LISTS, show=show, lines=lines, **context)


def _paginate(request: SignedIn, rows: Any) -> "Page[Any]":
    return Paginator(rows, ROWS).get_page(request.GET.get("page"))


def _unexplained_among(
    clients: QuerySet[Client], live: QuerySet[StoredFact], rules: Rulebook
) -> list[tuple[Client, Reconciliation]]:
    """Return the gaps, largest first. A client who has given no account at all is wholly unexplained."""
    facts = defaultdict(list)
    for row in live.filter(field__in=FIELDS_RECONCILED):
        facts[row.client_id].append(row.fact)
    share = rules.monitors.wealth.report_from_percent_unexplained
    client_by_id = clients.in_bulk(facts)
    rates = bank_rates()
    gaps = []
    for client_id, client_facts in facts.items():
        for gap in gaps_in(client_facts, rates, share):
            gaps.append((client_by_id[client_id], gap))
    return sorted(gaps, key=lambda line: (-line[1].remainder.value, line[0].id))


def finding(request: SignedIn, card_id: str) -> HttpResponse:
    """Show a screening finding beside who the client is, and sign the disposition that is posted."""
    rules = rulebook()
    rows = list(findings_of(overseen_by(request.user)).filter(pk=card_id))
    if not rows:
        raise Http404
    reason = request.POST.get("reason", "")
    refusal = ""
    if request.method == "POST":
        option = request.POST.get("option", "")
        seen = request.POST.get("seen", "")
        try:
            result = give_answer(request.user, card_id, option, seen=seen, reason=reason)
            messages.success(request, str(result))
            return redirect("admin:findings")
        except (Refused, ReaderUnavailable) as error:
            refusal = str(error)
    [(client, review)] = reviews_of(rows, rules.screening)
    note_read(request.user, "a finding in the admin", [client])
    context = {
        "client": client,
        "review": review,
        "identity": _identity_of(client, review.finding.person),
        "seal": seal_of(review.question, review.finding, None),
        "buttons": [button for button in rules.conflict.buttons_on("screening") if button.option != "open"],
    }
    return render_page(request, "finding", "Screening finding", refusal=refusal, reason=reason, **context)


class IdentityOnFile(NamedTuple):
    """Holds what the bank knows of the person whom a finding is about."""

    member: str  # their name, if they are a member of the household and not the account's holder
    facts: list[Fact]
    is_of_either_holder: bool = False


def _identity_of(client: Client, person: str) -> IdentityOnFile:
    """Return the identifiers of the person who was screened. A member of the household has only their own row's."""
    facts = facts_of(client, field__in=("date-of-birth", "nationality", "address", "household"), status="current")
    if not person:
        return IdentityOnFile("", facts)
    rows = [fact for fact in facts if fact.field == "household" and name_of(fact.text) == name_of(person)]
    holders = [name_of(holder) for holder in holders_of(client.name)]
    is_joint_holder = len(holders) > 1 and name_of(person) in holders
    if is_joint_holder and not any(row.cells.get("date_of_birth") for row in rows):
        return IdentityOnFile("", facts, is_of_either_holder=True)
    return IdentityOnFile(person, rows)
