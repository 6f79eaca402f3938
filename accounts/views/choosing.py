"""From an address whose code has come back to the player it stands for. Nobody is made or joined unasked."""

from django.db import IntegrityError, transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts import codes, signup, two_players
from accounts.codes import MailedCode, Purpose
from accounts.decorators import current_user
from accounts.forms import NameForm
from accounts.models import User
from accounts.redirects import next_url, with_next
from accounts.signing_in import sign_in

PROVEN = "proven_address"


def lead_on(request: HttpRequest, proven: MailedCode) -> HttpResponse:
    """Sign in at once where only one player can be meant. Otherwise ask."""
    players, here = list(User.objects.reached_at(proven.address)), _guest_here(request)
    member = next((player for player in players if not player.is_guest), None)
    if proven.purpose == Purpose.SIGN_IN:
        if len(players) == 1 and (member or here is None or _is_like(here, players[0])):
            return _sign_in_as(request, players[0])
    elif member and (here or len(players) == 1):
        return _sign_in_as(request, member)
    elif here in players or ((here or proven.name) and all(_is_like(here, player) for player in players)):
        return _sign_up(request, proven.address, here or proven.name)
    codes.remember(request, proven, PROVEN)
    return redirect(with_next(reverse("choose_player"), next_url(request)))


@never_cache
def choose_player(request: HttpRequest) -> HttpResponse:
    proven = codes.recall(request, PROVEN)
    if proven is None or proven.has_run_out:
        if request.user.is_authenticated:
            return redirect(next_url(request))
        return redirect(with_next(reverse("account_login"), next_url(request)))
    players = list(
        User.objects.reached_at(proven.address).annotate(games=Count("seats__game", distinct=True))
    )
    here = _guest_here(request)
    may_join = signup.may_sign_up(request) and all(player.is_guest for player in players)
    signing_up = may_join and proven.purpose == Purpose.SIGN_UP
    newcomer = here if may_join and here not in players and (signing_up or not players) else None
    form = NameForm(
        request.POST if may_join and "name" in request.POST else None, initial={"name": proven.name}
    )
    if form.is_valid():
        return _sign_up(request, proven.address, form.cleaned_data["name"])
    for player in filter(None, [*players, newcomer]):
        if request.POST.get("player") == str(player.pk):
            joins = signing_up or player == newcomer
            return _sign_up(request, proven.address, player) if joins else _sign_in_as(request, player)
    context = {
        "address": proven.address,
        "players": players,
        "newcomer": newcomer,
        "signing_up": signing_up,
        "form": form if may_join else None,
        "displaces_guest": here and any(player.is_guest and not _is_like(here, player) for player in players),
    }
    return render(request, "accounts/choose_player.html", context)


def _guest_here(request: HttpRequest) -> User | None:
    """The guest on this device who could become a member. A pupil cannot."""
    user = current_user(request)
    return user if user and user.is_guest and not user.is_pupil else None


def _is_like(here: User | None, player: User) -> bool:
    """A namesake needs no button of their own, as the next page asks whether both are one person."""
    return here is not None and (here == player or two_players.look_alike(here, player))


def _sign_up(request: HttpRequest, address: str, guest_or_name: User | str) -> HttpResponse:
    try:
        with transaction.atomic():
            if isinstance(guest_or_name, User):
                signup.set_address(guest_or_name, address)
            else:
                signup.create_member(guest_or_name, address)
    except IntegrityError:
        pass  # Another browser with the same mailbox was quicker, so that account is theirs.
    return _sign_in_as(request, User.objects.get(email=address))


def _sign_in_as(request: HttpRequest, user: User) -> HttpResponse:
    request.session.pop(PROVEN, None)
    return sign_in(request, user, next_url(request), proven_address=user.mail_to)
