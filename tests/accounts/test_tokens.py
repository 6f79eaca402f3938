import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from accounts.models import ApiToken, User
from accounts.tokens import MAX_TOKENS, create_token, user_for_token
from tests.accounts.steps import sign_in, who

pytestmark = pytest.mark.django_db
TOKENS = reverse("api_tokens")


def test_a_token_is_shown_once_stored_hashed_and_revoked_by_its_owner(ani, ben, device):
    client = device(ani)
    token = client.post(TOKENS, {"label": "My bot"}).context["new_token"]
    assert user_for_token(token) == ani
    assert token not in client.get(TOKENS).text + str(ApiToken.objects.values().get())
    revoke = reverse("revoke_token", args=[ApiToken.objects.get().pk])
    device(ben).post(revoke)
    assert user_for_token(token) == ani
    client.post(revoke)
    assert user_for_token(token) is None


def test_a_banned_players_token_does_not_work(ani):
    token = create_token(ani, "bot")
    User.objects.update(is_active=False)
    assert user_for_token(token) is None


def test_tokens_are_limited(ani, device):
    for _ in range(MAX_TOKENS):
        create_token(ani, "bot")
    assert "Revoke one first" in device(ani).post(TOKENS, {"label": "One more"}).text
    assert ApiToken.objects.count() == MAX_TOKENS


def test_adduser_prints_a_link_and_the_address_counts(client):
    client.post(call_command("adduser", "Աննա", "--email", "Anna@Example.com", "--admin"))
    anna = who(client)
    assert (anna.name, anna.mail_to, anna.is_staff, anna.is_superuser) == (
        "Աննա",
        "anna@example.com",
        True,
        True,
    )
    client.logout()
    sign_in(client, "anna@example.com")
    assert who(client) == anna


def test_adduser_prints_only_a_token_and_names_need_not_be_unique(capsys):
    for _ in range(2):
        call_command("adduser", "Ben", "--token")
    first, second = map(user_for_token, capsys.readouterr().out.splitlines())
    assert first != second
    assert (first.name, first.is_guest, first.is_staff) == ("Ben", False, False)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([" "], "type a name"),
        (["x" * 31], "too long"),
        (["Zoë", "--email", "zoe"], "email address"),
        (["Zoë", "--email", "ANI@example.com"], "already has"),
    ],
)
def test_adduser_names_the_cause(ani, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("adduser", *arguments)
    assert User.objects.count() == 1


def test_djangos_createsuperuser_makes_an_admin_who_can_sign_in(client):
    call_command("createsuperuser", "--noinput", "--email", "Mum@example.com", "--name", "Mum")
    sign_in(client, "mum@example.com")
    assert (who(client).is_last_admin, who(client).mail_to) == (True, "mum@example.com")
