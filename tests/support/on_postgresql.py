"""Runs pytest on a throwaway PostgreSQL, for scripts/test. With --if-installed, having none is no failure."""

import os
import subprocess
import sys

from tests.support.services import Postgres, missing_programs

# A later -m among the options replaces this one.
CHOSEN = "database and not browser and not cluster and not process"
# The rules of time and the translations are the same here. Naming a file still runs it.
LEFT_OUT = ["--ignore=tests/year", "--ignore=tests/languages"]

if __name__ == "__main__":
    options = [option for option in sys.argv[1:] if option != "--if-installed"]
    if lacking := missing_programs(Postgres):
        print(f"The tests did not run on PostgreSQL. {lacking}")
        sys.exit(0 if "--if-installed" in sys.argv else 1)
    with Postgres() as server:
        os.environ["TEST_DATABASE_URL"] = server.new_database()
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", "-m", CHOSEN, *LEFT_OUT, *options]))
