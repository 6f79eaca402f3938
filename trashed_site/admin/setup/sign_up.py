from typing import Any

from django import forms
from django.conf import settings

from accounts.models import SiteSettings
from games.actions.moderation.log import log

from .step import State, Step

OPEN, BY_INVITATION = "Anybody who finds the site can play.", "Newcomers need an invite link from a player."


class SignUpStep(Step):
    key = "sign_up"
    title = "Who may join"
    invitation = "Choose"
    variables = {}
    button = "Save"

    is_open = forms.TypedChoiceField(
        label="New players",
        choices=[(False, "Only with an invite link"), (True, "Anybody who finds the site")],
        coerce=lambda choice: choice == "True",
        widget=forms.RadioSelect,
    )

    def in_force(self) -> dict[str, Any]:
        # Until it is chosen, the page offers what a public site gets, so that a tap on Save opens nothing.
        return {"is_open": bool(SiteSettings.load().open_signup)}

    def state(self) -> State:
        site = SiteSettings.load()
        if site.open_signup is None and not settings.BEHIND_HTTPS:
            words = "Anybody who can open the site can play. With an https address, it will be by invitation."
            return State(False, words, is_optional=True)
        return State(True, OPEN if site.is_open else BY_INVITATION)

    def values(self) -> dict[str, str]:
        return {}

    def test(self) -> str:
        return "Saved."

    def after_saving(self) -> None:
        site = SiteSettings.load()
        site.open_signup = self.cleaned_data["is_open"]
        site.save()
        log(self.admin, site, f"{'Opened' if site.open_signup else 'Closed'} sign-up on the Set-up page.")
