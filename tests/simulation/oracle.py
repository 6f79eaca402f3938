"""What the players were promised. It knows only what they did and what reached their mailboxes and chats.

It shares no code with the site's clocks or outbox, and finds times by stepping through them.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
DELAY = 2 * MINUTE
SLOWEST_RETRY = 16 * MINUTE


@dataclass(eq=False)
class Player:
    user: object
    zone: ZoneInfo
    mode: str
    digest_hour: int
    quiet: set
    pace: timedelta
    gone: tuple  # From when, and until when.
    uses_chat: bool = False  # In place of mail.
    vacations: list = field(default_factory=list)

    def is_quiet(self, moment):
        return moment.astimezone(self.zone).hour in self.quiet

    def morning_after(self, moment):
        while self.is_quiet(moment):
            moment += MINUTE
        return moment

    def evening_reminder(self, deadline, limit):
        """An hour before the night, if that night would take most of a turn's last quarter. Else None."""
        moment = deadline - limit / 4
        if deadline - self.morning_after(moment) >= limit / 8:
            return None
        while self.is_quiet(moment - MINUTE):
            moment -= MINUTE
        return moment - HOUR

    def digest_after(self, moment):
        while f"{moment.astimezone(self.zone):%H:%M}" != f"{self.digest_hour:02}:00":
            moment += MINUTE
        return moment


@dataclass(eq=False)
class Turn:
    game: str
    number: int
    player: Player
    limit: timedelta | None
    began: datetime
    seen: datetime | None = None
    announced: datetime | None = None
    reminded: datetime | None = None
    promised: datetime | None = None  # The deadline that the last mail named.
    warned: datetime | None = None  # When they first heard of it, once its reminder was due.


class Oracle:
    def __init__(self, site_outages, mail_outages, chat_outages):
        self.site_outages, self.mail_outages, self.chat_outages = site_outages, mail_outages, chat_outages
        self.turns = {}  # By game: the turn that waits.
        self.ended, self.game_of_seat, self.ids = set(), {}, set()
        self.told = Counter()  # By (kind, game, player).
        self.counts = Counter()

    def read(self, mail, player, now):
        assert player.mode != "none"
        assert not player.uses_chat
        assert mail.extra_headers["Message-ID"] not in self.ids
        self.ids.add(mail.extra_headers["Message-ID"])
        parts = [part.strip() for part in mail.body.split("* * *")]
        assert ("your turn" in mail.subject.lower()) == any(part.startswith("Your turn") for part in parts)
        self.counts.update(mails=1, several_games=len(parts) > 1)
        self._read_parts(parts, player, now)

    def read_chat(self, text, player, now):
        self.counts["chat_messages"] += 1
        self._read_parts([text], player, now)

    def _read_parts(self, parts, player, now):
        deadlines = [self._read_part(part, player, now, alone=len(parts) == 1) for part in parts]
        must_go_by = min(filter(None, deadlines), default=None)
        if player.is_quiet(now):
            assert must_go_by, parts
            assert must_go_by < player.morning_after(now) + 15 * MINUTE, parts
        is_digest_time = now.astimezone(player.zone).hour == player.digest_hour
        if player.mode == "digest" and not is_digest_time and not must_go_by:
            assert self._disturbed(player, now - DAY, now), parts

    def _read_part(self, text, player, now, *, alone):
        """Returns the deadline, if this part is a reminder of it."""
        seat = re.search(r"/link/seat/(\d+)-", text)
        game = self.game_of_seat[int(seat[1])] if seat else re.search(r"/games/(\w+)/", text)[1]
        kind = next((kind for start, kind in OPENINGS.items() if text.startswith(start)), "ended")
        self.counts[kind] += 1
        self.told[kind, game, player] += 1
        assert player.mode != "reminders" or kind in ("reminder", "warning"), text
        if kind == "ended":
            assert game in self.ended, text
        elif kind != "missed":
            assert game not in self.ended, text
        if kind in ("ended", "started"):
            assert self.told[kind, game, player] == 1, text
        if kind not in ("turn", "reminder"):
            return None

        turn = self.turns.get(game)
        assert turn, f"stale: {text}"
        assert turn.player is player, f"stale: {text}"
        turn.promised = _deadline_in(text, player.zone, now)
        evening = turn.promised and player.evening_reminder(turn.promised, turn.limit)
        is_late = bool(turn.promised and now >= (evening or turn.promised - turn.limit / 4))
        self.counts["evening_reminder"] += kind == "reminder" and now == evening
        turn.warned = turn.warned or (now if is_late else None)
        assert not turn.promised or turn.promised > now
        if kind == "turn":
            assert not turn.announced, f"doubled: {text}"
            assert not turn.seen, f"seen already: {text}"
            assert now >= turn.began + DELAY or not alone or "Time ran out" in text, f"early: {text}"
            turn.announced = now
        else:
            if turn.reminded:  # Only a vacation since then calls for another.
                back = any(turn.reminded <= start and end <= now for start, end in player.vacations)
                assert back, f"doubled: {text}"
            assert is_late if turn.limit else self._running(turn, now) >= 3 * DAY - self._lost(turn, now), (
                text
            )
            turn.reminded = now
        return turn.promised if is_late else None

    def turn_ends(self, game, now, *, by_the_clock):
        turn = self.turns.pop(game, None)
        if turn is None:
            return
        player = turn.player
        self.counts["turns"] += 1
        evening = turn.promised and player.evening_reminder(turn.promised, turn.limit)
        if evening and turn.began < evening < now - HOUR and self._running(turn, now) == now - turn.began:
            on_time = turn.warned and turn.warned <= evening + HOUR
            assert on_time or player.mode == "digest" or self._disturbed(player, turn.began, now), turn
        if player.mode in ("instant", "digest") and (owed := self._owed_by(turn)) < (turn.seen or now):
            self.counts["owed"] += 1
            outages = self.chat_outages if player.uses_chat else self.mail_outages
            if _covered(outages, turn.began + DELAY, owed):
                self.counts["owed_past_chat_outage" if player.uses_chat else "owed_past_mail_outage"] += 1
            assert turn.announced, turn
            assert turn.announced <= owed, turn
        if not by_the_clock:
            return
        assert self._running(turn, now) >= (turn.limit or 60 * DAY), turn
        if not turn.limit:
            assert player.mode == "none" or turn.reminded or turn.announced, turn
            return
        self.counts["timeouts"] += 1
        moves = 1 + sum(turn.began <= end <= now for _, end in self.site_outages + player.vacations)
        moves += sum(turn.began <= start <= now for start, _ in player.vacations)
        assert (
            self._running(turn, now)
            <= turn.limit + moves * (len(player.quiet) + 2) * HOUR * bool(player.quiet) + MINUTE
        ), turn
        came_back = any(turn.began <= end <= now for _, end in player.vacations)
        assert came_back or not turn.promised or now >= turn.promised, turn
        if turn.limit >= HOUR:
            assert not player.is_quiet(now), turn
            assert not player.is_quiet(now - HOUR), turn
            assert player.mode == "none" or turn.warned or self._disturbed(player, turn.began, now), turn

    def _owed_by(self, turn):
        """The last moment for the turn mail, by the player's choices and the outages."""
        player, moment = turn.player, turn.began + DELAY
        if player.mode == "digest":
            moment = max(moment, player.digest_after(turn.began))
        while True:
            later = player.morning_after(moment)
            for start, end in self._outages_for(player):
                if start <= later < end + SLOWEST_RETRY:
                    later = end + SLOWEST_RETRY
            if later == moment:
                return moment
            moment = later

    def _running(self, turn, now):
        return now - turn.began - _covered(self.site_outages + turn.player.vacations, turn.began, now)

    def _lost(self, turn, now):
        return _covered(self.site_outages, turn.began, now)

    def _outages_for(self, player):
        return self.site_outages + (self.chat_outages if player.uses_chat else self.mail_outages)

    def _disturbed(self, player, since, until):
        outages = self._outages_for(player)
        return any(start <= until and since <= end + SLOWEST_RETRY for start, end in outages)


OPENINGS = {
    "Your turn": "turn",
    "Still your move": "reminder",
    "We missed you": "missed",
    "The cards are dealt": "started",
    "Are you still playing": "warning",
}


def _covered(spans, since, until):
    """How much of the time between two moments lies in at least one of the spans."""
    total = timedelta()
    for start, end in sorted(spans):
        start, end = max(start, since), min(end, until)
        if start < end:
            total, since = total + end - start, end
    return total


def _deadline_in(text, zone, now):
    if named := re.search(r"Play by (\w+ \d+ \w+), (\d\d:\d\d) \(", text):
        local = datetime.strptime(f"{named[1]} {now.year} {named[2]}", "%a %d %b %Y %H:%M").replace(
            tzinfo=zone
        )
        return local.astimezone(UTC)
    return None
