from typing import Any

from django.db import migrations


def index_the_words(apps: Any, schema_editor: Any) -> None:
    """PostgreSQL limits the length of an index's entries, so the few rows with more words get an index without them."""
    if schema_editor.connection.vendor != "postgresql":
        return
    schema_editor.execute(
        "CREATE INDEX live_words ON memory_factrow (client_id) INCLUDE (status, field, heard, words, id)"
        " WHERE until IS NULL AND octet_length(words) <= 2000"
    )
    schema_editor.execute(
        "CREATE INDEX live_many_words ON memory_factrow (client_id) WHERE until IS NULL AND octet_length(words) > 2000"
    )


class Migration(migrations.Migration):
    dependencies = [
        ("memory", "0016_status_in_page_index"),
    ]

    operations = [
        migrations.RunPython(index_the_words),
    ]
