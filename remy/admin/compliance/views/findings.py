"""The queue: what the monitors have found, across all books."""

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from cards.answers import give_answer
from memory.access import Refused, note_read, overseen_by
from memory.check.matching import ReaderUnavailable
from memory.check.question import seal_of
from memory.facts.fact import IN_FORCE
from memory.facts.wealth import COMPONENTS, SIGNS, Reconciliation, unexplained_in
from memory.models import Client, Job
from memory.queries.facts import facts_of, live_rows
from memory.queries.findings import findings_of, reviews_of
from memory.queries.rows import StoredFact
from memory.web.requests import SignedIn
from policies.loading import rulebook
from policies.rulebook import Rulebook
from remy.admin.compliance.unscreened import count_clients, unscreened_among
from remy.admin.compliance.views.responses import page

ROWS = 50
LISTS = {
    "": "Screening",
    "unscreened": "Not screened",
    "settled": "Settled",
    "wealth": "Unexplained wealth",
    Job.DOC_EXPIRY.value: "Documents",
    Job.DRIFT.value: "Breaches",
}


def queue(request: SignedIn) -> HttpResponse:
    if (show := request.GET.get("show", "")) not in LISTS:
        raise Http404
    clients, rules, context = overseen_by(request.user), rulebook(), dict[str, Any]()
    live = live_rows(clients.filter(archived=False))

    def paged(rows: Any) -> list[Any]:
        context["rows"] = Paginator(rows, ROWS).get_page(request.GET.get("page"))
        return list(context["rows"])

    lines: list[tuple[Any, Any]]
    unscreened = unscreened_among(clients)
    if show == "unscreened":
        lines = paged([(key, (name, group)) for group in unscreened for key, name in group.clients])
    elif show == "wealth":
        lines = paged(_unexplained_among(live, rules))
    elif show in Job.values:
        items = live.filter(status__in=IN_FORCE, data__extractor=f"{show} monitor", data__confirmed_by="")
        lines = [(row.client, row.fact) for row in paged(items.select_related("client").order_by("due", "pk"))]
    else:
        found = findings_of(clients).select_related("client__advisor")
        found = (
            found.filter(state="closed").order_by("-answered_at")
            if show
            else found.exclude(state="closed").order_by("asked_at")
        )
        lines = reviews_of(paged(found), rules.screening)
    note_read(request.user, "findings in the admin", (client for client, _ in lines))
    context |= {"unscreened": unscreened, "unscreened_count": count_clients(unscreened)}
    return page(request, "findings", "Findings", lists=LISTS, show=show, lines=lines, **context)


def _unexplained_among(live: QuerySet[StoredFact], rules: Rulebook) -> list[tuple[Client, Reconciliation]]:
    """Return the gaps, largest first. A client who has given no account at all is wholly unexplained."""
    facts = defaultdict(list)
    for row in live.filter(field__in=[COMPONENTS, *SIGNS]):
        facts[row.client_id].append(row.fact)
    share = rules.monitors.wealth.report_from_percent_unexplained
    clients = Client.objects.in_bulk(facts)
    gaps = [(clients[key], gap) for key, theirs in facts.items() for gap in unexplained_in(theirs, share)]
    return sorted(gaps, key=lambda line: (-line[1].unexplained.value, line[0].id))


def finding(request: SignedIn, card_id: str) -> HttpResponse:
    rules, refusal = rulebook(), ""
    if not (rows := list(findings_of(overseen_by(request.user)).filter(pk=card_id))):
        raise Http404
    option, seen, reason = (request.POST.get(name, "") for name in ("option", "seen", "reason"))
    if request.method == "POST":
        try:
            messages.success(request, str(give_answer(request.user, card_id, option, seen=seen, reason=reason)))
            return redirect("admin:findings")
        except (Refused, ReaderUnavailable) as error:
            refusal = str(error)
    [(client, review)] = reviews_of(rows, rules.screening)
    note_read(request.user, "a finding in the admin", [client])
    identity = facts_of(client, field__in=("date-of-birth", "nationality", "address", "household"), status="current")
    context = {
        "client": client,
        "review": review,
        "identity": identity,
        "seal": seal_of(review.question, review.finding, None),
        "buttons": [one for one in rules.conflict.buttons_on("screening") if one.option != "open"],
    }
    return page(request, "finding", "Screening finding", refusal=refusal, reason=reason, **context)
