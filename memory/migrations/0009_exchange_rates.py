from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("memory", "0008_exact_removals"),
    ]

    operations = [
        migrations.CreateModel(
            name="ExchangeRate",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source", models.CharField(max_length=8)),
                ("target", models.CharField(max_length=8)),
                ("value", models.CharField(max_length=80)),
                ("day", models.DateField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("source", "target"), name="one_rate")],
            },
        ),
    ]
