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


def react(*, game_id: str, visitor: Visitor, phrase: str) -> Visit:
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
            Reaction.objects.create(
                game=change.game, seat=seat, version=change.game.version, kind=phrase, at=change.now
            )
            change.shows = True
    return change.visit(visitor)
