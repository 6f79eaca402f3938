"""`trashed verify`. No test here may touch a database."""

import json
from datetime import UTC, datetime
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.record import MAX_RECORD_BYTES, BadRecord
from games.engine.record_reader import parse_record, read_record
from games.engine.replay import replay, verify

SAMPLE = Path(__file__).parents[1] / "records" / "quick-3.json"
TEXT = SAMPLE.read_text().replace("Ani", "Zoë")
MOVES = json.loads(TEXT)["moves"]
WON = f"ok ({len(MOVES)} moves, won by seat 1)"


def run(*paths):
    output, status = StringIO(), 0
    try:
        call_command("verify", *map(str, paths), stdout=output)
    except SystemExit as stop:
        status = stop.code
    return status, output.getvalue().splitlines()


@pytest.fixture
def verdict(tmp_path):
    def of(content):
        path = tmp_path / "game.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        status, (line,) = run(path)
        said = line.removeprefix(f"{path}: ")
        assert status == (0 if said.startswith("ok") else 1)
        return said

    return of


def changed(**changes):
    """The sample, with `result__winner=0` setting record["result"]["winner"]."""
    record = json.loads(TEXT)
    for path, value in changes.items():
        *parents, last = (int(key) if key.isdigit() else key for key in path.split("__"))
        target = record
        for key in parents:
            target = target[key]
        target[last] = value
    return record


def stopped(ended_by, winner, *, moves=5, resigned=()):
    result = {"ended_by": ended_by, "winner": winner, "rounds_won": [0, 0, 0], "resigned": resigned}
    return changed(moves=MOVES[:moves], result=result)


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(code) for code in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        TEXT.replace("\n", "\r\n").encode("utf-16-le"),
        TEXT.replace("\n", "\r").encode(),
        changed(secret=changed()["secret"].upper(), commitment=changed()["commitment"].upper()),
        changed(site="x", rules__colour="red", seats__0__age=7, moves__0__note="!", result__why=None),
        changed(moves__0__by="timeout", moves__0__at="2027-01-02T18:00:00Z", moves__1__at="last week"),
        changed(result__resigned=[1]),
        changed(rules__wilds=4.0, moves__0__seat=0.0, result__winner=1.0),
    ],
    ids=lambda content: type(content).__name__,
)
def test_a_true_record_holds_however_it_was_saved(verdict, content):
    assert verdict(content) == WON


@pytest.mark.parametrize(
    ("record", "said"),
    [
        (stopped("forfeit", 2, resigned=[0, 1]), "ok (5 moves, won by seat 2 by forfeit)"),
        (stopped("forfeit", 0, moves=0), "ok (0 moves, won by seat 0 by forfeit)"),
        (stopped("abandoned", None, moves=1), "ok (1 move, no winner)"),
        (
            changed(
                seats=[{"name": "Ani", "cut": ""}],
                moves=[],
                result={"ended_by": "abandoned", "winner": None, "rounds_won": [0]},
            ),
            "ok (0 moves, no winner)",
        ),
    ],
)
def test_a_game_that_was_not_played_out_holds(verdict, record, said):
    assert verdict(record) == said


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (changed(secret="00" * 32), "the secret does not match the commitment"),
        (changed(seats__1__cut="other"), "fails: the cards allow only"),
        (changed(rules__wilds=5), 'move 10 (seat 1, "steal 0 10") fails'),
        (
            changed(moves__2__move="place 1"),
            'move 3 (seat 0, "place 1") fails: the cards allow only: place 10',
        ),
        (changed(moves__4__seat=2), 'move 5 (seat 2, "take") fails: it was the turn of seat 1'),
        (changed(moves__6__move="dance"), "move 7 is malformed"),
        (changed(moves=[*MOVES, MOVES[0]]), "the game was already won"),
        (changed(moves=MOVES[:-1]), "the moves stop before anyone has won"),
        (changed(result__winner=0), "a win for seat 1"),
        (changed(result__ended_by="forfeit"), "a win for seat 1"),
        (changed(result__rounds_won=[1, 1, 0]), "the moves give [0, 1, 0]"),
        (stopped("abandoned", 1), "an abandoned game has no winner"),
        (stopped("forfeit", 1, resigned=[1]), "cannot win by forfeit"),
        (stopped("forfeit", 3), "not at the table"),
        (changed(secret=None, result=None), "the game is unfinished"),
        (changed(secret=None), "the game is unfinished"),
        (changed(format="trashed-record/0"), "not a Trashed record"),
        (changed(rules__version="2"), "the rule version must be 1"),
        (changed(rules__wilds=4.5), "the rule wilds must be a whole number"),
        (changed(seats__0__name=None), '"name" of seat 0 is missing'),
        (changed(moves__0__seat=4), '"seat" of move 1 must be from 0 to 3'),
        (changed(result__ended_by="draw"), '"ended_by" must be one of win, forfeit, abandoned'),
        (stopped("abandoned", None) | {"seats": []}, "a game that was played has at least 2 seats"),
        (stopped("forfeit", None, moves=0) | {"seats": []}, "was played has at least 2 seats"),
        (changed(seats=changed()["seats"][:1] * 5), "2 to 4 seats, not 5"),
        (changed(format="trashed-record/2"), "newer than this program"),
        (changed(rules__version=2), "newer than this program"),
        (changed(rules={"version": 1}), '"rules" lacks rounds_to_win'),
        (changed(rules__rotate=0), "the rule rotate must be false or true"),
        (changed(result__winner=True), '"winner" must be a whole number'),
        (changed(seats__0__cut="a\nb"), "ASCII letters and digits"),
        (changed(seats=[]), "at least 2 seats"),
        (changed(moves=MOVES[:1] * 20_001), "too many moves"),
        ({"name": "something else"}, "not a Trashed record"),
        ([], "a record must be an object"),
        (b"", "the file is empty"),
        (TEXT[:500].encode(), "not valid JSON"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not valid JSON"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "a number that is too long"),
        (b" " * (MAX_RECORD_BYTES + 1), "at most 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_gets_one_line_with_the_cause(verdict, content, cause):
    assert cause in verdict(content)


def test_a_record_may_be_just_as_long_as_the_limits():
    assert read_record(TEXT.encode().ljust(MAX_RECORD_BYTES)) == read_record(TEXT.encode())
    assert len(parse_record(changed(moves=MOVES[:1] * 20_000)).moves) == 20_000


def test_who_moved_and_when_is_kept_where_it_can_be_read():
    record = changed(moves__0__by="bot", moves__0__at="2027-01-02T18:00:00Z", moves__1__by=7, moves__1__at=7)
    first, second, *_ = parse_record(record).moves
    assert (first.by, first.at) == ("bot", datetime(2027, 1, 2, 18, tzinfo=UTC))
    assert (second.by, second.at) == (None, None)


def test_an_unfinished_record_with_who_moved_and_when_is_written_as_it_was_read():
    record = changed(secret=None, result=None, moves__0__by="bot", moves__0__at="2027-01-02T18:00:00Z")
    assert parse_record(record).to_json() == record


def test_a_replay_needs_the_secret_but_not_the_result():
    assert list(replay(parse_record(changed(seats=[], moves=[], result=None)))) == []
    with pytest.raises(BadRecord, match="unfinished"):
        next(replay(parse_record(changed(secret=None))))


def test_each_file_gets_its_line_and_one_failure_fails_the_run(tmp_path):
    assert run(tmp_path / "no\nsuch.json", tmp_path, SAMPLE) == (
        1,
        [
            f"{tmp_path}/no\\nsuch.json: cannot be read: No such file or directory",
            f"{tmp_path}: cannot be read: Is a directory",
            f"{SAMPLE}: {WON}",
        ],
    )


CHECKED_FIELDS = [
    *("format", "rules", "rules__wilds", "rules__steal", "commitment", "secret", "seats", "seats__0"),
    *("seats__0__cut", "moves", "moves__0", "moves__0__seat", "moves__0__move"),
    *("result", "result__ended_by", "result__winner", "result__rounds_won"),
]
SCALARS = st.none() | st.booleans() | st.integers(min_value=9) | st.floats() | st.text(max_size=2)


@pytest.mark.slow
@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(
    st.sampled_from(CHECKED_FIELDS),
    SCALARS | st.lists(SCALARS, max_size=3) | st.dictionaries(st.text(max_size=2), SCALARS, max_size=2),
)
def test_nonsense_in_any_checked_field_is_refused_in_one_line(field, nonsense):
    with pytest.raises(BadRecord, match=r"\A[^\n]+\Z"):
        verify(parse_record(changed(**{field: nonsense})))
