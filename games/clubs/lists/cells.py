"""The name in one cell."""

import re

from accounts.models.user import MAX_NAME_LENGTH

LIST_MARK = re.compile(r"^(?:[#№]?\d{1,3}(?: ?[.\u2024):–-] ?| )|\w\) |[-–—*•·◦▪☐✓>\uf0b7] ?)(?!\d)")
DATE_OR_PHONE = re.compile(r"[<(]?\+?\d[\d ()./:-]{4,}\d[>)]?")
NO_NAME = re.compile(r"[\d\s.,:;/()+#№*•–—_`~%-]*|\d{1,2}[ -]?\w|#?n/a|null|#[a-z/0]+[!?]", re.IGNORECASE)
IN_BOLD = re.compile(r"\*\*([^*]+)\*\*")
BEFORE_A_REMARK = re.compile(r" [-–—] ")


def name_in(cell: str) -> str:
    """The cell without a list's mark, an address, a date or a phone number. Empty if that was all."""
    if NO_NAME.fullmatch(cell):
        return ""
    words = DATE_OR_PHONE.sub("", cell).replace(", ", " ").split()
    name = " ".join(word for word in words if "." not in word.partition("@")[2])
    name = LIST_MARK.sub("", IN_BOLD.sub(r"\1", name)).strip(" ,;–—-")
    return "" if NO_NAME.fullmatch(name) else name


def reads_as_a_name(cell: str) -> bool:
    name = name_in(cell)
    return bool(name) and not any(map(str.isdigit, name))


def without_remark(name: str) -> str:
    """`Ani - nut allergy` and `Ani (age 7)` are Ani. `Alex (Sasha) Fox` is a whole name."""
    name = BEFORE_A_REMARK.split(name, maxsplit=1)[0]
    before, _, after = name.partition("(")
    return before.strip() if before and (after.endswith(")") or ")" not in after) else name


def short_form(name: str) -> str:
    """The name with as few last words cut to their initials as make it fit."""
    words, length = name.split(), len(name)
    for index in range(len(words) - 1, 0, -1):
        if length > MAX_NAME_LENGTH and len(words[index]) > 2:
            length -= len(words[index]) - 2
            words[index] = f"{words[index][0]}."
    return " ".join(words)[:MAX_NAME_LENGTH].strip()
