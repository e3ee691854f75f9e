"""Identity, household and documents, as far as the customer management API has them."""

import re
from collections.abc import Collection, Iterable
from datetime import date

from babel import Locale
from pydantic import Field

from remy.sources.connectors.openwealth.api import Answer, Api, Cells, Shape

PERSONAL = ("email", "date_of_birth", "nationality", "tax_residence", "address")
COLUMNS: dict[str, tuple[str, ...]] = {
    "clients": ("language", "segment", *PERSONAL),
    "household": ("name", "role", "date_of_birth", "nationality"),
    "documents": ("document", "issue_date"),
}
ROLES = {  # of the related person
    "isSpouseOf": "spouse",
    "isPartnerOf": "partner",
    "isRegisteredPartnerOf": "registered partner",
    "isParentOf": "child",
    "isChildOf": "parent",
    "isRelatedTo": "relative",
}
ENGLISH = Locale("en")


class Person(Shape):
    given_name: str = ""
    last_name: str = ""
    date_of_birth: date | None = None
    nationality_list: list[str] = []
    tax_domicile_list: list[str] = []

    @property
    def cells(self) -> Cells:
        name, nationality = f"{self.given_name} {self.last_name}".strip(), _countries(self.nationality_list)
        return {"name": name, "date_of_birth": self.date_of_birth or "", "nationality": nationality}


class Relative(Shape):
    relation: str
    related_person: Person = Person()


class Place(Shape):
    street_name: str
    building_number: str = ""
    post_code: str
    town_name: str
    country: str

    def __str__(self) -> str:
        street = f"{self.street_name} {self.building_number}".strip()
        return f"{street}, {self.post_code} {self.town_name}, {_countries([self.country])}"


class Address(Shape):
    is_domicile: bool
    physical_address: Place


class Contact(Shape):
    medium: str
    content: str


class Details(Person):
    address_list: list[Address]
    contact_list: list[Contact]
    relatives: list[Relative] = Field([], alias="person2personRelationList")


class Relation(Shape):
    type: str


class Party(Shape):
    relation_list: list[Relation]
    person_details: Details


class Customer(Shape):
    language: str = ""
    customer_segment: str = ""
    parties: list[Party] = Field(alias="person2customerRelationList")


class Document(Shape):
    type: str = ""
    type_override: str = ""
    issue_date: date | None = None

    @property
    def cells(self) -> Cells:
        name = self.type_override or re.sub(r"(?=[A-Z])", " ", self.type).capitalize()
        return {"document": name, "issue_date": self.issue_date or ""}


def read(api: Api, customer: str, exports: Collection[str]) -> Answer:
    answer = Answer()
    if "clients" in exports or "household" in exports:
        answer = _identity(api.page(Customer, f"{customer}/customer-details")[0])
    if "documents" in exports:
        answer.rows["documents"] = [one.cells for one in api.every(list[Document], f"{customer}/documents")]
    return answer


def _identity(customer: Customer) -> Answer:
    language = ENGLISH.languages.get(customer.language.lower(), customer.language)
    client: Cells = {"language": language, "segment": customer.customer_segment}
    owners = [one.person_details for one in customer.parties if "accountOwner" in (r.type for r in one.relation_list)]
    if len(owners) != 1:  # then nobody's birthday is the client's
        household = [owner.cells | {"role": "account owner"} for owner in owners if owner.last_name]
        return Answer({"clients": [client], "household": household}, silent_on={"clients": PERSONAL})
    [owner] = owners
    client |= owner.cells | {
        "email": next((one.content for one in owner.contact_list if one.medium == "email"), ""),
        "tax_residence": _countries(owner.tax_domicile_list),
        "address": next((str(one.physical_address) for one in owner.address_list if one.is_domicile), ""),
    }
    family = (one for one in owner.relatives if one.relation in ROLES and one.related_person.last_name)
    household = [one.related_person.cells | {"role": ROLES[one.relation]} for one in family]
    return Answer({"clients": [client], "household": household})


def _countries(codes: Iterable[str]) -> str:
    return ", ".join(ENGLISH.territories.get(code, code) for code in codes)
