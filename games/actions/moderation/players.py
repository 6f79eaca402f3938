"""An operator and a player's account."""

from collections.abc import Iterator
from contextlib import contextmanager

from allauth.mfa.models import Authenticator
from django.contrib.auth.models import Group
from django.db import IntegrityError, transaction

from accounts.mail import tell_old_address
from accounts.models.user import User, lock_admins
from accounts.sessions import revoke_everything
from accounts.sign_in_links import one_time_link
from accounts.signup import set_address
from games.actions import people, reminders, seat_requests
from games.actions.transaction import lock_user
from games.errors import Forbidden, Refused, Stale
from games.queries.names import RENAMED
from games.queries.roles import MODERATORS, Role, role_of

from .log import log


def rename(*, operator: User, user: User, name: str) -> None:
    with _acting_on(user, operator, RENAMED):
        if name == user.name:
            raise Stale("The player has that name already.")
        people.rename(user=user, name=name)


def ban(*, operator: User, user: User) -> None:
    with _acting_on(user, operator, "Banned."):
        if not user.is_active:
            raise Stale("This player is banned already.")
        _check_stays(user, operator)
        people.ban(user=user)


def lift_ban(*, operator: User, user: User) -> None:
    with _acting_on(user, operator, "Lifted the ban."):
        if user.is_active:
            raise Stale("This player is not banned.")
        user.is_active = True
        user.save(update_fields=["is_active"])


def try_address_again(*, operator: User, user: User) -> None:
    with _acting_on(user, operator, "Tried their address again."):
        if user.mail_refused_at is None:
            raise Stale("This player’s address is not marked as refused.")
        reminders.try_address_again(user=user)


def delete(*, operator: User, user: User) -> None:
    with _acting_on(user, operator, "Deleted the account.", admins_only=True):
        _check_stays(user, operator)
        people.delete_account(user=user)


def issue_sign_in_link(*, operator: User, user: User, sign_out: bool) -> str:
    deed = "Signed out everywhere, and issued a sign-in link." if sign_out else "Issued a sign-in link."
    with _acting_on(user, operator, deed, admins_only=True):
        if not user.is_active:
            raise Refused("This player is banned. Lift the ban first.")
        if sign_out:
            revoke_everything(user)
        return one_time_link(user)


def let_back_in(*, operator: User, user: User, code: str) -> None:
    with _acting_on(user, operator, "Let them back in on a new device.", admins_only=True):
        seat_requests.restore_guest(guest=user, code=code)


def change_address(*, operator: User, user: User, address: str) -> None:
    with _acting_on(user, operator, "Changed the address.", admins_only=True):
        old_address = user.email
        if address == old_address:
            raise Stale("That is their address already.")
        try:
            set_address(user, address)
        except IntegrityError:
            raise Refused("Another account has that address, so nothing has changed.") from None
    tell_old_address(old_address, user)


def turn_off_two_step(*, operator: User, user: User) -> None:
    with _acting_on(user, operator, "Turned off two-step sign-in.", admins_only=True):
        deleted, _kinds = Authenticator.objects.filter(user=user).delete()
        if not deleted:
            raise Stale("Two-step sign-in is off already.")


def set_role(*, operator: User, user: User, role: Role) -> None:
    with _acting_on(user, operator, f"Set the role to {role.value}.", admins_only=True):
        if role == role_of(user):
            raise Stale(f"The role is {role.value} already.")
        if user.is_guest:
            raise Refused("A guest has to sign up before they can have a role.")
        _check_not_last_admin(user)
        user.is_staff, user.is_superuser = role != Role.MEMBER, role == Role.ADMIN
        user.save(update_fields=["is_staff", "is_superuser"])
        user.groups.set(Group.objects.filter(name=MODERATORS) if role == Role.MODERATOR else [])


@contextmanager
def _acting_on(user: User, operator: User, deed: str, *, admins_only: bool = False) -> Iterator[None]:
    """Lock the player and the operator, and check that the operator may act.

    Ranks are read under the locks, which are taken in the order that `people` takes them.
    """
    with transaction.atomic():
        is_admin = operator in lock_admins()
        lock_user(user)
        if (admins_only or user.is_staff) and not is_admin:
            raise Forbidden("Only an admin can do that.")
        log(operator, user, deed)
        yield


def _check_stays(user: User, operator: User) -> None:
    _check_not_last_admin(user)
    if user == operator:
        raise Refused("You cannot ban or delete yourself here. Ask another admin.")


def _check_not_last_admin(user: User) -> None:
    if user.is_last_admin:
        raise Refused("This is the site's last admin. Make someone else an admin first.")
