"""A club's name and rules, who runs it, and its end."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.decorators import PlayerRequest, member_required
from games.clubs.actions import club as actions
from games.clubs.queries.clubs import club_to_share
from games.errors import Invalid
from games.models import Club
from games.views.lobby.arriving import posted_number

from .forms import ClubForm, settings_of
from .hosts_only import button_on, club_view


@club_view
def club_settings(request: PlayerRequest, club: Club) -> HttpResponse:
    form = ClubForm(request.POST if request.method == "POST" else None, initial=settings_of(club))
    if form.is_valid():
        name = form.cleaned_data["club_name"]
        actions.change_club(club_id=club.id, by=request.user, name=name, setup=form.setup())
        messages.success(request, _("Saved. The rules hold from the next round on."))
        return redirect("club_settings", club.id)
    context = {
        "club": club,
        "form": form,
        "co_hosts": club.co_hosts.order_by("name"),
        "co_host_link": settings.SITE_URL + reverse("help_run_club", args=[club.co_host_key]),
    }
    return render(request, "clubs/settings.html", context, status=422 if form.is_bound else 200)


@never_cache
@member_required
def help_run(request: PlayerRequest, key: str) -> HttpResponse:
    """Behind the link that a host gives to a co-host."""
    if request.POST.get("club") in Club.objects.run_by(request.user.pk).values_list("pk", flat=True):
        return redirect("club", request.POST["club"])  # The second half of a double click.
    if request.method == "POST":
        return redirect("club", actions.become_co_host(key=key, user=request.user).id)
    return render(request, "clubs/help_run.html", {"club": club_to_share(key)})


@button_on("club_settings")
def remove_co_host(request: PlayerRequest, club: Club) -> HttpResponse:
    user_id = posted_number(request, "member")
    actions.remove_co_host(club_id=club.id, by=request.user, user_id=user_id)
    if user_id == request.user.pk:
        return redirect("my_games")
    messages.success(request, _("They no longer help, and the link that they saw has stopped working."))
    return redirect(reverse("club_settings", args=[club.id], query={"removed": 1}))


@button_on("club_settings")
def replace_co_host_link(request: PlayerRequest, club: Club) -> None:
    actions.replace_co_host_link(club_id=club.id, by=request.user)
    messages.success(request, _("Here is a new link for a helper. The old one has stopped working."))


@button_on("club_settings")
def delete(request: PlayerRequest, club: Club) -> HttpResponse:
    if "sure" not in request.POST:
        raise Invalid(_("Tick the box if you are sure."))
    if actions.delete_club(club_id=club.id, by=request.user):
        messages.success(request, _("The club is deleted, with its players’ names."))
    else:
        messages.success(
            request,
            _("The club’s cards have stopped working. Its names and games will be gone in a few minutes."),
        )
    return redirect("my_games")
