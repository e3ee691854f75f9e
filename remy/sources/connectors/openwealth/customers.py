"""Reads a client's identity, household and documents, as far as the customer management API has them."""

import re
from collections.abc import Collection, Iterable
from datetime import date

from babel import Locale
from pydantic import Field

from remy.sources.connectors.openwealth.api import Api, Cells, ClientRows, Shape

# The columns that are about one person, and so mean nothing for a joint account.
PERSONAL = ("email", "date_of_birth", "nationality", "tax_residence", "address")
COLUMNS: dict[str, tuple[str, ...]] = {
    "clients": ("language", "segment", *PERSONAL),
    "household": ("name", "role", "date_of_birth", "nationality"),
    "documents": ("document", "issue_date"),
}
# The role of the related person. If the client "isParentOf" them, they are a child.
ROLES = {
    "isSpouseOf": "spouse",
    "isPartnerOf": "partner",
    "isRegisteredPartnerOf": "registered partner",
    "isParentOf": "child",
    "isChildOf": "parent",
    "isRelatedTo": "relative",
}
ENGLISH = Locale("en")


class Person(Shape):
    """A natural person."""

    given_name: str = ""
    last_name: str = ""
    date_of_birth: date | None = None
    nationality_list: list[str] = []
    tax_domicile_list: list[str] = []

    @property
    def cells(self) -> Cells:
        return {
            "name": f"{self.given_name} {self.last_name}".strip(),
            "date_of_birth": self.date_of_birth or "",
            "nationality": _country_names(self.nationality_list),
        }


class Relative(Shape):
    """Someone to whom a person is related, by family or otherwise."""

    relation: str
    related_person: Person = Person()


class Place(Shape):
    """A postal address."""

    street_name: str
    building_number: str = ""
    post_code: str
    town_name: str
    country: str

    def __str__(self) -> str:
        street = f"{self.street_name} {self.building_number}".strip()
        return f"{street}, {self.post_code} {self.town_name}, {_country_names([self.country])}"


class Address(Shape):
    """One of a person's addresses."""

    is_domicile: bool
    physical_address: Place


class Contact(Shape):
    """A way to reach a person, such as an email address."""

    medium: str
    content: str


class PersonDetails(Person):
    """A person with their addresses, contacts and relatives."""

    address_list: list[Address]
    contact_list: list[Contact]
    relatives: list[Relative] = Field([], alias="person2personRelationList")

    @property
    def email(self) -> str:
        """Return the first email address, if there is one."""
        for contact in self.contact_list:
            if contact.medium == "email":
                return contact.content
        return ""

    @property
    def domicile(self) -> str:
        """Return the address at which the person lives, if there is one."""
        for address in self.address_list:
            if address.is_domicile:
                return str(address.physical_address)
        return ""


class Relation(Shape):
    """What a person is to the account, such as its owner."""

    type: str


class RelatedParty(Shape):
    """A person who has to do with the account."""

    relation_list: list[Relation]
    person_details: PersonDetails

    @property
    def is_owner(self) -> bool:
        return any(relation.type == "accountOwner" for relation in self.relation_list)


class Customer(Shape):
    """A client of the bank, which may be several people."""

    language: str = ""
    customer_segment: str = ""
    parties: list[RelatedParty] = Field(alias="person2customerRelationList")


class Document(Shape):
    """A document that the bank has on file."""

    type: str = ""
    type_override: str = ""
    issue_date: date | None = None

    @property
    def cells(self) -> Cells:
        # A type such as "identityCard" becomes "Identity card".
        name = self.type_override or re.sub(r"(?=[A-Z])", " ", self.type).capitalize()
        return {"document": name, "issue_date": self.issue_date or ""}


def read_client(api: Api, customer_path: str, exports: Collection[str]) -> ClientRows:
    """Return a client's rows, asking only for what the wanted exports need."""
    client_rows = ClientRows()
    if "clients" in exports or "household" in exports:
        customer, _ = api.get(Customer, f"{customer_path}/customer-details")
        client_rows = _identity_and_household(customer)
    if "documents" in exports:
        documents = api.list_all(list[Document], f"{customer_path}/documents")
        client_rows.rows["documents"] = [document.cells for document in documents]
    return client_rows


def _identity_and_household(customer: Customer) -> ClientRows:
    """Return the client's own row and their household's. The household of a joint account is its owners."""
    language = ENGLISH.languages.get(customer.language.lower(), customer.language)
    client: Cells = {"language": language, "segment": customer.customer_segment}
    household = []
    owners = [party.person_details for party in customer.parties if party.is_owner]
    if len(owners) != 1:  # then nobody's birthday is the client's
        for owner in owners:
            if owner.last_name:
                household.append(owner.cells | {"role": "account owner"})
        return ClientRows({"clients": [client], "household": household}, silent_on={"clients": PERSONAL})

    [owner] = owners
    client |= owner.cells
    client["email"] = owner.email
    client["tax_residence"] = _country_names(owner.tax_domicile_list)
    client["address"] = owner.domicile
    for relative in owner.relatives:
        if relative.relation in ROLES and relative.related_person.last_name:
            household.append(relative.related_person.cells | {"role": ROLES[relative.relation]})
    return ClientRows({"clients": [client], "household": household})


def _country_names(codes: Iterable[str]) -> str:
    return ", ".join(ENGLISH.territories.get(code, code) for code in codes)
