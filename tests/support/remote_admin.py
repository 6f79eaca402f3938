"""The admin's pages of a site in another process."""

from contextlib import suppress

import httpx
from bs4 import BeautifulSoup

from tests.support.environment import wait_until
from tests.support.staff import text_of


class RemoteAdmin:
    """Signs in at the site's own port. The session goes along to a restored site: see `at`."""

    def __init__(self, site):
        link = site.run("adduser", "Olga", "--email", "olga@example.org", "--admin").split()[-1]
        self.http = httpx.Client(base_url=site.url, trust_env=False, follow_redirects=True, timeout=60)
        path = httpx.URL(link).raw_path.decode()
        self.post(path, page=path)

    def at(self, site):
        self.http.base_url = site.url
        return self

    def get(self, path):
        """It waits for a site that is restarting."""

        def answer():
            with suppress(httpx.TransportError):
                response = self.http.get(path)
                return response.status_code == 200 and response

        return wait_until(answer, path)

    def front_page(self):
        return text_of(self.get("/admin/"))

    def post(self, path, *, page="/admin/", form="main", **typed):
        """Send what a form on `page` holds already, and `typed`. Gives the text of the answer."""
        fields = BeautifulSoup(self.get(page).text, "html.parser").select_one(form)
        held = {field["name"]: field.get("value", "") for field in fields.select("input[name]")}
        held |= {option.parent["name"]: option["value"] for option in fields.select("option[selected]")}
        return text_of(self.http.post(path, data=held | typed))

    def set_up(self, step, **fields):
        typed = {f"{step}-{name}": value for name, value in fields.items()}
        return self.post("/admin/setup/", page="/admin/setup/", form=f"#{step}", **typed)

    def resume_all_clocks(self):
        return self.post("/admin/resume-clocks/", page="/admin/resume-clocks/")
