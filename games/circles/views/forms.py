from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.fields import FaceField
from accounts.names import NO_NAME, TOO_LONG, NameField, tidy
from accounts.zones import zone_choices
from games.engine.rules import Rules
from games.models import Circle, OnTimeout
from games.models.circle import MAX_CIRCLE_NAME_LENGTH
from games.views.lobby.forms import NO_LIMIT, SettingsForm
from games.views.lobby.presets import rules_as_chosen


class CircleNameField(forms.CharField):
    default_error_messages = {
        "required": NO_NAME,
        "max_length": TOO_LONG,
    }

    def __init__(self) -> None:
        widget = forms.TextInput({"autocomplete": "off"})
        super().__init__(
            label=_("The circle’s name"),
            label_suffix="",
            max_length=MAX_CIRCLE_NAME_LENGTH,
            widget=widget,
            initial=_("Our family"),
        )

    def to_python(self, value: object) -> str:
        return tidy(super().to_python(value) or "")


class PersonForm(forms.Form):
    """Who is coming. Somebody who is signed in has a name already."""

    name = NameField()
    face = FaceField()

    def __init__(self, *args: Any, needs_name: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not needs_name:
            del self.fields["name"]


class StartForm(PersonForm):
    circle_name = CircleNameField()
    field_order = ["circle_name"]


class ChildForm(forms.Form):
    name = NameField(label=_("The child’s name"))
    face = FaceField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs["autocomplete"] = "off"


class CircleForm(SettingsForm):
    circle_name = CircleNameField()
    play_ahead = forms.BooleanField(label=_("Play ahead"), required=False)

    def __init__(self, *args: Any, circle: Circle, **kwargs: Any) -> None:
        initial = {
            "circle_name": circle.name,
            "time_zone": circle.time_zone,
            "pace": circle.turn_seconds or NO_LIMIT,
            "play_ahead": circle.play_ahead,
            **rules_as_chosen(Rules.from_json(circle.rules)),
        }
        super().__init__(*args, initial=initial, **kwargs)
        del self.fields["seats"], self.fields["on_timeout"]
        zones = zone_choices(circle.time_zone)
        self.fields["time_zone"] = forms.ChoiceField(label=_("Time zone"), choices=zones)

    def choices(self) -> dict[str, Any]:
        self.cleaned_data |= {"seats": 2, "on_timeout": OnTimeout.AUTOPLAY}  # As at every dealt table.
        setup = self.setup()
        return {
            "name": self.cleaned_data["circle_name"],
            "time_zone": self.cleaned_data["time_zone"],
            "rules": setup.rules,
            "turn_seconds": setup.turn_seconds,
            "play_ahead": self.cleaned_data["play_ahead"],
        }
