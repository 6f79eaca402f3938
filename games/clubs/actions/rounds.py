"""A meeting: dealing a round, its clocks, latecomers, stand-ins and its end.

Each action names the round or the seat that the host saw, so a second tap changes nothing more.
"""

from collections.abc import Collection, Sequence
from datetime import timedelta
from random import Random

from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import User
from games.actions import clock, seating
from games.actions.change import Change
from games.actions.transaction import change_each, changing
from games.clubs.queries.players import earlier_tables, player_in
from games.engine.rules import SEAT_COUNTS
from games.errors import Forbidden, Invalid, Stale
from games.models import BotLevel, Club, ClubRound, EndedBy, Game, Seat, Status
from games.models.game import GameQuerySet
from games.queries.access import Visitor

from . import mixing
from .locking import running


def deal_round(*, club_id: str, by: User, number: int, present: Collection[int], cut: str = "") -> None:
    """Deal round `number` to the players who are present, and end whatever was still being played."""
    with running(club_id, by) as club:
        if number != club.rounds.count() + 1:
            raise Stale(_("That round has been dealt already. Here it is."))
        players = [player.pk for player in club.players.filter(is_active=True) if player.pk in present]
        if len(players) < SEAT_COUNTS[0]:
            raise Invalid(_("Tick at least two players."))
        abandon_games(club.games.all())
        tables = mixing.mix(players, club.seat_count, earlier_tables(club), Random())
        lay_round(club, tables, cut)


def lay_round(club: Club, tables: Sequence[Sequence[int]], cut: str) -> None:
    holds_clocks = club.turn_seconds is not None
    dealt = club.rounds.create(number=club.rounds.count() + 1, holds_clocks=holds_clocks)
    for number, players in enumerate(tables, 1):
        dealt.tables.create(number=number, game=_deal_table(dealt, players, cut))


def start_clocks(*, club_id: str, by: User, number: int) -> None:
    def start(change: Change) -> None:
        clock.resume(change.game, change.seats, change.now)
        change.news.clock_was_held = True

    with running(club_id, by) as club:
        dealt = _current_round(club, number)
        if dealt.holds_clocks:
            dealt.holds_clocks = False
            dealt.save(update_fields=["holds_clocks"])
            change_each(_games_of(dealt).unfinished(), start)


def end_round(*, club_id: str, by: User, number: int) -> None:
    """Games that are still going end with no winner, and count for nobody."""
    with running(club_id, by) as club:
        abandon_games(_games_of(_current_round(club, number)))


def seat_latecomer(*, club_id: str, by: User, number: int, player_id: int, cut: str = "") -> int:
    """Seat a player in the current round, and return the number of their table.

    Only tables at which nobody has moved are dealt again. Where that is not enough, bots fill a new one.
    """
    with running(club_id, by) as club:
        dealt, player = _current_round(club, number), player_in(club, player_id)
        if seated := dealt.tables.filter(game__seats__user=player).first():
            return seated.number
        abandon_games(club.games.played_by(player.pk))
        numbers = dict(dealt.tables.values_list("game", "number"))
        games = list(Game.objects.filter(pk__in=numbers).select_for_update().order_by("id").with_seats())
        sizes = {numbers[game.id]: game.seat_count for game in games}
        unbegun = {numbers[game.id]: _people_at(game) for game in games if _is_untouched(game)}
        tables = mixing.make_room(player.pk, unbegun, sizes)
        abandon_games(_games_of(dealt).filter(club_table__number__in=tables))
        seats = mixing.fewest_seats(
            (sizes | {table: len(people) for table, people in tables.items()}).values()
        )
        for table, people in tables.items():
            dealt.tables.update_or_create(
                number=table, defaults={"game": _deal_table(dealt, people, cut, seats)}
            )
        return next(table for table, people in tables.items() if player.pk in people)


def set_covered(*, game_id: str, visitor: Visitor, seat_id: int, covered: bool) -> None:
    """Let a bot play for a player, or send it away. As after missed turns, they can take the seat back."""
    with changing(game_id) as change:
        if not (change.viewer(visitor).is_host and change.game.club_id):
            raise Forbidden(_("Only the host can do that."))
        for seat in change.seats:
            if seat.pk == seat_id and seat.is_person and change.mover:
                seat.absent, seat.misses = covered, 0


def abandon_games(games: GameQuerySet) -> None:
    def abandon(change: Change) -> None:
        if change.game.status != Status.FINISHED:  # It may have ended before its lock was taken.
            change.end(EndedBy.ABANDONED)

    change_each(games.unfinished(), abandon)


def _is_untouched(game: Game) -> bool:
    is_covered = any(seat.absent for seat in game.seats.all())
    return game.status == Status.PLAYING and game.version == 0 and not is_covered


def _people_at(game: Game) -> list[int]:
    return [seat.user_id for seat in game.seats.all() if seat.user_id and seat.is_person]


def _deal_table(
    dealt: ClubRound, players: Sequence[int], cut: str, fewest_seats: int = SEAT_COUNTS[0]
) -> Game:
    club, users = dealt.club, User.objects.in_bulk(players)
    # Open pages watch the revision, so those of the players' earlier games now call them to this one.
    club.games.filter(status=Status.FINISHED, seats__user__in=players).update(revision=F("revision") + 1)
    game = Game.objects.create(
        host_id=club.host_id,
        club=club,
        seat_count=max(len(players), fewest_seats),
        rules=club.rules,
        turn_seconds=club.turn_seconds,
        on_timeout=club.on_timeout,
        paused_with=timedelta() if dealt.holds_clocks else None,  # The deal puts a turn's time here.
    )
    with changing(game.id) as change:
        for player in players:
            seating.sit(change, Seat(user=users[player], name=users[player].name, cut=cut))
        for _empty in range(len(players), fewest_seats):
            seating.sit_bot(change, BotLevel.SHARP)
        change.deal()
    return game


def _current_round(club: Club, number: int) -> ClubRound:
    dealt = club.rounds.last()
    if dealt is None or dealt.number != number:
        raise Stale(_("The club has moved on to another round. Nothing has changed."))
    return dealt


def _games_of(dealt: ClubRound) -> GameQuerySet:
    return Game.objects.filter(club_table__round=dealt)
