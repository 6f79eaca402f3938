"""The calls. Their docstrings are the text of the reference page."""

from django.http import HttpResponse, JsonResponse
from ninja import Query, Router
from pydantic import BaseModel

from accounts import limits
from games.actions import invitations, lobby, overdue, play, rematch
from games.engine.rules import Rules
from games.errors import Cancelled, Full, NotFound, Stale
from games.models import Status
from games.queries.access import Visitor, visit
from games.queries.invitations import addressed_to, open_invitations
from games.queries.players_games import games_waiting_for, page_of_games
from games.queries.record import record_of
from games.queries.table import Table, seats_of

from . import answers, bodies
from .auth import ApiRequest
from .errors import TooFast, error
from .present import game_json, invitation_json, invite_json

router = Router()


def _errors(*statuses: int) -> dict[int, type[BaseModel]]:
    return dict.fromkeys(sorted([401, *statuses]), answers.Error)


def _count_a_new_table(request: ApiRequest) -> None:
    if not limits.allow(request, "table", user=request.auth):
        raise TooFast("Too many new tables. Wait a while, then try again.")


def _moved_on(stale: Stale, game_id: str, visitor: Visitor) -> JsonResponse:
    return error(stale.status, stale.code, str(stale), game=game_json(visit(game_id, visitor)))


@router.get("/me", response={200: answers.Me, **_errors()})
def read_me(request: ApiRequest) -> JsonResponse:
    """Whose token this is, and how many games wait for them."""
    return JsonResponse({"name": request.auth.name, "waiting": len(games_waiting_for(request.auth.pk))})


@router.post("/games", response={201: answers.Game, **_errors(400, 409, 413, 422, 429)})
def create_game(request: ApiRequest, body: bodies.NewGame) -> JsonResponse:
    """Make a table. If bots fill the other seats it starts at once; if not, pass on its invite."""
    _count_a_new_table(request)
    setup = lobby.Setup(
        seat_count=body.seats,
        rules=Rules.from_json(body.rules.model_dump()) if body.rules else Rules(),
        turn_seconds=body.turn_seconds,
        on_timeout=body.on_timeout,
        bots=body.bots or (),
        play_ahead=body.play_ahead,
    )
    made = lobby.create_table(host=request.auth, setup=setup, cut=body.cut or "")
    return JsonResponse(game_json(made), status=201)


@router.get("/games", response={200: answers.GameList, **_errors(422)})
def list_games(request: ApiRequest, page: Query[bodies.GamePage]) -> JsonResponse:
    """The games in which you have a seat, newest first."""
    visits, count = page_of_games(
        request.auth.pk,
        status=page.status,
        offset=page.offset,
        limit=page.limit,
        only_my_turn=bool(page.turn),
    )
    return JsonResponse({"items": [game_json(each) for each in visits], "count": count})


@router.get("/invitations", response={200: answers.InvitationList, **_errors(422)})
def list_invitations(request: ApiRequest, page: Query[bodies.Page]) -> JsonResponse:
    """The waiting tables that you are asked to, newest first. Accept by joining with the invite."""
    asked = open_invitations(request.auth)
    count = asked.count()
    shown = asked[page.offset : page.offset + page.limit] if page.offset < count else []
    return JsonResponse({"items": [invitation_json(each) for each in shown], "count": count})


@router.delete("/invitations/{invite}", response={204: None, **_errors(404)})
def decline_invitation(request: ApiRequest, invite: str) -> HttpResponse:
    """Say no. The host sees it. Declining twice does no harm."""
    game = lobby.game_of_invite(invite)
    if not game.invitations.filter(addressed_to(request.auth)).exists():
        raise NotFound("You were not invited to this table.")
    invitations.decline(game_id=game.id, user=request.auth)
    return HttpResponse(status=204)


@router.get("/invites/{invite}", response={200: answers.Invite, **_errors(404, 409)})
def read_invite(request: ApiRequest, invite: str) -> JsonResponse:
    """Look at a table before joining. A cut chosen after seeing the commitment keeps the deal honest."""
    game = lobby.game_of_invite(invite)
    table = Table.of(game, seats_of(game))
    if table.is_cancelled:
        raise Cancelled("This table was cancelled.")
    if table.status != Status.WAITING:
        raise Full("This table is full.")
    return JsonResponse(invite_json(table))


@router.post("/invites/{invite}", response={200: answers.Game, **_errors(400, 404, 409, 413, 422)})
def join_game(request: ApiRequest, invite: str, body: bodies.Joining | None = None) -> JsonResponse:
    """Take a seat. Joining twice keeps one seat, and the game starts when the last seat fills."""
    cut = body.cut if body else None
    return JsonResponse(game_json(lobby.join(invite=invite, user=request.auth, cut=cut or "")))


@router.get("/games/{id}", response={200: answers.Game, **_errors(404)})
def read_game(request: ApiRequest, id: str) -> JsonResponse:
    """The game as it is now."""
    return JsonResponse(game_json(visit(id, Visitor(request.auth.pk))))


@router.post(
    "/games/{id}/moves", response={200: answers.Game, 409: answers.Stale, **_errors(400, 403, 404, 413, 422)}
)
def make_move(request: ApiRequest, id: str, body: bodies.NewMove) -> JsonResponse:
    """Move, and get the game after any bots have answered.

    Refusals come in this order: 409 stale, 403 not_your_turn, 422 illegal_move.
    """
    visitor = Visitor(request.auth.pk)
    try:
        after = play.make_move(game_id=id, visitor=visitor, move=body.move, version=body.version)
    except Stale as stale:
        return _moved_on(stale, id, visitor)
    return JsonResponse(game_json(after))


@router.post(
    "/games/{id}/play-overdue", response={200: answers.Game, **_errors(400, 403, 404, 409, 413, 422)}
)
def play_overdue(request: ApiRequest, id: str, body: bodies.Overdue) -> JsonResponse:
    """At an `ask` table whose time is up, have a bot play the waiting turn of another player.

    Refusals come in this order: 409 stale (with the game), 409 not_overdue, 403 forbidden.
    """
    visitor = Visitor(request.auth.pk)
    try:
        after = overdue.play_overdue(game_id=id, visitor=visitor, version=body.version)
    except Stale as stale:
        return _moved_on(stale, id, visitor)
    return JsonResponse(game_json(after))


@router.post("/games/{id}/resign", response={200: answers.Game, **_errors(403, 404)})
def resign(request: ApiRequest, id: str) -> JsonResponse:
    """Give up your seat. Before the start this leaves the table, or cancels it if you are the host."""
    return JsonResponse(game_json(play.resign(game_id=id, visitor=Visitor(request.auth.pk))))


@router.post("/games/{id}/return", response={200: answers.Game, **_errors(404)})
def take_seat_back(request: ApiRequest, id: str) -> JsonResponse:
    """Take your seat back from the bot that has kept it warm since you missed three turns."""
    return JsonResponse(game_json(play.take_seat_back(game_id=id, visitor=Visitor(request.auth.pk))))


@router.post(
    "/games/{id}/rematch", response={200: answers.Game, **_errors(400, 403, 404, 409, 413, 422, 429)}
)
def ask_for_rematch(request: ApiRequest, id: str, body: bodies.Joining | None = None) -> JsonResponse:
    """Get the next game. The first to ask makes its table, and the others are invited; asking again joins."""
    _count_a_new_table(request)
    cut = body.cut if body else None
    return JsonResponse(game_json(rematch.rematch(game_id=id, user=request.auth, cut=cut or "")))


@router.get("/games/{id}/record", response={200: answers.Record, **_errors(404)})
def read_record(request: ApiRequest, id: str) -> JsonResponse:
    """Every move so far. Once the game has ended, the secret is there too and the record can be verified."""
    table, _ = visit(id, Visitor(request.auth.pk))
    return JsonResponse(record_of(table.id).to_json())
