"""Identifiers that cannot be guessed."""

import secrets

from django.utils.crypto import get_random_string

from games.engine.shuffle import SECRET_BYTES

# Lower case, and without look-alikes, because people read these aloud and type them.
ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def new_id() -> str:
    return get_random_string(10, ALPHABET)


def new_key() -> str:
    return get_random_string(16, ALPHABET)


def new_secret() -> str:
    return secrets.token_hex(SECRET_BYTES)
