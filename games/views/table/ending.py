"""The result at a finished table, and the reasons to play again."""

from games.models import BotLevel
from games.queries.standing import streak_of
from games.queries.together import wins_together
from games.story.result import result_text, stand_in_text

from .scene import Scene


def context(scene: Scene) -> dict[str, object]:
    """What table/parts/result.html shows. Only the table's own players see their scores."""
    table, viewer = scene.table, scene.viewer
    first = table.ranking[0]
    winner = first if first.index == table.winner and not (first.resigned or first.stood_in) else None
    result: dict[str, object] = {
        "outcome": result_text(table, scene.you),
        "stand_in": stand_in_text(table),
        "winner": winner,
        "ranking": [(seat, scene.view.rounds_won[seat.index]) for seat in table.ranking],
    }
    if not viewer.own_seats or any(seat.stood_in for seat in table.seats):
        return result
    me = table.seats[viewer.own_seats[0]]
    assert me.user_id
    if table.keeps_cards_for(me.user_id):  # Only without JavaScript. This game is not in the score yet.
        return result
    wins = wins_together(table, me.user_id)
    rivals = [seat for seat in table.seats if seat.user_id != me.user_id]
    has_won = winner is not None and winner.user_id == me.user_id
    return result | {
        "score": [(seat, wins[seat.index]) for seat in sorted(table.seats, key=lambda seat: seat != me)],
        "streak": streak_of(me.user_id),
        "best_chain": max(table.seats[index].longest_chain for index in viewer.own_seats),
        "offers_sharp": has_won and {seat.bot for seat in rivals} - {BotLevel.SHARP} == {BotLevel.EASY},
    }
