"""What a heading makes certain. Nothing else is ever chosen for the host."""

import re
from enum import Enum, auto

from .cells import reads_as_a_name
from .choice import Choice, Joining
from .sheet import Row, Sheet

MOST_TITLE_ROWS = 10


class Holds(Enum):
    FIRST_NAMES = auto()
    LAST_NAMES = auto()
    NAMES = auto()


def _each(phrases: str, holds: Holds) -> dict[str, Holds]:
    return dict.fromkeys(phrases.split(", "), holds)


HEADINGS = {
    **_each("first name, firstname, given name, forename, имя, անուն, անունը", Holds.FIRST_NAMES),
    **_each("prénom, vorname, nombre, imię", Holds.FIRST_NAMES),
    **_each("last name, lastname, family name, surname, фамилия, ազգանուն, ազգանունը", Holds.LAST_NAMES),
    **_each("nom, nachname, apellido, apellidos, nazwisko", Holds.LAST_NAMES),
    **_each("name, names, fullname, first last name, name surname, անուններ, имена", Holds.NAMES),
    **_each("фио, ф и о, фамилия имя, имя фамилия, фамилия имя отчество", Holds.NAMES),
    **_each("անուն ազգանուն, ազգանուն անուն, ազգանուն անուն հայրանուն", Holds.NAMES),
}
PLAYERS = {"student", "students", "pupil", "pupils", "players", "children", "ученик", "ученики", "աշակերտ"}
# These head columns, but are also people's names.
DOUBTFUL = {"child", "player", "first", "last", "family"}
FILLERS = {
    "what",
    "is",
    "your",
    "of",
    "the",
    "and",
    "s",
    "full",
    "child",
    "player",
    "ученика",
    "աշակերտի",
    "և",
}
NAME_WORDS = {phrase for phrase in HEADINGS if " " not in phrase} | DOUBTFUL


def is_heading(cell: str) -> bool:
    return _holds(cell) is not None


def may_be_heading(cell: str) -> bool:
    return cell.casefold() in DOUBTFUL


def certain_choice(sheet: Sheet) -> Choice:
    if sheet.width == 1:
        return Choice((0,), first_row=0)
    top = enumerate(sheet.rows[: MOST_TITLE_ROWS + 1])
    number = next((number for number, row in top if any(map(is_heading, row))), None)
    if number is None:
        return Choice()
    titles, heading, body = sheet.rows[:number], sheet.rows[number], sheet.rows[number + 1 :]
    columns = _name_columns(heading)
    if not (columns and _heads_everything(heading, titles, body) and _holds_names(columns, body)):
        return Choice()
    if any(_may_hold_names(column, body) for column in range(sheet.width) if column not in columns):
        return Choice()
    joining = Joining.ONE_NAME if columns == sorted(columns) else Joining.LAST_NAME_FIRST
    first_row = number + 1 if _is_like_the_rest(body[0], body) else None
    return Choice(tuple(sorted(columns)), first_row, joining if len(columns) > 1 else None)


def _words(cell: str) -> list[str]:
    return re.findall(r"[^\W_]+", cell.lower())


def _holds(cell: str) -> Holds | None:
    words = [word for word in _words(cell) if word not in FILLERS]
    phrase = " ".join(word for word in words if word not in PLAYERS)
    return Holds.NAMES if words and not phrase else HEADINGS.get(phrase)


def _name_columns(heading: Row) -> list[int]:
    """The first name leads. Any other mention of a name, such as a parent's, leaves it to the host."""
    mentions = [
        (_holds(cell), column)
        for column, cell in enumerate(heading)
        if is_heading(cell) or NAME_WORDS.intersection(_words(cell))
    ]
    match sorted(mentions, key=lambda mention: mention[0] == Holds.LAST_NAMES):
        case [(Holds.NAMES | Holds.FIRST_NAMES, column)]:
            return [column]
        case [(Holds.NAMES | Holds.FIRST_NAMES, first), (Holds.LAST_NAMES, last)]:
            return [first, last]
    return []


def _heads_everything(heading: Row, titles: list[Row], body: list[Row]) -> bool:
    """Not so if there is a second table beside, above or below, or `Name` stands over `Sargsyan, Ani`."""
    written = [cell for cell in heading if cell]
    start = heading.index(written[0])
    unheaded = [(column, row[column]) for row in body for column, cell in enumerate(heading) if not cell]
    return (
        len(set(written)) == len(written)
        and all(sum(map(bool, row)) < max(len(written), 2) for row in titles)
        and not any(cell if column > start else reads_as_a_name(cell) for column, cell in unheaded)
        and not any(row != heading and any(map(is_heading, row)) for row in body)
    )


def _holds_names(columns: list[int], body: list[Row]) -> bool:
    """`Student` may stand over numbers, and `Name` beside `Surname` over whole names."""
    for column in columns:
        cells = [row[column] for row in body if row[column]]
        if len(cells) < 2 or sum(map(reads_as_a_name, cells)) <= len(cells) / 2:
            return False
    first, *last = columns
    return not any(row[column] in row[first].split() for column in last for row in body)


def _may_hold_names(column: int, body: list[Row]) -> bool:
    """Whatever its heading: beside `Who is coming?`, `Name` is the parent's. A class or a house repeats."""
    return len({row[column] for row in body if reads_as_a_name(row[column])}) > max(len(body) / 3, 1)


def _is_like_the_rest(first: Row, body: list[Row]) -> bool:
    """A grade sheet has rows for dates and points under its heading. They leave the pupils' details empty."""
    empty = [column for column, cell in enumerate(first) if not cell]
    return all(sum(bool(row[column]) for row in body) < len(body) / 3 for column in empty)
