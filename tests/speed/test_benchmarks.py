import subprocess
import sys

import pytest

from tests.support.environment import ROOT

pytestmark = pytest.mark.process


def run(*arguments):
    command = [sys.executable, "-m", "benchmarks", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("measures", "targets"),
    [
        ("moves marathon long-game many-games circle-page", 9),
        ("busy-tables deadlines idle-sockets", 7),
        pytest.param("fragments browser", 18, marks=pytest.mark.browser),
    ],
)
def test_a_tiny_run_reaches_a_verdict_on_every_target(measures, targets):
    done = run(*measures.split(), "--scale", "0.01")
    assert "Targets missed: " in done.stdout, done.stderr
    assert done.stdout.count(" at most ") == targets
    assert done.returncode == ("MISSED" in done.stdout)


def test_an_unknown_measure_is_named():
    done = run("move")
    assert done.returncode == 2
    assert "there is no measure move: choose from by-post," in done.stderr
