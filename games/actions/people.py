"""What touches a player and their games at once. Each locks the user, then the games in id order."""

from collections.abc import Callable
from datetime import timedelta

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import F, Q
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models.user import User, lock_admins
from accounts.sessions import revoke_everything
from games.errors import Invalid, Refused
from games.models import EndedBy, Game, Invitation, Member, Notice, SeatRequest, Status, Vacation
from games.models.pulse import counted_until
from games.queries.seat_requests import for_player
from games.queries.vacations import vacation_days_left

from . import clock, handovers, seating
from .change import Change
from .transaction import change_each, lock_user

# Sent with the `user`, first thing in the transaction, for what is built on the core.
banning, deleting_account = Signal(), Signal()
# Sent with the `user` and `is_banned` (or else deleted), once they are locked and before their games are.
sending_away = Signal()


@transaction.atomic
def rename(*, user: User, name: str) -> None:
    lock_user(user)
    user.name = name
    user.save(update_fields=["name"])
    _change_games(user, lambda change: None)
    seating.rename(user.seats.all(), name)


@transaction.atomic
def change_face(*, user: User, face: str) -> None:
    lock_user(user)
    user.face = face
    user.save(update_fields=["face"])
    _change_games(user, lambda change: None)  # Open tables are redrawn.


def remember_bot_level(*, user: User, level: str) -> None:
    """For "Play a bot"."""
    User.objects.filter(pk=user.pk).exclude(bot_level=level).update(bot_level=level)


@transaction.atomic
def start_vacation(*, user: User, days: int) -> None:
    lock_user(user)
    now, left = timezone.now(), vacation_days_left(user)
    if user.vacation_until and user.vacation_until > now:
        raise Refused(_("You are on vacation already."))
    if not 1 <= days <= left:
        message = ngettext(
            "You have %(days)s vacation day left.", "You have %(days)s vacation days left.", left
        )
        raise Invalid(message % {"days": left})
    user.vacation_until = user.vacations.create(starts_at=now, ends_at=now + timedelta(days=days)).ends_at
    follow_vacation(user)


@transaction.atomic
def end_vacation(*, user: User) -> None:
    """Come back early, and keep the days that were not used."""
    lock_user(user)
    now = timezone.now()
    if user.vacation_until and user.vacation_until > now:
        # Counted back from its end, as the machine's clock may have jumped since its dates were written.
        vacation = user.vacations.latest("pk")
        vacation.ends_at = max(vacation.ends_at - (user.vacation_until - now), vacation.starts_at)
        vacation.save(update_fields=["ends_at"])
        user.vacation_until = None
        follow_vacation(user)


def restore_vacations() -> None:
    """Once the machine's clock is right again, let vacations that it cut short last until their dates.

    A start with a clock that is ahead looks like time that has passed, and vacations run on in that.
    """
    now = timezone.now()
    running = Vacation.objects.filter(starts_at__lte=now, ends_at__gt=now)
    cut_short = running.filter(Q(user__vacation_until=None) | Q(user__vacation_until__lt=F("ends_at")))
    for vacation in cut_short.select_related("user"):
        with transaction.atomic():
            lock_user(vacation.user)
            if cut_short.filter(pk=vacation.pk).exists():  # Its player may just have come back.
                vacation.user.vacation_until = vacation.ends_at
                follow_vacation(vacation.user)


@transaction.atomic
def ban(*, user: User) -> None:
    banning.send(User, user=user)
    _send_away(user, is_banned=True)
    user.is_active = False
    user.save(update_fields=["is_active"])


@transaction.atomic
def delete_account(*, user: User) -> None:
    deleting_account.send(User, user=user)
    _send_away(user)
    user.seats.update(name="", face="")
    user.memberships.update(child_name="", child_face="")
    SeatRequest.objects.filter(for_player(user) | Q(asker=user, answered=True)).update(typed_name="")
    Notice.objects.filter(seat__user=user).delete()  # A mail server's answer may quote the address.
    if (deeds := LogEntry.objects.filter(user=user)).exists():
        deeds.update(user=User.objects.create(name="Former operator", is_active=False))
    if user.email:
        Invitation.objects.filter(address__iexact=user.email).delete()
    user.delete()


def clear_away_guests() -> None:
    """Delete guests who have no games, once they have had time to find one.

    One with a card stays, and so does one in a circle.
    """
    guests = User.objects.filter(is_guest=True, card_code="", seats=None, hosted_games=None)
    in_circles = Member.objects.present().exclude(user=None).values("user")
    idle = guests.filter(kept_until__lt=counted_until()).exclude(pk__in=in_circles)
    Member.objects.filter(user__in=idle).update(child_name="", child_face="")
    idle.delete()


def follow_vacation(user: User) -> None:
    user.save(update_fields=["vacation_until"])

    def follow(change: Change) -> None:
        if change.game.status != Status.FINISHED and user in clock.waited_for(change.game, change.seats):
            clock.adjust(change.game, change.seats, change.now)
            change.news.clock_was_held = user.vacation_until is not None

    _change_games(user, follow)


def _send_away(user: User, *, is_banned: bool = False) -> None:
    if user.is_superuser:
        lock_admins()
    lock_user(user)
    if user.is_last_admin:
        raise Refused(_("This is the site’s last admin. Make someone else an admin first."))
    handovers.give_back(user)
    sending_away.send(User, user=user, is_banned=is_banned)
    _change_games(user, lambda change: _leave(change, user))
    # Left only in damaged games, where a bot takes over once they are repaired.
    user.seats.filter(game__status=Status.PLAYING).update(resigned=True)
    revoke_everything(user)


def _leave(change: Change, user: User) -> None:
    if change.game.status != Status.WAITING:
        for seat in handovers.seats_of_user(change, user):
            change.resign(seat)
    elif change.game.host_id == user.pk:
        change.end(EndedBy.ABANDONED)
    else:
        seating.remove(change, handovers.seats_of_user(change, user))


def _change_games(user: User, act: Callable[[Change], None]) -> None:
    change_each(Game.objects.of(user).unfinished(), act)
