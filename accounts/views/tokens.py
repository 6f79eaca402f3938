from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.decorators import PlayerRequest, fresh_sign_in_required, member_required
from accounts.forms import TokenForm
from accounts.tokens import MAX_TOKENS, create_token


@never_cache
@member_required
@fresh_sign_in_required
def api_tokens(request: PlayerRequest) -> HttpResponse:
    form = TokenForm(request.POST if request.method == "POST" else None)
    tokens = request.user.api_tokens.order_by("-pk")
    new_token = None
    if form.is_valid():
        if tokens.count() >= MAX_TOKENS:
            form.add_error(None, _("You have as many tokens as you can. Revoke one first."))
        else:
            # Shown in this answer, not after a redirect, so that it is never kept in a session.
            new_token = create_token(request.user, form.cleaned_data["label"])
            form = TokenForm()
    return render(request, "accounts/tokens.html", {"form": form, "tokens": tokens, "new_token": new_token})


@require_POST
@member_required
def revoke_token(request: PlayerRequest, token_id: int) -> HttpResponse:
    request.user.api_tokens.filter(pk=token_id).delete()
    messages.success(request, _("That token no longer works."))
    return redirect("api_tokens")
