"""What follows from a dealt game: a win, or a rest. The caller has locked the circle."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import F, Q
from django.utils import timezone

from games.models import By, Circle, Member, Move, Pairing, Seat, Tally
from games.notices.circles import tell_resting
from games.queries.circle_wins import results


def book_results(circle: Circle) -> None:
    ended = results(circle, circle.pairings.filter(month=None))
    for result in ended:
        pairing = result.pairing
        pairing.month, pairing.winner_id = result.month, result.winner_id
        pairing.save(update_fields=["month", "winner"])
        if result.winner_id:
            _add_wins(result.winner_id, pairing.rival_of(result.winner_id), 1)
    rest_the_missing(result.pairing for result in ended)


def rest_the_missing(pairings: Iterable[Pairing]) -> None:
    """Whoever missed a deadline in one of these games, and made no move in it, rests.

    Not so somebody who has just been let back in, and could not yet reach that table.
    """
    for pairing in pairings:
        for index, missed_at in silent_seats(pairing).items():
            not_back_since = Q(back_at=None) | Q(back_at__lt=missed_at)
            members = Member.objects.present().filter(not_back_since, rests=False, handover=None)
            if member := members.filter(pk=pairing.member_ids[index]).first():
                member.rests = True
                member.save(update_fields=["rests"])
                tell_resting(member)


def silent_seats(pairing: Pairing) -> dict[int, datetime]:
    """The seats that have missed a deadline and made no move, each with the time of its last miss."""
    moves = Move.objects.filter(game=pairing.game_id)
    missed = dict(moves.filter(by=By.TIMEOUT).order_by("number").values_list("seat", "at"))
    if missed:
        # Turning over a card that was played ahead is a move too, as its player sees it.
        turned = Seat.objects.filter(game=pairing.game_id, recap_from__gt=0).values_list("index", flat=True)
        for index in {*turned, *moves.filter(by=By.PLAYER).values_list("seat", flat=True)}:
            missed.pop(index, None)
    return missed


def come_back(member: Member) -> None:
    """End a rest. The deadlines that were missed until now bring no other."""
    member.rests, member.back_at = False, timezone.now()
    member.save(update_fields=["rests", "back_at"])


def merge_scores(*, kept: Member, gone: Member) -> None:
    """Give one member the games of another, who was the same person. Those between the two are forgotten."""
    both = (kept, gone)
    Pairing.objects.filter(first__in=both, second__in=both).delete()
    Tally.objects.filter(winner__in=both, loser__in=both).delete()
    for column in ("first", "second", "winner"):
        Pairing.objects.filter(**{column: gone}).update(**{column: kept})
    for tally in Tally.objects.filter(Q(winner=gone) | Q(loser=gone)):
        winner, loser = (kept.pk if pk == gone.pk else pk for pk in (tally.winner_id, tally.loser_id))
        _add_wins(winner, loser, tally.wins)
        tally.delete()


def _add_wins(winner_id: int, loser_id: int, wins: int) -> None:
    pair = {"winner_id": winner_id, "loser_id": loser_id}
    if not Tally.objects.filter(**pair).update(wins=F("wins") + wins):
        Tally.objects.create(**pair, wins=wins)
