from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("remy", "0008_pointers"),
    ]

    operations = [
        migrations.CreateModel(
            name="UnopenedClient",
            fields=[
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("advisor", models.CharField(blank=True, max_length=150)),
            ],
        ),
    ]
