"""The part of the Reminders page in which a player chooses a chat."""

from copy import copy
from typing import Any

from django import forms
from django.contrib import messages
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import limits
from accounts.decorators import PlayerRequest
from accounts.models import SiteSettings, User
from accounts.models.chat import ChatApp
from accounts.sending.failures import Outage, TooFast, Undelivered
from games.actions.chat import link_chat
from games.errors import Invalid
from games.models import TelegramBot
from games.notices import links
from games.notices.chat import addresses, start_codes, webhooks
from games.notices.chat.message import Message

SECONDS_TO_ANSWER = 5  # The player is waiting.


class SecretUrlInput(forms.TextInput):
    """Like a password's field it is always drawn empty, but browsers don't offer to fill it."""

    def format_value(self, value: Any) -> None:
        return None


class ChatAddressForm(forms.Form):
    use_required_attribute = False  # "Save" sends it too.

    chat_address = forms.CharField(
        label=gettext_lazy("Discord or ntfy address"),
        max_length=500,
        widget=SecretUrlInput(
            {"form": "choices", "inputmode": "url", "autocomplete": "off", "autocapitalize": "none"}
        ),
    )

    def clean_chat_address(self) -> addresses.Address:
        try:
            return addresses.parse(self.cleaned_data["chat_address"])
        except Invalid as refusal:
            raise forms.ValidationError(str(refusal)) from None


def telegram_link(user: User) -> str:
    """The link that starts the site's bot for this player, or "" if there is no bot or no need."""
    is_linked = user.has_chat and user.chat_app == ChatApp.TELEGRAM
    bot = None if is_linked else TelegramBot.current()
    return start_codes.start_link(bot, user) if bot else ""


def try_and_link(request: PlayerRequest, form: ChatAddressForm) -> bool:
    """Send a first message, and keep the address if that arrives. If not, the form says why."""
    address = form.cleaned_data["chat_address"]
    if not limits.allow(request, "chat_address"):
        form.add_error("chat_address", limits.TOO_FAST)
        return False
    hello = Message(
        f"{request.user.name} · {SiteSettings.load().name}",
        _("We’ll tell you here when a game waits for you."),
        url=links.absolute("my_games"),
    )
    app = {"app": address.app.label}
    try:
        webhooks.send(address, hello, seconds=SECONDS_TO_ANSWER)
    except webhooks.OverQuota:
        form.add_error(
            "chat_address", _("This site has used up its ntfy quota for now. Please try again later.")
        )
    except webhooks.ProtectedTopic:
        form.add_error(
            "chat_address", _("That ntfy topic is protected. Choose one that anyone may write to.")
        )
    except (Outage, TooFast):
        # It shows the https:// that was assumed, which a server at home may lack.
        unreached = _("We couldn’t reach %(server)s. Check how the address starts, or try again later.")
        form.add_error("chat_address", unreached % {"server": address.server})
    except Undelivered:
        form.add_error("chat_address", _("%(app)s refused that address. Please copy it again.") % app)
    else:
        # A copy, as linking reloads the player, and the request's holds choices that are not saved yet.
        link_chat(user=copy(request.user), app=address.app, address=address.url)
        messages.success(request, _("We sent a first message. Look for it in %(app)s.") % app)
    return not form.errors
