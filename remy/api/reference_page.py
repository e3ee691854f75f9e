"""Serves the API's reference page."""

from django.http import HttpResponse
from django.views.decorators.http import require_GET
from ninja.openapi.docs import Swagger

from memory.web.requests import SignedIn
from remy.api.rest import api
from remy.middleware import WITH_INLINE_PICTURES

SWAGGER_SETTINGS = {
    "showCommonExtensions": True,  # the limits of each argument
    "supportedSubmitMethods": [],  # The page is for reading, so it sends no call.
    "validatorUrl": None,  # or a layout with a badge would send the schema's address to swagger.io
}


@require_GET
def reference(request: SignedIn) -> HttpResponse:
    """Show django-ninja's page of the OpenAPI schema. With "ninja" in INSTALLED_APPS, its files come from Remy."""
    response = Swagger(SWAGGER_SETTINGS).render_page(request, api)
    # Its icons are written into its style sheet. Such an image makes no request and runs no code.
    response["Content-Security-Policy"] = WITH_INLINE_PICTURES
    return response
