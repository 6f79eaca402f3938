"""`trashed serve` is stopped, and started again when its clock says that days have passed."""

import re
from datetime import datetime, timedelta

import httpx
import pytest

from tests.support.environment import wait_until
from tests.support.post import links_in
from tests.support.wrong_clock import WrongClock

pytestmark = pytest.mark.process

FAMILY = """
from datetime import timedelta
from types import SimpleNamespace
from django.db.models import F
from django.utils import timezone
from accounts import waits
from accounts.guests import create_guest
from accounts.signup import create_member
from games.actions import lobby, seat_requests
from games.models import Game, SeatRequest
from games.queries.access import Visitor

ani, ben = (create_member(name, f"{name.lower()}@example.org") for name in ("Ani", "Ben"))
nana = create_guest("Nana")
nana.mail_to = "nana@example.org"
nana.save()
for player, limit in [(ani, 86_400), (nana, None)]:
    setup = lobby.Setup(seat_count=2, turn_seconds=limit, on_timeout="forfeit", play_ahead=False)
    table = lobby.create_table(host=ben, setup=setup).table
    lobby.join(invite=table.invite, user=player)
Game.objects.filter(turn_seconds=86_400).update(due_at=F("due_at") - timedelta(hours=19))
now = timezone.now()
ben.vacations.create(starts_at=now - timedelta(days=40), ends_at=now - timedelta(days=30))
waits.begin(SimpleNamespace(session={}), ben)
seat_requests.ask_for_seat(seats=nana.seats.all(), name="Nana", key="key")
request = SeatRequest.objects.get()
seat_requests.answer(game_id=table.id, visitor=Visitor(ben.pk), request_id=request.pk, approve=True)
"""
HISTORY = [
    "SELECT starts_at, ends_at FROM games_vacation",
    "SELECT created_at, started_at FROM games_game ORDER BY id",
    "SELECT created_at FROM games_handover",
    "SELECT date_joined FROM accounts_user ORDER BY id",
]
DEADLINES = [
    "SELECT due_at FROM games_game WHERE turn_seconds IS NOT NULL",
    "SELECT final_at FROM games_handover",
    "SELECT max(wait_ends_at) FROM accounts_user",
]


def hours_left(site):
    """Of the turn, the handover and the wait."""
    now, *ends = (
        datetime.fromisoformat(site.sql(query)[0][0])
        for query in ["SELECT sweep_at FROM games_pulse", *DEADLINES]
    )
    return [round((end - now) / timedelta(hours=1)) for end in ends]


def test_a_year_off_changes_no_past_date_renews_the_turn_and_shortens_no_period(serve, smtp, tmp_path):
    def turn_mails():
        return smtp.find(to="ani@example.org", subject="your turn")

    clock = WrongClock(tmp_path)
    site = serve(EMAIL_URL=smtp.url, TRASHED_MAIL_DELAY=0, **clock.environment)
    site.run("shell", "--command", FAMILY)
    [warning] = wait_until(lambda: smtp.find(to="nana@example.org", subject="let in as you"), "the warning")
    wait_until(lambda: not site.sql("SELECT id FROM games_notice WHERE leased_until NOT NULL"), "the outbox")
    mailed = len(wait_until(turn_mails, "the turn's mail"))
    past = [site.sql(query) for query in HISTORY]
    assert hours_left(site) == [5, 72, 168]

    site.stop()
    clock.jump(timedelta(days=365))
    site.start()

    wait_until(lambda: len(turn_mails()) > mailed, "a fresh notice")
    assert hours_left(site) == [24, 72, 168]
    assert [site.sql(query) for query in HISTORY] == past
    assert ("jumped" in site.output, site.sql("SELECT jumped_at FROM games_pulse")) == (False, [(None,)])
    for mail in turn_mails():
        with httpx.Client(trust_env=False, follow_redirects=True, timeout=60) as phone:
            assert "my-turn" in phone.get(links_in(mail, "/link/seat/")[0]).text
    with httpx.Client(trust_env=False, follow_redirects=True, timeout=60) as phone:
        [link] = links_in(warning, "/link/in/")
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', phone.get(link).text)[1]
        phone.post(link, data={"csrfmiddlewaretoken": token})
    seated = "SELECT mail_to FROM accounts_user JOIN games_seat ON user_id = accounts_user.id"
    assert ("nana@example.org",) in site.sql(seated)
