"""Finds English in what should be another language: any word in Latin letters that its catalogue lacks."""

import json
import re
from functools import cache

from babel import Locale
from bs4 import BeautifulSoup
from django.conf import settings

from games.actions.seating import BOT_NAMES
from tests.languages.catalogues import MARKUP, PLACEHOLDER, path_of, translations

WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ÿ]{2,}")
PROPER_NAMES = ["Trashed", "Winning Moves", "Telegram", "Discord", "ntfy", "UTC"]
NOT_WORDS = [
    r"https?://\S+",
    r"\S+@\S+",
    r"\b(?=[a-zA-Z]*\d)\w{8,}\b",  # Hashes and keys.
    r"\b[A-Z]{4}-[A-Z]{4}\b",  # Sign-in codes.
    r"%\(\w+\)s",  # Filled in by a script.
    *PROPER_NAMES,
    *map(str, BOT_NAMES),  # A bot keeps the name that it got in its host's language.
    *(name for _code, name in settings.LANGUAGES),
]
SPOKEN_ATTRIBUTES = ["alt", "aria-label", "aria-valuetext", "label", "placeholder", "title"]
NOT_READ = "script, style, code, kbd, [name=time_zone]"


@cache
def words_of(language):
    """With those that Babel brings: the calendar's, a list's, and the city of the tests' time zone."""
    if language is None:
        return set()
    locale = Locale.parse(language, sep="-")
    calendar = [
        name
        for names in (locale.months, locale.days)
        for widths in names.values()
        for width in widths.values()
        for name in width.values()
    ]
    city = locale.time_zones["Asia/Yerevan"].get("city", "Yerevan")
    texts = [*translations(path_of(language)), *calendar, locale.list_patterns["standard"]["2"], city]
    return set(WORD.findall(PLACEHOLDER.sub(" ", MARKUP.sub(" ", " ".join(texts))).casefold()))


def english_in(text, language):
    words = WORD.findall(re.sub("|".join(NOT_WORDS), " ", text))
    return [word for word in words if word.casefold() not in words_of(language)]


def english_in_html(html, language):
    return english_in("\n".join(_read(html)), language)


def _read(html):
    page = BeautifulSoup(html, "html.parser")
    texts = [text for script in page.select("script[type='application/json']") for text in _said(script.text)]
    for element in page.select(NOT_READ):
        element.extract()
    texts += page.stripped_strings
    texts += [meta["content"] for meta in page.select("meta[name=description], meta[property$=title]")]
    texts += [meta["content"] for meta in page.select("meta[property$=description]")]
    for element in page.find_all():
        for name, value in element.attrs.items():
            if name in SPOKEN_ATTRIBUTES or (name.startswith("data-") and _is_sentence(value)):
                texts.append(value)
    return texts


def english_in_response(response, language):
    if response["Content-Type"].startswith("text/html"):
        return english_in_html(response.text, language)
    if "json" in response["Content-Type"] and "Content-Disposition" not in response:
        return english_in("\n".join(_said(response.text)), language)
    return []


def english_in_mail(message, language):
    (html,) = message.alternatives
    plain = f"{message.subject}\n{message.body}"
    return english_in(plain, language) + english_in_html(html.content, language)


def _said(source):
    """The sentences in JSON, and in any HTML there, as opposed to its keys and codes."""
    strings = map(json.loads, re.findall(r'"(?:[^"\\]|\\.)*"', source))
    for text in strings:
        if text.lstrip().startswith("<"):
            yield from _read(text)
        elif _is_sentence(text):
            yield text


def _is_sentence(text):
    return bool(re.match(r"[A-Z][a-z]+[ .!?]", text) or re.search("[ա-ևа-я]", text)) and text[0] not in "{["
