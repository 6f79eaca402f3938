"""Runs pytest on a throwaway PostgreSQL: python -m tests.support.on_postgresql [pytest options]"""

import os
import subprocess
import sys

from tests.support.services import Postgres, missing_programs

if __name__ == "__main__":
    if lacking := missing_programs(Postgres):
        sys.exit(lacking)
    with Postgres() as server:
        os.environ["TEST_DATABASE_URL"] = server.new_database()
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]]))
