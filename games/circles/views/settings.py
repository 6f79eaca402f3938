"""A member's own part in a circle, their children, and the organiser's powers."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.decorators import PlayerRequest, player_required
from accounts.faces import any_face
from games.circles.actions import circle as organising
from games.circles.actions import members
from games.circles.queries.circles import check_organises, check_settled, circles_of, present_in
from games.errors import Full, NotFound
from games.models import Member
from games.views.lobby.arriving import check_rate, posted_number

from .forms import ChildForm, CircleForm
from .members_only import button, circle_view


@circle_view
def settings(request: PlayerRequest, me: Member) -> HttpResponse:
    form = CircleForm(request.POST if request.method == "POST" else None, circle=me.circle)
    if form.is_bound:
        check_organises(me)
    if form.is_valid():
        organising.change_circle(circle_id=me.circle_id, by=request.user, **form.choices())
        messages.success(request, _("Saved."))
        return redirect(me.circle)
    present = present_in(me.circle_id)
    context = {
        "me": me,
        "circle": me.circle,
        "form": form,
        "mine": [one for one in present if one.user_id == me.user_id],
        "others": [one for one in present if one.user_id != me.user_id],
        "is_last_adult": sum(not one.is_child for one in present) == 1,
    }
    return render(request, "circles/settings.html", context, status=422 if form.errors else 200)


@circle_view
def child(request: PlayerRequest, me: Member, member_id: int | None = None) -> HttpResponse:
    check_settled(me)
    present = present_in(me.circle_id)
    own = {one.pk: one for one in present if one.is_child and one.user_id == me.user_id}
    known = own.get(member_id or 0)
    if member_id is not None and not known:
        raise NotFound(_("They are no longer in the circle."))
    initial = (
        {"name": known.name, "face": known.face} if known else {"face": any_face(m.face for m in present)}
    )
    form = ChildForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        name, face = form.cleaned_data["name"], form.cleaned_data["face"] or initial["face"]
        try:
            if known:
                members.change_child(
                    circle_id=me.circle_id, parent=request.user, member_id=known.pk, name=name, face=face
                )
            else:
                check_rate(request, "invitation")  # Everyone is told of each arrival.
                members.add_child(circle_id=me.circle_id, parent=request.user, name=name, face=face)
            return redirect(me.circle)
        except Full as refusal:
            form.add_error(None, str(refusal))
    context = {"circle": me.circle, "form": form, "child": known}
    return render(request, "circles/child.html", context, status=422 if form.errors else 200)


@button("circle")
def sit_out(request: PlayerRequest, me: Member) -> None:
    members.sit_out(circle_id=me.circle_id, by=request.user, member_id=posted_number(request, "member"))


@button("circle")
def be_back(request: PlayerRequest, me: Member) -> str:
    members.be_back(circle_id=me.circle_id, by=request.user, member_id=posted_number(request, "member"))
    return _("Welcome back!")


@button("circle")
def pause(request: PlayerRequest, me: Member) -> None:
    organising.set_paused(circle_id=me.circle_id, by=request.user, paused=request.POST.get("paused") == "yes")


@button("circle")
def replace_link(request: PlayerRequest, me: Member) -> str:
    organising.replace_link(circle_id=me.circle_id, by=request.user, key_seen=request.POST.get("key", ""))
    return _("The circle has a new link. Nobody can join by the old one.")


@button("circle_settings")
def remove(request: PlayerRequest, me: Member) -> str | None:
    member_id = posted_number(request, "member")
    if organising.remove(circle_id=me.circle_id, by=request.user, member_id=member_id):
        return _("The circle has a new link. Nobody can join by the old one.")
    return None


@button("circle")
def hand_on(request: PlayerRequest, me: Member) -> str:
    organising.hand_on(circle_id=me.circle_id, by=request.user, member_id=posted_number(request, "member"))
    return _("The circle has a new organiser.")


@require_POST
@player_required
def leave(request: PlayerRequest, circle_id: str) -> HttpResponse:
    with suppress(NotFound):  # A second tap finds them gone.
        members.leave(circle_id=circle_id, by=request.user, member_id=posted_number(request, "member"))
    return redirect(next((one for one in circles_of(request.user) if one.id == circle_id), "home"))


@require_POST
@player_required
def delete(request: PlayerRequest, circle_id: str) -> HttpResponse:
    with suppress(NotFound):  # A second tap finds it gone.
        organising.delete_circle(circle_id=circle_id, by=request.user)
        messages.success(request, _("The circle is deleted."))
    return redirect("home")
