"""The sockets that programs open. They know their player by a token."""

import json
from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import User
from games import publishing
from games.errors import Forbidden
from games.models import Game
from games.queries.access import Visitor, visit
from games.queries.invitations import open_invitations
from games.queries.players_games import revisions_to_follow, visits_of
from games.sockets.base import LiveConsumer, Snapshot

from .auth import user_for_header
from .present import game_json, invitation_json

# A change bears the time at which it began, and is seen only once it is committed.
LONGEST_CHANGE = timedelta(minutes=1)


class TokenSocket(LiveConsumer):
    def user(self) -> User:
        authorization = dict(self.scope["headers"]).get(b"authorization", b"")
        if user := user_for_header(authorization.decode("latin-1")):
            return user
        raise Forbidden("The token is not valid.")

    def player(self) -> str:
        return str(self.user().pk)


class GameSocket(TokenSocket):
    def snapshot(self) -> Snapshot:
        seen = visit(self.topic(), Visitor(self.user().pk))
        return Snapshot(json.dumps(game_json(seen)), {seen.table.id: seen.table.revision})


class PlayerSocket(TokenSocket):
    """Sends each of a player's games and invitations whose revision it has not sent yet."""

    # While Redis is away nothing else would tell it of a new game, and no person is there to reload.
    seconds_between_looks = 10
    looked_at: datetime | None = None

    def topic(self) -> str:
        return publishing.user_topic(self.user().pk)

    def snapshot(self) -> Snapshot:
        assert self.follower
        user, now, sent = self.user(), timezone.now(), self.follower.shown
        since = min(self.looked_at or now, now) - LONGEST_CHANGE
        revisions = revisions_to_follow(user.pk, changed_since=since)
        changed = Game.objects.filter(pk__in=[key for key in revisions if revisions[key] != sent.get(key)])
        messages = []
        for seen in visits_of(changed if self.looked_at else changed.unfinished(), user.pk):
            revisions[seen.table.id] = seen.table.revision
            messages.append({"type": "game", "game": game_json(seen)})
        for invitation in open_invitations(user):
            revisions[invitation.game_id] = invitation.game.revision
            if invitation.game.revision != sent.get(invitation.game_id):
                messages.append({"type": "invitation", "invitation": invitation_json(invitation)})
        self.looked_at = now
        return Snapshot([json.dumps(message) for message in messages], revisions)
