"""Lists the kinds of live source. Each is imported only when it is used."""

from django.utils.module_loading import import_string

from remy.sources.connectors.interface import LiveSource

KINDS = {
    "imap": "remy.sources.connectors.imap.mailbox.Imap",
    "graph": "remy.sources.connectors.graph.connection.Graph",
    "openwealth": "remy.sources.connectors.openwealth.connection.OpenWealth",
    "sql": "remy.sources.connectors.sql.SqlView",
}
CORE_KINDS = ("openwealth", "sql")  # those that stand in for exports, and so belong to no advisor


def class_of(kind: str) -> type[LiveSource]:
    """Return the class of a kind of source."""
    source_class: type[LiveSource] = import_string(KINDS[kind])
    return source_class
