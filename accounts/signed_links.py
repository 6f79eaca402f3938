"""Signing the links that are printed and mailed, and reading them as they come back."""

from enum import Enum
from string import punctuation

from django.utils.crypto import constant_time_compare, salted_hmac

# "-" and "_" can end a signature in base64.
AFTER_A_LINK = punctuation.replace("-", "").replace("_", "") + "”’»…։"


class Link(Enum):
    """Each kind of link, with its salt. Cards and mail hold them: no salt or signed text may change."""

    PERSONAL = "personal link"
    HOME_SCREEN = "home screen"
    CANCEL_WAIT = "wait"
    SEAT_PASS = "seat-pass"
    TELEGRAM_START = "telegram start"

    def sign(self, text: str) -> str:
        return salted_hmac(self.value, text, algorithm="sha256").hexdigest()[:32]

    def accepts(self, signature: str, text: str) -> bool:
        return constant_time_compare(trimmed(signature).lower(), self.sign(text))


def trimmed(token: str) -> str:
    """A link that is pasted into a sentence picks up its punctuation."""
    return token.rstrip(AFTER_A_LINK)
