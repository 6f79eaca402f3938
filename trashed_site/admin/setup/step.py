from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from accounts.models import User
from trashed_site import environment

from .saving import can_change


@dataclass(frozen=True, slots=True)
class State:
    is_done: bool
    words: str
    is_optional: bool = False
    has_failed: bool = False

    @property
    def label(self) -> str:
        if self.has_failed:
            return "Failed"
        return "Done" if self.is_done else "Optional" if self.is_optional else "To do"


class Step(forms.Form):
    """One item of the checklist. Its fields and advice are drawn by templates/admin/setup/<key>.html."""

    key: ClassVar[str]
    title: ClassVar[str]
    # The words that unfold its form. A step without them is all buttons, and is never folded.
    invitation: ClassVar[str] = ""
    # The variables that it may save, each with the fields that are fixed when the variable is.
    variables: ClassVar[dict[str, list[str]]]

    def __init__(self, admin: User, data: QueryDict | None = None) -> None:
        self.admin = admin
        super().__init__(data, initial=self.in_force(), prefix=self.key, label_suffix="")
        self.fixed = [name for name in self.variables if not can_change(name)]
        for name in self.fixed:
            for field in self.variables[name]:
                self.fields[field].disabled, self.fields[field].required = True, False

    @classmethod
    def is_offered(cls) -> bool:
        return True

    def in_force(self) -> dict[str, Any]:
        """The fields' present values. Never a secret."""
        raise NotImplementedError

    def state(self) -> State:
        raise NotImplementedError

    def values(self) -> dict[str, str]:
        """What the cleaned fields make of the variables. An empty value unsets one."""
        raise NotImplementedError

    def test(self) -> str:
        """Try the cleaned fields, before they are saved. Says what worked, or raises ValidationError."""
        raise NotImplementedError

    def after_saving(self) -> None:
        """Note what the test showed. Nothing may fail here, and new settings wait for the restart."""

    def shown_state(self) -> State:
        """The state, unless this page also has to tell of a failure."""
        if self.errors:
            return State(False, "That did not work, so nothing was changed.", has_failed=True)
        return self.state()

    @property
    def advice(self) -> str:
        return f"admin/setup/{self.key}.html"

    @property
    def can_save(self) -> bool:
        return len(self.fixed) < len(self.variables)

    @property
    def button(self) -> str:
        return "Test and save" if self.can_save else "Test"

    def clean(self) -> dict[str, Any]:
        for name, value in list(self.cleaned_data.items()):
            if isinstance(value, str) and not value.isprintable():
                self.add_error(name, "This cannot hold a line break or an invisible character.")
        return self.cleaned_data

    def changes(self) -> dict[str, str]:
        values = self.values()
        names = [name for name in self.variables if name not in self.fixed]
        return {name: values[name] for name in names if values[name] != environment.text_of(name)}
