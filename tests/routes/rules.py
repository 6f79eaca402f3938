"""Who may use each route. A new route needs a line here.

"guest" and "member" have nothing to do with the table. "player" is a guest whose turn it is, "seat link"
holds a pass for that seat, and "host" is the member who made the table and sits in its other seat.
"""

from dataclasses import dataclass, field

NOBODY = set()
HOST, PLAYER, ADMIN = {"host"}, {"player"}, {"admin"}
STAFF = ADMIN | {"moderator"}
SEATED = HOST | PLAYER
MOVER = PLAYER | {"seat link"}
AT_TABLE = SEATED | {"seat link", "watcher"}
MEMBERS = STAFF | HOST | {"member"}
SIGNED_IN = MEMBERS | PLAYER | {"guest"}
ANYONE = SIGNED_IN | AT_TABLE | {"stranger"}


@dataclass
class Rule:
    lets_in: set  # Everyone else is turned away, and their POST writes nothing.
    post: dict | None = None
    changes: set = field(default_factory=set)  # For whom that POST changes a game.
    game: str = "playing"


def each(rule, *routes):
    return dict.fromkeys(routes, rule)


GAME = "games/<game_id>/"
CLUB = "clubs/<club_id>/"
CIRCLE = "circles/<slug:circle_id>/"
ADMIN_GAME = "admin/games/game/<slug:object_id>/"
ADMIN_PLAYER = "admin/accounts/user/<slug:object_id>/"
ADMIN_CIRCLE = "admin/games/circle/<slug:object_id>/"
ADMIN_NOTICE = "admin/games/notice/<slug:object_id>/"

PAGES = {
    **each(Rule(ANYONE), "", "rules/", "privacy/", "manifest.webmanifest", "service-worker.js", "language/"),
    "asleep/": Rule(ANYONE),
    **each(Rule(ANYONE), "new/", "new/estimate/", "play/", "sign-in-link/", "not-you/", "accounts/closed/"),
    **each(Rule(ANYONE), "accounts/login/", "accounts/login/code/", "accounts/signup/", "accounts/logout/"),
    # These are later steps of signing in. Without a first step, only who is signed in has somewhere to go.
    **each(Rule(SIGNED_IN), "accounts/login/code/confirm/", "accounts/login/who/", "accounts/guest-games/"),
    "accounts/login/app/": Rule(MEMBERS),
    # The walk gives everyone a true link, and the link is the permission.
    **each(Rule(ANYONE), "link/in/<token>", "link/me/<token>", "link/seat/<token>/", "watch/<key>/"),
    **each(Rule(ANYONE), "link/stop/<token>/", "link/no-invitations/<token>/", "link/write-here/<token>/"),
    **each(Rule(ANYONE), "join/<path:invite>", "join/<slug:invite>/my-seat/"),
    # The walk's link is a false one, as a true one is spent by its first use. See test_addresses.py.
    "link/moved/<slug:token>": Rule(NOBODY),
    "moved/": Rule(ANYONE),
    "link/home/<int:user_id>-<slug:hint>-<signature>": Rule(ANYONE),
    "link/no-change/<int:user_id>-<signature>": Rule(ANYONE),
    "settings/wait/": Rule(MEMBERS, {"do": "begin"}),
    **each(Rule(ANYONE), GAME + "my-seat/", "my-seat/", "link/ask/seat/<token>/", "link/ask/player/<token>/"),
    "link/admin/<key>": Rule(NOBODY),  # The site has an admin.
    **each(Rule(SIGNED_IN), "games/", "next/", "record/", "settings/", "settings/name/", "settings/delete/"),
    **each(Rule(SIGNED_IN), "settings/vacation/", "settings/my-data/", "settings/personal-link/"),
    "settings/straight-to-choices/": Rule(SIGNED_IN, {"straight": "on"}, SEATED),
    **each(
        Rule(SIGNED_IN), "settings/sign-out-everywhere/", "settings/reminders/", "settings/reminders/push/"
    ),
    **each(Rule(MEMBERS), "accounts/login/again/", "settings/password/"),
    **each(Rule(MEMBERS), "settings/address/", "settings/address/confirm/", "settings/tokens/"),
    **each(Rule(MEMBERS), "settings/two-step/", "settings/two-step/on/"),
    **each(Rule(MEMBERS), "open/", "clubs/new/"),
    # Only the host has two-step sign-in.
    **each(Rule(HOST), "settings/two-step/off/", "settings/two-step/spare-codes/"),
    "settings/tokens/<int:token_id>/revoke/": Rule(MEMBERS),
    **each(Rule(ANYONE), "card/", "card/table/"),
    # "host" organises the circle, and "player" is in it with a child.
    **each(Rule(ANYONE), "circles/new/", "link/circle/<invite>/", "link/circle/<path:invite>"),
    CIRCLE + "my-place/": Rule(ANYONE),
    **each(Rule(SEATED), CIRCLE, CIRCLE + "settings/"),
    CIRCLE + "child/": Rule(SEATED, {"name": "Kid"}, SEATED),
    CIRCLE + "child/<int:member_id>/": Rule(PLAYER, {"name": "Kid"}, PLAYER),
    CIRCLE + "table/": Rule(SEATED, {"member": "{child}"}, SEATED),
    **each(Rule(SEATED, {"member": "{child}"}, PLAYER), CIRCLE + "sit-out/", CIRCLE + "back/"),
    CIRCLE + "leave/": Rule(SIGNED_IN, {"member": "{child}"}, SEATED),
    CIRCLE + "request/": Rule(SEATED, {"request": "{circle_request}", "answer": "yes"}, HOST),
    **each(Rule(HOST, {}, HOST), CIRCLE + "deal/", CIRCLE + "pause/", CIRCLE + "new-link/"),
    **each(Rule(HOST, {"member": "{circle_member}"}, HOST), CIRCLE + "remove/", CIRCLE + "hand-on/"),
    CIRCLE + "delete/": Rule(SIGNED_IN - PLAYER, {}, HOST),
    GAME + "next-game/": Rule(SEATED, {}, SEATED, game="dealt"),
    GAME + "keep-playing/": Rule(SEATED, {}, SEATED, game="finished"),
    "link/club/<slug:key>/": Rule(MEMBERS, {}, MEMBERS - HOST),
    **each(Rule(HOST), CLUB, CLUB + "cards/", CLUB + "players/", CLUB + "settings/"),
    **each(Rule(HOST), CLUB + "standings/", CLUB + "standings.csv", CLUB + "podium/"),
    **each(Rule(HOST, {"round": 1}), CLUB + "start-clocks/", CLUB + "latecomer/", CLUB + "deal/"),
    CLUB + "remove-co-host/": Rule(HOST),
    CLUB + "players/list/": Rule(HOST),
    **{
        CLUB + button: Rule(HOST, post, HOST)
        for button, post in {
            "end-round/": {"round": 1},
            "players/add/": {"name": "C"},
            "players/rename/": {"player": "{pupil}", "name": "C"},
            "players/new-card/": {"player": "{pupil}"},
            "players/remove/": {"player": "{pupil}"},
            "new-link/": {},
            "new-cards/": {},
            "delete/": {"sure": "on"},
        }.items()
    },
    **each(Rule(AT_TABLE), GAME, *(GAME + page for page in ["replay/", "rules/", "fair-shuffle/"])),
    GAME + "record.json": Rule(AT_TABLE),
    GAME + "seen/": Rule(AT_TABLE, {"turn": 1}, SEATED | MOVER),
    GAME + "play/": Rule(AT_TABLE, {"do": "draw", "version": 0}, MOVER),
    GAME + "react/": Rule(AT_TABLE, {"phrase": "{phrase}"}, SEATED),
    GAME + "nudge/": Rule(AT_TABLE, {}, HOST, game="slow"),
    GAME + "resign/": Rule(SEATED, {}, SEATED),
    GAME + "rematch/": Rule(SEATED, {}, SEATED, game="finished"),
    GAME + "invite-link/": Rule(SEATED),
    GAME + "watch-link/": Rule(HOST, {"watching": "off"}, HOST),
    GAME + "seat-request/": Rule(HOST, {"request": "{seat_request}", "answer": "yes"}, HOST),
    GAME + "stand-in/": Rule(HOST, {"cover": "{club_seat}"}, HOST, game="club"),
    GAME + "decline/": Rule(SIGNED_IN, {}, {"member"}, game="waiting"),  # "member" is invited to that one.
    GAME + "add-companion/": Rule(AT_TABLE, {"name": "Kid"}, SEATED, game="waiting"),
    **{
        GAME + button: Rule(AT_TABLE, post, HOST, game="waiting")
        for button, post in {
            "start/": {},
            "cancel/": {},
            "add-bot/": {"level": "easy", "bots": 0},
            "invite/": {"address": "friend@example.com"},
            "list/": {"listed": "yes"},
            "free-seat/": {"seat": "{hosts_seat}"},
        }.items()
    },
}

API = {
    **each(Rule(ANYONE), "api/v1/openapi.json", "api/v1/docs"),
    **each(Rule(NOBODY), "api/v1/", "^api/"),
    "api/v1/games": Rule(SIGNED_IN, {"seats": 2}, SIGNED_IN),
    "api/v1/invites/<invite>": Rule(SIGNED_IN, {}, SIGNED_IN - SEATED, game="waiting"),
    **each(Rule(SEATED), "api/v1/games/<id>", "api/v1/games/<id>/record"),
    "api/v1/games/<id>/moves": Rule(PLAYER, {"move": "draw", "version": 0}, PLAYER),
    **each(Rule(SIGNED_IN), "api/v1/me", "api/v1/invitations"),
    "api/v1/invitations/<invite>": Rule(ANYONE),  # It takes only DELETE: see tests/api/test_invitations.py.
    "api/v1/games/<id>/rematch": Rule(SEATED, {}, SEATED, game="finished"),
    "api/v1/games/<id>/play-overdue": Rule(SEATED, {"version": 0}),
    "api/v1/games/<id>/return": Rule(SEATED),
    "api/v1/games/<id>/resign": Rule(SEATED, {}, SEATED),
}

ADMIN_PAGES = {
    **each(
        Rule(STAFF), "admin/", "admin/login/", "admin/jsi18n/", "admin/^(?P<app_label>games|accounts|admin)/$"
    ),
    "admin/logout/": Rule(STAFF),
    **each(Rule(STAFF), "admin/games/game/", "admin/games/seat/", "admin/games/move/", "admin/games/notice/"),
    **each(Rule(STAFF), "admin/accounts/user/", ADMIN_GAME + "change/", ADMIN_NOTICE + "change/"),
    **each(Rule(ADMIN), "admin/setup/", "admin/games/seatrequest/", "admin/make-backup/"),
    **each(Rule(ADMIN), "admin/accounts/sitesettings/", "admin/admin/logentry/", "admin/test-mail/"),
    "admin/device-has-come/": Rule(ADMIN),
    "admin/whats-new/": Rule(STAFF),
    "admin/pause-clocks/": Rule(ADMIN, {}, ADMIN),
    "admin/resume-clocks/": Rule(ADMIN),
    "admin/try-addresses-again/": Rule(ADMIN),
    ADMIN_PLAYER + "try_address_again/": Rule(STAFF),
    **each(Rule(STAFF, {"turn": 1}, STAFF), ADMIN_GAME + "pause/", ADMIN_GAME + "end/"),
    ADMIN_GAME + "play_turn/": Rule(STAFF, {"version": 0}, STAFF),
    ADMIN_GAME + "hand_to_bot/": Rule(STAFF, {"turn": 1, "seat": 0}, STAFF),
    **each(
        Rule(STAFF),
        *(f"{ADMIN_GAME}{name}/" for name in ["resume", "add_time", "repair", "rename_companion"]),
    ),
    **each(Rule(STAFF), "admin/games/circle/", ADMIN_CIRCLE + "change/", ADMIN_CIRCLE + "resume/"),
    ADMIN_CIRCLE + "pause/": Rule(STAFF, {}, STAFF),
    ADMIN_CIRCLE + "delete/": Rule(ADMIN, {}, ADMIN),
    ADMIN_NOTICE + "retry/": Rule(STAFF),
    **each(Rule(STAFF), ADMIN_PLAYER + "change/", ADMIN_PLAYER + "lift_ban/"),
    ADMIN_PLAYER + "rename/": Rule(STAFF, {"name": "New"}, STAFF),
    ADMIN_PLAYER + "ban/": Rule(STAFF, {}, STAFF),
    ADMIN_PLAYER + "delete/": Rule(ADMIN, {}, ADMIN),
    ADMIN_PLAYER + "address/": Rule(ADMIN, {"address": "new@example.com"}, ADMIN),  # It owes a notice.
    ADMIN_PLAYER + "two_step_off/": Rule(ADMIN, {}),
    ADMIN_PLAYER + "role/": Rule(ADMIN, {"role": "admin"}),
    ADMIN_PLAYER + "sign_in_link/": Rule(ADMIN),
}

RULES = PAGES | API | ADMIN_PAGES

SOCKETS = {
    "games/socket": SIGNED_IN,
    "games/<slug:game_id>/socket": AT_TABLE,
    "circles/<slug:circle_id>/socket": SEATED,
    "clubs/<slug:club_id>/socket": HOST,
    "clubs/<slug:club_id>/standings/socket": HOST,
    "api/v1/live": SIGNED_IN,
    "api/v1/games/<game_id>/live": SEATED,
    "games/<game_id>/live": SEATED,
}
