"""The sentences in the middle of the table, which say what has just happened."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.events import Kind, Reason
from games.models import By
from games.models.reaction import Phrase
from games.queries.reactions import Said
from games.queries.table import Table
from games.story.cards import a_card
from games.story.recap import recap
from games.story.sentences import Line, tell

from .scene import Scene

OWN_ENDING_SHOWN_FOR = timedelta(minutes=1)
TURN_ENDINGS = (Kind.DISCARDED, Kind.DEALT)


def lines(scene: Scene) -> list[Line]:
    """What to tell the viewer, with bad news first."""
    # One that was heard earlier would be taken for a comment on what has happened since.
    fresh = (said for said in scene.reactions if said.is_unheard or said.version == scene.table.version)
    latest = {said.seat: said for said in fresh if said.seat not in scene.viewer.seats}
    said = [Line(reaction_text(scene.table, reaction)) for reaction in latest.values()]
    if scene.view.to_move is None:
        return [*said, *_last_moves(scene)]
    if _is_mid_turn(scene):
        return [*tell(scene.moves[-1], scene.table.seats, scene.viewer.seat), *said]
    told = recap(scene.unseen, scene.table.seats, scene.you)
    worst, rest = [line for line in told if line.bad], [line for line in told if not line.bad]
    news = [*worst, *_own_ending(scene, alone=not told), *said, *rest]
    if scene.is_my_turn and scene.me and scene.shares_device:
        return [Line(_("Over to you, %(name)s!") % {"name": scene.me.said_name}, bad=True), *news]
    return news or [Line(_opening(scene))]


def missed_from(scene: Scene) -> int | None:
    """The version from which looking back shows what the news tells, unless the viewer has just seen it."""
    if scene.me and scene.table.mover and scene.unseen and not (scene.is_turning or _is_mid_turn(scene)):
        return scene.recap_from
    return None


def _is_mid_turn(scene: Scene) -> bool:
    """Whether it is the viewer's turn, and they have already made a move in it."""
    last = scene.moves[-1] if scene.moves else None
    if not (scene.is_my_turn and last and last.turn == scene.view.turn):
        return False
    return last.by is By.PLAYER or last.number <= scene.recap_from  # Made by hand, or turned over.


def reaction_text(table: Table, said: Said) -> str:
    """A reaction, with the name of whoever said it."""
    name = table.seats[said.seat].said_name
    return _("%(name)s: “%(phrase)s”") % {"name": name, "phrase": Phrase(said.phrase).label}


def reaction_to_offer(scene: Scene) -> tuple[Phrase, int] | None:
    """Something to say to another person at the result or at a steal, with the move that it answers."""
    table, mine = scene.table, scene.viewer.own_seats
    others = [seat.index for seat in table.seats if seat.user_id and seat.index not in mine]
    moments = [(Phrase.GOOD_GAME, table.version)] if table.mover is None and others and mine else []
    for move in scene.moves if table.mover else ():
        first = move.events[0]
        if move.events[-1].kind is Kind.DEALT:
            moments.clear()
        elif first.victim in mine and first.seat in others:
            moments.append((Phrase.OH_NO, move.number))
        elif first.victim in others and first.seat in mine:
            moments.append((Phrase.HA_HA, move.number))
    answered = max((said.version for said in scene.reactions if said.seat in mine), default=-1)
    return moments[-1] if moments and moments[-1][1] > answered else None


def _last_moves(scene: Scene) -> list[Line]:
    """How a finished game came to its end. The result says who won."""
    if not scene.unseen:
        return []
    *earlier, last = scene.unseen
    events = last.events[:-2] if last.events[-1].kind is Kind.WON_GAME else last.events
    last, seats = replace(last, events=events), scene.table.seats
    is_own = last.seat == scene.you and last.by is By.PLAYER  # The recap would tell an older turn.
    return ([] if is_own else recap([*earlier, last], seats, scene.you)) or tell(last, seats, scene.you)


def _own_ending(scene: Scene, *, alone: bool) -> list[Line]:
    """Why the viewer's own turn ended. Bots answer at once, so it is kept for a while beside their news."""
    own = next((move for move in scene.moves if move.number == scene.recap_from), None)
    if own is None or scene.me is None or not (alone or timezone.now() - own.at < OWN_ENDING_SHOWN_FOR):
        return []
    if any(move.seat == own.seat for move in scene.unseen):  # They have had another turn since.
        return []
    if own.events[-1].kind not in TURN_ENDINGS or (scene.shares_device and not alone):
        return []
    last = own.events[-1]
    if last.kind is Kind.DISCARDED and scene.is_my_turn:  # "Your turn is over" would be taken for this turn.
        return [Line(_how_it_ended(last.reason) % {"a_card": a_card(last.card)})]
    return tell(replace(own, events=own.events[1:] or own.events), scene.table.seats, scene.you)


def _how_it_ended(reason: Reason | None) -> str:
    match reason:
        case Reason.STOP:
            return _("Last time you hit a Stop.")
        case Reason.HAVE_IT:
            return _("Last time you already had %(a_card)s.")
    return _("Last time you threw out %(a_card)s.")


def _opening(scene: Scene) -> str:
    """What to say when there is no news."""
    if scene.is_my_turn:
        return _("Be the first to fill every slot with its own number!")
    assert scene.table.mover
    return _("The cards are dealt. %(name)s starts.") % {"name": scene.table.mover.said_name}
