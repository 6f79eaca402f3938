"""The list's pages, used as a browser without JavaScript would."""

from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.clubs.steps import CHOICES
from tests.lobby.steps import browser
from tests.support.reading import as_read


class ListPage:
    def __init__(self, client, response):
        self.client, self.response = client, response
        self.html = BeautifulSoup(response.text, "html.parser")
        self.text = BeautifulSoup(as_read(response.text), "html.parser").get_text(" ")

    @classmethod
    def of(cls, host, brought, at="/clubs/new/", **fields):
        """Text is pasted, and bytes are uploaded."""
        client = browser(host)
        sent = {"names": brought} if isinstance(brought, str) else {"file": SimpleUploadedFile("a", brought)}
        return cls(client, client.post(at, CHOICES | sent | fields))

    def ticked(self, name):
        return [field["value"] for field in self.html.select(f"[name={name}][checked]")]

    @property
    def names(self):
        return [field["value"] for field in self.html.select("[name=keep][checked] + [name=player]")]

    @property
    def in_doubt(self):
        return [field["value"] for field in self.html.select(".in-doubt + [name=player]")]

    @property
    def has_chosen_nothing(self):
        return not self.html.select("#preview [checked], [name=player], #make")

    def options(self, name):
        """The examples beside each value."""
        fields = self.html.select(f"[name={name}]")
        return {field["value"]: [one.text for one in field.parent.select("bdi")] for field in fields}

    def tick(self, name, *values):
        fields = self.html.select(f"[name={name}]")
        assert {*map(str, values)} <= {field["value"] for field in fields}, f"{name} cannot be {values}"
        for field in fields:
            field.attrs.pop("checked", None)
            if field["value"] in map(str, values):
                field["checked"] = ""
        return self

    def correct(self, name, typed):
        self.html.find(attrs={"name": "player", "value": name})["value"] = typed
        return self

    def choose(self, columns, first_row=None, joining=None):
        self.tick("column", *columns)
        page = (self if first_row is None else self.tick("first_row", first_row)).enter()
        return page.tick("joining", joining).enter() if joining else page

    def enter(self):
        return self._send(self.html.select_one("#preview button"))

    def press(self, label):
        return self._send(next(one for one in self.html.select("#preview button") if label in one.text))

    def _send(self, button):
        sent = {button["name"]: [button["value"]]}
        for field in self.html.select("#preview input"):
            if field.get("type") not in ("checkbox", "radio") or field.has_attr("checked"):
                sent.setdefault(field["name"], []).append(field["value"])
        return ListPage(self.client, self.client.post(self.response.request["PATH_INFO"], sent))
