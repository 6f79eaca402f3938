"""What is read without a question, and what is asked."""

import pytest

from games.clubs.lists.choice import Choice
from games.clubs.lists.reading import draft_of_text

TWO = ["Ani Sar", "Ben Lee"]
REGISTER = "No,First name,Last name,Born\n1,Ani,Sar,14.03.2016\n2,Ben,Lee,02.11.2015\n"


def names(pasted, kept=True):
    return [line.name for line in draft_of_text(pasted).lines() if line.is_kept is kept]


@pytest.mark.parametrize(
    ("pasted", "right"),
    [
        ("\ufeffAni\r\n  Ben \rCleo\n\n", ["Ani", "Ben", "Cleo"]),
        ("Ani\n\nBen\n\nCleo", ["Ani", "Ben", "Cleo"]),
        ("Full name\n\nAni Sar\nBen Lee", TWO),
        ("Ani Sar 14.03.2016\nBen Lee <ben@example.com>", TWO),
        ("1. Ani\n2) Ben\n- Cleo\n• Dev\ne) Eva", ["Ani", "Ben", "Cleo", "Dev", "Eva"]),
        ("1. **Ani**\n**Ben**", ["Ani", "Ben"]),
        ("1.\tAni\n2.\tBen\n3.\t", ["Ani", "Ben"]),
        ("1\u2024 Անի\n2\u2024Արամ", ["Անի", "Արամ"]),
        ("Ani, Ben and Cleo", ["Ani", "Ben", "Cleo"]),
        ("Ani, Sandy, and Cleo", ["Ani", "Sandy", "Cleo"]),
        ("Аня, Боря и Вера", ["Аня", "Боря", "Вера"]),
        ("Ani\tBen\tCleo", ["Ani", "Ben", "Cleo"]),
        ("Player 1\nPlayer 2", ["Player 1", "Player 2"]),
        ("Ani Sar\nJo Child\nBen Last", ["Ani Sar", "Jo Child", "Ben Last"]),
        ('"Zoë ""Z"" B"\n"Two\nlines"\n""', ['Zoë "Z" B', "Two lines"]),
        ('"Annie" Lee\n"Ben\nCleo', ['"Annie" Lee', '"Ben', "Cleo"]),
        ("=1+1\n%(x)s\n<b>Zoë</b> & Co", ["=1+1", "%(x)s", "<b>Zoë</b> & Co"]),
        ("Ani Sar (age 7)\nBen Lee - nut allergy\nAlex (Sasha) Fox", [*TWO, "Alex (Sasha) Fox"]),
        ("Name\tClass\nAni Sar\t3B\nBen Lee\t3B", TWO),
        ("Name;Class\nSar, Ani;3B\nLee, Ben;3B", ["Sar Ani", "Lee Ben"]),
        ("Name      House\nAni Sar   Owls\nBen Lee   Owls", TWO),
        ("Pupil's name,Notes\nAni Sar,\nBen Lee,\nPupil's name,Notes\nJo,\nAl,", [*TWO, "Jo", "Al"]),
        ("Ազգանուն\tԱնուն\nՍարյան\tԱնի\nԼալայան\tԲեն", ["Անի Սարյան", "Բեն Լալայան"]),
        ("Surname,Name\nSar,Ani (Annie)\nLee,Ben", TWO),
        ("```csv\nName,Born\nAni Sar,2016\nBen Lee,2015\n```", TWO),
        ("| Name | Born |\n|---|---|\n| Ani Sar | 2016 |\n| Ben Lee | 2015 |", TWO),
        ("sep=;\n" + REGISTER.replace(",", ";"), TWO),
        ("Our school\nPrinted on 1 May\n\n" + REGISTER, TWO),
        (REGISTER + ",,,\nTotal,,,2\n", TWO),
    ],
)
def test_a_plain_list_or_a_certain_heading_needs_no_question(pasted, right):
    assert (names(pasted), names(pasted, None)) == (right, [])


@pytest.mark.parametrize(
    "pasted",
    [
        "Ani\tasthma\nBen\t\nCleo\tnut allergy",
        "Ani    Nut allergy\nBen    Asthma",
        "Ani, Ben\nCleo, Dev",
        "Last name,First name,Address",
        "Ani\nLee, Jo\nBen",
        "Cleo\tChild\nAni\tSar\nBen\tLee",
        "Ani\tStudent\nBen\tStudent\nTom\tTeacher",
        "Tom\tTeacher\nAni\tStudent\nBen\tHelper\nEva\tHelper",
        "Name,\nSargsyan, Ani\nTaylor, Ben",
        "Name,Class\nSargsyan, Ani,4A\nTaylor, Ben,4B",
        "Name\tClass\nAni\t4A\tCleo\t4B\nBen\t4A\tDev\t4B",
        "Name\tClass\tBoys\tClass\nAni\t4A\tDev\t4B\nEva\t4A\tBen\t4B",
        "Name,Child's name\nMary Sar,Ani\nTom Lee,Ben",
        "Name,Email,Who is coming?\nMary Sar,mary@example.org,Ani\nTom Lee,tom@example.org,Ben",
        "First name,Last name,Attendee\nMary,Sar,Ani\nTom,Lee,Ben",
        "Անուն,Երեխա\nՄարի,Անի\nԹոմ,Բեն",
        "Name;Rufname;Klasse\nSar;Ani;4A\nLee;Ben;4A",
        "Name,Partner\nAni,Ben\nCleo,Dev\nEva,",
        "Name (parent),Age\nMary Sar,7\nTom Lee,8",
        "Name,Surname\nAni Sar,Sar\nBen Lee,Lee",
        "Surname,Cognomen\nSar,Ani\nLee,Ben",
        "Student,Called\nS1023,Ani\nS1024,Ben",
        "Name,Class\nAni,4A\nBen,4A\nClass,Name\n4B,Cleo",
    ],
)
def test_nothing_is_chosen_where_a_list_reads_two_ways(pasted):
    draft = draft_of_text(pasted)
    assert (draft.choice, draft.lines()) == (Choice(), [])


@pytest.mark.parametrize(
    ("pasted", "doubted"),
    [
        ("Card club\nAni Sar\nBen Lee", ["Card club"]),
        ("Owls\n\nAni Sar\nBen Lee", ["Owls"]),
        ("Owls\nName\nAni Sar\nBen Lee", ["Owls"]),
        ("Ani Sar\nChild\nBen Lee", ["Child"]),
        ("Ani Sar\nBen Lee\nHelper: Tom", ["Helper: Tom"]),
        ("Mrs Hall\nAni Sar\nBen Lee\nAbsent", ["Mrs Hall", "Absent"]),
        ("Name,Quiz\nAni Sar,80\nBen Lee,70\nAverage,75", ["Average"]),
        ("Name,Born,Quiz\nAni Sar,2016,80\nBen Lee,2015,70\nPrinted today", ["Printed today"]),
        ("Surname,Name\nSar,Ani\nLee,Ben\nMedian,", ["Median"]),
    ],
)
def test_a_line_that_may_be_no_player_is_asked_about(pasted, doubted):
    assert (names(pasted), names(pasted, None)) == (TWO, doubted)
