"""Signing in and up, on allauth's views."""

from collections.abc import Callable
from typing import cast

from allauth.account import views as allauth_views
from allauth.mfa.base import views as mfa_views
from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.decorators import PlayerRequest, current_user, member_required
from accounts.forms import MailedCodeForm, SignInForm, SignUpForm
from accounts.guests import guests_welcome
from accounts.redirects import next_url, then
from accounts.signup import may_sign_up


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


@member_required
def sign_in_again(request: PlayerRequest) -> HttpResponse:
    return _ask_for_address(request, SignInForm, "account/reauthenticate.html", request.user.email)


def confirm_code(request: HttpRequest) -> HttpResponse:
    response = _as_visitor(request, allauth_views.ConfirmLoginCodeView.as_view(form_class=MailedCodeForm))
    if response.get("Location") != reverse("account_request_login_code"):
        return response
    if not _is_member(request):
        messages.error(request, _("That code doesn’t work any more. Please ask for a new one."))
    return redirect(then(reverse("account_login"), next_url(request)))


def confirm_app_code(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and "code" not in request.POST:  # allauth would take it for a passkey.
        return redirect("mfa_authenticate")
    return _as_visitor(request, mfa_views.authenticate)


def admin_login(request: HttpRequest) -> HttpResponse:
    """Stands in for the admin's own form, which knows neither rate limits nor TOTP."""
    destination = next_url(request, "admin:index")
    if not _is_member(request):
        return redirect(then(reverse("account_login"), destination))
    if not request.user.is_staff:
        raise PermissionDenied
    return HttpResponseRedirect(destination)


def _is_member(request: HttpRequest) -> bool:
    user = current_user(request)
    return user is not None and not user.is_guest


def _ask_for_address(
    request: HttpRequest, form: type[SignInForm], template: str, address: str | None = None
) -> HttpResponse:
    view = allauth_views.LoginView.as_view(
        form_class=form,
        template_name=template,
        initial={"login": address},
        extra_context={"may_sign_up": may_sign_up(request), "guests_welcome": guests_welcome(request)},
    )
    return cast(HttpResponse, view(request))


def _as_visitor(request: HttpRequest, view: Callable[[HttpRequest], HttpResponse]) -> HttpResponse:
    """allauth's later steps turn away anyone who is signed in, but a guest stays so until the last one."""
    before, visitor = request.user, AnonymousUser()
    request.user = visitor
    try:
        return view(request)
    finally:
        if request.user is visitor:
            request.user = before
