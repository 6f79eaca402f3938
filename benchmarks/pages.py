"""What a table asks of a phone. `scale` is 1 for a full run."""

import shutil
from contextlib import contextmanager
from itertools import islice
from statistics import median

from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from games.engine.rules import PRESETS, Rules
from tests.support.browser import PHONE
from tests.support.games import start_game
from tests.support.table import NEXT_MOVE, skip_the_show, version_on

from .clients import page_moves
from .games import deal
from .measuring import Figure
from .site import new_players, running_site

LANGUAGES = {"en": "English", "ru": "Russian", "hy": "Armenian"}  # One for each font.
SLOW = {"offline": False, "latency": 400, "downloadThroughput": 50_000, "uploadThroughput": 50_000}
# A response is on screen once the frame after the table's first change has been painted.
# Shifts that follow a tap count too, though the browser's own score would excuse them.
OBSERVE = """() => {
  const seen = { taps: [], shift: 0 };
  new PerformanceObserver((list) => list.getEntries().forEach((shift) => (seen.shift += shift.value)))
    .observe({ type: "layout-shift" });
  addEventListener("pointerup", (tap) => {
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => seen.taps.push(performance.now() - tap.timeStamp)));
    }).observe(document.querySelector("#play"), { subtree: true, childList: true, attributes: true });
  }, true);
  return seen;
}"""
OBSERVE_TURNING = """() => {
  const taps = [];
  const version = () => document.querySelector("#table [name=version]").value;
  addEventListener("pointerup", (tap) => {
    const before = version();
    const painted = () => setTimeout(() => taps.push(performance.now() - tap.timeStamp));
    const look = () => (version() === before ? requestAnimationFrame(look) : painted());
    requestAnimationFrame(look);
  }, true);
  return taps;
}"""


def fragments(scale):
    """Whole four-player games. With bots, the answer to "Skip ahead" can carry four turns."""
    with running_site() as site:
        players = new_players("Ani", "Բենիամին", "Cleopatra", "Դավիթ")
        for language, name in LANGUAGES.items():
            sizes = []
            for people, skips, rules in (players, False, PRESETS["quick"]), (players[:1], True, Rules()):
                game_id = deal(people, seed=1, bots=["sharp"] * (4 - len(people)), rules=rules)
                answers = page_moves(site, people, game_id, language=language, skips=skips)
                sizes += map(len, islice(answers, int(1000 * scale)))
                answers.close()
            detail = f"median {median(sizes) / 1000:.2f} KB of {len(sizes)}"
            yield Figure(
                f"The largest move fragment, in {name}", round(max(sizes) / 1000, 2), "KB", 3, detail
            )


def browser(scale):
    with running_site() as site:
        [player] = new_players("Ani")
        games = {language: deal([player], seed=1, bots=["sharp"] * 3) for language in LANGUAGES}
        figures = []
        for language, name in LANGUAGES.items():
            with phone(site, player, language) as (page, tools):
                figures += first_visit(page, f"{site.url}/games/{games[language]}/", name)
                figures += turns(page, tools, max(int(6 * scale), 1), name)
        ahead = start_game(new_players("Ben")[0].user, player.user, seed=0, play_ahead=True)
        with phone(site, player, "en") as (page, tools):
            figures += first_visit(page, f"{site.url}/games/{ahead.id}/", "English, with cards to turn")
            figures += turning(page, tools)
    return figures


@contextmanager
def phone(site, player, language):
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = chromium.new_context(viewport=PHONE, locale=language, has_touch=True, is_mobile=True)
        context.add_cookies(
            [{"name": settings.SESSION_COOKIE_NAME, "value": player.session, "url": site.url}]
        )
        page = context.new_page()
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        yield page, tools
        chromium.close()


def first_visit(page, url, language):
    """With an empty cache. The whole visit is counted with its headers, and the scripts both ways."""
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(url, wait_until="networkidle")
    scripts = [request for request in requests if request.resource_type == "script"]

    def kilobytes(some, *parts):
        return round(
            sum(request.sizes()[f"response{part}Size"] for request in some for part in parts) / 1000, 1
        )

    total, detail = kilobytes(requests, "Body", "Headers"), f"{len(requests)} requests"
    yield Figure(f"A first visit to a table, in {language}", total, "KB", 150, detail)
    detail = f"{kilobytes(scripts, 'Body', 'Headers')} KB with the headers of its {len(scripts)} files"
    yield Figure("Its JavaScript", kilobytes(scripts, "Body"), "KB", 45, detail)


def turns(page, tools, taps, language):
    """Taps the amber button and watches the bots answer, over 400 kbit/s with 400 ms of delay."""
    tools.send("Network.emulateNetworkConditions", SLOW)
    seen = page.evaluate_handle(OBSERVE)
    for _ in range(taps):
        version = str(version_on(page))
        page.tap(NEXT_MOVE)
        expect(page.locator("#table [name=version]")).not_to_have_value(version, timeout=60_000)
        expect(page.locator("#table.playing")).to_have_count(0, timeout=60_000)
    result = seen.json_value()
    assert len(result["taps"]) == taps
    detail = f"median {median(result['taps']):.0f} ms of {taps}"
    yield Figure(
        f"The slowest response to a tap, in {language}", round(max(result["taps"])), "ms", 100, detail
    )
    yield Figure("Layout shift in those turns", round(result["shift"], 4), "", 0)


def turning(page, tools):
    """Taps through the cards that were played ahead, over the same slow line."""
    tools.send("Network.emulateNetworkConditions", SLOW)
    skip_the_show(page)
    seen = page.evaluate_handle(OBSERVE_TURNING)
    while page.locator("#table.turning").count():
        page.tap("#go")
        expect(page.locator("#table.playing")).to_have_count(0, timeout=60_000)
    taps = seen.json_value()
    detail = f"median {median(taps):.0f} ms of {len(taps)}"
    yield Figure("From a tap to the card turning, the slowest", round(max(taps)), "ms", 100, detail)
