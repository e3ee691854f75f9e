"""Finds the rows that one filter selects. The clients have come through `memory.access`."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from datetime import date
from functools import cached_property, lru_cache

from django.db.models import Q, QuerySet
from django.utils import timezone

from memory.check.same_person_behind_id import BORN
from memory.fact_as_prose import evidence, spell
from memory.facts.contact_history import CONTACT_FIELDS, Contact, contacts_among
from memory.facts.currency_conversion import Rates
from memory.facts.expiring_documents import to_renew
from memory.facts.fact import IN_FORCE, Fact
from memory.facts.portfolio_bands import BANDS, bands_in
from memory.models import Client
from memory.models.contents import FactRow
from memory.queries.appointments import meetings_with
from memory.queries.exchange_rates import bank_rates
from memory.queries.facts import live_rows
from memory.queries.last_contacts import last_contacts
from memory.queries.table_access import facts_in
from memory.queries.tasks import tasks_of
from memory.queries.typed.birthdays import next_birthday
from memory.queries.typed.dates_of_sums import dates_from_neighbours
from memory.queries.typed.match_by_meaning import Meaning
from memory.queries.typed.query import Filter
from memory.queries.typed.result import ResultRow
from memory.text.contact_channels import TALKS, Channel
from memory.text.countries import country_code, find_countries
from memory.text.folding import fold
from memory.text.languages import language_called
from memory.text.plain_spelling import before, flatten
from memory.text.question_words import NEGATION
from memory.text.values import Amount, When
from policies.rulebook import Rulebook

LANGUAGE = "language"  # the id of the field
# In these fields, a country is a market to invest in or to avoid.
ABOUT_MARKETS = {"constraints", "stated-constraints", "investment-preferences", "mandate-views", "advice", BANDS}
DENIED = rf"{NEGATION.pattern} (?:[\w']+ ){{0,3}}"  # just before a country, as in "has no ties to the US"
NO_CONTACT = "None on file"
CHANNELS: dict[str, Collection[Channel]] = {"": (), "meeting": ["meeting"], "talk": TALKS}


class Selector:
    """Selects rows among some clients."""

    def __init__(self, clients: QuerySet[Client], rules: Rulebook, meaning: Meaning) -> None:
        self._among = clients
        self._rules = rules
        self._today = timezone.localdate()
        by_name = clients.order_by("name").defer("fingerprints")  # They are slow JSON.
        self.clients = {client.id: client for client in by_name}
        self.meaning = meaning
        self.incomparable: list[ResultRow] = []  # left out, since their amounts are in a currency without a rate
        self.unknown_subjects: list[str] = []  # on which a search by meaning found nothing
        self.undated = 0  # facts in the fields that were left out for want of a date

    @cached_property
    def rates(self) -> Rates:
        return bank_rates()

    def select(self, condition: Filter) -> list[ResultRow]:
        """Return the rows that meet the filter, whether or not it is negated."""
        rows = []
        for row in self._rows_of_kind(condition):
            has_the_value = not condition.value or self._is_the_value(row, condition.value)
            if has_the_value and _is_in_days(row, condition) and _is_in_country(row, condition):
                rows.append(row)
        if condition.country and not (condition.fields or condition.about):
            rows = [row for row in rows if row.fact and _is_a_tie(row.fact, condition.country)]
        if condition.about:
            rows = self.meaning.nearest(condition, rows)
            if not rows:
                self.unknown_subjects.append(condition.about)
        return [row for row in rows if self._has_amount(row, condition)]

    def _rows_of_kind(self, condition: Filter) -> list[ResultRow]:
        match condition.kind:
            case "facts":
                return self._facts(condition)
            case "tasks":
                return self._tasks(condition)
            case "meetings":
                return self._meetings(condition)
            case "last-contact":
                return self._last_contacts(condition)
            case "documents":
                return self._documents(condition)
            case "bands":
                return self._breaches()
            case "birthdays":
                return self._birthdays(condition)

    def _facts(self, condition: Filter) -> list[ResultRow]:
        """Return the facts that may meet the filter. The database rules out what it can."""
        standing = Q(status__in=IN_FORCE)
        if condition.about and self.meaning.reads_replaced_facts(condition):
            standing |= Q(status="history", key="", data__confidence__in=["probable", "confirmed"]) & ~Q(
                data__origin="core-sync"
            )
        stored = live_rows(self._among).filter(standing).order_by("-date", "-pk")
        if condition.fields:
            stored = stored.filter(field__in=condition.fields)
        else:
            registers = [field.id for field in self._rules.schema.fields.values() if field.registers]
            stored = stored.exclude(field__in=[*registers, "name"])
        if condition.has_days and condition.dates == "due":
            if condition.fields and not condition.about:
                return self._with_due_dates(stored.filter(Q(due=None) | Q(due__gte=condition.first_day or date.min)))
            stored = stored.filter(due__gte=condition.first_day or date.min)
        elif condition.has_days:
            stored = stored.filter(date__range=(condition.first_day or date.min, condition.last_day or date.max))
            stored = stored.exclude(data__origin="core-sync")  # An export's date says only when it was read.
        if condition.has_amounts or condition.currency:
            stored = stored.exclude(data__amount=None)
        if condition.country and not condition.fields:
            texts = stored.values_list("pk", "data__text")
            keys = [key for key, text in texts if condition.country in countries_in(str(text))]
            stored = stored.filter(Q(pk__in=keys) | Q(data__cells__has_key="nationality"))
        if condition.about:
            return self._as_rows(self.meaning.candidates(condition, stored))
        rows = []
        for client_id, fact in facts_in(stored):
            if not self._is_out_of_range(fact.amount, condition):  # Wording a fact takes longer than comparing it.
                rows.append(ResultRow.of(self.clients[client_id], fact, self._rules))
        return sorted(rows, key=lambda row: row.client.name)

    def _with_due_dates(self, stored_rows: QuerySet[FactRow]) -> list[ResultRow]:
        """Return the facts that have a due date, their own or a neighbouring sentence's. Count those with none."""
        by_client = defaultdict(list)
        for stored in stored_rows:
            by_client[stored.client_id].append(stored.fact)

        rows = []
        for client_id, facts in by_client.items():
            client = self.clients[client_id]
            dates = dates_from_neighbours(facts)
            for fact in facts:
                if fact.due:
                    rows.append(ResultRow.of(client, fact, self._rules))
                elif fact.id in dates:
                    row = ResultRow.of(client, fact.but(due=dates[fact.id]), self._rules)
                    rows.append(replace(row, remark="dated by another sentence"))
                else:
                    self.undated += 1
        return sorted(rows, key=lambda row: row.client.name)

    def _tasks(self, condition: Filter) -> list[ResultRow]:
        """Return the open tasks. One that was long overdue when it was imported is not due on any day."""
        rows = []
        for task in tasks_of(self._among, with_unconfirmed=True):
            if condition.owed_by not in ("", task.owed_by):
                continue
            if condition.fields and task.fact.field not in condition.fields:
                continue
            if condition.has_days and condition.dates == "due" and task.may_be_done:
                continue
            is_asking_for_overdue = condition.dates == "due" and (condition.last_day or date.max) < self._today
            if is_asking_for_overdue and not task.is_overdue(self._today):
                continue
            row = replace(ResultRow.of(task.client, task.fact, self._rules), day=task.due)
            if task.words.is_reworded:
                row = replace(row, text=task.words.in_full)
            if task.is_ours and not condition.owed_by:
                row = replace(row, text=f"You: {row.text}")
            elif task.owner not in ("", task.client.name) and not task.is_ours:
                row = replace(row, text=f"{task.owner}: {row.text}")
            if task.may_be_done:
                row = replace(row, remark="still open?")
            elif task.is_overdue(self._today):
                row = replace(row, remark="overdue")
            rows.append(row)
        return sorted(rows, key=lambda row: row.remark == "still open?")

    def _meetings(self, condition: Filter) -> list[ResultRow]:
        """Return the meetings and calls that have taken place, and those in the calendar that are not yet on file."""
        days = (condition.first_day or date.min, condition.last_day or date.max)
        registers = defaultdict(list)
        for stored in self._current(*CONTACT_FIELDS).filter(date__range=days):
            registers[stored.client_id].append(stored.fact)
        rows = []
        for client_id, register in registers.items():
            for contact in contacts_among(register, self._today):
                if contact.is_talk:
                    rows.append(_row_of_contact(self.clients[client_id], contact))

        planned = meetings_with(self._among).filter(recorded=False)
        for appointment in planned:
            starts = timezone.localtime(appointment.starts)
            when = spell(When.of(starts.date()))
            if not appointment.all_day:
                when += f", {starts:%H:%M}"
            rows.append(
                ResultRow(appointment.client, appointment.subject, when=when, source="Calendar", day=starts.date())
            )
        return sorted(rows, key=lambda row: row.day or date.max)

    def _last_contacts(self, condition: Filter) -> list[ResultRow]:
        """Return a row for each client. Whoever was never contacted counts as contacted longest ago."""
        latest = last_contacts(self._among, CHANNELS[condition.contact_by])
        rows = []
        for client in self.clients.values():
            if client.id in latest:
                rows.append(_row_of_contact(client, latest[client.id]))
            else:
                rows.append(ResultRow(client, NO_CONTACT, day=date.min))
        return sorted(rows, key=lambda row: row.day or date.min)

    def _documents(self, condition: Filter) -> list[ResultRow]:
        """Return the documents that need renewing by the filter's last day, or else within the policy's notice."""
        policy = self._rules.doc_expiry
        if condition.has_days:
            last_day = min(condition.last_day or date.max, When(self._today.year + 100).last_day)
            policy = policy.model_copy(update={"warn_days_before": (last_day - self._today).days})
        registers = defaultdict(list)
        for stored in self._current(policy.field):
            registers[stored.client_id].append(stored.fact)

        rows = []
        for client_id, register in registers.items():
            for document in to_renew(register, self._today, policy):
                row = ResultRow.of(self.clients[client_id], document, self._rules)
                if row.day and row.day < self._today:
                    row = replace(row, remark="expired")
                rows.append(row)
        return sorted(rows, key=lambda row: row.day or date.max)

    def _breaches(self) -> list[ResultRow]:
        rows = []
        for stored in self._current(BANDS).filter(flagged=True):
            for band in bands_in([stored.fact]):
                rows.append(
                    replace(ResultRow.of(self.clients[stored.client_id], band.fact, self._rules), remark=band.side)
                )
        return rows

    def _birthdays(self, condition: Filter) -> list[ResultRow]:
        """Return each client's first birthday from the filter's first day on, or else from today."""
        start = condition.first_day or self._today
        rows = []
        for stored in self._current(BORN):
            born = When.parse(stored.fact.text).first_day
            birthday = next_birthday(born, start)
            row = ResultRow.of(self.clients[stored.client_id], stored.fact, self._rules)
            rows.append(_dated(replace(row, text=f"Turns {birthday.year - born.year}"), birthday))
        return sorted(rows, key=lambda row: row.day or date.max)

    def _current(self, *fields: str) -> QuerySet[FactRow]:
        return live_rows(self._among).filter(status="current", field__in=fields).order_by("pk")

    def _as_rows(self, stored_rows: Collection[FactRow] | QuerySet[FactRow]) -> list[ResultRow]:
        return [ResultRow.of(self.clients[stored.client_id], stored.fact, self._rules) for stored in stored_rows]

    def _is_the_value(self, row: ResultRow, value: str) -> bool:
        """Return whether the row's whole text is the value. A language may be given by its name or its code."""
        if row.fact is None:
            return False
        if row.fact.field == LANGUAGE and language_called(value):
            return language_called(row.fact.text) == language_called(value)
        return fold(row.fact.text) == fold(value)

    def _has_amount(self, row: ResultRow, condition: Filter) -> bool:
        """Return whether the row's amount is in the filter's range, or in its currency if it has no range."""
        if not (condition.has_amounts or condition.currency):
            return True
        if row.fact is None or row.fact.amount is None or row.fact.has_ended:
            return False
        if not condition.has_amounts:
            return row.fact.amount.currency == condition.currency
        if condition.currency and self.rates.convert(row.fact.amount, condition.currency) is None:
            self.incomparable.append(row)
            return False
        return not self._is_out_of_range(row.fact.amount, condition)

    def _is_out_of_range(self, amount: Amount | None, condition: Filter) -> bool:
        """Return whether the amount can be compared with the filter's range, and lies outside it."""
        if amount and condition.has_amounts and condition.currency:
            amount = self.rates.convert(amount, condition.currency)
        if amount is None or not condition.has_amounts:
            return False
        if condition.max_amount is not None and amount.value > condition.max_amount:
            return True
        return amount.value < (condition.min_amount or 0)


@lru_cache(maxsize=50_000)
def countries_in(text: str) -> frozenset[str]:
    """Return the codes of the countries that a text names, or that it lists by their codes."""
    codes = {country.value for country in find_countries(text)}
    listed = [country_code(part) for part in text.replace(";", ",").replace("/", ",").split(",")]
    if all(listed):
        codes.update(filter(None, listed))
    return frozenset(codes)


def _countries_of(fact: Fact) -> frozenset[str]:
    if fact.field == LANGUAGE:  # "FR" is no country there.
        return frozenset()
    return countries_in(fact.text) | countries_in(fact.cells.get("nationality", ""))


def _is_a_tie(fact: Fact, country: str) -> bool:
    """Return whether a fact that names the country links the client to it. "No US securities" does not."""
    if fact.field in ABOUT_MARKETS:
        return False
    flat = flatten(fact.text)
    mentions = [found for found in find_countries(fact.text) if found.value == country]
    return not mentions or not all(before(DENIED, flat, found.start) for found in mentions)


def _is_in_country(row: ResultRow, condition: Filter) -> bool:
    if not (condition.country or condition.outside_country):
        return True
    if row.fact is None:
        return False
    countries = _countries_of(row.fact)
    if condition.country and condition.country not in countries:
        return False
    return bool(countries - {condition.outside_country})


def _is_in_days(row: ResultRow, condition: Filter) -> bool:
    """Return whether the row's date is among the filter's days. A fact that is due in "2028" is due on each of them."""
    if not condition.has_days:
        return True
    if row.fact and condition.kind in ("facts", "tasks"):
        if condition.dates == "said":
            return condition.covers(row.fact.date, row.fact.date)
        if row.fact.due:
            return condition.covers(row.fact.due.first_day, row.fact.due.last_day)
        if condition.kind == "facts":  # but a task without a date falls due when the client asks again
            return False
    return row.day is not None and condition.covers(row.day, row.day)


def _row_of_contact(client: Client, contact: Contact) -> ResultRow:
    text = contact.subject or contact.channel.capitalize()
    if contact.subject and contact.channel != "other":
        text = f"{contact.channel.capitalize()}: {contact.subject}"
    source = evidence(contact.fact) if contact.fact else "Calendar"
    return _dated(ResultRow(client, text, contact.fact, source=source), contact.day)


def _dated(row: ResultRow, day: date) -> ResultRow:
    return replace(row, when=spell(When.of(day)), day=day)
