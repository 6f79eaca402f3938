"""Signing in and up, on allauth's views."""

from typing import cast

from allauth.account import views as allauth_views
from allauth.mfa.base import views as mfa_views
from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts import codes
from accounts.codes import Purpose
from accounts.decorators import current_user
from accounts.forms import SignInForm, SignUpForm
from accounts.guests import guests_welcome
from accounts.redirects import next_url, with_next
from accounts.signup import may_sign_up

from .choosing import PROVEN, lead_on
from .confirming import sign_in_again


def sign_in(request: HttpRequest) -> HttpResponse:
    if _is_member(request):
        return HttpResponseRedirect(next_url(request))
    return _ask_for_address(request, SignInForm, "account/login.html")


def sign_up(request: HttpRequest) -> HttpResponse:
    if _is_member(request):
        return HttpResponseRedirect(next_url(request))
    if not may_sign_up(request):
        return render(request, "account/signup_closed.html", status=403 if request.method == "POST" else 200)
    return _ask_for_address(request, SignUpForm, "account/signup.html")


@never_cache
def confirm_code(request: HttpRequest) -> HttpResponse:
    asked, user = codes.recall(request), current_user(request)

    def back_to(route: str) -> str:
        return with_next(reverse(route), next_url(request))

    if asked and asked.purpose in (Purpose.SIGN_IN, Purpose.SIGN_UP) and not _is_member(request):
        ask_again = back_to("account_signup" if asked.purpose == Purpose.SIGN_UP else "account_login")
        return codes.code_page(request, asked, if_right=lambda: lead_on(request, asked), ask_again=ask_again)
    if asked and asked.purpose == Purpose.CONFIRM_SELF and user and user.email == asked.address:
        ask_again = back_to("account_reauthenticate")
        return codes.code_page(
            request, asked, if_right=lambda: sign_in_again(request, user), ask_again=ask_again
        )
    if user or PROVEN in request.session:  # The code has been used, as by the first of two taps.
        return redirect(back_to("choose_player"))
    messages.error(request, codes.RAN_OUT)
    return redirect(back_to("account_login"))


def confirm_app_code(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and "code" not in request.POST:  # allauth would take it for a passkey.
        return redirect("mfa_authenticate")
    # allauth turns away anyone who is signed in, but a guest stays so until this last step is done.
    before, visitor = request.user, AnonymousUser()
    request.user = visitor
    try:
        return cast(HttpResponse, mfa_views.authenticate(request))
    finally:
        if request.user is visitor:
            request.user = before


def admin_login(request: HttpRequest) -> HttpResponse:
    """Stands in for the admin's own form, which knows neither rate limits nor TOTP."""
    destination = next_url(request, "admin:index")
    if not _is_member(request):
        return redirect(with_next(reverse("account_login"), destination))
    if not request.user.is_staff:
        raise PermissionDenied
    return HttpResponseRedirect(destination)


def _is_member(request: HttpRequest) -> bool:
    user = current_user(request)
    return user is not None and not user.is_guest


def _ask_for_address(request: HttpRequest, form: type[SignInForm], template: str) -> HttpResponse:
    view = allauth_views.LoginView.as_view(
        form_class=form,
        template_name=template,
        extra_context={"may_sign_up": may_sign_up(request), "guests_welcome": guests_welcome(request)},
    )
    return cast(HttpResponse, view(request))
