"""Where the links in mail lead. A GET changes nothing on the server."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from accounts import languages, two_players
from accounts.models import User
from accounts.signed_links import trimmed
from games.actions import reminders
from games.errors import NotFound
from games.notices import links
from games.queries.access import visit
from games.queries.passes import borrowed_pass, seat_named_by, was_given_to
from games.views.recovery.links import by_seat_link
from games.views.recovery.way_back import way_back
from games.views.visitors import keep_pass, visitor_of


@require_safe
@never_cache
def seat_link(request: HttpRequest, token: str) -> HttpResponse:
    token = trimmed(token).lower()
    seat = seat_named_by(token)
    if seat is None:
        return way_back(request, by_seat_link(token), status=410)
    response, now = redirect("table", seat.game_id), timezone.now()
    if seat.user and was_given_to(seat.user, token, seat, now):
        languages.speak(request, seat.user.language)
        if not request.user.is_authenticated:
            keep_pass(request, response, token)
        elif request.user != seat.user:
            keep_pass(request, response, borrowed_pass(seat))
    elif seat.handover and seat.is_provisional and was_given_to(seat.handover.lost, token, seat, now):
        languages.speak(request, seat.handover.lost.language)
        keep_pass(request, response, token)  # The table's page offers to take the seat back.
    elif not _may_see(request, seat.game_id):
        # Seat numbers can be guessed, so a link that does not hold must not tell which game it names.
        return way_back(request, by_seat_link(token), status=410)
    return response


# Mail programs send RFC 8058's POST without a CSRF token. The link's own token does that job.
@csrf_exempt
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    user = links.user_to_unsubscribe(token)
    if user is None:
        return _dead_link(request)
    languages.speak(request, user.language)
    if request.method == "POST":
        reminders.unsubscribe(user=user)
    return render(request, "notices/unsubscribe.html", {"done": request.method == "POST"})


@csrf_exempt
@never_cache
def refuse_invitations(request: HttpRequest, token: str) -> HttpResponse:
    digest = links.digest_to_refuse(token)
    if not digest:
        return _dead_link(request)
    if request.method == "POST":
        reminders.set_invitations(digest=digest, wanted=False)
    return render(request, "notices/refuse_invitations.html", {"done": request.method == "POST"})


@never_cache
def confirm_guest_address(request: HttpRequest, token: str) -> HttpResponse:
    found = links.address_to_confirm(token)
    if found is None:
        return _dead_link(request)
    guest, address = found
    languages.speak(request, guest.language)
    if request.method == "POST":
        reminders.confirm_address(user=guest, address=address)
        if request.user == guest:  # The mailbox alone does not show who it was that asked.
            two_players.ask_about_namesake(request, guest, address)
            if two_players.OTHER in request.session:
                return redirect("both_are_me")
    context = {
        "name": guest.name,
        "address": address,
        "done": guest.mail_to == address and guest.gets_mail,
        "is_shared": User.objects.reached_at(address).exclude(pk=guest.pk).exists(),
    }
    return render(request, "notices/confirm_address.html", context)


def _may_see(request: HttpRequest, game_id: str) -> bool:
    try:
        visit(game_id, visitor_of(request))
    except NotFound:
        return False
    return True


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "notices/expired.html", status=410)
