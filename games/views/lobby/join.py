"""Where an invite link leads. Opening it seats nobody."""

from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.decorators import current_user
from accounts.forms import NameAndFaceForm
from accounts.guests import guests_welcome
from accounts.languages import preview_of
from accounts.models import User
from accounts.names import numbered_if_taken
from accounts.signup import checking_invite, let_in
from games.actions import lobby, seating
from games.actions.arrivals import has_arrived
from games.errors import NotFound, Refused
from games.models import Game, Status
from games.notices.links import invite_link
from games.queries.seat_requests import guests_to_tap, latest_table_of, other_self_at, people_behind
from games.queries.table import Table, seats_of
from games.queries.turning import unturned_games
from games.views.recovery.links import by_invite
from games.views.recovery.way_back import NameForm, come_in, progress
from games.views.visitors import visitor_of

from .arriving import form_key, player


@receiver(checking_invite)
def _opens_a_closed_site(invite: str, **details: object) -> bool:
    return Game.objects.inviting().filter(invite=invite).exists()


@never_cache
def join(request: HttpRequest, invite: str) -> HttpResponse:
    try:
        game = lobby.game_of_invite(invite)
    except NotFound as refusal:
        return render(request, "lobby/unknown_invite.html", {"refusal": refusal}, status=404)
    if theirs := latest_table_of(game, visitor_of(request)):
        return redirect("table", theirs.id)
    way = by_invite(game)
    if request.method != "POST" and (response := come_in(request, way)):
        return response

    let_in(request, game.invite)
    initial = {"name": request.GET.get("name", "")}
    form, status = NameAndFaceForm(request.POST if request.method == "POST" else None, initial=initial), 200
    if current_user(request):
        form.fields.clear()
    if form.is_valid():
        name, face = form.cleaned_data.get("name", ""), form.cleaned_data.get("face", "")
        try:
            return _is_that_you(request, game, name, face) or _sit_down(request, game, name, face)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            game, status = lobby.game_of_invite(invite), refusal.status
    elif form.is_bound:
        status = 422

    table, user = Table.of(game, seats_of(game)), current_user(request)
    has_last_cards = user and game.rematch_of_id and game.rematch_of_id in unturned_games(user.pk)
    lost_seats = [] if table.ended_by else [seat for seat in guests_to_tap(game) if seat.user != user]
    context = {
        "table": table,
        "form": form,
        "way": way,
        "ask_form": NameForm(),
        "preview": preview_of(request, invite_link(game.invite)),
        "typed": {"cut": request.POST.get("cut", "")},
        "host": game.host.name if game.host else "",
        "may_join": request.user.is_authenticated or guests_welcome(request),
        "unturned_game": game.rematch_of_id if has_last_cards else None,
        "lost_seats": lost_seats,
        # Whoever is not known here has more likely been invited than not.
        "asks_who_first": not (user or table.view) and any(seat.game_id != game.id for seat in lost_seats),
        **progress(request, way),
    }
    return render(request, "lobby/join.html", context, status=status)


def _is_that_you(request: HttpRequest, game: Game, name: str, face: str) -> HttpResponse | None:
    """Before somebody who may sit here already, or be invited, takes a second seat."""
    if game.status != Status.WAITING or "namesake" in request.POST:
        return None
    namesake = other_self_at(game, current_user(request), name)
    if namesake is None or has_arrived(form_key(request)):
        return None
    other_name = numbered_if_taken(name, [seat.name for seat in people_behind(game)])
    context = {
        "namesake": namesake,
        "way": by_invite(game),
        "cut": request.POST.get("cut", ""),
        "form": NameAndFaceForm(initial={"name": other_name, "face": face}) if name else None,
    }
    return render(request, "lobby/is_that_you.html", context)


def _sit_down(request: HttpRequest, game: Game, name: str, face: str) -> HttpResponse:
    cut = request.POST.get("cut", "").strip()
    seating.check_cut(cut)
    if name and not face:
        face = User.objects.fresh_face(seating.faces_at(game, seats_of(game)))
    # At a closed table only the second tap of whoever took the last seat has any business.
    user = player(request, name, face=face, may_be_new=game.status == Status.WAITING)
    seen, asked = "unseen" not in request.POST, request.POST.get("asked", "")
    joined = lobby.join(invite=game.invite, user=user, cut=cut, saw_commitment=seen, asked=asked)
    return redirect(joined.table)
