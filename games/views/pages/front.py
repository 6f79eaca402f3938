from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.decorators import current_user
from accounts.guests import guests_welcome
from accounts.signup import may_sign_up
from games.models import Seat

from .pictures import practice_turn


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user and Seat.objects.filter(user=user).exists():
        return redirect("my_games")
    context = {
        "may_play": bool(user) or guests_welcome(request),
        "may_sign_up": may_sign_up(request),
        "frames": list(practice_turn()),
    }
    return render(request, "pages/home.html", context)
