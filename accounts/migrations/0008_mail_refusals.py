from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_strangers"),
    ]

    operations = [
        migrations.CreateModel(
            name="MailRefusal",
            fields=[
                (
                    "digest",
                    models.CharField(
                        help_text="A keyed hash of the address.",
                        max_length=64,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "kind",
                    models.CharField(help_text="What refusals that are alike have in common.", max_length=40),
                ),
                (
                    "others_got_mail",
                    models.BooleanField(default=False, help_text="A mail went out after this refusal."),
                ),
                ("noted_at", models.DateTimeField()),
            ],
        ),
    ]
