"""The push services that browsers use. The site calls no other address that a visitor names."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from py_vapid import Vapid

ENDPOINT = re.compile(
    r"""
    https://
    ( fcm\.googleapis\.com | jmt17\.google\.com     # Chrome, Chromium and their kin
    | ([a-z0-9-]+\.)+push\.services\.mozilla\.com   # Firefox
    | ([a-z0-9-]+\.)+push\.apple\.com               # Safari
    | ([a-z0-9-]+\.)+notify\.windows\.com           # Edge
    ) /[!-~]{1,1900}
    """,
    re.VERBOSE,
)


def is_known(endpoint: str) -> bool:
    return ENDPOINT.fullmatch(endpoint) is not None


def are_keys(p256dh: str, auth: str) -> bool:
    if not (
        re.fullmatch(r"[\w-]{87}=?", p256dh, re.ASCII) and re.fullmatch(r"[\w-]{22}=?=?", auth, re.ASCII)
    ):
        return False
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_b64decode(p256dh + "=="))
    except ValueError:
        return False
    return True


def site_key() -> Vapid:
    return Vapid.from_string(settings.VAPID_PRIVATE_KEY)


def public_key() -> str:
    point = site_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).rstrip(b"=").decode()
