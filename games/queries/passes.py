"""A seat pass lets its holder see one table and move in one player's seats, without signing in."""

from datetime import datetime, timedelta
from itertools import product

from django.utils import timezone

from accounts.models import User
from accounts.signed_links import Link
from accounts.site_time import link_time
from games.models import Seat

# Like a turn, this counts only while the site is up. So a pass outlasts its turn on a site that often sleeps.
MAILED_PASS_LASTS = timedelta(days=14)
# On a device where someone else is signed in, and who may well be an opponent. So it goes by the real clock.
BORROWED_PASS_LASTS = timedelta(minutes=30)
BORROWED = "-borrowed"  # Ends the signed text of such a pass.


def seat_pass(seat: Seat, *, by_chat: bool = False) -> str:
    return _token(seat, link_time() + MAILED_PASS_LASTS, by_chat=by_chat)


def borrowed_pass(seat: Seat) -> str:
    return _token(seat, timezone.now() + BORROWED_PASS_LASTS, BORROWED)


def opens(token: str, seat: Seat, now: datetime) -> bool:
    return not seat.resigned and was_given_to(seat.user, token, seat, now)


def was_given_to(user: User | None, token: str, seat: Seat, now: datetime) -> bool:
    """Whether it is this player's pass for the seat, and neither expired nor revoked."""
    seat_id, expires = _fields(token)
    if not (seat_id == seat.pk and user and user.is_active):
        return False
    signature = token.rpartition("-")[2]
    keys = filter(None, (user.access_key, user.guest_key))
    for key, address in product(keys, {user.mail_to, user.chat_address or user.mail_to}):
        text = _signed_text(seat, expires, key, address)
        if Link.SEAT_PASS.accepts(signature, text):
            return expires > link_time().timestamp()
        if Link.SEAT_PASS.accepts(signature, text + BORROWED):
            return expires > now.timestamp()
    return False


def lasts_for_years(token: str, now: datetime) -> bool:
    """Release 0.1.0 gave such a pass to a guest who was let back in."""
    return _fields(token)[1] > (now + MAILED_PASS_LASTS).timestamp()


def seat_named_by(token: str) -> Seat | None:
    """The seat that a pass claims to be for. Only `opens` says whether that is true."""
    return Seat.objects.select_related("user", "game").filter(pk=_fields(token)[0]).first()


def replaces(token: str, older: str) -> bool:
    """Whether a browser that is given `token` has no more need of `older`."""
    (seat_id, expires), (older_seat_id, older_expires) = _fields(token), _fields(older)
    return token == older or (0 < seat_id == older_seat_id and expires >= older_expires)


def _token(seat: Seat, until: datetime, kind: str = "", *, by_chat: bool = False) -> str:
    assert seat.user
    expires = int(until.timestamp())
    address = seat.user.chat_address if by_chat else seat.user.mail_to
    text = _signed_text(seat, expires, seat.user.access_key, address) + kind
    return f"{seat.pk}-{expires}-{Link.SEAT_PASS.sign(text)}"


def _signed_text(seat: Seat, expires: int, access_key: str, address: str) -> str:
    """A new access key revokes every pass, and a new address or chat those that went to the old one."""
    return f"{seat.pk}-{expires}-{seat.game_id}-{access_key}-{address}"


def _fields(token: str) -> tuple[int, int]:
    match token.split("-"):
        case [seat_id, expires, _] if all(part.isdecimal() and len(part) < 18 for part in (seat_id, expires)):
            return int(seat_id), int(expires)
    return 0, 0
