from django.urls import reverse

from tests.accounts.steps import who


def test_another_port_in_the_host_header_gives_no_more_tries(client, ani):
    ani.set_password("tin can tower")
    ani.save()
    for port, password in enumerate([*"abcde", "tin can tower"], start=8001):
        fields = {"login": ani.email, "password": password}
        answer = client.post(reverse("account_login"), fields, headers={"Host": f"127.0.0.1:{port}"})
    assert who(client) is None
    assert "wait a while" in answer.text
