import time
from itertools import islice
from statistics import quantiles
from typing import NamedTuple

WARM_UP, BLOCK = 20, 50


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    most: float | None = None  # The target.
    detail: str = ""

    @property
    def holds(self):
        return self.most is None or self.value <= self.most

    def __str__(self):
        verdict = "" if self.most is None else f"{'ok' if self.holds else 'MISSED':6} at most {self.most:g}"
        return f"{self.name:58} {self.value:8.4g} {self.unit:5} {verdict:19} {self.detail}".rstrip()


def ratio(name, seconds, baseline, most=None):
    detail = f"{seconds * 1000:.2f} ms against {baseline * 1000:.2f} ms"
    return Figure(name, round(seconds / baseline, 2), "times", most, detail)


def cpu_per_step(steps, *runs):
    """The server's CPU seconds for one step of each (site, client).

    They take turns in short blocks, so that a machine whose speed drifts treats them alike.
    """
    for _, client in runs:
        take(client, WARM_UP)
    spent, blocks = [0.0] * len(runs), max(steps // BLOCK, 1)
    for _ in range(blocks):
        for index, (site, client) in enumerate(runs):
            before = site.cpu_seconds()
            take(client, BLOCK)
            spent[index] += site.cpu_seconds() - before
    for _, client in runs:
        client.close()
    return [seconds / (blocks * BLOCK) for seconds in spent]


def take(client, steps):
    assert len(list(islice(client, steps))) == steps, "The games ran out."


def in_turn(clients, steps_each=None):
    for client in clients:
        yield from islice(client, steps_each)
        client.close()


def waits(client, *, until, pause=0):
    """How long each step took, in seconds."""
    taken = []
    while len(taken) < 2 or not until():
        started = time.perf_counter()
        next(client)
        taken.append(time.perf_counter() - started)
        time.sleep(pause)
    return taken


def percentile(values, nth):
    return quantiles(values, n=100, method="inclusive")[nth - 1]
