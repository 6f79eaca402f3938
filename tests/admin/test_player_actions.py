import re
from functools import partial

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_user
from django.contrib.auth.models import Group
from django.core.management import call_command
from django.test import Client

from accounts.guests import create_guest
from accounts.models.user import User, admins
from accounts.sign_in_links import personal_link
from games.actions.lobby import Setup
from games.actions.moderation import players as moderation
from games.errors import Forbidden
from games.queries.roles import Role
from tests.support.clubs import dealt_club
from tests.support.games import current
from tests.support.staff import ask, logged, make_admin, make_moderator, player_url, text_of
from tests.support.threads import at_once

ODD_NAME = '<b>Zoë</b> & "Աննա" %(x)s'


def link_for(as_admin, user, **typed):
    page = as_admin.post(player_url(user, "sign_in_link"), typed)
    return re.search(r"/link/in/[\w-]+", page.text)[0]


def test_a_new_name_reaches_the_table_and_stays_text(as_moderator, game, ani):
    press = ask(as_moderator, player_url(ani, "rename"))
    assert "too long" in press(name="x" * 31)
    assert ODD_NAME in press(name=f"\u202e{ODD_NAME}")
    assert current(game).seats[0].name == ODD_NAME
    for url in ("games/game/", f"games/game/{game.id}/change/", "games/seat/", "accounts/user/?q=աննա"):
        assert ODD_NAME in text_of(as_moderator.get(f"/admin/{url}"))


def test_a_ban_signs_out_and_resigns_and_can_be_lifted(as_moderator, client, game, ani):
    client.force_login(ani)
    assert "Member (banned)" in ask(as_moderator, player_url(ani, "ban"))()
    assert not get_user(client).is_authenticated
    assert (current(game).ended_by, current(game).winner) == ("forfeit", 1)
    ask(as_moderator, player_url(ani, "lift_ban"))()
    assert User.objects.get(pk=ani.pk).is_active
    assert logged() == ["Banned.", "Lifted the ban."]


def test_deleting_a_player_keeps_their_games_but_not_their_name(as_admin, game, ani):
    ask(as_admin, player_url(ani, "rename"))(name="Anahit")
    assert "The account is deleted" in ask(as_admin, player_url(ani, "delete"))()
    assert [seat.name for seat in current(game).seats] == ["Former player", "Ben"]
    assert not re.search("Ani|Anahit", str(list(LogEntry.objects.values())))


def test_a_sign_in_link_works_once_and_is_not_logged(as_admin, client, ani):
    link = link_for(as_admin, ani)
    client.post(link)
    assert get_user(client) == ani
    assert Client().post(link).status_code == 410
    assert logged() == ["Issued a sign-in link."]

    Client().get(link_for(as_admin, ani, sign_out="on"))
    assert not get_user(client).is_authenticated


def test_a_sign_in_link_does_not_skip_two_step_sign_in(as_admin, client, ani):
    TOTP.activate(ani, generate_totp_secret())
    assert client.post(link_for(as_admin, ani)).url == "/accounts/login/app/"
    assert not get_user(client).is_authenticated


def test_a_role_opens_the_admin_and_losing_it_shuts_it(as_admin, client, ani):
    client.force_login(ani)
    for role, games, settings in [("moderator", 200, 403), ("admin", 200, 200), ("member", 302, 302)]:
        assert "The role is changed" in ask(as_admin, player_url(ani, "role"))(role=role)
        assert client.get("/admin/games/game/").status_code == games
        assert client.get("/admin/accounts/sitesettings/").status_code == settings
    assert not ani.groups.exists()


def test_a_guest_gets_no_role(as_admin):
    guest = create_guest("Gus")
    as_admin.post(player_url(guest, "role"), {"role": "admin"})
    assert not User.objects.get(pk=guest.pk).is_staff


@pytest.mark.parametrize("action", ["rename", "ban", "lift_ban", "delete", "role", "sign_in_link"])
def test_a_moderator_cannot_act_on_staff(as_moderator, olga, mo, action):
    for target in (olga, mo, make_moderator("Max")):
        assert (
            as_moderator.post(player_url(target, action), {"name": "X", "role": "admin"}).status_code == 403
        )
    assert logged() == []


@pytest.mark.parametrize("action", ["delete", "role", "sign_in_link"])
def test_some_actions_are_for_admins(as_moderator, ani, action):
    assert as_moderator.post(player_url(ani, action), {"role": "admin"}).status_code == 403
    assert player_url(ani, action) not in as_moderator.get(player_url(ani)).text


def test_rank_is_read_again_under_the_lock(mo, ani):
    User.objects.filter(pk=ani.pk).update(is_staff=True)
    with pytest.raises(Forbidden):
        moderation.ban(operator=mo, user=ani)


@pytest.mark.parametrize("action", ["ban", "delete", "role"])
def test_the_last_admin_stays(as_admin, olga, action):
    assert "last admin" in ask(as_admin, player_url(olga, action))(role="moderator")
    assert (list(admins()), logged()) == ([olga], [])


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "deed", [moderation.ban, moderation.delete, partial(moderation.set_role, role=Role.MEMBER)]
)
def test_two_admins_cannot_remove_each_other_at_once(olga, deed):
    omar = make_admin("Omar")
    pairs = [(olga, omar), (omar, olga)]
    at_once(*(partial(deed, operator=one, user=User.objects.get(pk=other.pk)) for one, other in pairs))
    assert admins().count() == 1


def test_migrating_gives_moderators_exactly_their_rights(db):
    Group.objects.get(name="Moderators").permissions.clear()
    call_command("migrate", verbosity=0)
    rights = set(Group.objects.get(name="Moderators").permissions.values_list("codename", flat=True))
    assert rights == {
        *(f"view_{model}" for model in ("game", "seat", "move", "user", "notice", "circle")),
        *(f"change_{model}" for model in ("game", "user", "notice", "circle")),
    }


@pytest.mark.parametrize(
    ("action", "typed", "done"),
    [
        ("rename", {"name": "Anahit"}, "The player is renamed"),
        ("role", {"role": "moderator"}, "The role is changed"),
        ("ban", {}, "The player is banned."),
        ("delete", {}, "The account is deleted"),
    ],
)
def test_a_double_click_is_done_once_and_says_so(as_admin, game, ani, action, typed, done):
    as_admin.post(player_url(ani, action), typed)
    assert text_of(as_admin.post(player_url(ani, action), typed, follow=True)).count(done) == 1
    assert len(logged()) == 1


def test_a_banned_hosts_club_cards_stop_working(as_moderator, client, ani, ben):
    def card_of_a_club(host):
        club = dealt_club(host=host, names=["Gus", "Hal"], setup=Setup(seat_count=2))
        return personal_link(club.players.first())

    card, other_card = card_of_a_club(ani), card_of_a_club(ben)
    client.post(card)
    assert get_user(client).name == "Gus"
    ask(as_moderator, player_url(ani, "ban"))()
    assert not get_user(client).is_authenticated
    assert (client.get(card).status_code, client.get(other_card).status_code) == (410, 200)
