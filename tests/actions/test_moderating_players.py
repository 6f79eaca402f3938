"""An operator's actions on a player refuse by themselves, whatever buttons the admin showed."""

from functools import partial

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group

from accounts.guests import create_guest
from accounts.models import User
from games.actions.moderation import players
from games.errors import Forbidden, Refused, Stale
from games.queries.roles import MODERATORS, Role
from tests.support.games import make_member


@pytest.fixture
def admin(db):
    return make_member("Admin", is_staff=True, is_superuser=True)


@pytest.mark.parametrize(
    "action",
    [
        players.delete,
        partial(players.issue_sign_in_link, sign_out=False),
        partial(players.set_role, role=Role.ADMIN),
    ],
)
def test_what_a_moderator_may_not_do_even_to_a_member(admin, ani, action):
    with pytest.raises(Forbidden):
        action(operator=make_member("Mod", is_staff=True), user=ani)


@pytest.mark.parametrize("action", [players.ban, players.delete])
def test_nobody_sends_themselves_away_even_with_another_admin_left(admin, action):
    make_member("Other", is_staff=True, is_superuser=True)
    with pytest.raises(Refused, match="yourself"):
        action(operator=admin, user=admin)


def test_a_ban_is_made_once_allows_no_link_and_is_logged_without_the_name(admin, ani):
    with pytest.raises(Stale):
        players.lift_ban(operator=admin, user=ani)
    players.ban(operator=admin, user=ani)
    with pytest.raises(Stale):
        players.ban(operator=admin, user=ani)
    with pytest.raises(Refused, match="Lift the ban"):
        players.issue_sign_in_link(operator=admin, user=ani, sign_out=False)
    assert LogEntry.objects.get().object_repr == f"Player {ani.pk}"


@pytest.mark.parametrize("sign_out", [False, True])
def test_a_sign_in_link_signs_out_elsewhere_only_if_asked_and_the_log_says_which(admin, ani, sign_out):
    key = ani.access_key
    players.issue_sign_in_link(operator=admin, user=ani, sign_out=sign_out)
    assert (User.objects.get(pk=ani.pk).access_key != key) is sign_out
    assert ("Signed out" in LogEntry.objects.get().change_message) is sign_out


def test_a_role_is_given_once_to_a_member_and_brings_only_its_own_group(admin, ani):
    for name in (MODERATORS, "Others"):
        Group.objects.get_or_create(name=name)
    players.set_role(operator=admin, user=ani, role=Role.MODERATOR)
    assert ani.groups.get().name == MODERATORS
    with pytest.raises(Stale):
        players.set_role(operator=admin, user=ani, role=Role.MODERATOR)
    with pytest.raises(Refused, match="sign up"):
        players.set_role(operator=admin, user=create_guest("Mia"), role=Role.MODERATOR)
