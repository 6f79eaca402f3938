"""A circle's pages, as its people use them."""

import re

from django.contrib.auth import get_user
from django.urls import reverse

from accounts.guests import create_guest
from games.models import Circle
from tests.lobby.steps import browser, button, soup, tap


def guests(*names):
    return [create_guest(name) for name in names]


def link_of(circle):
    return reverse("circle_link", args=[Circle.objects.get(pk=circle.pk).invite])


def page_of(circle, user):
    return browser(user).get(circle.get_absolute_url())


def words(page, selector="main"):
    return " ".join(" ".join(part.get_text(" ") for part in soup(page).select(selector)).split())


def do(user, route, circle, **fields):
    return browser(user).post(reverse(route, args=[circle.id]), fields, follow=True)


def names_in(circle):
    return [member.name for member in circle.members.present()]


def organiser_of(circle):
    return circle.members.get(is_organiser=True).name


def ask_by_link(circle, name):
    """A new phone opens the link, and taps a name."""
    phone = browser()
    waiting = tap(phone, button(phone.get(link_of(circle)), f"I am {name}"))
    phone.code = re.search(r'class="code">(\d+)', waiting.text)[1]
    return phone


def say(approver, circle, answer="Let them back in"):
    client = browser(approver)
    return tap(client, button(client.get(circle.get_absolute_url()), answer))


def let_back_in(circle, name, approver):
    """Returns whom the new phone is signed in as."""
    phone = ask_by_link(circle, name)
    assert "Done" in say(approver, circle).text
    assert phone.get(link_of(circle), follow=True).request["PATH_INFO"] == circle.get_absolute_url()
    return get_user(phone)
