"""Typing a card's code, on a computer without a camera."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts import limits
from accounts.sign_in_links import personal_token
from games.clubs.queries.cards import ended_card_with_code, pupil_with_code

from .ended_cards import ended_card_page


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("The code on your card"),
        label_suffix="",
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false", "autofocus": True}
        ),
    )


@never_cache
def card_code(request: HttpRequest) -> HttpResponse:
    """A right code leads to the same page as the card's QR code."""
    form = CodeForm(request.POST if request.method == "POST" else None)
    status = 200
    if form.is_valid():
        if not limits.has_tries_left(request, "card_code"):
            form.add_error("code", limits.TOO_FAST)
            status = 429
        elif pupil := pupil_with_code(form.cleaned_data["code"]):
            return redirect("personal_sign_in", personal_token(pupil))
        elif card := ended_card_with_code(form.cleaned_data["code"]):
            return ended_card_page(request, card)
        else:
            limits.allow(request, "card_code")
            form.add_error("code", _("That isn’t the right code. Please check it and try again."))
    return render(request, "clubs/card_code.html", {"form": form}, status=status)
