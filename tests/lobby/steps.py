import re

from bs4 import BeautifulSoup
from django.contrib.messages import get_messages
from django.test import Client
from django.urls import reverse

from games.actions import lobby
from games.models import Game
from tests.support.reading import as_read

CHOICES = {"seats": 2, "preset": "standard", "pace": 86_400}
ODD_NAME = '<b>Zoë</b> & "Աննա" %(x)s'
ODD_NAME_AS_HTML = "&lt;b&gt;Zoë&lt;/b&gt; &amp; &quot;Աննա&quot; %(x)s"


def browser(user=None):
    client = Client()
    if user:
        client.force_login(user)
    return client


def waiting_table(host, seats=2, **setup):
    return lobby.create_table(host=host, setup=lobby.Setup(seat_count=seats, **setup)).table


def press(client, route, table, **fields):
    return client.post(reverse(route, args=[table.id]), fields)


def soup(page):
    return BeautifulSoup(page.text, "html.parser")


def button(page, words):
    """The first button of a form with these words in it, if there is one."""
    for found in soup(page).select("form button"):
        if words in found.text:
            found.page = page.request["PATH_INFO"] + "?" + page.request["QUERY_STRING"]
            return found
    return None


def tap(client, button, **typed):
    """Send a button's form as a browser would, and follow where it leads."""
    form = button.find_parent("form")
    fields = {
        each["name"]: each.get("value", "") for each in [*form.select("input"), button] if each.get("name")
    }
    return client.post(form.get("action") or button.page, fields | typed, follow=True)


def invite_url(table):
    return reverse("join", args=[table.invite])


def names_at(table):
    return [seat.name for seat in Game.objects.get(pk=table.id).seats.all()]


def told(response):
    return as_read(" ".join(map(str, get_messages(response.wsgi_request))))


def copies_of_a_form(count, page, action, fields, user=None):
    """Calls that each send one filled-in form, with the cookies that the browser had before any answer."""
    first = browser(user)
    token = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', first.get(page).text)[0]
    clients = [Client(enforce_csrf_checks=True) for _ in range(count)]
    for client in clients:
        client.cookies.update(first.cookies)
    form = {"csrfmiddlewaretoken": token, **fields}
    return [lambda client=client: client.post(action, form) for client in clients]
