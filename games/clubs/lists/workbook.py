"""Has a workbook read by a process of its own.

A few kilobytes can keep a spreadsheet library busy for hours. A process can be stopped, and slows no table.
"""

import subprocess
import sys
from pathlib import Path

from pydantic import TypeAdapter

from .sheet import Problem, Sheet, Unreadable

SECONDS_TO_READ = 10
ABOVE_THE_PACKAGE = Path(__file__).parents[3]
ANSWER: TypeAdapter[list[Sheet] | Problem] = TypeAdapter(list[Sheet] | Problem)


def read_workbook(saved: bytes) -> list[Sheet]:
    command = [sys.executable, "-m", f"{__package__}.workbook_process"]
    try:
        done = subprocess.run(
            command, input=saved, capture_output=True, cwd=ABOVE_THE_PACKAGE, timeout=SECONDS_TO_READ
        )
    except subprocess.TimeoutExpired as error:
        raise Unreadable(Problem.TOO_HARD) from error
    if done.returncode < 0:  # The system ended it, as it does for want of memory.
        raise Unreadable(Problem.TOO_HARD)
    done.check_returncode()
    answer = ANSWER.validate_json(done.stdout)
    if isinstance(answer, Problem):
        raise Unreadable(answer)
    return answer
