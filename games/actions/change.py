"""A locked game in memory, and the steps that actions combine. `transaction.changing` saves it."""

from collections.abc import Iterator
from datetime import datetime
from random import Random

from games.engine import play as engine
from games.engine.bots import BOTS
from games.engine.events import Event, Kind
from games.engine.legal import is_a_choice, legal_moves
from games.engine.moves import Move as EngineMove
from games.engine.record import MAX_MOVES
from games.engine.shuffle import shuffle_key
from games.engine.state import State
from games.engine.view import View
from games.models import BotLevel, By, EndedBy, Game, Move, Seat, Status
from games.notices.news import News
from games.queries.access import Viewer, Visit, Visitor, viewer_of
from games.queries.table import Table, state_of

from . import clock, stand_ins


class Change:
    def __init__(self, game: Game, seats: list[Seat], now: datetime) -> None:
        self.game = game
        self.seats = seats
        self.now = now
        self.state = state_of(game)
        self.moves: list[Move] = []
        self.news = News()
        self.touched = False  # A person did something, so the table is not idle.
        self.shows = False  # Something that pages show has changed outside the game's and seats' rows.

    @property
    def mover(self) -> Seat | None:
        return None if self.game.to_move is None else self.seats[self.game.to_move]

    def viewer(self, visitor: Visitor) -> Viewer:
        return viewer_of(self.game, self.seats, visitor)

    def table(self) -> Table:
        return Table.of(self.game, self.seats, self.state)

    def visit(self, visitor: Visitor) -> Visit:
        return Visit(self.table(), self.viewer(visitor))

    def welcome(self, seat: Seat) -> None:
        """Note that the seat's person is here and acting, which sends its stand-in bot away."""
        seat.absent, seat.misses = False, 0
        self.news.actor = seat
        self.touched = True

    def deal(self) -> None:
        key = shuffle_key(bytes.fromhex(self.game.secret), [seat.cut for seat in self.seats])
        self.game.seat_count = len(self.seats)
        self.game.status, self.game.started_at = Status.PLAYING, self.now
        self._keep(engine.start(self.game.house_rules, len(self.seats), key))
        self.news.started = True
        people = list(self._people())
        if not self.game.play_ahead_chosen and (len(people) == 1 or any(s.is_companion for s in people)):
            self.game.play_ahead = False
        for seat in people:
            seat.standing_order = self.game.play_ahead or seat.goes_straight_to_choices

    def play(self, move: EngineMove, by: By, *, ahead: bool = False) -> None:
        """`ahead` marks a move that the seat's player is to turn over later."""
        game, seat = self.game, self.mover
        assert self.state
        assert seat
        state, events = engine.play(self.state, move)
        game.version += 1
        self.moves.append(
            Move(
                game=game,
                number=game.version,
                turn=game.turn,
                seat=seat.index,
                move=str(move),
                by=by,
                events=[event.to_json() for event in events],
                at=self.now,
            )
        )
        self._tally(seat, events)
        if state.turn != game.turn:
            game.chain = 0
        if ahead:
            seat.played_ahead_to = game.version
        elif seat is self.news.actor and game.turn == self.moves[0].turn:
            if game.play_ahead:
                self.note_turned(seat, game.version)
            if game.play_ahead or state.turn != game.turn:
                seat.recap_from = game.version
        self._keep(state)
        if state.winner is not None:
            self.end(EndedBy.WIN, state.winner)
        elif game.version >= MAX_MOVES:
            self.end(EndedBy.ABANDONED)

    def note_turned(self, seat: Seat, version: int) -> None:
        """Note that the seat's player, and whoever shares their device, has seen the moves up to there."""
        for other in self.seats:
            if other.user_id == seat.user_id:
                other.turned_to = max(other.turned_to, version)

    def finish_turn(self, by: By) -> None:
        turn = self.game.turn
        while self.mover and self.game.turn == turn:
            self._play_for(self.mover, by)

    def play_to_a_choice(self) -> None:
        """Make the mover's moves for them, until they have a choice or their turn is over."""
        turn = self.game.turn
        while self.mover and self.game.turn == turn and not self._waits_for_a_choice():
            self._play_for(self.mover, By.AUTOPILOT)

    def resign(self, seat: Seat) -> None:
        if self.game.status != Status.PLAYING or seat.resigned:
            return
        seat.resigned, seat.absent, seat.standing_order = True, False, False
        left = [other for other in self.seats if not other.resigned]
        if len(left) == 1:
            self.end(EndedBy.FORFEIT, left[0].index)
        elif not any(self._people()):
            self.end(EndedBy.ABANDONED)

    def end(self, ended_by: EndedBy, winner: int | None = None) -> None:
        game = self.game
        game.status, game.ended_by, game.winner = Status.FINISHED, ended_by, winner
        game.finished_at, game.to_move, game.asleep, game.set_aside_for = self.now, None, False, ""
        game.overdue_since = None
        clock.stop(game)
        stand_ins.mark(game, self.seats, self.moves)
        self.news.ended = True

    def let_programs_answer(self) -> None:
        """Play bots and standing orders until a person is needed."""
        while seat := self.mover:
            self.game.asleep = seat.is_person and all(person.absent for person in self._people())
            if self.game.asleep:
                return
            if seat.absent or not seat.is_person:
                self._play_for(seat, By.BOT)
            elif seat.standing_order and not self._waits_for_a_choice():
                self._play_for(
                    seat, By.AUTOPILOT, ahead=self.game.play_ahead and not seat.goes_straight_to_choices
                )
            else:
                return

    def _waits_for_a_choice(self) -> bool:
        assert self.state
        return is_a_choice(legal_moves(self.state))

    def _play_for(self, seat: Seat, by: By, *, ahead: bool = False) -> None:
        assert self.state
        # Seeded by the version alone, so that a bot's choice can tell nothing about hidden cards.
        lot = Random(self.game.version)
        self.play(BOTS[seat.bot or BotLevel.SHARP](View.of(self.state), lot), by, ahead=ahead)

    def _people(self) -> Iterator[Seat]:
        return (seat for seat in self.seats if seat.is_person)

    def _tally(self, seat: Seat, events: list[Event]) -> None:
        if seat.resigned:
            return
        if events[0].kind is Kind.PLACED:
            self.game.chain += 1
            seat.longest_chain = max(seat.longest_chain, self.game.chain)
        elif events[0].kind is Kind.STOLE:
            seat.steals += 1

    def _keep(self, state: State) -> None:
        self.state = state
        self.game.turn, self.game.to_move = state.turn, state.to_move
