"""Offers the operations over HTTP. A session counts for nothing here, so there is no CSRF to guard against."""

import inspect
import logging
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.security import HttpBearer

from memory.access import NotFound, Refused
from memory.check.judge import ReaderUnavailable
from remy.api import proposals, reads
from remy.api.proposals import Invalid
from remy.api.response_schemas import Error
from remy.api.tokens import BadToken, Caller, authenticate
from remy.ops.disk_and_database_errors import outage_in

logger = logging.getLogger(__name__)
ROUTES: list[tuple[str, str, Callable[..., Any]]] = [
    ("GET", "/clients", reads.list_clients),
    ("GET", "/clients/{client_id}", reads.get_client),
    ("GET", "/clients/{client_id}/pages/{page_id}", reads.get_page),
    ("GET", "/clients/{client_id}/facts", reads.list_facts),
    ("GET", "/clients/{client_id}/facts/{fact_id}", reads.get_fact),
    ("POST", "/search", reads.search),  # so that no name gets into an address
    ("POST", "/query", reads.run_query),
    ("POST", "/ask", reads.ask_question),
    ("POST", "/clients/{client_id}/briefs", reads.prepare_brief),
    ("GET", "/clients/{client_id}/briefs/{brief_id}", reads.get_brief),
    ("GET", "/cards", reads.list_cards),
    ("GET", "/tasks", reads.list_tasks),
    ("GET", "/fields", proposals.list_fields),
    ("POST", "/clients/{client_id}/candidates", proposals.propose_fact),
]
ERROR_STATUSES = frozenset({400, 401, 404, 409, 422, 503})  # that the schema lists for each call


class Bearer(HttpBearer):
    """Finds the caller by the token in the Authorization header."""

    def authenticate(self, request: HttpRequest, token: str) -> Caller:
        return authenticate(token, "api")


api = NinjaAPI(title="Remy", version="1", urls_namespace="api", auth=Bearer(), docs_url=None)


def error_response(status: int, error: object, problems: dict[str, str] | None = None) -> HttpResponse:
    """Return an error as JSON, with the problem of each invalid argument."""
    response = JsonResponse({"error": str(error), "problems": problems or {}}, status=status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(AuthenticationError)
@api.exception_handler(HttpError)
@api.exception_handler(ValidationError)
@api.exception_handler(Exception)
def handle_error(request: HttpRequest, error: Exception) -> HttpResponse:
    """Turn any exception into a status and JSON. The words of an unexpected one are not shown."""
    match error:
        case AuthenticationError() | BadToken():
            return error_response(401, BadToken())
        case HttpError():
            return error_response(error.status_code, error)
        case ValidationError():
            problems = {_argument_name(problem["loc"]): problem["msg"] for problem in error.errors}
            return error_response(422, "Some arguments are invalid.", problems)
        case Invalid():
            return error_response(422, "Some arguments are invalid.", error.problems)
        case NotFound():
            return error_response(404, error)
        case Refused():
            return error_response(409, error)
        case ReaderUnavailable():
            return error_response(503, error)
    logger.error("A call to the API failed.", exc_info=error)
    outage = outage_in(error)
    if outage:
        return error_response(503, outage)
    return error_response(500, "Remy could not complete that.")


def _argument_name(location: tuple[str | int, ...]) -> str:
    """Name an invalid argument: "cells.state" for (body, candidate, cells, state), "limit" for (query, limit)."""
    within_body = location[2:]
    if within_body:
        return ".".join(map(str, within_body))
    return str(location[-1])


def add_route(method: str, path: str, operation: Callable[..., Any]) -> None:
    """Serve an operation at a path. Its view takes the same arguments, with the request in place of the caller."""

    def view(request: Any, **arguments: Any) -> Any:
        return operation(request.auth, **arguments)

    signature = inspect.signature(operation)
    caller, *arguments = signature.parameters.values()
    view.__signature__ = signature.replace(parameters=[caller.replace(name="request"), *arguments])  # type: ignore[attr-defined]
    name = operation.__name__
    api.api_operation(
        [method],
        path,
        response={200: signature.return_annotation, ERROR_STATUSES: Error},
        operation_id=name,
        url_name=name,
        summary=name.replace("_", " ").capitalize(),
        description=inspect.getdoc(operation),
    )(view)


for route in ROUTES:
    add_route(*route)
