"""The pages that anyone may read: the front page and the rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.decorators import current_user
from accounts.guests import guests_welcome
from accounts.signup import may_sign_up
from games.engine.rules import CHOICES, Rules
from games.models import Seat
from games.story.house_rules import LABELS, WORDS

from .pictures import layout_from, practice_turn


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user and (member := user.memberships.adults().first()):
        return redirect("circle", member.circle_id)
    if user and Seat.objects.filter(user=user).exists():
        return redirect("my_games")
    context = {
        "may_play": bool(user) or guests_welcome(request),
        "may_sign_up": may_sign_up(request),
        "frames": list(practice_turn()),
    }
    return render(request, "pages/home.html", context)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "may_play": request.user.is_authenticated or guests_welcome(request),
        "counts": [
            (label, getattr(Rules(), name), CHOICES[name][0], CHOICES[name][-1])
            for name, label in LABELS.items()
            if name not in WORDS
        ],
        "dealt": layout_from(". . . . . . . . . ."),
        "halfway": layout_from("1 . 3 . . . . 8 . ."),
        "complete": layout_from("1 2 3 W 5 6 7 8 9 10"),
    }
    return render(request, "pages/rules.html", context)
