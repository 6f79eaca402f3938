"""The one way to change a game: lock, act, let bots answer, save with the notices owed, then publish."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games import publishing
from games.errors import Damaged, Stale
from games.models import Game, Move, Status
from games.notices.owed import write_notices
from games.queries.access import game_by_id
from games.queries.table import seats_of

from . import clock
from .change import Change
from .offers import offer_reminders

Values = dict[str, Any]


@contextmanager
def changing(game_id: str) -> Iterator[Change]:
    """Lock a game for the block, then save and publish what it changed.

    If the block raises or changes nothing, nothing is written.
    """
    with transaction.atomic():
        game = game_by_id(game_id, lock=True)
        change = Change(game, seats_of(game), timezone.now())
        state, before = change.state, _values(game)
        seats_before = {seat.pk: _values(seat) for seat in change.seats}
        users = {seat.user_id for seat in change.seats}

        yield change

        change.let_programs_answer()
        _wind_clock(change, before)
        offer_reminders(game, change.seats)
        seats_changed = [_save(seat, seats_before.get(seat.pk, {})) for seat in change.seats]
        if not (change.shows or change.touched or any(seats_changed) or _changed(game, before)):
            return
        if change.state and change.state is not state:
            game.state = change.state.to_json()
        game.revision += 1
        game.changed_at = change.now
        _save(game, before)
        Move.objects.bulk_create(change.moves)
        write_notices(game, change.seats, change.news, change.now)
        users |= {game.host_id, *(seat.user_id for seat in change.seats)}
        transaction.on_commit(lambda: publishing.publish(game.id, filter(None, users)), robust=True)


def change_each(games: models.QuerySet[Game], act: Callable[[Change], None]) -> None:
    """Change games in id order, and redraw their pages. A damaged one is passed over, to lock nobody in."""
    for game_id in list(games.order_by("id").values_list("id", flat=True)):
        with suppress(Damaged), changing(game_id) as change:
            act(change)
            change.shows = True


def lock_user(*users: User) -> None:
    """Lock and reload users. Whoever needs games too locks these first, then the games in id order."""
    try:
        for user in sorted(users, key=lambda user: user.pk):
            user.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
    except User.DoesNotExist:
        raise Stale(_("That player has just left this site, so nothing has changed.")) from None


def _wind_clock(change: Change, before: Values) -> None:
    game, news = change.game, change.news
    if game.status == Status.FINISHED:
        return
    new_turn = (game.turn, game.asleep) != (before["turn"], before["asleep"])
    if new_turn:
        game.overdue_since = None
    if new_turn or (change.touched and not game.is_timed):
        clock.restart(game, change.seats, change.now)
    news.turn_began = new_turn and not game.asleep
    news.clock_moved = game.due_at != before["due_at"]


def _values(row: models.Model) -> Values:
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def _changed(row: models.Model, before: Values) -> list[str]:
    return [name for name, value in before.items() if getattr(row, name) != value]


def _save(row: models.Model, before: Values) -> bool:
    if row.pk is None:
        row.save()
        return True
    fields = _changed(row, before)
    if fields:
        row.save(update_fields=fields)
    return bool(fields)
