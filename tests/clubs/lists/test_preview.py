"""Answering the preview's questions, and correcting its names."""

import pytest

from games.models import Club
from tests.clubs.lists.page import ListPage
from tests.lobby.steps import ODD_NAME

REGISTER = "First name\tLast name\tClass\nAni\tSar\t4A\nBen\tLee\t4A\nJo\tFox\t4B"


def test_each_joining_shows_what_it_makes_of_a_row(ani):
    page = ListPage.of(ani, "Ani\tSar\tCleo\tDay\nBen\tLee\t\t").choose([0, 1, 2, 3], first_row=0)
    assert (page.names, page.ticked("joining")) == ([], [])
    assert page.options("joining")["pairs"] == ["Ani Sar", "Cleo Day"]
    assert page.tick("joining", "pairs").enter().names == ["Ani Sar", "Ben Lee", "Cleo Day"]


def test_enter_in_a_name_makes_no_club_and_keeps_the_typing(ani):
    page = ListPage.of(ani, "Ani\nBen").correct("Ani", "Annie").enter()
    assert (page.names, Club.objects.count()) == (["Annie", "Ben"], 0)


def test_corrections_and_ticks_outlast_any_change_of_columns(ani):
    page = ListPage.of(ani, "Ani\tSar\tCleo\nBen\tLee\tDev\nJo\tFox\tEva").choose([0, 1], 0, "one_name")
    page = page.correct("Ani Sar", "Annie").tick("keep", 0, 2).choose([0])
    assert (page.names, "The list has “Ani”" in page.text) == (["Annie", "Jo"], True)
    page = page.choose([]).choose([0, 2], joining="lists")
    assert page.names == ["Annie", "Jo", "Cleo", "Dev", "Eva"]
    page = page.correct("Eva", "Evie").choose([0])
    assert page.names == ["Annie", "Jo"]
    assert page.choose([0, 2], joining="lists").names == ["Annie", "Jo", "Cleo", "Dev", "Evie"]


def test_a_correction_does_not_move_to_a_child_of_another_list(ani):
    page = ListPage.of(ani, "Tom\tAnn\nAmy\tBob").choose([0], first_row=0).correct("Tom", "Tommy")
    page = page.choose([0, 1], joining="lists").correct("Bob", "Bobby")
    assert page.choose([1]).names == ["Ann", "Bobby"]


def test_the_preview_offers_no_change_of_language_that_would_lose_it(ani):
    page = ListPage.of(ani, "Ani\nBen")
    assert (page.names, page.html.select("[name=language]")) == (["Ani", "Ben"], [])


def test_a_column_changed_but_not_yet_shown_makes_no_club(ani):
    page = ListPage.of(ani, REGISTER).tick("column", 0).press("Make the club")
    assert (page.names, "check the names again" in page.text) == (["Ani", "Ben", "Jo"], True)
    assert Club.objects.count() == 0


@pytest.mark.parametrize(("answer", "count"), [("yes", 3), ("no", 2)])
def test_a_line_in_doubt_waits_for_the_host(ani, answer, count):
    page = ListPage.of(ani, "Franz List\nAni\nBen").press("Make the club")
    assert (page.in_doubt, "whether “Franz List” is a player" in page.text) == (["Franz List"], True)
    page.tick("is_player0", answer).press("Make the club")
    assert Club.objects.get().players.count() == count


def test_a_page_whose_list_has_gone_stale_keeps_its_names(ani):
    page = ListPage.of(ani, REGISTER).correct("Jo Fox", "Joe")
    page.html.find(attrs={"name": "draft"})["value"] += "x"
    assert page.enter().names == ["Ani Sar", "Ben Lee", "Joe"]


def test_the_grid_shows_text_as_text(ani):
    page = ListPage.of(ani, f"{ODD_NAME}\t=1+1\nBen\t%(x)s").choose([0, 1], first_row=0)
    assert [cell.text for cell in page.html.select(".sheet tbody td")] == [ODD_NAME, "=1+1", "Ben", "%(x)s"]
    assert page.options("joining")["lists"] == [ODD_NAME, "=1+1"]


@pytest.mark.parametrize(
    ("code_page", "names"),
    [
        ("windows-1252", ["Zoë", "Hélène"]),
        ("windows-1250", ["Zoë", "Lukáč"]),
        ("windows-1251", ["Юля Ёлкина", "Яна"]),
        ("windows-1254", ["Çağla", "Işık"]),
        ("windows-1257", ["Jānis", "Rūta"]),
        ("windows-1253", ["Ελένη", "Νίκος"]),
        ("macintosh", ["Zoë", "José"]),
    ],
)
def test_a_file_that_is_not_unicode_is_asked_about_by_spellings_that_differ(ani, code_page, names):
    page = ListPage.of(ani, "\r\n".join(["Name;Class", *(f"{name};3B" for name in names)]).encode(code_page))
    assert (page.has_chosen_nothing, "doesn’t say which letters it means" in page.text) == (True, True)
    [right] = [one for one, shown in page.options("version").items() if set(shown) <= set(names)]
    assert page.tick("version", right).enter().names == names


def test_another_spelling_keeps_the_columns_and_the_corrections(ani):
    page = ListPage.of(ani, "Łukasz;4A\nOla;4B".encode("cp1250")).tick("version", "windows-1252").enter()
    page = page.choose([0], first_row=0).correct("Ola", "Aleksandra")
    assert page.names == ["£ukasz", "Aleksandra"]
    assert page.tick("version", "windows-1250").enter().names == ["Łukasz", "Aleksandra"]


def test_letters_that_the_spreadsheet_lost_are_pointed_out(ani):
    assert "letters were lost" in ListPage.of(ani, "Łukasz\nOla".encode("cp1252", "replace")).text


def test_a_file_does_not_silently_replace_typed_names(ani):
    page = ListPage.of(ani, b"Cleo\nDev", names="Ani\nBen")
    assert ("either the box or a file" in page.text, page.html.textarea.text.strip()) == (True, "Ani\nBen")


def test_previews_have_a_rate_that_loses_nothing(ani, settings):
    settings.TRASHED_RATE_LIMITS = True
    settings.ACCOUNT_RATE_LIMITS = settings.RATES | {"list_preview": "1/h/key", "list_file": "1/h/key"}
    page = ListPage.of(ani, REGISTER).correct("Jo Fox", "Joe").choose([0])
    assert (page.response.status_code, page.names) == (429, ["Ani Sar", "Ben Lee", "Joe"])
    pasted = ListPage.of(ani, "Ani\nBen")
    assert (pasted.response.status_code, pasted.html.textarea.text.strip()) == (429, "Ani\nBen")
    assert [ListPage.of(ani, b"Ani\nBen").response.status_code for _ in range(2)] == [200, 429]
    assert page.press("Make the club").response.status_code == 302
