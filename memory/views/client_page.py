"""These views show one of a client's pages, and build the pages again."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from memory import service
from memory.access import note_read, read_client
from memory.briefs.meeting_facts import MeetingFacts
from memory.check.question import UNSETTLED
from memory.check.successive_values import group_by_slot
from memory.facts.contact_history import contacts_among
from memory.facts.fact import Fact
from memory.facts.list_of_sources import SOURCES_PAGE, Origin, citings_of, origins_of
from memory.facts.portfolio_bands import BANDS, bands_in
from memory.facts.wealth_totals import HELD_AWAY, MANAGED, current_in, holdings_in
from memory.facts.who_may_be_told import DISCLOSURE, POWERS
from memory.models import Client
from memory.queries.appointments import appointments_of
from memory.queries.client_groups import other_accounts
from memory.queries.exchange_rates import bank_rates
from memory.queries.facts import facts_of, last_sync, revision_on, rows_named, withheld_from
from memory.queries.history import changes_in
from memory.queries.last_screenings import last_screening
from memory.queries.table_access import journal_entries_of, question_rows_of
from memory.views.as_of_date import AsOfForm
from memory.views.client_overview import Portrait, group_of
from memory.views.fact_drawer import drawer_of
from memory.views.page_sections import navigation, sections_of
from memory.views.versions import page_named
from memory.web.requests import SignedIn
from policies.loading import rulebook
from policies.rulebook import Rulebook
from policies.rules.schema import LOG_PAGE, OVERVIEW, Page
from policies.rules.screening import FINDINGS

WRITES_ON_A_PAGE = 20  # of the change log


@require_GET
def client_page(request: SignedIn, client_id: str, page_id: str = OVERVIEW) -> HttpResponse:
    """Show one page of a client as it stands, or as it stood at the end of an earlier day."""
    page = page_named(page_id)
    client = read_client(request.user, client_id, f"page {page.id}")
    rules = rulebook()
    today = timezone.localdate()
    as_of = AsOfForm(request.GET)
    past_day = as_of.past_day()
    day = past_day or today
    revision = revision_on(client, past_day) if past_day else None
    facts = facts_of(client, revision, part=0)
    questions = _unsettled_questions(client)
    shown_fields: set[str] = set()
    for field in page.fields:
        shown_fields.update([field.id, *field.shows])

    managed = current_in(facts, MANAGED)
    known = MeetingFacts(facts, client.name, day, rules)
    others = [] if past_day else other_accounts(request.user, client)
    note_read(request.user, f"group, on page {page.id}", others)
    context: dict[str, Any] = {
        "client": client,
        "page": page,
        "as_of": as_of,
        "past": past_day,
        "revision": revision,
        "can_change": not past_day and not client.archived,
        "navigation": navigation(facts, rules.schema),
        "sections": sections_of(page, facts, client, day, rules),
        "managed": managed,
        "meeting_facts": known,
        "last_talk": next((contact for contact in contacts_among(known.facts, day) if contact.is_talk), None),
        "other_accounts": others,
        "next_meeting": appointments_of(request.user).filter(client=client, ends__gte=timezone.now()).first(),
        "questions": Counter(question.state for question, _ in group_by_slot(questions, lambda _: today)),
        # The rest is filled in below, on the pages that have it.
        "waiting": [],
        "bands": [],
        "holdings": None,
        "synced": None,
        "drawer": None,
    }
    if not past_day and any(field.built_as == "open items" for field in page.fields):
        waiting_ids = {question.new for question in questions if question.state == "waiting"}
        context["waiting"] = [fact for fact in facts if fact.id in waiting_ids]
    if BANDS in shown_fields or page.id == OVERVIEW:
        context["bands"] = bands_in(facts)
    if HELD_AWAY in shown_fields or page.id == OVERVIEW:
        context["holdings"] = holdings_in(facts, bank_rates())
    if page.id == OVERVIEW:
        context["portrait"] = Portrait(client, facts, known, is_past=bool(past_day))
        context["has_goals_page"] = "goals" in rules.schema.pages
        context["rights_fields"] = [field for field in rules.schema.fields.values() if field.id in (DISCLOSURE, POWERS)]
    if page.id == OVERVIEW and others:
        context["group"] = group_of(others, facts, known, bank_rates())
    if page.id == SOURCES_PAGE:
        context["origins"] = _origins_with_pages(facts, rules)
    if managed and not past_day:
        context["synced"] = last_sync(managed, client, rules.schema)
    selected_id = request.GET.get("fact")
    for fact in facts:
        if fact.id == selected_id:
            context["drawer"] = drawer_of(client, fact, revision)
    if FINDINGS in shown_fields and not past_day:
        context |= {"shows_screening": True, "screening": last_screening(client)}
    if page_id == LOG_PAGE:
        context |= _change_log(client, revision, request.GET.get("page"))
    return render(request, "client/page.html", context)


def _origins_with_pages(facts: list[Fact], rules: Rulebook) -> list[tuple[Origin, list[Page]]]:
    """Return the mailboxes, exports and web pages that the facts came from, each with the pages that have them."""
    pages = rules.schema.pages
    listed = []
    for origin in origins_of(citings_of(facts), rules):
        listed.append((origin, [pages[name] for name in origin.pages if name in pages]))
    return listed


def _unsettled_questions(client: Client) -> list[Any]:
    """Return the client's questions that are open or waiting, and whose fact is in scope, as named tuples."""
    rows = question_rows_of([client]).filter(state__in=UNSETTLED)
    questions: Any = rows.values_list("state", "form", "new", "stored", "asked_at", named=True)
    in_scope = set(rows_named(rows.values("new")).values_list("fact_id", flat=True))
    return [question for question in questions if question.new in in_scope]


def _change_log(client: Client, revision: int | None, page_number: str | None) -> dict[str, Any]:
    """Return the context for one page of the change log, up to a revision or else up to now."""
    if revision is None:
        revision = client.revision
    entries = journal_entries_of(client).filter(revision__lte=revision).exclude(log="").order_by("-revision")
    rows = Paginator(entries, WRITES_ON_A_PAGE).get_page(page_number)
    return {"rows": rows, "changes": changes_in(list(rows), withheld_from(client))}


@require_POST
def rebuild(request: SignedIn, client_id: str) -> HttpResponse:
    """Build every page of the client again from its facts."""
    service.rebuild(request.user, client_id)
    messages.success(request, "Every page was built again from its facts.")
    return redirect("client", client_id)
