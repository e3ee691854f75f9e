import datetime

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import remy.jobs.cadences


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="SyncedExport",
            fields=[
                ("name", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("day", models.DateField()),
                ("modified", models.FloatField()),
                ("rows", models.PositiveIntegerField()),
                ("size", models.PositiveBigIntegerField()),
                ("terminated", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="Schedule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("job", models.CharField(choices=[("refresh", "Refresh run")], default="refresh", max_length=32)),
                ("at", models.TimeField(default=datetime.time(2, 0), verbose_name="daily at")),
                (
                    "zone",
                    models.CharField(
                        default=remy.jobs.cadences.default_zone,
                        max_length=64,
                        validators=[remy.jobs.cadences.validate_zone],
                        verbose_name="time zone",
                    ),
                ),
                ("paused", models.BooleanField(default=False)),
                ("next_run", models.DateTimeField(editable=False, null=True)),
                (
                    "advisor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("advisor", "job"), name="one_schedule")],
            },
        ),
        migrations.CreateModel(
            name="SeenFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("origin", models.CharField(max_length=64)),
                ("source", models.CharField(max_length=16)),
                ("stamp", models.CharField(max_length=64)),
                ("book", models.CharField(blank=True, max_length=64)),
                ("problem", models.TextField(blank=True)),
                (
                    "advisor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("advisor", "origin"), name="one_seen_file")],
            },
        ),
    ]
