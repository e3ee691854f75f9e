from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("memory", "0010_card_counts"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="factrow",
            name="live_flags",
        ),
        migrations.AddIndex(
            model_name="factrow",
            index=models.Index(
                condition=models.Q(("until", None)), fields=["client", "status", "field", "date"], name="live_date"
            ),
        ),
        migrations.AddIndex(
            model_name="factrow",
            index=models.Index(
                condition=models.Q(("flagged", True), ("until", None)),
                fields=["client", "status", "until"],
                name="live_flags",
            ),
        ),
    ]
