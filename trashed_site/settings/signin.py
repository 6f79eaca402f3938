"""Who a player is: sessions and django-allauth. docs/accounts.md explains the choices."""

from .core import TRASHED_RATE_LIMITS

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.Backend"]
SESSION_ENGINE = "accounts.backends"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "my_games"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
PASSWORD_RESET_TIMEOUT = 3 * 24 * 3600  # The life of a one-time sign-in link.

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.passwords.LongEnough"},
    {"NAME": "accounts.passwords.NotCommon"},
]

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False  # Guests are signed in, yet need these pages.
# An address is stored only once its code has come back, so there is nothing left to verify.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = ACCOUNT_LOGIN_TIMEOUT = 3600
ACCOUNT_LOGIN_BY_CODE_MAX_ATTEMPTS = 5

MFA_ADAPTER = "accounts.adapter.MfaAdapter"
MFA_FORMS = {"authenticate": "accounts.forms.AppCodeForm", "activate_totp": "accounts.forms.FirstAppCodeForm"}
MFA_TOTP_ISSUER = "Trashed"
MFA_TOTP_TOLERANCE = 1

# "ip" rates leave room for a classroom of 30 behind one address; "key" is one player or one mailbox.
RATES = {
    "guest": "120/h/ip",
    "table": "600/h/ip,60/h/key",
    "invitation": "300/h/ip,50/d/key",
    "mail_link": "120/h/ip,10/h/key",
    "address_code": "10/h/key",
    "login": "120/m/ip",
    "request_login_code": "120/h/ip,10/h/key",
    "login_failed": "120/10m/ip,5/5m/key",
}
ACCOUNT_RATE_LIMITS = RATES if TRASHED_RATE_LIMITS else False
