"""Making one player of two, for a person who has signed in as both."""

from django.db import transaction
from django.db.models import F, Q
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.two_players import may_be_joined
from games.errors import Refused
from games.models import FreedSeat, Game, Handover, Notice, PushSubscription, SeatRequest, Vacation
from games.models.notice import Channel
from games.notices.pusher import update_has_push

from . import handovers, people, reminders, seating
from .transaction import change_each, lock_user

# What follows a person. A test holds every field and relation of a player against these lists.
# The player who is kept takes a choice if its first field is one that they have not set themselves.
CHOICES = (
    ("language_chosen", "language"),
    ("quiet_from", "quiet_until", "time_zone"),
    ("time_zone",),
    ("mail_mode",),
    ("digest_hour",),
    ("straight_to_choices",),
    ("bot_level",),
)
# These never go into an account, whose seats they would open to whoever the guest had named.
ADDRESSES = (("mail_to", "mail_refused_at"), ("chat_address", "chat_app"))
ROWS = (
    *(Vacation.user, PushSubscription.user, FreedSeat.user),
    *(Handover.taker, Handover.approver, SeatRequest.asker, Notice.reader),
)
# Each of these has its own lines below. Companions are seats.
BY_HAND = """
    Seat.user Game.host Invitation.user Invitation.sender vacation_until has_push guest_key
    Member.user Circle.invited
"""
# The kept player's name, face and ways to sign in stay as they are. A guest has few of the rest.
LEFT_BEHIND = """
    id name face email password access_key is_guest is_active date_joined last_login kept_until chats_linked
    handed_over Handover.lost Arrival.guest wait_ends_at wait_key card_code seen_at
    is_staff is_superuser groups user_permissions LogEntry.user Club.host Club.co_hosts Club.players
    ApiToken.user EmailAddress.user Authenticator.user
"""

GAMES_AT_ONCE = 250

# Sent with the `guest` and the player who is `kept`, both locked, for circles. It may come more than once.
joining_players = Signal()


def join_players(*, one: User, other: User) -> User:
    """Returns the player who is kept: the member, or else the older guest, whose links are the better known.

    Other tables must not wait for it, so it is many short transactions. One that is cut off can be run again.
    """
    kept, guest = sorted((one, other), key=lambda user: (user.is_guest, user.pk))
    with transaction.atomic():
        _lock_and_check(guest, kept)
        Handover.objects.filter(Q(lost=kept, taker=guest) | Q(lost=guest, taker=kept)).delete()
        handovers.take_back(user=guest)
        on_loan = guest.seats.filter(handover__in=Handover.objects.provisional(), game__seats__user=kept)
        if on_loan.exists():  # Joining would give up a seat that its lost guest can still come back to.
            raise Refused(_("You have only just got this seat back. For three days, you can’t give it up."))
        joining_players.send(User, guest=guest, kept=kept)
        _take_choices(guest, kept)
        _share_vacation(guest, kept)
    change_each(Game.objects.of(guest).unfinished(), lambda change: handovers.move_seats(change, guest, kept))
    while not _move_some_games_or_finish(guest, kept):
        pass
    if kept.vacation_until and kept.vacation_until > timezone.now():
        people.follow_vacation(kept)
    reminders.mail_waiting_turns(user=kept, former_address=kept.mail_to)
    for channel in (Channel.PUSH, Channel.CHAT):
        reminders.owe_waiting_turns(user=kept, channel=channel)
    return kept


def _lock_and_check(guest: User, kept: User) -> None:
    lock_user(guest, kept)
    if not may_be_joined(guest, kept):
        raise Refused(_("These two players can’t be made one."))


def _take_choices(guest: User, kept: User) -> None:
    def is_set(user: User, field: str) -> bool:
        return bool(getattr(user, field) != getattr(unset, field))

    unset = User()
    for fields in CHOICES + (ADDRESSES if kept.is_guest else ()):
        if is_set(guest, fields[0]) and not is_set(kept, fields[0]):
            for field in filter(lambda field: is_set(guest, field), fields):
                setattr(kept, field, getattr(guest, field))
    kept.chat_app = kept.chat_app or guest.chat_app  # With no address, it says that the chat has ended.
    if guest.mail_to == kept.mail_to:
        kept.guest_key = guest.access_key
    kept.save()


def _share_vacation(guest: User, kept: User) -> None:
    """One vacation goes on, for as long as the longer of the two."""
    now = timezone.now()
    until = max(user.vacation_until or now for user in (guest, kept))
    if until > now:
        running = Vacation.objects.filter(user__in=(guest, kept), starts_at__lte=now, ends_at__gt=now)
        running.update(ends_at=now)
        kept.vacation_until = kept.vacations.create(starts_at=now, ends_at=until).ends_at
        kept.save(update_fields=["vacation_until"])


@transaction.atomic
def _move_some_games_or_finish(guest: User, kept: User) -> bool:
    _lock_and_check(guest, kept)
    joining_players.send(User, guest=guest, kept=kept)
    if games := list(Game.objects.of(guest).values_list("pk", flat=True)[:GAMES_AT_ONCE]):
        move_finished(games, guest, kept)
        return False
    handovers.move_invitations(guest, kept)
    Handover.objects.filter(taker=guest).update(taker_is_new=False)
    guest.push_subscriptions.filter(access_key=guest.access_key).update(access_key=kept.access_key)
    for row in ROWS:
        row.field.model._default_manager.filter(**{row.field.name: guest}).update(**{row.field.name: kept})
    update_has_push(kept)
    guest.delete()
    return True


def move_finished(games: list[str], guest: User, kept: User) -> None:
    """What `move_seats` does, for many games that have no clock. It serves for damaged ones too."""
    Game.objects.filter(pk__in=games).update(revision=F("revision") + 1)
    Game.objects.filter(pk__in=games, host=guest).update(host=kept, creation_key="")
    seats = guest.seats.filter(game__in=games)
    seats.filter(is_companion=False, game__seats__user=kept).update(user=None, name="")
    seating.rename(seats, kept.name)
    seats.update(user=kept)
