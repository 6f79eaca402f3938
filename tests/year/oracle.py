"""What the year must be like. It imports nothing of the site, and is given plain rows and mails."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

NO_TIME, LONG_OUTAGE, TIME_TO_TELL = timedelta(), timedelta(days=1), timedelta(minutes=3)
# Each says when something last happened, so it may become the present.
LATEST = {("Game", "changed_at"), ("User", "last_login")}
NEVER_CLEARED_AWAY = {"Game", "LogEntry", "Move", "Seat", "Vacation"}


@dataclass
class Turn:
    number: int
    mover: str
    pace: timedelta
    used: timedelta = NO_TIME  # In which the mover could have played, since the turn began or began anew.
    link: str = ""  # From a mail that has come since then.


class Oracle:
    def __init__(self, now, without_mail):
        self.now = self.open_at = self.dates_at = now
        self.without_mail, self.address = without_mail, None
        self.turns, self.vacations, self.dates, self.message_ids = {}, {}, {}, set()
        self.counts = Counter()

    def is_away(self, name):
        return self.vacations.get(name, self.now) > self.now

    def site_stayed_open(self, now):
        """Until now, players could get in and be told."""
        for turn in self.turns.values():
            turn.used += max(now - max(self.now, self.vacations.get(turn.mover, self.now)), NO_TIME)
        self.now = self.open_at = now

    def site_opens(self, now, address):
        self.now, has_moved = now, self.address != address
        for game, turn in self.turns.items():
            if has_moved or (now - self.open_at > LONG_OUTAGE and not self.is_away(turn.mover)):
                self.counts["links that died"] += has_moved and bool(turn.link)
                self.counts["turns begun anew"] += 1
                self.turns[game] = Turn(turn.number, turn.mover, turn.pace)
        self.open_at, self.address = now, address

    def read_mail(self, message_id, text):
        self.message_ids.add(message_id.strip("<>").partition("@")[0])
        for address in re.findall(r"https?://[^\s/\"<]+", text):
            assert address == self.address, f"{self.now}: a mail holds the dead address {address}."

    def was_told(self, name, game, link):
        if (turn := self.turns.get(game)) and turn.mover == name:
            turn.link = link

    def check_sent(self, message_ids):
        assert set(message_ids) <= self.message_ids, f"{self.now}: marked as sent, but it never came."

    def check_games(self, games, played=None):
        """`games` has a row for each dealt game. `played` is one in which a turn has just been played."""
        for game, number, mover, seconds, ended_by in games:
            turn = self.turns.get(game)
            if turn and not ended_by and number == turn.number:
                assert game != played, f"{self.now}: {turn} was not taken."
                assert turn.used <= turn.pace, f"{self.now}: {turn} should have run out."
                is_told = turn.link or mover in self.without_mail or self.is_away(mover)
                assert is_told or turn.used < TIME_TO_TELL, f"{self.now}: nobody was told of {turn}."
                continue
            if game == played:
                self.counts["turns played"] += 1
                self.counts["turns played late"] += turn.used > turn.pace * 0.9
            elif turn:
                assert ended_by == "forfeit", f"{self.now}: {turn} went by unplayed."
                assert turn.used >= turn.pace, f"{self.now}: {turn} was lost too soon."
                self.counts["turns ignored"] += 1
            self.turns.pop(game, None)
            if not ended_by:
                self.turns[game] = Turn(number, mover, timedelta(seconds=seconds))

    def check_dates(self, dates, now):
        """`dates` are by model, row and column."""
        for key, before in self.dates.items():
            model, _, column = key
            if key not in dates:
                assert model not in NEVER_CLEARED_AWAY, f"{now}: {key} is gone."
            elif dates[key] != before:
                is_new = (model, column) in LATEST and self.dates_at <= dates[key] <= now
                assert is_new, f"{now}: {key} was {before}, and is {dates[key]}."
        self.dates, self.dates_at = dates, now
