import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import memory.text.digests_and_ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Read",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField(auto_now_add=True, db_index=True)),
                ("user", models.CharField(max_length=150)),
                ("what", models.CharField(max_length=100)),
                ("clients", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=memory.text.digests_and_ids.new_id, max_length=16, primary_key=True, serialize=False
                    ),
                ),
                ("kind", models.CharField(choices=[("purge", "Purge"), ("erasure", "Erasure")], max_length=16)),
                ("client", models.CharField(db_index=True, max_length=64)),
                ("reference", models.CharField(max_length=100)),
                ("requested_by", models.CharField(max_length=150)),
                ("requested_at", models.DateTimeField(auto_now_add=True)),
                ("names", models.JSONField(default=list)),
                ("approved_by", models.CharField(blank=True, max_length=150)),
                ("done_at", models.DateTimeField(null=True)),
                ("facts", models.JSONField(default=list)),
                ("revisions", models.PositiveIntegerField(default=0)),
                ("last_hash", models.CharField(blank=True, max_length=64)),
                ("other_folders", models.PositiveIntegerField(default=0)),
                ("swept", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Client",
            fields=[
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=300)),
                ("core_advisor", models.CharField(blank=True, max_length=150)),
                ("archived", models.BooleanField(default=False)),
                ("core_archived", models.BooleanField(default=False)),
                ("reviewed_on", models.DateField(null=True)),
                ("hold", models.CharField(blank=True, max_length=100)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("schema", models.CharField(blank=True, max_length=32)),
                ("synced", models.JSONField(default=dict)),
                ("fingerprints", models.JSONField(default=dict)),
                ("unpublished", models.BooleanField(db_index=True, default=True)),
                ("published_revision", models.PositiveIntegerField(default=0)),
                ("published_in", models.CharField(blank=True, max_length=150)),
                ("rewritten", models.BooleanField(default=False)),
                (
                    "advisor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="clients", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Cover",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("first_day", models.DateField()),
                ("last_day", models.DateField()),
                (
                    "advisor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "deputy",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mined",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("scope", models.CharField(max_length=160)),
                ("mark", models.CharField(max_length=64)),
                ("source", models.CharField(max_length=16)),
                ("at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("mark", "scope"), name="mined_once")],
            },
        ),
        migrations.CreateModel(
            name="QuestionRow",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("state", models.CharField(max_length=16)),
                ("form", models.CharField(max_length=16)),
                ("new", models.CharField(max_length=16)),
                ("stored", models.CharField(blank=True, max_length=16)),
                ("asked_at", models.DateTimeField()),
                ("review_on", models.DateField(null=True)),
                ("answered_at", models.DateTimeField(null=True)),
                ("data", models.JSONField()),
                (
                    "client",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="memory.client",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="AnswerRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("topic", models.CharField(max_length=64)),
                ("day", models.DateField(db_index=True)),
                ("verdict", models.CharField(max_length=16)),
                ("listable", models.BooleanField()),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="memory.questionrow"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("job", models.CharField(default="refresh", max_length=32)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("complete", "Complete"),
                            ("partial", "Partial"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                        max_length=16,
                    ),
                ),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(null=True)),
                ("progress", models.CharField(blank=True, max_length=200)),
                ("items_read", models.PositiveIntegerField(default=0)),
                ("sources", models.JSONField(default=list)),
                ("tally", models.JSONField(default=dict)),
                (
                    "advisor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Unfiled",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("choices", models.JSONField()),
                ("heard", models.DateField()),
                ("asked_at", models.DateTimeField(auto_now_add=True)),
                ("data", models.JSONField()),
                ("answer", models.CharField(blank=True, max_length=64)),
                ("answered_at", models.DateTimeField(null=True)),
                (
                    "advisor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Unsaved",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("corrects", models.CharField(blank=True, max_length=16)),
                ("data", models.JSONField()),
                (
                    "client",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="memory.client"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Briefing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=32)),
                ("data", models.JSONField()),
                (
                    "client",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="memory.client",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("client", "name"), name="one_briefing")],
            },
        ),
        migrations.CreateModel(
            name="Appointment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("identity", models.CharField(max_length=64)),
                ("origin", models.CharField(max_length=64)),
                ("ref", models.TextField()),
                ("revision", models.IntegerField()),
                ("subject", models.TextField()),
                ("starts", models.DateTimeField()),
                ("ends", models.DateTimeField()),
                ("all_day", models.BooleanField()),
                ("cancelled", models.BooleanField()),
                ("recorded", models.BooleanField(default=False)),
                (
                    "advisor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "client",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="memory.client"
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["advisor", "recorded", "starts"], name="appointments_ahead")],
                "constraints": [
                    models.UniqueConstraint(fields=("advisor", "identity", "client"), name="one_appointment")
                ],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveIntegerField()),
                ("at", models.DateTimeField()),
                ("hash", models.CharField(max_length=64)),
                ("journal", models.TextField()),
                ("journal_end", models.PositiveBigIntegerField()),
                ("log", models.TextField()),
                ("log_end", models.PositiveBigIntegerField()),
                (
                    "client",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="memory.client",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("client", "revision"), name="one_revision")],
            },
        ),
        migrations.CreateModel(
            name="FactRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("fact_id", models.CharField(db_index=True, max_length=16)),
                ("since", models.PositiveIntegerField()),
                ("until", models.PositiveIntegerField(null=True)),
                ("page", models.CharField(max_length=64)),
                ("part", models.PositiveIntegerField()),
                ("field", models.CharField(max_length=64)),
                ("key", models.CharField(blank=True, max_length=16)),
                ("status", models.CharField(max_length=16)),
                ("date", models.DateField()),
                ("heard", models.DateField()),
                ("due", models.DateField(null=True)),
                ("expires", models.DateField(null=True)),
                ("words", models.TextField()),
                ("data", models.JSONField()),
                (
                    "client",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="memory.client",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("until", None)), fields=["client", "page", "part"], name="live_page"
                    ),
                    models.Index(
                        condition=models.Q(("until", None)), fields=["client", "field", "key"], name="live_slot"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="PageRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=96)),
                ("version", models.PositiveIntegerField(default=0)),
                ("body", models.TextField()),
                ("unpublished", models.BooleanField(default=True)),
                ("published_digest", models.CharField(blank=True, max_length=64)),
                (
                    "client",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="memory.client",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("client", "name"), name="one_page")],
            },
        ),
        migrations.AddIndex(
            model_name="questionrow",
            index=models.Index(fields=["client", "state"], name="question_state"),
        ),
    ]
