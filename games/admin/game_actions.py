from datetime import timedelta
from typing import Any

from django import forms

from accounts.names import NameField
from games.actions.moderation import games as moderation
from games.models import Game, Seat, Status
from games.queries.audit import fault_of
from games.queries.table import is_readable

from .actions import Action, Confirmation

GIFTS = {"5 minutes": 300, "1 hour": 3600, "1 day": 86_400, "3 days": 3 * 86_400, "7 days": 7 * 86_400}


class AboutGame(Confirmation[Game]):
    asked_at = "turn"  # The page carries this field of the game, and the action checks it under the lock.

    def prepare(self) -> None:
        if self.asked_at:
            seen = getattr(self.row, self.asked_at)
            self.fields[self.asked_at] = forms.IntegerField(initial=seen, widget=forms.HiddenInput)

    def arguments(self) -> dict[str, Any]:
        return {"game_id": self.row.id, **self.cleaned_data}


class AtVersion(AboutGame):
    asked_at = "version"


class AtRevision(AboutGame):
    asked_at = "revision"


class AddTime(AtRevision):
    extra = forms.TypedChoiceField(
        label="How much",
        choices=[(seconds, label) for label, seconds in GIFTS.items()],
        coerce=lambda seconds: timedelta(seconds=int(seconds)),
        widget=forms.RadioSelect,
    )


class HandToBot(AboutGame):
    def prepare(self) -> None:
        super().prepare()
        choices = [(seat.index, str(seat)) for seat in present(self.row)]
        self.fields["seat"] = forms.TypedChoiceField(
            label="Whose seat", choices=choices, coerce=int, widget=forms.RadioSelect
        )


class RenameCompanion(AboutGame):
    asked_at = ""

    def prepare(self) -> None:
        choices = [(seat.pk, str(seat)) for seat in companions(self.row)]
        self.fields["seat_id"] = forms.TypedChoiceField(
            label="Who", choices=choices, coerce=int, widget=forms.RadioSelect
        )
        self.fields["name"] = NameField(label="New name", widget=forms.TextInput)


def present(game: Game) -> list[Seat]:
    return [seat for seat in game.seats.all() if seat.is_person and not seat.absent]


def companions(game: Game) -> list[Seat]:
    return [seat for seat in game.seats.all() if seat.is_companion and seat.name]


def in_play(game: Game) -> bool:
    return game.status == Status.PLAYING and not game.set_aside_for and is_readable(game)


GAME_ACTIONS = [
    Action[Game](
        name="repair",
        label="Repair",
        explanation="The table is rebuilt from the stored moves, so no card and no move changes. "
        "A game that was set aside comes back, and its turn starts with a full clock.",
        done="The game is repaired.",
        run=moderation.repair,
        form=AtRevision,
        fits=lambda game: bool(game.set_aside_for or fault_of(game)),
    ),
    Action[Game](
        name="pause",
        label="Pause",
        explanation="The clock stops, and keeps the time that is left. Players can still move if they like.",
        done="The clock is paused.",
        run=moderation.pause,
        form=AboutGame,
        fits=lambda game: in_play(game) and game.paused_with is None,
    ),
    Action[Game](
        name="resume",
        label="Resume",
        explanation="The clock runs again, with the time that was left.",
        done="The clock runs again.",
        run=moderation.resume,
        form=AboutGame,
        fits=lambda game: in_play(game) and game.paused_with is not None,
    ),
    Action[Game](
        name="add_time",
        label="Add time",
        explanation="The player whose turn it is gets more time, for this turn only.",
        done="The time is added.",
        run=moderation.add_time,
        form=AddTime,
        fits=lambda game: in_play(game) and game.is_timed,
    ),
    Action[Game](
        name="play_turn",
        label="Play the turn",
        explanation="A bot plays the turn that is waiting, as well as it can. It does not count as missed.",
        done="The turn is played.",
        run=moderation.play_turn,
        form=AtVersion,
        fits=in_play,
        final=True,
    ),
    Action[Game](
        name="hand_to_bot",
        label="Hand a seat to a bot",
        explanation="A bot plays the seat until its player comes back and takes it again. "
        "If no person is left at the table, the game waits for one.",
        done="A bot has the seat.",
        run=moderation.hand_to_bot,
        form=HandToBot,
        fits=lambda game: in_play(game) and bool(present(game)),
    ),
    Action[Game](
        name="rename_companion",
        label="Rename a companion",
        explanation="A companion plays on someone else's device, and has a name at this table only.",
        done="The companion is renamed.",
        run=moderation.rename_companion,
        form=RenameCompanion,
        fits=lambda game: is_readable(game) and bool(companions(game)),
    ),
    Action[Game](
        name="end",
        label="End the game",
        explanation="The game ends now with no winner, and its players are told.",
        done="The game has ended.",
        run=moderation.end,
        form=AboutGame,
        fits=lambda game: game.status != Status.FINISHED,
        final=True,
    ),
]
