"""A few people lose phones and come back by every way that there is. `HISTORIES=100` is the full form."""

import os
from copy import deepcopy
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from games.models import Seat, Status
from games.queries.passes import seat_pass
from tests.lobby.people import Person
from tests.lobby.steps import browser, press, soup, tap
from tests.support.staff import make_admin

NAMES = [("Tatik", "Տատիկ"), ("Papa", "Dad"), ("Mia", "Mimi")]
someone, spelling, any_one = st.integers(0, len(NAMES) - 1), st.integers(0, 1), st.integers(0, 9)


def pick(rows, number):
    rows = list(rows)
    return rows[number % len(rows)] if rows else None


def games():
    """The newest first. A game's own id is random, so its first seat's stands in."""
    return list(dict.fromkeys(seat.game for seat in Seat.objects.select_related("game").order_by("-pk")))


class Family(RuleBasedStateMachine):
    def __init__(self, clock):
        super().__init__()
        self.clock, self.began, self.history = clock, timezone.now(), transaction.atomic()
        self.history.__enter__()
        self.people, self.stranger = [Person(*names) for names in NAMES], Person("Eve")
        self.admin, self.acting = browser(make_admin("Olga")), None

    def teardown(self):
        transaction.set_rollback(True)
        self.history.__exit__(None, None, None)
        self.clock.move_to(self.began, tick=False)
        cache.clear()

    def person(self, number):
        self.note_seats()
        self.acting = self.people[number]
        return self.acting

    def note_seats(self):
        """A new seat belongs to whoever has just done something."""
        known = [seat_id for person in self.people for seat_id in person.seat_ids]
        for seat_id in Seat.objects.exclude(pk__in=known).values_list("pk", flat=True):
            self.acting.seat_ids.add(seat_id)

    @initialize()
    def two_hosts_deal_and_a_table_waits(self):
        for host, guest, seats in [(0, 1, 2), (2, 1, 2), (0, 2, 4)]:
            self.make_a_table(host, 0, seats)
            self.follow_an_invite(guest, 0, 0)

    @rule(who=someone, spelt=spelling, seats=st.integers(2, 4))
    def make_a_table(self, who, spelt, seats):
        self.person(who).make_table(NAMES[who][spelt], seats)

    @rule(who=someone, spelt=spelling, game=any_one)
    def follow_an_invite(self, who, spelt, game):
        self.person(who).follow_invite(pick(games(), game), NAMES[who][spelt])

    @rule(who=someone, spelt=spelling, seat=any_one, loses_phone=st.booleans())
    def open_an_old_link_and_ask(self, who, spelt, seat, loses_phone):
        person = self.person(who)
        if loses_phone:
            person.lose_phone()
        person.ask_at(pick(person.seats, seat).game, NAMES[who][spelt])

    @rule(who=someone, seat=any_one)
    def open_a_turn_mail(self, who, seat):
        person = self.person(who)
        person.open(reverse("seat_link", args=[seat_pass(pick(person.seats, seat))]))

    @rule(who=someone)
    def lose_the_phone(self, who):
        self.person(who).lose_phone()

    @rule(who=someone, phone=any_one)
    def find_a_lost_phone(self, who, phone):
        if found := pick(self.person(who).lost_phones, phone):
            found.get("/games/")

    @rule()
    def answer_requests(self):
        for number in range(len(NAMES)):
            self.person(number).answer_requests(self.people)

    @rule(who=someone)
    def give_an_address(self, who):
        self.person(who).give_address()

    @rule(who=someone, for_an_account=st.booleans())
    def use_the_address(self, who, for_an_account):
        self.person(who).use_address(for_an_account=for_an_account)

    @rule(who=someone, seat=any_one)
    def resign_and_ask_for_a_rematch(self, who, seat):
        person = self.person(who)
        game = pick(person.seats, seat).game
        for route in ["resign"] * (game.status == Status.PLAYING) + ["rematch"]:
            assert press(person.phone, route, game).status_code < 500

    @rule(name=someone, game=any_one)
    def a_stranger_asks(self, name, game):
        self.stranger.ask_at(pick(games(), game), NAMES[name][0])

    @rule(days=st.sampled_from([1, 4]))
    def days_pass(self, days):
        self.clock.shift(timedelta(days=days))

    @invariant()
    def nobody_sits_twice_or_in_a_seat_of_anothers(self):
        self.note_seats()
        self.check_seats()

    def check_seats(self):
        for person in self.people:
            tables = list(person.seats.values_list("game", flat=True))
            assert len(tables) == len(set(tables))
            holders = person.seats.values("user")
            assert not Seat.objects.filter(user__in=holders).exclude(pk__in=person.seat_ids).exists()
            assert not person.player or {seat.pk for seat in person.player.seats.all()} <= person.seat_ids
        self.stranger.open(reverse("ask_without_a_link"))  # Any such page acts on a yes.
        assert self.stranger.player is None

    @invariant()
    def each_could_reach_all_their_games_as_one_player(self):
        self.note_seats()
        everyone = [*self.people, self.stranger]
        for person in filter(self.missing_seats, self.people):
            cookies = [deepcopy(each.phone.cookies) for each in everyone]
            with transaction.atomic():  # Only a trial: the history goes on from where it was.
                self.come_back(person)
                self.check_seats()
                transaction.set_rollback(True)
            cache.clear()  # Or the trials' requests would use up the rates.
            for each, jar in zip(everyone, cookies, strict=True):
                each.phone.cookies = jar

    def missing_seats(self, person):
        return list(person.seats.exclude(user=person.player) if person.player else person.seats)

    def come_back(self, person):
        for _ in range(2 * len(person.seat_ids)):
            if not (missing := self.missing_seats(person)):
                return
            seat = missing[0]
            if not seat.user.is_guest:
                person.use_address()
                continue
            page = person.open(reverse("ask_at_game", args=[seat.game_id]))
            person.press(page, "Ask for my seat", name=seat.name)
            self.stranger.ask_at(seat.game, seat.name)  # Her request is open when the yes is given.
            for other in self.people:
                other.answer_requests(self.people)
            self.admin_answers(person)
            person.open(reverse("ask_at_game", args=[seat.game_id]))
        raise AssertionError(f"{person} cannot reach {self.missing_seats(person)}")

    def admin_answers(self, person):
        """For what nobody at the table could answer."""
        address = reverse("admin:games_seatrequest_changelist")
        for found in soup(self.admin.get(address)).select("button[name=request]"):
            if found.text.split()[1] in person.numbers and found.bdi.text in person.spellings:
                found.page = address
                tap(self.admin, found)


@pytest.mark.slow
@pytest.mark.timeout(0 if "HISTORIES" in os.environ else 600)
def test_however_they_come_back_each_person_is_one_player(db, clock):
    machine = seed(int(os.environ.get("SIMULATION_SEED", 1)))(lambda: Family(clock))
    run_state_machine_as_test(
        machine,
        settings=settings(
            max_examples=int(os.environ.get("HISTORIES", 4)),
            stateful_step_count=15,
            database=None,
            deadline=None,
            phases=[Phase.generate],  # Shrinking a history would take an hour.
            suppress_health_check=list(HealthCheck),
        ),
    )
