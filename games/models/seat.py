from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import site_time
from accounts.faces import BOT_FACE, FORMER_FACE, MAX_FACE_LENGTH, Face
from accounts.models.user import MAX_NAME_LENGTH
from games.engine.shuffle import MAX_CUT_LENGTH

HAS_CARDS_TO_TURN = Q(turned_to__lt=F("played_ahead_to"), resigned=False)


class BotLevel(models.TextChoices):
    EASY = "easy", _("Easy")
    SHARP = "sharp", _("Sharp")


class Seat(models.Model):
    game = models.ForeignKey("games.Game", models.CASCADE, related_name="seats")
    # Until the deal, seats are renumbered by `sort_key` and then by arrival whenever one comes or goes.
    index = models.PositiveSmallIntegerField(default=0)
    sort_key = models.PositiveSmallIntegerField(default=0)
    colour = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        help_text="Kept from the game before, in a rematch. Otherwise the index decides.",
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    is_companion = models.BooleanField(default=False, help_text="Someone who plays on the user's device.")
    bot = models.CharField(max_length=10, choices=BotLevel, blank=True)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="Empty once deleted.")
    face = models.CharField(max_length=MAX_FACE_LENGTH, choices=Face, blank=True, help_text="A companion's.")
    cut = models.CharField(max_length=MAX_CUT_LENGTH, blank=True)
    cut_after_commitment = models.BooleanField(default=False)

    resigned = models.BooleanField(default=False)
    absent = models.BooleanField(default=False, help_text="A bot keeps the seat warm.")
    misses = models.PositiveSmallIntegerField(default=0, help_text="Deadlines missed in a row.")
    standing_order = models.BooleanField(default=False)
    offered_reminders_at = models.PositiveIntegerField(
        null=True,
        blank=True,
        help_text="`played_to` when its guest was offered reminders; 0 if at another seat.",
    )
    recap_from = models.PositiveIntegerField(default=0, help_text="The version after their last own turn.")
    played_ahead_to = models.PositiveIntegerField(default=0, help_text="The last move played ahead for them.")
    turned_to = models.PositiveIntegerField(
        default=0, help_text="They have turned over the moves up to here."
    )
    asked_back = models.BooleanField(default=False, help_text="Its guest asks to be let back in.")
    handover = models.ForeignKey(
        "games.Handover",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="seats",
        help_text="The seat goes back if this is undone.",
    )
    came_by_handover = models.BooleanField(
        default=False, help_text="The handover moved this very seat, and not one that it is a rematch of."
    )
    nudged_at = models.DateTimeField(null=True, blank=True, help_text="When they last nudged someone.")

    longest_chain = models.PositiveSmallIntegerField(default=0)
    steals = models.PositiveIntegerField(default=0)
    stood_in = models.BooleanField(default=False, help_text="A stand-in made most of its choices.")

    class Meta:
        ordering = ["index"]
        constraints = [
            models.UniqueConstraint(
                fields=["game", "user"], condition=Q(is_companion=False), name="one_seat_a_person"
            )
        ]
        indexes = [models.Index(fields=["user"], condition=HAS_CARDS_TO_TURN, name="seat_with_cards_to_turn")]

    def __str__(self) -> str:
        return self.name or gettext("Former player")

    @property
    def shown_colour(self) -> int:
        return self.index if self.colour is None else self.colour

    @property
    def shown_face(self) -> str:
        if self.bot:
            return BOT_FACE
        return (self.face if self.is_companion or not self.user else self.user.face) or FORMER_FACE

    @property
    def is_person(self) -> bool:
        """Whether the seat still belongs to a person, present or not."""
        return not self.bot and not self.resigned

    @property
    def goes_straight_to_choices(self) -> bool:
        """Its player's lasting choice, which does not hold for those who share their device."""
        return self.user is not None and self.user.straight_to_choices and not self.is_companion

    @property
    def played_to(self) -> int:
        """The version after its player's last turn, whether they played it or it was played ahead."""
        return max(self.recap_from, self.played_ahead_to)

    @property
    def has_cards_to_turn(self) -> bool:
        """Whether moves were played ahead for the seat that its player has yet to see."""
        return self.turned_to < self.played_ahead_to and not self.resigned

    @property
    def is_provisional(self) -> bool:
        """Whether it was handed over so lately that the guest who had it can still take it back."""
        return self.handover is not None and site_time.counted_until() < self.handover.final_at
