from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.decorators import PlayerRequest, player_required
from accounts.forms import FaceForm, NameAndFaceForm
from accounts.redirects import next_url
from accounts.signup import may_sign_up
from games.actions import people
from games.queries.names import name_fixed_until
from games.story.times import day_text

from .vacation import away_until


@player_required
def overview(request: PlayerRequest) -> HttpResponse:
    """The face is picked here as well as with the name, as a pupil may change only that."""
    form = FaceForm(request.POST if request.method == "POST" else None, initial={"face": request.user.face})
    if form.is_valid():
        _save_face(request, form.cleaned_data["face"])
        return redirect("settings")
    context = {"form": form, "may_sign_up": may_sign_up(request), "away_until": away_until(request.user)}
    return render(request, "people/settings.html", context)


@player_required
def change_name(request: PlayerRequest) -> HttpResponse:
    initial = {"name": request.user.name, "face": request.user.face}
    form = NameAndFaceForm(request.POST if request.method == "POST" else None, initial=initial)
    destination = next_url(request, "settings")
    if form.is_valid() and "name" in form.changed_data and (until := name_fixed_until(request.user)):
        why = _("The person who runs this site chose your name. You can change it again after %(day)s.")
        form.add_error("name", why % {"day": day_text(until, timezone.get_current_timezone())})
    if not form.is_valid():
        return render(request, "people/name.html", {"form": form, "next": destination})
    people.rename(user=request.user, name=form.cleaned_data["name"])
    messages.success(request, _("Your name is saved."))
    _save_face(request, form.cleaned_data["face"])
    return HttpResponseRedirect(destination)


def _save_face(request: PlayerRequest, face: str) -> None:
    if face and face != request.user.face:
        people.change_face(user=request.user, face=face)
        messages.success(request, _("Your face is saved."))
