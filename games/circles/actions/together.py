"""“Keep playing together”: a circle that grows out of a game."""

from django.db import transaction
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.models.user import User, lock_all
from games import publishing
from games.circles.queries.circles import circles_of
from games.circles.queries.together import circle_of_table, could_be_a_circle, have_played_twice
from games.errors import Forbidden, Refused
from games.models import Circle
from games.models.circle import MAX_CIRCLE_NAME_LENGTH
from games.notices.circles import invite_to_circle
from games.queries.access import Visitor, visit

from . import members
from .circle import start_circle
from .locking import changing_circle


@transaction.atomic
def keep_playing(*, game_id: str, user: User, time_zone: str) -> Circle:
    """Start a circle and invite the others. If one of them was first, join theirs."""
    table, viewer = visit(game_id, Visitor(user.pk))
    if not viewer.own_seats:
        raise Forbidden(_("Only its players can start a circle from a game."))
    players = lock_all(User.objects.active().filter(pk__in=[seat.user_id or 0 for seat in table.seats]))
    if not (could_be_a_circle(table) and have_played_twice(table)):
        raise Refused(_("Finish two games with the same people first."))
    if theirs := circle_of_table(table):
        with changing_circle(theirs.id) as circle:
            if not (circle in circles_of(user) or circle.invited.filter(pk=user.pk).exists()):
                raise Refused(_("They have a circle already. Ask them for its link."))
            members.admit(circle, user)
        return circle
    # Whoever has the link sees the circle's name, so it names no child.
    names = " & ".join(player.name for player in players) if len(players) > 1 else _("Our family")
    started = start_circle(
        user=user, name=Truncator(names).chars(MAX_CIRCLE_NAME_LENGTH), time_zone=time_zone
    )
    others = [player for player in players if player != user]
    with changing_circle(started.id) as circle:
        circle.began_with_id = table.id
        members.bring_companions(circle, user)
        circle.invited.add(*others)
        invite_to_circle(sender=circle.members.adults().get(), users=others)
    transaction.on_commit(lambda: publishing.publish(circle.id, [one.pk for one in others]), robust=True)
    return circle
