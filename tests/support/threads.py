from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from games.errors import Refused


def at_once(*calls):
    """Run calls together, each on its own connection. Gives each one's result, or its refusal."""
    gate = Barrier(len(calls))

    def run(call):
        try:
            gate.wait()
            return call()
        except Refused as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
