from bs4 import BeautifulSoup
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group

from tests.support.games import make_member


def make_admin(name):
    return make_member(name, is_staff=True, is_superuser=True)


def make_moderator(name):
    user = make_member(name, is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    return user


def text_of(response):
    return " ".join(BeautifulSoup(response.content, "html.parser").body.get_text(" ").split())


def ask(client, url):
    """Open an action's page. Gives a function that presses its button, and returns the next page's text."""
    page = client.get(url)
    assert page.status_code == 200
    hidden = BeautifulSoup(page.content, "html.parser").select("main input[type=hidden]")
    carried = {field["name"]: field["value"] for field in hidden}
    return lambda **typed: text_of(client.post(url, carried | typed, follow=True))


def game_url(game, page="change"):
    return f"/admin/games/game/{game.id}/{page}/"


def player_url(user, page="change"):
    return f"/admin/accounts/user/{user.pk}/{page}/"


def logged():
    return [entry.get_change_message() for entry in LogEntry.objects.order_by("pk")]
