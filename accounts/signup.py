"""Who may become a member, and becoming one."""

from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest

from accounts.direct_visits import is_from_home
from accounts.models import SiteSettings, User
from accounts.sessions import revoke_everything

# Sent with the `member` and their `former_key`, for what a guest takes along although the access key changes.
became_member = Signal()
# Sent with the `user` and their `former_address`, for the mail that never reached them there.
address_set = Signal()
# Sent with an `invite`. Accounts know no tables, so a receiver answers whether it still lets people in.
checking_invite = Signal()


def let_in(request: HttpRequest, invite: str) -> None:
    """Notes that this visitor holds an invite, which an invitation-only site asks for."""
    if not may_sign_up(request) and _lets_people_in(invite):
        request.session["invited"] = invite


def may_sign_up(request: HttpRequest) -> bool:
    user, site = request.user, SiteSettings.load()
    if site.is_open or (site.open_signup is None and is_from_home(request)):
        return True
    if isinstance(user, User):
        return user.is_guest and not user.is_pupil  # A guest who becomes a member adds nobody.
    invite = request.session.get("invited")
    return invite is not None and _lets_people_in(invite)


def _lets_people_in(invite: str) -> bool:
    return any(answer for _receiver, answer in checking_invite.send(None, invite=invite))


def create_member(name: str, address: str | None, *, admin: bool = False) -> User:
    """Makes an account whose address counts as confirmed."""
    address = address.lower() if address else None
    member = User(name=name, email=address, mail_to=address or "", is_staff=admin, is_superuser=admin)
    member.face = User.objects.fresh_face()
    member.set_unusable_password()
    member.save()
    return member


@transaction.atomic
def set_address(user: User, address: str) -> None:
    """Gives a guest or a member a confirmed address to sign in with, and ends all earlier access.

    Raises IntegrityError if another account has it.
    """
    was_guest, former_key, chat_address = user.is_guest, user.access_key, user.chat_address
    former_address = user.mail_to
    user.email = user.mail_to = address.lower()
    user.is_guest = False
    user.mail_refused_at = None
    user.save(update_fields=["email", "mail_to", "is_guest", "mail_refused_at"])
    revoke_everything(user)
    address_set.send(User, user=user, former_address=former_address)
    if was_guest:
        user.guest_key, user.chat_address = former_key, chat_address
        user.save(update_fields=["guest_key", "chat_address"])
        became_member.send(User, member=user, former_key=former_key)
