from django.db import migrations, models

import accounts.models.user


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_kept_settings"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="kept_until",
            field=models.DateTimeField(default=accounts.models.user.end_of_keeping, editable=False),
        ),
    ]
