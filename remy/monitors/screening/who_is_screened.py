"""Chooses the people who are screened with a client, with their birth dates and nationalities."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING

from memory.facts.fact import Fact
from memory.models import Client
from memory.text.countries import country_code
from memory.text.person_and_company_names import holders_of, name_of
from remy.monitors.base import current_facts

if TYPE_CHECKING:
    from remy.monitors.screening.names.matching import ListingHit, Subject


@dataclass
class ScreenedPerson:
    """Holds one name to screen, and the hits on it."""

    subject: "Subject"
    label: str  # how a finding names them; empty for a sole holder
    is_firm: bool = False  # what looks like a couple's name can be a firm's
    hits: list["ListingHit"] = field(default_factory=list)

    def add_hits(self, hits: list["ListingHit"]) -> None:
        """Keep the hits, but for those that take a firm for a listed person."""
        self.hits += [hit for hit in hits if not (self.is_firm and hit.listing.is_person)]


def people_of(client: Client, facts: list[Fact], replaced: list[Fact]) -> list[ScreenedPerson]:
    """Return the account's holders and the household's members. A joint account's name is also screened as a firm's."""
    from remy.monitors.screening.names.matching import Subject

    born = _parse_day(_value_of(facts, "date-of-birth"))
    nationalities = _parse_countries(_value_of(facts, "nationality"))
    holders = holders_of(client.name)
    is_joint = len(holders) > 1
    people = {}
    for holder in holders:
        label = holder if is_joint else ""
        people[name_of(holder)] = ScreenedPerson(
            Subject(holder, born, nationalities, is_joint, _former_births(replaced)), label
        )

    for row in current_facts(facts, "household"):
        name = name_of(row.text)
        day = _parse_day(row.cells.get("date_of_birth", ""))
        countries = _parse_countries(row.cells.get("nationality", ""))
        member = ScreenedPerson(
            Subject(row.text, day, countries, former_births=_former_births(replaced, row.text)), row.text
        )
        if name not in people or (is_joint and day):
            people[name] = member
        elif day and day != people[name].subject.born:  # a son can bear his father's name
            people[(*name, str(day))] = member

    screened = list(people.values())
    if is_joint:
        screened.append(ScreenedPerson(Subject(client.name), "", is_firm=True))
    return screened


def _former_births(replaced: list[Fact], member: str = "") -> tuple[date, ...]:
    """Return the birth dates that were once on file for the holder, or for a member of the household."""
    days = []
    for fact in replaced:
        if member and name_of(fact.text) == name_of(member):
            days.append(_parse_day(fact.cells.get("date_of_birth", "")))
        elif not member and fact.field == "date-of-birth":
            days.append(_parse_day(fact.text))
    return tuple(sorted({day for day in days if day}))


def _value_of(facts: list[Fact], field_id: str) -> str:
    return "".join(fact.text for fact in current_facts(facts, field_id))


def _parse_day(text: str) -> date | None:
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return date.fromisoformat(text)
    return None


def _parse_countries(text: str) -> frozenset[str]:
    """Return the codes of the countries in a text. The whole is tried too, since a name can have a comma."""
    codes = set()
    for part in [text, *re.split(r"[,;/|]", text)]:
        code = country_code(part.strip())
        if code:
            codes.add(code)
    return frozenset(codes)
