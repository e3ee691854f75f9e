"""Matches the names in the client master's column of advisors to the people in Remy, and asks about the rest."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django import forms
from django.contrib.auth.models import User

from memory.access import advisors
from memory.queries.client_counts import core_advisors
from memory.text.digests_and_ids import digest
from memory.text.folding import fold
from policies.rulebook import Rulebook
from remy.admin.exports.layouts import Layout
from remy.admin.exports.vocabulary import WORD
from remy.jobs.core_sync.client_master import normalise_name, users_by_name
from remy.sources.core.csv_and_xlsx import read_table
from remy.sources.core.expected_columns import CLIENTS, read_export
from remy.sources.core.finding_files import date_file
from remy.sources.core.text_cells import text_of
from remy.sources.run_report import counted

# A rarer name that fits nobody is only counted: it could be a client's, in a row whose cells have slipped.
FEWEST_CLIENTS = 3
LONGEST_NAME = 150  # characters
UNUSED = "-"  # a choice of its own, since an empty one could not be told from one that was not sent


@dataclass(frozen=True)
class AdvisorName:
    """Holds one name by which the export means an advisor."""

    name: str
    clients: int
    user: User | None  # whom a run takes it for
    suggested: User | None


@dataclass(frozen=True)
class AdvisorNames:
    """Holds the names that an admin may see, and counts the clients of the rest."""

    shown: list[AdvisorName]
    other_clients: int

    @property
    def matched_clients(self) -> int:
        return sum(entry.clients for entry in self.shown if entry.user)

    @property
    def unmatched_clients(self) -> int:
        return self.other_clients + sum(entry.clients for entry in self.shown if not entry.user)


def count_by_advisor(path: Path, layout: Layout) -> dict[str, int]:
    """Return the number of clients under each name in the column of advisors. Raise TableError."""
    table = read_table(path, columns=layout.spellings, required=layout.required)
    clients = defaultdict(set)
    as_written: dict[str, str] = {}
    for row in table.rows:
        name = as_written.setdefault(normalise_name(row.cells["advisor"]), text_of(row.cells["advisor"]))
        clients[name].add(row.cells["client_id"])
    return {name: len(ids) for name, ids in clients.items()}


def describe_gains(path: Path, rules: Rulebook) -> str:
    """Say which advisors a client master would give further clients. Raise TableError."""
    user_by_name = users_by_name(advisors(), rules)
    last_named = core_advisors()
    gained: Counter[User] = Counter()
    taken_over: Counter[User] = Counter()
    for row in read_export(CLIENTS, date_file(path), rules, is_master=True).rows:
        user = user_by_name.get(normalise_name(row.cells["advisor"]))
        former = last_named.get(text_of(row.cells["client_id"]))
        if user and user.get_username() != former:
            gained[user] += 1
            taken_over[user] += former is not None
    sentences = []
    for user, count in gained.most_common():
        from_colleagues = f", {taken_over[user]:,} of them from a colleague" if taken_over[user] else ""
        sentences.append(f"It gives {user} {counted(count, 'new client')}{from_colleagues}.")
    return " ".join(sentences)


def match_advisors(clients_by_name: dict[str, int], rules: Rulebook) -> AdvisorNames:
    """Return the names with the people whom they mean or seem to mean, the largest book first."""
    user_by_name = users_by_name(advisors(), rules)
    users_by_spelling = defaultdict(set)
    for advisor in advisors():
        for spelling in _spellings_of(advisor):
            users_by_spelling[spelling].add(advisor)

    shown = []
    other_clients = 0
    for name, count in sorted(clients_by_name.items(), key=lambda entry: -entry[1]):
        user = user_by_name.get(normalise_name(name))
        likely = users_by_spelling.get(_spelling(name.partition("@")[0]), set())
        suggested = next(iter(likely)) if len(likely) == 1 else None
        is_common = count >= FEWEST_CLIENTS and 0 < len(name) <= LONGEST_NAME
        if user or is_common or (suggested and "@" not in name):
            shown.append(AdvisorName(name, count, user, suggested))
        else:
            other_clients += count
    return AdvisorNames(shown, other_clients)


def _spelling(name: str) -> str:
    """Return a name's words and digits run together, without case or accents."""
    return "".join(filter(str.isalnum, fold(name)))


def _spellings_of(user: User) -> set[str]:
    """Return the usual ways to write someone: "Anna Berger", "Berger, Anna", "A. Berger", "aberger", "Berger", "AB"."""
    given = _spelling(user.first_name)
    surname = _spelling(user.last_name)
    initials = "".join(word[0] for word in WORD.findall(fold(user.get_full_name())))
    spellings = {given + surname, surname + given, given[:1] + surname, surname + given[:1], surname, initials}
    spellings |= {_spelling(user.get_username()), _spelling(user.email.partition("@")[0])}
    return spellings - {""}


@dataclass(frozen=True)
class AdvisorLine:
    """Holds one name of the export, with the field that says whom it means unless it is their username or address."""

    entry: AdvisorName
    field: forms.BoundField | None
    is_suggested: bool


class AdvisorsForm(forms.Form):
    """Asks whom each advisor's name in the client master means."""

    other_name = forms.CharField(label="Name or staff number in the export", required=False, max_length=150)

    def __init__(self, names: AdvisorNames, posted: Mapping[str, Any]) -> None:
        self.names = names
        self._asked = {f"advisor-{digest(entry.name)[:8]}": entry for entry in names.shown if not _is_own_name(entry)}
        initial = {name: str(entry.user or entry.suggested or UNUSED) for name, entry in self._asked.items()}
        super().__init__(initial | dict(posted), label_suffix="")
        people = [(UNUSED, "Nobody yet")]
        for user in advisors().order_by("last_name", "pk"):
            people.append((user.get_username(), f"{user.get_full_name()} ({user})"))
        self.fields["other_person"] = forms.ChoiceField(label="Means", choices=people, required=False)
        for name, entry in self._asked.items():
            widget = forms.Select({"aria-label": f"“{entry.name}” means"})
            self.fields[name] = forms.ChoiceField(choices=people, widget=widget)

    def lines(self) -> list[AdvisorLine]:
        field_by_entry = {entry: self[name] for name, entry in self._asked.items()}
        lines = []
        for entry in self.names.shown:
            field = field_by_entry.get(entry)
            is_suggested = field is not None and not entry.user and field.value() == str(entry.suggested)
            lines.append(AdvisorLine(entry, field, is_suggested))
        return lines

    def changes(self) -> dict[str, str]:
        """Return the username for each name that is to mean someone else than now, or "" for nobody."""
        changes = {}
        for name, entry in self._asked.items():
            chosen = self.cleaned_data.get(name, UNUSED)
            if chosen != str(entry.user or UNUSED):
                changes[entry.name] = "" if chosen == UNUSED else chosen
        other_person = self.cleaned_data.get("other_person") or UNUSED
        if self.cleaned_data.get("other_name") and other_person != UNUSED:
            changes[self.cleaned_data["other_name"]] = other_person
        return changes


def _is_own_name(entry: AdvisorName) -> bool:
    if entry.user is None:
        return False
    return normalise_name(entry.name) in map(normalise_name, (entry.user.get_username(), entry.user.email))
