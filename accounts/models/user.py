import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.translation import gettext_lazy as _

from accounts.faces import MAX_FACE_LENGTH, Face, any_face

from .chat import ChatApp, telegram_address

MAX_NAME_LENGTH = 30
# None that a child could take for another, as with 0 and O, 1 and I, 5 and S, or U and V.
CARD_CODE_LETTERS = "ACDEFHJKMNPRTWXY3479"
CARD_CODE_LENGTH = 10
GUEST_WITHOUT_GAMES_KEPT = timedelta(days=30)


def new_access_key() -> str:
    return secrets.token_hex(16)


def new_card_code() -> str:
    return get_random_string(CARD_CODE_LENGTH, CARD_CODE_LETTERS)


def end_of_keeping() -> datetime:
    return timezone.now() + GUEST_WITHOUT_GAMES_KEPT


class MailMode(models.TextChoices):
    INSTANT = "instant", _("As it happens")
    DIGEST = "digest", _("Once a day")
    REMINDERS = "reminders", _("Only reminders")
    NONE = "none", _("Never")


class UserManager(BaseUserManager["User"]):
    def active(self) -> models.QuerySet["User"]:
        """Those who are not banned."""
        return self.filter(is_active=True)

    def reached_at(self, address: str) -> models.QuerySet["User"]:
        """The account with this address, banned or not, then the guests whose mail goes there."""
        guests = models.Q(mail_to=address, is_guest=True, is_active=True)
        return self.filter(models.Q(email=address) | guests).order_by("is_guest", "-pk")

    def fresh_face(self, unlike: Iterable[str] = ()) -> str:
        """A face for a newcomer. A family or a class arrives together, so it is none of the latest ones'."""
        return any_face(unlike, self.order_by("-pk").values_list("face", flat=True)[: len(Face) - 1])

    def create_superuser(self, email: str, name: str, password: str | None = None) -> "User":
        """For Django's `createsuperuser`."""
        address = email.lower()
        return self.create(
            name=name,
            email=address,
            mail_to=address,
            password=make_password(password),
            is_staff=True,
            is_superuser=True,
        )

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email=(username or "").lower())


class User(AbstractBaseUser, PermissionsMixin):
    """A guest, who has only a name, or a member, who signs in by email."""

    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    face = models.CharField(max_length=MAX_FACE_LENGTH, choices=Face, default=any_face)
    email = models.EmailField(unique=True, null=True, blank=True)
    is_guest = models.BooleanField(default=False)
    is_staff = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True, help_text="Off while banned.")
    date_joined = models.DateTimeField(default=timezone.now)
    # From then on, a guest who has no games is cleared away.
    kept_until = models.DateTimeField(default=end_of_keeping, editable=False)
    # Sessions and mailed links are signed with it, so a new key revokes them all.
    access_key = models.CharField(max_length=32, default=new_access_key, editable=False)
    # The access key from before signing up, so that the turn mail sent until then still opens its seat.
    guest_key = models.CharField(max_length=32, blank=True, editable=False)
    # Printed on a pupil's card. It signs them in, and changes with the access key. Others have none.
    card_code = models.CharField(max_length=CARD_CODE_LENGTH, blank=True, db_index=True, editable=False)
    # Kept for pupils only, so that their club's host sees who is in.
    seen_at = models.DateTimeField(null=True, blank=True, editable=False)
    # Their seats went to another device, and they have not been here since.
    handed_over = models.BooleanField(default=False, editable=False)
    # A session that cannot show who it is has asked to change the address or to delete the account.
    wait_ends_at = models.DateTimeField(null=True, blank=True, editable=False)
    wait_key = models.CharField(max_length=32, blank=True, editable=False)  # Its session holds this too.

    # Until the player chooses, this follows their browser, so that mail reaches them in it.
    language = models.CharField(max_length=10, blank=True)
    language_chosen = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, blank=True)
    # A confirmed address: a member's own, or one that a guest gave. Guests may share one.
    mail_to = models.EmailField(blank=True, db_index=True)
    mail_refused_at = models.DateTimeField(null=True, blank=True)
    mail_mode = models.CharField(max_length=10, choices=MailMode, default=MailMode.INSTANT)
    digest_hour = models.PositiveSmallIntegerField(default=18)
    quiet_from = models.PositiveSmallIntegerField(null=True, blank=True)
    quiet_until = models.PositiveSmallIntegerField(null=True, blank=True)
    has_push = models.BooleanField(default=False)
    # An app without an address is a chat that has ended, but not by the player's choice.
    chat_app = models.CharField(max_length=10, choices=ChatApp, blank=True, editable=False)
    chat_address = models.CharField(max_length=500, blank=True, db_index=True, editable=False)  # A secret.
    # Start codes are signed with it, so that linking a chat uses them up.
    chats_linked = models.PositiveIntegerField(default=0, editable=False)
    vacation_until = models.DateTimeField(null=True, blank=True)
    straight_to_choices = models.BooleanField(default=False, help_text="Other moves are made for them.")
    bot_level = models.CharField(max_length=10, blank=True, help_text="Of the last bot that they played.")

    objects = UserManager()

    USERNAME_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_session_auth_hash(self) -> str:
        return salted_hmac("session", f"{self.password}:{self.access_key}", algorithm="sha256").hexdigest()

    @property
    def is_pupil(self) -> bool:
        """Whether this is a guest whom a club's host has made and looks after."""
        return self.is_guest and bool(self.card_code)

    @property
    def is_last_admin(self) -> bool:
        return self.is_superuser and not admins().exclude(pk=self.pk).exists()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    @property
    def gets_mail(self) -> bool:
        return bool(self.mail_to) and self.mail_refused_at is None and self.mail_mode != MailMode.NONE

    @property
    def has_chat(self) -> bool:
        if self.chat_app == ChatApp.TELEGRAM:
            return self.chat_address.startswith(telegram_address(""))
        return bool(self.chat_address)

    @property
    def lost_chat(self) -> bool:
        return bool(self.chat_app) and not self.has_chat

    @property
    def gets_reminders(self) -> bool:
        return self.has_push or self.has_chat or (self.gets_mail and not settings.MAIL_IS_PRINTED)

    def quiet_ends(self, moment: datetime) -> datetime | None:
        """When the quiet hours around `moment` end, or None if it is outside them."""
        if self.quiet_from is None or self.quiet_until is None:
            return None
        local = moment.astimezone(self.zone)
        if (local.hour - self.quiet_from) % 24 >= (self.quiet_until - self.quiet_from) % 24:
            return None
        end = local.replace(hour=self.quiet_until, minute=0, second=0, microsecond=0, fold=0)
        if self.quiet_until <= local.hour:
            end += timedelta(days=1)
        return end.astimezone(moment.tzinfo)


def admins() -> models.QuerySet[User]:
    return User.objects.active().filter(is_superuser=True, is_staff=True)


def lock_all(users: models.QuerySet[User]) -> list[User]:
    """Always in one order, or two transactions could wait for each other."""
    return list(users.select_for_update(no_key=True, of=["self"]).order_by("pk"))


def lock_admins() -> list[User]:
    """Or the last two could leave at the same moment."""
    return lock_all(admins())
