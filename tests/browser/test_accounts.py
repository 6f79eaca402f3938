from django.urls import reverse
from playwright.sync_api import expect

from accounts import first_admin
from accounts.guests import create_guest
from accounts.models import User
from accounts.sign_in_links import personal_link
from tests.accounts.steps import CODE
from tests.support.browser import assert_accessible, sign_in
from tests.support.games import start_game
from tests.support.smtp import text_of


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def check(page, heading):
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def type_mailed_code(page, smtp, address):
    code = CODE.search(text_of(smtp.wait_for(to=address, subject="code")))[0]
    page.get_by_label("Code").fill(code.lower().replace("-", " "))
    press(page, "Continue")


def test_someone_signs_up_and_later_brings_in_the_game_they_played_as_a_guest(live_site, new_page, smtp, ben):
    phone = new_page(timezone_id="Asia/Yerevan")
    phone.goto(f"{reverse('account_signup')}?next=/settings/")
    check(phone, "Make an account")
    phone.get_by_label("Your name").fill("Zoë")
    phone.get_by_label("Your email address").fill("Zoe@Example.com")
    press(phone, "Email me a code")
    check(phone, "Type your code")
    type_mailed_code(phone, smtp, "zoe@example.com")
    check(phone, "Settings")
    zoe = User.objects.get(email="zoe@example.com")
    assert (zoe.time_zone, zoe.language) == ("Asia/Yerevan", "en")

    guest = create_guest("Zo")
    game = start_game(guest, ben)
    tablet = new_page()
    tablet.goto(f"{personal_link(guest)}?next={reverse('personal_link')}")
    check(tablet, "Welcome!")
    press(tablet, "Continue as Zo")
    check(tablet, "Your personal link")
    tablet.goto(f"{reverse('account_login')}?next=/settings/")
    check(tablet, "Sign in")
    tablet.get_by_label("Your email address").fill("zoe@example.com")
    press(tablet, "Email me a code")
    expect(tablet.get_by_label("Code")).to_be_visible()
    type_mailed_code(tablet, smtp, "zoe@example.com")
    check(tablet, "Are both of these you?")
    press(tablet, "Both are me")
    expect(tablet.get_by_text("All your games are together now.")).to_be_visible()
    assert zoe.seats.get().game_id == game.id
    assert not smtp.find(subject="your turn")


def test_the_settings_pages_are_accessible_on_a_small_phone(live_site, new_page, ani):
    page = new_page(viewport={"width": 320, "height": 640})
    page.goto(first_admin.claim_link())
    check(page, "Become the admin")
    sign_in(page, ani)
    for route, heading in {
        "change_name": "What shall we call you?",
        "change_address": "Change your email address",
        "change_password": "Password",
        "mfa_activate_totp": "Two-step sign-in",
        "vacation": "Vacation",
        "privacy": "Privacy",
        "delete_account": "Delete my account",
        "email_sign_in_link": "Email me a sign-in link",
        "account_logout": "Sign out",
    }.items():
        page.goto(reverse(route))
        check(page, heading)
    page.goto(reverse("api_tokens"))
    page.get_by_label("What is it for?").fill("My bot")
    press(page, "Make a token")
    expect(page.get_by_text("Copy your token now.")).to_be_visible()
    check(page, "API tokens")
