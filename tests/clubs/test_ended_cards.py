import pytest

from accounts.sign_in_links import personal_link
from games.actions import people
from tests.clubs.steps import games_of, new_club, pupil, send
from tests.lobby.steps import browser

ENDS = {
    "replaced by a new card": lambda club, child: send(club, "club_new_card", player=child.pk),
    "taken off the club’s list": lambda club, child: send(club, "club_remove_player", player=child.pk),
    "The club has ended": lambda club, child: send(club, "club_delete", sure="on"),
    "has stopped it": lambda club, child: people.ban(user=club.host),
    "runs this site has stopped": lambda club, child: people.ban(user=child),
}


@pytest.mark.parametrize("why", ENDS)
def test_a_child_is_told_why_their_card_stopped_and_whom_to_ask(ani, why, django_capture_on_commit_callbacks):
    club = new_club(ani, deal=True)
    child, table = pupil("A"), f"/games/{games_of(club)[0].id}/"
    tablet, link, code = browser(child), personal_link(child), child.card_code
    tablet.get(table)
    with django_capture_on_commit_callbacks(execute=True):
        ENDS[why](club, child)
    pages = [tablet.get(page) for page in (table, table, f"{table}replay/", "/games/")]
    pages += [browser().get(link), browser().get(f"{link.rstrip('/')}.", follow=True)]
    for page in *pages, browser().post("/card/", {"code": code.lower()}):
        assert (why in page.text, "Ask your teacher" in page.text) == (True, True)
        assert ("games are safe" in page.text, "mail" in page.text) == (False, False)


def test_a_guessed_link_learns_nothing_of_a_card(ani):
    club = new_club(ani)
    child = pupil("A")
    send(club, "club_new_card", player=child.pk)
    guessed = browser().get(personal_link(child).replace(f"/{child.pk}-", f"/{child.pk}-0"))
    assert (guessed.status_code, "This card" in guessed.text) == (410, False)


def test_the_next_person_at_the_device_is_not_held_up(ani):
    club = new_club(ani)
    tablet = browser(pupil("A"))
    tablet.get("/games/")
    send(club, "club_remove_player", player=pupil("A").pk)
    assert [tablet.get(page).status_code for page in ("/", "/card/", "/accounts/login/")] == [200] * 3
    assert "Not you?" in tablet.get("/games/").text
    assert "<h1>Sign in" in tablet.post("/not-you/", {"next": "/games/"}, follow=True).text
    assert 'Playing as <bdi translate="no">B' in tablet.post(personal_link(pupil("B")), follow=True).text
    tablet.post("/accounts/logout/")
    send(club, "club_new_card", player=pupil("B").pk)
    assert tablet.get("/games/").url.startswith("/accounts/login/")
