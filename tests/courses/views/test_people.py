"""Members, invitations and one's own account."""

import pytest
from django.test import Client
from lxml import html

from courses.services import people
from tests.conftest import PASSWORD

NEW = "a much better phrase"


def secret(reply):
    return html.fromstring(reply.text).xpath("//input[@readonly]/@value")[0]


def test_an_invitation_is_shown_once_and_can_be_withdrawn(teacher, course, settings):
    settings.PUBLIC_URL = "https://quiz.example.edu"
    link = secret(teacher.post("course_invite", course, role="rater", note="Sam"))
    assert link.startswith("https://quiz.example.edu/join/")
    path = link.removeprefix(settings.PUBLIC_URL)
    page = teacher.get("people", course).text
    assert "Sam" in page and path not in page
    assert "invited as rater" in Client().get(path).text
    teacher.post("invitation_revoke", course.invitations.get())
    assert Client().get(path).status_code == 410


def test_roles_change_but_a_course_keeps_an_owner(teacher, course, coteacher, rater):
    theo, rita, mine = (course.memberships.get(user__username=n) for n in ("theo", "rita", "olive"))
    assert "needs an owner" in teacher.told("membership_role", mine, role="teacher")
    assert "needs an owner" in teacher.told("course_leave", course)
    assert teacher.told("membership_role", theo, role="owner") == "theo’s role is now owner."
    teacher.post("membership_remove", rita)
    teacher.post("course_leave", course)
    assert list(course.memberships.values_list("user", "role")) == [(coteacher.pk, "owner")]


def test_a_coteacher_sees_the_members_and_no_invitations(teacher, course, coteacher):
    people.invitation_create(course, role="rater", note="Sam")
    teacher.client.force_login(coteacher)
    page = teacher.get("people", course).text
    assert "olive" in page and "Sam" not in page and "Change role" not in page


@pytest.mark.parametrize(
    ("old", "new", "again", "said"),
    [
        ("a guess", NEW, NEW, "not your current password"),
        (PASSWORD, NEW, "other words", "differ"),
        (PASSWORD, "password", "password", "too common"),
    ],
)
def test_a_bad_change_of_password_changes_nothing(teacher, owner, old, new, again, said):
    reply = teacher.post("account", old_password=old, new_password1=new, new_password2=again)
    owner.refresh_from_db()
    assert said in reply.text and owner.check_password(PASSWORD)


def test_a_new_password_signs_out_only_the_other_browsers(teacher, owner):
    other = Client()
    other.force_login(owner)
    teacher.post("account", old_password=PASSWORD, new_password1=NEW, new_password2=NEW)
    assert "Your password is changed." in teacher.get("account").text
    assert other.get("/account/").status_code == 302


def test_a_token_works_until_its_own_user_revokes_it(teacher, owner, coteacher):
    token = secret(teacher.post("token_create", name="Script"))
    script = Client(headers={"Authorization": f"Bearer {token}"})
    assert script.get("/api/courses").status_code == 200
    assert token not in teacher.get("account").text
    theirs, _ = people.token_create(user=coteacher, name="Theirs")
    for row in (owner.api_tokens.get(), theirs):
        teacher.post("apitoken_revoke", row)
    assert script.get("/api/courses").status_code == 401
    assert coteacher.api_tokens.exists()


def test_only_the_administrator_makes_a_reset_link(teacher, owner, outsider):
    assert "Only the administrator" in teacher.told("password_link", user=outsider.pk)
    assert "oscar" not in teacher.get("account").text
    owner.is_superuser = True
    owner.save()
    link = secret(teacher.post("password_link", user=outsider.pk))
    assert "<strong>oscar</strong>" in Client().get(link, follow=True).text
