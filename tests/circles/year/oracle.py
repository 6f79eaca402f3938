"""The rules of a circle, checked from its games' rows and what its people did. It uses no code of circles."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import combinations

from games.models import Game, Move, Seat

WEEK = timedelta(days=7)
LONG_AGO = datetime.fromisoformat("2000-01-01T00:00Z")


@dataclass
class Person:
    name: str
    user: object  # A child's is her parent's.
    is_child: bool = False
    dawdles: bool = False
    is_in: bool = True
    sits_out: bool = False
    has_vanished: bool = False
    rests: bool = False
    back_at: datetime = LONG_AGO
    moved_in: set = field(default_factory=set)


@dataclass
class Dealt:
    id: str
    names: tuple
    at: datetime
    ended_at: datetime | None = None
    winner: str | None = None


class Oracle:
    def __init__(self, people, zone):
        self.people, self.zone = people, zone
        self.games, self.away_until, self.counts = [], {}, Counter()
        self.rests_owed, self.crowns_told = Counter(), Counter()

    @property
    def going(self):
        return [game for game in self.games if not game.ended_at]

    def note_endings(self):
        going = {game.id: game for game in self.going}
        for row in Game.objects.filter(pk__in=going, status="finished"):
            game, seat = going[row.id], row.seats.filter(index=row.winner or 0).get()
            game.ended_at = row.finished_at
            game.winner = None if row.winner is None or seat.stood_in else seat.name
            self.counts["stand_in_wins"] += seat.stood_in
            self.rest(game)

    def silent_in(self, game):
        for index, name in enumerate(game.names):
            person = self.people[name]
            misses = Move.objects.filter(game=game.id, seat=index, by="timeout", at__gt=person.back_at)
            if game.id not in person.moved_in and misses.exists():
                yield person

    def rest(self, game):
        for person in self.silent_in(game):
            if person.is_in and not person.rests:
                person.rests = True
                self.rests_owed[person.name] += 1

    def new_games(self, now):
        rows = Game.objects.filter(started_at=now).exclude(pk__in=[game.id for game in self.games[-50:]])
        return [
            Dealt(row.id, tuple(seat.name for seat in row.seats.all()), now)
            for row in rows.order_by("seats__pk").filter(seats__index=0)
        ]

    def check_no_deal(self, now):
        assert not self.new_games(now), "A game was dealt out of turn, or a deal was doubled."

    def check_deal(self, now):
        """Returns the games of the deal that has just been made."""
        going = self.going
        for game in going:
            if now - game.at >= WEEK:
                self.rest(game)
        silent = {person.name for game in going for person in self.silent_in(game)}
        able = {name for name, person in self.people.items() if self.is_there(person, now)} - silent
        free = able - {name for game in going if now - game.at < WEEK for name in game.names}
        load, dealt = Counter(name for game in going for name in game.names), self.new_games(now)
        repeats, less_met = [], []
        for game in dealt:
            assert set(game.names) <= able, f"{game.names} were dealt a game, but one is away."
            assert set(game.names) & free, f"{game.names} were dealt a game, but neither is free."
            if self.is_repeat(*game.names):
                repeats.append({c for c in able if not any(self.is_repeat(c, one) for one in game.names)})
                repeats[-1] -= set(game.names)
            elif busy := set(game.names) - free:
                (one,) = set(game.names) - busy
                others = [c for c in able - {one} if not self.is_repeat(one, c)]
                less_met += [c for c in others if self.met(one, c) < self.met(*game.names)]
                self.counts["with_a_busy_partner"] += 1
            free -= set(game.names)
            load.update(game.names)
            self.games.append(game)
        assert max(load.values(), default=0) <= 2, "Somebody has more than two games."
        with_room = {name for name in able if load[name] < 2}
        for name in free & with_room:
            assert with_room == {name}, f"{name} waits, though one of {with_room} could play."
            self.counts["no_partner"] += 1
        assert not any(others & with_room for others in repeats), "Two met twice running, with no need."
        assert not with_room & set(less_met), "Somebody who was met less could have played."
        self.counts["deals"] += bool(dealt)
        self.counts["asleep"] += len(able) < 2
        return dealt

    def is_there(self, person, now):
        is_away = self.away_until.get(person.user.pk, now) > now
        return person.is_in and not (is_away or person.sits_out or person.rests)

    def met(self, one, other):
        return sum({one, other} == set(game.names) for game in self.games)

    def is_repeat(self, one, other):
        lasts = [next((g for g in reversed(self.games) if name in g.names), None) for name in (one, other)]
        return any({one, other} == set(game.names) for game in filter(None, lasts + self.going))

    def read_mail(self, letters, dealt, now):
        told = Counter(letter.to[0] for letter in letters if "A new game in" in letter.body)
        assert told == Counter({self.people[name].user.mail_to for game in dealt for name in game.names})
        for letter in letters:
            for name in self.people:
                self.counts["told_resting", name] += f"{name}, you are resting" in letter.body
            for line in letter.body.splitlines():
                if " is over, and " in line:
                    self.crowns_told[letter.to[0], now.year, line] += 1

    def check_scores(self, scores, reader, now):
        seats = Seat.objects.filter(user=reader, resigned=False).values_list(
            "game", "turned_to", "played_ahead_to"
        )
        unturned = {game for game, turned_to, played_to in seats if turned_to < played_to}
        months, pairs, unsure = defaultdict(Counter), Counter(), set()
        for game in self.games:
            if game.ended_at and game.id in unturned:
                unsure.add(self.month_of(game.ended_at))
                self.counts["left_out"] += 1
            elif game.winner:
                months[self.month_of(game.ended_at)][game.winner] += 1
                pairs[game.winner, *set(game.names) - {game.winner}] += 1
        this_month = self.month_of(now)
        assert +Counter({row.member.name: row.wins for row in scores.wins}) == months.pop(
            this_month, Counter()
        )
        present = [name for name, person in self.people.items() if person.is_in]
        shown = Counter({(p.one.name, p.other.name): p.one_wins for p in scores.pairs})
        shown += Counter({(p.other.name, p.one.name): p.other_wins for p in scores.pairs})
        assert shown == Counter({pair: wins for pair, wins in pairs.items() if set(pair) <= set(present)})
        champions = {past.month: {member.name for member in past.members} for past in scores.champions}
        assert set(champions) == (set(months) | unsure) - {this_month}
        for month, names in champions.items():
            if names or month not in unsure:
                wins = Counter(
                    g.winner for g in self.games if g.winner and self.month_of(g.ended_at) == month
                )
                assert names == {name for name in wins if wins[name] == max(wins.values())}
                self.counts["champions"] += 1

    def month_of(self, moment):
        return moment.astimezone(self.zone).date().replace(day=1)

    def check_the_whole(self, *, had_time_to_meet):
        assert len(self.games) == Game.objects.count()
        firsts = Counter(game.names for game in self.games)
        for one, other in combinations(self.people, 2):
            assert self.met(one, other) or not had_time_to_meet, f"{one} and {other} never met."
            assert abs(firsts[one, other] - firsts[other, one]) <= 1
        assert (
            +Counter({name: self.counts.pop(("told_resting", name), 0) for name in self.people})
            == self.rests_owed
        )
        assert set(self.crowns_told.values()) == {1}
        self.counts.update(
            games=len(self.games), rests=self.rests_owed.total(), crowns_told=len(self.crowns_told)
        )
