"""What one player does costs SQLite the same however many games others have.

SQLite keeps no statistics unless asked, so it can take an index on a state for a narrow one.
"""

from collections import Counter
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection
from django.db.models import F
from django.test import Client

from accounts.models import SiteSettings
from benchmarks.games import store_crowd
from games import tasks
from games.models import Game, Status
from tests.support.api import Program
from tests.support.games import WON, current, make_member, play_to_end, run_sweep, start_game

__test__ = connection.vendor == "sqlite"
CROWD = 900


@contextmanager
def most_steps():
    """The most instructions of SQLite's machine that any one run of each statement took."""
    runs = []

    def note(execute, sql, *details):
        runs.append([sql, 0])
        return execute(sql, *details)

    def step():
        if runs:
            runs[-1][1] += 50

    most = Counter()
    connection.connection.set_progress_handler(step, 50)
    try:
        with connection.execute_wrapper(note):
            yield most
    finally:
        connection.connection.set_progress_handler(None, 0)
    for sql, steps in runs:
        most[sql] = max(most[sql], steps)


def a_players_day(tag):
    ani, ben = make_member(f"Ani{tag}"), make_member(f"Ben{tag}")
    page, program = Client(), Program(ani)
    page.force_login(ani)
    game = start_game(ani, ben)
    Program(ben).post(f"/invites/{program.create(seats=2)['invite']}")
    for action, fields in ("seen", {"turn": 1}), ("play", {"do": "skip", "version": 0}):
        assert page.post(f"/games/{game.id}/{action}/", fields).status_code in (204, 302)
    tasks.sweep_notices()
    tasks.sweep_pushes()
    Game.objects.filter(pk=game.id).update(due_at=F("due_at") - timedelta(days=2))
    run_sweep()
    assert current(game).seats[1].misses == 1
    play_to_end(game)
    table = f"/games/{game.id}/"
    for path in (
        "/",
        "/games/",
        "/next/",
        "/new/",
        "/open/",
        "/record/",
        table,
        f"{table}replay/",
    ):
        assert page.get(path, follow=True).status_code == 200
    for status in Status:
        assert program.get(f"/games?status={status}").status_code == 200


def test_no_query_grows_with_other_peoples_games(db, settings, mailoutbox):
    settings.TRASHED_MAIL_DELAY = 0
    SiteSettings.objects.create(pk=1, open_tables=True)
    with most_steps() as alone:
        a_players_day(1)
    crowd = store_crowd(CROWD)
    Game.objects.filter(pk__in=crowd[0::3]).update(status=Status.WAITING, started_at=None, to_move=None)
    Game.objects.filter(pk__in=crowd[1::3]).update(**WON)
    with most_steps() as in_a_crowd:
        a_players_day(2)
    assert mailoutbox
    assert in_a_crowd
    assert [sql for sql, steps in in_a_crowd.items() if steps > alone[sql] + CROWD] == []
