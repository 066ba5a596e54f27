"""One's own account: password, courses and API tokens, and the administrator's reset links."""

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.debug import sensitive_post_parameters

from courses.services import people
from courses.views.common import PageRequest, action, page, whole
from courses.views.people import shareable
from quizgen.types import UserError


class PasswordForm(PasswordChangeForm):
    error_messages = {
        "password_incorrect": "That is not your current password.",
        "password_mismatch": "The two new passwords differ: type them again.",
    }


@sensitive_post_parameters()
@page()
def account(request: PageRequest) -> HttpResponse:
    """A POST changes the password, which signs out every other browser."""
    form = PasswordForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        auth.update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("account")
    context = {
        "form": form,
        "tokens": request.user.api_tokens.all(),
        "memberships": request.user.memberships.select_related("course"),
        "others": User.objects.exclude(pk=request.user.pk).order_by("username"),
    }
    return render(request, "account/page.html", context)


@action()
def token_create(request: PageRequest) -> HttpResponse:
    _, secret = people.token_create(user=request.user, name=request.POST.get("name", ""))
    context = {"secret": secret, "tokens": request.user.api_tokens.all()}
    return render(request, "account/tokens.html", context)


@action()
def token_revoke(request: PageRequest, pk: int) -> HttpResponse:
    people.token_revoke(user=request.user, pk=pk)
    messages.success(request, "The token is revoked.")
    return redirect("account")


@action()
def password_link(request: PageRequest) -> HttpResponse:
    # Refused before the account is looked for, so that nobody else learns which ones exist.
    if not request.user.is_superuser:
        raise UserError("Only the administrator can reset a password.")
    user = get_object_or_404(User, pk=whole(request.POST.get("user")))
    link = shareable(request, people.password_reset_path(user, by=request.user))
    context = {"whom": user, "days": settings.PASSWORD_RESET_TIMEOUT // (24 * 3600)}
    return render(request, "account/password_link.html", link | context)


urlpatterns = [
    path("account/", account, name="account"),
    path("account/password-link/", password_link, name="password_link"),
    path("account/tokens/", token_create, name="token_create"),
    path("account/tokens/<int:pk>/revoke/", token_revoke, name="apitoken_revoke"),
]
