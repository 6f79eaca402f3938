"""From a list, through its preview, to names: the steps that a new club and a club's new players share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.errors import Refused
from games.views.lobby.arriving import TooFast, check_rate

from .forms import ClubForm
from .list_form import ListForm
from .preview import Preview


@dataclass
class Roster:
    request: HttpRequest
    first_page: str
    context: dict[str, object]
    finish: Callable[[list[str]], HttpResponse]  # Stores the names, or raises Refused.
    club_form: ClubForm | None = None  # The preview carries its fields along.
    taken: Sequence[str] = ()

    def respond(self) -> HttpResponse:
        if self.request.method != "POST":
            return self._first_page(ListForm(), 200)
        return self._after_preview() if {"step", "draft"} & set(self.request.POST) else self._after_list()

    def _after_list(self) -> HttpResponse:
        list_form = ListForm(self.request.POST, self.request.FILES)
        try:
            check_rate(self.request, "list_file" if self.request.FILES else "list_preview")
        except TooFast as refusal:
            list_form.add_error(None, str(refusal))
            return self._first_page(list_form, refusal.status)
        if self._has_settings() and (draft := list_form.read()):
            return self._preview(Preview(draft, self.taken), 200)
        return self._first_page(list_form, 422)

    def _after_preview(self) -> HttpResponse:
        sent = self.request.POST
        preview = Preview.as_sent(sent, self.taken)
        try:
            if sent.get("step") != "make":
                check_rate(self.request, "list_preview")
                return self._preview(preview.answered(sent), 200)
            if (changed := preview.answered(sent)) is not preview:
                preview = changed
                raise ValidationError(_("You changed how the list is read, so please check the names again."))
            if self._has_settings():
                return self.finish(preview.names())
        except ValidationError as error:
            preview.errors += error.messages
        except Refused as refusal:
            preview.errors.append(str(refusal))
            return self._preview(preview, refusal.status)
        return self._preview(preview, 422)

    def _has_settings(self) -> bool:
        return self.club_form is None or self.club_form.is_valid()

    def _first_page(self, list_form: ListForm, status: int) -> HttpResponse:
        context = self.context | {"form": self.club_form, "list_form": list_form}
        return render(self.request, self.first_page, context, status=status)

    def _preview(self, preview: Preview, status: int) -> HttpResponse:
        context = self.context | {"form": self.club_form, "preview": preview}
        return render(self.request, "clubs/preview.html", context, status=status)
