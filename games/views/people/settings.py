from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.decorators import PlayerRequest, player_required
from accounts.forms import NameForm
from accounts.redirects import next_url
from accounts.signup import may_sign_up
from games.actions import people
from games.queries.names import name_fixed_until
from games.story.times import day_text

from .vacation import away_until


@player_required
def overview(request: PlayerRequest) -> HttpResponse:
    context = {"may_sign_up": may_sign_up(request), "away_until": away_until(request.user)}
    return render(request, "people/settings.html", context)


@player_required
def change_name(request: PlayerRequest) -> HttpResponse:
    form = NameForm(request.POST if request.method == "POST" else None, initial={"name": request.user.name})
    destination = next_url(request, "settings")
    if form.is_valid() and form.has_changed() and (until := name_fixed_until(request.user)):
        why = _("The person who runs this site chose your name. You can change it again after %(day)s.")
        form.add_error("name", why % {"day": day_text(until, timezone.get_current_timezone())})
    if not form.is_valid():
        return render(request, "people/name.html", {"form": form, "next": destination})
    people.rename(user=request.user, name=form.cleaned_data["name"])
    messages.success(request, _("Your name is saved."))
    return HttpResponseRedirect(destination)
