"""The real settings, cut off from any real site that this shell is set up for."""

import atexit
import os
import shutil
import tempfile

from tests.support.environment import NO_RESOLVER, SITE_VARIABLES

for _name in SITE_VARIABLES:
    os.environ.pop(_name, None)
os.environ["TRASHED_RESOLVER"] = NO_RESOLVER
os.environ["TRASHED_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="trashed-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.mkdir(f"{_folder}/static")  # noqa: PTH102

from trashed_site.environment import parse_database_url  # noqa: E402
from trashed_site.settings import *  # noqa: E402, F403
from trashed_site.settings import BASE_DIR, DATABASES  # noqa: E402
from trashed_site.translations import compile_stale  # noqa: E402

compile_stale(BASE_DIR / "locale")

if _url := os.environ.get("TEST_DATABASE_URL"):
    DATABASES["default"] = parse_database_url(_url)
else:
    # A file, as threads share it; but tests need not wait for the disk.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"] |= {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF",
        "timeout": 30,
    }
# A connection that a server thread kept would stop the test database from being dropped.
DATABASES["default"]["CONN_MAX_AGE"] = 0

MAIL_IS_PRINTED = TRASHED_ADDRESS_CHECK = WATCH_MACHINE_CLOCK = False
CELERY_TASK_ALWAYS_EAGER = CELERY_TASK_EAGER_PROPAGATES = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
