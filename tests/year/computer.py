"""`trashed serve --host 0.0.0.0` on a laptop, step by step in this process, and its visitors' browsers."""

import sys
from collections import defaultdict
from http.cookies import SimpleCookie
from io import StringIO
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from games import tasks
from games.models import Pulse
from trashed_site.backup import kept_settings
from trashed_site.server import network, options, restart, way_in

PORT = 8000
LOCALHOST = f"http://localhost:{PORT}"


class Computer:
    def __init__(self, machine, monkeypatch):
        self.machine, self.monkeypatch, self.ip = machine, monkeypatch, None
        monkeypatch.setattr(network, "adapter_addresses", lambda: ["127.0.0.1", *filter(None, [self.ip])])
        monkeypatch.setattr(way_in, "close_old_connections", lambda: None)  # As `serve` keeps its own.
        monkeypatch.setattr(sys, "argv", ["trashed", "serve", "--host", "0.0.0.0", "--port", str(PORT)])

    @property
    def address(self):
        return f"http://{self.ip}:{PORT}"

    def command(self, *arguments):
        return call_command(*arguments, verbosity=0, stdout=StringIO())

    def start(self, ip):
        self.ip = ip
        options.pass_to_settings("serve")
        restart.request()
        kept_settings.check_at_start()
        self.work()

    def work(self):
        """What the site does every second or two."""
        way_in.WayIn().look()
        self.machine.tick()
        tasks.sweep_notices()

    def run(self, time):
        """As if it had worked all along: whichever of its times kept up with the present goes on doing so."""
        before = timezone.now()
        self.machine.sleep(time)
        pulse = Pulse.objects.values("web_at", "sweep_at", "reached_at", "up_at", "counted_until").get()
        Pulse.objects.update(**{name: timezone.now() for name, at in pulse.items() if at == before})
        self.work()

    def be_off(self, time):
        self.machine.sleep(time)
        self.machine.reboot()

    def replace(self, folder):
        """Take a backup to a new computer, which has nothing else of the site."""
        self.command("backup", backup := folder / "site.backup")
        call_command("flush", interactive=False, verbosity=0)
        self.monkeypatch.setenv("TRASHED_DATA_DIR", str(folder / "data"))
        restart.request()
        self.command("restore", backup)


class Browser:
    """It keeps each address's cookies apart, and reaches only an address that the computer has."""

    def __init__(self, computer):
        self.computer, self.client = computer, Client(enforce_csrf_checks=True)
        self.cookies = defaultdict(SimpleCookie)

    def request(self, url, form=None):
        parts = urlsplit(url)
        address, path = f"{parts.scheme}://{parts.netloc}", f"{parts.path}?{parts.query}"
        assert address in (self.computer.address, LOCALHOST), f"{url} is dead."
        self.client.cookies, self.client.defaults["HTTP_HOST"] = self.cookies[address], parts.netloc
        answer = self.client.get(path) if form is None else self.client.post(path, form)
        assert answer.status_code in (200, 302), f"{url}: {answer.status_code}"
        return answer

    def open(self, url, form=None):
        answer = self.request(url, form)
        if answer.status_code == 302:
            return self.open(urljoin(url, answer.url))
        self.url, self.page = url, BeautifulSoup(answer.text, "html.parser")
        return self.page

    def follow(self, words):
        [link] = [link for link in self.page.select("a") if words in link.text]
        return self.open(urljoin(self.url, link["href"]))

    def filled_in(self, selector, **typed):
        """Where a form of this page goes, and what it sends."""
        form = self.page.select_one(selector)
        assert form, f"{self.url} has no {selector}: {self.page.get_text(' ', strip=True)}"
        hidden = {field["name"]: field.get("value", "") for field in form.select("input[type=hidden][name]")}
        return urljoin(self.url, form.get("action", "")), hidden | typed

    def submit(self, selector, **typed):
        return self.open(*self.filled_in(selector, **typed))

    def submit_and_leave(self, selector, **typed):
        """Drawing the page that follows would only cost time."""
        assert self.request(*self.filled_in(selector, **typed)).status_code == 302
