from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("remy", "0014_source_states"),
    ]

    operations = [
        migrations.AddField(
            model_name="bookjob",
            name="has_tried_all",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="bookjob",
            name="put_off",
            field=models.JSONField(default=list),
        ),
    ]
