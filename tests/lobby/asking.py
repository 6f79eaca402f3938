"""Asking for a seat, and answering."""

import re

from django.urls import reverse

from games.actions import seat_requests
from games.models import Seat, SeatRequest
from tests.lobby.steps import browser, press, told


def request_seat(seat, key):
    """Without a browser. Takes a table's seat."""
    seat_requests.ask_for_seat(seats=Seat.objects.filter(pk=seat.id), name=seat.name, key=key)


def ask(table, name="Mia", client=None):
    client = client or browser()
    page = client.post(reverse("ask_at_game", args=[table.id]), {"name": name}, follow=True)
    client.code = re.search(r'class="code">(\d+)', page.text)[1]
    return client


def answer(approver, client, word="yes"):
    asked = SeatRequest.objects.filter(code=client.code).latest("pk")
    return told(
        press(browser(approver), "answer_seat_request", asked.seat.game, request=asked.pk, answer=word)
    )


def let_in(table, approver, client=None):
    client = ask(table, client=client)
    assert "Done" in answer(approver, client)
    assert sees(client, table)
    return client


def sees(client, table):
    return client.get(table.get_absolute_url(), follow=True).status_code == 200
