from collections import Counter
from datetime import date
from typing import Any

from django.db import migrations, models
from django.utils import timezone

OF_THE_MODEL = ("calls to read", "calls to compare", "other calls", "tokens sent", "tokens received")


def count_kept_runs(apps: Any, schema_editor: Any) -> None:
    """Begin the counts with what the kept runs have read and asked."""
    counts: Counter[tuple[date, str, str]] = Counter()
    for run in apps.get_model("memory", "Run").objects.iterator():
        day = timezone.localdate(run.started_at)
        for heading in OF_THE_MODEL:
            counts[day, "model", heading] += run.tally.get(heading, 0)
        for source in run.sources:
            if run.job == "refresh" and source["name"] != "core":
                counts[day, "read", source["name"]] += source.get("read", 0)
    daily_count = apps.get_model("remy", "DailyCount")
    rows = []
    for (day, measure, subject), count in counts.items():
        if count:
            rows.append(daily_count(day=day, measure=measure, subject=subject, count=count))
    daily_count.objects.bulk_create(rows)


class Migration(migrations.Migration):
    dependencies = [
        ("memory", "0009_exchange_rates"),
        ("remy", "0012_people_and_changes"),
    ]

    operations = [
        migrations.CreateModel(
            name="DailyCount",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField()),
                (
                    "measure",
                    models.CharField(
                        choices=[("read", "Read"), ("unread", "Unread"), ("model", "Model"), ("standing", "Standing")],
                        max_length=16,
                    ),
                ),
                ("subject", models.CharField(max_length=64)),
                ("count", models.PositiveBigIntegerField(default=0)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("measure", "day", "subject"), name="one_count")],
            },
        ),
        migrations.RunPython(count_kept_runs, migrations.RunPython.noop),
    ]
