"""How a player is told: their address, their browsers and their choices."""

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import MailMode, User
from games.errors import Invalid
from games.models import PushSubscription
from games.models.notice import ABOUT_A_TURN, Channel, NoInvitations, Notice, NoticeKind, NoticeState
from games.notices import push_services, timing
from games.notices.owed import drafts
from games.notices.pusher import update_has_push, usable_subscriptions
from games.queries.pupils import check_not_pupil

from .transaction import lock_user

MOST_BROWSERS = 10


def choices_changed(*, user: User) -> None:
    """Look again at what is being held for the player, and at waiting turns that they were not told of."""
    now = timezone.now()
    mine = Notice.objects.filter(
        Q(seat__in=user.seats.all())
        | Q(invitation__in=user.invitations.all())
        | Q(freed_seat__in=user.freed_seats.all())
        | Q(reader=user)
    )
    unleased = mine.waiting().filter(leased_until=None)
    # A digest hour that has gone by today means tomorrow, not at once.
    unleased.filter(due_at__gt=now, attempts=0).update(held_since=now)
    unleased.update(due_at=now)
    mine.filter(state=NoticeState.UNWANTED, channel=Channel.MAIL, kind__in=ABOUT_A_TURN).update(
        state=NoticeState.WAITING, due_at=now, held_since=now, closed_at=None, last_error=""
    )


def mail_waiting_turns(*, user: User, former_address: str, **_signal: object) -> None:
    """The player's address is new or works again, so what was refused, or went to the old one, goes anew."""
    lost = [NoticeState.FAILED] if former_address == user.mail_to else [NoticeState.FAILED, NoticeState.SENT]
    mail = Notice.objects.filter(seat__in=user.seats.all(), channel=Channel.MAIL, kind__in=ABOUT_A_TURN)
    mail.filter(state__in=lost, turn=F("game__turn")).update(
        state=NoticeState.UNWANTED, message_id="", attempts=0, unconfirmed=0
    )
    choices_changed(user=user)


@transaction.atomic
def confirm_address(*, user: User, address: str) -> None:
    """Send the player's mail to this address from now on, even if it was refused before."""
    lock_user(user)
    if user.mail_to not in ("", address):
        user.chat_address = ""  # A new address revokes seat passes, and a chat would be sent fresh ones.
    check_not_pupil(user)
    former_address, user.mail_to, user.mail_refused_at = user.mail_to, address, None
    if user.mail_mode == MailMode.NONE:
        user.mail_mode = MailMode.INSTANT
    user.save(update_fields=["mail_to", "mail_refused_at", "mail_mode", "chat_address"])
    mail_waiting_turns(user=user, former_address=former_address)


def try_address_again(*, user: User) -> None:
    """Forget that the player's address was refused, and leave their choices as they are."""
    user.mail_refused_at = None
    user.save(update_fields=["mail_refused_at"])
    mail_waiting_turns(user=user, former_address=user.mail_to)


def unsubscribe(*, user: User) -> None:
    User.objects.filter(pk=user.pk).update(mail_mode=MailMode.NONE)


def set_invitations(*, digest: str, wanted: bool) -> None:
    if wanted:
        NoInvitations.objects.filter(pk=digest).delete()
    else:
        NoInvitations.objects.get_or_create(pk=digest)


@transaction.atomic
def subscribe(*, user: User, endpoint: str, p256dh: str, auth: str) -> None:
    """Store a browser's push subscription. A shared browser belongs to whoever subscribed with it last."""
    if not push_services.is_known(endpoint):
        raise Invalid(_("We don’t know this browser’s push service, so we can’t use it."))
    if not push_services.are_keys(p256dh, auth):
        raise Invalid(_("This browser’s push keys can’t be read."))
    lock_user(user)
    had_push = user.has_push
    former = User.objects.filter(push_subscriptions__endpoint=endpoint).exclude(pk=user.pk).first()
    fields = {"user": user, "p256dh": p256dh, "auth": auth, "access_key": user.access_key}
    fields["site_key"] = push_services.public_key()
    PushSubscription.objects.update_or_create(endpoint=endpoint, defaults=fields)
    newest = user.push_subscriptions.order_by("-pk").values_list("pk", flat=True)[:MOST_BROWSERS]
    user.push_subscriptions.exclude(pk__in=list(newest)).delete()
    for concerned in filter(None, (user, former)):
        update_has_push(concerned)
    if not had_push:
        owe_waiting_turns(user=user, channel=Channel.PUSH)


def carry_subscriptions(*, member: User, former_key: str, **_signal: object) -> None:
    """Keep the notifications of a guest who has signed up, and so has a new access key."""
    member.push_subscriptions.filter(access_key=former_key).update(access_key=member.access_key)
    update_has_push(member)


@transaction.atomic
def end_subscription(*, user: User, endpoint: str | None) -> None:
    """Stop the player's push messages to one browser, or with None, to all."""
    lock_user(user)
    for subscription in user.push_subscriptions.all():
        if endpoint in (None, subscription.endpoint):
            subscription.delete()
    update_has_push(user)


def recount_push() -> None:
    """Bring everyone's `has_push` in step with the site's key, which changes with SECRET_KEY."""
    has_a_browser = Exists(usable_subscriptions().filter(user=OuterRef("pk")))
    User.objects.filter(~has_a_browser, has_push=True).update(has_push=False)
    User.objects.filter(has_a_browser, has_push=False).update(has_push=True)


def owe_waiting_turns(*, user: User, channel: Channel) -> None:
    """Turns that began before the player had this channel get their reminder by it.

    A chat may be linked on another device, so it is also told of a turn that they know nothing of.
    """
    now = timezone.now()
    for seat in user.seats.filter(index=F("game__to_move")).select_related("game"):
        game = seat.game
        of_turn = seat.notices.filter(turn=game.turn).exclude(state=NoticeState.UNWANTED)
        kinds = [NoticeKind.REMINDER] if timing.has_reminders(game) else []
        known = of_turn.filter(kind=NoticeKind.TURN, state__in=[NoticeState.SENT, NoticeState.DROPPED])
        if channel == Channel.CHAT and not known.exists():
            kinds.append(NoticeKind.TURN)
        for kind in kinds:
            if not of_turn.filter(kind=kind, channel=channel).exists():
                Notice.objects.bulk_create(
                    draft for draft in drafts(game, seat, kind, now) if draft.channel == channel
                )
