"""What is done at the table. htmx gets the new fragment, and a plain form is sent back to the page."""

from collections.abc import Callable, Iterable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.decorators import PlayerRequest, player_required
from accounts.redirects import next_url
from games import publishing
from games.actions import overdue, reactions, seating, turning
from games.actions import play as actions
from games.errors import Forbidden, Invalid, Refused
from games.queries.access import Visit, Visitor, visit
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
            _note_heard(request, now)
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
        # Only a page that 0.2.0 drew names this target, and it cannot read this table.
        if request.htmx.target == "table":
            return HttpResponseClientRefresh()
        skipped = request.POST.get("do") == "skip"
        since = number_in(request.POST.get("version"))
        html = fragment(now, since, refusal=str(refusal or ""), skipped=skipped)
        if refusal:
            return HttpResponse(html, status=refusal.status)
        for socket in own_sockets:
            socket.shown, socket.version = {game_id: now.table.revision}, now.turned_to
        return HttpResponse(html)

    return view


@table_action
def play(request: HttpRequest, game_id: str, visitor: Visitor) -> Visit:
    """Do what a button on the table says. On an earlier table no button plays a move: it turns one over."""
    do, version = request.POST.get("do", ""), number_in(request.POST.get("version"))
    if do == "return":
        return actions.take_seat_back(game_id=game_id, visitor=visitor)
    if version is None:
        raise Invalid(_("That move got muddled on its way. Please try again."))
    if "turning" in request.POST and do == "skip":
        return turning.skip_to_present(game_id=game_id, visitor=visitor, version=version)
    if "turning" in request.POST:
        return turning.turn_over(game_id=game_id, visitor=visitor, version=version + 1)
    if do == "overdue":
        return overdue.play_overdue(game_id=game_id, visitor=visitor, version=version)
    if do == "skip":
        return actions.skip_to_a_choice(game_id=game_id, visitor=visitor, version=version)
    return actions.make_move(game_id=game_id, visitor=visitor, move=do, version=version)


@require_POST
@player_required
def straight_to_choices(request: PlayerRequest) -> HttpResponse:
    on = request.POST.get("straight") == "on"
    actions.set_straight_to_choices(user=request.user, on=on)
    if on:
        messages.success(request, _("In all your games, you now go straight to your choices."))
    return redirect(next_url(request))


@table_action
def react(request: HttpRequest, game_id: str, visitor: Visitor) -> Visit:
    """Say one of the fixed phrases to the table."""
    about = number_in(request.POST.get("about") or request.POST.get("version"))
    return reactions.react(
        game_id=game_id, visitor=visitor, phrase=request.POST.get("phrase", ""), about=about
    )


@require_POST
def seen(request: HttpRequest, game_id: str) -> HttpResponse:
    """Note how far a player has turned the cards, and drop the notice of a turn that they have seen.

    The page names its version and turn, so that a late request cannot pass over later ones.
    """
    turn, version = (number_in(request.POST.get(name)) or 0 for name in ("turn", "version"))
    _note_heard(request, turning.saw_turn(game_id, visitor_of(request), turn, version=version))
    return HttpResponse(status=204)


def _note_heard(request: HttpRequest, now: Visit) -> None:
    if newest := number_in(request.POST.get("heard")):
        reactions.note_heard(now, version=number_in(request.POST.get("version")) or 0, newest=newest)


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
    if (table.present or table).mover is None or not seats:
        return redirect(table)
    seating.check_may_give_up(table.id, visitor_of(request))
    left = [seat for seat in table.seats if not seat.resigned]
    ends_game = len(left) == 2 or sum(not seat.bot for seat in left) == 1
    return render(request, "table/resign.html", {"table": table, "seats": seats, "ends_game": ends_game})
