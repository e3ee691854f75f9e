from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


def note_last_screenings(apps: Any, schema_editor: Any) -> None:
    """Credit each book's last screening to the clients that Remy knew when it ended."""
    runs = apps.get_model("memory", "Run").objects.filter(job="screening").exclude(finished_at=None)
    entries = apps.get_model("memory", "Entry").objects
    screening = apps.get_model("memory", "Screening")
    last_runs = {run.advisor_id: run for run in runs.order_by("pk") if run.tally.get("screened")}
    for run in last_runs.values():
        before = entries.filter(client__advisor=run.advisor_id, at__lte=run.finished_at)
        revisions = before.values_list("client").annotate(last=models.Max("revision"))
        screening.objects.bulk_create(screening(client_id=client, run=run, revision=last) for client, last in revisions)


class Migration(migrations.Migration):
    dependencies = [
        ("memory", "0005_language_model"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Handover",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("read_at", models.DateTimeField(null=True)),
                (
                    "client",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="memory.client"
                    ),
                ),
                (
                    "former",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Screening",
            fields=[
                (
                    "client",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="memory.client",
                    ),
                ),
                ("revision", models.PositiveIntegerField()),
                ("oldest_list", models.DateField(null=True)),
                (
                    "run",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="memory.run"),
                ),
            ],
        ),
        migrations.RunPython(note_last_screenings, migrations.RunPython.noop),
    ]
