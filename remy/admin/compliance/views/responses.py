from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import HttpRequest, JsonResponse
from django.template.response import TemplateResponse

from memory.access import NotFound, Refused
from policies.publishing import NotPublished


def page(request: HttpRequest, template: str, title: str, /, **context: Any) -> TemplateResponse:
    return TemplateResponse(request, f"admin/compliance/{template}.html", {"title": title, **context})


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def download(data: dict[str, Any], name: str) -> JsonResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}.json"'}
    return JsonResponse(data, headers=headers, json_dumps_params={"indent": 1, "ensure_ascii": False})


@contextmanager
def refusals_on(form: forms.Form) -> Iterator[None]:
    """A refusal ends the block, and shows on the form with all that was typed."""
    try:
        yield
    except NotFound:
        raise
    except (Refused, NotPublished) as refusal:
        form.add_error(None, str(refusal))
