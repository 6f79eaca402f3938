import subprocess
import sys

import httpx

from tests.support.environment import ROOT, clean_environment, free_port, wait_until

TRASHED = [sys.executable, str(ROOT / "manage.py")]


def is_healthy(url):
    try:
        return httpx.get(f"{url}/healthz", trust_env=False).status_code == 200
    except httpx.TransportError:
        return False


class Serve:
    """A real `trashed serve` process, with a data folder of its own inside `folder`."""

    def __init__(self, folder, *, trashed=TRASHED, **settings):
        self.folder, self.trashed = folder, trashed
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data_dir = folder / "data"
        self.log = folder / "serve.log"
        self.environment = clean_environment(**{"TRASHED_DATA_DIR": self.data_dir, **settings})
        self.process = None

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    def start(self, *options):
        with self.log.open("ab") as log:
            command = [*self.trashed, "serve", "--port", str(self.port), *options]
            self.process = subprocess.Popen(
                command, env=self.environment, cwd=self.folder, stdout=log, stderr=log
            )
        wait_until(lambda: self.process.poll() is not None or is_healthy(self.url), "serve to start", 120)
        assert self.process.poll() is None, self.output
        return self

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            try:
                self.process.wait(30)
            finally:
                self.process.kill()

    def restart(self):
        self.stop()
        self.start()

    def run(self, *arguments):
        """Run another command on this site, and return what it printed."""
        done = subprocess.run(
            [*self.trashed, *arguments], env=self.environment, cwd=self.folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()
