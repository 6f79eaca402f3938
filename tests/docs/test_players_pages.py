"""The players' pages quote the site's own words, and show pictures that have a description."""

import re

import pytest
from babel.messages.pofile import read_po

from tests.support.docs import DOCS
from tests.support.environment import ROOT

each_page = pytest.mark.parametrize("page", sorted(DOCS.glob("players/*.md")), ids=lambda page: page.name)
QUOTED_BUT_NO_LABEL = {"CSV UTF-8", "your turn"}


@pytest.fixture(scope="module")
def site_texts():
    with (ROOT / "locale/hy/LC_MESSAGES/django.po").open("rb") as catalogue:
        return {text.id.replace("’", "'") for text in read_po(catalogue) if not text.pluralizable}


@each_page
def test_quoted_words_are_on_the_site(page, site_texts):
    prose = " ".join(re.sub(r"<img [^>]*>", "", page.read_text("utf-8")).split())
    assert set(re.findall(r'"([^"]+)"', prose)) - site_texts - QUOTED_BUT_NO_LABEL == set()


@each_page
def test_pictures_are_described(page):
    pictures = re.findall(r"<img [^>]*>", page.read_text("utf-8"))
    assert [picture for picture in pictures if not re.search(r'alt="[^"]+"', picture)] == []
