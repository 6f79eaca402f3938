"""A seat pass lets its holder see one table and move in one player's seats, without signing in."""

from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import User
from accounts.signed_links import Link
from games.models import Seat

MAILED_PASS_LASTS = timedelta(days=14)
# On a device where someone else is signed in, and who may well be an opponent.
BORROWED_PASS_LASTS = timedelta(minutes=30)


def seat_pass(seat: Seat, lasts: timedelta = MAILED_PASS_LASTS) -> str:
    assert seat.user
    expires = int((timezone.now() + lasts).timestamp())
    text = _signed_text(seat, expires, seat.user.access_key, seat.user.mail_to)
    return f"{seat.pk}-{expires}-{Link.SEAT_PASS.sign(text)}"


def opens(token: str, seat: Seat, now: datetime) -> bool:
    return not seat.resigned and was_given_to(seat.user, token, seat, now)


def was_given_to(user: User | None, token: str, seat: Seat, now: datetime) -> bool:
    """Whether it is this player's pass for the seat, and neither expired nor revoked."""
    seat_id, expires = _fields(token)
    if not (seat_id == seat.pk and expires > now.timestamp() and user and user.is_active):
        return False
    texts = (
        _signed_text(seat, expires, key, user.mail_to) for key in (user.access_key, user.guest_key) if key
    )
    return any(Link.SEAT_PASS.accepts(token.rpartition("-")[2], text) for text in texts)


def seat_named_by(token: str) -> Seat | None:
    """The seat that a pass claims to be for. Only `opens` says whether that is true."""
    return Seat.objects.select_related("user", "game").filter(pk=_fields(token)[0]).first()


def replaces(token: str, older: str) -> bool:
    """Whether a browser that is given `token` has no more need of `older`."""
    (seat_id, expires), (older_seat_id, older_expires) = _fields(token), _fields(older)
    return token == older or (0 < seat_id == older_seat_id and expires >= older_expires)


def _signed_text(seat: Seat, expires: int, access_key: str, address: str) -> str:
    """A new access key or a new address revokes every pass."""
    return f"{seat.pk}-{expires}-{seat.game_id}-{access_key}-{address}"


def _fields(token: str) -> tuple[int, int]:
    match token.split("-"):
        case [seat_id, expires, _] if all(part.isdecimal() and len(part) < 18 for part in (seat_id, expires)):
            return int(seat_id), int(expires)
    return 0, 0
