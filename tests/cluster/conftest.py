import pytest

from tests.faults.trial import SETTINGS
from tests.support.cluster import SERVICES, running_cluster
from tests.support.services import missing_programs


@pytest.fixture(scope="module")
def cluster():
    if lacking := missing_programs(*SERVICES):
        pytest.skip(lacking)
    with running_cluster(beats=2, **SETTINGS) as running:
        yield running
        for part in running.parts:
            print(part.log.name, part.output)
