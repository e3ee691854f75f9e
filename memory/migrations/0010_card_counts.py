from datetime import date, datetime
from typing import Any

from django.db import migrations, models
from django.utils import timezone

KINDS = (
    *("core", "email", "calendar", "teams", "whatsapp", "transcript", "document", "note"),
    *("chat", "web", "list", "tool-proposal", "assistant-proposal"),
)
BATCH = 500


def fill_columns(apps: Any, schema_editor: Any) -> None:
    """Give the stored questions and answers the columns by which they are counted."""
    question_rows = apps.get_model("memory", "QuestionRow").objects
    answer_rows = apps.get_model("memory", "AnswerRow").objects
    ids = list(question_rows.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        ids_by_columns: dict[tuple[date | None, str, str], list[str]] = {}
        by_hand_ids = []
        for row in question_rows.filter(pk__in=ids[start : start + BATCH]):
            evaluation = row.data["evaluation"]
            kind = evaluation["source"].partition(" ")[0]
            first = next(iter(row.data["answers"]), None)
            is_from_a_form = first is not None and first["option"] == "edit" and not first["edited"]
            is_by_hand = row.data.get("typed") or is_from_a_form
            if is_by_hand:
                by_hand_ids.append(row.pk)
            raised_on: date | None = timezone.localdate(row.asked_at)
            if is_by_hand or (first and datetime.fromisoformat(first["at"]) <= row.asked_at):
                raised_on = None
            columns = (raised_on, evaluation["topic"].partition(",")[0], kind if kind in KINDS else "other")
            ids_by_columns.setdefault(columns, []).append(row.pk)
        for (raised_on, topic, source), alike in ids_by_columns.items():
            question_rows.filter(pk__in=alike).update(raised_on=raised_on, topic=topic, source=source)
            answer_rows.filter(question__in=alike).update(source=source)
        by_hand = answer_rows.filter(question__in=by_hand_ids)
        by_hand.exclude(verdict__in=("accepted", "edited")).delete()
        by_hand.update(verdict="added by hand")


class Migration(migrations.Migration):
    dependencies = [
        ("memory", "0009_exchange_rates"),
    ]

    operations = [
        migrations.AddField("questionrow", "raised_on", models.DateField(null=True)),
        migrations.AddField("questionrow", "topic", models.CharField(default="", max_length=64)),
        migrations.AddField("questionrow", "source", models.CharField(default="", max_length=32)),
        migrations.AddField("answerrow", "source", models.CharField(default="", max_length=32)),
        migrations.AlterField("answerrow", "day", models.DateField()),
        migrations.AddIndex("questionrow", models.Index(fields=["raised_on", "topic", "source"], name="cards_raised")),
        migrations.AddIndex(
            "questionrow",
            models.Index(fields=["state", "raised_on", "client"], name="cards_open", condition=models.Q(state="open")),
        ),
        migrations.AddIndex(
            "answerrow", models.Index(fields=["day", "topic", "source", "verdict", "listable"], name="cards_answered")
        ),
        migrations.RunPython(fill_columns, migrations.RunPython.noop),
    ]
