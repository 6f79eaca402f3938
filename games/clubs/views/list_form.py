"""The box for a pasted list, and the field for its file."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from games.clubs.lists.draft import Draft
from games.clubs.lists.problems import in_words
from games.clubs.lists.reading import draft_of_file, draft_of_text
from games.clubs.lists.sheet import Problem, Unreadable

MOST_PASTED = 60 * 1024  # In bytes, so that the whole form fits in a request.
TOO_BIG = _("This file is over 1 MB. Copy just the names and paste them, one on each line.")


class ListForm(forms.Form):
    names = forms.CharField(
        label=_("Who is playing?"),
        help_text=_("One name on each line, or paste from a spreadsheet. Only the names are kept."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=_("An .xlsx, .ods or CSV file, up to 1 MB."),
        required=False,
        widget=forms.FileInput({"accept": ".xlsx,.ods,.csv,.tsv,.txt"}),
        allow_empty_file=True,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.fields["names"].widget.attrs |= {
            "data-most": MOST_PASTED,
            "data-too-big": in_words(Problem.LETTERS),
        }
        self.fields["file"].widget.attrs |= {"data-most": settings.LARGEST_LIST_FILE, "data-too-big": TOO_BIG}

    def clean(self) -> None:
        file = self.cleaned_data.get("file")
        if file and file.size > settings.LARGEST_LIST_FILE:
            self.add_error("file", TOO_BIG)
        elif file and self.cleaned_data.get("names", "").strip():
            self.add_error("file", _("There are names in the box too. Use either the box or a file."))

    def read(self) -> Draft | None:
        """None if the form has errors. This is the costly part, so it is no part of validation."""
        if not self.is_valid():
            return None
        file = self.cleaned_data["file"]
        try:
            return draft_of_file(file.read()) if file else draft_of_text(self.cleaned_data["names"])
        except Unreadable as error:
            self.add_error("file" if file else "names", in_words(error.problem))
            return None
