import pytest

from accounts.models import SiteSettings, User
from games.actions import seating
from games.engine.rules import PRESETS, Rules
from games.models import Game
from tests.lobby.steps import CHOICES, browser, names_at, press, soup, waiting_table
from tests.support.games import play_to_end, start_game

pytestmark = pytest.mark.django_db


def test_a_stranger_types_a_name_and_hosts(client):
    response = client.post("/new/", CHOICES | {"name": " Ani\u202e "})
    game = Game.objects.get()
    assert response.url == f"/games/{game.id}/"
    assert (game.host.name, game.host.is_guest, game.status) == ("Ani", True, "waiting")
    assert (game.house_rules, game.turn_seconds, game.on_timeout) == (Rules(), 86_400, "autoplay")


@pytest.mark.parametrize(
    ("choices", "seconds", "line"),
    [
        ({"when": "now"}, None, "No time limit"),
        ({"when": "days"}, 86_400, "1 day a turn · A missed turn is played for you · Waits only for choices"),
        (
            {"when": "now", "pace": 60, "on_timeout": "forfeit"},
            60,
            "1 minute a turn · A missed turn loses the game",
        ),
    ],
)
def test_when_sets_the_clock_unless_one_is_chosen_and_the_line_says_so(ani, choices, seconds, line):
    choices = CHOICES | {"pace": ""} | choices
    browser(ani).post("/new/", choices)
    assert Game.objects.get().turn_seconds == seconds
    said = soup(browser(ani).get("/new/estimate/", choices)).select_one("#terms").text
    assert said == f"Standard · 3 rounds to win · {line}"


@pytest.mark.parametrize(
    ("wrong", "is_open"), [({"name": ""}, False), ({"pace": 5}, True), ({"wilds": 0}, True)]
)
def test_the_folded_choices_open_for_an_error_of_theirs(client, wrong, is_open):
    page = soup(client.post("/new/", CHOICES | {"name": "Ani"} | wrong))
    assert page.select_one("#more-choices").has_attr("open") == is_open


def test_play_a_bot_remembers_the_level_last_chosen(ani):
    def level(**fields):
        game = Game.objects.get(pk=client.post("/play/", fields).url.split("/")[-2])
        return game.seats.get(user=None).bot

    client = browser(ani)
    assert [level(), level(level="sharp"), level()] == ["easy", "sharp", "sharp"]
    client.post("/new/", CHOICES | {"player2": "easy"})
    assert level() == "easy"
    press(client, "rematch", play_to_end(start_game(ani, bots=["easy"], rules=PRESETS["quick"])), sharper="")
    assert level() == "sharp"
    press(client, "add_bot", waiting_table(ani), level="easy", bots=0)
    assert level() == "easy"
    assert client.post("/play/", {"level": "grandmaster"}).status_code == 422


def test_house_rules_change_the_preset(ani):
    changes = {"preset": "marathon", "pace": "none", "on_timeout": "forfeit", "trashed": 0, "rotate": "False"}
    browser(ani).post("/new/", CHOICES | changes)
    game = Game.objects.get()
    assert game.house_rules == Rules(rounds_to_win=10, trashed=0)
    assert (game.turn_seconds, game.on_timeout) == (None, "forfeit")


def test_bots_and_companions_fill_only_the_seats_in_use(ani):
    seats = {"seats": 3, "player2": "sharp", "player3": "companion", "name3": "Mia", "player4": "easy"}
    browser(ani).post("/new/", CHOICES | seats)
    game = Game.objects.get()
    assert [(s.name, s.bot) for s in game.seats.all()] == [("Ani", ""), ("Mia", ""), ("Tinny", "sharp")]
    assert game.status == "playing"


@pytest.mark.parametrize(
    ("wrong", "reason"),
    [
        ({"name": ""}, "Please type a name."),
        ({"name": "x" * 31}, "too long"),
        ({"player2": "companion"}, "Please type a name."),
        ({"player2": "1"}, "not one of the available"),
        ({"seats": 5}, "not one of the available"),
        ({"when": "soon"}, "not one of the available"),
        ({"face": "bot"}, "pick one of these faces"),
        ({"wilds": 0}, "not one of the available"),
        ({"cut": "ա"}, "English letters"),
    ],
)
def test_a_wrong_form_says_why_and_makes_nothing(client, wrong, reason):
    response = client.post("/new/", CHOICES | {"name": "Ani", "preset": "hard"} | wrong)
    assert response.status_code == 422
    assert reason in response.text
    assert response.context["form"]["preset"].value() == "hard"
    assert not Game.objects.exists()
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("choices", "said", "suggests_quick"),
    [
        ({}, "the game lasts about 7 days", False),
        ({"play_ahead": False}, "the game lasts about 8 weeks", True),
        ({"seats": 4}, "About 26 visits", False),
        ({"preset": "quick"}, "the game lasts about 11 days", False),
        ({"pace": 3600}, "the game lasts about 7 hours", False),
        ({"seats": 4, "pace": 60}, "About 103 turns", False),
        ({"when": "now", "pace": ""}, "takes about 13 minutes", False),
        ({"player2": "easy"}, "takes about 7 minutes", False),
    ],
)
def test_the_estimate_follows_the_choices(client, choices, said, suggests_quick):
    text = client.get("/new/estimate/", CHOICES | choices).text
    assert said in text
    assert ("Make it Quick" in text) == suggests_quick


def test_the_estimate_without_javascript_makes_no_table(client):
    response = client.post("/new/", CHOICES | {"preset": "quick", "estimate": ""})
    assert "About 11 turns" in response.text
    assert not Game.objects.exists()


def test_play_now_deals_a_quick_game_against_an_easy_bot(client):
    client.post("/play/")
    game = Game.objects.get()
    assert (game.house_rules, game.turn_seconds, game.to_move) == (PRESETS["quick"], None, 0)
    assert [seat.bot for seat in game.seats.all()] == ["", "easy"]
    assert "Change my name" in client.get("/games/").text


def test_a_site_without_guests_sends_strangers_to_sign_in(client):
    SiteSettings.objects.create(pk=1, guests=False)
    assert client.get("/new/").url.startswith("/accounts/login/")
    assert client.post("/play/").status_code == 403
    assert not User.objects.exists()


def test_play_again_with_asks_an_earlier_opponent(ani, ben):
    start_game(ani, ben)
    assert f'value="{ben.pk}" selected' in browser(ani).get(f"/new/?with={ben.pk}").text
    browser(ani).post("/new/", CHOICES | {"player2": ben.pk})
    assert names_at(ben.invitations.get().game) == ["Ani"]


def test_too_many_games_is_refused_in_the_form(ani, monkeypatch):
    monkeypatch.setattr(seating, "MAX_UNFINISHED_GAMES", 1)
    waiting_table(ani)
    response = browser(ani).post("/new/", CHOICES)
    assert (response.status_code, "Finish one first" in response.text) == (409, True)


def test_tables_made_too_fast_are_refused(ani, settings):
    settings.TRASHED_RATE_LIMITS, settings.ACCOUNT_RATE_LIMITS = True, {"table": "1/h/key"}
    client = browser(ani)
    answers = [client.post("/new/", CHOICES), client.post("/new/", CHOICES), client.post("/play/")]
    assert [answer.status_code for answer in answers] == [302, 429, 429]
