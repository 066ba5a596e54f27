"""Getting in: the set-up link, invitations, signing in and out, and a new password."""

from typing import Any

from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from courses.models import Invitation
from courses.services import people
from courses.views.common import PageRequest, sentence
from quizgen.types import UserError

BACKEND = "django.contrib.auth.backends.ModelBackend"
SIGNED_OUT = "You have been signed out. Sign in again in another tab, then carry on here."


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That user name and password do not match. Capitals count in both.",
    }


class SignIn(auth_views.LoginView):
    form_class = SignInForm

    def get(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        # A script's request was sent here, and must not put this page in place of unsaved work.
        if request.htmx:
            return sentence(SIGNED_OUT, 401)
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs, set_up=User.objects.exists())


class NewPassword(SuccessMessageMixin, auth_views.PasswordResetConfirmView):
    template_name = "registration/new_password.html"
    post_reset_login = True
    post_reset_login_backend = BACKEND
    success_url = reverse_lazy("home")
    success_message = "Your password is changed."


def _accept(request: PageRequest, invitation: Invitation) -> HttpResponse:
    if request.user.is_authenticated:
        people.invitation_accept(invitation, user=request.user)
    else:
        username, password = (request.POST.get(name, "") for name in ("username", "password"))
        if password != request.POST.get("again"):
            raise UserError("The two passwords differ: type them again.")
        user = people.account_create(invitation, username=username, password=password)
        auth.login(request, user, BACKEND)
    if invitation.course is None:
        return redirect("home")
    messages.success(request, f"Welcome to {invitation.course}.")
    return redirect("course", invitation.course.pk)


@login_not_required
@never_cache
@sensitive_post_parameters()
def join(request: PageRequest, secret: str) -> HttpResponse:
    try:
        invitation = people.invitation_find(secret)
    except UserError as error:
        return render(request, "registration/used.html", {"error": error}, status=410)
    context: dict[str, Any] = {"invitation": invitation}
    if request.method == "POST":
        try:
            return _accept(request, invitation)
        except UserError as error:
            context["error"] = error
    return render(request, "registration/join.html", context)


urlpatterns = [
    path("sign-in/", SignIn.as_view(), name="login"),
    path("sign-out/", auth_views.LogoutView.as_view(), name="logout"),
    path("join/<str:secret>/", join, name="join"),
    path("password/<uidb64>/<token>/", NewPassword.as_view(), name="password_reset_confirm"),
]
