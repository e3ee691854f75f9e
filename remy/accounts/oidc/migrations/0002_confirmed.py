from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("oidc", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="identity",
            name="is_confirmed",
            field=models.BooleanField(default=True),
        ),
    ]
