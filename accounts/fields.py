"""Fields that take input as people type it."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import CommonPasswordValidator, MinimumLengthValidator
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.faces import Face
from accounts.names import tidy

NOT_AN_ADDRESS = _("That doesn’t look like an email address. Please check it.")


class AddressField(forms.EmailField):
    default_error_messages = {
        "required": _("Please type your email address."),
        "invalid": NOT_AN_ADDRESS,
        "max_length": NOT_AN_ADDRESS,
    }

    def __init__(self) -> None:
        widget = forms.EmailInput({"autocomplete": "email"})
        super().__init__(label=_("Your email address"), label_suffix="", max_length=254, widget=widget)

    def to_python(self, value: object) -> str:
        return tidy(super().to_python(value) or "").lower()


class CodeField(forms.CharField):
    default_error_messages = {"required": _("Please type the code.")}

    def __init__(self) -> None:
        attributes = {"autocomplete": "one-time-code", "autocapitalize": "characters", "spellcheck": "false"}
        super().__init__(label=_("Code"), label_suffix="", widget=forms.TextInput(attributes))

    def to_python(self, value: object) -> str:
        return "".join(filter(str.isalnum, super().to_python(value) or ""))


class FacePicker(forms.RadioSelect):
    """The drawings, folded under a line that stands in for the field's label."""

    template_name = "accounts/face_picker.html"
    use_fieldset = False

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        # Django's renderer of forms does not look among the site's templates.
        return render_to_string(self.template_name, self.get_context(name, value, attrs))


class FaceField(forms.ChoiceField):
    """Gives "" if no face was picked: the player then keeps theirs, or is given one."""

    default_error_messages = {"invalid_choice": _("Please pick one of these faces.")}

    def __init__(self) -> None:
        super().__init__(label="", choices=Face.choices, required=False, widget=FacePicker)


# Django's password rules, in our words


class LongEnough(MinimumLengthValidator):
    def get_error_message(self) -> str:
        return gettext("That password is too short. Use 8 characters or more.")


class NotCommon(CommonPasswordValidator):
    def get_error_message(self) -> str:
        return gettext("That password is too easy to guess. Try a few words in a row.")
