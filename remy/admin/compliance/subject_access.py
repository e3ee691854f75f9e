"""An access request: all that Remy holds on one person, as a list of which the officer exports what is ticked."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from django.contrib.auth.models import User
from django.forms import model_to_dict

from memory.access import note_read, overseen_by
from memory.facts.fact import Fact
from memory.models import Client
from memory.phrasing import phrase
from memory.queries.person_search import PersonSearch
from memory.queries.rows import fact_rows_of, journal_entries_of
from memory.queries.traces import Search, label_of_row, worded_rows
from memory.service import passages_in
from memory.text.phrases import strings_in
from memory.text.strings import digest
from memory.uploads import read_uploads
from policies.loading import rulebook
from policies.rules.screening import FINDINGS
from remy.admin.compliance.checklist import OUTSIDE, Line, details_of

NOT_SURE = "This may be somebody else's folder. Check who is asking before you tick it."
MAY_TIP_OFF = "A screening finding. The bank may not be allowed to disclose it."


@dataclass
class Held:
    """One line of the list, with what it puts into the export."""

    line: Line
    group: str
    section: str
    data: list[dict[str, Any]]
    folder: str = ""  # the key of the person's own folder, without which it is not exported


@dataclass
class OwnFolder:
    client: Client
    line: Line
    facts: list[Held] = field(default_factory=list)
    findings: int = 0

    def as_json(self, ticked: Collection[str]) -> dict[str, Any]:
        facts = [state for held in self.facts if held.line.key in ticked for state in held.data]
        left_out = {held.data[0]["id"] for held in self.facts if held.line.key not in ticked}
        log = "".join(journal_entries_of(self.client).order_by("revision").values_list("log", flat=True))
        lines = (line for line in log.splitlines(keepends=True) if left_out.isdisjoint(line.split()))
        return {"client": self.client.id, "name": self.client.name, "facts": facts, "change_log": "".join(lines)}


@dataclass
class Holdings:
    names: list[str]
    own: list[OwnFolder]
    others: list[Held]

    @property
    def is_empty(self) -> bool:
        return not (self.own or self.others)

    @property
    def groups(self) -> dict[str, list[Held]]:
        groups = defaultdict(list)
        for held in self.others:
            groups[held.group].append(held)
        return dict(groups)

    @property
    def seal(self) -> str:
        everything = [*(held for folder in self.own for held in folder.facts), *self.others]
        return digest(self.names, *((held.line.key, held.data) for held in everything))[:16]

    def as_json(self, ticked: Collection[str]) -> dict[str, Any]:
        """It does not say whose the other folders are, since that would disclose another client."""
        own = [folder.as_json(ticked) for folder in self.own if folder.line.key in ticked]
        export: dict[str, Any] = {"names": self.names, "own_folders": own, "mentions": [], "elsewhere": []}
        for held in self.others:
            if held.line.key in ticked and (not held.folder or held.folder in ticked):
                export[held.section] += held.data
        return export


def holdings_on(user: User, names: list[str]) -> Holdings:
    """Return their own folder, with what was declined, forgotten or is out of scope, and the mentions elsewhere."""
    everyone = overseen_by(user)
    bearers = PersonSearch(names).bearers
    sure = _surely_theirs(bearers)
    person = PersonSearch(names, own=sure)
    candidates = list(everyone.filter(pk__in=set().union(*bearers.values())).order_by("pk"))
    own = [_own_folder(client, is_sure=client.id in sure) for client in candidates]
    mentioning = person.folders(everyone)
    others = [held for client in mentioning for held in _mentions_in(client, person)]
    others += _rows(person, {folder.client.id: folder for folder in own})
    others += _uploads(person)
    note_read(user, "access request", [*candidates, *mentioning])
    return Holdings(names, sorted(own, key=lambda folder: not folder.line.is_ticked), others)


def _surely_theirs(bearers: dict[str, set[str]]) -> list[str]:
    """Return the one client whom the names and addresses fit best, if there is one.

    An address alone does not do if a name was given too, since people share an office's. Nor does a part of a name.
    """
    by_name = set[str]().union(*(clients for name, clients in bearers.items() if " " in name))
    by_address = set[str]().union(*(clients for name, clients in bearers.items() if "@" in name))
    fits = Counter([*by_name, *by_address])
    if any("@" not in name for name in bearers):
        fits = Counter({client: fits[client] for client in by_name})
    best = [client for client in fits if fits[client] == max(fits.values())]
    return best if len(best) == 1 else []


def _own_folder(client: Client, *, is_sure: bool) -> OwnFolder:
    facts = _states_by_fact(client)
    latest = [states[-1] for states in facts]
    identity = [fact.text for fact in latest if fact.status == "current" and fact.field in ("date-of-birth", "email")]
    line = Line(_key("folder", client.id), f"{client.name} · {client.id}", is_sure)
    line.details = " · ".join([*identity, f"advised by {client.advisor.get_full_name()}"])
    line.warnings = [] if is_sure else [NOT_SURE]
    folder = OwnFolder(client, line, findings=sum(fact.field == FINDINGS for fact in latest))
    for states in facts:
        data = [fact.model_dump(mode="json", exclude={"key", "part"}) for fact in states]
        folder.facts.append(Held(_line_for(states[-1], "own"), "", "", data))
    return folder


def _mentions_in(client: Client, person: PersonSearch) -> Iterator[Held]:
    facts = _states_by_fact(client)
    searches = person.searches([text for states in facts for _, text in _texts_of(states)], client.id)
    for states in facts:
        if found := passages_in(_texts_of(states), searches):
            doubt = min(found)
            line = _line_for(states[-1], "mention", doubt)
            line.show(found[doubt])
            data = [_mention(fact, searches) for fact in states]
            yield Held(line, f"Mentions in the folder of {client.name} · {client.id}", "mentions", data)


def _rows(person: PersonSearch, own: dict[str, OwnFolder]) -> Iterator[Held]:
    for row, texts in worded_rows():
        line = Line(_key(row._meta.label, row.pk), label_of_row(row), is_ticked=True)
        values = model_to_dict(row)
        kind = {"kind": str(row._meta.verbose_name)}
        if row.concerns in own:
            folder = own[row.concerns].line
            line.passages = [[(values["text"], False)]] if "text" in values else []
            line.details = f"It is exported only with the folder of {folder.title}."
            yield Held(line, OUTSIDE["row"], "elsewhere", [kind | values], folder=folder.key)
        elif passages := _show_in(line, texts, person.searches(texts, row.concerns)):
            yield Held(line, OUTSIDE["row"], "elsewhere", [kind | {"text": values.get("text") or passages}])


def _uploads(person: PersonSearch) -> Iterator[Held]:
    for upload in read_uploads():
        line = Line(_key(upload.path), f"Lines of {upload.path.name}, uploaded by {upload.advisor}", is_ticked=True)
        if passages := _show_in(line, upload.lines, person.searches(upload.lines)):
            yield Held(line, OUTSIDE["upload"], "elsewhere", [{"kind": "upload", "text": passages}])


def _show_in(line: Line, texts: list[str], searches: list[Search]) -> list[str]:
    """Put the surest passages that name the person on the line, and return their texts."""
    found = passages_in((("", text) for text in texts), searches)
    if not found:
        return []
    doubt = min(found)
    line.show(found[doubt])
    if doubt:
        line.is_ticked = False
        line.warnings = [doubt]
    return [passage.text for passage in found[doubt]]


def _line_for(fact: Fact, role: str, doubt: str = "") -> Line:
    warning = MAY_TIP_OFF if fact.field == FINDINGS else doubt
    line = Line(_key(role, fact.id), phrase(fact, rulebook()), is_ticked=not warning, details=details_of(fact))
    line.warnings = [warning] if warning else []
    return line


def _states_by_fact(client: Client) -> list[list[Fact]]:
    """Return each fact in each wording that it has had, the latest last."""
    facts: dict[str, dict[str, Fact]] = defaultdict(dict)
    for row in fact_rows_of([client]).exclude(status="purged").order_by("pk"):
        wordings = facts[row.fact_id]
        wordings.pop(str(row.fact), None)
        wordings[str(row.fact)] = row.fact
    return [list(wordings.values()) for wordings in facts.values()]


def _texts_of(states: list[Fact]) -> Iterator[tuple[str, str]]:
    for fact in states:
        sources = strings_in([source.model_dump(exclude={"kind", "link", "note"}) for source in fact.sources])
        for text in (fact.text, fact.person, fact.said_by, *fact.cells.values(), *sources):
            yield "", text


def _mention(fact: Fact, searches: list[Search]) -> dict[str, Any]:
    """Without the speaker, unless that is the person, and without the references: these give the client away."""
    said = fact.model_dump(mode="json", include={"id", "field", "text", "amount", "due", "cells", "status", "date"})
    for name in ("person", "said_by"):
        if passages_in([("", getattr(fact, name))], searches):
            said[name] = getattr(fact, name)
    return said | {"quotes": [source.quote for source in fact.sources if source.quote]}


def _key(*parts: object) -> str:
    return digest(*parts)[:16]
