from .arrival import Arrival
from .circle import Circle, Member
from .club import CardEnd, Club, ClubRound, ClubTable, EndedCard
from .freed_seat import FreedSeat
from .game import EndedBy, Game, OnTimeout, Status
from .handover import Handover
from .invitation import Invitation
from .move import By, Move
from .notice import NoInvitations, Notice
from .pairing import Pairing, Tally
from .pulse import Pulse
from .push_subscription import PushSubscription
from .reaction import Reaction
from .seat import BotLevel, Seat
from .seat_request import SeatRequest
from .telegram_bot import TelegramBot
from .vacation import Vacation

__all__ = [
    "Arrival",
    "BotLevel",
    "By",
    "CardEnd",
    "Circle",
    "Club",
    "ClubRound",
    "ClubTable",
    "EndedBy",
    "EndedCard",
    "FreedSeat",
    "Game",
    "Handover",
    "Invitation",
    "Member",
    "Move",
    "NoInvitations",
    "Notice",
    "OnTimeout",
    "Pairing",
    "Pulse",
    "PushSubscription",
    "Reaction",
    "Seat",
    "SeatRequest",
    "Status",
    "Tally",
    "TelegramBot",
    "Vacation",
]
