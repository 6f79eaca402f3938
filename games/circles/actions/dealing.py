"""Dealing a circle's games: the first ones, each morning's, and the next for whoever cannot wait."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.db.models import Count, Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models.user import User, lock_all
from games.actions import seating
from games.actions.transaction import changing
from games.circles.queries.circles import circle_by_id, no_such_circle
from games.engine.rules import Rules
from games.errors import Forbidden, Refused
from games.models import Circle, Game, Member, Pairing, Seat, Status
from games.models.notice import NoticeKind
from games.queries.access import Visitor, visit
from games.queries.circles import can_play, is_asleep

from . import calendar
from .locking import changing_circle
from .partners import MOST_GAMES, Past, Player, pair_up
from .results import rest_the_missing, silent_seats

HOLDS_ITS_PLAYERS_FOR = timedelta(days=7)


@contextmanager
def dealing(circle_id: str) -> Iterator[Circle]:
    """Lock a circle's players as well, so that none starts a vacation or another game meanwhile."""
    with transaction.atomic():
        lock_all(User.objects.filter(pk__in=circle_by_id(circle_id).members.present().values("user")))
        with changing_circle(circle_id) as circle:
            yield circle


def deal_first_games(*, circle_id: str, by: User) -> None:
    """From then on the circle deals by itself, so a second press does nothing."""
    with dealing(circle_id) as circle:
        me, now = circle.members.adults().filter(user=by).first(), timezone.now()
        if me is None:
            raise no_such_circle()
        if not me.is_organiser or me.is_provisional:
            raise Forbidden(_("Only the organiser can do that."))
        if circle.deals_at:
            return
        if circle.paused:
            raise Refused(_("This circle is paused, so it deals no games."))
        if not deal(circle, now):
            raise Refused(_("A game needs at least two players."))
        circle.deals_at = calendar.next_morning(circle, now)


def next_game(*, game_id: str, user: User) -> str:
    """Deal now, as in the morning, and return the id of the game for the player to go to.

    Whoever has been dealt one since this game ended goes there, so any number of presses make one deal.
    """
    table, viewer = visit(game_id, Visitor(user.pk))
    pairing = Pairing.objects.filter(game=table.id).first()
    if pairing is None or not viewer.own_seats:
        raise Forbidden(_("Only someone who played this game for a circle can ask for the next."))
    if table.finished_at is None:
        raise Refused(_("The next game can be dealt once this one is over."))
    with dealing(pairing.circle_id) as circle:
        played = [pairing.member_ids[index] for index in viewer.own_seats]
        mine = list(circle.members.present().filter(pk__in=played, user=user))
        if not mine:
            raise Forbidden(_("You are no longer in this circle."))
        games = circle.pairings.filter(Q(first__in=mine) | Q(second__in=mine)).order_by("-pk")
        since = games.filter(pk__gt=pairing.pk, game__started_at__gte=table.finished_at)
        if not (since.exists() or circle.paused):
            deal(circle, timezone.now())
        going = games.filter(month=None, game__status=Status.PLAYING)
        # A parent and their own child are each dealt one, and the parent's comes first.
        adults = [member for member in mine if not member.is_child]
        own = going.filter(Q(first__in=adults) | Q(second__in=adults))
        if found := (since & own).first() or (since & going).first() or since.first():
            return found.game_id
        reason = _why_no_game(circle, mine[0].pk, has_a_game=going.exists())
    raise Refused(reason)  # After the block, which keeps what was dealt to others.


def deal(circle: Circle, now: datetime) -> int:
    """Deal to everyone who is free, inside `dealing`. Returns the number of games."""
    calendar.catch_up(circle, now)
    going = list(circle.pairings.filter(month=None).select_related("game").defer("game__state"))
    fresh = [pairing for pairing in going if _is_fresh(pairing.game, now)]
    rest_the_missing(pairing for pairing in going if pairing not in fresh)
    members = {one.pk: one for one in circle.members.present().select_related("user") if can_play(one, now)}
    players = _players(list(members.values()), going, fresh)
    if len(players) < 2 or not any(player.is_free for player in players):
        return 0
    tables = pair_up(players, _past(circle, going), Random(f"{circle.pk} {circle.revision}"))
    for first, second in tables:
        _deal_game(circle, members[first], members[second])
    return len(tables)


def _is_fresh(game: Game, now: datetime) -> bool:
    """One that began far in the future was dated by a wrong clock, and must not hold anyone until then."""
    return abs(now - (game.started_at or now)) < HOLDS_ITS_PLAYERS_FOR


def _players(members: Sequence[Member], going: list[Pairing], fresh: list[Pairing]) -> list[Player]:
    games = Counter(pk for pairing in going for pk in pairing.member_ids)
    busy = {pk for pairing in fresh for pk in pairing.member_ids}
    # These will rest unless they turn up, so nobody is given a second game with them.
    silent = {
        (pairing.member_ids[index], missed_at)
        for pairing in fresh
        for index, missed_at in silent_seats(pairing).items()
    }
    room = {member.user_id: seating.room_for_games(member.user) for member in members if member.user}
    players = []
    for member in members:
        if any(pk == member.pk and (member.back_at is None or member.back_at < at) for pk, at in silent):
            continue
        share = min(room[member.user_id], MOST_GAMES)  # A parent's limit counts the children's games too.
        room[member.user_id] -= share
        players.append(Player(member.pk, member.pk not in busy, games[member.pk], share))
    return players


def _past(circle: Circle, going: list[Pairing]) -> Past:
    past = Past(unfinished={frozenset(pairing.member_ids) for pairing in going})
    tables = circle.pairings.values_list("first", "second").annotate(games=Count("pk"), last=Max("pk"))
    for first, second, games, _last in tables.order_by("last"):
        past.tables[first, second] = games
        past.last_partner |= {first: second, second: first}
    return past


def _deal_game(circle: Circle, first: Member, second: Member) -> None:
    """It has no host, so that neither player has any power over the other."""
    game = Game.objects.create(
        seat_count=2,
        rules=Rules.from_json(circle.rules).to_json(),
        turn_seconds=circle.turn_seconds,
        play_ahead=circle.play_ahead and first.user_id != second.user_id,  # On one device, nobody waits.
        play_ahead_chosen=True,
    )
    circle.pairings.create(game=game, first=first, second=second)
    with changing(game.id) as change:
        for member in (first, second):
            seat = Seat(user=member.user, name=member.name, handover_id=member.handover_id)
            seat.is_companion, seat.face = member.is_child, member.child_face
            seating.sit(change, seat)
        change.deal()
    game.notices.exclude(kind=NoticeKind.REMINDER).update(dealt_by=circle)


def _why_no_game(circle: Circle, member_id: int, *, has_a_game: bool) -> str:
    members, now = list(circle.members.present().select_related("user")), timezone.now()
    me = next(member for member in members if member.pk == member_id)
    if circle.paused:
        return _("This circle is paused, so it deals no games.")
    if not can_play(me, now):
        return _("No game is dealt to a player who rests, sits out or is on vacation.")
    if has_a_game:
        return _("You have a game going in this circle. Finish that one first.")
    if me.user and not seating.room_for_games(me.user):
        return seating.too_many_games()
    if is_asleep(members, now):
        return _("Nobody else can play just now. The circle deals again once somebody is back.")
    return _("Everyone else is busy just now. The circle tries again each morning.")
