"""The baseline, behind the same server, threads and middleware as a move."""

import hashlib
import json

from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.urls import path
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt

from accounts.models import ApiToken
from games import tasks
from games.models import By, Game, Move
from trashed_site import urls


@csrf_exempt
def bare(request, game_id):
    """Authenticates, updates one row and inserts one."""
    token = request.headers["Authorization"].removeprefix("Bearer ")
    ApiToken.objects.select_related("user").get(digest=hashlib.sha256(token.encode()).hexdigest())
    body = json.loads(request.body)
    number = body["version"] + 1
    with transaction.atomic():
        Game.objects.filter(pk=game_id).update(version=number)
        Move.objects.create(
            game_id=game_id,
            number=number,
            turn=1,
            seat=0,
            move=body["move"],
            by=By.PLAYER,
            events=[],
            at=timezone.now(),
        )
    return JsonResponse({"version": number})


@csrf_exempt
def sweep(request):
    """Beat's sweeps on demand. At one a second they cost too little to measure."""
    tasks.sweep()
    tasks.sweep_notices()
    tasks.sweep_pushes()
    return HttpResponse()


# The baseline comes first, so that it pays nothing for the site's other routes.
urlpatterns = [path("api/bare/<game_id>", bare), path("api/sweep", sweep), *urls.urlpatterns]
