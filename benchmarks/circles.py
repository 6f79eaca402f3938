"""What a circle's page costs as the years go by. `scale` is 1 for a full run."""

from games.circles.actions.dealing import deal_first_games
from tests.support.circles import make_circle

from .clients import browser_headers, repeated
from .games import store_circle_years
from .measuring import cpu_per_step, ratio
from .site import new_players, running_site

GAMES_A_YEAR = 3 * 365  # Six people, each of whom finishes a game every day.


def circle_page(scale):
    def page_after(site, years):
        players = new_players("Ani", "Ben", "Cleo", "Dev", "Eva", "Finn")
        with site.stopped():
            circle = make_circle(*(player.user for player in players))
            store_circle_years(circle, years, games=max(int(GAMES_A_YEAR * scale), 24) * years)
            deal_first_games(circle_id=circle.id, by=players[0].user)
        return site, repeated(site, circle.get_absolute_url(), browser_headers(players[0]))

    with running_site() as young:
        after_one = page_after(young, 1)
        with running_site() as old:
            spent = cpu_per_step(int(300 * scale), page_after(old, 10), after_one)
            yield ratio("A circle's page after ten years, against one", *spent, most=1.3)
