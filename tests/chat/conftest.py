import shutil

import pytest

from tests.support.chat import Discord, Ntfy, Telegram


@pytest.fixture
def telegram(db, clock, settings):
    with Telegram() as stand_in:
        settings.TRASHED_TELEGRAM_URL = stand_in.url
        settings.TRASHED_TELEGRAM_TOKEN = stand_in.token
        yield stand_in


@pytest.fixture
def discord(db, clock, settings):
    with Discord() as stand_in:
        settings.TRASHED_CHAT_HOSTS = [*settings.TRASHED_CHAT_HOSTS, stand_in.host]
        yield stand_in


@pytest.fixture
def ntfy(db, clock, settings, request):
    """A test may give it lines of configuration as its parameter."""
    if not shutil.which("ntfy"):
        pytest.skip("Install the ntfy server (conda-forge has it) to run this.")
    with Ntfy(*getattr(request, "param", [])) as server:
        settings.TRASHED_CHAT_HOSTS = [*settings.TRASHED_CHAT_HOSTS, server.host]
        yield server


@pytest.fixture(autouse=True)
def _no_secret_in_the_log(caplog):
    yield
    assert not any("plum" in record.getMessage() for record in caplog.get_records("call"))
