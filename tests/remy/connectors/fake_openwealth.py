"""Both OpenWealth APIs, and a check of what passes against their OpenAPI files."""

import re
from functools import cache

import yaml
from django.utils import timezone
from jsonschema import Draft4Validator, FormatChecker

from tests.fakes import Fake
from tests.remy.sources.files import SAMPLES

TOKEN = "t0ken-of-the-custodian"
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


def person(name, born, **more):
    given, last = name.split()
    fixed = {"personType": "naturalPerson", "language": "DE", "countryOfDomicile": "CH", "nationalityList": ["CH"]}
    return fixed | {"personId": given, "givenName": given, "lastName": last, "dateOfBirth": born} | more


def owner(name, born, **more):
    details = person(name, born, **{"addressList": [], "contactList": [], "kycList": []} | more)
    return {"relationList": [{"type": "accountOwner"}], "personDetails": details}


class FakeOpenWealth(Fake):
    """`data` has each path's answer, or the status with which it fails."""

    def __init__(self):
        super().__init__()
        self.data, self.exchanges, self.loops = {}, [], False

    def answer(self, request):
        status, body, headers = self._answer(request)
        self.exchanges.append((request, status, body))
        return status, body, headers | {"X-Correlation-ID": request.headers["X-Correlation-ID"]}

    def _answer(self, request):
        found = self.data.get(request.path, 404) if request.headers["Authorization"] == f"Bearer {TOKEN}" else 401
        if isinstance(found, int):
            return found, {"type": "/problems/TECHNICAL_ERROR", "detail": f"No, {request.headers['Authorization']}"}, {}
        if isinstance(found, dict):
            return 200, found, {}
        start = int(request.query.get("cursor", 0))
        cursor = "0" if self.loops else str(start + PAGE) if found[start + PAGE :] else None
        return 200, found[start : start + PAGE], {"nextCursor": cursor} if cursor else {}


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
    check(body, content["schema"])
