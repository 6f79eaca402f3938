import pytest

from tests.support.post import Post


@pytest.fixture
def post(db, smtp, clock):
    return Post(smtp, clock)
