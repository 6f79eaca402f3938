import pytest

from tests.languages.catalogues import codes
from tests.support.games import make_member


@pytest.fixture(params=codes())
def language(request):
    return request.param


@pytest.fixture
def family(db, language):
    """Four members who read the language. Their names have no Latin letters, so none passes for English."""
    names = ["Անի", "Արամ", "Լիլիթ", "Դավիթ"]
    return [make_member(name, f"{index}@example.com", language=language) for index, name in enumerate(names)]
