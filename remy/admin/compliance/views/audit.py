"""What an auditor or a data subject asks."""

import csv
from collections.abc import Iterator
from itertools import chain

from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils import timezone

from memory.access import NotFound, note_read, overseen_by
from memory.models import Read
from memory.queries.rows import StoredFact, latest_fact_rows_of, question_rows_of
from memory.web.requests import SignedIn
from policies.rules.screening import FINDINGS
from remy.admin.compliance.audit_trail import trail_of
from remy.admin.compliance.checklist import choice_in
from remy.admin.compliance.forms import PersonForm, ReadFilter
from remy.admin.compliance.subject_access import holdings_on
from remy.admin.compliance.views.responses import download, page, posted


def stored_fact(user: User, fact_id: str) -> StoredFact:
    if not (row := latest_fact_rows_of(overseen_by(user)).filter(fact_id=fact_id).first()):
        raise NotFound(f"There is no fact {fact_id}.")
    note_read(user, f"fact {fact_id} in the admin", [row.client_id])
    return row


def fact_trail(request: SignedIn, fact_id: str) -> HttpResponse:
    row = stored_fact(request.user, fact_id)
    questions = [one.question for one in question_rows_of([row.client]).filter(new=fact_id).order_by("asked_at")]
    context = {"client": row.client, "fact": row.fact, "steps": trail_of(row.client, row.fact), "questions": questions}
    can_purge = row.status != "purged" and row.field != FINDINGS and not row.client.hold
    return page(request, "fact", f"Fact {fact_id}", can_purge=can_purge, **context)


def read_log(request: SignedIn) -> HttpResponseBase:
    form, reads = ReadFilter(request.GET), Read.objects.order_by("-at", "-pk")
    lookups = {"user": "user__iexact", "first_day": "at__date__gte", "last_day": "at__date__lte"}
    client = form.cleaned_data["client"] if form.is_valid() else ""
    reads = reads.filter(**{lookups[name]: value for name in lookups if (value := form.cleaned_data.get(name))})
    reads = reads.none() if form.errors else reads.filter(clients__contains=f" {client} ") if client else reads
    if "export" in request.GET and not form.errors:
        writer, lines = csv.writer(_Echo()), chain([("at", "user", "client", "what")], _lines(reads, client))
        headers = {"Content-Disposition": 'attachment; filename="read-log.csv"'}
        return StreamingHttpResponse(
            map(writer.writerow, lines), content_type="text/csv; charset=utf-8", headers=headers
        )
    rows = Paginator(reads, 50).get_page(request.GET.get("page"))
    return page(request, "reads", "Read log", form=form, rows=rows, only=client)


def access_request(request: SignedIn) -> HttpResponse:
    form = PersonForm(posted(request))
    context = {}
    if form.is_valid():
        holdings = holdings_on(request.user, form.cleaned_data["names"])
        choice = choice_in(request) if "export" in request.POST else None
        if choice and choice.seen == holdings.seal:
            return download(holdings.as_json(set(choice.keys)), f"access-request-{timezone.localdate()}")
        if "export" in request.POST:
            form.add_error(None, "The list has changed since you saw it. Look it over again.")
        context["holdings"] = holdings
    return page(request, "access_request", "Access request", form=form, **context)


def _lines(reads: QuerySet[Read], only: str) -> Iterator[tuple[str, str, str, str]]:
    """No cell can be a formula: usernames and client ids start with a letter or digit, and the rest is Remy's."""
    for read in reads.iterator():
        at = timezone.localtime(read.at).isoformat(timespec="seconds")
        yield from ((at, read.user, client, read.what) for client in read.clients.split() if only in ("", client))


class _Echo:
    def write(self, line: str) -> str:
        return line
