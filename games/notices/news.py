from dataclasses import dataclass, field

from games.models import FreedSeat, Seat


@dataclass
class News:
    """What one change did to a game, as far as anyone may need telling."""

    actor: Seat | None = None  # The person whose own action this was.
    freed: FreedSeat | None = None  # The host sent somebody away before the deal.
    started: bool = False
    turn_began: bool = False  # A person's turn now waits: it is a new one, or the game woke.
    turn_renewed: bool = False  # After a long outage or a new address, the mover is told again.
    missed: list[Seat] = field(default_factory=list)  # Their deadline passed.
    fell_overdue: bool = False  # The mover's time ran out, and the table waits on.
    clock_moved: bool = False
    clock_was_held: bool = False  # The mover's vacation began, or a pause ended.
    ended: bool = False
