"""The same table again, with the seats moved on by one."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models.user import User, lock_all
from games.errors import Forbidden, Refused
from games.models import BotLevel, Game, Seat, Status
from games.queries.access import Visit, Visitor, game_by_id, visit
from games.queries.table import Table
from games.queries.together import people_at

from . import invitations, lobby, seating
from .transaction import changing


def rematch(*, game_id: str, user: User, cut: str = "", sharper: bool = False) -> Visit:
    """Ask for the next game. The first to ask makes the table, and whoever asks after them joins it.

    With `sharper`, Sharp bots take the seats of Easy ones.
    """
    with transaction.atomic():
        # All of its players, as two may ask at once from different games. Seats can change hands until then.
        lock_all(User.objects.filter(pk__in=game_by_id(game_id).seats.values("user")))
        old, viewer = visit(game_id, Visitor(user.pk))
        if not viewer.own_seats:
            raise Forbidden(_("Only someone who played this game can ask for a rematch."))
        if old.status != Status.FINISHED or old.is_cancelled:
            raise Refused(_("A rematch can be played once this game is over."))
        game = _rematch_under_way(old, user, sharper=sharper)
        is_new = game is None
        if game is None:
            # A rematch that is over, or has begun without them, makes way for the new one.
            Game.objects.filter(rematch_of=old.id).update(rematch_of=None)
            game = Game.objects.create(rematch_of_id=old.id, **_settings(old, user))
            _lay_table(game, user, cut, sharper=sharper)
        joined = lobby.join(invite=game.invite, user=user, cut=cut, saw_commitment=False)
    if is_new:
        with changing(old.id) as change:
            change.shows = True
    return joined


def _rematch_under_way(old: Table, user: User, *, sharper: bool) -> Game | None:
    """This game's rematch, or else that of another such game between the same people."""
    theirs, own = user.seats.values("game"), Q(rematch_of=old.id)
    begun = Q(status=Status.PLAYING, pk__in=theirs) & (own | Q(started_at__gte=old.finished_at))
    games = Game.objects.filter(Q(status=Status.WAITING) | begun, rematch_of__in=theirs, club=old.club_id)
    if sharper:
        games = games.exclude(status=Status.PLAYING, seats__bot=BotLevel.EASY)
    if (game := games.filter(own).first()) or len({seat.user_id for seat in old.seats} - {None}) == 1:
        return game
    for game in games.order_by("created_at").prefetch_related("rematch_of__seats"):
        is_alike = (game.house_rules, game.turn_seconds) == (old.rules, old.turn_seconds)
        if is_alike and game.rematch_of and people_at(game.rematch_of.seats.all()) == people_at(old.seats):
            return game
    return None


def _settings(old: Table, user: User) -> dict[str, object]:
    return {
        # A club's tables stay under the eye of its host.
        "host_id": old.host_id if old.club_id else user.pk,
        "club_id": old.club_id,
        "seat_count": old.seat_count,
        "rules": old.rules.to_json(),
        "turn_seconds": old.turn_seconds,
        "on_timeout": old.on_timeout,
        "play_ahead": old.play_ahead,
        "play_ahead_chosen": True,
    }


def _lay_table(game: Game, user: User, cut: str, *, sharper: bool) -> None:
    seating.check_room_for_another_game(user)
    with changing(game.id) as change:
        seating.sit_person(change, Seat(user=user, name=user.name, cut=cut))
        for seat in seating.seats_moved_on(game):
            if seat.bot:
                seat.bot = BotLevel.SHARP if sharper else seat.bot
                seating.sit(change, seat)
            elif seat.user and seat.user.is_active:
                invitations.ask(change, user, seat.user)
        seating.deal_if_full(change)
