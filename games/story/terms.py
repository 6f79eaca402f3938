"""A table's settings in words."""

from collections.abc import Sequence
from datetime import timedelta

from babel.dates import format_timedelta
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.engine.rules import PRESETS, Rules
from games.models import OnTimeout
from games.queries.table import Table

from .times import active_locale

PRESET_NAMES = {
    "standard": gettext_lazy("Standard"),
    "quick": gettext_lazy("Quick"),
    "marathon": gettext_lazy("Marathon"),
    "classic": gettext_lazy("Classic Garbage"),
    "hard": gettext_lazy("Hard"),
}


def kind_text(rules: Rules) -> str:
    return next((str(PRESET_NAMES[key]) for key in PRESETS if PRESETS[key] == rules), _("House rules"))


def pace_text(turn_seconds: int | None) -> str:
    if turn_seconds is None:
        return _("No time limit")
    return _("%(time)s a turn") % {"time": exact_time_text(turn_seconds)}


def stakes_text(table: Table) -> str:
    """What nobody should learn only after joining, or ""."""
    forfeits = table.turn_seconds is not None and table.on_timeout == OnTimeout.FORFEIT
    return _("Miss a turn, and you lose the game.") if forfeits else ""


def seats_text(count: int) -> str:
    return ngettext("%(count)s player", "%(count)s players", count) % {"count": count}


def exact_time_text(seconds: int) -> str:
    if seconds % 86_400 == 0:
        count = seconds // 86_400
        return ngettext("%(count)s day", "%(count)s days", count) % {"count": count}
    if seconds % 3600 == 0:
        count = seconds // 3600
        return ngettext("%(count)s hour", "%(count)s hours", count) % {"count": count}
    if seconds % 60 == 0:
        count = seconds // 60
        return ngettext("%(count)s minute", "%(count)s minutes", count) % {"count": count}
    return ngettext("%(count)s second", "%(count)s seconds", seconds) % {"count": seconds}


def rough_time_text(seconds: float) -> str:
    return format_timedelta(timedelta(seconds=seconds), threshold=2, locale=active_locale())


def companions_text(names: Sequence[str]) -> str:
    """For an invitation: who shares the invited person's device."""
    return _("Coming along: %(names)s.") % {"names": ", ".join(names)} if names else ""
