import shutil
import tomllib

import pytest
from bs4 import BeautifulSoup

from tests.support.environment import ROOT
from tests.support.remote_admin import RemoteAdmin
from tests.support.serve import Serve
from tests.support.staff import text_of
from trashed_site import changelog
from trashed_site.backup import kept_settings

RELEASED = ROOT / "tests/backup/releases"
NEWER = """# Changelog

## Unreleased

- Not yet.

## 10.0.0

- Shows `<b>` and <script>alert(1)</script>, as [the manual](docs/x.md) says.

Upgrading from 9.0.0:

- Feed the cat.

## 9.0.0

- Nine.
"""


@pytest.fixture
def upgrade(db, monkeypatch):
    """`upgrade(2)` installs the second of two releases that follow today's."""
    today, newer = changelog.RELEASES, changelog.releases_in(NEWER)
    changelog.note_first_release(using="default")
    return lambda count: monkeypatch.setattr(changelog, "RELEASES", newer[2 - count :] + today)


def news_in(page):
    return [title.text for title in BeautifulSoup(page.text, "html.parser").select("#news h2")]


def test_the_changelog_begins_with_this_release():
    assert changelog.version() == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]


def test_a_fresh_site_shows_its_version_and_no_news(as_admin, as_moderator):
    assert news_in(as_admin.get("/admin/")) == []
    assert f"Trashed {changelog.version()}" in text_of(as_moderator.get("/admin/games/game/"))
    assert "Upgrading from 0.1.0" in text_of(as_moderator.get("/admin/whats-new/"))


def test_all_that_is_new_is_shown_until_an_admin_dismisses_it(upgrade, as_admin, as_moderator):
    upgrade(2)
    kept_settings.check_at_start()
    page = as_admin.get("/admin/")
    assert news_in(page) == ["New in 10.0.0", "New in 9.0.0"]
    assert ">&lt;b&gt;</code> and &lt;script&gt;alert(1)&lt;/script&gt;, as the manual says" in page.text
    assert "<li>Feed the cat.</li>" in page.text
    assert news_in(as_moderator.get("/admin/")) == []
    assert as_moderator.post("/admin/whats-new/", {"read": "10.0.0"}).status_code == 403

    def dismiss(version):
        return news_in(as_admin.post("/admin/whats-new/", {"read": version}, follow=True))

    assert dismiss("99.0") == dismiss("oops") == news_in(page)
    assert dismiss("9.0.0") == ["New in 10.0.0"]  # From a page that was open before the last upgrade.
    assert dismiss("10.0.0") == dismiss("9.0.0") == []
    upgrade(0)
    assert news_in(as_admin.get("/admin/")) == []


@pytest.mark.process
@pytest.mark.parametrize(("release", "way"), [("0.1.0", "in place"), ("0.2.0", "by a backup")])
def test_a_site_that_stored_no_version_is_told_by_the_wheel(tmp_path, release, way):
    site = Serve(tmp_path, SECRET_KEY="the-key-of-a-test-site-which-is-no-secret-to-anyone")
    if way == "in place":
        site.data_dir.mkdir()
        shutil.copy(RELEASED / release / "trashed.sqlite3", site.data_dir)
    else:
        site.run("restore", RELEASED / release / "site.backup")
    try:
        admin = RemoteAdmin(site.start())
        versions = [each.version for each in changelog.RELEASES]
        since = [f"New in {version}" for version in versions[: versions.index(release)]]
        assert news_in(admin.get("/admin/")) == since
        assert f"Upgrading from {release}" in admin.front_page()
        assert "Start when this computer starts" not in admin.get("/admin/setup/").text
        admin.post("/admin/whats-new/", form="#news", read=versions[0])
        site.run("migrate")
        assert news_in(admin.get("/admin/")) == []
    finally:
        site.stop()
