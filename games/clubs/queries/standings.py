"""A club's scores.

A win is worth a point for each player at the table, so at a table of any size a player can expect one point a
round. Players are ranked by their points a round, so a missed round neither helps nor harms them. To keep one
lucky win from making a champion, everyone's points are spread over at least half of the club's rounds.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from games.models import Club, Seat

from .players import players_of


@dataclass
class Score:
    player_id: int
    name: str
    face: str
    points: int = 0
    wins: int = 0
    played: int = 0
    counted: int = 1  # The rounds that the points are spread over.
    place: int = 0

    @property
    def average(self) -> float:
        return self.points / self.counted


@dataclass(frozen=True)
class Standings:
    scores: list[Score]  # Best first. Equal scores share a place.
    rounds: int  # Those in which a game has been won.

    def score_of(self, player_id: int | None) -> Score | None:
        return next((score for score in self.scores if score.player_id == player_id), None)

    @property
    def podium(self) -> list[tuple[int, list[Score]]]:
        """The first three places that somebody with points holds."""
        steps = [(place, [s for s in self.scores if s.place == place and s.points]) for place in (1, 2, 3)]
        return [(place, scores) for place, scores in steps if scores]


def standings_of(club: Club) -> Standings:
    """A game with no winner counts for nobody. One that a stand-in won or mostly played is a miss."""
    scores = {player.pk: Score(player.pk, player.name, player.face) for player in players_of(club)}
    seats = Seat.objects.filter(
        game__club_table__round__club=club, game__winner__isnull=False, stood_in=False
    )
    rounds = set()
    for round_id, user_id, index, resigned, winner, size in seats.values_list(
        "game__club_table__round", "user", "index", "resigned", "game__winner", "game__seat_count"
    ):
        rounds.add(round_id)
        if score := scores.get(user_id):
            score.played += 1
            if index == winner and not resigned:
                score.wins += 1
                score.points += size
    for score in scores.values():
        score.counted = max(score.played, ceil(len(rounds) / 2), 1)
    ranked = sorted(scores.values(), key=_merit, reverse=True)
    merits = [_merit(score) for score in ranked]
    places = {merit: place for place, merit in reversed(list(enumerate(merits, 1)))}
    for score, merit in zip(ranked, merits, strict=True):
        score.place = places[merit]
    return Standings(ranked, len(rounds))


def _merit(score: Score) -> tuple[Fraction, int]:
    return Fraction(score.points, score.counted), score.points
