import pytest

from tests.support.serve import Serve


@pytest.fixture
def new_site(request, tmp_path_factory):
    """`new_site("sqlite")` or `new_site("postgresql")` is an empty site that has not been started."""
    sites = []

    def make(database, **settings):
        if database == "postgresql":
            settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        sites.append(Serve(tmp_path_factory.mktemp("site"), TRASHED_RATE_LIMITS="off", **settings))
        return sites[-1]

    yield make
    for site in sites:
        site.stop()
