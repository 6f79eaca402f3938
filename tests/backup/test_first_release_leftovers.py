"""What release 0.1.0 left in a database is put right once, by a migration."""

from datetime import timedelta
from importlib import import_module

from django.apps import apps

from accounts.guests import create_guest
from accounts.models import User
from games.notices.pusher import usable_subscriptions
from tests.clubs.steps import new_club
from tests.lobby.steps import browser
from tests.support.games import start_game

migration = import_module("games.migrations.0014_finish_with_the_first_release")


def test_guests_left_by_unfinished_sign_ups_are_deleted(ani, ben, clock):
    browser(create_guest("Gus"))
    create_guest("New player")
    start_game(create_guest("Seated"), ben)
    new_club(ani, "AB")
    clock.shift(timedelta(hours=2))
    migration.delete_unfinished_sign_ups(apps, None)
    assert {guest.name for guest in User.objects.filter(is_guest=True)} == {"Gus", "Seated", "A", "B"}


def test_a_browser_without_a_noted_key_goes_on_getting_pushes(ani):
    for name, site_key in ("old", ""), ("stale", "another key"):
        ani.push_subscriptions.create(
            endpoint=f"https://push.test/{name}", access_key=ani.access_key, site_key=site_key
        )
    migration.note_push_key(apps, None)
    assert [each.endpoint for each in usable_subscriptions()] == ["https://push.test/old"]
