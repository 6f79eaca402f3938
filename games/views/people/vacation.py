from datetime import datetime

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.decorators import PlayerRequest, player_required
from accounts.models import User
from games.actions import people
from games.errors import Refused
from games.queries.vacations import vacation_days_left

NOT_DAYS = _("Please type a whole number of days, 1 or more.")


class VacationForm(forms.Form):
    days = forms.IntegerField(
        label=_("How many days?"),
        min_value=1,
        error_messages=dict.fromkeys(["required", "invalid", "min_value"], NOT_DAYS),
    )


def away_until(user: User) -> datetime | None:
    return user.vacation_until if user.vacation_until and user.vacation_until > timezone.now() else None


@player_required
def vacation(request: PlayerRequest) -> HttpResponse:
    user = request.user
    if "back" in request.POST:
        people.end_vacation(user=user)
        return redirect("vacation")
    days_left = vacation_days_left(user)
    form = VacationForm(
        request.POST if request.method == "POST" else None, initial={"days": min(7, days_left)}
    )
    form.fields["days"].widget.attrs["max"] = days_left
    if form.is_valid():
        try:
            people.start_vacation(user=user, days=form.cleaned_data["days"])
            return redirect("vacation")
        except Refused as refusal:
            form.add_error("days", str(refusal))
    context = {"form": form, "days_left": days_left, "away_until": away_until(user)}
    return render(request, "people/vacation.html", context)
