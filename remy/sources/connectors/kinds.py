from django.utils.module_loading import import_string

from remy.sources.connectors.interface import Source

KINDS = {
    "imap": "remy.sources.connectors.imap.Imap",
    "graph": "remy.sources.connectors.graph.Graph",
    "openwealth": "remy.sources.connectors.openwealth.OpenWealth",
    "sql": "remy.sources.connectors.sql.SqlView",
}
CORE_KINDS = ("openwealth", "sql")


def class_of(kind: str) -> type[Source]:
    found: type[Source] = import_string(KINDS[kind])
    return found
