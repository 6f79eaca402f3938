from datetime import UTC, datetime

import pytest


@pytest.fixture
def clock(time_machine):
    """Time stands still at noon on a Monday until a test shifts it."""
    time_machine.move_to(datetime(2027, 1, 4, 12, tzinfo=UTC), tick=False)
    return time_machine
