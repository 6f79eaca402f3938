"""The table's page, its help page, and the ways to it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.decorators import PlayerRequest, player_required
from accounts.signed_links import trimmed
from games.engine.cards import Card
from games.errors import NotFound
from games.models import Game
from games.models.reaction import Phrase
from games.queries.access import Visit
from games.queries.moves import moves_between
from games.queries.players_games import games_waiting_for
from games.story.sentences import tell_moves
from games.views.lobby.waiting import waiting_room
from games.views.recovery.links import table_view
from games.views.visitors import HtmxRequest, game_view, keep_pass

from .board import seat_status
from .fragment import fragment, fragment_of, number_in
from .scene import seat_called_you
from .stretch import Stretch

MOVES_IN_THE_MARGIN = 20


@require_safe
@never_cache
@table_view
def table_page(request: HtmxRequest, visit: Visit) -> HttpResponse:
    """The table, or before the deal the waiting room. htmx gets only the fragment."""
    present, viewer = visit
    if present.view is None:
        return waiting_room(request, present, viewer)
    if request.htmx:
        return HttpResponse(fragment(visit, number_in(request.headers.get("Since"))))
    stretch = Stretch.of(visit, since=visit.turned_to)  # So the page starts with the table as it was left.
    table = stretch.scenes[0].table
    start = stretch.moves[0].number - 1 if stretch.moves else table.version
    recent = moves_between(table.id, after=start - MOVES_IN_THE_MARGIN, until=start)
    waiting = games_waiting_for(request.user.pk) if request.user.pk else []
    playing = [
        seat
        for seat in present.seats
        if seat.index in viewer.own_seats and present.mover and not seat.resigned
    ]
    # A game from 0.2.0 can have the lasting choice for that table alone.
    has_order_of_its_own = not table.play_ahead and any(seat.standing_order for seat in playing)
    context = {
        "table": table,
        "viewer": viewer,
        "is_waited_for": visit.is_my_turn,
        "fragment": fragment_of(stretch),
        "so_far": tell_moves(recent, table.seats, seat_called_you(viewer)),
        "is_playing": bool(playing),
        "goes_straight": getattr(request.user, "straight_to_choices", False) or has_order_of_its_own,
        "others_waiting": len(set(waiting) - {table.id}),
        "phrases": list(Phrase),
        "deck": list(Card),
    }
    return render(request, "table/page.html", context)


@require_safe
@game_view
def house_rules(request: HttpRequest, visit: Visit) -> HttpResponse:
    """This table's rules, players and links, and the keyboard shortcuts."""
    table = visit.table
    seats = [(seat, seat_status(table, seat, is_mine=False)) for seat in table.seats]
    return render(request, "table/house_rules.html", {"table": table, "viewer": visit.viewer, "seats": seats})


@require_safe
@never_cache
@player_required
def next_game(request: PlayerRequest) -> HttpResponse:
    """Go to another game that waits for this player, taking them in turn. An open table asks how many do."""
    here = request.GET.get("after", "")
    others = [game_id for game_id in games_waiting_for(request.user.pk) if game_id != here]
    if "count" in request.GET:
        return JsonResponse({"waiting": len(others)})
    if not others:
        messages.success(request, _("No other game is waiting for you."))
        return redirect("my_games")
    return redirect("table", next((game_id for game_id in others if game_id > here), others[0]))


@require_safe
@never_cache
def watch(request: HttpRequest, key: str) -> HttpResponse:
    """Open a table by its watch link."""
    key = trimmed(key)
    games = Game.objects.filter(watch_key=key) if key.isascii() and key.isalnum() else Game.objects.none()
    game_id = games.values_list("id", flat=True).first()
    if game_id is None:
        raise NotFound(_("This watch link doesn’t work. Ask the host for a new one."))
    # The mark lets the table say what has happened, once the link is turned off.
    response = redirect(reverse("table", args=[game_id], query={"watching": 1}))
    keep_pass(request, response, key)
    return response
