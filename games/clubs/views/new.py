"""From a list of names, through its preview, to a club."""

from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.decorators import PlayerRequest, member_required
from games.clubs.actions.club import create_club
from games.clubs.queries.clubs import clubs_of
from games.errors import Refused
from games.queries.lists import PAGE_SIZE
from games.views.lobby.arriving import check_rate, form_key

from .forms import ClubForm, Line, ListForm, checked_names, lines_of

EXAMPLES = 2


@never_cache
@member_required
def new_club(request: PlayerRequest) -> HttpResponse:
    if request.POST.get("step") == "make":
        return _make_from_preview(request)
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    if form.is_valid():
        return _preview(request, form)
    status = 422 if form.is_bound else 200
    earlier = Paginator(clubs_of(request.user), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "clubs/new.html", {"form": form, "clubs": earlier}, status=status)


def _preview(request: PlayerRequest, form: ListForm) -> HttpResponse:
    roster, layout = form.roster, request.POST.get("layout")
    each_cell = layout == "cells" if layout else roster.has_a_name_in_each_cell
    picked = request.POST.getlist("column")
    columns = [column for column in range(roster.width) if str(column) in picked] or roster.name_columns
    lines = lines_of(roster.rows(columns, each_cell=each_cell))
    choices = [
        (column, roster.heading[column], cells[:EXAMPLES], column in columns)
        for column in range(roster.width)
        if (cells := [row[column] for row in roster.body if row[column]])
    ]
    context = {
        "form": form,
        "lines": lines,
        "columns": choices if len(choices) > 1 else [],
        "each_cell": each_cell,
        "is_in_doubt": roster.is_in_doubt and not layout,
        "has_chosen": bool(layout),
    }
    return render(request, "clubs/preview.html", context)


def _make_from_preview(request: PlayerRequest) -> HttpResponse:
    """The preview sends the names alone, so nothing else of the list comes this far."""
    form, kept, status = ClubForm(request.POST), request.POST.getlist("keep"), 422
    lines = [Line(name, str(row) in kept) for row, name in enumerate(request.POST.getlist("player"))]
    if form.is_valid():
        try:
            names = checked_names([line.name for line in lines if line.is_kept and line.name.strip()])
            check_rate(request, "table")
            club = create_club(
                host=request.user,
                name=form.cleaned_data["club_name"],
                names=names,
                setup=form.setup(),
                creation_key=form_key(request),
            )
            return redirect("club_cards", club.id)
        except ValidationError as error:
            form.add_error(None, error)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    return render(request, "clubs/preview.html", {"form": form, "lines": lines}, status=status)
