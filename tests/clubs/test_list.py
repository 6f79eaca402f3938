"""From a list of names, through its preview, to a club."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.guests import create_guest
from accounts.models import User
from games.clubs.views.roster import Roster
from games.models import Club, Game
from tests.clubs.steps import CHOICES, new_club
from tests.lobby.steps import ODD_NAME, ODD_NAME_AS_HTML, browser

TWO = ["Ani Sar", "Ben Lee"]
REGISTER = "No,First name,Last name,Born\n1,Ani,Sar,14.03.2016\n2,Ben,Lee,02.11.2015\n"


def preview(client, names="", **fields):
    return client.post("/clubs/new/", CHOICES | {"names": names} | fields)


def kept(response):
    return [line.name for line in response.context["lines"] if line.is_kept]


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("\ufeffAni\r\n\r\n  Ben \rCleo\n", ["Ani", "Ben", "Cleo"]),
        ("Name\tClass\nAni Sar\t3B\nBen Lee\t3B", TWO),
        ("Full name\nAni Sar\nBen Lee", TWO),
        ("Class 3B, autumn term\n\nAni Sar\nBen Lee", TWO),
        ("Card club\nAni Sar\nBen Lee", TWO),
        ("Ani Sar\t14.03.2016\nBen Lee\t02.11.2015", TWO),
        ("Ani Sar 14.03.2016\nBen Lee <ben@example.com>", TWO),
        ("Аня;anya@example.com\nБоря;borya@example.com", ["Аня", "Боря"]),
        ("1. Ani\n2) Ben\n- Cleo\n• Dev", ["Ani", "Ben", "Cleo", "Dev"]),
        ("1\tAni\n2\tBen\n3\t", ["Ani", "Ben"]),
        ("Ani, Ben, Cleo", ["Ani", "Ben", "Cleo"]),
        ("Ani, Ben, Cleo\nDev, Eva", ["Ani", "Ben", "Cleo", "Dev", "Eva"]),
        ("Ani, Ben and Cleo", ["Ani", "Ben", "Cleo"]),
        ("Ani, Sandy, and Cleo", ["Ani", "Sandy", "Cleo"]),
        ("Аня, Боря и Вера", ["Аня", "Боря", "Вера"]),
        ("1\u2024 Անի\n2\u2024Արամ", ["Անի", "Արամ"]),
        ("a) Ani\nb) Ben", ["Ani", "Ben"]),
        ("Ani\tasthma\nBen\t\nCleo\tnut allergy", ["Ani", "Ben", "Cleo"]),
        ("ani\tsar\nben\tlee", ["ani sar", "ben lee"]),
        ("Ani\tBen\tCleo", ["Ani", "Ben", "Cleo"]),
        ("Sar, Ani\nLee, Ben", ["Sar Ani", "Lee Ben"]),
        ("Surname;First name;Parent's name\nSar;Ani;Mary Sar\nLee;Ben;Tom Lee", TWO),
        ("Ազգանուն\tԱնուն\nՍարյան\tԱնի\nԼալայան\tԲեն", ["Անի Սարյան", "Բեն Լալայան"]),
        ("Ani\nLee, Jo\nBen", ["Ani", "Lee Jo", "Ben"]),
        ("Player 1\nPlayer 2", ["Player 1", "Player 2"]),
        ("Ani Sar\nJo Child\nBen Last", ["Ani Sar", "Jo Child", "Ben Last"]),
        ('"Smith, Jo"\t\n"Zoë ""Z"" B"\n"Two\nlines"\n""', ["Smith, Jo", 'Zoë "Z" B', "Two lines"]),
        ('"Annie" Lee\n"Ben\nCleo', ['"Annie" Lee', '"Ben', "Cleo"]),
        ("1\tAni\tLee\tani@example.com\n2\tBen\t\t\n\t\t", ["Ani Lee", "Ben"]),
        ("=1+1\nBen", ["=1+1", "Ben"]),
        (REGISTER, TWO),
        ("```csv\nName,Born\nAni Sar,2016\nBen Lee,2015\n```", TWO),
        (REGISTER.replace(",", ";"), TWO),
        ("sep=;\n" + REGISTER.replace(",", ";"), TWO),
        ("Our school\nPrinted on 1 May\n\n" + REGISTER, TWO),
        (REGISTER + ",,,\nTotal,,,2\n", TWO),
    ],
)
def test_names_are_read_as_people_paste_them(pasted, names):
    assert [row.text for row in Roster(pasted).rows() if not row.left_out] == names


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8-sig", ["Անի Սարյան", "Zoë Müller"]),
        ("utf-16", ["Անի Սարյան", "Zoë Müller"]),
        ("cp1252", ["José García", "Zoë Müller"]),
        ("cp1251", ["Аня Иванова", "Боря Петров"]),
        ("cp1251", ["Юля Ёлкина", "Яна", "Оля", "Катя Иванова", "Маша Сидорова", "Вера"]),
    ],
)
def test_a_file_is_read_as_spreadsheets_save_it(ani, encoding, names):
    saved = "\r\n".join(["Name;Class", *(f"{name};3B" for name in names)]).encode(encoding)
    assert kept(preview(browser(ani), file=SimpleUploadedFile("class.csv", saved))) == names


@pytest.mark.parametrize(
    ("saved", "warns"),
    [("Zoë\nJosé".encode("cp1252"), True), ("Zoë\nJosé".encode(), False), (b"Ani\nBen", False)],
)
def test_the_preview_says_when_a_files_letters_are_a_guess(ani, saved, warns):
    answer = preview(browser(ani), file=SimpleUploadedFile("class.csv", saved))
    assert ("some letters may be wrong" in answer.text) == warns


def test_a_remark_after_a_name_stays_off_the_card(ani):
    answer = preview(browser(ani), "Ani Sar (age 7)\nBen Lee - nut allergy\nAnne-Marie\nAlex (Sasha) Fox")
    assert kept(answer) == [*TWO, "Anne-Marie", "Alex (Sasha) Fox"]
    assert answer.text.count("Shortened from") == 2


def test_a_workbook_is_refused_with_the_cure(ani):
    answer = preview(browser(ani), file=SimpleUploadedFile("class.xlsx", b"PK\3\4\0\0\x08\0\xff\x81" * 20))
    assert (answer.status_code, "Save it as “CSV UTF-8”" in answer.text) == (422, True)


def test_the_preview_shows_every_long_or_repeated_name_and_stores_nothing(ani):
    long = ["Maximiliana Josephine Featherstonehaugh", "Bartholomew Alexander Montgomery Smith"]
    answer = preview(browser(ani), "\n".join([*long, "Mia", "mia"]))
    assert kept(answer) == ["Maximiliana Josephine F.", "Bartholomew Alexander M. S.", "Mia", "mia 2"]
    assert all(f"Shortened from “{name}”" in answer.text for name in long)
    assert (User.objects.count(), Club.objects.count()) == (1, 0)


def test_the_host_picks_the_columns_and_is_asked_about_a_list_that_reads_two_ways(ani):
    host = browser(ani)
    assert kept(preview(host, REGISTER, layout="rows", column=[1])) == ["Ani", "Ben"]
    assert "Please check" not in preview(host, REGISTER).text
    assert "Please check" in preview(host, "Ani, Ben\nCleo, Dev").text
    assert kept(preview(host, "Ani, Ben\nCleo, Dev", layout="cells")) == ["Ani", "Ben", "Cleo", "Dev"]


def test_the_club_is_made_of_the_corrected_rows_and_has_cards_before_any_deal(ani):
    host, rows = browser(ani), {"player": ["Name", ODD_NAME, "Ben", " "], "keep": [1, 2, 3]}
    cards = host.post("/clubs/new/", CHOICES | rows | {"step": "make", "club_name": "Owls"}, follow=True).text
    club = Club.objects.get()
    assert (club.name, {player.name for player in club.players.all()}) == ("Owls", {ODD_NAME, "Ben"})
    assert (f"<h2><bdi>{ODD_NAME_AS_HTML}</bdi></h2>" in cards, Game.objects.count()) == (True, 0)


@pytest.mark.parametrize(("url", "warns"), [("http://127.0.0.1:8000", True), ("http://192.168.1.5", False)])
def test_cards_that_no_other_device_could_open_say_so(ani, settings, url, warns):
    settings.SITE_URL = url
    cards = browser(ani).get(f"/clubs/{new_club(ani).id}/cards/").text
    assert ("work only on this computer" in cards) == warns


def test_a_refused_preview_keeps_its_corrections(ani):
    answer = browser(ani).post("/clubs/new/", CHOICES | {"step": "make", "player": ["Al", "Bo"], "keep": [1]})
    assert (answer.status_code, "this list has 1" in answer.text, kept(answer)) == (422, True, ["Bo"])


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        (["Mia"], "this list has 1"),
        (["Mia"] * 101, "room for 100"),
        (["Mia", "y" * 31], "y”: That name is too"),
    ],
)
def test_a_wrong_list_says_why_and_is_kept(ani, names, reason):
    rows = {"step": "make", "player": names, "keep": range(len(names))}
    response = browser(ani).post("/clubs/new/", CHOICES | rows)
    assert (response.status_code, reason in response.text, kept(response)) == (422, True, names)
    assert User.objects.count() == 1


def test_a_list_without_names_asks_for_them(ani):
    response = preview(browser(ani), " ")
    assert (response.status_code, "type or paste" in response.text) == (422, True)


def test_a_guest_signs_up_before_making_a_club(db):
    assert preview(browser(create_guest("Mia")), "A\nB").url.startswith("/accounts/signup/")
