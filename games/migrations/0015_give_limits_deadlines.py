import datetime

from django.conf import settings
from django.db import migrations, models

import games.models.freed_seat
import games.models.game
import games.models.handover


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_finish_with_the_first_release"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="freedseat",
            name="shown_until",
            field=models.DateTimeField(default=games.models.freed_seat.end_of_showing),
        ),
        migrations.AddField(
            model_name="game",
            name="invite_ends_at",
            field=models.DateTimeField(
                default=games.models.game.end_of_invite,
                editable=False,
                help_text="Until then, the invite also opens a closed site.",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="owed_fresh_turn",
            field=models.BooleanField(
                default=False,
                help_text="After a long outage or a new address, until the sweep renews the turn.",
            ),
        ),
        migrations.AddField(
            model_name="handover",
            name="final_at",
            field=models.DateTimeField(
                default=games.models.handover.end_of_time_to_object, help_text="It can be undone until then."
            ),
        ),
        migrations.AddField(
            model_name="pulse",
            name="left_out",
            field=models.DurationField(default=datetime.timedelta),
        ),
        migrations.AddField(
            model_name="pulse",
            name="links_lead_to",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="pulse",
            name="up_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="came_by_handover",
            field=models.BooleanField(
                default=False,
                help_text="The handover moved this very seat, and not one that it is a rematch of.",
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="held_since",
            field=models.DateTimeField(
                blank=True,
                help_text="When it was written or its player chose anew. A digest comes after.",
                null=True,
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("owed_fresh_turn", True)), fields=["due_at"], name="game_owed_fresh_turn"
            ),
        ),
    ]
