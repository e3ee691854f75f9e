"""Starts the fact that an advisor enters by hand."""

from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone

from memory.facts.fact import Fact, Source
from memory.text.strings import new_id
from policies.rules.schema import Field


def new_fact(author: User, field: Field, *, source: Source | None = None, **values: Any) -> Fact:
    """Return an unsaved fact with the given attributes. Without a source, the form itself is its source."""
    today = timezone.localdate()
    if source is None:
        source = Source(kind="chat", ref=f"form {new_id()}", date=today)
    defaults = {"text": "", "said_by": author.get_full_name(), "date": source.date, "basis": "client-stated"}
    return Fact(
        page=field.page,
        topic=field.topic,
        field=field.id,
        learned=today,
        origin="advisor-entered",
        sources=(source,),
        **defaults | values,
    )
