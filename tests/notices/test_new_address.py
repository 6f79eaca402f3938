"""A turn that waits is mailed to an address that takes a dead one's place."""

import pytest

from accounts.guests import create_guest
from accounts.signup import set_address
from games.actions import reminders
from tests.support.games import play_turn, start_game
from tests.support.post import heads

GONE = "550 5.1.1 No such user"
WAYS = pytest.mark.parametrize(
    "replace", [set_address, lambda user, address: reminders.confirm_address(user=user, address=address)]
)


@pytest.fixture
def mia(db):
    reminders.confirm_address(user=(mia := create_guest("Mia")), address="old@example.com")
    return mia


@WAYS
@pytest.mark.parametrize("fate", ["refused", "refused before", "swallowed", "full"])
def test_the_waiting_turn_goes_to_the_new_address_once(post, smtp, mia, ben, replace, fate):
    if fate != "swallowed":
        smtp.refusals["old@example.com"] = "452 4.2.2 Mailbox full" if fate == "full" else GONE
    if fate == "refused before":
        earlier = start_game(mia, bots=["easy"])
        post.after(minutes=2)
        play_turn(earlier)
    start_game(mia, ben)
    post.after(minutes=2)
    mia.refresh_from_db()
    replace(mia, "new@example.com")
    subject = "Your turn in 2 games" if fate == "refused before" else "Your turn against Ben"
    assert heads(post.collect() + post.after(hours=1)) == [f"new: {subject}"]


@WAYS
def test_the_same_address_gets_again_only_what_it_refused(post, smtp, mia, ben, replace):
    smtp.refusals["old@example.com"] = GONE
    start_game(mia, ben)
    post.after(minutes=2)
    smtp.refusals.clear()
    for expected in (["old: Your turn against Ben"], []):
        replace(mia, "old@example.com")
        assert heads(post.collect()) == expected
