"""Whatever the manual points to exists."""

import re

import pytest
from django.core.management import get_commands, load_command_class
from django.utils.text import slugify

from tests.support.environment import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
FOLDERS = "accounts|benchmarks|deploy|docs|games|locale|scripts|static|templates|tests|trashed_site"

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text(page):
    return page.read_text(encoding="utf-8")


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (
        not anchor or anchor in map(slugify, re.findall(r"^#+ (.*)", text(target), re.M))
    )


@each_page
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', text(page))
    assert [link for link in links if not leads_somewhere(link, page)] == []


@each_page
def test_named_files_exist(page):
    paths = re.findall(rf"`((?:{FOLDERS})/[a-z0-9_./-]*)[` ]", text(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []


@each_page
def test_named_commands_take_the_named_options(page):
    for name, rest in re.findall(r"(?:`|^\$? ?|/bin/)trashed ([a-z]+)([^`#\n]*)", text(page), re.M):
        usage = load_command_class(get_commands()[name], name).create_parser("trashed", name).format_help()
        assert [option for option in re.findall(r"--[a-z-]+", rest) if option not in usage] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in text(PAGES[0])] == []
