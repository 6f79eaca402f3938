"""Nothing that a player can open has English in it when they read another language."""

import re

import pytest
from django.conf import settings
from django.core import mail
from django.db import transaction
from django.template.base import Lexer, TokenType
from django.test import Client
from django.urls import reverse

from accounts import urls as account_urls
from accounts.guests import create_guest
from accounts.sign_in_links import one_time_link, personal_link
from games import urls as game_urls
from games.actions import lobby, people, play
from games.engine.rules import Rules
from games.notices.links import confirmation_link
from games.queries.access import Visitor
from tests.accounts.steps import ask_for_code, mailed_code
from tests.languages.english import english_in_html, english_in_mail, english_in_response
from tests.support.clubs import dealt_club
from tests.support.games import arrange, make_move, play_to_end, play_turn, start_game

ROUTES = [*account_urls.urlpatterns, *game_urls.urlpatterns]
ENGLISH_ONLY = re.compile(r"admin/|api/|mail/test\.")
QUICK = Rules(rounds_to_win=1)


def addresses(**values):
    """Of every route that takes just these arguments."""
    return [
        reverse(route.name, kwargs=values) for route in ROUTES if set(route.pattern.converters) == {*values}
    ]


def reader(language, user=None):
    client = Client(headers={"Accept-Language": language})
    if user:
        client.force_login(user)
    return client


def english_at(language, urls, user=None, form=None):
    """Opens each page, or sends it `form` and then undoes what that did."""
    client, found = reader(language, user), {}
    for url in urls:
        with transaction.atomic():
            if form is None:
                response = client.get(url, follow=True)
            else:
                response = reader(language, user).post(url, form, follow=True)
            transaction.set_rollback(form is not None)
        found[url] = english_in_response(response, language)
    found["mail"] = [words for message in mail.outbox for words in english_in_mail(message, language)]
    return {url: words for url, words in found.items() if words}


def test_english_is_found_wherever_a_player_meets_it():
    html = """<p>Քաշել Trashed a@b.am</p><p>Your turn</p>
        <a aria-label="Menu" data-done="Copied!" data-at="hand">
        <script type="application/json">{"kind": "drew", "text": "You drew"}</script>"""
    assert english_in_html(html, "hy") == ["You", "drew", "Your", "turn", "Menu", "Copied"]
    assert english_in_html("<p>Du bist dran! Your turn!</p>", "de") == ["Your", "turn"]


def unmarked(source):
    """A template without its tags and the texts that it marks."""
    inside, source = False, re.sub(r"{% block body_class %}.*?{% endblock %}|<script.*?</script>", "", source)
    for token in Lexer(source).tokenize():
        if token.token_type is TokenType.BLOCK and re.match("(end)?(blocktrans|comment)", token.contents):
            inside = not token.contents.startswith("end")
        yield token.contents if token.token_type is TokenType.TEXT and not inside else " "


def test_no_branch_of_a_template_has_unmarked_text():
    folder = settings.BASE_DIR / "templates"
    found = {
        name: english_in_html("".join(unmarked(path.read_text("utf-8"))), None)
        for path in [*folder.rglob("*.html"), *folder.rglob("*.txt")]
        if not ENGLISH_ONLY.match(name := path.relative_to(folder).as_posix())
    }
    assert "base.html" in found
    assert {name: words for name, words in found.items() if words} == {}


@pytest.mark.parametrize("who", ["nobody", "guest", "member"])
def test_the_pages_outside_a_game(language, family, who):
    user = {"nobody": None, "guest": create_guest("Նարե"), "member": family[0]}[who]
    if user:
        play_to_end(start_game(user, family[1], rules=QUICK))
        start_game(user, family[1], bots=["sharp"])
    assert english_at(language, [*addresses(), "/nowhere/"], user) == {}


@pytest.mark.slow
@pytest.mark.parametrize("typed", [None, "ա\0", "ա" * 300, "999"], ids=["empty", "null", "long", "number"])
def test_the_answers_to_badly_filled_forms(language, family, typed):
    fields = "name names login email address password code label days seats pace preset mail_mode quiet_from"
    form = dict.fromkeys(fields.split(), typed) if typed else {}
    assert english_at(language, addresses(), family[0], form) == {}


def test_links_that_work_and_links_that_do_not(language, family):
    guest = create_guest("Նարե")
    good = [one_time_link(family[0]), personal_link(guest), confirmation_link(guest, "nare@example.com")]
    bad = [url for name in ("token", "key", "invite", "club_id") for url in addresses(**{name: "0"})]
    assert english_at(language, [*good, *bad, reverse("table", args=["0"])], family[1]) == {}


def test_signing_in_with_wrong_codes_and_passwords(language, family):
    client, login = reader(language), reverse("account_login")
    answers = [client.post(login, {"login": family[0].email}, follow=True)]
    for _ in range(6):
        answers.append(client.post(reverse("account_confirm_login_code"), {"code": "1"}, follow=True))
        answers.append(reader(language).post(login, {"login": family[1].email, "password": "1"}))
    assert [words for answer in answers for words in english_in_response(answer, language)] == []
    assert english_in_mail(mail.outbox[0], language) == []


def test_a_newcomer_who_changes_language_halfway_is_still_asked_for_a_name(client, db):
    page = ask_for_code(client, "nare@example.com")
    client.post(reverse("set_language"), {"language": "hy"})
    answer = client.post(page, {"code": mailed_code()}, follow=True)
    assert answer.request["PATH_INFO"] == reverse("choose_player")
    assert not answer.context["form"]["name"].value()


def test_a_table_that_waits_and_a_club(language, family):
    host, other, *_ = family
    setup = lobby.Setup(seat_count=4, bots=["easy"], companions=["Նարե"], rules=Rules(wilds=3), listed=True)
    table = lobby.create_table(host=host, setup=setup).table
    club = dealt_club(host=host, names=["Նարե", "Հայկ"], setup=lobby.Setup(seat_count=2, turn_seconds=None))
    urls = [*addresses(game_id=table.id), *addresses(club_id=club.pk), reverse("my_games")]
    assert english_at(language, urls, host) == {}
    assert english_at(language, [*addresses(invite=table.invite), reverse("open_tables")], other) == {}


@pytest.mark.slow
def test_a_game_from_the_deal_to_the_result(language, family):
    me, *others = family
    game = start_game(*family, rules=QUICK, seed=2)
    urls, client = addresses(game_id=game.id), reader(language, me)
    assert english_at(language, [*urls, *addresses(invite=game.invite)], me) == {}
    assert english_at(language, urls, me, form={}) == {}
    people.start_vacation(user=others[0], days=2)
    play.resign(game_id=game.id, visitor=Visitor(others[1].pk))
    while game.mover:
        since, game = game.version, make_move(game) if game.mover.index == 0 else play_turn(game)
        fragment = client.get(game.get_absolute_url(), headers={"HX-Request": "true", "Since": str(since)})
        assert english_in_response(fragment, language) == []
    assert english_at(language, urls, me) == {}


@pytest.mark.parametrize("hand", ["T", "W"])
def test_choosing_what_to_steal_and_where_a_wild_goes(language, family, hand):
    game = start_game(*family[:2])
    arrange(game, "1 T W . . . . . . .", "1 2 3 . . . . . . .", hand=hand)
    assert english_at(language, [game.get_absolute_url()], family[0]) == {}
