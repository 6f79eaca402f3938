"""The signed links of notices. Opening one changes nothing: each leads to a button."""

from datetime import timedelta
from urllib.parse import urlencode

from django.conf import settings
from django.core import signing
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.languages import with_language
from accounts.models import User
from accounts.sign_in_links import one_time_link
from accounts.signed_links import trimmed
from accounts.site_time import link_time
from games.models import Invitation
from games.models.notice import Channel, NoInvitations, Notice, NoticeKind
from games.queries.passes import seat_pass

CONFIRMATION_LASTS = timedelta(days=3)


class LinkTimeSigner(signing.TimestampSigner):
    """Dates what it signs by the time that stands still while the site is down."""

    def timestamp(self) -> str:
        return signing.b62_encode(int(link_time().timestamp()))


def absolute(route: str, *args: str) -> str:
    return f"{settings.SITE_URL}{reverse(route, args=args)}"


def invite_link(invite: str, language: str | None = None) -> str:
    """With a language, the join page and a chat's preview of it are in that one."""
    return with_language(absolute("join", invite), language)


def button_link(notice: Notice) -> str:
    if notice.invitation:
        return _invitation_link(notice, notice.invitation)
    if notice.kind == NoticeKind.HANDOVER and notice.user:
        return one_time_link(notice.user)  # Signing in undoes the handover.
    if notice.member and notice.kind == NoticeKind.INVITATION:
        return absolute("circle_link", notice.member.circle.invite)
    if notice.member:
        return absolute("circle", notice.topic)
    if notice.seat is None or notice.kind == NoticeKind.SEAT_ASKED:
        return absolute("my_games")  # Answering takes the host's own sign-in.
    return absolute("seat_link", seat_pass(notice.seat, by_chat=notice.channel == Channel.CHAT))


def unsubscribe_link(notice: Notice) -> str:
    """The link that stops a player's mail.

    It never expires, and outlives signing out everywhere, as it can do nothing but stop mail.
    """
    if notice.kind != NoticeKind.INVITATION and (user := notice.user):
        return absolute("unsubscribe", _signer("unsubscribe").sign(f"{user.pk}-{_mailbox(user)}"))
    return absolute(
        "refuse_invitations", _signer("invitations").sign(NoInvitations.digest_of(notice.address))
    )


def user_to_unsubscribe(token: str) -> User | None:
    user_id, _, mailbox = _unsigned("unsubscribe", token).partition("-")
    user = User.objects.filter(pk=user_id).first() if user_id else None
    return user if user and _mailbox(user) == mailbox else None


def digest_to_refuse(token: str) -> str:
    return _unsigned("invitations", token)


def confirmation_link(guest: User, address: str) -> str:
    token = LinkTimeSigner(salt="address").sign_object([guest.pk, address, _stamp(guest)])
    return absolute("confirm_guest_address", token)


def address_to_confirm(token: str) -> tuple[User, str] | None:
    max_age = CONFIRMATION_LASTS + (timezone.now() - link_time())  # Django measures age by the real clock.
    try:
        user_id, address, stamp = signing.loads(trimmed(token), salt="address", max_age=max_age)
    except signing.BadSignature:
        return None
    guest = User.objects.active().filter(pk=user_id, is_guest=True).first()
    # Once one address is confirmed, a link that went to a mistyped one is dead.
    return (guest, address) if guest and (stamp == _stamp(guest) or address == guest.mail_to) else None


def _invitation_link(notice: Notice, invitation: Invitation) -> str:
    """It fills in a known player's name, so that a browser that does not know them asks "Is that you?"."""
    if user := notice.user:
        query = {"lang": user.language, "name": user.name}
    else:
        query = {"lang": invitation.language} if invitation.language else {}
        query["asked"] = str(invitation.pk)
    return f"{invite_link(invitation.game.invite)}?{urlencode(query)}"


def _signer(purpose: str) -> signing.Signer:
    return signing.Signer(salt=purpose, sep="~")


def _unsigned(purpose: str, token: str) -> str:
    try:
        return _signer(purpose).unsign(trimmed(token))
    except signing.BadSignature:
        return ""


def _mailbox(user: User) -> str:
    return salted_hmac("mailbox", user.mail_to).hexdigest()[:8]


def _stamp(guest: User) -> str:
    return salted_hmac("address", f"{guest.access_key}:{guest.mail_to}").hexdigest()[:16]
