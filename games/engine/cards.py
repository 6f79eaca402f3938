from enum import StrEnum


class Card(StrEnum):
    """A card, whose value is how records write it."""

    ONE = "1"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    WILD = "W"
    STOP = "S"
    TRASHED = "T"

    @property
    def number(self) -> int | None:
        return int(self) if self.isdigit() else None


NUMBERS = tuple(card for card in Card if card.number)
COPIES_OF_A_NUMBER = 4
