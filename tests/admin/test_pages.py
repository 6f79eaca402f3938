import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import SiteSettings, User
from accounts.tokens import create_token
from games.actions import lobby
from games.engine.state import State
from games.models import FreedSeat, Game, Member, Notice
from games.models.notice import NoticeKind
from tests.support.clubs import dealt_club
from tests.support.games import play_turn, start_game
from tests.support.hidden import with_other_hidden_cards
from tests.support.small_site import fill_site
from tests.support.staff import ask, game_url, logged, player_url, text_of

LISTS = ["games/game", "games/seat", "games/move", "games/notice", "accounts/user", "admin/logentry"]


def pages_about(game, user):
    notices = [f"/admin/games/notice/{notice.pk}/change/" for notice in Notice.objects.all()]
    return ["/admin/", *(f"/admin/{name}/" for name in LISTS), game_url(game), player_url(user), *notices]


def test_no_page_holds_a_secret_or_breaks_the_content_policy(as_admin, game, ani):
    play_turn(game)
    ani.set_password("a long password")
    ani.save()
    create_token(ani, "bot")
    Game.objects.update(watch_key="watchwatchwatch2")
    row = Game.objects.get()
    secrets = [
        row.secret,
        row.state["key"],
        row.state["draw_pile"],
        row.invite,
        row.watch_key,
        ani.access_key,
    ]
    secrets += [ani.password, ani.api_tokens.get().digest]
    for url in pages_about(game, ani):
        page = as_admin.get(url)
        assert page.status_code == 200
        assert [secret for secret in secrets if secret in page.text] == [], url
        assert not re.search(r"<style|\sstyle=|/link/\w+/[\w-]{12}", page.text), url


OF_A_CIRCLE = (NoticeKind.RESTING, NoticeKind.JOINED, NoticeKind.ORGANISER, NoticeKind.CHAMPION)


@pytest.mark.slow
def test_games_in_every_state_have_pages_and_so_have_their_old_notices(db, client):
    fill_site()
    client.force_login(User.objects.get(name="Mo"))
    for game in Game.objects.all():
        assert "The table matches its moves" in text_of(client.get(game_url(game)))
        seat = game.seats.filter(name="").first() or game.seats.first()
        freed = FreedSeat.objects.create(game=game, user=User.objects.get(name="Mo"))
        for kind in set(NoticeKind) - {NoticeKind.INVITATION, *OF_A_CIRCLE}:
            notice = game.notices.create(
                **{"freed_seat": freed} if kind == NoticeKind.FREED else {"seat": seat},
                kind=kind,
                channel="mail",
                state="sent",
                turn=1,
                version=0,
                due_at=game.created_at,
                closed_at=game.created_at,
            )
            assert client.get(f"/admin/games/notice/{notice.pk}/change/").status_code == 200
    member, now = Member.objects.adults().first(), timezone.now()
    for kind in OF_A_CIRCLE:
        about = {"member": member, "reader": member.user, "month": now.date().replace(day=1)}
        notice = Notice.objects.create(
            **about, kind=kind, channel="mail", state="sent", due_at=now, closed_at=now
        )
        assert client.get(f"/admin/games/notice/{notice.pk}/change/").status_code == 200


def test_a_games_page_is_the_same_whatever_the_hidden_cards_are(as_admin, game, time_machine, monkeypatch):
    time_machine.move_to(timezone.now(), tick=False)
    for module in ("games", "game_actions"):  # The audit would notice the swap.
        monkeypatch.setattr(f"games.admin.{module}.fault_of", lambda game: "")
    play_turn(game)
    before = as_admin.get(game_url(game)).text
    row = Game.objects.get()
    Game.objects.update(state=with_other_hidden_cards(State.from_json(row.state, row.house_rules)).to_json())
    assert as_admin.get(game_url(game)).text == before
    assert before.count('class="layout"') == 2
    assert re.search("Ani (drew|took)", before)


@pytest.mark.parametrize(
    "query",
    [
        "games/game/?secret__startswith=a",
        "games/game/?state__draw_pile__startswith=W",
        "games/game/?invite__gt=m",
        "games/game/?watch_key__isnull=0",
        "games/game/?status__exact=%00",
        "games/game/?_to_field=invite&_popup=1",
        "games/seat/?game__secret__startswith=a",
        "games/move/?game__state__key__gt=a",
        "games/notice/?seat__user__access_key__gt=a",
        "accounts/user/?password__startswith=m",
        "accounts/user/?access_key__gt=a",
        "admin/logentry/?user__password__gt=a",
    ],
)
def test_a_url_cannot_ask_about_hidden_fields(as_admin, query):
    assert as_admin.get(f"/admin/{query}").status_code == 400


@pytest.mark.parametrize(
    "query", ["q=%00", "q=%25_'", "p=99", "p=x", "o=9.x", "condition=x", f"user__id={'9' * 30}"]
)
def test_odd_queries_do_no_harm(as_admin, game, query):
    for name in LISTS:
        assert as_admin.get(f"/admin/{name}/?{query}").status_code in (200, 302, 400)


def test_unknown_rows_and_what_libraries_would_add_are_not_found(as_admin):
    urls = ["games/game/nothing/change", "accounts/user/x/ban", f"accounts/user/{'9' * 30}/change"]
    for url in [*urls, "mfa/authenticator", "account/emailaddress", "auth/group", "games/game/add"]:
        assert as_admin.get(f"/admin/{url}/").status_code == 404, url


def test_search_and_filters_find_games(as_moderator, game, cleo):
    waiting = lobby.create_table(host=cleo, setup=lobby.Setup(seat_count=2)).table
    for query, found in [
        ("q=ani", game),
        (f"q=https://cards.example/games/{waiting.id}/", waiting),
        ("status__exact=waiting", waiting),
        ("q=Ben@example.com", game),
        (f"q={game.id[:5].upper()}", game),
        (f"q=Come and play: https://cards.example/join/{waiting.invite}?lang=hy", waiting),
        (f"q={waiting.invite}", waiting),
        (f"host__id={cleo.pk}", waiting),
    ]:
        listed = as_moderator.get(f"/admin/games/game/?{query}").context["cl"].result_list
        assert [row.id for row in listed] == [found.id]
    assert "Nobody has moved yet" in text_of(as_moderator.get(game_url(waiting)))
    assert not as_moderator.get("/admin/games/game/", {"q": waiting.invite[:-1]}).context["cl"].result_list


def test_a_clubs_game_and_its_host_lead_to_each_other(as_moderator, game, cleo):
    club = dealt_club(host=cleo, names=["Gus", "Hal"], setup=lobby.Setup(seat_count=2))
    table = club.games.get()
    assert f"Host Cleo Club {club}" in text_of(as_moderator.get(game_url(table)))
    assert f"Host of 1 game {table.id}" in text_of(as_moderator.get(player_url(cleo)))
    for query in ({"q": "cleo@example.com"}, {"club__id": club.pk}):
        assert list(as_moderator.get("/admin/games/game/", query).context["cl"].result_list) == [table]


def test_more_rows_cost_no_more_queries(as_admin, game, ani, ben):
    def queries():
        counts = []
        for name in LISTS:
            with CaptureQueriesContext(connection) as captured:
                as_admin.get(f"/admin/{name}/")
            counts.append(len(captured))
        return counts

    ask(as_admin, game_url(game, "play_turn"))()
    few = queries()
    for _ in range(3):
        ask(as_admin, game_url(start_game(ani, ben), "play_turn"))()
    assert queries() == few
    assert max(few) <= 8


def test_a_failed_notice_shows_why_and_can_be_retried(as_moderator, game):
    notice = Notice.objects.get(kind="turn")
    Notice.objects.filter(pk=notice.pk).update(
        state="failed", closed_at=timezone.now(), last_error="550 <no> such box"
    )
    assert "Notices that could not be sent: 1" in text_of(as_moderator.get("/admin/"))
    page = text_of(as_moderator.get(f"/admin/games/notice/{notice.pk}/change/"))
    assert "550 <no> such box" in page
    assert "your turn" in page.lower()
    ask(as_moderator, f"/admin/games/notice/{notice.pk}/retry/")()
    assert (Notice.objects.get(pk=notice.pk).state, logged()) == ("waiting", ["Tried it again."])


def test_site_settings_are_saved_logged_and_shown(as_admin, client):
    press = ask(as_admin, "/admin/accounts/sitesettings/")
    assert "needs a name" in press(name="\u202e")
    assert "Class <5b> admin" in press(name="Class <5b>", banner="No games on Friday", guests="on")
    assert (SiteSettings.load().open_signup, len(logged())) == (False, 1)
    assert "No games on Friday" in client.get("/").text
    assert "Class <5b>" in text_of(as_admin.get("/admin/admin/logentry/"))


def test_signing_in_goes_through_the_sites_own_page(client, olga):
    olga.set_password("a long password")
    olga.save()
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"
    client.post("/admin/login/", {"username": olga.email, "password": "a long password"})
    assert client.get("/admin/").status_code == 302


def test_the_admin_is_english_in_any_browser(as_admin):
    page = as_admin.get("/admin/games/game/", headers={"accept-language": "hy"})
    assert '<html lang="en"' in page.text
    assert not re.search("[ա-ֆ]", page.text)
