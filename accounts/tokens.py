"""API tokens. They are long and random, so a plain hash is enough."""

import hashlib
import secrets

from accounts import rows
from accounts.models import ApiToken, User

MAX_TOKENS = 20
BY_TOKEN = "WHERE is_active AND id = (SELECT user_id FROM accounts_apitoken WHERE digest = %s)"


def create_token(user: User, label: str) -> str:
    """Returns the token's text, which cannot be had again."""
    text = f"trashed_{secrets.token_hex(24)}"
    ApiToken.objects.create(user=user, label=label, digest=_digest(text))
    return text


def user_for_token(text: str) -> User | None:
    return next(iter(rows.select(User, BY_TOKEN, _digest(text))), None)


def _digest(text: str) -> str:
    return hashlib.sha256(text.strip().encode(errors="replace")).hexdigest()
