"""Making a table: from the form, with one tap, or as a rematch."""

from dataclasses import replace

from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from accounts.decorators import PlayerRequest, current_user, player_required
from accounts.faces import Face
from accounts.guests import guests_welcome
from accounts.models import SiteSettings, User
from games.actions import invitations, lobby, people, seating
from games.actions import rematch as action
from games.engine.rules import PRESETS
from games.errors import Invalid, Refused
from games.models import BotLevel
from games.queries.invitations import companions_last_time, friends_of
from games.queries.table import Table

from .arriving import STALE_PAGE, check_rate, form_key, player
from .estimate import Estimate, estimate_of
from .forms import COMPANION, NOW, WITH_FRIEND, TableForm

AGAINST_A_BOT = lobby.Setup(seat_count=2, rules=PRESETS["quick"], turn_seconds=None)
FRIENDLY_NAMES: dict[str, StrOrPromise] = {
    Face.FROG: _("Lucky Frog"),
    Face.FOX: _("Merry Fox"),
    Face.PANDA: _("Brave Panda"),
    Face.OWL: _("Clever Owl"),
    Face.BEAR: _("Sunny Bear"),
    Face.HEDGEHOG: _("Jolly Hedgehog"),
}


@never_cache
def new_table(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if not (user or guests_welcome(request)):
        return redirect_to_login(request.get_full_path())
    form, status = _form(request), 200
    if form.is_bound and "estimate" not in request.POST:
        status = 422
        if form.is_valid():
            try:
                return redirect(_make_table(request, form))
            except Refused as refusal:
                form.add_error(None, str(refusal))
                status = refusal.status
    return render(request, "lobby/new_table.html", {"form": form, "estimate": _estimate(form)}, status=status)


@require_safe
def estimate(request: HttpRequest) -> HttpResponse:
    form = TableForm(request.GET, friends=[], needs_name=False)
    return render(request, "lobby/parts/renewed.html", {"estimate": _estimate(form)})


def play_now(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    level = request.POST.get("level", "")
    if level and level not in BotLevel.values:
        raise Invalid(str(STALE_PAGE))
    face = User.objects.fresh_face(unlike=set(Face.values) - set(FRIENDLY_NAMES))
    host = player(request, str(FRIENDLY_NAMES[face]), face=face)
    check_rate(request, "table")
    cut, setup = (
        request.POST.get("cut", ""),
        replace(AGAINST_A_BOT, bots=[level or host.bot_level or BotLevel.EASY]),
    )
    made = lobby.create_table(host=host, setup=setup, cut=cut, creation_key=form_key(request))
    if level:
        people.remember_bot_level(user=host, level=level)
    return redirect(made.table)


def _form(request: HttpRequest) -> TableForm:
    user = current_user(request)
    return TableForm(
        request.POST if request.method == "POST" else None,
        initial=_as_last_time(user, request.GET.get("with", "")),
        friends=friends_of(user) if user else [],
        needs_name=user is None,
    )


def _as_last_time(user: User | None, friend: str) -> dict[str, object]:
    """For "Play again with": a seat for the friend, and for each child who shared a device with either."""
    if not (user and friend.isdecimal() and len(friend) < 10):
        return {}
    mine, theirs = companions_last_time(user, int(friend))
    players = [(friend, ""), *((WITH_FRIEND, "") for _name in theirs), *((COMPANION, name) for name in mine)]
    initial: dict[str, object] = {"seats": 1 + len(players)}
    for number, (who, name) in enumerate(players, start=2):
        initial |= {f"player{number}": who, f"name{number}": name}
    return initial


def _estimate(form: TableForm) -> Estimate | None:
    if not form.is_bound:
        first_choices = {field.name: field.value() for field in form if field.value() is not None}
        form = TableForm(first_choices, friends=[], needs_name=False)
    form.is_valid()
    try:
        return estimate_of(form.setup(), is_now=form.cleaned_data["when"] == NOW)
    except KeyError:  # A setting is missing or wrong. A missing name does not matter here.
        return None


def _make_table(request: HttpRequest, form: TableForm) -> Table:
    cut, setup = request.POST.get("cut", ""), form.setup()
    seating.check_cut(cut)
    setup = replace(setup, listed=setup.listed and SiteSettings.load().open_tables)
    host = player(request, form.cleaned_data.get("name", ""), face=form.cleaned_data.get("face", ""))
    check_rate(request, "table")
    with transaction.atomic():
        table = lobby.create_table(host=host, setup=setup, cut=cut, creation_key=form_key(request)).table
        if setup.bots:
            people.remember_bot_level(user=host, level=setup.bots[-1])
        for friend in form.friends_asked():
            check_rate(request, "invitation")
            invitations.invite_player(
                game_id=table.id, sender=host, user_id=friend, extra_seats=form.seats_with_friends()
            )
    return table


@player_required
def rematch(request: PlayerRequest, game_id: str) -> HttpResponse:
    if request.method != "POST":
        return redirect("table", game_id)
    check_rate(request, "table")
    cut, sharper = request.POST.get("cut", ""), "sharper" in request.POST
    made = action.rematch(game_id=game_id, user=request.user, cut=cut, sharper=sharper)
    if sharper:
        people.remember_bot_level(user=request.user, level=BotLevel.SHARP)
    return redirect(made.table)
