"""The shapes of answers, for the OpenAPI document. Tests hold the real answers to them."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from games.engine.cards import Card

from .bodies import HouseRules, Status


class Seat(BaseModel):
    name: str
    bot: bool


class State(BaseModel):
    round: int
    to_move: int | None = Field(description="Null once the game has ended.")
    hand: Card | None
    discard: Card | None = Field(description="The top of the discards.")
    draw_count: int
    layouts: list[list[Card | None]] = Field(description="By seat, then by slot. Null is a face-down card.")
    rounds_won: list[int]
    legal: list[str] = Field(description="The moves of the seat whose turn it is.")
    winner: int | None


class Result(BaseModel):
    ended_by: Literal["win", "forfeit", "abandoned"]
    winner: int | None
    rounds_won: list[int]
    resigned: list[int]


class Game(BaseModel):
    id: str
    url: str = Field(description="The table's page.")
    status: Status
    invite: str | None = Field(description="Set while the game is waiting for players.")
    rules: HouseRules
    turn_seconds: int | None
    on_timeout: Literal["autoplay", "forfeit", "ask"]
    play_ahead: bool
    deadline: datetime | None = Field(
        description="When the current turn runs out, or ran out at an `ask` table."
    )
    commitment: str = Field(description="The SHA-256 of the secret behind the shuffle.")
    seats: list[Seat] = Field(description="Those who joined, then the host, then the bots.")
    you: int | None = Field(description="Your seat. It can change until the game starts.")
    absent: list[int] = Field(description="The seats that a bot keeps warm until their players return.")
    stood_in: list[int] = Field(
        description="Once over, the seats that a bot mostly played, or won for in a club."
    )
    version: int = Field(description="The number of moves played.")
    revision: int = Field(description="Rises with every change, so it orders live updates.")
    result: Result | None
    state: State | None = Field(description="Null until the cards are dealt.")


class GameList(BaseModel):
    items: list[Game]
    count: int = Field(description="Of all pages together.")


class Invite(BaseModel):
    commitment: str
    rules: HouseRules
    turn_seconds: int | None
    on_timeout: Literal["autoplay", "forfeit", "ask"]
    play_ahead: bool
    seats: list[Seat]
    free_seats: int


class Invitation(Invite):
    invite: str = Field(description="What to join or decline with.")
    host: str = Field(description="The name of whoever asks you.")
    rematch_of: str | None = Field(description="The id of the game before, if this is a rematch.")
    companions: list[str] = Field(description="Who would sit down with you, by name.")


class InvitationList(BaseModel):
    items: list[Invitation]
    count: int = Field(description="Of all pages together.")


class Me(BaseModel):
    name: str
    waiting: int = Field(description="The number of games in which you are to move.")


class RecordedSeat(BaseModel):
    name: str
    cut: str


class RecordedMove(BaseModel):
    seat: int
    move: str
    by: Literal["player", "autopilot", "timeout", "bot"]
    at: datetime


class Record(BaseModel):
    format: Literal["trashed-record/1"]
    rules: HouseRules
    commitment: str
    secret: str | None = Field(description="Null until the game has ended.")
    seats: list[RecordedSeat]
    result: Result | None
    moves: list[RecordedMove]


class Error(BaseModel):
    error: str = Field(description="A code for programs.")
    detail: str = Field(description="A sentence for people.")


class Stale(Error):
    game: Game
