from typing import Any

from django import forms
from django.conf import settings

from accounts.models import Service
from trashed_site.environment import host_of, parse_site_url
from trashed_site.server.address_check import AddressFault, check_address
from trashed_site.server.way_in import LastCheck

from .step import State, Step


class AddressStep(Step):
    key = "address"
    title = "The public address"
    invitation = "Let in family who live elsewhere"
    variables = {"SITE_URL": ["url"]}

    url = forms.CharField(
        label="Public address",
        required=False,
        max_length=300,
        help_text="Like https://laptop.tail1234.ts.net. Leave it empty to play at home only.",
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none", "spellcheck": "false"}),
    )

    def in_force(self) -> dict[str, Any]:
        return {"url": settings.SITE_URL if settings.SITE_URL_IS_SET else ""}

    def state(self) -> State:
        if fault := Service.ADDRESS.fault():
            return State(False, f"The address is failing: {fault.cause}")
        if host_of(settings.SITE_URL) in settings.LOOPBACK:
            return State(False, f"Only this computer can open {settings.SITE_URL}.")
        if not settings.SITE_URL_IS_SET:
            return State(False, f"Only your home network can open {settings.SITE_URL}.")
        if not settings.BEHIND_HTTPS:
            return State(False, f"Links lead to {settings.SITE_URL}, which has no https.")
        if LastCheck.stayed_inside:
            return State(
                False, f"{settings.SITE_URL} answers here, but has not been reached from outside yet."
            )
        return State(True, f"Links lead to {settings.SITE_URL}.")

    def clean_url(self) -> str:
        typed: str = self.cleaned_data["url"]
        if not typed or not typed.isprintable():  # `clean` refuses the second.
            return typed
        try:
            return parse_site_url(typed if "://" in typed else f"https://{typed}")
        except ValueError:
            raise forms.ValidationError(
                "Give an address with no path, like https://cards.example.org."
            ) from None

    def values(self) -> dict[str, str]:
        return {"SITE_URL": self.cleaned_data["url"]}

    def test(self) -> str:
        if not (url := self.cleaned_data["url"]):
            return "The site has no public address."
        try:
            is_reached = check_address(url)
        except AddressFault as fault:
            raise forms.ValidationError(str(fault)) from None
        if not is_reached:
            return (
                f"This site answers at {url} on this computer, but could not reach itself from outside. "
                "A new address can take ten minutes. Then open it on a phone with Wi-Fi off."
            )
        return (
            f"This site answers at {url}. To be sure that others reach it, open it on a phone with Wi-Fi off."
        )

    def after_saving(self) -> None:
        Service.ADDRESS.note_success()
