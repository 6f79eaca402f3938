"""A guest asks for their seat back, and the host's yes gives their browser a pass to that seat alone."""

from datetime import timedelta

from django.utils.translation import gettext as _

from games.errors import NotFound, Refused
from games.models import Seat, SeatRequest
from games.models.notice import Notice, NoticeKind
from games.notices.owed import drafts, one_a_user
from games.queries.access import Visitor
from games.queries.hosting import check_host
from games.queries.passes import seat_pass
from games.queries.seat_requests import seats_to_ask_for

from .change import Change
from .lobby import game_of_invite
from .transaction import changing

PASS_LASTS = timedelta(days=5 * 365)  # A pass ends with its game in any case.
MOST_UNANSWERED = 3


def ask_for_seat(*, invite: str, seat_id: int, key: str) -> None:
    """Whoever holds `key` gets the answer."""
    with changing(game_of_invite(invite).id) as change:
        seat = next((seat for seat in seats_to_ask_for(change.table()) if seat.id == seat_id), None)
        if seat is None:
            raise NotFound(_("That seat can’t be asked for."))
        if SeatRequest.objects.filter(key=key).exists():
            return
        if SeatRequest.objects.filter(seat_id=seat.id, answered=False).count() >= MOST_UNANSWERED:
            raise Refused(_("The host has been asked about this seat already. Please talk to them."))
        SeatRequest.objects.create(seat_id=seat.id, key=key)
        if not seat.asked_back:
            _tell_host(change)
        change.seats[seat.index].asked_back = change.shows = True


def answer(*, game_id: str, visitor: Visitor, request_id: int, approve: bool) -> None:
    with changing(game_id) as change:
        check_host(change.viewer(visitor))
        asked = SeatRequest.objects.filter(pk=request_id, seat__game=change.game, answered=False).first()
        if asked:
            _close(asked, change.seats[asked.seat.index], approve)
            change.shows = True


def _tell_host(change: Change) -> None:
    """The game may be waiting for the very seat that was lost, and then nothing else brings the host back."""
    for host in one_a_user(seat for seat in change.seats if seat.user_id == change.game.host_id):
        Notice.objects.bulk_create(drafts(change.game, host, NoticeKind.SEAT_ASKED, change.now))


def _close(asked: SeatRequest, seat: Seat, approve: bool) -> None:
    asked.answered = True
    if approve and seat.user:
        asked.granted_pass = seat_pass(seat, PASS_LASTS)
    asked.save(update_fields=["answered", "granted_pass"])
    seat.asked_back = seat.requests.filter(answered=False).exists()
