from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("memory", "0002_monitors"),
    ]

    operations = [
        migrations.AddField(
            model_name="appointment",
            name="link",
            field=models.TextField(blank=True),
        ),
    ]
