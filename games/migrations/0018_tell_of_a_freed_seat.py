import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_end_clubs_and_cards"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="notice",
            name="notice_is_for_a_seat_or_an_invitation",
        ),
        migrations.AddField(
            model_name="notice",
            name="freed_seat",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="notices",
                to="games.freedseat",
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("ended", "Game over"),
                    ("overdue", "Time is up"),
                    ("turn", "Turn"),
                    ("reminder", "Reminder"),
                    ("nudge", "Nudge"),
                    ("warning", "Idle table"),
                    ("missed", "Missed turn"),
                    ("started", "Game started"),
                    ("seat_asked", "Seat request"),
                    ("invitation", "Invitation"),
                    ("handover", "Seat handed over"),
                    ("freed", "Seat freed"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="notice",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("freed_seat", None), ("invitation", None), ("seat__isnull", False)),
                    models.Q(("freed_seat", None), ("invitation__isnull", False), ("seat", None)),
                    models.Q(("freed_seat__isnull", False), ("invitation", None), ("seat", None)),
                    _connector="OR",
                ),
                name="notice_is_for_one_person",
            ),
        ),
    ]
