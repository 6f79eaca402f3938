import re
from typing import Any

from django import forms
from django.conf import settings

from accounts.models import Service
from accounts.models.site_settings import KeptSetting
from accounts.sending.failures import Undelivered
from games.actions import waiting
from games.models import TelegramBot
from games.notices.chat import telegram

from .step import State, Step

TOKEN = re.compile(r"(\d{1,20}:[\w-]{6,})", re.ASCII)


class TelegramStep(Step):
    key = "telegram"
    title = "Telegram, if you like"
    invitation = "Add a bot"
    variables = {"TRASHED_TELEGRAM_TOKEN": ["token", "off"]}

    token = forms.CharField(
        label="Bot token",
        required=False,
        max_length=2000,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    off = forms.BooleanField(label="Turn Telegram off", required=False)

    username = ""

    @property
    def has_token(self) -> bool:
        return bool(settings.TRASHED_TELEGRAM_TOKEN)

    @property
    def can_turn_off(self) -> bool:
        return self.has_token or "TRASHED_TELEGRAM_TOKEN" in KeptSetting.lost()

    def in_force(self) -> dict[str, Any]:
        return {}

    def state(self) -> State:
        if not self.has_token:
            words = "With a bot of your own, players who never open mail are told in Telegram."
            return State(False, words, is_optional=True)
        if fault := Service.TELEGRAM.fault():
            return State(False, f"Telegram is failing: {fault.cause}")
        if bot := TelegramBot.current():
            return State(True, f"Players can choose to be told by {bot}, under Reminders.")
        return State(False, "The bot has a token, but has not reached Telegram yet.")

    def clean_token(self) -> str:
        """The token, also out of BotFather's whole message. Nothing typed keeps the saved one."""
        if not (typed := self.cleaned_data["token"]):
            return settings.TRASHED_TELEGRAM_TOKEN
        if not (found := TOKEN.search(typed)):
            raise forms.ValidationError(
                "That is no bot token. One has digits, a colon, and then many letters."
            )
        return found[1]

    def values(self) -> dict[str, str]:
        return {"TRASHED_TELEGRAM_TOKEN": "" if self.cleaned_data["off"] else self.cleaned_data["token"]}

    def test(self) -> str:
        if self.cleaned_data["off"]:
            return "Telegram is off."
        if not (token := self.cleaned_data["token"]):
            cure = "Paste the token that BotFather gave you."
            raise forms.ValidationError(cure if self.can_save else "Set TRASHED_TELEGRAM_TOKEN, and restart.")
        try:
            self.username = telegram.call("getMe", {}, token=token)["username"]
        except Undelivered as failure:
            raise forms.ValidationError(
                f"The token could not be used: {failure}. "
                "Check that you copied all of it, and that this computer can reach Telegram."
            ) from None
        return f"Telegram knows the bot as @{self.username}."

    def after_saving(self) -> None:
        if self.username:
            bot_id = self.cleaned_data["token"].partition(":")[0]
            TelegramBot.objects.update_or_create(pk=bot_id, defaults={"username": self.username})
        Service.TELEGRAM.note_success()
        if self.cleaned_data["off"]:
            waiting.forget("TRASHED_TELEGRAM_TOKEN")
