"""The threads of a web process on which moves are made and pushed.

On SQLite, which has one writer, there is a single one. Moves then queue in order instead of sleeping on
the write lock, and a push follows its move without fighting it for the interpreter.
"""

from concurrent.futures import ThreadPoolExecutor

from django.db import connection

GAME_THREADS = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 6, "games")
