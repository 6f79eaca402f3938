from datetime import timedelta

from django.utils.translation import gettext as _

from games.errors import Forbidden, Invalid, Refused
from games.models import Reaction
from games.models.reaction import Phrase
from games.queries.access import Visit, Visitor

from .transaction import changing

MOST_IN_A_MINUTE = 5
DOUBLE_CLICK = timedelta(seconds=3)


class TooChatty(Refused):
    code = "too_fast"
    status = 429


def react(*, game_id: str, visitor: Visitor, phrase: str, about: int | None = None) -> Visit:
    """Answer the move numbered `about`, or the latest. The others hear it when they get to that move."""
    with changing(game_id) as change:
        viewer = change.viewer(visitor)
        if not viewer.own_seats or change.state is None:
            raise Forbidden(_("Only players who have signed in can react, once the cards are dealt."))
        if phrase not in Phrase.values:
            raise Invalid(_("Pick one of the reactions on the list."))
        seat = viewer.seat if viewer.seat in viewer.own_seats else viewer.own_seats[0]
        lately = change.game.reactions.filter(
            seat__in=viewer.own_seats, at__gt=change.now - timedelta(minutes=1), at__lte=change.now
        )
        if not any(said.kind == phrase and change.now - said.at < DOUBLE_CLICK for said in lately):
            if len(lately) >= MOST_IN_A_MINUTE:
                raise TooChatty(_("That’s a lot of reactions! Wait a minute before the next."))
            version = change.game.version if about is None else min(about, change.game.version)
            said = change.game.reactions.create(seat=seat, version=version, kind=phrase, at=change.now)
            said.unheard_by.add(
                *(other for other in change.seats if other.user_id not in (None, visitor.user_id))
            )
            change.shows = True
    return change.visit(visitor)


def note_heard(visit: Visit, *, version: int, newest: int) -> None:
    """The viewer's page knew the reactions up to the id `newest`, and has shown those up to `version`."""
    table, viewer = visit
    Reaction.unheard_by.through.objects.filter(
        seat__in=[table.seats[index].id for index in viewer.seats],
        reaction__lte=newest,
        reaction__version__lte=version,
    ).delete()
