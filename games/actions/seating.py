"""Seats coming and going before the deal."""

from django.db.models import Case, Exists, OuterRef, QuerySet, Value, When
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.faces import any_face
from accounts.models import User
from accounts.names import numbered_if_taken
from games.engine.shuffle import MAX_CUT_LENGTH, is_cut
from games.errors import Cancelled, Forbidden, Full, Invalid, TooManyGames
from games.models import BotLevel, EndedBy, Game, Invitation, Member, Seat, Status
from games.queries.access import Visitor
from games.queries.invitations import coming_along
from games.queries.seat_requests import has_seat_on_loan

from .change import Change

MAX_UNFINISHED_GAMES = 200
COMPANIONS_REMEMBERED = 100  # Seats.
BOT_NAMES = (gettext_lazy("Tinny"), gettext_lazy("Rusty"), gettext_lazy("Bolt"), gettext_lazy("Rivet"))

# Sort keys: those who joined have 0 and sit first, then the host, then the bots.
HOST, BOT = 10, 20


def check_free_seat(change: Change) -> None:
    if change.game.status == Status.FINISHED and change.state is None:
        raise Cancelled(_("This table was cancelled."))
    if change.game.status != Status.WAITING or len(change.seats) >= change.game.seat_count:
        raise Full(_("This table is full."))


def sit(change: Change, seat: Seat) -> None:
    check_free_seat(change)
    check_cut(seat.cut)
    seat.game, seat.name = change.game, own_name(change, seat, seat.name)
    if seat.is_companion and not seat.face:
        seat.face = _companions_face(change, seat)
    if change.game.rematch_of_id or any(other.colour is not None for other in change.seats):
        taken = {other.colour for other in change.seats}
        if seat.colour is None or seat.colour in taken:
            seat.colour = min(set(range(change.game.seat_count)) - taken)
    change.seats.append(seat)
    _renumber(change)


def own_name(change: Change, seat: Seat, name: str) -> str:
    """The name, with a number after it if somebody else at the table has it."""
    return numbered_if_taken(name, [other.name for other in change.seats if other is not seat])


def rename(seats: QuerySet[Seat], name: str) -> None:
    """`own_name` for all of one person's own seats at once."""
    namesakes = Seat.objects.filter(game=OuterRef("game"), name__iexact=name).exclude(pk=OuterRef("pk"))
    numbered = Value(numbered_if_taken(name, [name]))
    seats.filter(is_companion=False).update(name=Case(When(Exists(namesakes), numbered), default=Value(name)))


def sit_person(change: Change, seat: Seat) -> None:
    """Seat a person, with the companions who come along.

    At a rematch they keep their names and colours, and sit one place on from where they sat.
    """
    before = [old for old in seats_moved_on(change.game) if old.user_id == seat.user_id]
    for old in before:
        if not old.is_companion:
            seat.sort_key, seat.colour, seat.handover_id = old.sort_key, old.colour, old.handover_id
            seat.name = old.name
    companions = {old.name: old for old in before if old.is_companion}
    invitations = list(change.game.invitations.all())
    own = next((one for one in invitations if one.user_id == seat.user_id), Invitation())
    own.companions = list(companions) or own.companions
    names = coming_along(own, change.table(), invitations)
    sit(change, seat)
    change.news.actor = seat
    for name in names:
        sit(change, companions.get(name) or Seat(user=seat.user, name=name, is_companion=True))


def seats_moved_on(game: Game) -> list[Seat]:
    """Unsaved copies of the seats of the game that this is a rematch of. The first to play goes last."""
    if game.rematch_of_id is None:
        return []
    before = list(Seat.objects.filter(game_id=game.rematch_of_id).select_related("user"))
    return [
        Seat(
            user=old.user,
            name=old.name,
            face=old.face,
            bot=old.bot,
            is_companion=old.is_companion,
            handover_id=old.handover_id,
            sort_key=place,
            colour=old.shown_colour,
        )
        for place, old in enumerate(before[1:] + before[:1])
    ]


def sit_bot(change: Change, level: str) -> None:
    taken = {seat.name for seat in change.seats}
    name = next((name for name in map(str, BOT_NAMES) if name not in taken), str(BOT_NAMES[0]))
    sit(change, Seat(bot=BotLevel(level), name=name, sort_key=BOT))


def deal_if_full(change: Change) -> None:
    if len(change.seats) == change.game.seat_count:
        change.deal()


def withdraw(change: Change, seat: Seat) -> None:
    """Leave before the deal. Companions leave with their user, and a host who leaves cancels the table."""
    takes_all = seat.user_id is not None and not seat.is_companion
    if takes_all and seat.user_id == change.game.host_id:
        cancel(change)
    else:
        remove(change, [s for s in change.seats if s is seat or (takes_all and s.user_id == seat.user_id)])


def cancel(change: Change) -> None:
    """End a table before the deal. It is the host's doing, so the host is not told."""
    change.news.actor = next((seat for seat in change.seats if seat.user_id == change.game.host_id), None)
    change.end(EndedBy.ABANDONED)


def remove(change: Change, seats: list[Seat]) -> None:
    for seat in seats:
        change.seats.remove(seat)
        seat.delete()
    _renumber(change)


def check_may_give_up(game_id: str, visitor: Visitor) -> None:
    """Someone who was let in on another's word ends nothing that the lost guest could come back to."""
    if has_seat_on_loan(game_id, visitor.user_id):
        raise Forbidden(_("You have only just got this seat back. For three days, you can’t give it up."))


def check_cut(cut: str) -> None:
    if not is_cut(cut):
        raise Invalid(_("A cut is up to %(most)d English letters and digits.") % {"most": MAX_CUT_LENGTH})


def check_room_for_another_game(user: User) -> None:
    if not room_for_games(user):
        raise TooManyGames(too_many_games())


def room_for_games(user: User) -> int:
    unfinished = Game.objects.unfinished().filter(seats__user=user, seats__resigned=False)
    return max(MAX_UNFINISHED_GAMES - unfinished.values("pk").distinct().count(), 0)


def too_many_games() -> str:
    wording = _("You have %(most)d games going, which is the most. Finish one first.")
    return wording % {"most": MAX_UNFINISHED_GAMES}


def _companions_face(change: Change, seat: Seat) -> str:
    """Her own from a circle or from last time on this device, or else one that nobody at the table has."""
    earlier = (
        Seat.objects.filter(user=seat.user, is_companion=True).order_by("-pk").values_list("name", "face")
    )
    faces = {name.casefold(): face for name, face in reversed(earlier[:COMPANIONS_REMEMBERED])}
    children = Member.objects.present().filter(user=seat.user, is_child=True)
    faces |= {child.child_name.casefold(): child.child_face for child in children}
    return faces.get(seat.name.casefold()) or any_face(faces_at(change.game, change.seats), faces.values())


def faces_at(game: Game, seats: list[Seat]) -> list[str]:
    """The faces of those who sit at a table, or have been asked to."""
    asked = User.objects.filter(invitations__game=game).values_list("face", flat=True)
    return [*(seat.shown_face for seat in seats), *asked]


def _renumber(change: Change) -> None:
    change.seats.sort(key=lambda seat: seat.sort_key)
    for index, seat in enumerate(change.seats):
        seat.index = index
    change.touched = True
