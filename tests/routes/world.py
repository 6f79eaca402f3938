"""A table, and everyone who might come to it."""

import re
from datetime import timedelta
from urllib.parse import urlsplit

from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.conf import settings
from django.test import Client
from django.utils import timezone

from accounts import first_admin, sign_in_links, waits
from accounts.guests import create_guest
from accounts.models import SiteSettings
from accounts.tokens import create_token
from games.actions import invitations, lobby, play, sharing
from games.models import Game, Notice, Seat, SeatRequest
from games.models.reaction import Phrase
from games.notices import links as mailed
from games.queries.access import Visitor
from games.queries.passes import seat_pass
from games.views.visitors import PASSES_COOKIE
from tests.support.circles import make_child, make_circle, member_of
from tests.support.clubs import dealt_club
from tests.support.games import make_member, start_game
from tests.support.staff import make_admin, make_moderator

PRIVATE_NAME = "Zabelle"


class World:
    def __init__(self):
        SiteSettings.objects.create(pk=1, open_tables=True)
        self.host, self.player = make_member("Hovik"), create_guest(PRIVATE_NAME)
        self.player.mail_to = "parent@example.com"
        self.player.save()
        self.users = {
            "host": self.host,
            "player": self.player,
            "guest": create_guest("Gus"),
            "member": make_member("Mia"),
            "moderator": make_moderator("Mo"),
            "admin": make_admin("Olga"),
        }
        TOTP.activate(self.host, generate_totp_secret())
        RecoveryCodes.activate(self.host)
        self.games = self._lay_tables()
        self.club = dealt_club(host=self.host, names=["A", "B"], setup=lobby.Setup(seat_count=2))
        self.club.games.add(self.games["club"])
        self.circle = make_circle(self.host, self.player)
        self.child, member = make_child(self.circle, self.player), member_of(self.circle, self.player)
        self.circle.pairings.create(
            game=self.games["dealt"], first=member, second=member_of(self.circle, self.host)
        )
        seats = Seat.objects.filter(user=self.player)
        self.headers = {
            "stranger": {},
            "seat link": {"Cookie": f"{PASSES_COOKIE}={'.'.join(map(seat_pass, seats))}"},
            "watcher": {
                "Cookie": f"{PASSES_COOKIE}={'.'.join(game.watch_key for game in self.games.values())}"
            },
            **{role: signed_in(user) for role, user in self.users.items()},
        }
        self.values = {
            "phrase": Phrase.values[0],
            "pupil": self.club.players.first().pk,
            "child": self.child.pk,
            "circle_member": member.pk,
            "circle_request": SeatRequest.objects.create(member=member, key="c").pk,
            "club_seat": seats.get(game=self.games["club"]).pk,
            "hosts_seat": self.games["waiting"].seats.get(user=self.host).pk,
            "seat_request": SeatRequest.objects.create(
                seat=seats.get(game=self.games["playing"]), key="k"
            ).pk,
        }
        self.links = self._links()
        self.first_notices = {game: game.notices.first() for game in self.games.values()}
        self.hosts_token = self.host.api_tokens.get()

    def _lay_tables(self):
        names = ("playing", "slow", "finished", "club", "dealt")
        tables = {name: start_game(self.player, self.host) for name in names}
        for name in ("finished", "dealt"):
            play.resign(game_id=tables[name].id, visitor=Visitor(self.host.pk))
        tables["waiting"] = lobby.create_table(host=self.host, setup=lobby.Setup(seat_count=4)).table
        lobby.join(invite=tables["waiting"].invite, user=self.player)
        invitations.invite_address(game_id=tables["waiting"].id, sender=self.host, address="mia@example.com")
        for table in tables.values():
            sharing.set_watching(game_id=table.id, visitor=Visitor(self.host.pk), allowed=True)
        long_ago = timezone.now() - timedelta(hours=20)
        Game.objects.filter(pk=tables["slow"].id).update(
            started_at=long_ago, changed_at=long_ago, clock_starts_at=long_ago
        )
        return {name: Game.objects.get(pk=table.id) for name, table in tables.items()}

    def _links(self):
        turn = Notice.objects.get(game=self.games["playing"], kind="turn")
        return {
            "link/in/<token>": sign_in_links.one_time_link(make_member("Lost")),
            "link/me/<token>": sign_in_links.personal_link(self.player),
            "link/club/<slug:key>/": f"/link/club/{self.club.co_host_key}/",
            "link/circle/<invite>/": f"/link/circle/{self.circle.invite}/",
            "link/circle/<path:invite>": f"/link/circle/{self.circle.invite}.",
            "link/moved/<slug:token>": "/link/moved/spent",
            "link/home/<int:user_id>-<slug:hint>-<signature>": self._home_screen_link(),
            "link/no-change/<int:user_id>-<signature>": waits.cancel_link(self.host),
            "link/admin/<key>": f"/link/admin/{first_admin._key}",
            "link/seat/<token>/": mailed.button_link(turn),
            "link/ask/seat/<token>/": "/link/ask/seat/1/",
            "link/ask/player/<token>/": "/link/ask/player/1/",
            "link/stop/<token>/": mailed.unsubscribe_link(turn),
            "link/no-invitations/<token>/": mailed.unsubscribe_link(Notice.objects.get(kind="invitation")),
            "link/write-here/<token>/": mailed.confirmation_link(self.player, "new@example.com"),
            "admin/^(?P<app_label>games|accounts|admin)/$": "/admin/games/",
            "^api/": "/api/v2/",
        }

    def _home_screen_link(self):
        return Client().get("/manifest.webmanifest", headers=self.headers["guest"]).json()["start_url"]

    def path(self, route, game="playing"):
        if route in self.links:
            return urlsplit(self.links[route]).path
        game = self.games[game]
        rows = {"game": game, "user": self.host, "notice": self.first_notices[game], "circle": self.circle}
        values = {
            "game_id": game.id,
            "id": game.id,
            "invite": game.invite,
            "key": game.watch_key,
            "club_id": self.club.id,
            "circle_id": self.circle.id,
            "member_id": self.child.pk,
            "token_id": self.hosts_token.pk,
            "object_id": next((row.pk for name, row in rows.items() if f"/{name}/" in route), None),
        }
        return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda match: str(values[match[1]]), route)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return {
        "Cookie": f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}",
        "Authorization": f"Bearer {create_token(user, 'Tests')}",
    }
