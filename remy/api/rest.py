"""The operations over HTTP. A session counts for nothing here, so there is no CSRF to guard against."""

import inspect
import logging
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.security import HttpBearer

from memory.access import NotFound, Refused
from memory.check.matching import ReaderUnavailable
from remy.api import operations, proposals
from remy.api.candidate import Invalid
from remy.api.results import Error
from remy.api.tokens import BadToken, Caller, authenticate
from remy.ops.errors import outage_in

logger = logging.getLogger(__name__)
ROUTES: list[tuple[str, str, Callable[..., Any]]] = [
    ("GET", "/clients", operations.list_clients),
    ("GET", "/clients/{client_id}", operations.get_client),
    ("GET", "/clients/{client_id}/pages/{page_id}", operations.get_page),
    ("GET", "/clients/{client_id}/facts", operations.list_facts),
    ("GET", "/clients/{client_id}/facts/{fact_id}", operations.get_fact),
    ("POST", "/search", operations.search),  # so that no name gets into an address
    ("POST", "/clients/{client_id}/briefs", operations.prepare_brief),
    ("GET", "/clients/{client_id}/briefs/{brief_id}", operations.get_brief),
    ("GET", "/cards", operations.list_cards),
    ("GET", "/fields", proposals.list_fields),
    ("POST", "/clients/{client_id}/candidates", proposals.propose_fact),
]
ERRORS = frozenset({400, 401, 404, 409, 422, 503})


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Caller:
        return authenticate(token, "api")


api = NinjaAPI(title="Remy", version="1", urls_namespace="api", auth=Bearer(), docs_url=None)


def failure(status: int, error: object, problems: dict[str, str] | None = None) -> HttpResponse:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return JsonResponse({"error": str(error), "problems": problems or {}}, status=status, headers=headers)


@api.exception_handler(AuthenticationError)
@api.exception_handler(HttpError)
@api.exception_handler(ValidationError)
@api.exception_handler(Exception)
def explain(request: HttpRequest, error: Exception) -> HttpResponse:
    match error:
        case AuthenticationError() | BadToken():
            return failure(401, BadToken())
        case HttpError():
            return failure(error.status_code, error)
        case ValidationError():
            problems = {".".join(map(str, one["loc"][2:] or one["loc"][-1:])): one["msg"] for one in error.errors}
            return failure(422, "Some arguments are invalid.", problems)
        case Invalid():
            return failure(422, "Some arguments are invalid.", error.problems)
        case NotFound():
            return failure(404, error)
        case Refused():
            return failure(409, error)
        case ReaderUnavailable():
            return failure(503, error)
    logger.error("A call to the API failed.", exc_info=error)
    if outage := outage_in(error):
        return failure(503, outage)
    return failure(500, "Remy could not complete that.")


def route(method: str, path: str, operation: Callable[..., Any]) -> None:
    """The view takes the operation's arguments, and the request in place of the caller."""

    def view(request: Any, **arguments: Any) -> Any:
        return operation(request.auth, **arguments)

    signature = inspect.signature(operation)
    caller, *arguments = signature.parameters.values()
    view.__signature__ = signature.replace(parameters=[caller.replace(name="request"), *arguments])  # type: ignore[attr-defined]
    name = operation.__name__
    api.api_operation(
        [method],
        path,
        response={200: signature.return_annotation, ERRORS: Error},
        operation_id=name,
        url_name=name,
        summary=name.replace("_", " ").capitalize(),
        description=inspect.getdoc(operation),
    )(view)


for one in ROUTES:
    route(*one)
