"""Renders the pages that a write has touched."""

import re
from collections.abc import Iterable

from django.db.models import Count

from memory.facts.derived import in_order, shown_by
from memory.facts.fact import IN_FORCE, ON_PAGE, Fact
from memory.models.contents import FactRow
from memory.store.codec import headline, write_fact
from memory.store.draft import Draft
from memory.text.escaping import SEPARATOR, escape
from policies.rules.schema import LOG_PAGE, Field, Page

ROWS_ON_PAGE = 100
SECTIONS = {"held": "Held until the advisor decides", "history": "History"}
# What stands on a page for a fact that is out of scope. The journal keeps the fact itself.
WITHHELD = "- _withheld_"
WITHHELD_LINE = re.compile(rf"^{WITHHELD}{SEPARATOR}(?P<field>\S+) (?P<id>\w+)$", re.MULTILINE)


def file_of(page: str, part: int) -> str:
    return f"earlier/{page}-{part}" if part else page


def render_touched(draft: Draft) -> dict[str, str]:
    """The new body of each file, by its name without `.md`."""
    schema = draft.rules.schema
    names = {fact.page for fact in draft.facts.values()} | draft.redrawn
    has_waited = any(one.outcome == "stays open" for question in draft.questions.values() for one in question.answers)
    parts: set[tuple[str, int]] = set()
    if draft.rebuild:
        names |= set(schema.pages) - {LOG_PAGE}
        parts = set(_files_with_facts(draft))
        names |= {name for name, _ in parts}
    else:
        names |= schema.pages_showing({fact.field for fact in draft.facts.values()})
        names |= {field.page for field in schema.fields.values() if field.built_as == "open items" and has_waited}
    # The schema does not have a page that is out of scope.
    pages = [schema.pages.get(name) or Page(id=name, title=name, group="", fields=()) for name in sorted(names)]
    draft.load(page=names, part=[0], status=ON_PAGE)
    draft.load(field=[name for page in pages for field in page.fields for name in field.shows], status=IN_FORCE)
    for page in pages:
        _move_overflow(draft, page)
    bodies = {page.id: _render(draft, page) for page in pages}
    parts |= {(fact.page, fact.part) for fact in draft.facts.values()}
    for name, part in sorted(parts):
        if not part:
            continue
        facts = draft.find(page=[name], part=[part], status=ON_PAGE)
        shown = [fact for fact in facts if fact.field not in schema.frozen]
        lines = [f"# {name}: earlier rows, part {part}", "", *_list(shown), *_out_of_scope(draft, facts)]
        bodies[file_of(name, part)] = _join(lines)
    return bodies


def _files_with_facts(draft: Draft) -> Iterable[tuple[str, int]]:
    rows = FactRow.objects.filter(client=draft.client, until=None, status__in=ON_PAGE)
    return rows.values_list("page", "part").distinct() if draft.client.revision else ()


def _out_of_scope(draft: Draft, facts: Iterable[Fact]) -> list[str]:
    """Return the section that stands for the facts that are out of scope, without a word of them."""
    frozen = in_order(fact for fact in facts if fact.field in draft.rules.schema.frozen)
    lines = [f"{WITHHELD}{SEPARATOR}{fact.field} {fact.id}" for fact in frozen]
    return ["", "## Out of scope", "", *lines] if lines else []


def _render(draft: Draft, page: Page) -> str:
    facts = [fact for fact in _on(draft, page) if fact.field not in draft.rules.schema.frozen]
    lines = [f"# {page.title}", "", page.description]
    for field in page.fields:
        own = [fact for fact in facts if fact.field == field.id and fact.status == "current"]
        rows = _derive(draft, field) if field.shows else _list(own)
        lines += ["", f"## {field.label} ({field.ownership})"]
        lines += ["", *(rows or [field.empty_text])] if rows or field.empty_text else []
    undeclared = [f for f in facts if f.status == "current" and all(f.field != field.id for field in page.fields)]
    sections = {title: [fact for fact in facts if fact.status == status] for status, title in SECTIONS.items()}
    for title, members in (sections | {"Moved to another page": undeclared}).items():
        lines += ["", f"## {title}", "", *_list(members)] if members else []
    return _join(lines + _out_of_scope(draft, _on(draft, page)))


def _derive(draft: Draft, field: Field) -> list[str]:
    schema = draft.rules.schema
    rows = []
    for fact in shown_by(field, draft.find(field=field.shows, status=IN_FORCE), schema):
        label = f"{schema.fields[fact.field].label}: " if field.mixes_fields else ""
        rows.append(f"- {label}{headline(fact)}{_pointer(fact)}")
    if field.built_as == "open items":
        for question in draft.unsettled():
            if question.state == "waiting" and draft.fact(question.new).field not in schema.frozen:
                fact, reason = draft.fact(question.new), escape(question.waits_for)
                rows.append(f"- Stays open until {question.review_on} ({reason}): {headline(fact)}{_pointer(fact)}")
    return rows


def _move_overflow(draft: Draft, page: Page) -> None:
    """Keeps a page, and so the cost of writing it, from growing with the years."""
    facts = _on(draft, page)
    lists = [[fact for fact in facts if fact.status == "history"]]
    for field in page.fields:
        if field.holds == "events":
            lists.append([f for f in facts if f.field == field.id and f.status == "current" and not f.disputed])
    overflow = [fact for rows in lists for fact in in_order(rows)[:-ROWS_ON_PAGE]]
    if overflow:
        rows = FactRow.objects.filter(client=draft.client, page=page.id, until=None, part__gt=0)
        part, filled = rows.values_list("part").annotate(Count("pk")).order_by("part").last() or (1, 0)
        for n, fact in enumerate(overflow, min(filled, ROWS_ON_PAGE)):
            draft.put(fact.but(part=part + n // ROWS_ON_PAGE))


def _on(draft: Draft, page: Page) -> list[Fact]:
    return draft.find(page=[page.id], part=[0], status=ON_PAGE)


def _list(facts: Iterable[Fact]) -> list[str]:
    return [line for fact in in_order(facts) for line in write_fact(fact)]


def _pointer(fact: Fact) -> str:
    return f"{SEPARATOR}[{fact.page}]({fact.page}.md) {fact.id}"


def _join(lines: list[str]) -> str:
    return "\n".join(lines) + "\n"
