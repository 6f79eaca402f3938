from typing import Any

from allauth.mfa.utils import is_mfa_enabled
from django import forms

from accounts.fields import AddressField
from accounts.models import User
from accounts.names import NameField
from games.actions.moderation import players as moderation
from games.queries.roles import Role, role_of

from .actions import Action, Confirmation

ROLES = [
    (Role.MEMBER, "Member: plays, and cannot open the admin"),
    (Role.MODERATOR, "Moderator: looks after games, players and notices"),
    (Role.ADMIN, "Admin: everything, including roles and sign-in links"),
]


class AboutPlayer(Confirmation[User]):
    def arguments(self) -> dict[str, Any]:
        return {"user": self.row, **self.cleaned_data}


class Rename(AboutPlayer):
    name = NameField(label="New name", widget=forms.TextInput)

    def prepare(self) -> None:
        self.initial["name"] = self.row.name


class SignInLink(AboutPlayer):
    sign_out = forms.BooleanField(
        label="Also sign them out everywhere, and end their other links and API tokens", required=False
    )


class ChangeAddress(AboutPlayer):
    address = AddressField()

    def prepare(self) -> None:
        self.fields["address"].label = "New address"
        self.fields["address"].widget.attrs["autocomplete"] = "off"


class SetRole(AboutPlayer):
    role = forms.TypedChoiceField(choices=ROLES, coerce=Role, widget=forms.RadioSelect)

    def prepare(self) -> None:
        self.initial["role"] = role_of(self.row)


PLAYER_ACTIONS = [
    Action[User](
        name="rename",
        label="Rename",
        explanation="The new name shows at all of their tables, finished ones too. "
        "They cannot change it for 7 days.",
        done="The player is renamed.",
        run=moderation.rename,
        form=Rename,
    ),
    Action[User](
        name="sign_in_link",
        label="Make a sign-in link",
        explanation="For a player who is locked out. Whoever has the link can sign in as them, once, within "
        "3 days, so be sure who is asking. An account with two-step sign-in is still asked for its code.",
        done="",
        run=moderation.issue_sign_in_link,
        form=SignInLink,
        fits=lambda user: user.is_active,
        admins_only=True,
    ),
    Action[User](
        name="address",
        label="Change the address",
        explanation="For a member whose mailbox is dead. Whoever reads the new address can sign in as them, "
        "so be sure who is asking, and check its spelling. They are signed out everywhere, their links and "
        "API tokens end, and the old address is told.",
        done="The address is changed. They can sign in with a code sent to it.",
        run=moderation.change_address,
        form=ChangeAddress,
        fits=lambda user: not user.is_guest,
        admins_only=True,
    ),
    Action[User](
        name="two_step_off",
        label="Turn off two-step sign-in",
        explanation="For a member who has lost their app and their spare codes. A code by mail or their "
        "password is then enough to sign in, so be sure who is asking.",
        done="Two-step sign-in is off.",
        run=moderation.turn_off_two_step,
        form=AboutPlayer,
        fits=is_mfa_enabled,
        admins_only=True,
    ),
    Action[User](
        name="try_address_again",
        label="Try their address again",
        explanation="The mail server said that it does not exist. Turns that wait are announced there now.",
        done="The site writes to that address again.",
        run=moderation.try_address_again,
        form=AboutPlayer,
        fits=lambda user: user.mail_refused_at is not None,
    ),
    Action[User](
        name="role",
        label="Change role",
        explanation="Admins and moderators should turn on two-step sign-in, in their own settings.",
        done="The role is changed.",
        run=moderation.set_role,
        form=SetRole,
        fits=lambda user: not user.is_guest,
        admins_only=True,
    ),
    Action[User](
        name="ban",
        label="Ban",
        explanation="They are signed out and cannot sign in. They resign from every unfinished game, and "
        "lifting the ban does not give those seats back. The cards of any club that they host stop working, "
        "and its guests are signed out.",
        done="The player is banned.",
        run=moderation.ban,
        form=AboutPlayer,
        fits=lambda user: user.is_active,
        final=True,
    ),
    Action[User](
        name="lift_ban",
        label="Lift the ban",
        explanation="They can sign in again. A guest will need a new sign-in link from an admin.",
        done="The ban is lifted.",
        run=moderation.lift_ban,
        form=AboutPlayer,
        fits=lambda user: not user.is_active,
    ),
    Action[User](
        name="delete",
        label="Delete the account",
        explanation="Their name, address and settings are deleted. They resign from every unfinished game, "
        "and finished games show “Former player”. Each club that they host goes to a co-host, or if it has "
        "none is deleted with its pupils.",
        done="The account is deleted.",
        run=moderation.delete,
        form=AboutPlayer,
        admins_only=True,
        final=True,
        next_route="admin:accounts_user_changelist",
    ),
]
