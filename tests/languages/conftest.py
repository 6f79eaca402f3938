import pytest

from tests.support.games import make_member


@pytest.fixture
def family(db):
    """Four members who read Armenian."""
    names = ["Անի", "Արամ", "Լիլիթ", "Դավիթ"]
    return [make_member(name, f"{index}@example.com", language="hy") for index, name in enumerate(names)]
