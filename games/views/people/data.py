from collections.abc import Iterator

from django import forms
from django.contrib import messages
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts.decorators import PlayerRequest, fresh_sign_in_or_wait_required, player_required
from accounts.models import User
from games.actions import people
from games.errors import Refused
from games.queries.personal_data import account_data, seats_data

from .switching import leave


class DeleteForm(forms.Form):
    sure = forms.BooleanField(
        label=_("I know that this can’t be undone"),
        label_suffix="",
        error_messages={"required": _("Tick the box if you are sure.")},
    )


def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "people/privacy.html")


@never_cache
@player_required  # type: ignore[arg-type]  # A streaming response is no HttpResponse.
def download(request: PlayerRequest) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        _data_as_json(request.user),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="my-trashed-data.json"'},
    )


def _data_as_json(user: User) -> Iterator[str]:
    """One JSON object, in parts: the account, and then a line for each seat."""
    account = DjangoJSONEncoder(ensure_ascii=False, indent=1).encode(account_data(user))
    yield account.removesuffix("\n}") + ',\n "seats": ['
    for number, seat in enumerate(seats_data(user)):
        yield (",\n  " if number else "\n  ") + DjangoJSONEncoder(ensure_ascii=False).encode(seat)
    yield "\n ]\n}\n"


@player_required
@fresh_sign_in_or_wait_required
def delete_account(request: PlayerRequest) -> HttpResponse:
    form = DeleteForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            people.delete_account(user=request.user)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            response = leave(request, reverse("home"))
            messages.success(request, _("Your account is deleted. Thanks for playing!"))
            return response
    return render(request, "people/delete.html", {"form": form})
