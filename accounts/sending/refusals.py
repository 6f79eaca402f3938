"""Telling the site's trouble from a recipient's, when the mail server blames the recipient for both.

The same refusal for several addresses, with no mail sent between, is the site's. They may all be dead,
though. So they are tried again, and one that is still refused after mail has gone to others is to blame.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import MailRefusal, User

from .failures import Declined, NoSuchAddress, NotNow, Undelivered

SEVERAL = 3
SEVERAL_BY_POLICY = 2  # A status of x.7.x tells of the server's rules, and nothing of a mailbox.
# Longer than the wait between tries. After that, other people's mail says nothing about an address.
BLAME_LASTS = timedelta(hours=1)
STATUS = re.compile(r"(?<![\d.])[45]\.\d\.\d{1,3}(?!\.?\d)")

# Sent with the time `since` which addresses were blamed for what has proved to be the site's trouble.
addresses_wrongly_blamed = Signal()


@contextmanager
def compared_with_others(address: str) -> Iterator[None]:
    """Around the sending of one mail. Turns a refusal that many addresses get into a `Declined`."""
    digest = _digest_of(address)
    try:
        yield
    except (NoSuchAddress, NotNow) as refusal:
        if _is_the_sites(digest, _kind_of(refusal)):
            raise Declined(f"{refusal} (The same for several addresses.)") from None
        raise
    _note_success(digest)


def _is_the_sites(digest: str, kind: str) -> bool:
    now = timezone.now()
    own = MailRefusal.objects.filter(pk=digest, kind=kind)
    if own.filter(others_got_mail=True, noted_at__gt=now - BLAME_LASTS).update(noted_at=now):
        return False
    if is_news := not own.filter(others_got_mail=False).exists():
        fresh = {"kind": kind, "others_got_mail": False, "noted_at": now}
        MailRefusal.objects.update_or_create(pk=digest, defaults=fresh)
    # Read once ours is stored, so that of two processes at least one sees both.
    alike = dict(MailRefusal.objects.filter(kind=kind, others_got_mail=False).values_list("pk", "noted_at"))
    if len(alike) < (SEVERAL_BY_POLICY if ".7." in kind else SEVERAL):
        return False
    refused = User.objects.exclude(mail_refused_at=None).values_list("pk", "mail_to")
    given_up = [pk for pk, address in refused if _digest_of(address) in alike]
    if is_news or given_up:
        with transaction.atomic():
            User.objects.filter(pk__in=given_up).update(mail_refused_at=None)
            addresses_wrongly_blamed.send(MailRefusal, since=min(alike.values()))
    return True


def _note_success(digest: str) -> None:
    if MailRefusal.objects.exists():  # Looking first spares the usual success a write.
        now = timezone.now()
        MailRefusal.objects.filter(pk=digest).delete()
        MailRefusal.objects.filter(others_got_mail=False).update(others_got_mail=True, noted_at=now)
        MailRefusal.objects.filter(noted_at__lte=now - BLAME_LASTS).delete()


def _kind_of(refusal: Undelivered) -> str:
    """Its meaning and its numbers. The words differ, as they name the address, a host or a session."""
    reply = str(refusal)
    return " ".join([type(refusal).__name__, reply[:3], *STATUS.findall(reply)[:1]])


def _digest_of(address: str) -> str:
    return salted_hmac("mail refusal", address.lower(), algorithm="sha256").hexdigest()
