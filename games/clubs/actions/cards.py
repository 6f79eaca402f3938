"""Stopping a pupil's card, so that whoever holds it can be told why."""

from accounts.models import User
from accounts.sessions import revoke_everything
from games.clubs.queries.cards import digest, link_digest_of
from games.models import CardEnd, EndedCard


def end_card(pupil: User, why: CardEnd) -> None:
    """The pupil has another card from here on, and whoever came in with this one is signed out."""
    if pupil.is_active:  # Otherwise their last card has ended already, and nobody was given the next.
        details = {"code_digest": digest(pupil.card_code), "why": why}
        EndedCard.objects.get_or_create(pk=link_digest_of(pupil), defaults=details)
    revoke_everything(pupil)
