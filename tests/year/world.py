"""The calendar of the year. What happens on which day is drawn by lot."""

from dataclasses import dataclass
from datetime import timedelta
from random import Random

from django.utils import timezone

from games import tasks
from tests.support.machine import DAY, HOUR, MINUTE, YEAR, history
from tests.support.post import links_in
from tests.support.smtp import text_of
from tests.year.family import GUEST, MEMBERS, Family, sql
from tests.year.oracle import TIME_TO_TELL, Oracle

GAMES = """SELECT game.id, turn, seat.name, turn_seconds, ended_by FROM games_game game
    LEFT JOIN games_seat seat ON seat.game_id = game.id AND seat."index" = to_move"""
SENT = "SELECT message_id FROM games_notice WHERE state = 'sent'"
SUMMER, EVENING = 63 * DAY, 22


@dataclass
class Table:
    host: str
    other: str
    pace: timedelta
    rest: int  # The most days between two games.
    game: str = ""
    days_to_rest: int = 0
    turn: object = None
    dawdle: timedelta = None  # How much of that turn's time its player lets go by.


class World:
    def __init__(self, computer, smtp, folder, seed):
        self.computer, self.smtp, self.folder, self.lot = computer, smtp, folder, Random(seed)
        self.oracle, self.mails_read = Oracle(timezone.now(), without_mail=[GUEST]), 0
        self.counts = self.oracle.counts
        self.tables = [
            Table("Ben", "Cleo", HOUR, rest=200),
            Table("Ani", "Ben", DAY, rest=90),
            Table("Ani", GUEST, 3 * DAY, rest=40),
            Table("Cleo", "Ani", 7 * DAY, rest=20),
        ]
        self.unused_ips = [f"192.168.1.{number}" for number in range(250, 1, -1)]
        computer.start(self.unused_ips.pop())
        self.family = Family(computer, smtp, self.counts)
        self.set_up_mail()

    def run(self):
        end = timezone.now() + YEAR
        chores = [self.vacation, self.vacation, self.handover, self.new_computer, *[self.new_address] * 5]
        chores = dict(zip(self.lot.sample(range(5, 200), len(chores)), chores, strict=True))
        while timezone.now() < end:
            self.counts["days up"] += 1
            self.deal_at_rested_tables()
            if chore := chores.pop(self.counts["days up"], None):
                self.stay_up(self.lot.randrange(1, 8 * 60) * MINUTE)
                chore()
            self.stay_up(timezone.now().replace(hour=EVENING, minute=0) - timezone.now())
            self.night()
        self.oracle.check_dates(history(), timezone.now())
        assert not chores

    # The laptop

    def night(self):
        now, morning = timezone.now(), (32 - timezone.now().hour) * HOUR
        if now.weekday() == 4 or now.month == 7:  # Every night would only cost time.
            tasks.tidy()
            self.oracle.check_dates(history(), now)
        if now.month == 7:
            self.switch_off(SUMMER + morning)
        elif now.weekday() == 4 and self.lot.random() < 0.4:
            self.switch_off(2 * DAY + morning)
        elif self.lot.random() < 0.05:
            self.switch_off(morning)
        else:
            self.computer.machine.sleep(morning)
            self.computer.work()
        self.opens()

    def switch_off(self, time):
        ip = self.unused_ips.pop() if self.lot.random() < 0.15 or time > SUMMER else self.computer.ip
        self.computer.be_off(time)
        if self.lot.random() < 0.5:
            self.counts["starts before the Wi-Fi"] += 1
            self.computer.start(None)
            self.computer.run(20 * MINUTE)
            self.look()
        self.computer.start(ip)

    def new_address(self):
        self.computer.start(self.unused_ips.pop())
        self.opens()

    def new_computer(self):
        self.tables.append(Table("Ben", "Ani", DAY, rest=1000))
        self.deal(self.tables[-1])  # So that the backup holds a mail that has yet to go.
        self.oracle.check_dates(history(), timezone.now())
        self.computer.replace(self.folder)
        self.oracle.check_dates(history(), timezone.now())
        self.computer.be_off(MINUTE)
        self.computer.start(self.unused_ips.pop())
        for _ in range(self.lot.randint(2, 4)):
            self.computer.run(14 * HOUR)
            self.computer.machine.sleep(10 * HOUR)
            self.computer.work()
            self.look()
        self.set_up_mail()

    def set_up_mail(self):
        self.family.give_the_mail_password()
        self.computer.start(self.computer.ip)
        self.computer.work()
        self.opens()

    def opens(self):
        self.oracle.site_opens(timezone.now(), self.computer.address)
        self.look()

    # The players

    def deal_at_rested_tables(self):
        for table in self.tables:
            if table.game not in self.oracle.turns:
                table.days_to_rest -= 1
                if table.days_to_rest < 0:
                    self.deal(table)

    def deal(self, table):
        table.game = self.family.deal(table.host, table.other, table.pace, self.lot.getrandbits(256))
        table.days_to_rest = self.lot.randint(table.rest // 2, table.rest)
        self.look()

    def vacation(self):
        movers = [turn.mover for turn in self.oracle.turns.values()]
        at_home = [name for name in MEMBERS if not self.oracle.is_away(name)]
        name, days = max(at_home, key=movers.count), self.lot.randint(4, 12)
        self.family.take_a_vacation(name, days)
        self.oracle.vacations[name] = timezone.now() + days * DAY

    def handover(self):
        self.family.give_the_guest_a_new_phone(host="Ani")
        self.counts["handovers"] += sql("SELECT COUNT(*) FROM games_handover")[0][0]

    def stay_up(self, time):
        end = timezone.now() + time
        while (now := timezone.now()) < end:
            self.computer.run(min([end - now, *self.waits()]))
            self.oracle.site_stayed_open(timezone.now())
            self.look()
            for table, turn in self.turns():
                if turn.used >= table.dawdle and not self.oracle.is_away(turn.mover):
                    self.family.play(turn.mover, table.game, turn.link)
                    self.look(played=table.game)

    def turns(self):
        """Each table's turn. Most players dawdle, many to the last minute, and a few never come."""
        for table in self.tables:
            if turn := self.oracle.turns.get(table.game):
                if turn is not table.turn:
                    minutes = turn.pace // MINUTE
                    habits = [self.lot.randrange(5, minutes), minutes - 1, 2 * minutes]
                    table.turn, table.dawdle = turn, self.lot.choices(habits, [6, 3, 1])[0] * MINUTE
                yield table, turn

    def waits(self):
        """How long it is until each moment at which there is something to do or to check."""
        for table, turn in self.turns():
            away = max(self.oracle.vacations.get(turn.mover, self.oracle.now) - self.oracle.now, timedelta())
            moments = [TIME_TO_TELL, table.dawdle, turn.pace - MINUTE, turn.pace + MINUTE]
            yield from (away + moment - turn.used for moment in moments if moment > turn.used)

    def look(self, played=None):
        """Show the oracle what has come by mail, and how the games stand."""
        mails, self.mails_read = self.smtp.messages[self.mails_read :], len(self.smtp.messages)
        for mail in mails:
            self.oracle.read_mail(mail["Message-ID"], text_of(mail))
            for link in links_in(mail, "/link/seat/") if "Your turn" in mail["Subject"] else []:
                seat = int(link.split("/")[-2].partition("-")[0])
                [(game,)] = sql("SELECT game_id FROM games_seat WHERE id = %s", seat)
                self.oracle.was_told(mail["To"].partition("@")[0].title(), game, link)
        self.oracle.check_sent(message_id for (message_id,) in sql(SENT))
        self.oracle.check_games(sql(GAMES), played)
