"""Games to measure on: seeded ones, long ones, and crowds of copies."""

from datetime import timedelta

from django.db import connection, transaction
from django.db.models import OuterRef
from django.utils import timezone

from accounts.models import User
from games.actions.transaction import changing
from games.circles.actions.results import book_results
from games.clubs.actions.rounds import deal_round
from games.engine.moves import Discard, Draw
from games.models import By, ClubTable, Game, Move, Seat
from games.models.notice import Notice, NoticeKind, NoticeState
from tests.support.games import play_to_end, start_game

from .site import new_players

FIRST_COPIED_ID = 10_000_000
YEAR = timedelta(days=365)
GAMES_A_USER = 5
COPY_ID = "printf('%%010x', n * 2654435761 %% (1 << 40))"  # Scattered like real ids, and never the same.


def deal(players, seed, *, moves=0, **setup):
    """The id of a game in which the players have only drawn and discarded, for `moves` moves or one more.

    Keen players finish even a marathon in about 1,000.
    """
    game_id = start_game(*(player.user for player in players), seed=seed, **setup).id
    with changing(game_id) as change:
        while change.game.version < moves or change.state.hand:
            change.play(Discard() if change.state.hand else Draw(), By.PLAYER)
        for seat in change.seats:
            seat.recap_from = change.game.version
    return game_id


@transaction.atomic
def store_crowd(count, *, players=None):
    """Copies of a two-player game some ten moves in, its turn announced and its reminder waiting.

    They belong to `players`, or else to a crowd of copied users. Returns their ids.
    """
    original = deal(players or new_players("Cleo", "Dev"), seed=0, moves=10)
    Notice.objects.filter(game=original).exclude(kind=NoticeKind.REMINDER).update(
        state=NoticeState.SENT, closed_at=timezone.now()
    )
    host, owners = Game.objects.get(pk=original).host_id, {}
    if not players:
        users = max(2 * count // GAMES_A_USER, 2)
        _copy(User, "id", host, range(users), id=f"{FIRST_COPIED_ID} + n", email="n || '@example.com'")
        owners = {"user_id": f'{FIRST_COPIED_ID} + (2 * n + "index") %% {users}'}
        host = f"{FIRST_COPIED_ID} + (2 * n + 1) %% {users}"
    return _copy_game(original, count, host, **owners)


@transaction.atomic
def store_history(count, players):
    """Copies of a whole two-player game, finished."""
    original = play_to_end(start_game(*(player.user for player in players)))
    Notice.objects.filter(game=original.id).delete()
    _copy_game(original.id, count, original.host_id)


@transaction.atomic
def store_rounds(club, count, *, tables=25):
    """Copies of a whole game of a club's first two pupils, as the tables of earlier rounds."""
    pupils = club.players.order_by("pk")[:2]
    deal_round(club_id=club.id, by=club.host, number=1, present={pupil.pk for pupil in pupils})
    original = play_to_end(club.games.get())
    Notice.objects.filter(game=original.id).delete()
    everyone = f'{pupils[0].pk} + (2 * n + "index") %% {club.players.count()}'
    copies = _copy_game(original.id, count - 1, club.host_id, user_id=everyone)
    for number, first in enumerate(range(0, len(copies), tables), 2):
        dealt = club.rounds.create(number=number)
        places = enumerate(copies[first : first + tables], 1)
        ClubTable.objects.bulk_create(ClubTable(round=dealt, number=at, game_id=game) for at, game in places)
    Seat.objects.filter(game__club=club).update(name=User.objects.filter(pk=OuterRef("user")).values("name"))


@transaction.atomic
def store_circle_years(circle, years, *, games):
    """Copies of a whole game, as those of a circle of six, spread over the years until now and booked."""
    members = {member.user_id: member for member in circle.members.select_related("user")}
    original = play_to_end(start_game(*(member.user for member in list(members.values())[:2])))
    Notice.objects.filter(game=original.id).delete()
    in_turn = f'{min(members)} + (n + "index" * (1 + n / 6 %% 5)) %% 6'
    copies = _copy_game(original.id, games, "NULL", user_id=in_turn)
    for left, game_id in zip(range(games, 0, -1), copies, strict=True):
        Game.objects.filter(pk=game_id).update(finished_at=timezone.now() - years * YEAR * left / games)
        seats = Seat.objects.filter(game=game_id).values_list("user", flat=True)
        first, second = (members[user_id] for user_id in seats)
        circle.pairings.create(game_id=game_id, first=first, second=second)
    book_results(circle)


def _copy_game(original, count, host, **owners):
    """Returns the ids of the copies. `host` and `owners` are SQL, as for `_copy`."""
    copies = Game.objects.filter(seats__id__gte=FIRST_COPIED_ID, seats__index=0).order_by("seats__id")
    first = copies.count()
    numbers, seat_id = range(first, first + count), f"{FIRST_COPIED_ID} + 2 * n + {{}} %% 2"
    _copy(Game, "id", original, numbers, id=COPY_ID, invite=COPY_ID, host_id=str(host))
    _copy(Seat, "game_id", original, numbers, id=seat_id.format("id"), game_id=COPY_ID, **owners)
    _copy(Move, "game_id", original, numbers, id="NULL", game_id=COPY_ID)
    _copy(Notice, "game_id", original, numbers, id="NULL", game_id=COPY_ID, seat_id=seat_id.format("seat_id"))
    return list(copies.values_list("id", flat=True)[first:])


def _copy(model, column, value, numbers, **changed):
    """Copy the rows that have `value` in `column`. In the SQL of `changed`, n is the number of the copy."""
    table, columns = model._meta.db_table, [field.column for field in model._meta.concrete_fields]
    names = ", ".join(f'"{name}"' for name in columns)
    values = ", ".join(changed.get(name, f'"{name}"') for name in columns)
    with connection.cursor() as cursor:
        cursor.execute(
            "WITH RECURSIVE copies(n) AS (SELECT %s UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < %s), "
            f"originals AS MATERIALIZED (SELECT * FROM {table} WHERE {column} = %s) "
            f"INSERT INTO {table} ({names}) SELECT {values} FROM copies CROSS JOIN originals",
            [numbers.start, numbers.stop, value],
        )
