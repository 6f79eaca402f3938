"""Fits django-allauth to guests and our words."""

# allauth has no type information, so its classes count as Any.
# mypy: allow-subclassing-any

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from django.contrib.auth import get_user
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import limits, sessions, two_players
from accounts.cookies import PASSES_COOKIE
from accounts.models import User
from accounts.redirects import with_next
from accounts.signing_in import PASSED_SECOND_STEP, PROVEN_ADDRESS

WRONG_CODE = _("That isn’t the right code. Please check it and try again.")


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _(
            "That address and password don’t go together. You can use a code instead."
        ),
        "incorrect_code": WRONG_CODE,
        "too_many_login_attempts": limits.TOO_FAST,
    }

    def add_message(self, *args: object, **kwargs: object) -> None:
        """Drop allauth's messages. Our pages say what happened in their own words."""

    def get_login_stages(self) -> list[str]:
        return [] if self.request.META.get(PASSED_SECOND_STEP) else list(super().get_login_stages())

    def login(self, request: HttpRequest, user: User) -> None:
        before = get_user(request)
        super().login(request, user)
        if address := request.META.get(PROVEN_ADDRESS):
            two_players.ask_about_namesake(request, user, address)
        if isinstance(before, User):
            two_players.ask_about(request, user, before)

    def post_login(self, request: HttpRequest, user: User, **kwargs: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **kwargs)
        if not (kwargs["signal_kwargs"] or {}).get("keep_passes"):
            response.delete_cookie(PASSES_COOKIE)
        if two_players.OTHER in request.session:
            response["Location"] = with_next(reverse("both_are_me"), response["Location"])
        return response

    def is_reauthentication_required(self, **kwargs: object) -> bool:
        return not sessions.is_fresh(self.request)

    def get_reauthentication_methods(self, user: User) -> list[dict[str, str]]:
        return [{"id": "sign_in_again", "url": reverse("account_reauthenticate")}]


class MfaAdapter(DefaultMFAAdapter):
    error_messages = DefaultMFAAdapter.error_messages | {"incorrect_code": WRONG_CODE}
