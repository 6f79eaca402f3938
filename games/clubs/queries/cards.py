"""Whose a card is, or else why it has stopped working."""

from hashlib import sha256

from accounts.models import User
from accounts.sign_in_links import personal_token
from accounts.signed_links import trimmed
from games.models import EndedCard


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def link_digest_of(pupil: User) -> str:
    return digest(personal_token(pupil))


def pupil_with_code(typed: str) -> User | None:
    code = _as_printed(typed)
    return User.objects.active().filter(is_guest=True, card_code=code).first() if code else None


def ended_card_with_code(typed: str) -> EndedCard | None:
    return EndedCard.objects.filter(code_digest=digest(_as_printed(typed))).first()


def ended_card_with_token(token: str) -> EndedCard | None:
    return ended_card_with_digest(digest(trimmed(token).lower()))


def ended_card_with_digest(link_digest: str) -> EndedCard | None:
    return EndedCard.objects.filter(pk=link_digest).first() if link_digest.isalnum() else None


def _as_printed(typed: str) -> str:
    """A code, whatever its capitals, spaces and dashes."""
    return "".join(filter(str.isalnum, typed)).upper()
