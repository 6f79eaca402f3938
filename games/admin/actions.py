"""A button in the admin: a page that says what will happen, and a POST that does it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from accounts.models import User
from games.errors import Refused

from . import double_click

Row = TypeVar("Row")


class Confirmation(forms.Form, Generic[Row]):
    """The form that asks before an action is done.

    The fields are the keyword arguments of the action's function.
    """

    def __init__(self, row: Row, data: Mapping[str, Any] | None) -> None:
        super().__init__(data, label_suffix="")
        self.row = row
        self.prepare()

    def prepare(self) -> None:
        """Fit the fields to the row."""

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data


@dataclass(frozen=True, kw_only=True)
class Action(Generic[Row]):
    name: str
    label: str
    explanation: str
    done: str
    run: Callable[..., str | None]  # May give a link, which is then shown once.
    form: type[Confirmation[Row]]
    fits: Callable[[Row], bool] = lambda row: True
    admins_only: bool = False
    final: bool = False  # It cannot be undone.
    next_route: str = ""  # Where to go afterwards, if not back.


def confirm(
    request: HttpRequest, action: Action[Row], row: Row, page: Mapping[str, object], *, back: str
) -> HttpResponse:
    if not action.fits(row):
        return _refuse(
            request, f"“{action.label}” does not apply as things are now, so nothing was done.", back
        )
    form = action.form(row, request.POST if request.method == "POST" else None)
    context = {**page, "title": action.label, "action": action, "form": form, "back": back}
    if not form.is_valid():
        return double_click.first_answer(request) or TemplateResponse(request, "admin/confirm.html", context)
    try:
        with transaction.atomic():  # So that a second click, waiting for the lock, finds the first noted.
            link = action.run(operator=cast(User, request.user), **form.arguments())
            double_click.note(request, action.done, action.next_route or back)
    except Refused as refusal:
        return _refuse(request, str(refusal), back)
    if link:  # Not as a message, which would travel in a cookie.
        return TemplateResponse(request, "admin/link.html", context | {"link": link})
    messages.success(request, action.done)
    return redirect(action.next_route or back)


def _refuse(request: HttpRequest, why: str, back: str) -> HttpResponse:
    if answer := double_click.first_answer(request):
        return answer
    messages.error(request, why)
    return redirect(back)
