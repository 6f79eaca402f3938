"""What is done at the table. htmx gets the new fragment, and a plain form is sent back to the page."""

from collections.abc import Callable, Iterable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games import publishing
from games.actions import notices, overdue, reactions, seating, turning
from games.actions import play as actions
from games.errors import Forbidden, Invalid, Refused
from games.queries.access import Visit, Visitor, visit
from games.queries.turning import as_turned
from games.views.visitors import HtmxRequest, game_view, refusal_page, visitor_of

from .fragment import fragment, number_in


def table_action(act: Callable[[HttpRequest, str, Visitor], Visit]) -> Callable[..., HttpResponse]:
    """Make a view that does `act` and answers with the table as it is then, and with any refusal.

    The action reads the game under its lock, so it is read again only to show a refusal.
    """

    @require_POST
    @wraps(act)
    def view(request: HtmxRequest, game_id: str) -> HttpResponse:
        with publishing.answering(game_id, request.headers.get("Page-Name", "")) as own_sockets:
            return answer(request, game_id, own_sockets)

    def answer(
        request: HtmxRequest, game_id: str, own_sockets: Iterable[publishing.Follower]
    ) -> HttpResponse:
        visitor, refusal = visitor_of(request), None
        try:
            now = act(request, game_id, visitor)
        except Refused as why:
            refusal = why
            try:
                now = visit(game_id, visitor)
            except Refused as stranger:
                return refusal_page(request, stranger)
        if not request.htmx or now.table.view is None:
            if refusal:
                messages.warning(request, str(refusal))
            return redirect("table", game_id)
        now = as_turned(now)
        since = None if request.POST.get("do") == "skip" else number_in(request.POST.get("version"))
        html = fragment(now, since, refusal=str(refusal or ""))
        if refusal:
            return HttpResponse(html, status=refusal.status)
        for socket in own_sockets:
            socket.shown, socket.version = {game_id: now.table.revision}, now.table.version
        return HttpResponse(html)

    return view


@table_action
def play(request: HttpRequest, game_id: str, visitor: Visitor) -> Visit:
    """Do what a button on the table says. On an earlier table, a move's button only turns that move over."""
    do, version = request.POST.get("do", ""), number_in(request.POST.get("version"))
    if do == "return":
        return actions.take_seat_back(game_id=game_id, visitor=visitor)
    if do == "skip":
        return turning.skip_to_present(game_id=game_id, visitor=visitor)
    if version is None:
        raise Invalid(_("That move got muddled on its way. Please try again."))
    if "turning" in request.POST:
        return turning.turn_over(game_id=game_id, visitor=visitor, version=version)
    if do == "overdue":
        return overdue.play_overdue(game_id=game_id, visitor=visitor, version=version)
    if do == "finish":
        return actions.finish_turn(game_id=game_id, visitor=visitor, version=version)
    return actions.make_move(game_id=game_id, visitor=visitor, move=do, version=version)


@table_action
def standing_order(request: HttpRequest, game_id: str, visitor: Visitor) -> Visit:
    """Turn "Play for me" on or off for a seat."""
    seat = number_in(request.POST.get("on") or request.POST.get("off"))
    if seat is None:
        raise Invalid(_("That isn’t your seat."))
    return actions.set_standing_order(game_id=game_id, visitor=visitor, seat=seat, on="on" in request.POST)


@table_action
def react(request: HttpRequest, game_id: str, visitor: Visitor) -> Visit:
    """Say one of the fixed phrases to the table."""
    return reactions.react(game_id=game_id, visitor=visitor, phrase=request.POST.get("phrase", ""))


@require_POST
def seen(request: HttpRequest, game_id: str) -> HttpResponse:
    """Drop the notice of a turn that its player has seen.

    The page names the turn, so that a late request cannot drop the next turn's notice.
    """
    notices.saw_turn(game_id, visitor_of(request), number_in(request.POST.get("turn")) or 0)
    return HttpResponse(status=204)


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def resign(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Ask whether to resign, and do it on a POST."""
    table, viewer = visit
    if request.method == "POST":
        seat = number_in(request.POST.get("seat"))
        after = actions.resign(game_id=table.id, visitor=visitor_of(request), seat=seat)
        return redirect(table if after.viewer.belongs else "my_games")
    if not viewer.own_seats:
        raise Forbidden(_("Only the seat’s own player can resign, after signing in."))
    seats = [table.seats[index] for index in viewer.own_seats if not table.seats[index].resigned]
    if table.mover is None or not seats:
        return redirect(table)
    seating.check_may_give_up(table.id, visitor_of(request))
    left = [seat for seat in table.seats if not seat.resigned]
    ends_game = len(left) == 2 or sum(not seat.bot for seat in left) == 1
    return render(request, "table/resign.html", {"table": table, "seats": seats, "ends_game": ends_game})
