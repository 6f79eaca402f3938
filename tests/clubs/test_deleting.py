from contextlib import suppress
from itertools import count

import pytest
from django.conf import settings

from accounts.models import User
from accounts.sign_in_links import personal_link
from games.actions import lobby, people
from games.clubs import tasks
from games.clubs.actions import erasing
from games.models import Club, Game, Seat
from tests.clubs.steps import deal, games_of, new_club, pupil, send, share, who_comes_in_with, win
from tests.lobby.steps import browser, names_at, press, told
from trashed_site.backup.automatic import KINDS


class Killed(Exception):
    pass


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def test_deleting_a_club_deletes_its_childrens_names(ani, transactional_db):
    club = new_club(ani, deal=True)
    browser(pupil("A")).post("/play/")
    assert "Tick the box" in told(send(club, "club_delete"))
    assert "The club is deleted" in told(send(club, "club_delete", sure="on"))
    assert (list(User.objects.all()), Club.objects.count(), Seat.objects.count()) == ([ani], 0, 0)


def test_a_deleted_hosts_club_goes_to_a_helper_or_else_with_them(ani, ben, committing):
    shared, _alone = new_club(ani, "AB", deal=True), new_club(ani, "CD", deal=True)
    share(shared, ben)
    cards = [personal_link(pupil(name)) for name in "AC"]
    assert "A club with no helper is deleted" in browser(ani).get("/settings/delete/").text
    with committing():
        people.delete_account(user=ani)
    game = Game.objects.get()
    assert (Club.objects.get().host, game.host, game.status) == (ben, ben, "playing")
    assert [who_comes_in_with(card) for card in cards] == [pupil("A"), None]


def test_a_game_that_a_helper_played_in_stays_without_the_childs_name(ani, ben, committing):
    club = new_club(ani, "AB", deal=True)
    share(club, ben)
    [old] = games_of(club)
    win(old, "A")
    press(browser(pupil("A")), "rematch", old)
    old.rematch.invitations.all().delete()
    lobby.join(invite=old.rematch.invite, user=ben)
    with committing():
        send(club, "club_delete", sure="on")
    assert sorted(names_at(Game.objects.get())) == ["", "Ben"]


def test_a_deletion_that_dies_at_any_step_lets_nobody_in_and_is_finished_later(ani, ben, monkeypatch):
    def dying_steps(club_id):
        """Each run gets one step further than the last, and dies inside the next."""
        steps = real_steps(club_id)
        yield next(steps)
        for step in steps:
            yield lambda step=step: (step(), die())

    def die():
        raise Killed

    club, real_steps = new_club(ani, seats=2), erasing._steps
    share(club, ben)
    club.refresh_from_db()
    deal(club), deal(club)
    child = pupil("D")
    tablet = browser(child)
    monkeypatch.setattr(erasing, "_steps", dying_steps)
    monkeypatch.setattr(erasing, "GAMES_IN_A_BATCH", 2)
    assert "gone in a few minutes" in told(send(club, "club_delete", sure="on"))
    for runs in count():
        assert who_comes_in_with(personal_link(child)) is None
        assert browser().post("/card/", {"code": child.card_code}).status_code == 410
        assert tablet.get("/games/").status_code != 200
        for member in ani, ben:
            assert browser(member).get(f"/clubs/{club.id}/cards/").status_code == 404
        assert browser(ben).post(f"/link/club/{club.co_host_key}/").status_code == 404
        if not Club.objects.exists() or runs > 20:
            break
        with suppress(Killed):
            tasks.erase_closed_clubs()
    assert runs == 2 + 4 + 2 + 1  # Games to end, pupils, batches of games, and the club.
    assert (set(User.objects.all()), Game.objects.count()) == ({ani, ben}, 0)
    assert tasks.erase_closed_clubs.name in [
        entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()
    ]


def test_long_games_make_smaller_batches():
    games = [("a", 4000), ("b", 4000), ("c", 20_000), *((str(number), 10) for number in range(30))]
    assert [len(batch) for batch in erasing._batches(games)] == [2, 1, 25, 5]


@pytest.mark.parametrize("page", ["/clubs/{}/settings/", "/clubs/{}/players/", "/settings/delete/"])
def test_each_box_that_deletes_names_says_when_the_backups_lose_them(ani, page):
    text = browser(ani).get(page.format(new_club(ani).id)).text
    assert f"backups lose a deleted name once the site has run on {KINDS['daily'][1]} more days" in text
