"""A club's settings, and its list of names on the way to the preview."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from charset_normalizer import from_bytes
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.models.user import MAX_NAME_LENGTH
from accounts.names import clean_name, numbered_if_taken, tidy
from games.clubs.actions.players import MOST_PLAYERS
from games.engine.rules import PRESETS, Rules
from games.models import Club
from games.models.club import MAX_CLUB_NAME_LENGTH
from games.story import house_rules
from games.views.lobby.forms import NO_LIMIT, SettingsForm

from .roster import LeftOut, Roster, Row, short_form

MOST_ROWS = 3 * MOST_PLAYERS
MOST_COLUMNS = 100
# What spreadsheets save a CSV file in.
ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1251"]
NO_NAMES = _("Please type or paste the players’ names.")
WHY_LEFT_OUT = {
    LeftOut.HEADING: _("This looks like a heading, so it is left out."),
    LeftOut.NO_NAME: _("There is no name here, so it is left out."),
}


class ClubForm(SettingsForm):
    club_name = forms.CharField(label=_("The club’s name"), max_length=MAX_CLUB_NAME_LENGTH, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"seats": 4, "preset": "quick", "pace": NO_LIMIT} | dict(self.initial)
        self.fields["seats"].label = _("How many at each table?")
        self.fields["club_name"].widget.attrs["placeholder"] = _("Our club")

    def clean_club_name(self) -> str:
        return tidy(self.cleaned_data["club_name"])

    def settings_fields(self) -> list[forms.BoundField]:
        """Those that the preview carries along."""
        return [field for field in self if field.name not in ("names", "file")]


class ListForm(ClubForm):
    names = forms.CharField(
        label=_("Who is playing?"),
        help_text=_("One name on each line, or paste from a spreadsheet. Only the names are kept."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or choose a CSV file"), required=False, widget=forms.FileInput({"accept": ".csv,.tsv,.txt"})
    )
    has_guessed_letters = False

    def clean_file(self) -> str:
        if not self.cleaned_data["file"]:
            return ""
        # A list is no prose. At the usual threshold, many in Russian are taken for noise.
        text = from_bytes(self.cleaned_data["file"].read(), cp_isolation=ENCODINGS, threshold=1).best()
        if text is None or "\0" in str(text):
            raise ValidationError(
                _("That isn’t a CSV file. Save it as “CSV UTF-8”, or copy the names and paste them.")
            )
        self.has_guessed_letters = not text.encoding.startswith("utf")
        return str(text)

    def clean(self) -> None:
        self.text = self.cleaned_data.get("file") or self.cleaned_data.get("names", "")
        self.roster = Roster(self.text)
        if not (self.roster.width or self.errors):
            self.add_error("names", NO_NAMES)
        elif self.roster.width > MOST_COLUMNS or len(self.roster.rows()) > MOST_ROWS:
            self.add_error("names", too_many())


@dataclass
class Line:
    """A row of the preview."""

    name: str
    is_kept: bool = True
    note: str = ""


def lines_of(rows: Sequence[Row]) -> list[Line]:
    """Each name as it will be: short enough, and with a number if an earlier one is the same."""
    lines: list[Line] = []
    for row in rows:
        short = short_form(row.text)
        if row.left_out:
            lines.append(Line(short, is_kept=False, note=str(WHY_LEFT_OUT[row.left_out])))
            continue
        line = Line(numbered_if_taken(short, [other.name for other in lines if other.is_kept]))
        if short != row.text:
            line.note = _("Shortened from “%(name)s”.") % {"name": row.text}
        elif line.name != short:
            line.note = str(_("This name is in the list twice, so it has a number."))
        elif "\ufffd" in short or "??" in short:
            line.note = str(_("Some letters were lost when this list was saved. Please type them again."))
        lines.append(line)
    return lines


def checked_names(written: Sequence[str]) -> list[str]:
    """The names to store, with repeats numbered. Raises ValidationError with every name that won't do."""
    if len(written) > MOST_PLAYERS:
        raise too_many()
    names: list[str] = []
    problems = []
    for text in written:
        try:
            names.append(numbered_if_taken(clean_name(text), names))
        except ValidationError as error:
            problem = {"name": text[: 2 * MAX_NAME_LENGTH], "problem": error.messages[0]}
            problems.append(_("“%(name)s”: %(problem)s") % problem)
    if problems:
        raise ValidationError(problems)
    return names


def too_many() -> ValidationError:
    return ValidationError(_("A club has room for %(most)d players.") % {"most": MOST_PLAYERS})


def settings_of(club: Club) -> dict[str, object]:
    """What ClubForm starts with for a club that exists."""
    rules = Rules.from_json(club.rules)

    def differences(preset: str) -> dict[str, str]:
        changed = [
            name for name in house_rules.LABELS if getattr(rules, name) != getattr(PRESETS[preset], name)
        ]
        return {name: str(getattr(rules, name)) for name in changed}

    nearest = min(PRESETS, key=lambda preset: len(differences(preset)))
    return {
        "club_name": club.name,
        "seats": club.seat_count,
        "preset": nearest,
        "pace": club.turn_seconds or NO_LIMIT,
        "on_timeout": club.on_timeout,
        **differences(nearest),
    }
