"""Feeds the list's reader damaged and outsized input, under a cap on memory and on each case's CPU time."""

import argparse
import os
import random
import re
import resource
import signal
import time
from collections import Counter
from dataclasses import replace

import django

from tests.clubs.lists.files import RIGHT_NAMES, SAMPLES, SAVED, parts_of, text_of, zipped

MOST_MEMORY = 512 * 2**20
MOST_SECONDS = 3
PIECES = [
    *"aZ1 \t\n\r,;|\"'()<>@.:-_#*?=\0\x85\xa0ëԱ\u0301\u0323\u200d\u202e\ufeff👩",
    *(
        "Name",
        "First name",
        "Surname",
        "Child",
        "sep=;\n",
        "1. ",
        " - ",
        "  ",
        "a@b.c",
        " and ",
        "---",
        "\n\n",
    ),
]
NUMBERS = [b"0", b"-1", b"1", b"300", b"16384", b"1048576", b"99999999999", b"1e9", b"XFD1048576", b""]
WORKBOOKS = sorted(path.name for path in SAVED.iterdir() if path.suffix in (".xlsx", ".ods"))


class TooSlow(BaseException):
    """Not an Exception, which the workbook's reader would take for damage."""


def some_text(chance):
    def run(longest):
        pattern = "".join(chance.choices(PIECES, k=chance.randint(1, 3)))
        return (pattern * longest)[: chance.choice([1, 3, longest])]

    if chance.random() < 0.3:  # A grid, up to the limits.
        height, width, length = chance.choice([(300, 100, 1), (300, 1, 190), (59, 1, 999), (30, 10, 150)])
        cells = [run(length) for _ in range(chance.randint(1, 5))]
        return "\n".join("\t".join(chance.choices(cells, k=width)) for _ in range(height))
    text = text_of(chance.choice(sorted(RIGHT_NAMES)))
    for _ in range(chance.randint(1, 6)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + run(chance.choice([5, 5, 5, 250, 950, 50_000])) + text[at + chance.randrange(4) :]
    return text


def some_file(chance):
    if chance.random() < 0.7:
        encoding = chance.choice(
            ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1250", "cp1251", "mac-roman"]
        )
        return some_text(chance).encode(encoding, "replace")
    saved = bytearray(chance.choice(sorted([*SAMPLES.iterdir(), *SAVED.iterdir()])).read_bytes())
    for _ in range(chance.randint(1, 4)):
        saved[chance.randrange(len(saved))] = chance.randrange(256)
    return bytes(saved)


def some_workbook(chance):
    parts = parts_of(chance.choice(WORKBOOKS))
    name = chance.choice([name for name in parts if re.search(r"content\.|sheet\d|Strings|book\.xml$", name)])
    for _ in range(chance.randint(1, 3)):
        pattern, change = chance.choice(
            [
                (rb'(?<=")[A-Z]*\d+(?=")|(?<=<v>)\d+', lambda old: chance.choice(NUMBERS)),
                (
                    rb"<(row|c|si|table:table-row|table:table-cell)[ >].*?</\1>|<sheet .*?>",
                    lambda old: old * 120,
                ),
                (
                    rb"<table:table-row",
                    lambda old: old + b' table:number-rows-repeated="%b"' % chance.choice(NUMBERS),
                ),
                (rb"<[^>]*>", lambda old: b""),
            ]
        )
        if found := list(re.finditer(pattern, parts[name])):
            match = chance.choice(found)
            parts[name] = parts[name][: match.start()] + change(match[0]) + parts[name][match.end() :]
    return zipped(parts)


def read_and_answer(brought, chance):
    """As far as the host's page, after any answers. Returns how it ended."""
    from django.template.loader import render_to_string

    from games.clubs.lists import reading
    from games.clubs.lists.choice import Choice
    from games.clubs.lists.draft import unpacked
    from games.clubs.lists.problems import in_words
    from games.clubs.lists.sheet import Unreadable
    from games.clubs.views.preview import Preview

    try:
        draft = reading.draft_of_text(brought) if isinstance(brought, str) else reading.draft_of_file(brought)
    except Unreadable as refusal:
        in_words(refusal.problem)
        return str(refusal.problem)
    assert unpacked(draft.packed()) == draft
    draft = draft.in_version(chance.choice(draft.versions()))
    if draft.sheet.width > 1:
        width = draft.sheet.width
        columns = tuple(sorted(chance.sample(range(width), chance.choice([1, 2, width]))))
        joining = chance.choice(Choice(columns).joinings() or [None])
        draft = replace(draft, choice=Choice(columns, chance.randrange(len(draft.sheet.rows[:3])), joining))
    preview = Preview(draft, taken=["Ben"])
    assert all(len(line.name) <= 30 for line in preview.lines)
    for part in "versions", "grid", "lines":
        render_to_string(f"clubs/parts/list_{part}.html", {"preview": preview, "choice": draft.choice})
    return "read"


def too_slow(*_):
    raise TooSlow


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.clubs.lists.fuzz", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=10_000)
    options = parser.parse_args()

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from games.clubs.lists import reading, workbook_process

    reading.read_workbook = workbook_process.sheets_in  # Here, so that the caps hold for it too.
    for name in "notes.xlsx", "notes.ods":  # Imports are no part of a case.
        read_and_answer((SAVED / name).read_bytes(), random.Random(0))
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    signal.signal(signal.SIGPROF, too_slow)

    endings, slowest = Counter(), (0, 0)
    for case in range(options.cases):
        chance = random.Random(f"{options.seed} {case}")
        brought = chance.choice([some_text, some_text, some_file, some_workbook])(chance)
        start = time.process_time()
        signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
        try:
            ending = read_and_answer(brought, chance)
            assert ending != "too_hard", "It ran out of memory."
        except BaseException as error:
            error.add_note(f"Seed {options.seed}, case {case}: {brought[:200]!r}")
            raise
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        endings[ending] += 1
        slowest = max(slowest, (time.process_time() - start, case))
    print(
        f"{options.cases} cases:", ", ".join(f"{ending} {count}" for ending, count in endings.most_common())
    )
    print(f"The slowest, case {slowest[1]}, took {slowest[0]:.2f} s of CPU.")
    print(f"Memory peaked at {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB.")


if __name__ == "__main__":
    main()
