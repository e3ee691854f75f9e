from typing import Any

from django.db import migrations, models


def flag_breaches(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("memory", "FactRow").objects
    for key, cells in list(
        rows.filter(field="policy-bands", status="current", until=None).values_list("pk", "data__cells")
    ):
        percent = {
            name: float(cells[name].rstrip("% ").replace(",", ""))
            for name in ("weight", "band_min", "band_max")
            if cells.get(name)
        }
        if "weight" in percent and not percent.get("band_min", 0) <= percent["weight"] <= percent.get("band_max", 100):
            rows.filter(pk=key).update(flagged=True)


def index_the_words(apps: Any, schema_editor: Any) -> None:
    """PostgreSQL limits the length of an index's entries, so migration 0017 indexes them in another way.

    SQLite loses this index whenever a later migration rebuilds the table, which must then make it again.
    """
    if schema_editor.connection.vendor == "sqlite":
        columns = "client_id, status, field, heard, words, until"
        schema_editor.execute(f"CREATE INDEX live_words ON memory_factrow ({columns}) WHERE until IS NULL")


class Migration(migrations.Migration):
    dependencies = [
        ("memory", "0003_connections"),
    ]

    operations = [
        migrations.AddField(
            model_name="factrow",
            name="flagged",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="factrow",
            index=models.Index(
                condition=models.Q(("due__isnull", False), ("until", None)), fields=["client", "due"], name="live_due"
            ),
        ),
        migrations.AddIndex(
            model_name="factrow",
            index=models.Index(
                condition=models.Q(("flagged", True), ("until", None)), fields=["client", "status"], name="live_flags"
            ),
        ),
        migrations.AddIndex(
            model_name="factrow",
            index=models.Index(fields=["client", "since"], name="all_states"),
        ),
        migrations.AddIndex(
            model_name="questionrow",
            index=models.Index(fields=["client", "answered_at"], name="question_answered"),
        ),
        migrations.RunPython(flag_breaches),
        migrations.RunPython(index_the_words),
    ]
