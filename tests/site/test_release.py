import shutil

import httpx
import pytest
from django.conf import settings as usual
from django.contrib.staticfiles.finders import get_finder
from django.test import Client
from websockets.sync.client import connect

from tests.support.games import current, start_game
from trashed_site import release


def test_the_name_follows_styles_scripts_and_templates_and_nothing_else(settings, tmp_path):
    def name():
        get_finder.cache_clear()
        return release.name.__wrapped__()

    for folder in ("static", "templates"):
        shutil.copytree(settings.BASE_DIR / folder, tmp_path / folder, copy_function=shutil.copy)
    names = [name()]
    settings.BASE_DIR, settings.STATICFILES_DIRS = tmp_path, [tmp_path / "static"]
    (tmp_path / "static/.DS_Store").write_text("A Mac has looked in here.")
    assert [name()] == names
    for changed in ("static/css/base.css", "static/js/site.js", "templates/table/table.html"):
        with (tmp_path / changed).open("a") as file:
            file.write("\n")
        names.append(name())
    assert len(set(names)) == 4


def test_a_page_names_the_release_that_the_site_answers_with(live_site):
    answer = httpx.get(live_site.url + release.PATH, trust_env=False)
    assert answer.headers["Cache-Control"] == "no-store"
    assert f'<meta name="release" content="{answer.text}"' in Client().get("/rules/").text


def test_looking_for_a_new_worker_costs_no_query_and_touches_no_cookie(db, client, django_assert_num_queries):
    client.cookies[usual.SESSION_COOKIE_NAME] = "from-before-a-sign-in"
    with django_assert_num_queries(0):
        worker = client.get("/service-worker.js")
    assert (worker.status_code, dict(worker.cookies)) == (200, {})
    assert client.get("/service-worker.js", headers={"If-None-Match": worker["ETag"]}).status_code == 304


@pytest.mark.parametrize("language", dict(usual.LANGUAGES))
def test_the_page_that_browsers_keep_is_the_same_for_everybody(client, ani, language):
    address, headers = f"/asleep/?lang={language}", {"Accept-Language": language}
    page = Client().get(address).text
    client.force_login(ani)
    assert f'<html lang="{language}">' in page
    assert client.get(address, headers=headers).text == page


def test_a_table_that_0_2_0_drew_is_made_to_reload(live_site, client, ani, ben):
    game = start_game(ani, ben)
    client.force_login(ani)
    address = f"{live_site.url.replace('http', 'ws', 1)}/games/{game.id}/socket?since=0&page_name=old"
    cookie = {"Cookie": f"{usual.SESSION_COOKIE_NAME}={client.session.session_key}"}
    with connect(address, origin=live_site.url, additional_headers=cookie, proxy=None) as socket:
        assert socket.recv(60) == "reload"

    old_page = {"HX-Request": "true", "HX-Target": "table"}
    answer = client.post(f"/games/{game.id}/play/", {"do": "draw", "version": 0}, headers=old_page)
    assert (answer["HX-Refresh"], current(game).version) == ("true", 1)
