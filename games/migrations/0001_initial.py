import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.keys
import games.models.seat_request


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="NoInvitations",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Arrival",
            fields=[
                ("form_key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "guest",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.keys.new_id,
                        editable=False,
                        max_length=10,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("creation_key", models.CharField(blank=True, editable=False, max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="clubs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("players", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.keys.new_id,
                        editable=False,
                        max_length=10,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("creation_key", models.CharField(blank=True, editable=False, max_length=64)),
                (
                    "invite",
                    models.CharField(
                        default=games.models.keys.new_key, editable=False, max_length=16, unique=True
                    ),
                ),
                (
                    "watch_key",
                    models.CharField(blank=True, editable=False, max_length=16, null=True, unique=True),
                ),
                ("listed", models.BooleanField(default=False, help_text="Any member may join.")),
                ("seat_count", models.PositiveSmallIntegerField()),
                ("rules", models.JSONField()),
                ("turn_seconds", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "on_timeout",
                    models.CharField(
                        choices=[("autoplay", "Autoplay"), ("forfeit", "Forfeit")],
                        default="autoplay",
                        max_length=10,
                    ),
                ),
                (
                    "secret",
                    models.CharField(default=games.models.keys.new_secret, editable=False, max_length=64),
                ),
                ("state", models.JSONField(editable=False, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("playing", "Playing"), ("finished", "Finished")],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0, help_text="Moves played.")),
                ("revision", models.PositiveIntegerField(default=0, help_text="Rises with every change.")),
                ("turn", models.PositiveIntegerField(default=0)),
                ("to_move", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "chain",
                    models.PositiveSmallIntegerField(default=0, help_text="Cards placed in this turn."),
                ),
                ("asleep", models.BooleanField(default=False, help_text="Every person is absent.")),
                (
                    "ended_by",
                    models.CharField(
                        blank=True,
                        choices=[("win", "Win"), ("forfeit", "Forfeit"), ("abandoned", "Abandoned")],
                        max_length=10,
                    ),
                ),
                ("winner", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("clock_starts_at", models.DateTimeField(blank=True, null=True)),
                (
                    "paused_with",
                    models.DurationField(blank=True, help_text="The time that was left.", null=True),
                ),
                (
                    "credited",
                    models.BooleanField(default=False, help_text="Downtime has moved this deadline."),
                ),
                (
                    "set_aside_for",
                    models.CharField(blank=True, help_text="The error that the sweep met.", max_length=200),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="games",
                        to="games.club",
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="hosted_games",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch_of",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematch",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.EmailField(blank=True, db_index=True, max_length=254)),
                ("declined", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="games.game",
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(help_text="The game's version after this move.")),
                ("turn", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("move", models.CharField(max_length=12)),
                (
                    "by",
                    models.CharField(
                        choices=[
                            ("player", "Player"),
                            ("autopilot", "Autopilot"),
                            ("timeout", "Timeout"),
                            ("bot", "Bot"),
                        ],
                        max_length=10,
                    ),
                ),
                ("events", models.JSONField()),
                ("at", models.DateTimeField(db_index=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pulse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("web_at", models.DateTimeField(blank=True, null=True)),
                ("sweep_at", models.DateTimeField(blank=True, null=True)),
                ("counted_until", models.DateTimeField(blank=True, null=True)),
                ("clocks_paused", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [models.CheckConstraint(condition=models.Q(("pk", 1)), name="one_pulse")],
            },
        ),
        migrations.CreateModel(
            name="PushSubscription",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("endpoint", models.URLField(max_length=2000, unique=True)),
                ("p256dh", models.CharField(max_length=100)),
                ("auth", models.CharField(max_length=30)),
                ("access_key", models.CharField(editable=False, max_length=32)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="push_subscriptions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reaction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("version", models.PositiveIntegerField(help_text="Moves played when it was said.")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("hello", "Hello!"),
                            ("nice", "Nice one!"),
                            ("oh_no", "Oh no!"),
                            ("close", "So close!"),
                            ("sorry", "Sorry!"),
                            ("good_game", "Good game"),
                        ],
                        max_length=12,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reactions",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveSmallIntegerField(default=0)),
                ("sort_key", models.PositiveSmallIntegerField(default=0)),
                (
                    "is_companion",
                    models.BooleanField(default=False, help_text="Someone who plays on the user's device."),
                ),
                (
                    "bot",
                    models.CharField(
                        blank=True, choices=[("easy", "Easy"), ("sharp", "Sharp")], max_length=10
                    ),
                ),
                ("name", models.CharField(blank=True, help_text="Empty once deleted.", max_length=30)),
                ("cut", models.CharField(blank=True, max_length=64)),
                ("cut_after_commitment", models.BooleanField(default=False)),
                ("resigned", models.BooleanField(default=False)),
                ("absent", models.BooleanField(default=False, help_text="A bot keeps the seat warm.")),
                (
                    "misses",
                    models.PositiveSmallIntegerField(default=0, help_text="Deadlines missed in a row."),
                ),
                ("standing_order", models.BooleanField(default=False)),
                (
                    "recap_from",
                    models.PositiveIntegerField(
                        default=0, help_text="The version after their last own turn."
                    ),
                ),
                (
                    "asked_back",
                    models.BooleanField(
                        default=False, help_text="Its guest asks the host to be let back in."
                    ),
                ),
                (
                    "nudged_at",
                    models.DateTimeField(blank=True, help_text="When they last nudged someone.", null=True),
                ),
                ("longest_chain", models.PositiveSmallIntegerField(default=0)),
                ("steals", models.PositiveIntegerField(default=0)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="games.game"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["index"],
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("ended", "Game over"),
                            ("turn", "Turn"),
                            ("reminder", "Reminder"),
                            ("nudge", "Nudge"),
                            ("warning", "Idle table"),
                            ("missed", "Missed turn"),
                            ("started", "Game started"),
                            ("seat_asked", "Seat request"),
                            ("invitation", "Invitation"),
                        ],
                        max_length=10,
                    ),
                ),
                ("channel", models.CharField(choices=[("mail", "Mail"), ("push", "Push")], max_length=4)),
                ("turn", models.PositiveIntegerField(help_text="The game's turn when this was written.")),
                (
                    "version",
                    models.PositiveIntegerField(help_text="The game's version when this was written."),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("sent", "Sent"),
                            ("dropped", "Dropped"),
                            ("unwanted", "Unwanted"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(help_text="When it is next looked at.")),
                ("leased_until", models.DateTimeField(blank=True, null=True)),
                (
                    "closed_at",
                    models.DateTimeField(blank=True, help_text="When it stopped waiting.", null=True),
                ),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("last_error", models.CharField(blank=True, max_length=300)),
                (
                    "message_id",
                    models.CharField(blank=True, help_text="Set once it may have gone out.", max_length=32),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="notices", to="games.game"
                    ),
                ),
                (
                    "invitation",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="games.invitation",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="games.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeatRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(editable=False, max_length=64, unique=True)),
                (
                    "code",
                    models.CharField(
                        default=games.models.seat_request.new_code,
                        help_text="Tells the host who is asking.",
                        max_length=4,
                    ),
                ),
                ("answered", models.BooleanField(default=False)),
                ("granted_pass", models.CharField(blank=True, editable=False, max_length=80)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="requests", to="games.seat"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Vacation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("starts_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="vacations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="club",
            constraint=models.UniqueConstraint(
                condition=models.Q(("creation_key", ""), _negated=True),
                fields=("host", "creation_key"),
                name="club_created_once",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["created_at", "status"], name="game_created"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("set_aside_for", ""), _negated=True),
                fields=["created_at"],
                name="game_set_aside",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="game_due"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("listed", True), ("status", "waiting")),
                fields=["created_at"],
                name="game_open",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("creation_key", ""), _negated=True),
                fields=("host", "creation_key"),
                name="game_created_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="move_played_once"),
        ),
        migrations.AddIndex(
            model_name="reaction",
            index=models.Index(fields=["game", "version"], name="reaction_since"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_companion", False)), fields=("game", "user"), name="one_seat_a_person"
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("state", "waiting")), fields=["due_at"], name="notice_due"
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("state", "failed")), fields=["closed_at"], name="notice_failed"
            ),
        ),
    ]
