"""Six people, one of them a child on her mother's phone, from the link to a crown."""

from collections import Counter
from datetime import UTC, datetime

from playwright.sync_api import expect

from accounts.models import User
from games.actions import turning
from games.circles.tasks import sweep_circles
from games.models import Circle, Game
from games.queries.access import Visitor
from tests.circles.deals import seed_the_cards, seed_the_ids
from tests.support.browser import assert_accessible
from tests.support.games import play_to_end, run_sweep

FACES = {"Tatik": "owl", "Papik": "bear", "Aram": "lion", "Noor": "frog"}
EVERYONE = ["Ani", *FACES, "Lilit"]


def press(page, name):
    page.get_by_role("button", name=name).click()


def gather(new_page):
    """Each adult's phone, on the circle's page."""
    ani = new_page(timezone_id="Asia/Yerevan")
    ani.goto("/")
    ani.get_by_role("link", name="Start a circle").click()
    ani.get_by_label("The circle’s name").fill("The Hakobyans")
    ani.get_by_label("Your name").fill("Ani")
    assert_accessible(ani)
    press(ani, "Start the circle")
    link, phones = ani.get_by_label("The circle’s link").input_value(), {"Ani": ani}
    for name, face in FACES.items():
        phone = phones[name] = new_page()
        phone.goto(link)
        phone.get_by_label("Your name").fill(name)
        phone.get_by_text("Pick a face").first.click()
        phone.get_by_role("radio", name=face.title()).check()
        press(phone, "Join the circle")
        expect(phone.get_by_role("heading", name=f"You’re in, {name}!")).to_be_visible()
        expect(ani.locator("#people li", has_text=name).locator(f"img[src*='{face}']")).to_be_visible()
    noor = phones["Noor"]
    assert_accessible(noor)
    noor.get_by_role("link", name="Add a child").click()
    noor.get_by_label("The child’s name").fill("Lilit")
    press(noor, "Add the child")
    expect(ani.locator("#people li > bdi")).to_have_text(EVERYONE)
    return phones


def play_the_day(phones, wins, met):
    """Everyone has one game, which their page shows. Then all are played out, and their cards turned."""
    games = list(Game.objects.unfinished().with_seats())
    assert sorted(seat.name for game in games for seat in game.seats.all()) == sorted(EVERYONE)
    for phone in phones.values():
        for game in games:
            expect(phone.locator(f":is(#my-turns, #tables) a[href='/games/{game.id}/']")).to_be_visible()
    for game in games:
        table = play_to_end(game)
        wins[table.seats[table.winner].name] += 1
        met.add(frozenset(seat.name for seat in table.seats))
        for seat in table.seats:
            turning.skip_to_present(game_id=game.id, visitor=Visitor(seat.user_id))


def test_a_family_of_six_plays_three_mornings_and_crowns_a_champion(
    live_site, new_page, time_machine, monkeypatch
):
    def morning_of(month, day):
        time_machine.move_to(datetime(2027, month, day, 4, 1, tzinfo=UTC))  # Just after eight in Yerevan.
        run_sweep()
        sweep_circles()

    time_machine.move_to(datetime(2027, 1, 29, 12, tzinfo=UTC))
    seed_the_cards(monkeypatch)
    seed_the_ids(monkeypatch)
    phones, wins, met = gather(new_page), Counter(), set()
    ani, noor = phones["Ani"], phones["Noor"]
    ani.get_by_role("link", name="Circle settings").click()
    ani.get_by_text("Name, time zone and games").click()
    ani.get_by_label("Quick").check()
    assert_accessible(ani)
    press(ani, "Save")
    press(ani, "Deal the first games")
    expect(ani.get_by_text("Next deal")).to_contain_text("08:00")
    play_the_day(phones, wins, met)
    for day in (30, 31):
        morning_of(1, day)
        play_the_day(phones, wins, met)
    assert len(met) == 9
    champions = [name for name in EVERYONE if wins[name] == max(wins.values())]
    for phone in phones.values():
        expect(phone.locator("#place-1 bdi")).to_have_text(champions)

    morning_of(2, 1)
    for phone in phones.values():
        expect(phone.locator("#champions li")).to_contain_text("January 2027")
        expect(phone.locator("#people li:has(.crowned) > bdi")).to_have_text(champions)
        expect(phone.locator("#month")).to_contain_text("Nobody has won a game this month yet")
    assert_accessible(ani)

    # The child's table opens on her mother's phone, and its result deals her the next.
    hers = Game.objects.unfinished().get(seats__name="Lilit")
    assert not hers.seats.filter(name="Noor").exists()
    play_the_day(phones, wins, met)
    noor.goto(f"/games/{hers.id}/")
    with noor.expect_navigation():
        press(noor, "Next game")
    assert noor.url.endswith(f"/games/{Game.objects.unfinished().get(seats__name='Lilit').id}/")
    assert (User.objects.count(), Circle.objects.get().members.count()) == (5, 6)
