"""Both OpenWealth APIs, and a check of what passes against their OpenAPI files."""

import re
from functools import cache

import yaml
from django.utils import timezone
from jsonschema import Draft4Validator, FormatChecker

from tests.fakes import Fake
from tests.remy.sources.files import SAMPLES

TOKEN = "t0ken-of-the-custodian"
FIRST_REFRESH_TOKEN = "refresh-t0ken-of-the-consent"
TARGET = "IIDX99999"  # the custodian, as the gateway knows it
FILES = {"custody": "custodyAPI.yaml", "customers": "customerManagementAPI.yaml"}
PAGE = 2


def position(kind, amount, currency="CHF", *, on=None):
    value = {"amount": amount, "currency": currency}
    principal = {"principalAmount": value | {"amount": abs(amount)}} if kind in ("credit", "mortgage") else {}
    return {
        "id": f"{kind}{amount}",
        "endOfDayIndicator": True,
        "positionDate": str(on or timezone.localdate()),
        "financialInstrument": {"type": kind, "name": kind, **principal},
        "account": {"id": "A-1", "type": "safekeepingAccount", "referenceCurrency": currency},
        "quantity": {"type": "unit", "value": 7},
        "valuation": {"valueInPositionCurrency": {"amount": 1, "currency": "USD"}, "valueInReferenceCurrency": value},
    }


def cash_account(amount):
    """Return the position in a cash account, which the standard says has no instrument."""
    cash = position("cash", amount)
    del cash["financialInstrument"]
    return cash | {"account": {"id": "A-2", "type": "cashAccount", "referenceCurrency": "CHF"}}


def person(name, born, **more):
    given, last = name.split()
    fixed = {"personType": "naturalPerson", "language": "DE", "countryOfDomicile": "CH", "nationalityList": ["CH"]}
    return fixed | {"personId": given, "givenName": given, "lastName": last, "dateOfBirth": born} | more


def owner(name, born, **more):
    details = person(name, born, **{"addressList": [], "contactList": [], "kycList": []} | more)
    return {"relationList": [{"type": "accountOwner"}], "personDetails": details}


class FakeOpenWealth(Fake):
    """`data` has each path's answer, or the status with which it fails. A position is served for its own day."""

    def __init__(self):
        super().__init__()
        self.data, self.exchanges, self.loops = {}, [], False
        self.token = TOKEN

    def answer(self, request):
        status, body, headers = self._answer(request)
        self.exchanges.append((request, status, body))
        return status, body, headers | {"X-Correlation-ID": request.headers["X-Correlation-ID"]}

    def _answer(self, request):
        found = self.data.get(request.path, 404) if request.headers["Authorization"] == f"Bearer {self.token}" else 401
        if isinstance(found, int):
            return found, {"type": "/problems/TECHNICAL_ERROR", "detail": f"No, {request.headers['Authorization']}"}, {}
        if isinstance(found, dict):
            return 200, found, {}
        if "date" in request.query:
            found = [entry for entry in found if entry["positionDate"] == request.query["date"]]
        start = int(request.query.get("cursor", 0))
        cursor = "0" if self.loops else str(start + PAGE) if found[start + PAGE :] else None
        return 200, found[start : start + PAGE], {"nextCursor": cursor} if cursor else {}


class Gateway(FakeOpenWealth):
    """The APIs behind a gateway that routes by a header, and takes each refresh token once."""

    def __init__(self):
        super().__init__()
        self.token = "none yet"
        self.refresh_token = FIRST_REFRESH_TOKEN
        self.lifetime = 3600
        self.renewals = 0

    def answer(self, request):
        if request.headers["X-CorAPI-Target-ID"] != TARGET or not request.headers["X-Correlation-ID"]:
            return 400, {"type": "/problems/INVALID_PAYLOAD"}
        if request.path != "/oauth/token":
            return super().answer(request)
        if request.form != {"grant_type": "refresh_token", "refresh_token": self.refresh_token, "client_id": "remy"}:
            return 400, {"error": "invalid_grant"}
        self.renewals += 1
        self.token = f"{TOKEN}-{self.renewals}"
        self.refresh_token = f"{FIRST_REFRESH_TOKEN}-{self.renewals}"
        return 200, {"access_token": self.token, "refresh_token": self.refresh_token, "expires_in": self.lifetime}


@cache
def specification(api):
    text = (SAMPLES / "openwealth" / FILES[api]).read_text(encoding="utf-8")
    spec = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    for schema in spec["components"]["schemas"].values():  # JSON Schema knows no discriminator, so it is spelt out
        if mapping := schema.get("discriminator", {}).get("mapping"):
            name = schema["discriminator"]["propertyName"]
            schema["oneOf"] = [
                {"allOf": [{"properties": {name: {"enum": [value]}}}, {"$ref": ref}]} for value, ref in mapping.items()
            ]
    return spec


def validate(request, status, body):
    _, api, path = request.path.split("/", 2)
    spec = specification(api)

    def resolved(node):
        section, name = node["$ref"].split("/")[2:] if "$ref" in node else (None, None)
        return spec["components"][section][name] if section else node

    def check(value, schema):
        Draft4Validator(schema | {"components": spec["components"]}, format_checker=FormatChecker()).validate(value)

    [item] = [item for key, item in spec["paths"].items() if re.fullmatch(re.sub(r"{\w+}", "[^/]+", key), f"/{path}")]
    operation = item[request.method.lower()]
    parameters = [resolved(one) for one in item.get("parameters", []) + operation.get("parameters", [])]
    assert request.query.keys() <= {one["name"] for one in parameters if one["in"] == "query"}
    for one in (one for one in parameters if one["in"] != "path"):
        value = (request.query if one["in"] == "query" else request.headers).get(one["name"])
        if value is not None or one["required"]:
            check(int(value) if one["schema"].get("type") == "integer" else value, one["schema"])
    [content] = resolved(operation["responses"][str(status)])["content"].values()
    if path.endswith("/positions") and status == 200:
        body = [with_instrument(entry) for entry in body]
    check(body, content["schema"])


def with_instrument(entry):
    """Complete a cash position. The schema requires the instrument that its own description says is left out."""
    if entry["account"]["type"] == "cashAccount":
        return {"financialInstrument": {"type": "cash", "name": "cash"}} | entry
    return entry
