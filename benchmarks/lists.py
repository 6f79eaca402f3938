"""What a class list costs, from an ordinary one to the worst that the limits let through."""

import random
import string
import time
from statistics import median

import httpx

from games.clubs.lists.workbook import SECONDS_TO_READ
from tests.clubs.lists.files import SAVED, XLSX_SHEET, parts_of, zipped
from tests.clubs.steps import CHOICES

from .clients import CSRF_SECRET, browser_headers
from .measuring import Figure
from .site import new_players, running_site


def class_lists(scale):
    lists = {
        "One line of 16,000 letters": ("a" * 16_000, 422, 0.1),
        "A wide row over 8,000 short ones": ("a," * 8000 + "\nb" * 8000, 422, 0.1),
        "A register of 100 rows and 40 columns": (_register(100, 40, letters=10), 200, 0.5),
        "The most cells: 299 rows and 100 columns": (_register(298, 100, letters=1), 200, 1),
        "An .xlsx file": ((SAVED / "school.xlsx").read_bytes(), 200, 2),
        "An .ods file": ((SAVED / "school.ods").read_bytes(), 200, 2),
    }
    with running_site() as site:
        [host] = new_players("Ani")
        headers = browser_headers(host) | {"X-CSRFToken": CSRF_SECRET}
        with httpx.Client(base_url=site.url, headers=headers, trust_env=False, timeout=60) as client:

            def seconds_for(saved, status):
                start = time.perf_counter()
                answer = client.post("/clubs/new/", data=CHOICES, files={"file": ("list", saved)})
                assert answer.status_code == status, answer.text
                return time.perf_counter() - start

            seconds_for("Ani\nBen", 200)
            before = site.megabytes()
            for name, (saved, status, most) in lists.items():
                times = [seconds_for(saved, status) for _ in range(max(round(3 * scale), 1))]
                yield Figure(name, round(median(times), 3), "s", most)
            yield Figure("Memory that these added to the server", round(site.megabytes() - before), "MB", 30)
            slow = seconds_for(_endless_workbook(), 422)
            yield Figure("A workbook made to be slow is refused", round(slow, 1), "s", SECONDS_TO_READ + 1)


def _register(rows, columns, *, letters):
    chance = random.Random(1)
    words = ["".join(chance.choices(string.ascii_lowercase, k=letters)) for _ in range(200)]
    heading = ["Name", *map(str, range(1, columns))]
    return "\n".join(map(",".join, [heading, *(chance.choices(words, k=columns) for _ in range(rows))]))


def _endless_workbook():
    """Thousands of sheets share one long part, which does not state its size."""
    parts = parts_of("notes.xlsx")
    book, sheet = parts["xl/workbook.xml"], parts[XLSX_SHEET]
    entry = book[book.index(b"<sheet ") : book.index(b"</sheets>")]
    parts["xl/workbook.xml"] = book.replace(entry, entry * 5000)
    parts[XLSX_SHEET] = sheet[: sheet.index(b"<sheetPr")] + b"<sheetData>" + b"<row/>" * 500_000
    parts[XLSX_SHEET] += b"</sheetData></worksheet>"
    return zipped(parts)
