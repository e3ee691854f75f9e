"""Puts a question in English, German, French or Italian as a typed query, without a language model.

Parsers take out the conditions that they know. The encoder says what the rest is about. Words that nothing accounts
for become a search by meaning or, where there can be none, are reported as not understood.
"""

import re
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property

from django.contrib.auth.models import User
from django.db.models.fields.json import KT
from django.utils import timezone
from pydantic import ValidationError

from memory.access import active_clients_of, clients_of
from memory.facts.contact_history import MEETINGS
from memory.facts.fact import IN_FORCE
from memory.facts.portfolio_bands import BANDS
from memory.models import Client
from memory.queries.facts import live_rows
from memory.queries.last_contacts import last_contacts
from memory.queries.typed.amounts_days_and_places import (
    RANKED_BY_DEFAULT,
    Clause,
    Settings,
    take_amounts,
    take_country,
    take_currency,
    take_days,
    take_place,
    take_ranking,
    take_unread_conditions,
)
from memory.queries.typed.clients_meant import whom_of
from memory.queries.typed.query import LONGEST_QUESTION, MOST_CLIENTS, Filter, Query
from memory.queries.typed.selecting_rows import LANGUAGE
from memory.reading.reader import Reader
from memory.text import question_words as cues
from memory.text.asset_kinds import kinds_of_asset
from memory.text.contact_channels import TALKS
from memory.text.countries import country_called, find_countries
from memory.text.dates.periods_in_questions import find_days
from memory.text.folding import search_words
from memory.text.hurried_spelling import spelled_out, with_countries_in_capitals
from memory.text.languages import language_called
from memory.text.plain_spelling import flatten
from memory.text.question_words import any_word

SIZE = "managed-assets"  # the field that "my largest clients" goes by
HOME = "tax-residence"  # and that of "clients in Germany"
NATIONALITY = "nationality"
# The fields by whose values the client master sorts clients.
CLASSES = ("segment", "lifecycle-stage", "kyc-status", "investor-classification", "account-location")
NEXT_STEPS = "next-steps"
# The fields whose facts are mostly due on a day. In any other, a date in the question is the day of saying.
DATED = {"expected-inflows", "planned-outflows", "stated-goals", "outside-liabilities", "pipeline", NEXT_STEPS}
FLOWS = {"expected-inflows", "planned-outflows"}  # which are added up unasked, for a span of days
SURE_FROM = 0.5  # how likely the best fields must be, to be listed whole
PLAUSIBLE_FROM = 0.2  # and a kind's field, where the question also has a word for that kind
OUT_OF_TOUCH = timedelta(days=90)  # for "Whom have I not contacted?"

# The cues below are patterns for flattened text.
FIRST_PERSON = any_word(r"i|my|ich|meine?|je|mes|mon|miei|mio|vedo|incontro|ho")

# Sums and rankings.
TOTAL = any_word(
    r"(?:in |au |im |the )?(?:grand )?totale?|altogether|in all|combined|(?:the )?sum of|added up|add up|insgesamt"
    r"|zusammen(?:gerechnet)?(?= ?[?,]|$)|summe|en tout|somme de|in tutto|complessivamente"
)
# For one client, these ask what matters to them, and not for the largest amount.
MOST = any_word(r"most|top|am meisten|le plus|di piu")

SPEAKS = any_word(r"speaks?|speaking|language|spricht|sprechen|sprache|parlent?|langue|parla(?:no)?|lingua")

# Denies a nationality.
IS_NOT = any_word(r"(?:are|is) not (?!in )\w+|\w+n't (?!in )\w+|non-\w+|keine? \w+|sont pas (?!en )\w+")
# Says that something is lacking, as against unwanted.
LACKING = any_word(
    r"without|(?:has|have|with) no|(?:not|\w+n't) (?:have|got)|lacks?|missing|ohne|(?:hat|haben) (?:noch )?kein\w{0,2}"
    r"|sans|n'(?:a|ont) (?:pas|aucune?)|senza|non (?:ha|hanno)"
)
# "Clients over CHF 5m" and "clients in Germany" are conditions of their own, if a predicate or nothing follows.
ABOUT_CLIENTS = re.compile(
    r"\b(?:clients|kunden|clienti) +(?:(?:have|haben|ont|hanno|with|mit|avec|con|de|di|of|in|aus|en|from|the|der) +)*$"
)
PREDICATE = re.compile(
    r" *(?:who|whose|that|with|ha(?:ve|ben|nno)|are|do|\w+n't|sind|die|mit|ont|sont|qui|n|avec|che|sono|non|con)\b"
)
# Between two conditions on a client.
NEXT_CONDITION = re.compile(
    r",? (?:and|but|und|aber|et|mais|e|ma) (?=(?:also |who |auch |qui )?(?:ha(?:s|ve|t|ben|nno)?|is|are|ist|sind|a|ont"
    r"|est|sont|sono|no|not|non|n'|\w+n't|kein|whose|lives?|with|over|more|less|under|mehr|plus|piu)\b)"
    r"| (?=(?:without|ohne|sans|senza) )"
)

# Meetings and contacts.
MEETING = any_word(
    r"meet\w*|met|see|seeing|saw|seen|visit\w*|appointments?|calendar|agenda|termine?|treffen?|getroffen|sehe|gesehen"
    r"|besuch\w*|rendez-vous|rdv|vois|vue?s?|rencontr\w+|reunions?|incontr\w+|appuntament[oi]|vedo|vist[oai]"
)
TALK = any_word(r"spoken?|speak|talk\w*|call\w*|gesprach|gesprochen|telefoniert|parle|appele|parlato|sent(?:o|it[oa])")
CONTACT = any_word(r"contact\w*|touch|heard?|neglect\w*|kontakt\w*|gehort|nouvelles|contatt\w+")
LAST = any_word(
    r"last(?: time)?|latest|most recent|zuletzt|letzte\w?(?: mal)?|dernier\w?(?: fois)?|ultim[oa](?: volta)?"
)
NEXT = any_word(r"next|upcoming|nachste\w?(?: mal)?|prochaine?s?|prossim[oai]")
PLANNED = any_word(r"planned|scheduled|booked|coming(?: up)?|geplant\w*|prevue?s?|fixe|previst[oi]|in programma")
MANY_MEETINGS = any_word(r"meetings|appointments|upcoming|termine|prochains|prossimi")
NEGLECTED = any_word(r"neglect\w*|vernachlassig\w*|neglige\w*|trascurat\w*")
# These ask for a client's wishes about contacts, and not for the contacts themselves.
MANNER = any_word(r"where|should|prefers?|likes?|best|wo|soll|lieb\w+|^ou|prefer\w+|comment|dove|come(?= posso)")
LONGEST = any_word(r"(?:the )?longest|oldest|first$|am langsten|le plus longtemps|da piu tempo")
DISCUSSED = any_word(r"discuss\w*|talk\w* about|came up|say|said|besprochen|gesagt|discute|dit|discusso|detto")
PAST = any_word(r"did|was|were|had|met|saw|said|told|since|\w+n't|not|hatte|war|ge\w+(?:en|t)(?= ?\?|$)|pas|non")

# Tasks, documents, bands and birthdays.
TASKS = any_word(r"tasks?|to-?dos?|pendenzen|aufgaben|taches|compiti")
OPEN = any_word(r"open|outstanding|pending|offen\w*|pendent|ouvert\w*|en suspens|apert[oaie]|in sospeso")
EXPIRES = any_word(r"expir\w+|runs? out|renew\w*|lapse\w*|l[a]uf(?:t|en)|ablauf\w*|abgelaufen\w*|echu\w*|scad\w+")
EXPIRED = any_word(r"expired|lapsed|abgelaufen\w*|echus?|(?:a|ont) expire|scadut[oaie]")
OUT_OF_BAND = any_word(
    r"outside|out of|breach\w*|drift\w*|above|below|exceed\w*|(?:over|under)weight|rebalanc\w+|ausserhalb|verletz\w+"
    r"|\w+gewichtet|hors|depass\w+|fuori"
)
BIRTHDAY = any_word(r"birthdays?|geburtstage?|anniversaires?|compleann[oi]")


@dataclass(frozen=True)
class Understood:
    """What Remy makes of a question. There is no query if it cannot be answered, and `not_understood` says why."""

    query: Query | None
    not_understood: list[str] = field(default_factory=list)


def understand(user: User, text: str, pinned: Client | None, reader: Reader) -> Understood:
    """Return the query that a question means. `pinned` is the client whom the chat is set to."""
    text = " ".join(text.split())
    if len(text) > LONGEST_QUESTION:
        return Understood(None, [f"A question can have at most {LONGEST_QUESTION} characters."])
    text = with_countries_in_capitals(spelled_out(text))
    whom = whom_of(user, text, pinned)
    if whom.stranger:
        return Understood(None, [f"You have no client called “{whom.stranger}”, and this file does not mention one."])

    try:
        if pinned and whom.clients and whom.may_be_the_book:
            of_the_book = Interpreter(user, (), reader).interpret(whom.text)
            if of_the_book.query and _suits_only_the_book(of_the_book.query, text):
                return of_the_book
        return Interpreter(user, whom.clients[:MOST_CLIENTS], reader).interpret(whom.text)
    except ValidationError:
        return Understood(None, ["The conditions of this question contradict each other, or there are too many."])


def _suits_only_the_book(query: Query, text: str) -> bool:
    """Return whether a question that names nobody makes no sense for one client, as "Who am I meeting today?"."""
    first = query.filters[0] if query.filters else Filter()
    if first.kind == "meetings" and first.has_days and FIRST_PERSON.search(flatten(text)) and not query.limit:
        return True
    if not cues.WHO.match(flatten(text)):
        return False
    has_a_country = first.country or first.outside_country
    return bool(first.kind != "facts" or has_a_country or first.has_amounts or first.has_days or query.order)


class Interpreter:
    """Reads one question about these clients, or about the book if there are none."""

    def __init__(self, user: User, clients: tuple[str, ...], reader: Reader) -> None:
        self._user = user
        self._clients = clients
        self._reader = reader
        self._today = timezone.localdate()
        self._settings: Settings = {"clients": clients}  # of the query
        self._filters: list[Filter] = []  # that only narrow the clients
        self._unread: list[str] = []
        self._remarks: list[str] = []

    def interpret(self, text: str) -> Understood:
        """Return the query, with a sentence for whatever it leaves out."""
        texts = [text]
        if not self._clients:
            texts = _conditions_in(text)
        filters = []
        for words in texts:
            condition = self._filter_of(Clause(words))
            if condition:
                filters.append(condition)
        # The rows to show and to rank are those of a filter that is not negated.
        filters = sorted([*filters, *self._filters], key=lambda condition: condition.negated)

        sentences = [f"Not understood, and left out: “{words}”." for words in self._unread] + self._remarks
        asks_for_all = not self._clients and not sentences and cues.MANY_CLIENTS.search(flatten(text))
        if not filters and not asks_for_all:
            return Understood(None, sentences or ["Remy did not understand what this asks for."])
        return Understood(Query(filters=tuple(filters), **self._settings), sentences)

    def _filter_of(self, clause: Clause) -> Filter | None:
        """Return the filter that a clause means, if it has any subject."""
        subject = self._reader.subject_of(clause.whole)
        chances = subject.fields
        is_about_contact = clause.has(MEETING) or clause.has(TALK) or clause.has(CONTACT)
        document_register = self._reader.rules.doc_expiry.field
        has_days = find_days(clause.text, self._today) is not None

        if self._is_about_the_last_talk(clause):
            return self._said_at_the_last_talk()
        if is_about_contact and chances.get(MEETINGS, 0) >= PLAUSIBLE_FROM and not clause.has(MANNER):
            return self._of_kind(clause, self._contacts(clause))
        if has_days or not self._clients:
            if clause.take_all(BIRTHDAY):
                return self._of_kind(clause, self._birthdays(clause))
            if chances.get(document_register, 0) >= PLAUSIBLE_FROM and clause.take_all(EXPIRES):
                return self._of_kind(clause, self._documents(clause))
        if chances.get(BANDS, 0) >= PLAUSIBLE_FROM and clause.take_all(OUT_OF_BAND):
            return self._of_kind(clause, {"kind": "bands"})
        is_about_tasks = NEXT_STEPS in subject.best_fields and chances[NEXT_STEPS] >= SURE_FROM
        if not subject.keywords and (clause.take_all(TASKS) or is_about_tasks):
            return self._of_kind(clause, self._tasks(clause, subject.owed_by))
        return self._facts(clause)

    # The kinds other than facts

    def _is_about_the_last_talk(self, clause: Clause) -> bool:
        """Return whether it asks what one client said last time, and about nothing in particular."""
        if len(self._clients) != 1 or not (clause.has(DISCUSSED) and clause.has(LAST)):
            return False
        rest = Clause(clause.text)
        for pattern in (DISCUSSED, LAST, MEETING, TALK):
            rest.take_all(pattern)
        return not cues.subject_words(rest.text) and not clause.has(cues.WHEN)

    def _said_at_the_last_talk(self) -> Filter:
        talks = last_contacts(clients_of(self._user).filter(pk__in=self._clients), TALKS)
        for talk in talks.values():
            return Filter(first_day=talk.day, last_day=talk.day, dates="said")
        return Filter(kind="last-contact", contact_by="talk")

    def _contacts(self, clause: Clause) -> Settings:
        """Read a question about meetings, or about the last contact."""
        is_negated = clause.take_all(cues.NEGATION) or clause.has(NEGLECTED)
        is_past = is_negated or clause.has(PAST)
        days, _ = take_days(clause, self._today, past=is_past and not clause.has(PLANNED))
        is_longest = clause.take_all(LONGEST)
        is_last = clause.take_all(LAST)
        is_next = clause.take_all(NEXT)
        is_planned = clause.take_all(PLANNED) or is_next or (days.get("last_day") or date.min) > self._today
        contact_by = ""
        if clause.take_all(TALK):
            contact_by = "talk"
        if clause.take_all(MEETING):
            contact_by = contact_by or "meeting"
        clause.take_all(CONTACT)
        last_contact = {"kind": "last-contact", "contact_by": contact_by}

        is_until_today = (days.get("last_day") or self._today) >= self._today
        has_begun = (days.get("first_day") or date.min) < self._today
        if is_longest:
            self._settings |= {"order": "earliest", "limit": RANKED_BY_DEFAULT}
            return last_contact
        if is_negated and is_until_today and has_begun and (days or not is_planned):
            since = days.get("first_day") or self._today - OUT_OF_TOUCH
            return {**last_contact, "last_day": since - timedelta(1)}
        if not is_negated and (is_last or (not contact_by and not is_planned)):
            return last_contact | days
        if not days and (is_planned or not is_past):
            days = {"first_day": self._today}
        if is_next and not is_negated and (self._clients or not MANY_MEETINGS.search(flatten(clause.whole))):
            self._settings |= {"order": "earliest", "limit": 1}
        return {"kind": "meetings", "negated": is_negated, **days}

    def _birthdays(self, clause: Clause) -> Settings:
        days, _ = take_days(clause, self._today, past=False)
        clause.take_all(NEXT)
        return {"kind": "birthdays", **days}

    def _documents(self, clause: Clause) -> Settings:
        """Read a question about documents that expire. One that has already expired is wanted all the more."""
        days, _ = take_days(clause, self._today, past=False)
        if days.get("first_day") == self._today:
            days["first_day"] = None
        if not days and EXPIRED.search(flatten(clause.whole)):
            days = {"last_day": self._today - timedelta(1)}
        return {"kind": "documents", **days}

    def _tasks(self, clause: Clause, owed_by: str) -> Settings:
        """Read a question about tasks. What is overdue is due in the coming days too."""
        days, words = take_days(clause, self._today, past=False)
        clause.take_all(OPEN)
        settings = {"kind": "tasks", "owed_by": owed_by, **days}
        if words and _is_behind(days, self._today) and days["first_day"] and clause.has(PAST):
            return settings | {"dates": "said"}
        if days.get("first_day") and days["first_day"] <= self._today <= (days["last_day"] or date.min):
            settings["first_day"] = None
        if not self._clients and clause.take_all(LACKING):
            settings["negated"] = True
        return settings

    def _of_kind(self, clause: Clause, settings: Settings) -> Filter:
        """Return the filter, narrowed by whatever else the clause says. What cannot narrow it is reported."""
        self._take_conditions_on_clients(clause)
        self._unread += take_unread_conditions(clause, self._today)
        subject = self._reader.subject_of(clause.whole)
        left = cues.subject_words(clause.text)
        further = [word for word in left if word in subject.further_words or word[0].isdigit()]
        keywords = [word for word in left if cues.is_among(word, subject.keywords)]
        if keywords and settings["kind"] in ("documents", "bands", "meetings"):
            settings["about"] = " ".join(keywords)
            further = [word for word in further if word not in keywords]
        if further:
            self._unread.append(" ".join(further))
        return Filter(**settings)

    def _take_conditions_on_clients(self, clause: Clause) -> None:
        """Make filters of "clients over CHF 5m" and "clients in Germany"."""
        if self._clients:
            return
        self._take_core_values(clause)
        self._take_language(clause)
        for take, field_id in ((take_amounts, SIZE), (take_place, HOME)):
            trial = Clause(clause.text)
            settings = take(trial)
            if not settings or field_id not in self._reader.rules.schema.fields:
                continue
            start = next(place for place, letter in enumerate(trial.text) if letter != clause.text[place])
            rest = trial.flat[start:]
            ends_there = not cues.subject_words(rest) or PREDICATE.match(rest)
            if ABOUT_CLIENTS.search(clause.flat, 0, start) and ends_there:
                clause.text = trial.text
                self._filters.append(Filter(fields=(field_id,), **settings))

    def _take_core_values(self, clause: Clause) -> None:
        """Make filters of values that the client master has, as in "UHNW clients" or just "prospects"."""
        schema = self._reader.rules.schema
        for value, field_id in self._core_values.items():
            value_words = _in_the_singular(value)
            asked_words = _in_the_singular(" ".join(cues.subject_words(clause.text)))
            label_words = _in_the_singular(schema.fields[field_id].label)
            before_clients = re.search(
                rf"(?<![\w-])(?P<non>non-)?{re.escape(flatten(value))}(?=[ -](?:client|kunden))", clause.flat
            )
            if value_words and value_words <= asked_words <= value_words | label_words:
                self._filters.append(Filter(fields=(field_id,), value=value, negated=clause.has(cues.NEGATION)))
                clause.take(0, len(clause.text))
            elif before_clients:
                self._filters.append(Filter(fields=(field_id,), value=value, negated=bool(before_clients["non"])))
                clause.take(*before_clients.span())

    def _take_language(self, clause: Clause) -> None:
        """Make a filter of "clients who speak French"."""
        if not clause.has(SPEAKS) or LANGUAGE not in self._reader.rules.schema.fields:
            return
        for word in re.finditer(r"[^\W\d]{5,}", clause.text):
            if language_called(word[0]):
                clause.take(*word.span())
                clause.take_all(SPEAKS)
                self._filters.append(Filter(fields=(LANGUAGE,), value=word[0], negated=clause.take_all(cues.NEGATION)))

    @cached_property
    def _core_values(self) -> dict[str, str]:
        """The field of each value by which the client master sorts the user's clients. An enum has all its choices."""
        fields = [
            self._reader.rules.schema.fields[name] for name in CLASSES if name in self._reader.rules.schema.fields
        ]
        rows = live_rows(active_clients_of(self._user)).filter(field__in=CLASSES, status="current")
        values = dict(rows.values_list(KT("data__text"), "field").distinct())
        for schema_field in fields:
            values |= dict.fromkeys(schema_field.choices, schema_field.id)
        return values

    # Facts

    def _facts(self, clause: Clause) -> Filter | None:
        """Read a question about facts: as whole fields if it is that broad, and else as a search by meaning."""
        self._take_conditions_on_clients(clause)
        settings = self._take_parsed_conditions(clause)
        is_typed = bool(settings or self._settings.keys() & {"order", "total"})
        self._unread += take_unread_conditions(clause, self._today)
        self._report_further_countries(clause, settings)

        subject = self._reader.subject_of(clause.whole)
        left = cues.subject_words(clause.text)
        further = [word for word in left if word in subject.further_words]
        if subject.kinds_of_asset and not subject.is_named:  # Not all that is held in Spain is a house.
            further += [word for word in left if kinds_of_asset(word)]
        is_sure = subject.certainty >= SURE_FROM
        if not left:
            return self._without_a_subject(clause, settings, subject.best_fields if is_sure else ())
        if is_sure and not further and (is_typed or (subject.is_named and self._has_any(subject.best_fields))):
            fields = subject.best_fields
            if settings.keys() & {"country", "outside_country"} and not subject.is_named:
                fields = tuple(dict.fromkeys([*fields, *subject.likely_fields]))
            is_a_flow = "first_day" in settings and not FLOWS.isdisjoint(fields)
            if not self._clients and (is_a_flow or clause.has(cues.HOW_MUCH)):
                self._settings["total"] = True
            return Filter(fields=self._comparable_among(fields, settings), **settings)

        negation = cues.NEGATION.search(clause.flat)
        if negation and not self._clients:
            word = clause.text[slice(*negation.span())]
            self._remarks.append(f"“{word}” was not applied: these are the facts on the subject, for or against.")
        return Filter(about=clause.rest, **settings)

    def _comparable_among(self, fields: tuple[str, ...], settings: Settings) -> tuple[str, ...]:
        """Return the fields without those that hold percentages, if amounts are to be ranked, added or compared."""
        if not (self._settings.keys() & {"order", "total"} or settings.keys() & {"min_amount", "max_amount"}):
            return fields
        schema = self._reader.rules.schema
        return tuple(name for name in fields if schema.fields[name].type != "percent") or fields

    def _has_any(self, fields: tuple[str, ...]) -> bool:
        """Return whether the fields hold anything. If not, the answer may have been filed in another."""
        rows = live_rows(active_clients_of(self._user)).filter(field__in=fields, status__in=IN_FORCE)
        if self._clients:
            rows = rows.filter(client__in=self._clients)
        return rows.exists()

    def _take_parsed_conditions(self, clause: Clause) -> Settings:
        settings = take_amounts(clause)
        if clause.take_all(TOTAL):
            self._settings["total"] = True
        if not self._clients or not clause.has(MOST):
            self._settings |= take_ranking(clause)
        if not self._clients and "currency" not in settings:
            settings |= take_currency(clause)
        if not self._clients:  # One client's facts are all read, and meaning knows more places than the parser.
            settings |= take_country(clause, with_adjectives=True)
        if not self._clients and clause.take_all(LACKING):
            settings["negated"] = True
        return settings | self._take_days_of_facts(clause)

    def _take_days_of_facts(self, clause: Clause) -> Settings:
        """Take the days on which facts are due or were said. Report days that can be neither."""
        is_news = clause.has(cues.NEWS) or clause.has(DISCUSSED)
        days, words = take_days(clause, self._today, past=is_news or clause.has(PAST))
        subject = self._reader.subject_of(clause.whole)
        asks_only_for_news = is_news and len(cues.subject_words(clause.text)) == 1
        if asks_only_for_news and not days and clause.has(cues.NEWS):
            days = {"first_day": self._today - OUT_OF_TOUCH}
        if not days:
            return {}

        has_begun = (days["first_day"] or date.min) < self._today
        is_dated = subject.certainty >= PLAUSIBLE_FROM and not DATED.isdisjoint(subject.best_fields)
        if has_begun and (is_news or (not is_dated and clause.has(PAST)) or "last_day" not in days):
            clause.take_all(cues.NEWS)
            clause.take_all(DISCUSSED)
            return {**days, "dates": "said"}
        if is_dated and days["first_day"] is None and days["last_day"] >= self._today:
            return days | {"first_day": self._today}  # "By 2030" does not ask for last year's payments.
        if is_dated or not cues.subject_words(clause.text):
            return days
        self._unread.append(words)
        return {}

    def _report_further_countries(self, clause: Clause, settings: Settings) -> None:
        """Report a second country, since a filter takes only one."""
        if settings.keys() & {"country", "outside_country"}:
            for country in find_countries(clause.text):
                if country_called(clause.text[country.start : country.end]):
                    self._unread.append(clause.take(country.start, country.end))

    def _without_a_subject(self, clause: Clause, settings: Settings, fields: tuple[str, ...]) -> Filter | None:
        """Return the filter for a question that is nothing but conditions, such as "Who has over CHF 5m?"."""
        is_about_size = settings.keys() & {"min_amount", "max_amount"} or self._settings.keys() & {"order", "total"}
        if "outside_country" in settings:  # Nearly every file names some other country.
            home = NATIONALITY if IS_NOT.search(flatten(clause.whole)) else HOME
            return Filter(fields=(home,), **settings)
        if settings.keys() & {"country", "first_day"}:
            return Filter(**settings)
        if is_about_size and SIZE in self._reader.rules.schema.fields and (settings or not self._filters):
            return Filter(fields=(SIZE,), **settings)
        if settings.keys() == {"negated"}:
            self._unread.append(clause.whole)
            return None
        if settings:
            return Filter(**settings)
        if fields and not self._filters and not clause.has(cues.MANY_CLIENTS):
            return Filter(fields=fields)
        return None


def _in_the_singular(text: str) -> set[str]:
    return {word.removesuffix("s") for word in search_words(text)}


def _is_behind(days: Settings, today: date) -> bool:
    return bool((days["last_day"] or today) <= today)


def _conditions_in(text: str) -> list[str]:
    """Split a question about the book where its next condition begins. In a mere list of words, each comma does."""
    flat = flatten(text)
    boundaries = list(NEXT_CONDITION.finditer(flat))
    if not boundaries and not cues.PRESUMES.search(flat):
        boundaries = list(re.finditer(r"[,;] ", flat))
    pieces = []
    start = 0
    for boundary in boundaries:
        pieces.append(text[start : boundary.start()])
        start = boundary.end()
    return [*pieces, text[start:]]
