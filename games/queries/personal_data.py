"""What "Download my data" holds. Fields are named one by one, so no hidden card or key can slip in."""

from collections import defaultdict
from collections.abc import Iterator

from django.conf import settings
from django.db.models import F
from django.urls import reverse

from accounts.models import User
from games.models import Invitation, Move, Seat

ACCOUNT_FIELDS = (
    *("name", "face", "email", "is_guest", "date_joined", "last_login", "language", "time_zone"),
    *("mail_to", "mail_mode", "digest_hour", "quiet_from", "quiet_until", "has_push", "has_chat", "chat_app"),
    *("straight_to_choices", "bot_level"),
)
SEATS_AT_A_TIME = 10


def account_data(user: User) -> dict[str, object]:
    """All but the seats."""
    return {
        "account": {field: getattr(user, field) for field in ACCOUNT_FIELDS},
        "api_tokens": list(user.api_tokens.values("label", "created_at")),
        "vacations": list(user.vacations.values("starts_at", "ends_at")),
        "invitations_sent": list(
            Invitation.objects.filter(sender=user).exclude(address="").values("address", "created_at")
        ),
    }


def seats_data(user: User) -> Iterator[dict[str, object]]:
    """Each of a user's seats with its moves. They are read a few at a time, as there may be thousands."""
    ids = list(user.seats.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), SEATS_AT_A_TIME):
        yield from _with_moves(ids[start : start + SEATS_AT_A_TIME])


def _with_moves(seat_ids: list[int]) -> list[dict[str, object]]:
    seats = Seat.objects.filter(pk__in=seat_ids).select_related("game", "user")
    seats = seats.defer("game__state", "game__secret")
    moves = defaultdict(list)
    own_moves = Move.objects.filter(game__seats__in=seat_ids, seat=F("game__seats__index")).order_by("number")
    for move in own_moves.values("game_id", "seat", "number", "move", "by", "at"):
        moves[move["game_id"], move["seat"]].append(
            {"number": move["number"], "move": move["move"], "by": move["by"], "at": move["at"]}
        )
    return [
        {
            "game": f"{settings.SITE_URL}{reverse('table', args=[seat.game_id])}",
            "created_at": seat.game.created_at,
            "status": seat.game.status,
            "rules": seat.game.rules,
            "winner": seat.game.winner,
            "seat": seat.index,
            "name": seat.name,
            "face": seat.shown_face,
            "cut": seat.cut,
            "resigned": seat.resigned,
            "moves": moves[seat.game_id, seat.index],
        }
        for seat in seats.order_by("pk")
    ]
