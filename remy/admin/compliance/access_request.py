"""Answers an access request: lists all that Remy holds on one person, and exports what the officer ticks."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.forms import model_to_dict
from django.http import HttpResponse
from django.utils import timezone

from memory.access import note_read, overseen_by
from memory.fact_as_prose import phrase
from memory.facts.fact import Fact
from memory.models import Client
from memory.queries.access_request_redaction import OtherClientsFilter
from memory.queries.mentions_of_a_person import PersonSearch
from memory.queries.phrases_in_folders import Search, label_of_row, worded_rows
from memory.queries.table_access import fact_rows_of, journal_entries_of
from memory.service import StoredText, passages_in
from memory.stored_uploads import read_uploads
from memory.text.digests_and_ids import digest
from memory.text.phrase_search import strings_in
from memory.web.requests import SignedIn
from memory.web.shared_form_parts import Lines
from policies.loading import rulebook
from policies.rules.screening import FINDINGS
from remy.admin.compliance.removal_checklist import OUTSIDE, ChecklistLine, choice_in, details_of
from remy.admin.compliance.responses import download, posted, render_page

NOT_SURE = "This may be somebody else's folder. Check who is asking before you tick it."
MAY_TIP_OFF = "A screening finding. The bank may not be allowed to disclose it."
MISFILED = "It was filed under the wrong client, so it is about somebody else."


class PersonForm(forms.Form):
    """Takes the names of the person who has made an access request."""

    names = Lines(label="The person's names and mail addresses", help_text="One on each line, with any other spelling")


def access_request(request: SignedIn) -> HttpResponse:
    """List what Remy holds on a person, and export what the officer has ticked."""
    form = PersonForm(posted(request))
    context = {}
    if form.is_valid():
        holdings = find_holdings(request.user, form.cleaned_data["names"])
        if "export" in request.POST:
            choice = choice_in(request)
            if choice and choice.seen == holdings.seal:
                return download(holdings.as_json(set(choice.keys)), f"access-request-{timezone.localdate()}")
            form.add_error(None, "The list has changed since you saw it. Look it over again.")
        context["holdings"] = holdings
    return render_page(request, "access_request", "Access request", form=form, **context)


@dataclass
class Held:
    """Holds one line of the list, with what it puts into the export."""

    line: ChecklistLine
    group: str  # its heading in the list
    section: str  # its place in the export
    data: list[dict[str, Any]]
    folder: str = ""  # the key of the person's own folder, without which it is not exported
    client_id: str = ""  # whose folder or row it is from


@dataclass
class OwnFolder:
    """Holds a folder that may be the person's own, with a line for each of its facts."""

    client: Client
    line: ChecklistLine
    facts: list[Held] = field(default_factory=list)
    findings: int = 0
    own_words: set[str] = field(default_factory=set)  # what the client has written themselves

    def as_json(self, ticked: Collection[str], others: OtherClientsFilter) -> dict[str, Any]:
        """Return the ticked facts, and the change log without the lines that name any other."""
        facts = []
        left_out = set()
        for held in self.facts:
            if held.line.key in ticked:
                facts += held.data
            else:
                left_out.add(held.data[0]["id"])
        log = "".join(journal_entries_of(self.client).order_by("revision").values_list("log", flat=True))
        lines = [line for line in log.splitlines(keepends=True) if left_out.isdisjoint(line.split())]
        shown_facts, shown_log = others.hide_in_own_folder([facts, "".join(lines)], self.client.id, self.own_words)
        for fact, shown in zip(facts, shown_facts, strict=True):
            _show_what_the_quote_shows(fact, shown)
        return {"client": self.client.id, "name": self.client.name, "facts": shown_facts, "change_log": shown_log}


def _show_what_the_quote_shows(fact: dict[str, Any], shown: dict[str, Any]) -> None:
    """Put back the text and cells that the exported quote has anyway. A gap beside it would show who is a client."""
    quote = shown["sources"][0]["quote"]
    if fact["text"] in quote:
        shown["text"] = fact["text"]
    for name, cell in fact["cells"].items():
        if cell in quote:
            shown["cells"][name] = cell


@dataclass
class HeldData:
    """Holds the whole list: the person's own folders, and what names them elsewhere."""

    names: list[str]
    own: list[OwnFolder]
    others: list[Held]

    @property
    def is_empty(self) -> bool:
        return not (self.own or self.others)

    @property
    def groups(self) -> dict[str, list[Held]]:
        """What names the person elsewhere, under its headings."""
        groups = defaultdict(list)
        for held in self.others:
            groups[held.group].append(held)
        return dict(groups)

    @property
    def seal(self) -> str:
        """A digest that changes whenever the list does."""
        everything = []
        for folder in self.own:
            everything += folder.facts
        everything += self.others
        contents = [(held.line.key, held.data) for held in everything]
        return digest(self.names, *contents)[:16]

    def as_json(self, ticked: Collection[str]) -> dict[str, Any]:
        """Return the export. It names no other client, and does not say whose the other folders are."""
        own = {folder.line.key: folder for folder in self.own if folder.line.key in ticked}
        others = OtherClientsFilter(self.names, own=[folder.client.id for folder in own.values()])
        export: dict[str, Any] = {"names": self.names, "own_folders": [], "mentions": [], "elsewhere": []}
        for folder in own.values():
            export["own_folders"].append(folder.as_json(ticked, others))
        for held in self.others:
            if held.line.key not in ticked:
                continue
            if not held.folder:
                export[held.section] += others.hide_elsewhere(held.data, held.client_id)
            elif held.folder in own:
                folder = own[held.folder]
                export[held.section] += others.hide_in_own_folder(held.data, folder.client.id, folder.own_words)
        return export


def find_holdings(user: User, names: list[str]) -> HeldData:
    """Return the person's own folder, with what was declined, forgotten or is out of scope, and mentions elsewhere."""
    clients = overseen_by(user)
    bearers = PersonSearch(names).bearers
    certain_ids = _certain_own_folder(bearers)
    person = PersonSearch(names, own=certain_ids)
    bearer_ids = set().union(*bearers.values())
    candidates = list(clients.filter(pk__in=bearer_ids).order_by("pk"))
    own = [_list_own_folder(client, is_certain=client.id in certain_ids) for client in candidates]

    mentioning_clients = person.folders(clients)
    others: list[Held] = []
    for client in mentioning_clients:
        others += _mentions_in_folder(client, person)
    others += _mentions_in_rows(person, {folder.client.id: folder for folder in own})
    others += _mentions_in_uploads(person)
    note_read(user, "access request", [*candidates, *mentioning_clients])
    ticked_first = sorted(own, key=lambda folder: not folder.line.is_ticked)
    return HeldData(names, ticked_first, others)


def _certain_own_folder(bearers: dict[str, set[str]]) -> list[str]:
    """Return the id of the one client whom the names and addresses fit best, or none if there is no such client.

    An address alone does not do if a name was given too, since people share an office's. Nor does a part of a name.
    """
    by_full_name = set()
    by_address = set()
    for name, client_ids in bearers.items():
        if " " in name:
            by_full_name |= client_ids
        if "@" in name:
            by_address |= client_ids
    was_name_given = any("@" not in name for name in bearers)
    best = by_full_name & by_address
    if not best:
        best = by_full_name if was_name_given else by_full_name | by_address
    if len(best) == 1:
        return list(best)
    return []


def _list_own_folder(client: Client, *, is_certain: bool) -> OwnFolder:
    """List every fact of a client who bears one of the names. The folder is ticked only if it is certainly theirs."""
    facts = _wordings_by_fact(client)
    latest = [wordings[-1] for wordings in facts]
    identity = [fact.text for fact in latest if fact.status == "current" and fact.field in ("date-of-birth", "email")]
    line = ChecklistLine(_key("folder", client.id), f"{client.name} · {client.id}", is_ticked=is_certain)
    line.details = " · ".join([*identity, f"advised by {client.advisor.get_full_name()}"])
    if not is_certain:
        line.warnings.append(NOT_SURE)
    folder = OwnFolder(client, line, findings=sum(fact.field == FINDINGS for fact in latest))
    for wordings in facts:
        data = [fact.model_dump(mode="json", exclude={"key", "part"}) for fact in wordings]
        folder.facts.append(Held(_line_for(wordings[-1], "own"), group="", section="", data=data))
        folder.own_words.update(_written_by(client, wordings[0]))
    return folder


def _written_by(client: Client, fact: Fact) -> list[str]:
    """Return the fact's quote if the client mailed it themselves, and its text if that is a part of the quote."""
    is_their_mail = fact.source.kind == "email" and not fact.source.doubt and fact.said_by == client.name
    if not is_their_mail or fact.status == "retracted":
        return []
    quote = fact.source.quote
    words = [quote]
    if fact.text in quote:
        words.append(fact.text)
        if fact.cells.get("person", "") in quote:
            words.append(fact.in_full)  # as the change log has it
    return words


def _mentions_in_folder(client: Client, person: PersonSearch) -> Iterator[Held]:
    """Yield each of a client's facts that names the person in any of its wordings."""
    facts = _wordings_by_fact(client)
    all_texts = []
    for wordings in facts:
        all_texts += _texts_of(wordings)
    searches = person.searches(all_texts, client.id)
    for wordings in facts:
        doubt, passages = _surest_passages(_texts_of(wordings), searches)
        if not passages:
            continue
        line = _line_for(wordings[-1], "mention", doubt)
        line.show(passages)
        data = [_export_mention(fact, searches) for fact in wordings]
        yield Held(
            line, f"Mentions in the folder of {client.name} · {client.id}", "mentions", data, client_id=client.id
        )


def _mentions_in_rows(person: PersonSearch, own: dict[str, OwnFolder]) -> Iterator[Held]:
    """Yield the chat messages, cards, briefs and meetings that concern the person's own folder, or that name them."""
    for row, texts in worded_rows():
        line = ChecklistLine(_key(row._meta.label, row.pk), label_of_row(row), is_ticked=True)
        values = model_to_dict(row)
        kind = {"kind": str(row._meta.verbose_name)}
        if row.concerns in own:
            folder = own[row.concerns].line
            if "text" in values:
                line.passages.append([(values["text"], False)])
            line.details = f"It is exported only with the folder of {folder.title}."
            yield Held(line, OUTSIDE["row"], "elsewhere", [kind | values], folder=folder.key)
            continue
        passages = _show_passages(line, texts, person.searches(texts, row.concerns))
        if passages:
            data = [kind | {"text": values.get("text") or passages}]
            yield Held(line, OUTSIDE["row"], "elsewhere", data, client_id=row.concerns or "")


def _mentions_in_uploads(person: PersonSearch) -> Iterator[Held]:
    """Yield the lines of each uploaded file that name the person."""
    for upload in read_uploads():
        line = ChecklistLine(
            _key(upload.path), f"Lines of {upload.path.name}, uploaded by {upload.advisor}", is_ticked=True
        )
        passages = _show_passages(line, upload.lines, person.searches(upload.lines))
        if passages:
            yield Held(line, OUTSIDE["upload"], "elsewhere", [{"kind": "upload", "text": passages}])


def _surest_passages(texts: list[str], searches: list[Search]) -> tuple[str, list[StoredText]]:
    """Return the doubt about the surest passages that name the person, which may be none, and those passages."""
    by_doubt = passages_in([("", text) for text in texts], searches)
    if not by_doubt:
        return "", []
    doubt = min(by_doubt)  # no doubt is the empty text, which sorts first
    return doubt, by_doubt[doubt]


def _show_passages(line: ChecklistLine, texts: list[str], searches: list[Search]) -> list[str]:
    """Put the surest passages that name the person on the line, and return their texts. A doubt unticks the line."""
    doubt, passages = _surest_passages(texts, searches)
    line.show(passages)
    if doubt:
        line.is_ticked = False
        line.warnings = [doubt]
    return [passage.text for passage in passages]


def _line_for(fact: Fact, role: str, doubt: str = "") -> ChecklistLine:
    """Return a fact's line. It is ticked unless it is in doubt, a screening finding or another client's."""
    warning = doubt
    if fact.field == FINDINGS:
        warning = MAY_TIP_OFF
    elif role == "own" and fact.status == "retracted":
        warning = MISFILED
    line = ChecklistLine(_key(role, fact.id), phrase(fact, rulebook()), is_ticked=not warning, details=details_of(fact))
    if warning:
        line.warnings.append(warning)
    return line


def _wordings_by_fact(client: Client) -> list[list[Fact]]:
    """Return each fact in each wording that it has had, the latest last."""
    facts: dict[str, dict[str, Fact]] = defaultdict(dict)
    for row in fact_rows_of([client]).exclude(status="purged").order_by("pk"):
        wordings = facts[row.fact_id]
        wordings.pop(str(row.fact), None)  # so that a wording which comes back moves to the end
        wordings[str(row.fact)] = row.fact
    return [list(wordings.values()) for wordings in facts.values()]


def _texts_of(wordings: list[Fact]) -> list[str]:
    """Return every text of a fact in which a name could stand."""
    texts = []
    for fact in wordings:
        texts += [fact.text, fact.person, fact.said_by, *fact.cells.values()]
        texts += strings_in([source.model_dump(exclude={"kind", "link", "note"}) for source in fact.sources])
    return texts


def _export_mention(fact: Fact, searches: list[Search]) -> dict[str, Any]:
    """Return a fact without what would give the client away: its references, and any speaker but the person."""
    data = fact.model_dump(mode="json", include={"id", "field", "text", "amount", "due", "cells", "status", "date"})
    for attribute, name in (("person", fact.person), ("said_by", fact.said_by)):
        if passages_in([("", name)], searches):
            data[attribute] = name
    data["quotes"] = [source.quote for source in fact.sources if source.quote]
    return data


def _key(*parts: object) -> str:
    """Return the key by which a line is ticked."""
    return digest(*parts)[:16]
