"""What is typed into the window."""

import sys
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

MOUSE_AND_QUICK_EDIT, EXTENDED_FLAGS = 0x50, 0x80  # Of a Windows console's mode.


class Keyboard:
    """A thread reads it, as Windows cannot call off a read when the site stops."""

    def __init__(self) -> None:
        self.lines: SimpleQueue[str] = SimpleQueue()
        self.reader = Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self) -> None:
        # Unbuffered, because Python cannot end while a thread waits inside sys.stdin.
        with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as typed:
            while line := typed.read(1024):
                self.lines.put(line.decode(errors="replace").strip())

    def line(self, *, until: Callable[[], bool] = lambda: False) -> str | None:
        """The next line, or None if there can be no more, or it is no longer wanted."""
        while not until() and (self.reader.is_alive() or not self.lines.empty()):
            with suppress(Empty):
                return self.lines.get(timeout=0.2)
        return None

    def agrees(self, question: str) -> bool:
        while not self.lines.empty():  # What was typed before the question is no answer to it.
            self.lines.get()
        print(f"\n{question} If so, type yes and press Enter.")
        return (self.line() or "").lower() in ("y", "yes")


def ignore_clicks() -> None:
    """A click in Windows' console begins a selection, which holds up all output, and with it the site."""
    if sys.platform == "win32":
        import msvcrt
        from ctypes import byref, windll, wintypes

        console, mode = wintypes.HANDLE(msvcrt.get_osfhandle(0)), wintypes.DWORD()
        if windll.kernel32.GetConsoleMode(console, byref(mode)):
            windll.kernel32.SetConsoleMode(console, mode.value & ~MOUSE_AND_QUICK_EDIT | EXTENDED_FLAGS)
