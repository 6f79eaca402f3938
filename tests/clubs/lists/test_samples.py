"""Each sample, however it was saved, gives the right names or a question that leads to them."""

import csv
import io

import pytest

from games.clubs.lists import reading
from games.clubs.lists.workbook_process import sheets_in
from tests.clubs.lists.files import CODE_PAGES, RIGHT_NAMES, SAMPLES, SAVED, text_of
from tests.clubs.lists.page import ListPage

# The columns, the first player and the joining that the host taps. The other samples need no tap.
ANSWERS = {
    "grade-sheet.csv": ([0, 1], "Lee", "last_name_first"),
    "notes.txt": ([0], "Ani", None),
    "surname-child.txt": ([0, 1], "Ani", "one_name"),
    "surname-first.txt": ([0, 1], "Sargsyan", "last_name_first"),
    "two-blocks.txt": ([0, 2], "Ani", "lists"),
}


def saved_again(sample, *, above=(), encoding="utf-8", **dialect):
    rows = csv.reader(text_of(sample).splitlines(), delimiter="," if sample.endswith(".csv") else "\t")
    saved = io.StringIO()
    csv.writer(saved, **dialect).writerows([*above, *rows])
    return saved.getvalue().encode(encoding)


FORMS = {
    "as it is": lambda sample: (SAMPLES / sample).read_bytes(),
    "pasted": text_of,
    "CSV UTF-8": lambda sample: saved_again(sample, encoding="utf-8-sig"),
    "semicolons": lambda sample: saved_again(sample, delimiter=";", quoting=csv.QUOTE_ALL),
    "Unicode text": lambda sample: saved_again(sample, delimiter="\t", encoding="utf-16"),
    "an old Mac's lines": lambda sample: saved_again(sample, lineterminator="\r"),
    "under a title": lambda sample: saved_again(sample, above=[["Hill Road"], []]),
    "xlsx": lambda sample: (SAVED / sample).with_suffix(".xlsx").read_bytes(),
    "ods": lambda sample: (SAVED / sample).with_suffix(".ods").read_bytes(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("sample", RIGHT_NAMES)
def test_a_sample_is_read_rightly_or_asked_about(ani, monkeypatch, sample, form):
    monkeypatch.setattr(reading, "read_workbook", sheets_in)  # The same reader, without starting a process.
    page = ListPage.of(ani, FORMS[form](sample))
    if sample in CODE_PAGES and form == "as it is":
        assert page.has_chosen_nothing
        [right] = [one for one, shown in page.options("version").items() if shown[0] in RIGHT_NAMES[sample]]
        page = page.tick("version", right).enter()
    if sample in ANSWERS:
        columns, first, joining = ANSWERS[sample]
        row = [row.td.text for row in page.html.select(".sheet tbody tr")].index(first)
        assert page.names == page.ticked("first_row") == []
        assert page.ticked("column") in ([], list(map(str, columns)))
        assert page.ticked("joining") in ([], [joining])
        page = page.choose(columns, row, joining)
    assert page.names == RIGHT_NAMES[sample]
