"""Runs pytest on a throwaway PostgreSQL, for scripts/test. With --if-installed, having none is no failure."""

import os
import subprocess
import sys

from tests.support.services import Postgres, missing_programs

# A later -m among the options replaces this one.
CHOSEN = "database and not browser and not cluster and not process"
# Long walks whose subject is the same here, and whose queries other tests make. Naming a file still runs it.
LEFT_OUT = [
    "tests/year",
    "tests/languages",
    "tests/fairness/test_hidden_cards.py",
    "tests/lobby/test_coming_back.py",
    "tests/pages/test_marked_names.py",
    "tests/routes/test_every_route.py",
]

if __name__ == "__main__":
    options = [option for option in sys.argv[1:] if option != "--if-installed"]
    if lacking := missing_programs(Postgres):
        print(f"The tests did not run on PostgreSQL. {lacking}")
        sys.exit(0 if "--if-installed" in sys.argv else 1)
    with Postgres() as server:
        os.environ["TEST_DATABASE_URL"] = server.new_database()
        ignored = [f"--ignore={path}" for path in LEFT_OUT]
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", "-m", CHOSEN, *ignored, *options]))
