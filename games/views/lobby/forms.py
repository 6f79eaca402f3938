"""The choices that make a table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.fields import FaceField
from accounts.names import NO_NAME, NameField, as_is
from games.actions.lobby import Setup
from games.engine.rules import PRESETS, SEAT_COUNTS
from games.models import BotLevel, OnTimeout
from games.queries.invitations import Friend
from games.story import house_rules
from games.story.terms import PRESET_NAMES, exact_time_text

NO_LIMIT = "none"
PACES = (60, 3600, 86_400, 3 * 86_400, 7 * 86_400)
PACE_LABEL = _("How long for each turn?")
PACE_CHOICES = [*((pace, lazy(exact_time_text, str)(pace)) for pace in PACES), (NO_LIMIT, _("No time limit"))]
AS_USUAL = ("", _("As usual"))
BY_LINK, COMPANION, WITH_FRIEND = "", "companion", "with_friend"
NOW, OVER_DAYS = "now", "days"
USUAL_PACES = {NOW: NO_LIMIT, OVER_DAYS: "86400"}  # No clock hurries people who sit down together.
OTHER_SEATS = range(2, SEAT_COUNTS[-1] + 1)


def _house_rule(name: str) -> forms.TypedChoiceField:
    words = house_rules.choices_of(name)
    values = {str(value): value for value in words}
    return forms.TypedChoiceField(
        label=house_rules.LABELS[name],
        choices=[("", _("As in the kind of game")), *zip(values, words.values(), strict=True)],
        coerce=values.__getitem__,
        empty_value=None,
        required=False,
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
    pace = forms.ChoiceField(label=PACE_LABEL, choices=PACE_CHOICES, initial=86_400, widget=forms.RadioSelect)
    on_timeout = forms.ChoiceField(
        label=house_rules.ON_TIMEOUT_LABEL,
        choices=house_rules.ON_TIMEOUT_WORDS.items(),
        initial=OnTimeout.AUTOPLAY,
        required=False,
        widget=forms.RadioSelect,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.fields |= {name: _house_rule(name) for name in house_rules.LABELS}

    def house_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in house_rules.LABELS]

    def has_house_rules(self) -> bool:
        return any(field.data for field in self.house_rules())

    def setup(self) -> Setup:
        chosen = self.cleaned_data
        changes = {name: chosen[name] for name in house_rules.LABELS if chosen[name] is not None}
        return Setup(
            seat_count=chosen["seats"],
            rules=replace(PRESETS[chosen["preset"]], **changes),
            turn_seconds=None if chosen["pace"] == NO_LIMIT else int(chosen["pace"]),
            on_timeout=chosen["on_timeout"] or OnTimeout.AUTOPLAY,
        )


class TableForm(SettingsForm):
    """Each other seat is for the link, a companion, a bot, a friend (by id) or a friend's companion."""

    listed = forms.BooleanField(label=_("Let any member of this site join"), required=False)
    when = forms.ChoiceField(
        label=_("When will you play?"),
        choices=[(NOW, _("Now")), (OVER_DAYS, _("Over days"))],
        initial=OVER_DAYS,
        required=False,
        widget=forms.RadioSelect,
    )
    pace = forms.ChoiceField(
        label=PACE_LABEL,
        choices=[AS_USUAL, *PACE_CHOICES],
        initial="",
        required=False,
        widget=forms.RadioSelect,
    )
    play_ahead = forms.NullBooleanField(
        label=_("Wait for players only when they have a choice?"),
        widget=forms.RadioSelect(choices=[AS_USUAL, (True, _("Yes")), (False, _("No"))]),
    )

    def __init__(self, *args: Any, friends: Sequence[Friend], needs_name: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if needs_name:
            self.fields |= {"name": NameField(), "face": FaceField()}
        choices: list[tuple[str, Any]] = [
            (BY_LINK, gettext("A friend, by link")),
            (COMPANION, gettext("Someone here with me")),
            (BotLevel.EASY, gettext("Easy bot")),
            (BotLevel.SHARP, gettext("Sharp bot")),
        ]
        if friends:
            choices.append((WITH_FRIEND, gettext("Someone on a friend’s device")))
            names = [(friend.id, as_is(friend.name)) for friend in friends]
            choices.append((gettext("Play again with…"), names))
        for number in OTHER_SEATS:
            player = {"number": number}
            self.fields[f"player{number}"] = forms.ChoiceField(
                label=gettext("Player %(number)s") % player, choices=choices, required=False
            )
            self.fields[f"name{number}"] = name = NameField(
                label=gettext("Name of player %(number)s") % player, required=False
            )
            name.widget.attrs["autocomplete"] = "off"
            self.fields[f"face{number}"] = FaceField()

    def other_seats(self) -> list[list[forms.BoundField]]:
        return [[self[f"{part}{number}"] for part in ("player", "name", "face")] for number in OTHER_SEATS]

    def has_folded_error(self) -> bool:
        return any(map(self.has_error, ["preset", "pace", "play_ahead", "on_timeout", *house_rules.LABELS]))

    def clean(self) -> None:
        chosen = self.cleaned_data
        if chosen.get("pace") == "":
            chosen["pace"] = USUAL_PACES[chosen.get("when") or OVER_DAYS]
        if chosen.get("when") == NOW and chosen["play_ahead"] is None:
            chosen["play_ahead"] = False
        for number, who in self._players().items():
            if who == COMPANION and self.cleaned_data.get(f"name{number}") == "":
                self.add_error(f"name{number}", NO_NAME)

    def setup(self) -> Setup:
        chosen, players = self.cleaned_data, self._players()
        names = {n: chosen.get(f"name{n}", "") for n in players if players[n] == COMPANION}
        return replace(
            super().setup(),
            bots=[who for who in players.values() if who in BotLevel.values],
            companions=list(names.values()),
            faces={name: chosen.get(f"face{n}", "") for n, name in names.items()},
            listed=chosen["listed"],
            play_ahead=chosen["play_ahead"],
        )

    def friends_asked(self) -> list[int]:
        return [int(who) for who in self._players().values() if who.isdecimal()]

    def seats_with_friends(self) -> int:
        return list(self._players().values()).count(WITH_FRIEND)

    def _players(self) -> dict[int, str]:
        in_use = OTHER_SEATS[: self.cleaned_data.get("seats", 1) - 1]
        return {number: self.cleaned_data.get(f"player{number}", BY_LINK) for number in in_use}
