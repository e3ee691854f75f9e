"""This module writes and reads the front matter at the top of each page."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date
from pathlib import Path
from typing import Any

import frontmatter
import yaml
from frontmatter.default_handlers import YAMLHandler
from pydantic import BaseModel, ValidationError

from memory.models import Client
from memory.models.contents import PageRow
from memory.store.folder import read_text
from memory.store.journal import FORMAT
from policies.rules.schema import LOG_PAGE, Schema

END_OF_FRONT_MATTER = "\n---\n\n"


def page_text(client: Client, row: PageRow, schema: Schema) -> str:
    """Return the whole text of a page's file: its front matter and its body."""
    lines = [f"version: {row.version}"]
    last_sync = _last_sync_of_page(row.name, client, schema)
    if last_sync:
        lines.append("last_sync:")
        for name, day in sorted(last_sync.items()):
            lines.append(f"  {name}: {day}")
    return _write_front_matter(client, row.name, lines) + row.body


def log_head(client: Client) -> str:
    """Return what stands in the change log before its first revision."""
    return _write_front_matter(client, LOG_PAGE, []) + "# Changes\n"


def _write_front_matter(client: Client, page: str, further_lines: list[str]) -> str:
    # Its digest is stored, so its bytes must not depend on the version of a YAML library.
    # The id is quoted, or YAML would read 012345 as a number and NO as false.
    lines = ["---", f'client: "{client.id}"', f"page: {page}", f"format: {FORMAT}", *further_lines]
    return "\n".join(lines) + END_OF_FRONT_MATTER


def _last_sync_of_page(page: str, client: Client, schema: Schema) -> dict[str, str]:
    """Return for each export the date of the page's oldest value, and under `export/field` that of any newer one."""
    days_by_export: dict[str, dict[str, str]] = defaultdict(dict)
    for field in schema.mirrors_on(page):
        if field.export in client.synced:
            name = f"{field.export}/{field.id}"
            days_by_export[field.export][name] = client.synced.get(name, client.synced[field.export])
    return condense_sync_dates(days_by_export, choose=min)


def condense_sync_dates(
    days_by_export: dict[str, dict[str, str]], choose: Callable[[Iterable[str]], str]
) -> dict[str, str]:
    """Return one chosen date for each export, and a date under `export/field` for each field that differs from it."""
    condensed = {}
    for export, days_by_field in days_by_export.items():
        condensed[export] = choose(days_by_field.values())
        for name, day in days_by_field.items():
            if day != condensed[export]:
                condensed[name] = day
    return condensed


class FrontMatter(BaseModel):
    """This is what a restore reads at the top of a page."""

    version: int = 0
    last_sync: dict[str, date] = {}


class _StringsOnly(YAMLHandler):
    """This handler loads every key and value as a string, and leaves their types to pydantic."""

    def load(self, fm: str, **kwargs: object) -> Any:
        return super().load(fm, Loader=yaml.BaseLoader)


def read_front_matter(page: Path) -> FrontMatter:
    """Return a page's front matter. It is empty if the file is missing, or a hand has damaged its top."""
    text = (read_text(page) or "").removeprefix("\N{BYTE ORDER MARK}")
    try:
        metadata, _ = frontmatter.parse(text, handler=_StringsOnly())
        return FrontMatter.model_validate(metadata)
    except (yaml.YAMLError, RecursionError, ValidationError):
        return FrontMatter()


def read_body(page: Path) -> str:
    """Return a page's body to the byte. python-frontmatter would strip it, and so could hide an edit."""
    text = read_text(page) or ""
    return text.partition(END_OF_FRONT_MATTER)[2]
