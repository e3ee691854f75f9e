"""Where a client's files stand, and what stands at the top of each."""

from collections import defaultdict
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from memory.models import Client
from memory.models.contents import PageRow
from memory.store.journal import FORMAT
from memory.text.strings import digest
from policies.rules.schema import LOG_PAGE, Schema

JOURNAL, LOG = ".journal.jsonl", f"{LOG_PAGE}.md"


def homes() -> Path:
    return Path(settings.REMY_HOME, "kb", "home")


def folder_of(client: Client, username: str = "") -> Path:
    return homes() / (username or client.advisor.get_username()) / "clients" / client.id


def set_aside_folder() -> Path:
    return Path(settings.REMY_HOME, "set-aside")


def lock(client_id: str) -> FileLock:
    """Covers a client's rows and folder, across threads and processes. It stands outside, since the folder can move."""
    return FileLock(Path(settings.REMY_HOME, "locks", f"client-{digest(client_id)[:24]}"))


def page_text(client: Client, row: PageRow, schema: Schema) -> str:
    lines = [f"version: {row.version}"]
    if synced := _last_syncs_on(row.name, client, schema):
        lines += ["last_sync:", *(f"  {name}: {day}" for name, day in sorted(synced.items()))]
    return _front_matter(client, row.name, lines) + row.body


def _last_syncs_on(page: str, client: Client, schema: Schema) -> dict[str, str]:
    """Return for each export the date of the page's oldest value, and under `export/field` that of any newer one."""
    days: dict[str, dict[str, str]] = defaultdict(dict)
    for field in schema.fields.values():
        if field.page == page and field.export in client.synced:
            name = f"{field.export}/{field.id}"
            days[field.export][name] = client.synced.get(name, client.synced[field.export])
    listed = {}
    for export, by_field in days.items():
        listed[export] = min(by_field.values())
        listed |= {name: day for name, day in by_field.items() if day != listed[export]}
    return listed


def log_head(client: Client) -> str:
    return _front_matter(client, LOG_PAGE, []) + "# Changes\n"


def _front_matter(client: Client, page: str, more: list[str]) -> str:
    # The id is quoted, or YAML would read 012345 as a number and NO as false.
    return "\n".join(["---", f'client: "{client.id}"', f"page: {page}", f"format: {FORMAT}", *more, "---", "", ""])
