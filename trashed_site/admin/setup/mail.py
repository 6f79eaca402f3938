from dataclasses import asdict, dataclass
from email.utils import parseaddr
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from django import forms
from django.conf import settings
from django.core.mail import get_connection
from django.core.mail.backends.base import BaseEmailBackend

from accounts.fields import AddressField
from accounts.models import Service
from accounts.models.site_settings import KeptSetting
from games.notices.mailer import send_test_mail
from trashed_site.environment import SMTP_PORTS, bracketed, parse_sender

from .providers import PROVIDERS, provider_of
from .step import State, Step

OTHER = "other"
ENCRYPTIONS = {
    "smtp+tls": "STARTTLS (usually port 587)",
    "smtp+ssl": "TLS or SSL (usually port 465)",
    "smtp": "None, and no password (usually port 25)",
}


@dataclass(frozen=True)
class Account:
    """Where a password is sent, and as whom."""

    scheme: str
    host: str
    port: int
    user: str

    @classmethod
    def in_force(cls) -> "Account | None":
        if settings.MAIL_IS_PRINTED:
            return None
        scheme = "smtp+tls" if settings.EMAIL_USE_TLS else "smtp+ssl" if settings.EMAIL_USE_SSL else "smtp"
        return cls(scheme, settings.EMAIL_HOST or "", settings.EMAIL_PORT, settings.EMAIL_HOST_USER)

    @classmethod
    def lost(cls) -> "Account | None":
        """The one from before a restore or the loss of settings.env, which lacks only its password."""
        url = urlsplit(KeptSetting.lost().get("EMAIL_URL", ""))
        if not url.hostname:
            return None
        return cls(url.scheme, url.hostname, url.port or SMTP_PORTS[url.scheme], unquote(url.username or ""))

    def url(self, password: str) -> str:
        sign_in = f"{quote(self.user, safe='')}:{quote(password, safe='')}@" if self.user else ""
        return f"{self.scheme}://{sign_in}{bracketed(self.host)}:{self.port}"

    def connection(self, password: str) -> BaseEmailBackend:
        connection: BaseEmailBackend = get_connection(
            "django.core.mail.backends.smtp.EmailBackend",
            host=self.host,
            port=self.port,
            username=self.user,
            password=password,
            use_tls=self.scheme == "smtp+tls",
            use_ssl=self.scheme == "smtp+ssl",
        )
        return connection


class MailStep(Step):
    key = "mail"
    title = "Mail"
    invitation = "Have the site send mail"
    variables = {
        "EMAIL_URL": ["provider", "password", "host", "port", "scheme", "user"],
        "DEFAULT_FROM_EMAIL": [],  # The address is the user name as well.
    }
    providers = PROVIDERS

    provider = forms.ChoiceField(
        label="Mail service",
        choices=[*((key, provider.name) for key, provider in PROVIDERS.items()), (OTHER, "Another server")],
    )
    address = forms.EmailField(label="Address that sends the mail")
    password = forms.CharField(
        label="App password",
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    host = forms.RegexField(
        r"^([\w-]+(\.[\w-]+)*|[\da-fA-F]*:[\da-fA-F]*:[\da-fA-F:]*)\Z",
        label="Server",
        required=False,
        strip=True,
        error_messages={"invalid": "Give only the server’s name, like smtp.example.org."},
    )
    scheme = forms.ChoiceField(label="Encryption", choices=ENCRYPTIONS, required=False)
    port = forms.IntegerField(
        required=False, min_value=1, max_value=65535, help_text="Empty for the usual one."
    )
    user = forms.CharField(label="User name", required=False, help_text="Empty if it is the address.")
    recipient = AddressField()

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["recipient"].label = "Send the test mail to"
        self.fields["address"].disabled = not self.can_save
        if settings.EMAIL_HOST_PASSWORD:
            self.fields["password"].help_text = "One is in use. Leave this empty to keep it."

    def in_force(self) -> dict[str, Any]:
        fields = {"recipient": self.admin.mail_to, "address": self.admin.mail_to}
        if not (account := Account.in_force() or Account.lost()):
            return fields | {"provider": provider_of(self.admin.mail_to or "") or "gmail"}
        address = fields["address"] = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
        for key, provider in PROVIDERS.items():
            if account == Account(provider.scheme, provider.host, provider.port, address):
                return fields | {"provider": key}
        user = "" if account.user == address else account.user
        return fields | asdict(account) | {"provider": OTHER, "user": user}

    def state(self) -> State:
        if settings.MAIL_IS_PRINTED:
            return State(
                False, "Nobody is mailed about their turn. Sign-in codes are printed in the site’s window."
            )
        if fault := Service.MAIL.fault():
            return State(False, f"Mail is failing: {fault.cause}")
        return State(
            True, f"Mail goes out through {settings.EMAIL_HOST}, from {settings.DEFAULT_FROM_EMAIL}."
        )

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if self.cleaned_data.get("provider") in PROVIDERS:
            # Providers show app passwords in groups, with spaces that may be of the no-break kind.
            password = password.replace(" ", "").replace("\xa0", "")
        if not password.isascii():  # Python's smtplib cannot send others.
            raise forms.ValidationError(
                "Only English letters, digits and signs can be sent. Make another password."
            )
        return password

    def clean(self) -> dict[str, Any]:
        typed = super().clean()
        if self.errors:
            return typed
        self.account, self.secret = Account.in_force(), settings.EMAIL_HOST_PASSWORD
        self.sender = settings.DEFAULT_FROM_EMAIL
        if "EMAIL_URL" not in self.fixed:
            self.account, self.secret = self._typed_account()
        if "DEFAULT_FROM_EMAIL" not in self.fixed and typed["address"] != parseaddr(self.sender)[1]:
            try:
                self.sender = parse_sender(f"Trashed <{typed['address']}>")
            except ValueError:
                self.add_error("address", "Mail cannot be sent from this address.")
        return typed

    def _typed_account(self) -> tuple[Account, str]:
        typed = self.cleaned_data
        if provider := PROVIDERS.get(typed["provider"]):
            if typed["host"] not in ("", self.initial.get("host")):
                raise forms.ValidationError(
                    {"provider": "You named a server below, so choose “Another server”."}
                )
            # Its password must not go to another company.
            if (own := provider_of(typed["address"])) and own != typed["provider"]:
                name = PROVIDERS[own].name
                raise forms.ValidationError({"provider": f"That address is at {name}, so choose “{name}”."})
            account = Account(provider.scheme, provider.host, provider.port, typed["address"])
        elif not typed["host"]:
            raise forms.ValidationError({"host": "Name the server."})
        else:
            scheme = typed["scheme"] or "smtp+tls"
            user = typed["user"] or ("" if scheme == "smtp" else typed["address"])
            account = Account(scheme, typed["host"].lower(), typed["port"] or SMTP_PORTS[scheme], user)
        if not account.user.isascii():
            raise forms.ValidationError("A user name can have only English letters, digits and signs.")
        if account.scheme == "smtp" and (
            typed["password"] or (account.user and account != Account.in_force())
        ):
            raise forms.ValidationError({"scheme": "Signing in needs encryption."})
        if typed["password"] or not account.user:
            return account, typed["password"]
        # The password in use goes only where it has gone before.
        if account == Account.in_force():
            return account, settings.EMAIL_HOST_PASSWORD
        raise forms.ValidationError({"password": "Type the password for this server and address."})

    def values(self) -> dict[str, str]:
        return {
            "EMAIL_URL": self.account.url(self.secret) if self.account else "",
            "DEFAULT_FROM_EMAIL": self.sender,
        }

    def test(self) -> str:
        recipient = self.cleaned_data["recipient"]
        if not self.account:
            raise forms.ValidationError("No mail server is set. Set EMAIL_URL, and restart.")
        in_force = (Account.in_force(), settings.EMAIL_HOST_PASSWORD, settings.DEFAULT_FROM_EMAIL)
        # Only a test of the settings in force tells the front page how mail is doing.
        is_new = (self.account, self.secret, self.sender) != in_force
        connection = self.account.connection(self.secret) if is_new else None
        accepted, answer = send_test_mail(recipient, connection=connection, sender=self.sender)
        if not accepted:
            answer = answer.replace(self.secret, "[hidden]") if self.secret else answer
            raise forms.ValidationError([f"The test mail was not sent: {answer}", _cure(answer)])
        return f"{self.account.host} took a test mail for {recipient}. Look in the spam folder too."

    def after_saving(self) -> None:
        Service.MAIL.note_success()


def _cure(answer: str) -> str:
    if answer.startswith(("530", "534", "535")):
        return "The server refused to let the site sign in. Most want an app password, not your everyday one."
    if "CERTIFICATE_VERIFY_FAILED" in answer:
        return "This computer does not trust the server’s certificate. Check the server’s name."
    if answer[:3].isdecimal():
        return "That is the server’s own answer. Check both addresses."
    return "Check the server’s name, port and encryption, and that this computer is online."
