"""Accounts, invitations, roles, password resets and API tokens. Nobody can register uninvited."""

import hashlib
import secrets
from datetime import timedelta
from typing import Any

from axes.utils import reset as unlock
from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from courses.models import ApiToken, Course, Invitation, Membership, Role
from courses.services import inputs
from courses.services.rows import lock
from quizgen.types import UserError

INVITATION_LIFE = timedelta(days=14)
DEFAULT_PORT = 8000
_USED = "This link has been used or has expired: ask for a new one."


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def link(path: str, port: int = DEFAULT_PORT) -> str:
    """The whole address of `path`, for a command to print."""
    return (settings.PUBLIC_URL or f"http://127.0.0.1:{port}") + path


def _invite(course: Course | None, role: str, note: str = "") -> str:
    secret = secrets.token_urlsafe(24)
    expires_at = timezone.now() + INVITATION_LIFE
    Invitation.objects.create(
        course=course, role=role, note=note, digest=_digest(secret), expires_at=expires_at
    )
    return reverse("join", args=[secret])


def setup_invite() -> str | None:
    """The path of a link that makes the first account, or None once there is one."""
    return None if User.objects.exists() else _invite(None, Role.OWNER)


def invitation_create(course: Course, *, role: str, note: str = "") -> str:
    """For owners. Returns the link's path, which cannot be shown again."""
    role = inputs.choice(role, "The role", Role.values)
    return _invite(course, role, inputs.text(note, "The note", 200))


def invitation_find(secret: str) -> Invitation:
    waiting = Invitation.objects.filter(digest=_digest(secret), expires_at__gt=timezone.now())
    invitation = waiting.select_related("course").first()
    if invitation is None or (invitation.course is None and User.objects.exists()):
        raise UserError(_USED)
    return invitation


def invitation_revoke(invitation: Invitation) -> None:
    invitation.delete()


@transaction.atomic
def invitation_accept(invitation: Invitation, *, user: User) -> None:
    """Join with an account that exists. A member keeps the higher of the two roles."""
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise UserError(_USED)
    if invitation.course:
        member, _ = invitation.course.memberships.get_or_create(
            user=user, defaults={"role": invitation.role}
        )
        member.role = min(member.role, invitation.role, key=Role.values.index)
        member.save()


@transaction.atomic
def account_create(invitation: Invitation, *, username: str, password: str) -> User:
    """Join with a new account. The first is the administrator, who can reset passwords."""
    username = User.normalize_username(inputs.line(username, "The user name", 150))
    user = User(username=username, is_superuser=invitation.course is None)
    taken = UserError("That user name is taken: choose another, or sign in.")
    if User.objects.filter(username__iexact=username).exists():
        raise taken
    try:
        User.username_validator(username)
        validate_password(password, user)
        user.set_password(password)
        user.save()
    except ValidationError as error:
        raise UserError(error.messages[0]) from None
    except IntegrityError:
        raise taken from None
    invitation_accept(invitation, user=user)
    return user


def _keep_an_owner(member: Membership) -> None:
    # The course is locked, or two owners could each remove the other.
    others = lock(member.course).memberships.exclude(pk=member.pk)
    if not others.filter(role=Role.OWNER).exists():
        raise UserError("A course needs an owner: make somebody else an owner first.")


@transaction.atomic
def member_set_role(member: Membership, *, role: str) -> None:
    """For owners."""
    if inputs.choice(role, "The role", Role.values) != Role.OWNER:
        _keep_an_owner(member)
    Membership.objects.filter(pk=member.pk).update(role=role)
    member.role = role


@transaction.atomic
def member_remove(member: Membership) -> None:
    """For owners, or for a member who leaves. Their questions and ratings stay."""
    _keep_an_owner(member)
    member.delete()


def account_named(username: str | None) -> User:
    """For the shell, where the name may be left out if there is only one account."""
    users = User.objects.order_by("username")
    if not users:
        raise UserError("There is no account yet: `quizgen serve` prints a link to make one.")
    named = users.filter(username__iexact=username) if username else users
    if len(named) != 1:
        raise UserError(f"Name one of the accounts: {', '.join(map(str, users))}.")
    return named[0]


def password_reset_path(user: User, *, by: Any = None) -> str:
    """A link that works once, for `PasswordResetConfirmView`. `by` is None in the shell.

    An owner may not make one: it would open every other course of that account.
    """
    if by is not None and not by.is_superuser:
        raise PermissionDenied("Only the administrator can reset a password.")
    unlock(username=user.username)
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password_reset_confirm", args=[uid, default_token_generator.make_token(user)])


def token_create(*, user: User, name: str) -> tuple[ApiToken, str]:
    """The token and its secret, which cannot be shown again."""
    secret = "qg_" + secrets.token_urlsafe(32)
    name = inputs.line(name, "The token's name", 100)
    return user.api_tokens.create(name=name, digest=_digest(secret)), secret


def token_revoke(*, user: User, pk: int) -> None:
    user.api_tokens.filter(pk=pk).delete()


def token_use(secret: str) -> ApiToken | None:
    """The live token with this secret, with its use noted to the minute."""
    tokens = ApiToken.objects.filter(digest=_digest(secret), user__is_active=True)
    token = tokens.select_related("user").first()
    now = timezone.now()
    if token and (not token.last_used_at or now - token.last_used_at > timedelta(minutes=1)):
        ApiToken.objects.filter(pk=token.pk).update(last_used_at=now)
    return token
