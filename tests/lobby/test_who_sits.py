"""Who sits down with an invited person, under which name, and at which table."""

import re

import pytest
from django.core import mail
from django.urls import reverse

from accounts.guests import create_guest
from accounts.models import User
from games.actions import handovers, invitations, lobby, play
from games.actions.rematch import rematch
from games.models import Game, Seat
from games.queries.access import Visitor
from games.tasks import sweep_notices
from tests.lobby.steps import browser, invite_url, names_at, press, waiting_table
from tests.support.games import current, start_game
from tests.support.reading import as_read

WITH_KID = "Coming along: Kid."


def played(*players, **setup):
    """A finished game. The last player is its host, and has the companions."""
    return finish(start_game(*players, **setup))


def finish(table):
    for seat in current(table).seats:
        if seat.user_id:
            play.resign(game_id=table.id, visitor=Visitor(seat.user_id), seat=seat.index)
    return current(table)


def page_of(table, user):
    return as_read(browser(user).get(table.get_absolute_url()).text)


def join(table, *users):
    return [lobby.join(invite=table.invite, user=user).table for user in users][-1]


def test_a_child_who_is_asked_to_a_rematch_again_sits_once(ani, ben, cleo):
    table = rematch(game_id=played(ani, cleo, ben, companions=["Kid"]).id, user=ani).table
    assert WITH_KID in page_of(table, ani)
    join(table, ben)
    play.resign(game_id=table.id, visitor=Visitor(ben.pk))
    press(browser(ani), "invite", table, friend=ben.pk)
    assert join(table, ben).status == "waiting"
    assert names_at(join(table, cleo)) == ["Cleo", "Ben", "Kid", "Ani"]


@pytest.mark.parametrize("first", [0, 1])
def test_a_child_who_has_played_on_both_parents_devices_sits_once(ani, ben, cleo, first):
    table, parents = waiting_table(ani, 4), [ben, cleo]
    for parent in parents:
        played(ani, parent, companions=["Kid"])
        press(browser(ani), "invite", table, friend=parent.pk)
    assert page_of(table, ani).count(WITH_KID) == 1
    assert sorted(names_at(join(table, parents[first], parents[1 - first]))) == ["Ani", "Ben", "Cleo", "Kid"]


@pytest.mark.parametrize(
    ("seats", "declines", "comes"), [(3, False, False), (3, True, True), (4, False, True)]
)
def test_an_invitation_names_the_child_who_comes_and_who_takes_nobodys_seat(
    ani, ben, cleo, seats, declines, comes
):
    played(ani, cleo, ben, companions=["Kid"])
    table = waiting_table(ani, seats)
    for friend in (ben, cleo):
        press(browser(ani), "invite", table, friend=friend.pk)
    if declines:
        invitations.decline(game_id=table.id, user=cleo)
    sweep_notices()
    (letter,) = [sent.body for sent in mail.outbox if sent.to == [ben.email] and "invites" in sent.subject]
    pages = [browser(ben).get(path).text for path in ("/games/", invite_url(table))]
    assert [WITH_KID in as_read(text) for text in (letter, page_of(table, ani), *pages)] == [comes] * 4
    assert ("Kid" in names_at(join(table, ben))) is comes
    assert declines or "Cleo" in names_at(join(table, cleo))


@pytest.mark.parametrize("way", ["the mail's link", "her address", "somebody else"])
def test_an_address_is_no_longer_asked_once_its_guest_sits(ani, client, way):
    table = waiting_table(ani, 3)
    press(browser(ani), "invite", table, address="zoe@example.com")
    sweep_notices()
    if way == "the mail's link":
        page = client.get(re.search(rf"{invite_url(table)}\S*", mail.outbox[0].body)[0]).text
        client.post(invite_url(table), {"name": "Zoe", "asked": re.search(r'"asked" value="(\d+)', page)[1]})
    else:
        zoe = create_guest("Zoe")
        User.objects.filter(pk=zoe.pk).update(mail_to="zoe@example.com" if way == "her address" else "")
        join(table, zoe)
    assert names_at(table) == ["Zoe", "Ani"]
    assert ("has been asked" in page_of(table, ani)) is (way == "somebody else")


def test_nor_is_somebody_who_came_to_a_seat_without_joining(ani, ben):
    played(ani, ben)
    table = join(waiting_table(ani, 3), guest := create_guest("Gus"))
    press(browser(ani), "invite", table, friend=ben.pk)
    assert "has been asked" in page_of(table, ani)
    Seat.objects.filter(user=guest).update(user=ben)
    assert "has been asked" not in page_of(table, ani)


@pytest.mark.parametrize("asker", [0, 1])
def test_namesakes_keep_their_names_at_a_rematch(db, asker):
    mias = [create_guest("Mia"), create_guest("Mia")]
    old = played(*mias)
    names = {seat.user_id: seat.name for seat in old.seats}
    table = rematch(game_id=old.id, user=mias[asker]).table
    assert f"{names[mias[1 - asker].pk]} has been asked" in page_of(table, mias[asker])
    assert {seat.user_id: seat.name for seat in join(table, mias[1 - asker]).seats} == names


@pytest.mark.parametrize("chained", [True, False])
def test_a_rematch_of_an_older_game_joins_the_one_that_waits(ani, ben, chained):
    older = played(ani, ben)
    newer = finish(join(rematch(game_id=older.id, user=ani).table, ben)) if chained else played(ben, ani)
    waiting = rematch(game_id=newer.id, user=ani).table
    assert {rematch(game_id=older.id, user=user).table.id for user in (ani, ben, ben)} == {waiting.id}
    assert Game.objects.unfinished().get().status == "playing"
    assert Game.objects.get(pk=newer.id).rematch_of_id == (older.id if chained else None)


def test_other_people_and_games_against_bots_get_a_table_of_their_own(ani, ben, cleo):
    games = [
        played(ani, ben),
        played(ani, cleo),
        played(ani, ben, cleo),
        played(ani, ben, companions=["Kid"]),
    ]
    games += [played(ani, bots=["easy"]) for _ in range(2)]
    assert len({rematch(game_id=game.id, user=ani).table.id for game in games}) == len(games)


def test_nobody_is_offered_to_give_up_a_seat_that_is_provisional(ani):
    mia = create_guest("Mia")
    game, hers, anis = (
        start_game(mia, ani),
        join(waiting_table(mia, 3), ani),
        join(waiting_table(ani, 3), mia),
    )
    pages = [
        reverse("resign", args=[game.id]),
        reverse("cancel_table", args=[hers.id]),
        reverse("free_seat", args=[anis.id], query={"seat": anis.seats[0].id}),
    ]
    assert ["Yes, " in browser(mia).get(page).text for page in pages] == [True] * 3
    phone = browser(handovers.hand_over(lost=mia, approver=ani).taker)
    for page in pages:
        text = phone.get(page).text
        assert ("Yes, " in text, "you can’t give it up" in text) == (False, True)


def test_the_namesake_of_a_child_who_comes_along_is_told_apart(ani, ben):
    old = played(ani, create_guest("Kid"), ben, companions=["Kid"])
    page = page_of(rematch(game_id=old.id, user=ani).table, ani)
    assert (WITH_KID in page, "Kid 2 has been asked" in page) == (True, True)
