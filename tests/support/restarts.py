"""For tests of Set-up in this process. Those in tests/site/test_restarts.py see the real restart."""

import pytest

from trashed_site import environment
from trashed_site.admin.setup.saving import next_settings
from trashed_site.server import restart


@pytest.fixture
def changeable_settings(settings, monkeypatch, tmp_path, tmp_path_factory):
    """As under `serve`, with a data folder of the test's own. Gives the path of its settings.env.

    `restart.request()` puts in force, at once, each setting that a start would work out differently.
    """
    home = tmp_path_factory.mktemp("home")  # Set-up reads and writes a start-up file there.
    for name, folder in {"HOME": "", "XDG_CONFIG_HOME": ".config", "APPDATA": "AppData"}.items():
        monkeypatch.setenv(name, str(home / folder))
    monkeypatch.setattr("sys.argv", ["manage.py", "serve"])
    monkeypatch.setenv(environment.LISTENING_AT, "")
    monkeypatch.setenv("SECRET_KEY", settings.SECRET_KEY)
    last = vars(next_settings())

    def start_again(after_seconds=0):
        nonlocal last
        fresh = vars(next_settings())
        for name in filter(str.isupper, fresh.keys() - {"DATABASES", "STATIC_ROOT"}):
            # The tests' own settings replace these two.
            if fresh[name] != last[name] or name in ("MAIL_IS_PRINTED", "EMAIL_BACKEND"):
                setattr(settings, name, fresh[name])
        last = fresh

    monkeypatch.setattr(restart, "request", start_again)
    monkeypatch.setenv("TRASHED_DATA_DIR", str(tmp_path))
    monkeypatch.setenv(environment.SERVING, "here")
    start_again()
    return tmp_path / "settings.env"
