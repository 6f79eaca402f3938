"""One window runs the site, unless it runs already. Any window opens it, and signs its admin in."""

import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

from filelock import FileLock, Timeout

from trashed_site import data_folder
from trashed_site.environment import CannotStart
from trashed_site.server import options, restart, serving, supervisor

from . import opening, ports
from .keyboard import Keyboard, ignore_clicks

SIGN_IN = "To sign in as the admin, press Enter here."


def main(site: Callable[[str], None]) -> None:
    restart.interrupt_once()
    try:
        with suppress(KeyboardInterrupt):
            Window(site).run()
    except CannotStart as error:
        sys.exit(str(error))


class Window:
    def __init__(self, site: Callable[[str], None]) -> None:
        self.site, self.chosen, self.keyboard = site, options.read("serve", port=None), Keyboard()
        with data_folder.private() as folder:
            # The site's own lock is free while it starts and restarts.
            self.lock = FileLock(folder / "window.lock", mode=0o600)

    def run(self) -> None:
        if not self.take_charge():
            print("Trashed has been started already. If it does not open, look at its other window.")
            if self.attend_to_another():
                return None
        ignore_clicks()
        print("Starting Trashed.")
        port = self.chosen.port
        sys.argv += ["--port", str(ports.choose(self.chosen.host, self.keyboard) if port is None else port)]
        while True:
            try:
                return self.run_site()
            except SystemExit:
                if not self.mend():
                    raise

    def take_charge(self) -> bool:
        try:
            self.lock.acquire(blocking=False)
        except Timeout:
            return False
        if data_folder.is_claimed():
            self.lock.release()
        return self.lock.is_locked

    def attend_to_another(self) -> bool:
        """False if the site turns out to have stopped, so that this window should start it."""
        if not (site := opening.wait_for_the_site(until=self.take_charge)):
            return False
        if site.source != serving.this_source():
            print(
                f"It runs {site.source or 'an earlier release'}, and this is {serving.this_source()}. "
                "To change over, see Upgrading in docs/operators/hosting.md."
            )
        opening.open_site(site)
        print(f"You can close this window, as the site does not run in it. {SIGN_IN}")
        while self.keyboard.line() is not None:
            if not (site := opening.wait_for_the_site(until=self.take_charge)):
                return False
            opening.open_sign_in(site)
        return True

    def run_site(self) -> None:
        ended = Event()
        attendant = Thread(target=self.attend, args=[ended.is_set], daemon=True)
        attendant.start()
        try:
            supervisor.keep_running(self.site, "serve")
        except SystemExit:
            ended.set()
            attendant.join()  # Or it might take the answer to the next question.
            raise

    def attend(self, has_ended: Callable[[], bool]) -> None:
        if site := opening.wait_for_the_site(until=has_ended):
            opening.open_site(site)
            print(f"\nKeep this window open: closing it stops the site. {SIGN_IN}")
        while self.keyboard.line(until=has_ended) is not None:
            if site := opening.wait_for_the_site(until=has_ended):
                opening.open_sign_in(site)

    def mend(self) -> bool:
        """Offer to do what the site has just asked for, if it has lost a file."""
        from trashed_site import losses  # It loads Django, which a window otherwise does without.

        if "--start-afresh" in sys.argv or (cure := losses.cure()) is None:
            return False
        if cure:
            agreed = self.keyboard.agrees("This window can run that command for you. Restore that backup?")
            return agreed and opening.run_command(*cure).returncode == 0
        if agreed := self.keyboard.agrees("Give up what is lost, and start afresh?"):
            sys.argv.append("--start-afresh")
        return agreed
