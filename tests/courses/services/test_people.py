import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.urls import resolve, reverse
from django.utils import timezone

from courses.services import people
from quizgen.types import UserError
from tests.conftest import PASSWORD


def invitation(path):
    found = resolve(path)
    return people.invitation_find(*found.args, *found.kwargs.values())


def test_the_first_link_makes_one_administrator(db):
    first, second = people.setup_invite(), people.setup_invite()
    with pytest.raises(UserError, match="too short"):
        people.account_create(invitation(first), username="ada", password="abc")
    assert people.account_create(invitation(first), username="ada", password=PASSWORD).is_superuser
    assert people.setup_invite() is None
    for path in (first, second):
        with pytest.raises(UserError, match="has been used"):
            invitation(path)


def test_an_invitation_works_once_and_expires(course, owner):
    found = invitation(people.invitation_create(course, role="rater"))
    with pytest.raises(UserError, match="taken"):
        people.account_create(found, username="OLIVE", password=PASSWORD)
    user = people.account_create(found, username="ada@school.org", password=PASSWORD)
    assert (user.is_superuser, user.memberships.get().role) == (False, "rater")
    with pytest.raises(UserError, match="has been used"):
        people.account_create(found, username="bob", password=PASSWORD)
    path = people.invitation_create(course, role="rater")
    course.invitations.update(expires_at=timezone.now())
    with pytest.raises(UserError, match="expired"):
        invitation(path)


def test_a_course_keeps_an_owner(course, owner, coteacher):
    people.invitation_accept(invitation(people.invitation_create(course, role="rater")), user=owner)
    with pytest.raises(UserError, match="needs an owner"):
        people.member_remove(owner.memberships.get())
    with pytest.raises(UserError, match="needs an owner"):
        people.member_set_role(owner.memberships.get(), role="rater")
    people.member_set_role(coteacher.memberships.get(), role="owner")
    people.member_remove(owner.memberships.get())
    assert [member.user for member in course.memberships.all()] == [coteacher]


def test_a_password_is_reset_from_the_shell_and_not_by_an_owner(owner, coteacher, client, capsys):
    with pytest.raises(PermissionDenied):
        people.password_reset_path(coteacher, by=owner)
    with pytest.raises(UserError, match="olive, theo"):
        call_command("resetpassword")
    call_command("resetpassword", "Theo")
    form = client.get(capsys.readouterr().out.strip()).url
    client.post(form, {"new_password1": "a new long phrase", "new_password2": "a new long phrase"})
    coteacher.refresh_from_db()
    assert coteacher.check_password("a new long phrase")


def test_sign_in_is_throttled_by_name_and_address(owner, client, settings):
    settings.BEHIND_PROXY = True

    def sign_in(password, forwarded):
        given = {"username": "olive", "password": password}
        return client.post(reverse("login"), given, HTTP_X_FORWARDED_FOR=forwarded).status_code

    assert [sign_in("no", f"192.0.2.{n}, 192.0.2.99") for n in range(5)] == [200] * 4 + [429]
    assert (sign_in(PASSWORD, "192.0.2.99"), sign_in(PASSWORD, "192.0.2.1")) == (429, 302)
