"""A club's settings."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.names import tidy
from games.engine.rules import Rules
from games.models import Club
from games.models.club import MAX_CLUB_NAME_LENGTH
from games.views.lobby.forms import NO_LIMIT, SettingsForm
from games.views.lobby.presets import rules_as_chosen


class ClubForm(SettingsForm):
    club_name = forms.CharField(label=_("The club’s name"), max_length=MAX_CLUB_NAME_LENGTH, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"seats": 4, "preset": "quick", "pace": NO_LIMIT} | dict(self.initial)
        self.fields["seats"].label = _("How many at each table?")
        self.fields["club_name"].widget.attrs["placeholder"] = _("Our club")

    def clean_club_name(self) -> str:
        return tidy(self.cleaned_data["club_name"])


def settings_of(club: Club) -> dict[str, object]:
    """What ClubForm starts with for a club that exists."""
    return {
        "club_name": club.name,
        "seats": club.seat_count,
        "pace": club.turn_seconds or NO_LIMIT,
        "on_timeout": club.on_timeout,
        **rules_as_chosen(Rules.from_json(club.rules)),
    }
