"""Names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models.user import MAX_NAME_LENGTH

# Controls, direction marks and overrides, and blank fillers. Joiners and emoji tags stay.
UNWANTED = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u061c\u115f\u1160\u200b\u200e\u200f\u202a-\u202e\u2061-\u206f"
    r"\u2800\u3164\ud800-\udfff\ufeff\uffa0\ufff9-\ufffb]"
)
# Unicode's isolates, which are <bdi> for plain text. No name holds them.
NAME_START, NAME_END = "\u2068", "\u2069"
MOST_WORDS_FOR_STRANGERS = 3
NO_NAME = _("Please type a name.")
TOO_LONG = _("That name is too long. The most letters it can have is %(limit_value)d.")


def tidy(text: str) -> str:
    one_line = UNWANTED.sub("", " ".join(text.split()))
    return unicodedata.normalize("NFC", " ".join(one_line.split()))


def clean_name(text: str) -> str:
    """The name to store. Raises ValidationError if it is too long or nothing of it can be seen."""
    name = tidy(text)
    if all(unicodedata.category(letter) in {"Cf", "Mn", "Zs"} for letter in name):
        raise ValidationError(NO_NAME, code="required")
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError(TOO_LONG, code="max_length", params={"limit_value": MAX_NAME_LENGTH})
    return name


def as_is(name: str) -> str:
    """A name, address or code for a sentence on a page, which marks it so that no translator changes it."""
    return f"{NAME_START}{name}{NAME_END}"


def for_strangers(name: str) -> str:
    """A name in mail to a typed address. It must not carry a link, a number to call or a sentence."""
    words = [word.removesuffix(".") for word in name.split()]
    is_plain = all(unicodedata.category(sign)[0] in "LM" or sign in "-'’\u200c" for sign in "".join(words))
    return name if is_plain and len(words) <= MOST_WORDS_FOR_STRANGERS else gettext("Someone")


def alphabetically(name: str) -> str:
    """A key for sorting, by which Í goes with I."""
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def numbered_if_taken(name: str, others: Iterable[str]) -> str:
    """The name, or if one of the others is the same, the name with the first free number after it."""
    taken, numbered, number = {other.casefold() for other in others}, name, 1
    while numbered.casefold() in taken:
        number += 1
        numbered = f"{name[: MAX_NAME_LENGTH - 1 - len(str(number))]} {number}"
    return numbered


class NameField(forms.CharField):
    default_error_messages = {"required": NO_NAME}

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("label", _("Your name"))
        kwargs.setdefault("label_suffix", "")
        kwargs.setdefault(
            "widget", forms.TextInput({"autocomplete": "nickname", "maxlength": MAX_NAME_LENGTH})
        )
        super().__init__(**kwargs)

    def to_python(self, value: object) -> str:
        text = super().to_python(value)
        return clean_name(text) if text else ""
