"""Who is in a course: members, their roles, and invitations by link."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone

from courses.models import Course, Invitation, Membership, Role
from courses.services import access, people
from courses.views.common import PageRequest, action, page

MEMBERS = Membership.objects.select_related("user", "course")
ROLES = {
    Role.TEACHER: "Writes, edits and exports questions with you.",
    Role.RATER: "Only rates questions in blind studies.",
    Role.OWNER: "Can also invite people and delete the course.",
}


def shareable(request: PageRequest, address: str) -> dict[str, Any]:
    """The whole link to a path of this site, and whether it works only on this computer."""
    link = (
        settings.PUBLIC_URL + address
        if settings.PUBLIC_URL
        else request.build_absolute_uri(address)
    )
    return {
        "secret": link,
        "is_local": urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1"),
    }


def _invitations(course: Course) -> dict[str, Any]:
    waiting = course.invitations.filter(expires_at__gt=timezone.now())
    return {"course": course, "invitations": waiting, "days": people.INVITATION_LIFE.days}


@page(Course)
def members(request: PageRequest, course: Course) -> HttpResponse:
    context = {"members": course.memberships.select_related("user"), "roles": ROLES.items()}
    return render(request, "people/page.html", context | _invitations(course))


@action(Course, access.OWNERS)
def invite(request: PageRequest, course: Course) -> HttpResponse:
    role, note = request.POST.get("role", ""), request.POST.get("note", "")
    link = shareable(request, people.invitation_create(course, role=role, note=note))
    return render(request, "people/invitations.html", link | _invitations(course))


@action(Invitation, access.OWNERS)
def revoke(request: PageRequest, invitation: Invitation) -> HttpResponse:
    people.invitation_revoke(invitation)
    messages.success(request, "That link no longer works.")
    return redirect("people", invitation.course_id)


@action(MEMBERS, access.OWNERS)
def set_role(request: PageRequest, member: Membership) -> HttpResponse:
    people.member_set_role(member, role=request.POST.get("role", ""))
    messages.success(request, f"{member.user}’s role is now {member.get_role_display().lower()}.")
    gave_up = member.user == request.user and member.role not in access.TEACHERS
    return redirect("course" if gave_up else "people", member.course_id)


@action(MEMBERS, access.OWNERS)
def remove(request: PageRequest, member: Membership) -> HttpResponse:
    people.member_remove(member)
    messages.success(request, f"{member.user} is no longer in “{member.course}”.")
    return redirect("home") if member.user == request.user else redirect("people", member.course_id)


@action(Course, access.MEMBERS)
def leave(request: PageRequest, course: Course) -> HttpResponse:
    people.member_remove(course.memberships.get(user=request.user))
    messages.success(request, f"You have left “{course}”.")
    return redirect("home")


urlpatterns = [
    path("courses/<int:pk>/people/", members, name="people"),
    path("courses/<int:pk>/invite/", invite, name="course_invite"),
    path("courses/<int:pk>/leave/", leave, name="course_leave"),
    path("invitations/<int:pk>/revoke/", revoke, name="invitation_revoke"),
    path("members/<int:pk>/role/", set_role, name="membership_role"),
    path("members/<int:pk>/remove/", remove, name="membership_remove"),
]
