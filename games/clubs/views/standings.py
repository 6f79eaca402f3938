"""A club's standings: live for a projector, as a podium, and as a file."""

import codecs
import csv

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.decorators import PlayerRequest
from games.clubs.queries.standings import standings_of
from games.models import Club

from .hosts_only import club_view

FORMULA_SIGNS = ("=", "+", "-", "@")


@club_view
def standings(request: PlayerRequest, club: Club) -> HttpResponse:
    return render(request, "clubs/standings.html", {"club": club, "standings": standings_of(club)})


@club_view
def podium(request: PlayerRequest, club: Club) -> HttpResponse:
    return render(request, "clubs/podium.html", {"club": club, "standings": standings_of(club)})


@club_view
def download(request: PlayerRequest, club: Club) -> HttpResponse:
    response = HttpResponse(
        codecs.BOM_UTF8,  # Without it, Excel misreads every letter that isn't English.
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="standings.csv"'},
    )
    # Quoted, as a spreadsheet that splits at semicolons could otherwise find a formula inside a name.
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([_("Name"), _("Points"), _("Rounds played"), _("Wins"), _("Points a round"), _("Place")])
    for score in standings_of(club).scores:
        name = f"'{score.name}" if score.name.startswith(FORMULA_SIGNS) else score.name
        place = score.place if score.points else ""
        writer.writerow([name, score.points, score.played, score.wins, round(score.average, 2), place])
    return response
