"""The addresses that take a list's file. The server asks before it reads a request's body."""

import re

LIST_PATHS = re.compile(r"/clubs/(?:new|[^/]+/players/list)/")


def takes_a_list(path: str) -> bool:
    return bool(LIST_PATHS.fullmatch(path))
