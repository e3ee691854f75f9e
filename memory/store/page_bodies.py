"""This module renders the Markdown bodies of the pages that a write has touched."""

import re
from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Count, QuerySet

from memory.facts.derived_fields import in_order, shown_by, statuses_shown_by
from memory.facts.fact import ON_PAGE, Fact, Status
from memory.facts.list_of_sources import SOURCES_PAGE, TITLE, Citing, citings_of, origins_of
from memory.models.contents import FactRow
from memory.store.draft import Draft
from memory.store.fact_as_markdown import headline, write_fact
from memory.store.held_items import HELD_TITLE, unchanged_held_items, with_items_of
from memory.text.markdown_escaping import SEPARATOR, escape
from policies.rules.schema import LOG_PAGE, OVERVIEW, Field, Page, Schema

ROWS_ON_PAGE = 100  # of one list of events, or of the history. Older rows move to numbered parts under `earlier/`.
NOT_HELD: tuple[Status, ...] = ("current", "history")
# What stands on a page for a fact that is out of scope. The journal keeps the fact itself.
WITHHELD = "- _withheld_"
WITHHELD_LINE = re.compile(rf"^{WITHHELD}{SEPARATOR}(?P<field>\S+) (?P<id>\w+)$", re.MULTILINE)


def page_of_file(name: str) -> str:
    """Return the page that a file belongs to: "meetings" for both "meetings" and "earlier/meetings-2"."""
    if "/" not in name:
        return name
    return name.removeprefix("earlier/").rpartition("-")[0]


def render_touched(draft: Draft) -> dict[str, str]:
    """Return the new body of each file that the draft touches, by its name without `.md`."""
    parts = _stored_parts(draft) if draft.rebuild else set()
    names = _touched_pages(draft) | {name for name, _ in parts}
    pages = [_page_named(draft, name) for name in sorted(names)]
    draft.load_pages(names)
    kept_items = {page.id: unchanged_held_items(draft, page.id) for page in pages}
    _load_facts_for(draft, pages, kept_items)
    for page in pages:
        _move_overflow(draft, page)
    bodies = {page.id: _render_page(draft, page, kept_items[page.id]) for page in pages}
    if draft.facts and SOURCES_PAGE not in bodies and _has_outdated_sources(draft):
        bodies[SOURCES_PAGE] = _render_page(draft, draft.rules.schema.pages[SOURCES_PAGE], [])

    for fact in draft.facts.values():
        parts.add((fact.page, fact.part))
    for name, part in sorted(parts):
        if part:  # Part 0 is the page itself.
            bodies[f"earlier/{name}-{part}"] = _render_earlier_part(draft, name, part)
    return bodies


def _stored_parts(draft: Draft) -> set[tuple[str, int]]:
    """Return the page and part of each file that has a stored fact."""
    if not draft.client.revision:
        return set()
    rows = FactRow.objects.filter(client=draft.client, until=None, status__in=ON_PAGE)
    return set(rows.values_list("page", "part").distinct())


def _touched_pages(draft: Draft) -> set[str]:
    """Return the pages that record a changed fact, or that show one, or that the draft asks for."""
    schema = draft.rules.schema
    names = {fact.page for fact in draft.facts.values()} | draft.redrawn
    if draft.rebuild:
        return names | (set(schema.pages) - {LOG_PAGE})
    names |= schema.pages_showing({fact.field for fact in draft.facts.values()})
    if _touches_question_left_open(draft):
        names |= {field.page for field in schema.fields.values() if field.built_as == "open items"}
    return names


def _touches_question_left_open(draft: Draft) -> bool:
    for question in draft.questions.values():
        for answer in question.answers:
            if answer.outcome == "stays open":
                return True
    return False


def _page_named(draft: Draft, name: str) -> Page:
    """Return the schema's page, or a bare one for a page that is out of scope, which the schema does not have."""
    return draft.rules.schema.pages.get(name) or Page(id=name, title=name, group="", fields=())


def _load_facts_for(draft: Draft, pages: list[Page], kept_items: dict[str, list[str]]) -> None:
    """Load all that the pages record or show in a few queries, so that rendering needs no more."""
    shown_fields: dict[tuple[Status, ...], list[str]] = defaultdict(list)
    for page in pages:
        for field in page.fields:
            shown_fields[statuses_shown_by(field)] += field.shows
    draft.load(page=[page.id for page in pages if not kept_items[page.id]], part=[0], status=ON_PAGE)
    for statuses, field_ids in shown_fields.items():
        draft.load(field=field_ids, status=statuses)


def _move_overflow(draft: Draft, page: Page) -> None:
    """Move a page's oldest rows to its earlier parts, so that the cost of writing it does not grow with the years."""
    facts = _facts_on(draft, page, NOT_HELD)
    overflow = in_order(_with_status(facts, "history"))[:-ROWS_ON_PAGE]
    current = _with_status(facts, "current")
    for field in page.fields:
        if field.holds == "events":
            events = [fact for fact in current if fact.field == field.id and not fact.disputed]
            overflow += in_order(events)[:-ROWS_ON_PAGE]
    if not overflow:
        return
    moved_before = FactRow.objects.filter(client=draft.client, page=page.id, until=None, part__gt=0)
    last_part, rows_in_it = moved_before.values_list("part").annotate(Count("pk")).order_by("part").last() or (1, 0)
    for position, fact in enumerate(overflow, min(rows_in_it, ROWS_ON_PAGE)):
        draft.put(fact.but(part=last_part + position // ROWS_ON_PAGE))


def _render_page(draft: Draft, page: Page, kept_items: list[str]) -> str:
    """Return a page's body: a section for each field, then one for each kind of fact that stands in no field.

    Any `kept_items` stand for all the held facts that the draft leaves as they are.
    """
    if kept_items:
        changed = [fact for fact in draft.facts.values() if fact.page == page.id and not fact.part]
        to_render = _facts_on(draft, page, NOT_HELD) + _with_status(changed, "held")
    else:
        to_render = _facts_on(draft, page, ON_PAGE)
    facts, out_of_scope = _split_by_scope(draft, to_render)
    current = _with_status(facts, "current")
    field_ids = {field.id for field in page.fields}
    undeclared = [fact for fact in current if fact.field not in field_ids]

    lines = [f"# {page.title}", "", page.description]
    for field in page.fields:
        lines += _field_section(draft, field, current)
    lines += _section(HELD_TITLE, with_items_of(_with_status(facts, "held"), kept_items))
    lines += _section("History", _fact_lines(_with_status(facts, "history")))
    lines += _section("Moved to another page", _fact_lines(undeclared))
    lines += _out_of_scope_section(out_of_scope)
    if page.id == OVERVIEW:
        lines += _section("Topics", _topic_rows(draft.rules.schema))
    if page.id == SOURCES_PAGE and page.id in draft.rules.schema.pages:
        lines += _sources_section(draft)
    return "\n".join(lines) + "\n"


def _topic_rows(schema: Schema) -> list[str]:
    """Return a link to each other page, with what it is for."""
    rows = []
    for page in schema.pages.values():
        if page.id != OVERVIEW:
            parts = [f"[{escape(page.title)}]({page.id}.md)", " ".join(page.description.split())]
            rows.append(f"- {SEPARATOR.join(filter(None, parts))}")
    return rows


def _has_outdated_sources(draft: Draft) -> bool:
    """Return whether the list of sources, with which its page ends, is no longer the stored one."""
    if SOURCES_PAGE not in draft.rules.schema.pages:
        return False
    before = _citings_on_pages(filter(None, map(draft.stored_state, draft.facts)))
    after = _citings_on_pages(draft.facts.values())
    if before == after:
        return False
    if len(before) == 1 and not after and _is_listed_through_another_fact(draft, before[0]):
        return False  # as when a card is declined
    return not draft.stored_page(SOURCES_PAGE).body.endswith("\n".join(_sources_section(draft)) + "\n")


def _is_listed_through_another_fact(draft: Draft, citing: Citing) -> bool:
    """Return whether an unchanged fact of the same field has such a source too. Each web page is listed by itself."""
    if citing.kind == "web":
        return False
    others = _rows_on_pages(draft).filter(page=citing.page, field=citing.field).exclude(fact_id__in=draft.facts)
    return others.filter(data__sources__0__kind=citing.kind).exists()


def _rows_on_pages(draft: Draft) -> QuerySet[FactRow]:
    return FactRow.objects.filter(client=draft.client, until=None, part=0, status__in=ON_PAGE)


def _sources_section(draft: Draft) -> list[str]:
    """Return the list of the mailboxes, exports and web pages that the facts on the pages came from."""
    rows = []
    for origin in origins_of(_citings(draft), draft.rules):
        links = ", ".join(f"[{page}]({page}.md)" for page in origin.pages)
        rows.append(f"- {escape(origin.name)}{SEPARATOR}{links} {origin.fact_id}".rstrip())
    return _section(f"{TITLE} (derived)", rows or ["no data on file"])


def _citings(draft: Draft) -> list[Citing]:
    """Return the sources of the facts on the pages. Most writes need them, so no stored fact is parsed whole."""
    citings = _citings_on_pages(draft.facts.values())
    if not draft.client.revision:
        return citings
    for fact_id, page, field, sources in _rows_on_pages(draft).values_list("fact_id", "page", "field", "data__sources"):
        if fact_id not in draft.facts:
            citings += [Citing(fact_id, page, field, source["kind"], source["ref"], "") for source in sources]
    return citings


def _citings_on_pages(facts: Iterable[Fact]) -> list[Citing]:
    """Return the sources of those of the facts that stand on a page."""
    return citings_of(fact for fact in facts if fact.status in ON_PAGE and not fact.part)


def _render_earlier_part(draft: Draft, name: str, part: int) -> str:
    facts, out_of_scope = _split_by_scope(draft, draft.find(page=[name], part=[part], status=ON_PAGE))
    lines = [f"# {name}: earlier rows, part {part}", ""]
    lines += _fact_lines(facts)
    lines += _out_of_scope_section(out_of_scope)
    return "\n".join(lines) + "\n"


def _field_section(draft: Draft, field: Field, current: list[Fact]) -> list[str]:
    """Return a field's heading, and under it its rows or the text for an empty field."""
    if field.shows:
        rows = _derived_rows(draft, field)
    else:
        rows = _fact_lines(fact for fact in current if fact.field == field.id)
    lines = ["", f"## {field.label} ({field.ownership})"]
    if rows:
        lines += ["", *rows]
    elif field.empty_text:
        lines += ["", field.empty_text]
    return lines


def _derived_rows(draft: Draft, field: Field) -> list[str]:
    """Return the rows of a field that shows facts of other pages."""
    schema = draft.rules.schema
    rows = []
    for fact in shown_by(field, draft.find(field=field.shows, status=statuses_shown_by(field)), schema):
        label = f"{schema.fields[fact.field].label}: " if field.mixes_fields else ""
        rows.append(f"- {label}{_headline_with_link(fact)}")
    if field.built_as == "open items":
        rows += _waiting_question_rows(draft)
    return rows


def _waiting_question_rows(draft: Draft) -> list[str]:
    rows = []
    for question in draft.unsettled(state=["waiting"]):
        fact = draft.fact(question.new)
        if fact.field not in draft.rules.schema.frozen:
            reason = escape(question.waits_for)
            rows.append(f"- Stays open until {question.review_on} ({reason}): {_headline_with_link(fact)}")
    return rows


def _out_of_scope_section(facts: list[Fact]) -> list[str]:
    """Return the section that stands for the facts that are out of scope, without a word of them."""
    rows = [f"{WITHHELD}{SEPARATOR}{fact.field} {fact.id}" for fact in in_order(facts)]
    return _section("Out of scope", rows)


def _section(title: str, rows: list[str]) -> list[str]:
    """Return the rows under a heading, or nothing if there are none."""
    if not rows:
        return []
    return ["", f"## {title}", "", *rows]


def _fact_lines(facts: Iterable[Fact]) -> list[str]:
    lines = []
    for fact in in_order(facts):
        lines += write_fact(fact)
    return lines


def _headline_with_link(fact: Fact) -> str:
    return f"{headline(fact)}{SEPARATOR}[{fact.page}]({fact.page}.md) {fact.id}"


def _facts_on(draft: Draft, page: Page, statuses: tuple[Status, ...]) -> list[Fact]:
    return draft.find(page=[page.id], part=[0], status=statuses)


def _with_status(facts: list[Fact], status: str) -> list[Fact]:
    return [fact for fact in facts if fact.status == status]


def _split_by_scope(draft: Draft, facts: list[Fact]) -> tuple[list[Fact], list[Fact]]:
    """Return the facts that are in scope, and those that are not."""
    frozen_fields = draft.rules.schema.frozen
    in_scope = []
    out_of_scope = []
    for fact in facts:
        if fact.field in frozen_fields:
            out_of_scope.append(fact)
        else:
            in_scope.append(fact)
    return in_scope, out_of_scope
