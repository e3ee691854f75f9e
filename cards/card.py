"""A question as the advisor sees it. Its wording and buttons come from the conflict policy."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from cards.queue import Ticket
from memory.check.question import SPECIAL_KINDS, Question, is_plain, seal_of
from memory.facts.fact import Fact
from memory.mining.manual_filing import NOBODY, PASS_ON
from memory.models import Client, Unfiled
from memory.phrasing import spell
from memory.queries.facts import facts_of, last_sync
from memory.queries.findings import Review
from memory.senders import can_be_confirmed, warning_about
from memory.service import CONFIRM
from memory.text.account_names import people_in
from memory.text.strings import shorten
from policies.rulebook import Rulebook
from policies.rules.conflict import EXCLUDE, CardKind, CardPlaceholders

KIND_LABELS = {
    "new": "New",
    "conflict": "Conflict",
    "core": "Core",
    "attribution": "Whose?",
    "screening": "Screening",
    "sender": "Sender",
    "warning": "Warning",
}
VALUE_ON_BUTTON = 42  # characters


@dataclass(frozen=True)
class Button:
    option: str
    key: str
    label: str


@dataclass(frozen=True)
class Card:
    ticket: Ticket
    client: Client | None
    headline: str
    note: str
    label: str  # of the field
    topic: str
    facts: tuple[Fact, ...]  # one, except where the question is whose they are
    buttons: tuple[Button, ...]
    stored: Fact | None = None
    earlier: tuple[Fact, ...] = ()  # values between the stored one and the new
    question: Question | None = None
    is_plain: bool = False
    system: str = ""
    process: str = ""
    synced: date | None = None  # of the stored value
    seal: str = ""
    review: Review | None = None  # of a screening finding

    @property
    def id(self) -> str:
        return self.ticket.id

    @property
    def kind(self) -> CardKind:
        return self.ticket.kind

    @property
    def new(self) -> Fact:
        return self.facts[0]

    @property
    def client_name(self) -> str:
        return self.client.name if self.client else "Whose is this?"

    @property
    def summary(self) -> str:
        """A bare core value, such as a country, says little without its field."""
        bare = self.question and self.question.form in ("core", "blank")
        return f"{self.label}: {self.new.text}" if bare else self.new.text

    @property
    def warnings(self) -> list[str]:
        """What the advisor should know before they answer."""
        unconfirmed = [*self.facts, *self.earlier]
        if self.stored and self.stored.status == "held":
            unconfirmed.append(self.stored)
        warnings = [warning_about(fact.source) for fact in unconfirmed]
        warnings += [fact.warning for fact in self.facts]
        return list(dict.fromkeys(filter(None, warnings)))

    @property
    def is_alarming(self) -> bool:
        return any(fact.source.is_alarming for fact in self.facts)

    @property
    def address_to_confirm(self) -> str:
        """The sender's address, if the advisor's word would make it a known one."""
        if self.question and not self.new.is_advisors and can_be_confirmed(self.new.source):
            return self.new.source.sender
        return ""

    @property
    def possible_senders(self) -> list[str]:
        """Whose that address could be, starting with the person whose name it came under."""
        if not self.client:
            return []
        names = [
            *people_in(self.client.name),
            *(fact.text for fact in facts_of(self.client, field="household", status="current")),
        ]
        return sorted(dict.fromkeys(names), key=lambda name: name != self.new.source.poses_as)

    @property
    def options(self) -> list[str]:
        options = [button.option for button in self.buttons]
        if self.address_to_confirm:
            options.append(CONFIRM)
        if self.can_be_excluded:
            options.append(EXCLUDE)
        return options

    @property
    def can_be_excluded(self) -> bool:
        """A screening finding cannot be silenced."""
        return self.kind != "screening"

    @property
    def kind_label(self) -> str:
        return "Proposed" if self.question and self.question.form == "proposed" else KIND_LABELS[self.kind]

    @property
    def can_be_edited(self) -> bool:
        """A fact that is current already is corrected on its page instead."""
        return self.question is not None and self.kind not in SPECIAL_KINDS.values() and self.new.status == "held"


def question_card(
    ticket: Ticket, questions: Mapping[str, Question], facts: Mapping[str, Fact], client: Client, rules: Rulebook
) -> Card:
    question = questions[ticket.id]
    new, stored = facts[question.new], facts.get(question.stored)
    schema, wording = rules.schema, rules.conflict.wordings[question.form]
    field = schema.fields.get(new.field)
    mirror = schema.fields.get(field.enriches or field.id) if field and question.kind == "core" else None
    system = rules.exports.system_of(mirror.export) if mirror and mirror.export else None
    new_value, stored_value = _what_differs(new, stored)
    placeholders = CardPlaceholders(
        new=new_value,
        stored=stored_value,
        person=new.person or client.name,
        field=field.label if field else new.field,
        system=system.system if system else "core system",
    )

    return Card(
        ticket=ticket,
        client=client,
        headline=placeholders.fill(wording.headline),
        note=placeholders.fill(wording.note),
        label=placeholders.field,
        topic=schema.pages[new.topic].title if new.topic in schema.pages else new.topic,
        facts=(new,),
        buttons=tuple(
            Button(b.option, b.key, placeholders.fill(b.button)) for b in rules.conflict.buttons_on(question.form)
        ),
        stored=stored,
        earlier=tuple(facts[key] for key in (questions[key].new for key in ticket.behind) if key != question.stored),
        question=question,
        is_plain=is_plain(question, new, rules) and not ticket.behind,
        system=placeholders.system,
        process=system.process if system else "",
        synced=last_sync(stored, client, schema) if stored else None,
        seal=seal_of(question, new, stored, ticket.behind),
        review=Review.of(question, new, rules.screening) if question.form == "screening" else None,
    )


def attribution_card(
    ticket: Ticket, unfiled: Unfiled, clients: dict[str, Client], rules: Rulebook, *, can_pass_on: bool
) -> Card:
    choices = [clients[client_id] for client_id in unfiled.choices if client_id in clients]
    # Digits mean the same on every card, and none of them means a client.
    buttons = [Button(client.id, "", f"{client.name} · {client.id}") for client in choices]
    if can_pass_on:
        buttons.append(Button(PASS_ON, "", "A colleague's client"))
    return Card(
        ticket=ticket,
        client=None,
        headline="Which client is this about?",
        note="Nothing is in any client's memory until you say.",
        label="",
        topic="Attribution",
        facts=tuple(unfiled.facts_outside(rules.schema.frozen)),
        buttons=(*buttons, Button(NOBODY, "3", "None of these")),
    )


def _what_differs(new: Fact, stored: Fact | None) -> tuple[str, str]:
    """Return a few words for each side: the amount, date or cell that tells them apart, if one does."""
    if stored is None:
        return shorten(str(new), VALUE_ON_BUTTON), ""
    if new.amount and stored.amount and new.amount != stored.amount:
        return str(new.amount), str(stored.amount)
    if new.due and stored.due and new.due != stored.due:
        return spell(new.due), spell(stored.due)
    changed = [name for name in new.cells.keys() & stored.cells.keys() if new.cells[name] != stored.cells[name]]
    if new.text == stored.text and len(changed) == 1:
        ours = new.cells[changed[0]]
        theirs = stored.cells[changed[0]]
        if max(len(ours), len(theirs)) <= VALUE_ON_BUTTON:
            return f"“{ours}”", f"“{theirs}”"
    return "the new one", "the one on file"
