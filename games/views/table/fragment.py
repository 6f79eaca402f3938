"""The part of the page that each change redraws. This is the site's hot path."""

import json

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.models.reaction import Phrase
from games.queries.access import Visit
from games.story.result import result_text

from . import board, controls, news, script, signs
from .parts import part
from .scene import Scene


def number_in(text: str | None) -> int | None:
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 10 else None


def fragment(visit: Visit, since: int | None = None) -> SafeString:
    """`since` is the version on the reader's screen. The moves after it are sent to be played out."""
    table = visit.table
    since = table.version if since is None else since
    scene = Scene.of(visit, since)
    view = scene.view
    loot, step = board.loot(scene), controls.next_step(scene)
    context = {
        "table": table,
        "round": part("round", round=view.round),
        "viewer": scene.viewer,
        "me": scene.me,
        "script": _script(scene, since),
        "layouts": board.layouts(scene),
        "loot": loot,
        "loot_rows": sum(theirs.rows for theirs in loot),
        "news": news.news(scene),
        "can_watch": scene.me and scene.unseen and not news.is_mid_turn(scene),
        "piles": board.piles(scene, draw_is_next=bool(step and step.do == "draw")),
        "my_turn": scene.hint is not None,
        "aid": controls.aid(scene),
        "buttons": controls.buttons(scene, step, stealing=bool(loot)),
        "sign": signs.sign(scene),
        "offer": signs.offer(scene),
    }
    if table.mover is None:
        context["outcome"] = result_text(table, scene.you)
        context["ranking"] = [(seat, view.rounds_won[seat.index]) for seat in table.ranking]
    return render_to_string("table/table.html", context)


def _script(scene: Scene, since: int) -> SafeString:
    table = scene.table
    data = {
        "revision": table.revision,
        "version": table.version,
        "turn": scene.view.turn,
        "myTurn": scene.hint is not None,
        "over": table.mover is None,
        "mine": scene.viewer.seats,
        "position": script.position(scene.view),
        "steps": script.steps((move for move in scene.moves if move.number > since), table, scene.you),
        "said": [
            [said.id, said.seat, str(Phrase(said.phrase).label), news.said_text(scene, said)]
            for said in scene.said
        ],
    }
    # Django's json_script would write Armenian as escapes, six bytes to a letter.
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return SafeString(text.replace("<", "\\u003c").replace(">", "\\u003e").replace("&", "\\u0026"))
