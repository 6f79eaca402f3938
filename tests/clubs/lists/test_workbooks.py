"""Workbooks, and the limits of any list."""

import random
import string
import struct

import pytest

from games.clubs.lists import reading, workbook
from games.clubs.lists.sheet import Unreadable
from games.clubs.lists.workbook_process import sheets_in
from tests.clubs.lists.files import SAVED, ods, ods_row, parts_of, xlsx, xlsx_row, zipped
from tests.clubs.lists.page import ListPage

CLASS_4A = ["Անի Սարյան", "Zoë Müller", "Łukasz Nowak", "Mary Jane van der Berg"]


@pytest.mark.parametrize("name", ["school.xlsx", "school.ods"])
def test_a_workbook_asks_which_of_its_visible_sheets_and_each_keeps_its_corrections(ani, name):
    """It has a merged title, a formula, a comment, dates, a hidden sheet and an empty one."""
    page = ListPage.of(ani, (SAVED / name).read_bytes())
    assert (page.options("version"), page.has_chosen_nothing) == (
        {"0": ["Class 4A"], "1": ["Class 4B"]},
        True,
    )
    page = page.tick("version", 1).enter().correct("Ben", "Benny").tick("version", 0).enter()
    assert (page.names, "2016-03-14" in page.text, "allergy" in page.text) == (CLASS_4A, True, False)
    assert page.tick("version", 1).enter().names == ["Benny", "Cleo", "Cleo 2"]


def test_the_same_sheet_saved_as_unicode_text(ani):
    assert ListPage.of(ani, (SAVED / "school.csv").read_bytes()).names == CLASS_4A


@pytest.mark.parametrize(
    ("saved", "rows"),
    [
        (xlsx(xlsx_row(1, A="Ani") + xlsx_row(1_048_576, XFD="Ben")), [["Ani", ""], ["", "Ben"]]),
        (ods(ods_row("Ani", down=2) + ods_row("", down=10**12, across=10**9)), [["Ani"], ["Ani"]]),
        (ods(ods_row('Ani<text:s text:c="9999999999"/>Sar')), [["Ani Sar"]]),
    ],
    ids=["far corners", "empty repeats", "a run of spaces"],
)
def test_emptiness_takes_no_room(saved, rows):
    assert [sheet.rows for sheet in sheets_in(saved)] == [rows]


def test_a_sheet_that_is_too_big_leaves_the_others_to_choose(ani):
    parts = parts_of("school.ods")
    parts["content.xml"] = parts["content.xml"].replace(
        b"</table:table>", ods_row("x", down=301).encode() + b"</table:table>", 1
    )
    page = ListPage.of(ani, zipped(parts))
    assert ("over 300 rows" in page.text, page.has_chosen_nothing) == (True, True)
    assert page.tick("version", 1).enter().names == ["Ben", "Cleo", "Cleo 2"]


def understating_its_size():
    saved = bytearray(zipped(parts_of("notes.xlsx") | {"padding": bytes(11 * 2**20)}))
    struct.pack_into("<I", saved, saved.rindex(b"PK\1\2") + 24, 10)
    return bytes(saved)


def noise(lines):
    chance = random.Random(1)
    return "\n".join("".join(chance.choices(string.ascii_letters, k=190)) for _ in range(lines))


REFUSALS = {
    "a long line": (lambda: "a" * 16_000, "over 1000 letters"),
    "a wide row over short ones": (lambda: "a," * 8000 + "\nb" * 8000, "over 100 columns"),
    "many rows": (lambda: "Ani\n" * 301, "over 300 rows"),
    "many rows, not in Unicode": (lambda: b"Zo\xeb\n" * 301, "over 300 rows"),
    "much text": (lambda: b"Ani\n" * 20_000, "too much text"),
    "text that a page cannot carry": (lambda: noise(300), "too much text"),
    "repeated rows": (lambda: ods(ods_row("Ani", down=10**12)), "over 300 rows"),
    "repeated cells": (lambda: ods(ods_row("Ani", across=10**12)), "over 100 columns"),
    "a row beyond the last": (lambda: xlsx(xlsx_row(10**12, A="Ani")), "too many empty cells"),
    "a big part": (lambda: zipped(parts_of("notes.xlsx") | {"padding": bytes(10 * 2**20)}), "over 10 MB"),
    "a part that understates its size": (understating_its_size, "damaged"),
    "half a workbook": (lambda: (SAVED / "notes.xlsx").read_bytes()[:3000], "damaged"),
    "broken Unicode": (lambda: b"\xef\xbb\xbfZo\xeb", "damaged"),
    "xls": ((SAVED / "notes.xls").read_bytes, "such as .xls"),
    "a letter": (lambda: zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "isn’t an .xlsx"),
    "a picture": (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "isn’t an .xlsx"),
    "an empty file": (lambda: b"", "is empty"),
    "an empty sheet": (lambda: xlsx(""), "is empty"),
}


@pytest.mark.parametrize(("make", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_names_its_cause_and_keeps_the_form(ani, monkeypatch, make, cause):
    monkeypatch.setattr(reading, "read_workbook", sheets_in)  # The same reader, without starting a process.
    brought = make()
    page = ListPage.of(ani, brought, club_name="Owls")
    assert (page.response.status_code, cause in page.html.select_one("ul.errorlist").text) == (422, True)
    assert page.html.find(attrs={"name": "club_name"})["value"] == "Owls"
    assert page.html.textarea.text.strip() == (brought.strip() if isinstance(brought, str) else "")


def test_the_process_hands_back_its_refusal_and_is_stopped_when_it_is_slow(ani, monkeypatch):
    assert "is damaged" in ListPage.of(ani, b"PK\3\4").text
    monkeypatch.setattr(workbook, "SECONDS_TO_READ", 0)
    assert "too long to read" in ListPage.of(ani, (SAVED / "notes.xlsx").read_bytes()).text


@pytest.mark.parametrize(
    ("name", "part"), [("notes.ods", "content.xml"), ("notes.xlsx", "xl/sharedStrings.xml")]
)
def test_a_workbook_cannot_quote_a_file_of_the_sites(tmp_path, name, part):
    (tmp_path / "other").write_text("Cleo")
    parts, entity = parts_of(name), f'?><!DOCTYPE a [<!ENTITY e SYSTEM "{(tmp_path / "other").as_uri()}">]>'
    parts[part] = parts[part].replace(b"?>", entity.encode(), 1).replace(b">Ani<", b">&e;<")
    with pytest.raises(Unreadable, match="damaged"):
        sheets_in(zipped(parts))


def test_too_many_names_side_by_side_can_be_chosen_again(ani):
    page = ListPage.of(ani, "Ani\tBen\n" * 151).choose([0, 1], 0, "lists")
    assert ("over 300 rows or names" in page.text, page.names) == (True, [])
    assert len(page.choose([0]).names) == 151
