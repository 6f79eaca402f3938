"""The page on which a player chooses how to be told."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import limits, mail, mail_budget
from accounts.decorators import PlayerRequest, player_required
from accounts.models import Service, User
from accounts.names import as_is, for_strangers
from accounts.zones import browser_zone
from games.actions import reminders as actions
from games.actions.chat import unlink_chat
from games.models.notice import NoInvitations
from games.notices import links, push_services, timing
from games.queries.outbox import channels_being_retried
from games.queries.players_games import deadlines_of
from games.story.times import moment_text

from .chat import ChatAddressForm, telegram_link, try_and_link
from .forms import ChoicesForm, GuestAddressForm


@never_cache
@player_required
def reminders(request: PlayerRequest) -> HttpResponse:
    user, wish = request.user, request.POST.get("do")
    initial = {"time_zone": user.time_zone or "UTC", "invitations": not NoInvitations.covers(user.mail_to)}
    zone = browser_zone(request)
    # The addresses and the choices are one form on the page, so no button throws anything away.
    has_choices = wish == "choose" or (wish in ("address", "chat") and "time_zone" in request.POST)
    choices = ChoicesForm(
        request.POST if has_choices else None,
        initial=initial,
        instance=user,
        label_suffix="",
        proposed_zone=zone,
    )
    typed = {name for name in ("address", "chat_address") if request.POST.get(name, "").strip()}
    may_give_address = user.is_guest and not settings.MAIL_IS_PRINTED
    has_address = may_give_address and ("address" in typed or (wish == "address" and not typed))
    address = GuestAddressForm(request.POST if has_address else None, label_suffix="")
    has_chat = "chat_address" in typed or (wish == "chat" and not typed)
    chat = ChatAddressForm(request.POST if has_chat else None, label_suffix="")

    if (has_choices or has_address or has_chat) and _save(request, choices, address, chat):
        if has_address or has_chat:
            return redirect(_way_back(request) or request.path)
    elif wish == "retry" and user.mail_to:
        actions.confirm_address(user=user, address=user.mail_to)
        messages.success(request, _("We’ll try that address again."))
    elif wish == "no_push":
        actions.end_subscription(user=user, endpoint=None)
        messages.success(request, _("Notifications are off on all your devices."))
    elif wish == "no_chat":
        unlink_chat(user=user)
        messages.success(request, _("We won’t tell you in a chat."))
    else:
        context = {
            "choices": choices,
            "address": address if may_give_address else None,
            "chat": chat,
            "telegram_link": telegram_link(user),
            "proposed_zone": zone if zone != user.time_zone else "",
            "push_key": push_services.public_key(),
            "shares_address": user.mail_to and User.objects.reached_at(user.mail_to).count() > 1,
            "being_retried": channels_being_retried(user.pk),
            "site_can_mail": not Service.MAIL.fault(),
            "back": _way_back(request),
        }
        return render(request, "notices/reminders.html", context)
    return redirect(request.get_full_path())


def _save(
    request: PlayerRequest, choices: ChoicesForm, address: GuestAddressForm, chat: ChatAddressForm
) -> bool:
    """Act on the parts that were sent: on none if one is mistyped, and no further than one that fails."""
    if choices.errors or address.errors or chat.errors:
        return False
    if (address.is_bound and not _ask_to_confirm(request, address)) or (
        chat.is_bound and not try_and_link(request, chat)
    ):
        return False
    if choices.is_bound and (choices.has_changed() or not (address.is_bound or chat.is_bound)):
        _save_choices(request, choices)
    return True


def _save_choices(request: PlayerRequest, form: ChoicesForm) -> None:
    user = form.instance
    user.save(update_fields=ChoicesForm.Meta.fields)
    if user.mail_to:
        digest = NoInvitations.digest_of(user.mail_to)
        actions.set_invitations(digest=digest, wanted=form.cleaned_data["invitations"])
    actions.choices_changed(user=user)
    messages.success(request, _("Saved."))
    if quiet := [due for due in deadlines_of(user.pk) if timing.after_quiet_hours(user, due) != due]:
        warning = _("A turn that is waiting for you keeps its deadline: %(moment)s.")
        messages.warning(request, warning % {"moment": moment_text(min(quiet), user.zone)})


def _ask_to_confirm(request: PlayerRequest, form: GuestAddressForm) -> bool:
    address = form.cleaned_data["address"]
    context = {
        "name": for_strangers(request.user.name),
        "url": links.confirmation_link(request.user, address),
    }
    if not limits.allow(request, "mail_link", address=address):
        form.add_error("address", limits.TOO_FAST)
    elif not mail_budget.spend():
        form.add_error("address", mail_budget.SPENT)
    elif not mail.try_to_send("mail/confirm_address", context, address):
        form.add_error("address", _("We couldn’t send email there. Check the address, or try again later."))
    else:
        sent = _("We sent an email to %(address)s. Tap its button, and you’re set.")
        messages.success(request, sent % {"address": as_is(address)})
    return not form.errors


def _way_back(request: PlayerRequest) -> str:
    path = request.GET.get("next", "")
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""
