"""The choices that make a table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.names import NO_NAME, NameField
from games.actions.lobby import Setup
from games.engine.rules import CHOICES, PRESETS, SEAT_COUNTS
from games.models import BotLevel, OnTimeout
from games.queries.invitations import Friend
from games.story.terms import PRESET_NAMES, exact_time_text

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

NO_LIMIT = "none"
PACES = (60, 3600, 86_400, 3 * 86_400, 7 * 86_400)
BY_LINK, COMPANION = "", "companion"
OTHER_SEATS = range(2, SEAT_COUNTS[-1] + 1)
HOUSE_RULES = ("rounds_to_win", "wilds", "stops", "trashed", "steal", "rotate")


def _house_rule(name: str, label: "StrOrPromise", *words: "StrOrPromise") -> forms.TypedChoiceField:
    values = {str(value): value for value in CHOICES[name]}
    choices = [("", _("As in the kind of game")), *zip(values, words or values, strict=True)]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=values.__getitem__, empty_value=None, required=False
    )


class SettingsForm(forms.Form):
    seats = forms.TypedChoiceField(
        label=_("How many players?"),
        choices=[(count, count) for count in SEAT_COUNTS],
        coerce=int,
        initial=2,
        widget=forms.RadioSelect,
    )
    preset = forms.ChoiceField(
        label=_("Which kind of game?"),
        choices=PRESET_NAMES.items(),
        initial="standard",
        widget=forms.RadioSelect,
    )
    pace = forms.ChoiceField(
        label=_("How long for each turn?"),
        choices=[*((pace, lazy(exact_time_text, str)(pace)) for pace in PACES), (NO_LIMIT, _("No limit"))],
        initial=86_400,
        widget=forms.RadioSelect,
    )
    on_timeout = forms.ChoiceField(
        label=_("If someone runs out of time"),
        choices=[
            (OnTimeout.AUTOPLAY, _("Their turn is played for them")),
            (OnTimeout.FORFEIT, _("They lose")),
        ],
        initial=OnTimeout.AUTOPLAY,
        required=False,
        widget=forms.RadioSelect,
    )
    rounds_to_win = _house_rule("rounds_to_win", _("Rounds to win"))
    wilds = _house_rule("wilds", _("Wild cards"))
    stops = _house_rule("stops", _("Stop cards"))
    trashed = _house_rule("trashed", _("Trashed cards"))
    steal = _house_rule("steal", _("Stealing"), _("Any number"), _("Only a number you need"))
    rotate = _house_rule(
        "rotate", _("Who starts a round"), _("Always the first seat"), _("Each player in turn")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def house_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in HOUSE_RULES]

    def has_house_rules(self) -> bool:
        return any(field.data for field in self.house_rules())

    def setup(self) -> Setup:
        chosen = self.cleaned_data
        changes = {name: chosen[name] for name in HOUSE_RULES if chosen[name] is not None}
        return Setup(
            seat_count=chosen["seats"],
            rules=replace(PRESETS[chosen["preset"]], **changes),
            turn_seconds=None if chosen["pace"] == NO_LIMIT else int(chosen["pace"]),
            on_timeout=chosen["on_timeout"] or OnTimeout.AUTOPLAY,
        )


class TableForm(SettingsForm):
    """Each other seat is for whoever gets the link, a companion, a bot, or a friend named by their id."""

    listed = forms.BooleanField(label=_("Let any member of this site join"), required=False)

    def __init__(self, *args: Any, friends: Sequence[Friend], needs_name: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if needs_name:
            self.fields["name"] = NameField()
        choices: list[tuple[str, Any]] = [
            (BY_LINK, gettext("A friend, by link")),
            (COMPANION, gettext("Someone here with me")),
            (BotLevel.EASY, gettext("Easy bot")),
            (BotLevel.SHARP, gettext("Sharp bot")),
        ]
        if friends:
            choices.append((gettext("Play again with…"), friends))
        for number in OTHER_SEATS:
            player = {"number": number}
            self.fields[f"player{number}"] = forms.ChoiceField(
                label=gettext("Player %(number)s") % player, choices=choices, required=False
            )
            self.fields[f"name{number}"] = name = NameField(
                label=gettext("Name of player %(number)s") % player, required=False
            )
            name.widget.attrs["autocomplete"] = "off"

    def other_seats(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"player{number}"], self[f"name{number}"]) for number in OTHER_SEATS]

    def clean(self) -> None:
        for number, who in self._players().items():
            if who == COMPANION and self.cleaned_data.get(f"name{number}") == "":
                self.add_error(f"name{number}", NO_NAME)

    def setup(self) -> Setup:
        players = self._players()
        return replace(
            super().setup(),
            bots=[who for who in players.values() if who in BotLevel.values],
            companions=[self.cleaned_data.get(f"name{n}", "") for n in players if players[n] == COMPANION],
            listed=self.cleaned_data["listed"],
        )

    def friends_asked(self) -> list[int]:
        return [int(who) for who in self._players().values() if who.isdecimal()]

    def _players(self) -> dict[int, str]:
        in_use = OTHER_SEATS[: self.cleaned_data.get("seats", 1) - 1]
        return {number: self.cleaned_data.get(f"player{number}", BY_LINK) for number in in_use}
