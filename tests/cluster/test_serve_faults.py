import sys

import pytest

from tests.faults.faults import serve_faults
from tests.faults.trial import SETTINGS, Trial

pytestmark = pytest.mark.cluster


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a process that is already running.")
def test_games_survive_faults_of_the_one_process(serve, smtp):
    site = serve(EMAIL_URL=smtp.url, **SETTINGS)
    wanted = {"kill serve for long", "freeze serve", "fill the disk"}
    trial = Trial(
        site, smtp, [fault for fault in serve_faults(site) if fault.name in wanted], tables=5, seed=1
    )
    trial.run()
    assert (len(trial.waiting), len(trial.timed), len(trial.refusal_seconds)) == (3, 1, 1)
