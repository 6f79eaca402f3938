from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import MailMode, User
from accounts.zones import zone_choices, zone_label

HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]


def _quiet_hour(label: Any) -> forms.Field:
    choices = [("", _("Off")), *HOURS]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, empty_value=None, required=False)


class ChoicesForm(forms.ModelForm[User]):
    mail_mode = forms.ChoiceField(label=_("Email me"), choices=MailMode, widget=forms.RadioSelect)
    digest_hour = forms.TypedChoiceField(label=_("Once a day means at"), choices=HOURS, coerce=int)
    invitations = forms.BooleanField(label=_("Tell me when someone invites me"), required=False)
    quiet_from = _quiet_hour(_("From"))
    quiet_until = _quiet_hour(_("Until"))
    time_zone = forms.ChoiceField(label=_("Time zone"))

    class Meta:
        model = User
        fields = ["mail_mode", "digest_hour", "quiet_from", "quiet_until", "time_zone"]

    def __init__(self, *args: Any, proposed_zone: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.proposed_zone_label = zone_label(proposed_zone)
        field = cast(forms.ChoiceField, self.fields["time_zone"])
        field.choices = zone_choices(self.instance.time_zone, proposed_zone)

    def clean(self) -> None:
        super().clean()
        start, end = self.cleaned_data.get("quiet_from"), self.cleaned_data.get("quiet_until")
        if (start is None) != (end is None):
            self.add_error("quiet_until", _("Choose both a start and an end, or turn both off."))
        elif start is not None and start == end:
            self.add_error("quiet_until", _("Choose an end that is not the start."))


class GuestAddressForm(forms.Form):
    use_required_attribute = False  # "Save" sends it too.

    address = forms.EmailField(
        label=_("Your email address"),
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email", "form": "choices"}),
    )

    def clean_address(self) -> str:
        return str(self.cleaned_data["address"]).lower()
