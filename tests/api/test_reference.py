from bs4 import BeautifulSoup


def test_the_document_describes_every_call_without_a_token(client, db):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert {f"{method} {path.removeprefix('/api/v1')}" for path in paths for method in paths[path]} == {
        *("get /games", "post /games", "get /games/{id}", "get /games/{id}/record"),
        *("post /games/{id}/moves", "post /games/{id}/resign", "post /games/{id}/return"),
        "post /games/{id}/play-overdue",
        *("get /invites/{invite}", "post /invites/{invite}"),
        *("get /me", "get /invitations", "delete /invitations/{invite}", "post /games/{id}/rematch"),
    }


def test_the_reference_page_loads_nothing_from_other_hosts_and_its_links_lead_somewhere(client, db):
    page = BeautifulSoup(client.get("/api/v1/docs").text, "html.parser")
    loaded = [tag.get("src") or tag.get("href") for tag in page.select("script, link, img, iframe")]
    assert loaded
    assert page.select("a[href^='#']")
    assert all(address.startswith("/") and not address.startswith("//") for address in loaded)
    assert {link["href"][1:] for link in page.select("a[href^='#']")} <= {
        tag["id"] for tag in page.select("[id]")
    }
    assert "10 to 1,209,600 or null, by default 86400" in page.select_one("#NewGame").text
