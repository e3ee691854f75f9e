import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("remy", "0015_put_off_clients"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ExportDoubt",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("export", models.CharField(max_length=64)),
                ("counts", models.TextField()),
                ("is_accepted", models.BooleanField(default=False)),
                (
                    "advisor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
    ]
