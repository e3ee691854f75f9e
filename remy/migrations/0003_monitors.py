import datetime
from typing import Any

import django.core.validators
from django.conf import settings
from django.db import migrations, models

import remy.jobs.cadences


def keep_the_tuning(apps: Any, schema_editor: Any) -> None:
    untouched = {"at": datetime.time(2, 0), "zone": settings.TIME_ZONE}
    apps.get_model("remy", "Schedule").objects.exclude(**untouched).update(is_own=True)


class Migration(migrations.Migration):
    dependencies = [
        ("remy", "0002_roles"),
    ]

    operations = [
        migrations.CreateModel(
            name="DefaultSchedule",
            fields=[
                (
                    "cadence",
                    models.CharField(
                        choices=[
                            ("hourly", "Every hour"),
                            ("four-hourly", "Every four hours"),
                            ("daily", "Daily"),
                            ("weekdays", "Monday to Friday"),
                            ("weekly", "Weekly"),
                            ("monthly", "Monthly"),
                        ],
                        default="daily",
                        max_length=16,
                    ),
                ),
                (
                    "weekday",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "Monday"),
                            (1, "Tuesday"),
                            (2, "Wednesday"),
                            (3, "Thursday"),
                            (4, "Friday"),
                            (5, "Saturday"),
                            (6, "Sunday"),
                        ],
                        default=0,
                        help_text="If weekly.",
                    ),
                ),
                (
                    "day",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="If monthly. A shorter month has the run on its last day.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(31),
                        ],
                        verbose_name="day of the month",
                    ),
                ),
                ("at", models.TimeField(default=datetime.time(2, 0), verbose_name="time")),
                (
                    "zone",
                    models.CharField(
                        default=remy.jobs.cadences.default_zone,
                        max_length=64,
                        validators=[remy.jobs.cadences.validate_zone],
                        verbose_name="time zone",
                    ),
                ),
                (
                    "job",
                    models.CharField(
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
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="schedule",
            name="cadence",
            field=models.CharField(
                choices=[
                    ("hourly", "Every hour"),
                    ("four-hourly", "Every four hours"),
                    ("daily", "Daily"),
                    ("weekdays", "Monday to Friday"),
                    ("weekly", "Weekly"),
                    ("monthly", "Monthly"),
                ],
                default="daily",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="schedule",
            name="day",
            field=models.PositiveSmallIntegerField(
                default=1,
                help_text="If monthly. A shorter month has the run on its last day.",
                validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(31)],
                verbose_name="day of the month",
            ),
        ),
        migrations.AddField(
            model_name="schedule",
            name="is_own",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="schedule",
            name="weekday",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (0, "Monday"),
                    (1, "Tuesday"),
                    (2, "Wednesday"),
                    (3, "Thursday"),
                    (4, "Friday"),
                    (5, "Saturday"),
                    (6, "Sunday"),
                ],
                default=0,
                help_text="If weekly.",
            ),
        ),
        migrations.AlterField(
            model_name="schedule",
            name="at",
            field=models.TimeField(default=datetime.time(2, 0), verbose_name="time"),
        ),
        migrations.AlterField(
            model_name="schedule",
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
        migrations.RunPython(keep_the_tuning, migrations.RunPython.noop),
    ]
