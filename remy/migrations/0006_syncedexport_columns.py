from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("remy", "0005_bank"),
    ]

    operations = [
        migrations.AddField(
            model_name="syncedexport",
            name="columns",
            field=models.JSONField(default=list),
        ),
    ]
