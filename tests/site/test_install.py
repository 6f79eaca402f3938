"""The site from a wheel and from git, each in an empty environment. tests/launcher has the download."""

import os
import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import httpx
import pytest

from tests.faults.players import Game, make_players
from tests.support.environment import ROOT, clean_environment
from tests.support.installed import built_wheel, install, uv
from tests.support.serve import Serve

# CI names the newest Python that Django supports.
WHEEL_PYTHON = os.environ.get("TEST_WHEEL_PYTHON") or sys.executable


def run(*command, **options):
    subprocess.run(command, check=True, env=clean_environment(), **options)


@pytest.fixture
def clone(tmp_path):
    """A repository of the files as they are now, committed or not."""
    work, clone = tmp_path / "work", tmp_path / "a clone"
    # Other tests write to the caches meanwhile.
    caches = [".*_cache", "__pycache__", ".coverage*", ".hypothesis", ".schemathesis"]
    shutil.copytree(ROOT, work, ignore=shutil.ignore_patterns(".git", ".venv", "node_modules", *caches))
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qnm", "All"], ["clone", "-q", ".", clone]):
        run(*git, *step, cwd=work)
    return clone


def install_afresh(python, source, folder):
    uv("venv", "--python", python, "venv", cwd=folder)
    install(source, folder)
    return [folder / "venv/bin/trashed"]


def check_site(site):
    try:
        site.start()
        with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as browser:
            stylesheets = re.findall(r'href="(/static/[^"]+\.css)"', browser.get("/").text)
            styles = {path: browser.get(path).raise_for_status().text for path in stylesheets}
            fonts = [
                browser.get(httpx.URL(path).join(font))
                for path, css in styles.items()
                for font in re.findall(r'url\("([^"]+\.woff2)"\)', css)
            ]
            assert {font.content[:4] for font in fonts} == {b"wOF2"}
            english, armenian = (
                browser.get("/", headers={"Accept-Language": tag}).text for tag in ("en", "hy")
            )
            assert "Play now" in english
            assert "Play now" not in armenian
        game = Game(*make_players(site, 2), turn_seconds=None)
        game.play_to_end()
        assert game.checked_record()["result"]["ended_by"] == "win"
    finally:
        site.stop()
    assert "Traceback" not in site.output
    assert "Warning" not in site.output


@pytest.mark.process
def test_from_a_wheel_on_the_newest_python(tmp_path):
    check_site(Serve(tmp_path, trashed=install_afresh(WHEEL_PYTHON, built_wheel(), tmp_path)))


@pytest.mark.process
def test_the_wheel_has_the_changelog():
    with ZipFile(built_wheel()) as wheel:
        assert wheel.read("trashed_site/CHANGELOG.md") == (ROOT / "CHANGELOG.md").read_bytes()


@pytest.mark.process
def test_from_a_git_url(clone, tmp_path):
    trashed = install_afresh(sys.executable, f"git+{clone.as_uri()}", tmp_path)
    shutil.rmtree(clone)
    check_site(Serve(tmp_path, trashed=trashed))
