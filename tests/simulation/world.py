"""Players, outages and the site's background work, on a clock that jumps from one event to the next."""

import heapq
import smtplib
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random
from zoneinfo import ZoneInfo

from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import Min

from accounts.models import Service
from accounts.models.chat import ChatApp, telegram_address
from games import tasks
from games.actions import chat, people, play, turning
from games.engine.rules import Rules
from games.models import Game, Notice, Seat
from games.models.notice import Channel
from games.notices.sending import send_due
from games.queries.access import Visitor
from tests.simulation.chats import NTFY_URL, Chats
from tests.simulation.oracle import DAY, HOUR, MINUTE, Oracle, Player, Turn
from tests.support.games import make_member, play_turn, run_sweep, start_game

START = datetime(2027, 3, 5, tzinfo=UTC)  # Three of the zones change their clocks within a month.
NEVER = START + 1000 * DAY
ZONES = ["America/Los_Angeles", "Europe/Berlin", "Asia/Yerevan", "Asia/Kathmandu", "Australia/Sydney"]
LIMITS = [600, 3600, 3600, 86_400, 86_400, 86_400, 3 * 86_400, None]
# The provider's quota runs out on a busy evening, and later for a whole day.
OVER_QUOTA = [(START + 6 * DAY - 4 * HOUR, START + 6 * DAY), (START + 22 * DAY, START + 23 * DAY)]
# Both chat services fail on five days, each time for longer: from one hour to nine.
CHAT_OUTAGES = [
    (START + day * DAY + 5 * day * HOUR, START + day * DAY + 6 * day * HOUR) for day in (1, 2, 4, 6, 9)
]


class Mailboxes(BaseEmailBackend):
    is_down = is_over_quota = False

    def open(self):
        if Mailboxes.is_down:
            raise ConnectionRefusedError

    def send_messages(self, messages):
        if Mailboxes.is_over_quota:
            raise smtplib.SMTPDataError(550, b"5.4.5 Daily user sending quota exceeded.")
        mail.outbox.extend(messages)


class World:
    def __init__(self, clock, *, seed, games):
        self.clock, self.lot, self.now = clock, Random(seed), START
        clock.move_to(START, tick=False)
        self.events, self.order = [], count()
        site_outages, self.mail_outages = self.outages(first_day=1), self.outages(first_day=0)
        self.oracle = Oracle(site_outages, self.mail_outages + OVER_QUOTA, CHAT_OUTAGES)
        self.chats = Chats()
        self.players = {player.user.pk: player for player in map(self.new_player, range(games * 3 // 5))}
        self.by_address = {player.user.mail_to: player for player in self.players.values()}
        self.seated, self.games_to_start = {}, games
        for number in range(games):
            self.at(START + self.lot.randrange(6 * 24) * HOUR, self.start, number)
        for start, _ in self.oracle.site_outages:
            self.at(start, lambda: None)
        self.at(START, self.tidy)

    def up_to(self, most):
        return self.lot.randint(1, most // MINUTE) * MINUTE

    def at(self, moment, action, *arguments):
        heapq.heappush(self.events, (moment, next(self.order), action, arguments))

    def outages(self, *, first_day):
        starts = [START + day * DAY + self.up_to(DAY) for day in range(first_day, 40, 4)]
        return [(start, start + self.up_to(self.lot.choice([HOUR, 8 * HOUR]))) for start in starts]

    def new_player(self, number):
        lot, zone = self.lot, ZONES[number % len(ZONES)]
        mode = lot.choice(["instant", "instant", "instant", "digest", "digest", "reminders", "none"])
        hour, (night, morning) = lot.randint(9, 20), lot.choice([(None, None), (22, 7), (0, 8)])
        uses_chat = mode == "instant" and number % 3 == 0
        user = make_member(
            f"P{number}",
            time_zone=zone,
            mail_mode="none" if uses_chat else mode,
            digest_hour=hour,
            quiet_from=night,
            quiet_until=morning,
        )
        if uses_chat and number % 2:
            chat.link_chat(user=user, app=ChatApp.TELEGRAM, address=telegram_address(user.pk))
        elif uses_chat:
            chat.link_chat(user=user, app=ChatApp.NTFY, address=f"{NTFY_URL}/{user.pk}")
        quiet = {22: {22, 23, *range(7)}, 0: set(range(8)), None: set()}[night]
        leaves = START + self.up_to(10 * DAY)
        gone = lot.choices([(NEVER, NEVER), (leaves, leaves + 12 * DAY), (leaves, NEVER)], [6, 2, 2])[0]
        player = Player(
            user, ZoneInfo(zone), mode, hour, quiet, lot.choice([HOUR, 8 * HOUR, 30 * HOUR]), gone, uses_chat
        )
        if lot.random() < 0.3:
            self.at(START + self.up_to(12 * DAY), self.take_vacation, player)
        return player

    def run(self):
        while self.games_to_start or len(self.oracle.ended) < len(self.seated):
            assert self.now < START + 250 * DAY, "Some game never ends."
            self.step()

    def step(self):
        moments = [
            self.events[0][0],
            Game.objects.aggregate(at=Min("due_at"))["at"],
            Notice.objects.filter(state="waiting").aggregate(at=Min("due_at"))["at"],
        ]
        soonest = min(filter(None, moments))
        then, self.now = self.now, max(soonest + (START - soonest) % MINUTE, self.now + MINUTE)
        back_at = next((end for start, end in self.oracle.site_outages if start == then), None)
        self.now = back_at or self.now
        self.clock.move_to(self.now, tick=False)
        if back_at:
            self.send()  # The outbox's workers may be up before the clocks' is.
        if run_sweep(after_outage=bool(back_at)):
            self.observe(by_the_clock=True)
        while self.events[0][0] <= self.now:
            *_, action, arguments = heapq.heappop(self.events)
            action(*arguments)
        self.send()

    def is_within(self, spans):
        return any(start <= self.now < end for start, end in spans)

    def send(self):
        due = Notice.objects.filter(state="waiting", due_at__lte=self.now)
        channels = set(due.values_list("channel", flat=True))
        if Channel.MAIL in channels:
            self.send_mail()
        if Channel.CHAT in channels:
            self.send_chat_messages()

    def send_mail(self):
        Mailboxes.is_down = self.is_within(self.mail_outages)
        Mailboxes.is_over_quota = self.is_within(OVER_QUOTA)
        tasks.sweep_notices()
        if Mailboxes.is_over_quota and (fault := Service.MAIL.fault()):
            self.oracle.counts["over_quota"] += "quota" in fault.cause
        for message in mail.outbox:
            self.oracle.read(message, self.by_address[message.to[0]], self.now)
        mail.outbox.clear()

    def send_chat_messages(self):
        self.chats.is_down = self.is_within(CHAT_OUTAGES)
        send_due(Channel.CHAT)
        for user_id, text in self.chats.messages:
            self.oracle.read_chat(text, self.players[user_id], self.now)
        self.chats.messages.clear()

    def observe(self, *, by_the_clock=False):
        changed = Game.objects.filter(changed_at=self.now).order_by("created_at", "secret")
        fields = ("id", "to_move", "asleep", "turn", "turn_seconds", "finished_at")
        for game in changed.values_list(*fields, named=True):
            waiting = self.oracle.turns.get(game.id)
            a_turn_waits = game.to_move is not None and not game.asleep
            if waiting and a_turn_waits and waiting.number == game.turn:
                continue
            self.oracle.turn_ends(game.id, self.now, by_the_clock=by_the_clock)
            if waiting and by_the_clock:
                self.when_around(waiting.player, 3 * DAY, self.come_back, game.id)
            if game.finished_at:
                self.oracle.ended.add(game.id)
            elif a_turn_waits:
                player = self.seated[game.id][game.to_move]
                limit = game.turn_seconds and timedelta(seconds=game.turn_seconds)
                turn = self.oracle.turns[game.id] = Turn(game.id, game.turn, player, limit, self.now)
                pace = min(player.pace, limit * 5 / 4) if limit else player.pace * 3
                self.when_around(player, pace, self.play, turn)
                if self.lot.random() < 0.15:
                    self.when_around(player, 4 * MINUTE, self.glance, turn)

    def when_around(self, player, within, action, *arguments):
        moment = self.now + self.up_to(within)
        if within > HOUR:
            moment += (START - moment) % HOUR  # Players who act together save the simulation a step.
        for start, end in (player.gone, *player.vacations):
            if start <= moment < end:
                moment = end
        self.at(moment, action, player, *arguments)

    def start(self, number):
        players = self.lot.sample(list(self.players.values()), self.lot.choice([1, 2, 2, 2, 2, 3]))
        game = start_game(
            *(player.user for player in players),
            seed=number,
            bots=["sharp"] * (len(players) == 1 or self.lot.random() < 0.1),
            rules=Rules(rounds_to_win=1),
            turn_seconds=self.lot.choice(LIMITS),
            on_timeout="forfeit" if self.lot.random() < 0.15 else "autoplay",
        )
        self.oracle.game_of_seat |= {seat.id: game.id for seat in game.seats}
        self.seated[game.id] = players
        self.games_to_start -= 1
        self.observe()

    def play(self, player, turn):
        if self.oracle.turns.get(turn.game) is turn:
            play_turn(Game(pk=turn.game))
            self.observe()

    def glance(self, player, turn):
        turning.saw_turn(turn.game, Visitor(player.user.pk), turn.number)
        turn.seen = self.now

    def come_back(self, player, game_id):
        if Seat.objects.filter(game=game_id, user=player.user, absent=True).exists():
            play.take_seat_back(game_id=game_id, visitor=Visitor(player.user.pk))
            self.observe()

    def take_vacation(self, player):
        days = self.lot.randint(2, 9)
        people.start_vacation(user=player.user, days=days)
        player.vacations.append((self.now, self.now + days * DAY))
        if self.lot.random() < 0.4:
            self.at(self.now + self.up_to(DAY), self.end_vacation, player)

    def end_vacation(self, player):
        people.end_vacation(user=player.user)
        player.vacations[-1] = (player.vacations[-1][0], self.now)

    def tidy(self):
        tasks.tidy()
        self.at(self.now + DAY, self.tidy)
