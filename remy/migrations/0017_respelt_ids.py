from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("remy", "0016_export_doubts"),
    ]

    operations = [
        migrations.CreateModel(
            name="RespeltId",
            fields=[
                ("spelling", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("core_id", models.CharField(max_length=64)),
            ],
        ),
    ]
