"""The host lets others in: watchers by a link, and members through the list of open tables."""

from django.utils.translation import gettext as _

from accounts.models import SiteSettings, User
from games.errors import Forbidden, NotFound
from games.models.keys import new_key
from games.queries.access import Visit, Visitor, check_host, game_by_id, no_such_game

from . import lobby
from .transaction import changing


def set_watching(*, game_id: str, visitor: Visitor, allowed: bool) -> None:
    with changing(game_id) as change:
        check_host(change.viewer(visitor))
        change.game.watch_key = (change.game.watch_key or new_key()) if allowed else None


def set_listed(*, game_id: str, visitor: Visitor, listed: bool) -> None:
    with changing(game_id) as change:
        check_host(change.viewer(visitor))
        if listed:
            check_open_tables()
        change.game.listed = listed


def join_open_table(*, game_id: str, user: User, cut: str = "") -> Visit:
    check_open_tables()
    if user.is_guest:
        raise Forbidden(_("You need an account to join an open table."))
    game = game_by_id(game_id)
    if not game.listed:
        raise no_such_game()
    return lobby.join(invite=game.invite, user=user, cut=cut, saw_commitment=False)


def check_open_tables() -> None:
    if not SiteSettings.load().open_tables:
        raise NotFound(_("This site has no open tables."))
