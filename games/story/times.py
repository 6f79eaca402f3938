"""Times in words, in the active language. Pages and mail both use these, so they read alike."""

from datetime import date, datetime, tzinfo
from functools import lru_cache

from babel.dates import format_date, format_skeleton, get_timezone_location
from django.utils import timezone
from django.utils.translation import get_language, gettext_noop, ngettext, to_locale
from django.utils.translation import gettext as _

MINUTE, HOUR, DAY = 60, 3600, 86400
SHORT_WORDINGS = {
    "hours": gettext_noop("%(count)s h left"),
    "minutes": gettext_noop("%(count)s min left"),
    "seconds": gettext_noop("%(count)s s left"),
    "over": gettext_noop("Time is up"),
}

# Every drawing of a table names its deadline.
_format_day, _location = lru_cache(1024)(format_skeleton), lru_cache(1024)(get_timezone_location)


def moment_text(moment: datetime, zone: tzinfo) -> str:
    """Such as "Fri 25 Dec, 18:00 (Berlin time)"."""
    local = moment.astimezone(zone)
    return f"{day_text(moment, zone)}, {local:%H:%M} ({_zone_name(local)})"


def day_text(moment: datetime, zone: tzinfo) -> str:
    """Such as "Fri 25 Dec", with the year unless it is this one."""
    day = moment.astimezone(zone).date()
    this_year = day.year == timezone.now().astimezone(zone).year
    return _format_day("MMMEd" if this_year else "yMMMEd", day, locale=british_if_english())


def month_text(month: date) -> str:
    return format_date(month, "LLLL", locale=active_locale())


def time_left_text(deadline: datetime) -> str:
    """The time left in words.

    Rounded down, so that nobody is promised time they don't have. site.js ticks by the same steps.
    """
    seconds = int((deadline - timezone.now()).total_seconds())
    if seconds >= 2 * DAY:
        days = seconds // DAY
        return ngettext("%(count)s day left", "%(count)s days left", days) % {"count": days}
    for unit, length in (("hours", HOUR), ("minutes", MINUTE), ("seconds", 1)):
        if seconds >= (2 * length if length > 1 else 1):
            return _(SHORT_WORDINGS[unit]) % {"count": seconds // length}
    return _(SHORT_WORDINGS["over"])


def short_time_wordings() -> dict[str, str]:
    return {unit: _(wording) for unit, wording in SHORT_WORDINGS.items()}


def _zone_name(local: datetime) -> str:
    if "/" not in str(local.tzinfo) or str(local.tzinfo).startswith("Etc/"):
        return str(local.tzname())
    city = _location(local.tzinfo, locale=active_locale(), return_city=True)
    name = _("%(city)s time") % {"city": city}
    # When the clocks go back an hour comes twice, and only the offset tells which is meant.
    comes_twice = local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset()
    return f"{name}, UTC{local.isoformat()[-6:]}" if comes_twice else name


def active_locale() -> str:
    return to_locale(get_language() or "en")


def british_if_english() -> str:
    """The active locale. Babel's plain English is American: the month first, and a comma before "and"."""
    locale = active_locale()
    return "en_GB" if locale == "en" else locale
