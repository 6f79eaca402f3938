"""A family and its site, on a clock that stops four times a day."""

from collections import defaultdict
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

from django.core import mail
from django.db.models import F

from games import tasks
from games.actions import people, play
from games.actions.turning import skip_to_present
from games.circles.actions import members, sweep
from games.circles.actions.dealing import next_game
from games.circles.tasks import sweep_circles
from games.errors import Refused
from games.models import Member, Seat
from games.queries.access import Visitor
from tests.circles.deals import begin, scores_for
from tests.circles.year.oracle import Oracle, Person
from tests.support.circles import make_circle
from tests.support.games import make_member, play_turn, run_sweep

FIRST_DAY = date(2027, 3, 22)  # Within ten days, Europe's clocks go forward and a month ends.
HOURS, MORNING = (1, 8, 13, 19), 8
ADULTS = ["Ani", "Ben", "Cleo", "Dev", "Eva"]


class World:
    """Ani is keen, Ben dawdles, the last adult vanishes, Lilit is Ani's child, and Nune comes for a while."""

    def __init__(self, clock, *, seed, size, zone, days, rules):
        self.clock, self.lot, self.zone, self.days = clock, Random(seed), ZoneInfo(zone), days
        self.go_to(FIRST_DAY, 19)
        users = [make_member(name) for name in ADULTS[: max(size - 1, 2)]]
        self.people = {user.name: Person(user.name, user, dawdles=user.name == "Ben") for user in users}
        self.circle = make_circle(*users, id=f"{seed:010}", time_zone=zone, rules=rules.to_json())
        if size > 2:
            members.add_child(circle_id=self.circle.id, parent=users[0], name="Lilit", face="")
            self.people["Lilit"] = Person("Lilit", users[0], is_child=True)
        self.oracle, self.events = Oracle(self.people, self.zone), defaultdict(list)
        vanisher = self.people[users[-1].name]
        self.on(0, self.vanish, vanisher), self.on(0.2 if days > 100 else 0.6, self.reappear, vanisher)
        self.on(0.1, self.welcome), self.on(0.95, self.say_goodbye)
        self.on(0.15, self.sit_out, self.people["Ani"]), self.on(0.2, self.be_back, self.people["Ani"])
        for user in users:
            for _ in range(1 + days // 150):
                self.on(self.lot.random(), self.take_vacation, user)
        # One long outage, which is a month in a year, and some that take a morning or two.
        self.days_off = set(range(days * 2 // 3, days * 2 // 3 + days // 12))
        self.mornings_off = set(self.lot.sample(range(1, days), days // 10))

    def on(self, share_of_the_time, *event):
        self.events[1 + int(share_of_the_time * (self.days - 1))].append(event)

    def go_to(self, day, hour):
        self.now = datetime.combine(day, time(hour), self.zone).astimezone(UTC)
        self.clock.move_to(self.now, tick=False)

    def run(self):
        begin(self.circle)
        self.send(self.oracle.check_deal(self.now))
        morning_is_due, was_off, events = False, False, []
        for number in range(1, self.days + 1):
            events += self.events[number]
            for hour in HOURS:
                morning_is_due |= hour == MORNING
                if number in self.days_off or (number in self.mornings_off and hour <= MORNING):
                    was_off = True
                    continue
                self.go_to(FIRST_DAY + timedelta(days=number), hour)
                run_sweep(after_outage=was_off)
                self.oracle.counts["outages"] += was_off
                self.let_two_workers_sweep(morning_is_due)
                morning_is_due = was_off = False
                while events:
                    action, *arguments = events.pop(0)
                    action(*arguments)
                self.let_people_play(hour)
                if hour == 19 or self.now.day == 1:
                    reader = self.lot.choice([one.user for one in self.people.values() if one.is_in])
                    self.oracle.check_scores(scores_for(reader, self.circle), reader, self.now)
        self.let_two_workers_sweep(morning_is_due)
        self.send([])
        self.oracle.check_the_whole(had_time_to_meet=self.days > 100)

    def let_two_workers_sweep(self, morning_is_due):
        """Both find the circle due. The second gets its lock late, when a new game may have ended."""
        self.oracle.note_endings()
        found_due = sweep.due_circles()
        sweep_circles()
        dealt = self.oracle.check_deal(self.now) if morning_is_due else []
        if morning_is_due:
            self.send(dealt)
        if dealt and self.lot.random() < 0.2:
            seat = Seat.objects.get(game=dealt[0].id, index=0)
            play.resign(game_id=seat.game_id, visitor=Visitor(seat.user_id), seat=0)
            self.oracle.note_endings()
            self.oracle.counts["late_workers"] += 1
        for circle_id in found_due:
            sweep.see_to(circle_id=circle_id)
        self.oracle.check_no_deal(self.now)

    def send(self, dealt):
        mail.outbox.clear()
        tasks.sweep_notices()
        self.oracle.read_mail(mail.outbox, dealt, self.now)

    def let_people_play(self, hour):
        self.take_a_second()
        here = [person for person in self.people.values() if self.looks_in(person, hour)]
        for _ in range(3):
            for person in here:
                self.look_in(person)
            here = [person for person in here if not person.dawdles]

    def looks_in(self, person, hour):
        if person.has_vanished or self.oracle.away_until.get(person.user.pk, self.now) > self.now:
            return False
        return self.lot.random() < ((hour == 13) * 0.8 if person.dawdles else 0.7)

    def look_in(self, person):
        visitor = Visitor(person.user.pk)
        if person.rests and person.is_in and Member.objects.get(pk=self.member_id(person)).rests:
            self.send([])
            self.be_back(person)
        seats = Seat.objects.filter(name=person.name)
        if self.lot.random() < 0.5:
            for game_id in seats.filter(turned_to__lt=F("played_ahead_to"), resigned=False).values_list(
                "game", flat=True
            ):
                skip_to_present(game_id=game_id, visitor=visitor)
        for seat in seats.filter(game__status="playing").select_related("game").order_by("pk"):
            if seat.absent:
                table = play.take_seat_back(game_id=seat.game_id, visitor=visitor).table
            elif seat.game.to_move == seat.index:
                table = play_turn(seat.game)
                person.moved_in.add(seat.game_id)
            else:
                continue
            if table.finished_at:
                self.oracle.note_endings()
                if person.is_in and self.lot.random() < 0.3:
                    self.press_next_game(table.id, person)

    def press_next_game(self, game_id, person):
        self.take_a_second()
        for _tap in range(2):
            with suppress(Refused):
                next_game(game_id=game_id, user=person.user)
        self.send(self.oracle.check_deal(self.now))
        self.oracle.counts["next_games"] += 1
        self.take_a_second()

    def take_a_second(self):
        self.now += timedelta(seconds=1)
        self.clock.move_to(self.now, tick=False)

    def member_id(self, person):
        return Member.objects.get(user=person.user, is_child=person.is_child).pk

    def vanish(self, person):
        person.has_vanished = True

    def reappear(self, person):
        person.has_vanished = False

    def sit_out(self, person):
        members.sit_out(circle_id=self.circle.id, by=person.user, member_id=self.member_id(person))
        person.sits_out = True

    def be_back(self, person):
        members.be_back(circle_id=self.circle.id, by=person.user, member_id=self.member_id(person))
        person.back_at = self.now if person.rests else person.back_at
        person.sits_out = person.rests = False

    def take_vacation(self, user):
        if self.people[user.name].has_vanished:
            return
        days = self.lot.randint(2, max(self.days // 40, 3))
        with suppress(Refused):  # They are on one already.
            people.start_vacation(user=user, days=days)
            self.oracle.away_until[user.pk] = self.now + timedelta(days=days)
            self.oracle.counts["vacations"] += 1

    def welcome(self):
        self.people["Nune"] = Person("Nune", make_member("Nune"))
        members.join(invite=self.circle.invite, user=self.people["Nune"].user)

    def say_goodbye(self):
        nune = self.people["Nune"]
        members.leave(circle_id=self.circle.id, by=nune.user, member_id=self.member_id(nune))
        nune.is_in = False
