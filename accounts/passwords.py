"""Django's password rules, in our words."""

from django.contrib.auth.password_validation import CommonPasswordValidator, MinimumLengthValidator
from django.utils.translation import gettext as _


class LongEnough(MinimumLengthValidator):
    def get_error_message(self) -> str:
        return _("That password is too short. Use 8 characters or more.")


class NotCommon(CommonPasswordValidator):
    def get_error_message(self) -> str:
        return _("That password is too easy to guess. Try a few words in a row.")
