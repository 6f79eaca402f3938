from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.guests import guests_welcome
from games.engine.rules import CHOICES, Rules
from games.story.house_rules import LABELS, WORDS

from .pictures import drawn


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "may_play": request.user.is_authenticated or guests_welcome(request),
        "counts": [
            (label, getattr(Rules(), name), CHOICES[name][0], CHOICES[name][-1])
            for name, label in LABELS.items()
            if name not in WORDS
        ],
        "dealt": drawn(". . . . . . . . . ."),
        "halfway": drawn("1 . 3 . . . . 8 . ."),
        "complete": drawn("1 2 3 W 5 6 7 8 9 10"),
    }
    return render(request, "pages/rules.html", context)
