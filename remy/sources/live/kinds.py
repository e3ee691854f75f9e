from django.utils.module_loading import import_string

from remy.sources.live.interface import Source

KINDS = {
    "imap": "remy.sources.live.imap.Imap",
    "graph": "remy.sources.live.graph.Graph",
    "openwealth": "remy.sources.live.openwealth.OpenWealth",
    "sql": "remy.sources.live.sql.SqlView",
}
CORE_KINDS = ("openwealth", "sql")


def class_of(kind: str) -> type[Source]:
    found: type[Source] = import_string(KINDS[kind])
    return found
