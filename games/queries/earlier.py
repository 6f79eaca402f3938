from games.engine.moves import parse_move
from games.engine.play import play, start
from games.engine.shuffle import shuffle_key
from games.engine.view import View
from games.models import Game


def view_at(game_id: str, version: int) -> View:
    """What everyone at a dealt table could see after that many moves. It replays them all."""
    game = Game.objects.get(pk=game_id)
    cuts = list(game.seats.values_list("cut", flat=True))
    state = start(game.house_rules, len(cuts), shuffle_key(bytes.fromhex(game.secret), cuts))
    for move in game.moves.filter(number__lte=version).order_by("number").values_list("move", flat=True):
        state, _events = play(state, parse_move(move))
    return View.of(state)
