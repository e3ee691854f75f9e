from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("remy", "0004_connections"),
    ]

    operations = [
        migrations.CreateModel(
            name="Bank",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
            ],
        ),
    ]
