import re
import subprocess
import sys

import pytest

from tests.support.environment import ROOT


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a process's memory.")
def test_a_short_fuzz_finds_no_crash_and_no_slow_input():
    command = [sys.executable, "-m", "tests.clubs.lists.fuzz", "--cases", "150"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert int(re.search(r"read (\d+)", done.stdout)[1]) > 50
