from django.urls import reverse

from courses.services import people
from tests.conftest import PASSWORD

ACCOUNT = {"username": "nina", "password": PASSWORD, "again": PASSWORD}


def test_the_set_up_link_works_once(client, db):
    assert "There is no account yet" in client.get(reverse("login")).text
    link = people.setup_invite()
    assert "passwords differ" in client.post(link, {**ACCOUNT, "again": "other"}).text
    weak = client.post(link, {**ACCOUNT, "password": "password", "again": "password"}).text
    assert "too common" in weak
    assert 'value="nina"' in weak
    assert "your first quiz" in client.post(link, ACCOUNT, follow=True).text
    assert client.get(link).status_code == 410


def test_an_invitation_takes_a_new_account_or_one_that_is_signed_in(client, course, outsider):
    joined = client.post(people.invitation_create(course, role="teacher"), ACCOUNT)
    assert joined.url == reverse("course", args=[course.pk])
    client.force_login(outsider)
    link = people.invitation_create(course, role="rater")
    assert "Join the course" in client.get(link).text
    client.post(link)
    roles = course.memberships.values_list("user__username", "role")
    assert list(roles) == [("nina", "teacher"), ("oscar", "rater")]


def test_a_reset_link_sets_a_password_once(client, owner):
    link = people.password_reset_path(owner)
    fields = dict.fromkeys(("new_password1", "new_password2"), "a fresh long phrase")
    assert "password is changed" in client.post(client.get(link).url, fields, follow=True).text
    owner.refresh_from_db()
    assert owner.check_password("a fresh long phrase")
    assert "has been used" in client.get(link, follow=True).text


def test_a_script_whose_session_ended_gets_a_sentence_and_not_a_page(client, question):
    address = reverse("question_save", args=[question.pk])
    reply = client.post(address, headers={"HX-Request": "true"}, follow=True)
    assert (reply.status_code, reply.text[:25]) == (401, "You have been signed out.")


def test_error_pages_explain_themselves(client, rater, source, monkeypatch):
    client.force_login(rater)
    assert "There is nothing here" in client.get("/nowhere/").text
    assert "Your role" in client.get(reverse("editor", args=[source.pk])).text
    client.raise_request_exception = False
    monkeypatch.setattr("courses.views.courses.render", None)
    assert "Something went wrong" in client.get("/").text
    client.handler.enforce_csrf_checks = True
    assert "out of date" in client.post(reverse("sample")).text
