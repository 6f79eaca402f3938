"""The two ways into a circle: starting one, and its link. Opening either changes nothing."""

from django.contrib.auth.views import redirect_to_login
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.decorators import current_user
from accounts.faces import any_face
from accounts.guests import guests_welcome
from accounts.languages import preview_of
from accounts.models import User
from accounts.names import numbered_if_taken
from accounts.signup import checking_invite, let_in
from accounts.zones import browser_zone
from games.actions import people
from games.actions.arrivals import has_arrived
from games.circles.actions import members
from games.circles.actions.circle import start_circle
from games.circles.queries.circles import circle_of_link, has_room, present_in
from games.circles.queries.getting_back import guests_among, other_self_in
from games.errors import Refused
from games.models import Circle, Member
from games.models.circle import MOST_MEMBERS
from games.notices.links import absolute
from games.views.lobby.arriving import check_rate, form_key, player
from games.views.recovery.way_back import come_in, progress, way_back

from .forms import PersonForm, StartForm
from .getting_back import by_circle


@receiver(checking_invite)
def _opens_a_closed_site(invite: str, **details: object) -> bool:
    circle = circle_of_link(invite)[1]
    return circle is not None and has_room(circle)


@never_cache
def new_circle(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if not (user or guests_welcome(request)):
        return redirect_to_login(request.get_full_path())
    initial = {"face": user.face if user else any_face()}
    form = StartForm(request.POST if request.method == "POST" else None, initial=initial, needs_name=not user)
    status = 422 if form.is_bound else 200
    if form.is_valid():
        try:
            check_rate(request, "table")
            user = _player(request, form)
            zone, name = user.time_zone or browser_zone(request), form.cleaned_data["circle_name"]
            return redirect(
                start_circle(user=user, name=name, time_zone=zone, creation_key=form_key(request))
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    return render(request, "circles/new.html", {"form": form}, status=status)


@never_cache
def link(request: HttpRequest, invite: str) -> HttpResponse:
    circle_id, circle = circle_of_link(invite)
    user = current_user(request)
    if user and user.memberships.adults().filter(circle=circle_id).exists():
        return redirect("circle", circle_id)
    way = by_circle(circle_id)
    if circle is None:
        # Somebody who pressed "Join" as it was replaced has asked for nobody's place.
        return redirect(request.path) if request.method == "POST" else way_back(request, way, status=404)
    if request.method != "POST" and (response := come_in(request, way)):
        return response

    let_in(request, circle.invite)
    present = present_in(circle.id)
    initial = {"face": user.face if user else any_face(one.face for one in present)}
    form = PersonForm(
        request.POST if request.method == "POST" else None, initial=initial, needs_name=not user
    )
    status = 422 if form.is_bound else 200
    if form.is_valid():
        try:
            return _is_that_you(request, circle, present, form) or _join(request, circle, form)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context = {
        "circle": circle,
        "preview": preview_of(request, absolute("circle_link", circle.invite)),
        "adults": [one for one in present if not one.is_child],
        "guests": guests_among(present),
        "most_members": MOST_MEMBERS,
        "is_full": len(present) >= MOST_MEMBERS,
        "may_join": bool(user) or guests_welcome(request),
        "form": form,
        "way": way,
        **progress(request, way),
    }
    return render(request, "circles/link.html", context, status=status)


def _is_that_you(
    request: HttpRequest, circle: Circle, present: list[Member], form: PersonForm
) -> HttpResponse | None:
    """Before somebody who may be in the circle already joins it a second time."""
    name = form.cleaned_data.get("name", "")
    namesake = other_self_in(present, current_user(request), name)
    if namesake is None or "namesake" in request.POST or has_arrived(form_key(request)):
        return None
    initial = form.cleaned_data | {"name": numbered_if_taken(name, [one.name for one in present])}
    context = {
        "namesake": namesake,
        "way": by_circle(circle.id),
        "form": PersonForm(initial=initial, needs_name=bool(name)),
    }
    return render(request, "circles/is_that_you.html", context)


def _join(request: HttpRequest, circle: Circle, form: PersonForm) -> HttpResponse:
    if not has_arrived(form_key(request)):  # The second tap of whoever took the last place may go on.
        members.check_room(circle)
    check_rate(request, "invitation")  # Everyone is told of each arrival.
    members.join(invite=circle.invite, user=_player(request, form))
    return redirect(f"{reverse('circle', args=[circle.id])}?welcome")


def _player(request: HttpRequest, form: PersonForm) -> User:
    face = form.cleaned_data["face"]
    user = player(request, form.cleaned_data.get("name", ""), face=face)
    if face and face != user.face:
        people.change_face(user=user, face=face)
    return user
