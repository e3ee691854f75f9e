"""Builds the cards. A card is a question as the advisor sees it, worded by the conflict policy."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.contrib.auth.models import User

from cards.queue import Ticket, queue_of
from memory.access import active_clients_of, note_read, overseen_by, unfiled_of
from memory.check.question import SPECIAL_KINDS, Question, is_plain, seal_of
from memory.fact_as_prose import label_of, spell
from memory.facts.fact import Fact
from memory.facts.fraud_warnings import can_be_confirmed, warning_about
from memory.facts.wealth_totals import MANAGED, REFERENCE_CURRENCY, currency_of
from memory.mining.manual_filing import NOBODY, PASS_ON, choices_of_colleagues
from memory.models import Client, Unfiled
from memory.queries.facts import facts_named, facts_of, last_sync
from memory.queries.findings import Review, findings_of, reviews_of
from memory.queries.table_access import cards_named
from memory.service import CONFIRM
from memory.text.person_and_company_names import holders_of
from memory.text.shortening import shorten
from memory.text.values import Amount
from policies.loading import rulebook
from policies.rulebook import Rulebook
from policies.rules.conflict import EXCLUDE, CardKind, CardPlaceholders
from policies.rules.schema import Field

KIND_LABELS = {
    "new": "New",
    "conflict": "Conflict",
    "core": "Bank record",
    "attribution": "Whose?",
    "screening": "Screening",
    "sender": "Sender",
    "warning": "Warning",
}
# What an advisor calls each kind of source. Any other is just "the source".
SOURCE_NAMES = {
    "email": "mail",
    "calendar": "event",
    "teams": "message",
    "whatsapp": "WhatsApp chat",
    "transcript": "transcript",
    "document": "document",
    "note": "CRM note",
    "chat": "note",
}
VALUE_ON_BUTTON = 42  # the most characters of a value that a button quotes


@dataclass(frozen=True)
class Button:
    """A button gives one answer to a card. `key` is its keyboard shortcut, if it has one."""

    option: str
    key: str
    label: str


@dataclass(frozen=True)
class Card:
    """A card holds all that is shown for one question, or for one "Whose is this?"."""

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
        """The fact that the card asks about."""
        return self.facts[0]

    @property
    def client_name(self) -> str:
        return self.client.name if self.client else "Whose is this?"

    @property
    def subject(self) -> str:
        """What the card is about, for the first line of its entry in a list."""
        if self.review:
            return "Possible match"
        return self.label or self.source_name.capitalize()

    @property
    def source_name(self) -> str:
        return SOURCE_NAMES.get(self.new.source.kind, "the source")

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
        """Whether a fact on the card comes from a mail that may be a fraud."""
        return any(fact.source.is_alarming for fact in self.facts)

    @property
    def address_to_confirm(self) -> str:
        """The sender's address, if the advisor's word would make it a known one."""
        if self.question and not self.new.is_advisors and can_be_confirmed(self.new.source):
            return self.new.source.sender
        return ""

    @property
    def possible_senders(self) -> list[str]:
        """Whose the address to confirm could be, starting with the person whose name it came under."""
        if not self.client:
            return []
        names = list(holders_of(self.client.name))
        for member in facts_of(self.client, field="household", status="current"):
            names.append(member.text)
        return sorted(dict.fromkeys(names), key=lambda name: name != self.new.source.poses_as)

    @property
    def options(self) -> list[str]:
        """Every answer that the card accepts, also those that have no button."""
        options = [button.option for button in self.buttons]
        if self.address_to_confirm:
            options.append(CONFIRM)
        if self.can_be_excluded:
            options.append(EXCLUDE)
        return options

    @property
    def can_be_excluded(self) -> bool:
        """Whether "Never store" is offered. A screening finding cannot be silenced."""
        return self.kind != "screening"

    @property
    def kind_label(self) -> str:
        if self.question and self.question.form == "proposed":
            return "Proposed"
        if self.kind == "new" and self.is_alarming:
            return KIND_LABELS["warning"]
        return KIND_LABELS[self.kind]

    @property
    def can_be_edited(self) -> bool:
        """Whether Edit is offered. A fact that is current already is corrected on its page instead."""
        return self.question is not None and self.kind not in SPECIAL_KINDS.values() and self.new.status == "held"

    @cached_property
    def amount_to_offer(self) -> Amount | None:
        """A new amount that names no currency, in the client's. Remy assumes none, so the advisor has to choose it."""
        amount = self.new.amount
        if amount is None or amount.currency or self.kind != "new" or not self.client or not self.can_be_edited:
            return None
        currency = currency_of(facts_of(self.client, field__in=[REFERENCE_CURRENCY, MANAGED], status="current"))
        if not currency:
            return None
        return Amount(currency, amount.value)


def question_card(
    ticket: Ticket, questions: Mapping[str, Question], facts: Mapping[str, Fact], client: Client, rules: Rulebook
) -> Card:
    """Build the card for a ticket's question. `questions` and `facts` hold, by id, all that the ticket refers to."""
    schema = rules.schema
    question = questions[ticket.id]
    new = facts[question.new]
    stored = facts.get(question.stored)
    field = schema.fields.get(new.field)
    system, process = _owning_system(question, field, rules)
    new_value, stored_value = _what_differs(new, stored)
    placeholders = CardPlaceholders(
        new=new_value, stored=stored_value, person=new.person or client.name, field=label_of(new, rules), system=system
    )

    buttons = []
    for button in rules.conflict.buttons_on(question.form):
        buttons.append(Button(button.option, button.key, placeholders.fill(button.button)))
    earlier = []
    for question_id in ticket.behind:
        fact_id = questions[question_id].new
        if fact_id != question.stored:
            earlier.append(facts[fact_id])
    topic = new.topic
    if topic in schema.pages:
        topic = schema.pages[topic].title
    synced = None
    if stored:
        synced = last_sync(stored, client, schema)
    review = None
    if question.form == "screening":
        review = Review.of(question, new, rules.screening)

    wording = rules.conflict.wordings[question.form]
    return Card(
        ticket=ticket,
        client=client,
        headline=placeholders.fill(wording.headline),
        note=placeholders.fill(wording.note),
        label=placeholders.field,
        topic=topic,
        facts=(new,),
        buttons=tuple(buttons),
        stored=stored,
        earlier=tuple(earlier),
        question=question,
        is_plain=is_plain(question, new, rules) and not ticket.behind,
        system=system,
        process=process,
        synced=synced,
        seal=seal_of(question, new, stored, ticket.behind),
        review=review,
    )


def _owning_system(question: Question, field: Field | None, rules: Rulebook) -> tuple[str, str]:
    """Return the name of the core system whose value a card disputes, and the bank's process for changing it."""
    if field and question.kind == "core":
        mirror = rules.schema.fields.get(field.enriches or field.id)
        if mirror and mirror.export:
            owner = rules.exports.system_of(mirror.export)
            if owner:
                return owner.system, owner.process
    return "core system", ""


def attribution_card(
    ticket: Ticket, unfiled: Unfiled, clients: dict[str, Client], rules: Rulebook, *, can_pass_on: bool
) -> Card:
    """Build the "Whose is this?" card for facts that could be about several clients."""
    buttons = []
    for client_id in unfiled.choices:
        if client_id in clients:
            # It gets no shortcut: digits mean the same on every card, and none of them means a client.
            buttons.append(Button(client_id, "", f"{clients[client_id].name} · {client_id}"))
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
    if new.amount and stored.amount and new.sum_in_words != stored.sum_in_words:
        return new.sum_in_words, stored.sum_in_words
    if new.due and stored.due and new.due != stored.due:
        return spell(new.due), spell(stored.due)
    changed = [name for name in new.cells.keys() & stored.cells.keys() if new.cells[name] != stored.cells[name]]
    if new.text == stored.text and len(changed) == 1:
        new_cell = new.cells[changed[0]]
        stored_cell = stored.cells[changed[0]]
        if max(len(new_cell), len(stored_cell)) <= VALUE_ON_BUTTON:
            return f"“{new_cell}”", f"“{stored_cell}”"
    return "the new one", "the one on file"


def open_cards(user: User) -> list[Card]:
    """Return all of an advisor's cards, with the backlog and those that wait, and log the read."""
    queue = queue_of(user, rulebook().conflict.display)
    cards = cards_for(user, queue.all)
    note_read(user, "cards", [card.client for card in cards])
    return cards


def cards_to_sign(user: User) -> list[Card]:
    """Return, for compliance, the screening findings of every book that have no disposition yet. Log the read."""
    rules = rulebook()
    rows = findings_of(overseen_by(user)).exclude(state="closed").select_related("client").order_by("asked_at")
    cards = []
    for client, review in reviews_of(list(rows), rules.screening):
        question = review.question
        finding = review.finding
        ticket = Ticket(question.id, client.id, "screening", finding.date)
        cards.append(question_card(ticket, {question.id: question}, {finding.id: finding}, client, rules))
    note_read(user, "findings", [card.client for card in cards])
    return cards


def cards_for(user: User, tickets: Sequence[Ticket]) -> list[Card]:
    """Return the tickets' cards, in their order. A ticket whose facts have gone meanwhile gets no card."""
    if not tickets:
        return []
    rules = rulebook()
    card_ids: list[str] = []
    client_ids = set()
    for ticket in tickets:
        card_ids += [ticket.id, *ticket.behind]
        client_ids.add(ticket.client)
    unfiled = {}
    if any(ticket.kind == "attribution" for ticket in tickets):
        unfiled = unfiled_of(user).in_bulk(card_ids)
    for row in unfiled.values():
        client_ids.update(row.choices)
    clients = active_clients_of(user).in_bulk(client_ids)
    questions, facts = _questions_and_facts(clients, card_ids)

    cards = []
    for ticket in tickets:
        if ticket.id in unfiled and not unfiled[ticket.id].answer:
            row = unfiled[ticket.id]
            has_other_choices = not set(row.choices).issubset(clients)
            can_pass_on = has_other_choices and bool(choices_of_colleagues(user, row))
            cards.append(attribution_card(ticket, row, clients, rules, can_pass_on=can_pass_on))
        elif ticket.id in questions:
            has_its_facts = all(questions[card_id].new in facts for card_id in (ticket.id, *ticket.behind))
            if has_its_facts:
                cards.append(question_card(ticket, questions, facts, clients[ticket.client], rules))
    return cards


def _questions_and_facts(clients: Container[str], card_ids: list[str]) -> tuple[dict[str, Question], dict[str, Fact]]:
    """Return the questions of these cards and the facts that they are about, by id, whether saved or only typed."""
    stored, typed = cards_named(clients, card_ids)
    questions = {}
    for row in stored:
        questions[row.id] = row.question
    for unsaved in typed:
        questions[unsaved.id] = unsaved.question

    fact_ids: set[str] = set()
    for question in questions.values():
        fact_ids.update((question.new, question.stored))
    facts = facts_named(fact_ids)
    for unsaved in typed:
        facts[unsaved.fact.id] = unsaved.fact
    return questions, facts
