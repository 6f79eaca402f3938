"""The page on which the host says where the names are, and checks them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models.user import MAX_NAME_LENGTH
from accounts.names import as_is, clean_name, numbered_if_taken
from games.clubs.actions.players import MOST_PLAYERS
from games.clubs.lists.choice import Choice, Joining
from games.clubs.lists.draft import Draft, unpacked
from games.clubs.lists.lines import Line
from games.clubs.lists.problems import in_words
from games.clubs.lists.sheet import Sheet, Unreadable

ROWS_SHOWN = 20
JOININGS = {
    Joining.ONE_NAME: gettext_lazy("One name"),
    Joining.LAST_NAME_FIRST: gettext_lazy("One name, turned round"),
    Joining.PAIRS: gettext_lazy("Separate lists, with two columns each"),
    Joining.LISTS: gettext_lazy("Separate lists"),
}


@dataclass
class Option:
    value: str
    label: str
    examples: list[str]
    problem: str = ""


class Preview:
    """Without a draft, as when the site's key has changed under an open page, it has only the names sent."""

    def __init__(self, draft: Draft | None, taken: Sequence[str]) -> None:
        self.draft, self.taken = draft, taken
        self.errors: list[str] = []
        self.lines = self._read_lines()

    @classmethod
    def as_sent(cls, sent: QueryDict, taken: Sequence[str]) -> "Preview":
        """The page as it was on the screen, with the host's corrections."""
        preview = cls(unpacked(sent.get("draft", "")), taken)
        preview.errors = []  # They have been shown.
        kept = set(sent.getlist("keep"))
        asked = {number for number, line in enumerate(preview.lines) if line.is_kept is None}
        answers = {"yes": True, "no": False}
        lines = [
            Line(name, answers.get(sent.get(f"is_player{row}", "")) if row in asked else str(row) in kept)
            for row, name in enumerate(sent.getlist("player"))
        ]
        if preview.draft and preview.lines:
            preview.draft.correct(lines, taken)
            lines = preview.draft.lines(taken)
        preview.lines = lines
        return preview

    def answered(self, sent: QueryDict) -> "Preview":
        """The page for the sheet, spelling, columns and first row in `sent`. Itself, if none has changed."""
        draft, version = self.draft, sent.get("version")
        if not draft:
            return self
        if version != draft.version and version in draft.versions():
            return Preview(draft.in_version(str(version)), self.taken)
        if self.has_grid and (choice := _choice_in(sent, draft.sheet)) != draft.choice:
            return Preview(replace(draft, choice=choice), self.taken)
        return self

    def names(self) -> list[str]:
        """Those to store, with repeats numbered. Raises ValidationError with every line that won't do."""
        written = [line.name for line in self.lines if line.is_kept and line.name.strip()]
        if len(self.taken) + len(written) > MOST_PLAYERS:
            raise ValidationError(_("A club has room for %(most)d players.") % {"most": MOST_PLAYERS})
        problems = [
            _("Please say whether “%(name)s” is a player.") % {"name": as_is(line.name)}
            for line in self.lines
            if line.is_kept is None
        ]
        names: list[str] = []
        for text in written:
            try:
                names.append(numbered_if_taken(clean_name(text), names))
            except ValidationError as error:
                problem = {"name": as_is(text[: 2 * MAX_NAME_LENGTH]), "problem": error.messages[0]}
                problems.append(_("“%(name)s”: %(problem)s") % problem)
        if problems:
            raise ValidationError(problems)
        return names

    @property
    def sheet(self) -> Sheet:
        return self.draft.sheet if self.draft else Sheet()

    @property
    def has_grid(self) -> bool:
        return self.sheet.width > 1

    def rows_shown(self) -> list[list[str]]:
        return self.sheet.rows[:ROWS_SHOWN]

    def rows_not_shown(self) -> int:
        return len(self.sheet.rows[ROWS_SHOWN:])

    def sheets(self) -> list[Option]:
        sheets = self.draft.sheets if self.draft and len(self.draft.sheets) > 1 else []
        return [
            Option(str(number), sheet.title, [], in_words(sheet.problem) if sheet.problem else "")
            for number, sheet in enumerate(sheets)
        ]

    def joinings(self) -> list[Option]:
        """Each with what it makes of a row, a full one if there is any."""
        choice = self.draft.choice if self.draft else Choice()
        rows = self.sheet.rows[choice.first_row :] if choice.first_row is not None else self.sheet.rows[::-1]
        row = max(rows, key=lambda row: sum(bool(row[column]) for column in choice.columns), default=[])

        def examples(joining: Joining) -> list[str]:
            lists = replace(choice, joining=joining).lists()
            return [" ".join(row[column] for column in columns) for columns in lists[:3]]

        return [Option(joining, str(JOININGS[joining]), examples(joining)) for joining in choice.joinings()]

    def next_step(self) -> str:
        """What stands between the host and the names."""
        if not self.draft or self.lines or self.errors:
            return ""
        if self.draft.version is None:
            return (
                _("Tap the sheet that has the names.") if self.draft.sheets else _("Tap the right spelling.")
            )
        if not self.draft.choice.columns:
            return _("Tap each column that has the players’ names.")
        if self.draft.choice.first_row is None:
            return _("Tap the circle beside the first player.")
        if not self.draft.choice.is_complete:
            return _("Say whether these columns are one name or separate lists.")
        return _("There are no names there. Try another column or row.")

    def _read_lines(self) -> list[Line]:
        try:
            if self.sheet.problem:
                raise Unreadable(self.sheet.problem)
            return self.draft.lines(self.taken) if self.draft else []
        except Unreadable as error:
            self.errors.append(in_words(error.problem))
            return []


def _choice_in(sent: QueryDict, sheet: Sheet) -> Choice:
    ticked = set(sent.getlist("column"))
    columns = tuple(column for column in range(sheet.width) if str(column) in ticked)
    first_row = next((row for row in range(len(sheet.rows)) if str(row) == sent.get("first_row")), None)
    joining = next((one for one in Choice(columns).joinings() if one == sent.get("joining")), None)
    return Choice(columns, first_row, joining)
