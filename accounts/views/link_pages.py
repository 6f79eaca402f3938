"""Pages behind links that sign someone in. Opening one changes nothing; its button does."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts import languages, limits, sign_in_links, sign_in_mail, two_players
from accounts.decorators import current_user
from accounts.forms import AddressForm
from accounts.models import User
from accounts.redirects import next_url
from accounts.signing_in import sign_in


@never_cache
def one_time_sign_in(request: HttpRequest, token: str) -> HttpResponse:
    return offer_sign_in(request, sign_in_links.user_for_one_time_token(token))


@never_cache
def personal_sign_in(request: HttpRequest, token: str) -> HttpResponse:
    return offer_sign_in(request, sign_in_links.guest_for_personal_token(token))


def offer_sign_in(request: HttpRequest, user: User | None) -> HttpResponse:
    destination = next_url(request)
    if user is None:
        if request.method == "POST" and request.user.is_authenticated:  # The second half of a double click.
            return HttpResponseRedirect(destination)
        return render(request, "accounts/link_ended.html", {"next": destination}, status=410)
    languages.speak(request, user.language)
    if request.method == "POST":
        return sign_in(request, user, destination)
    here = current_user(request)
    displaces = here is not None and here != user and not two_players.look_alike(here, user)
    return render(
        request, "accounts/link.html", {"player": user, "next": destination, "displaces": displaces}
    )


def email_sign_in_link(request: HttpRequest) -> HttpResponse:
    form = AddressForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        address = form.cleaned_data["email"]
        if limits.allow(request, "request_login_code"):
            is_sure = sign_in_mail.send(request, address) is sign_in_mail.Sent.OPENLY
            doubts = not is_sure and sign_in_mail.doubts(request, address)
            return render(request, "accounts/link_sent.html", {"address": address, "doubts": doubts})
        form.add_error(None, limits.TOO_FAST)
    return render(request, "accounts/email_link.html", {"form": form, "next": next_url(request)})
