"""A list on its way to being players. The page carries it, so that the site stores nothing but the names."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.core import signing
from pydantic import TypeAdapter

from .choice import Choice
from .corrections import Correction, corrections_in, with_corrections
from .headings import certain_choice
from .letters import Spelling, decode, spellings
from .lines import Line, lines_of
from .sheet import Sheet, Unreadable
from .text import read_text
from .tidying import tidied

SALT = "club list"


@dataclass
class Draft:
    """It has sheets, or else the bytes of a file that is not Unicode."""

    sheets: list[Sheet] = field(default_factory=list)
    saved_as_hex: str = ""
    version: str | None = None  # Which sheet, by number, or which code page.
    choice: Choice = field(default_factory=Choice)
    corrections: dict[str, list[Correction]] = field(default_factory=dict)

    @cached_property
    def spellings(self) -> list[Spelling]:
        return spellings(bytes.fromhex(self.saved_as_hex)) if self.saved_as_hex else []

    def versions(self) -> list[str]:
        readable = [str(number) for number, sheet in enumerate(self.sheets) if not sheet.problem]
        return readable or [spelling.code_page for spelling in self.spellings]

    @cached_property
    def sheet(self) -> Sheet:
        if self.version is None:
            return Sheet()
        if self.sheets:
            return self.sheets[int(self.version)]
        try:
            return tidied(read_text(decode(bytes.fromhex(self.saved_as_hex), self.version)))
        except Unreadable as error:
            return Sheet(problem=error.problem)

    def in_version(self, version: str) -> "Draft":
        draft = replace(self, version=version)
        # Another spelling of the same grid has its names in the same place.
        is_respelled = not self.sheets and self.choice.is_complete and _size(self.sheet) == _size(draft.sheet)
        if not is_respelled:
            draft.choice = certain_choice(draft.sheet)
        return draft

    def lines(self, taken: Sequence[str] = ()) -> list[Line]:
        """Raises Unreadable if the choice makes too many."""
        lines = lines_of(self.sheet, self.choice, taken)
        return with_corrections(lines, self.corrections.get(self._page, []), one_list=self._is_one_list)

    def correct(self, sent: list[Line], taken: Sequence[str] = ()) -> None:
        """Note what the host has made of `lines()`."""
        lines, earlier = lines_of(self.sheet, self.choice, taken), self.corrections.get(self._page, [])
        self.corrections[self._page] = corrections_in(sent, lines, earlier, one_list=self._is_one_list)

    def packed(self) -> str:
        """Signed, so what comes back is known to be within the limits."""
        return signing.dumps(self, salt=SALT, serializer=_Serializer, compress=True)

    @property
    def _page(self) -> str:
        """Each sheet has its own corrections, and all spellings share theirs."""
        return str(self.version) if self.sheets else ""

    @property
    def _is_one_list(self) -> bool:
        return len(self.choice.lists()) == 1


def unpacked(packed: str) -> Draft | None:
    try:
        draft: Draft = signing.loads(packed, salt=SALT, serializer=_Serializer)
    except signing.BadSignature:
        return None
    return draft


def _size(sheet: Sheet) -> tuple[int, int]:
    return len(sheet.rows), sheet.width


class _Serializer:
    adapter = TypeAdapter(Draft)

    def dumps(self, obj: Draft) -> bytes:
        return self.adapter.dump_json(obj)

    def loads(self, data: bytes) -> Draft:
        return self.adapter.validate_json(data)
