"""House rules in words. The form, the rules page, a table's pages and the admin all list them from here."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine.rules import CHOICES
from games.models import OnTimeout
from games.queries.table import Table

from .terms import exact_time_text

LABELS = {
    "rounds_to_win": _("Rounds to win"),
    "wilds": _("Wild cards"),
    "stops": _("Stop cards"),
    "trashed": _("Trashed cards"),
    "steal": _("Stealing"),
    "rotate": _("Who starts a round"),
}
# For the rules whose values are not numbers.
WORDS: dict[str, dict[object, StrOrPromise]] = {
    "steal": {"any": _("Any number"), "needed": _("Only a number you need")},
    "rotate": {False: _("Always the first seat"), True: _("Each player in turn")},
}
ON_TIMEOUT_LABEL = _("If someone runs out of time")
ON_TIMEOUT_WORDS: dict[str, StrOrPromise] = {
    OnTimeout.AUTOPLAY: _("Their turn is played for them"),
    OnTimeout.ASK: _("The table waits, or the others call a bot"),
    OnTimeout.FORFEIT: _("They lose"),
}


def choices_of(name: str) -> dict[object, StrOrPromise]:
    """Each value that a rule may take, with its words."""
    return WORDS.get(name) or {value: str(value) for value in CHOICES[name]}


def rules_of(table: Table) -> Iterator[tuple[StrOrPromise, StrOrPromise]]:
    """A label and a value for each rule that matters at this table, the clock's included."""
    for name, label in LABELS.items():
        if name != "steal" or table.rules.trashed:
            yield label, choices_of(name)[getattr(table.rules, name)]
    if table.turn_seconds:
        yield _("Time for a turn"), exact_time_text(table.turn_seconds)
        yield ON_TIMEOUT_LABEL, ON_TIMEOUT_WORDS[table.on_timeout]
    else:
        yield _("Time for a turn"), _("No time limit")
    if table.play_ahead:
        yield _("The table waits"), _("Only for a choice")
