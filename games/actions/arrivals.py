"""A stranger has no session yet, so only their form can tell that two requests are one person's."""

from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.models import Arrival

SECOND_TAP_WITHIN = timedelta(minutes=1)


def guest_once(*, form_key: str, make_guest: Callable[[], User]) -> User:
    Arrival.objects.exclude(_just_now()).delete()
    with transaction.atomic():
        arrival, _ = Arrival.objects.get_or_create(form_key=form_key)
        if not (arrival.guest and arrival.guest.is_guest and arrival.guest.is_active):
            arrival.guest = make_guest()
            arrival.save(update_fields=["guest"])
        return arrival.guest


def has_arrived(form_key: str) -> bool:
    """Whether an earlier copy of this form has just made a guest."""
    recent = Arrival.objects.filter(_just_now())
    return recent.filter(form_key=form_key).exclude(guest=None).exists()


def _just_now() -> Q:
    """One from the future is old too: the clock has been set back since."""
    now = timezone.now()
    return Q(created_at__range=(now - SECOND_TAP_WITHIN, now + SECOND_TAP_WITHIN))
