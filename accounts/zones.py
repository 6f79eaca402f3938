from functools import cache
from importlib.resources import files
from urllib.parse import unquote
from zoneinfo import available_timezones

from babel import Locale
from babel.dates import get_timezone_location
from django.http import HttpRequest
from django.utils.translation import get_language, to_locale

from accounts.cookies import ZONE_COOKIE
from accounts.names import alphabetically


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


@cache
def _countries() -> dict[str, str]:
    """The time zones to choose from, without old spellings and bare offsets, which browsers may report."""
    table = files("tzdata.zoneinfo").joinpath("zone.tab").read_text(encoding="utf-8")
    rows = (row.split("\t") for row in table.splitlines() if row[0] != "#")
    return {zone: country for country, _place, zone, *_comment in rows if zone in zone_names()}


def zone_label(zone: str) -> str:
    """Such as "Germany (Berlin)", in the active language."""
    return _label(zone, to_locale(get_language() or "en"))


@cache
def _label(zone: str, locale: str) -> str:
    if "/" not in zone or zone.startswith("Etc/"):
        return zone
    city = get_timezone_location(zone, locale=locale, return_city=True)
    country = Locale.parse(locale).territories.get(_countries().get(zone, ""))
    return f"{country} ({city})" if country and country != city else city


def zone_choices(*also: str) -> list[tuple[str, str]]:
    choices = ((zone, zone_label(zone)) for zone in {"UTC", *_countries(), *filter(None, also)})
    return sorted(choices, key=lambda choice: alphabetically(choice[1]))


def browser_zone(request: HttpRequest) -> str:
    """The time zone that the page's script put in a cookie, or "" if there is no such zone."""
    name = unquote(request.COOKIES.get(ZONE_COOKIE, ""))
    return name if name and name in zone_names() else ""
