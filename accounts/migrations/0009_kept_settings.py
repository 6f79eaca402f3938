from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_mail_refusals"),
    ]

    operations = [
        migrations.CreateModel(
            name="KeptSetting",
            fields=[
                ("name", models.CharField(max_length=60, primary_key=True, serialize=False)),
                ("value", models.TextField(blank=True)),
                ("source", models.CharField(max_length=20)),
                ("is_awaited", models.BooleanField(default=False)),
                ("paused_the_clocks", models.BooleanField(default=False)),
            ],
        ),
    ]
