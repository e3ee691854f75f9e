"""Holds what the admin's views share: rendering a page, offering a download, and showing a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import HttpRequest, JsonResponse
from django.template.response import TemplateResponse

from memory.access import NotFound, Refused
from policies.publishing import NotPublished


def render_page(request: HttpRequest, template: str, title: str, /, **context: Any) -> TemplateResponse:
    """Return a page from a template in `admin/compliance/`."""
    return TemplateResponse(request, f"admin/compliance/{template}.html", {"title": title, **context})


def posted(request: HttpRequest) -> Any:
    """Return the data to bind a form to: that of a POST, and otherwise None."""
    if request.method == "POST":
        return request.POST
    return None


def download(data: dict[str, Any], name: str) -> JsonResponse:
    """Return the data as a JSON file to save."""
    headers = {"Content-Disposition": f'attachment; filename="{name}.json"'}
    return JsonResponse(data, headers=headers, json_dumps_params={"indent": 1, "ensure_ascii": False})


@contextmanager
def refusals_on(form: forms.Form) -> Iterator[None]:
    """End the block at a refusal, and show that on the form, which keeps all that was typed."""
    try:
        yield
    except NotFound:
        raise
    except (Refused, NotPublished) as refusal:
        form.add_error(None, str(refusal))
    except forms.ValidationError as error:
        form.add_error(None, " ".join(error.messages))
