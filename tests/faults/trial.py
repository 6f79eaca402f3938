"""Games are played while faults happen one after another; then the promises are checked."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial
from random import Random

from tests.support.environment import wait_until

from .players import LONGEST_WAIT, Game, make_players

SETTINGS = {"TRASHED_RATE_LIMITS": "off", "TRASHED_MAIL_DELAY": "2"}
SHORT_TURN, LONG_OUTAGE = 12, 18
# Up to a sweep's worth of an outage counts as the player's time.
SLACK = 3


class Trial:
    def __init__(self, site, smtp, faults, *, tables, seed):
        self.site, self.smtp, self.faults, self.tables, self.seed = site, smtp, faults, tables, seed
        self.chance, self.began = Random(seed), time.monotonic()
        self.players = iter(make_players(site, 2 * tables + 4 * len(faults)))
        self.games, self.waiting, self.timed, self.refusal_seconds = [], [], [], []
        self.last_game, self.gave_up = threading.Event(), False

    def pair(self):
        return next(self.players), next(self.players)

    def run(self):
        with ThreadPoolExecutor(self.tables) as threads:
            playing = [threads.submit(self.keep_playing, self.pair(), n) for n in range(self.tables)]
            try:
                for fault in self.faults:
                    self.suffer(fault)
                    for table in playing:
                        assert not table.done(), table.result()
            except BaseException:
                self.gave_up = True
                raise
            finally:
                self.last_game.set()
            for table in playing:
                table.result()
        self.check_waiting_turns()
        self.check_clocks()
        self.check_records()

    def keep_playing(self, pair, number):
        chance = Random(f"{self.seed}:{number}")
        while not self.last_game.is_set():
            game = Game(*pair, turn_seconds=LONGEST_WAIT)
            self.games.append(game)
            while not game.is_over and not self.last_game.is_set():
                game.move(chance)
                self.last_game.wait(chance.random() * max(1, self.tables / 15))
            if not self.gave_up:
                game.finish()

    def suffer(self, fault):
        print(f"{time.monotonic() - self.began:4.0f} s  {fault.name}", flush=True)
        # The host's first turn: its notice falls due during the fault, and nobody takes it.
        game = self.deal_until_the_host_is_to_move()
        self.waiting.append(game)
        timed = Game(*self.pair(), turn_seconds=SHORT_TURN) if fault.is_long or fault.jump else None
        with self.breaking(), fault.happen():
            ends = time.monotonic() + (LONG_OUTAGE if fault.is_long else self.chance.uniform(2, 5))
            if fault.stops_database:
                self.check_refusal(game.mover)
            time.sleep(max(0, ends - time.monotonic()))
        if timed:
            # Before the next fault, which might be short and so not be given back.
            wait_until(timed.has_a_move, "the clocks to run again", LONGEST_WAIT)
            timed.closed.set()
            self.timed.append((timed, fault))

    @contextmanager
    def breaking(self):
        self.site.is_being_broken = True
        try:
            yield
        finally:
            self.site.is_being_broken = False

    def deal_until_the_host_is_to_move(self):
        """The site shuffles for itself, so now and then the first turn wins the game."""
        pair = self.pair()
        while True:
            game = Game(*pair, turn_seconds=None)
            while not game.is_over and game.mover is game.players[0]:
                game.move(self.chance)
            if not game.is_over:
                return game
            game.closed.set()

    def check_refusal(self, player):
        response = player.http.post("/games", json={"seats": 2})
        assert (response.status_code, response.json()["error"]) == (503, "unavailable")
        assert "Retry-After" in response.headers
        self.refusal_seconds.append(response.elapsed.total_seconds())

    def check_waiting_turns(self):
        for number, game in enumerate(self.waiting):
            # A sender that was killed holds its notice until its lease runs out.
            announcements = partial(self.smtp.find, to=game.mover.address, subject="your turn")
            mails = wait_until(announcements, f"{game.path} to be announced", LONGEST_WAIT)
            owed = 1 + sum(fault.renews_turns for fault in self.faults[number:])
            assert len({mail["Message-ID"] for mail in mails}) <= owed, f"{game.path} was announced too often"
            # This socket has been idle through every later fault, and must still follow.
            game.move(self.chance)
            game.finish()

    def check_clocks(self):
        for game, fault in self.timed:
            timeout = game.record()["moves"][0]
            first_deadline = datetime.fromisoformat(game.latest["deadline"])
            given_back = datetime.fromisoformat(timeout["at"]) - first_deadline - fault.jump
            owed = timedelta(seconds=(LONG_OUTAGE if fault.is_long else 0) - SLACK)
            assert timeout["by"] == "timeout"
            assert given_back >= owed, f"{game.path} got back {given_back} after: {fault.name}"

    def check_records(self):
        files = []
        for number, game in enumerate(self.games + self.waiting):
            files.append(self.site.folder / f"record{number}.json")
            files[-1].write_text(json.dumps(game.checked_record()))
        assert self.site.run("verify", *files).count(": ok") == len(files)
        self.site.run("audit")

    def summary(self):
        games = self.games + self.waiting
        sent, answered = sum(len(game.sent) for game in games), sum(len(game.acknowledged) for game in games)
        return (
            f"{len(self.faults)} faults, {len(games)} games. All {sent} moves are there once "
            f"({sent - answered} lost their answer), every record verifies and every socket caught up. "
            f"{len(self.waiting)} waiting turns were announced. "
            f"{len(self.timed)} clocks kept their time. "
            f"The slowest 503 took {max(self.refusal_seconds, default=0):.1f} s."
        )
