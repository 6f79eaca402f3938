import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def mark_covered_wins(apps, schema_editor):
    """The standings have always left these out. Now the seat says so, for every page."""
    seats = apps.get_model("games", "Seat").objects
    seats.filter(game__club__isnull=False, absent=True, index=models.F("game__winner")).update(stood_in=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_work_out_the_deadlines"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="EndedCard",
            fields=[
                ("link_digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("code_digest", models.CharField(db_index=True, max_length=64)),
                (
                    "why",
                    models.CharField(
                        choices=[
                            ("replaced", "Replaced"),
                            ("removed", "Removed"),
                            ("club_deleted", "Club Deleted"),
                            ("stopped", "Stopped"),
                        ],
                        max_length=12,
                    ),
                ),
            ],
        ),
        migrations.AlterField(
            model_name="club",
            name="host",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="clubs",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.RunPython(mark_covered_wins, migrations.RunPython.noop),
    ]
