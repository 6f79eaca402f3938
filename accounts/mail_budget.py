"""How much mail visitors can make the site send. The host's mailbox has a quota, which turn mail needs.

The counts are rows and not rate limits in the cache, as a laptop restarts every day.
"""

from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from accounts.models import AskedMail, SiteSettings, User

DAY = timedelta(days=1)
SIGN_IN_MAILS_A_DAY = 5
SPENT = _("This site can’t write to any more new addresses today. Please try again tomorrow.")


def is_spent() -> bool:
    return _today().filter(to_new_address=True).count() >= SiteSettings.load().new_address_mails


def spend(*, signs_in: str = "", to_new_address: bool = True) -> AskedMail | None:
    """Count a mail, or return None if there is no room. Writing before counting settles any race.

    `signs_in` is the address of a sign-in mail.
    """
    AskedMail.objects.exclude(pk__in=_today()).delete()
    mail = AskedMail.objects.create(mailbox=signs_in and _digest_of(signs_in), to_new_address=to_new_address)
    earlier = _today().filter(to_new_address=True).exclude(pk=mail.pk)
    if to_new_address and earlier.count() >= SiteSettings.load().new_address_mails:
        mail.delete()
        return None
    return mail


def has_had_enough(address: str, players: Sequence[User]) -> bool:
    """Whether the address has had its sign-in mails for today.

    Their links work in any browser, so a stranger who uses them up shuts nobody out. A sign-in ends that
    player's links, and so makes room for one more mail.
    """
    sent = list(_today().filter(mailbox=_digest_of(address)).values_list("sent_at", flat=True))
    if not settings.TRASHED_RATE_LIMITS or len(sent) < SIGN_IN_MAILS_A_DAY:
        return False
    return not any(player.last_login and player.last_login > max(sent) for player in players)


def _digest_of(address: str) -> str:
    return salted_hmac("sign-in mail", address, algorithm="sha256").hexdigest()


def _today() -> QuerySet[AskedMail]:
    # What lies far ahead was counted before the clock was set back.
    now = timezone.now()
    return AskedMail.objects.filter(sent_at__gt=now - DAY, sent_at__lt=now + DAY)
