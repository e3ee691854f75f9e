import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("memory", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Clue",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("deed", "Deed"), ("copy", "Copy"), ("paper", "Paper"), ("wish", "Wish")], max_length=8
                    ),
                ),
                ("item", models.TextField()),
                ("date", models.DateField()),
                ("about", models.TextField()),
                ("quotes", models.JSONField()),
                ("data", models.JSONField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Pulse",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="run",
            name="attempts",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="run",
            name="queued_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="run",
            name="seconds",
            field=models.FloatField(default=0),
        ),
        migrations.AlterField(
            model_name="run",
            name="job",
            field=models.CharField(
                choices=[
                    ("refresh", "Refresh"),
                    ("screening", "Screening"),
                    ("sow", "Source of wealth"),
                    ("referrals", "Referrals"),
                    ("drift", "Drift"),
                    ("doc-expiry", "Document expiry"),
                    ("actions", "Actions sync"),
                    ("in-flight", "In flight"),
                ],
                default="refresh",
                max_length=32,
            ),
        ),
        migrations.AlterField(
            model_name="run",
            name="state",
            field=models.CharField(
                choices=[
                    ("queued", "Queued"),
                    ("running", "Running"),
                    ("complete", "Complete"),
                    ("partial", "Partial"),
                    ("unavailable", "Unavailable"),
                    ("failed", "Failed"),
                ],
                default="queued",
                max_length=16,
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["advisor", "job", "-id"], name="latest_run"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["state"], name="runs_by_state"),
        ),
        migrations.AddField(
            model_name="clue",
            name="client",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="memory.client"),
        ),
    ]
