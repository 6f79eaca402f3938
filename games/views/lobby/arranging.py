"""The waiting room's buttons."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import mail_budget
from accounts.decorators import current_user
from accounts.fields import AddressField, FaceField
from accounts.names import clean_name, tidy
from games.actions import invitations, lobby, people, seating, sharing
from games.errors import Forbidden, Invalid, Refused
from games.models import BotLevel, Status
from games.queries.access import Visit
from games.views.visitors import game_view, visitor_of

from .arriving import STALE_PAGE, check_rate, posted_number
from .waiting import TYPED

Button = Callable[[HttpRequest, Visit], HttpResponse | None]


def button(act: Button) -> Callable[..., HttpResponse]:
    """Make the view for a button of the waiting room.

    Leads back to the table. A refusal shows its reason there, with what was typed still in place.
    """

    @wraps(act)
    def pressed(request: HttpRequest, visit: Visit) -> HttpResponse:
        if request.method != "POST":
            return redirect(visit.table)
        request.session.pop(TYPED, None)
        try:
            return act(request, visit) or redirect(visit.table)
        except Forbidden:
            raise
        except (Refused, ValidationError) as error:
            messages.error(request, error.messages[0] if isinstance(error, ValidationError) else str(error))
        if visit.viewer.belongs:
            typed = {
                name: tidy(request.POST.get(name, ""))[:254] for name in ("name", "face", "address", "cut")
            }
            request.session[TYPED] = {visit.table.id: typed}
        return redirect(visit.table)

    return game_view(pressed)


@button
def start(request: HttpRequest, visit: Visit) -> None:
    lobby.start_now(
        game_id=visit.table.id, visitor=visitor_of(request), cut=request.POST.get("cut", "").strip()
    )


@game_view
def cancel(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A GET asks first."""
    table, viewer = visit
    if request.method == "POST" or not viewer.is_host or table.status != Status.WAITING:
        return _cancel(request, table.id)
    seating.check_may_give_up(table.id, visitor_of(request))
    return render(request, "lobby/cancel.html", {"table": table})


@game_view
def free_seat(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A GET asks first."""
    table, viewer = visit
    seat = next((seat for seat in table.seats if str(seat.id) == request.GET.get("seat")), None)
    if request.method == "POST" or not (seat and viewer.belongs) or table.status != Status.WAITING:
        return _free_seat(request, table.id)
    seating.check_may_give_up(table.id, visitor_of(request))
    is_mine = viewer.own_seats[:1] == (seat.index,)
    return render(request, "lobby/free_seat.html", {"table": table, "seat": seat, "is_mine": is_mine})


@button
def _cancel(request: HttpRequest, visit: Visit) -> None:
    lobby.cancel(game_id=visit.table.id, visitor=visitor_of(request))


@button
def _free_seat(request: HttpRequest, visit: Visit) -> HttpResponse | None:
    table, viewer = visit
    seat_id = posted_number(request, "seat")
    lobby.free_seat(game_id=table.id, visitor=visitor_of(request), seat_id=seat_id)
    if viewer.own_seats and table.seats[viewer.own_seats[0]].id == seat_id:
        messages.success(request, _("You have left the table."))
        return redirect("my_games")
    return None


@button
def add_bot(request: HttpRequest, visit: Visit) -> None:
    level, seen = request.POST.get("level", ""), posted_number(request, "bots")
    if level not in BotLevel.values:
        raise Invalid(str(STALE_PAGE))
    lobby.add_bot(game_id=visit.table.id, visitor=visitor_of(request), level=BotLevel(level), bots_seen=seen)
    if (user := current_user(request)) and not visit.table.club_id:  # A club's button offers no choice.
        people.remember_bot_level(user=user, level=level)


@button
def add_companion(request: HttpRequest, visit: Visit) -> None:
    name, face = clean_name(request.POST.get("name", "")), FaceField().clean(request.POST.get("face"))
    lobby.add_companion(game_id=visit.table.id, visitor=visitor_of(request), name=name, face=face)


@button
def list_table(request: HttpRequest, visit: Visit) -> None:
    listed = request.POST.get("listed") == "yes"
    sharing.set_listed(game_id=visit.table.id, visitor=visitor_of(request), listed=listed)


@button
def invite(request: HttpRequest, visit: Visit) -> None:
    sender = current_user(request)
    if sender is None:
        raise Forbidden(_("Only the host can do that."))
    if "friend" in request.POST:
        check_rate(request, "invitation")
        invitations.invite_player(
            game_id=visit.table.id, sender=sender, user_id=posted_number(request, "friend")
        )
    elif settings.MAIL_IS_PRINTED:
        raise Refused(_("This site can’t send email. Share the link instead."))
    else:
        address = AddressField().clean(request.POST.get("address"))
        check_rate(request, "invitation")
        language = request.POST.get("language", "")
        invitations.invite_address(
            game_id=visit.table.id,
            sender=sender,
            address=address,
            language=language if language in dict(settings.LANGUAGES) else "",
        )
        if mail_budget.is_spent():  # Said for any address, as the sender must not learn whose it is.
            told = _("If they are new here, our email can only go tomorrow. You can share the link now.")
            messages.warning(request, told)
