import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.throttling import SimpleRateThrottle

from courses.services import people
from tests.conftest import FABLE


@pytest.fixture
def api(api_as, owner):
    return api_as(owner)


def test_a_revoked_token_stops_working(api, owner, client):
    [token] = api.get("/api/tokens").json()["results"]
    assert api.delete(f"/api/tokens/{token['id']}").status_code == 204
    assert api.get("/api/courses").status_code == 401
    client.force_login(owner)
    assert client.get("/api/courses").status_code == 401


def test_only_a_tokens_hash_is_stored(owner):
    token, secret = people.token_create(user=owner, name="script")
    assert (people.token_use(secret), people.token_use(token.digest)) == (token, None)


def test_upload_generate_edit_quiz_rate_and_export(api, course, scripted):
    upload = {"course": course.pk, "file": SimpleUploadedFile("fox.txt", FABLE.encode())}
    source = api.post("/api/sources", upload, format="multipart").json()
    job = api.post("/api/jobs", {"source": source["id"], "count": 3, "type": "open"}).json()
    assert (job["state"], job["notice"][:9]) == ("queued", "No worker")
    scripted()
    assert api.get(f"/api/sources/{source['id']}/text").text == FABLE

    page = api.get(f"/api/questions?job={job['id']}&page_size=2").json()
    assert (page["count"], [one["answer"] for one in page["results"]]) == (3, ["1", "2"])
    first = page["results"][0]
    path = f"/api/questions/{first['id']}"
    edited = api.patch(path, {"version": 1, "question": "Who?", "status": "kept"}).json()
    assert (edited["question"], edited["status"]) == ("Who?", "kept")
    assert api.patch(path, {"version": 1, "answer": "Lost"}).status_code == 409

    rating = api.post("/api/ratings", {"revision": edited["revision"], "adopt": 5}).json()
    assert api.get(f"/api/ratings?question={first['id']}").json()["results"] == [rating]
    items = [{"question": first["id"], "points": 2}]
    quiz = api.post("/api/quizzes", {"course": course.pk, "title": "Q", "items": items}).json()
    assert quiz["items"] == items
    export = api.get(f"/api/quizzes/{quiz['id']}/export?format=csv", HTTP_ACCEPT="text/csv")
    assert b"Who?" in export.getvalue()


def test_an_error_is_one_sentence(api, source):
    misspelt = api.post("/api/jobs", {"source": source.pk, "cuont": 3})
    assert (misspelt.status_code, misspelt.json()) == (400, {"detail": '"cuont" is not an option.'})
    wrong = api.post("/api/jobs", {"source": source.pk, "count": 0}).json()
    assert wrong["detail"] == "These fields are wrong: count."
    nested = api.post("/api/jobs", "[" * 100_000, content_type="application/json")
    assert nested.status_code == 400


def test_a_body_cannot_name_another_courses_rows(api_as, outsider, course, source, question):
    api, own = api_as(outsider), outsider.memberships.get().course_id
    wording = {"question": "Who?", "answer": "Fox"}
    for path, body in [
        ("sources", {"course": course.pk, "text": FABLE}),
        ("objectives", {"course": course.pk, "text": "Define"}),
        ("jobs", {"source": source.pk}),
        ("questions", {"course": course.pk, **wording}),
        ("questions", {"course": own, "source": source.pk, "evidence": [0, 9], **wording}),
        ("quizzes", {"course": own, "title": "Q", "items": [{"question": question.pk}]}),
        ("ratings", {"revision": question.current_id, "overall": 1}),
    ]:
        assert api.post(f"/api/{path}", body).status_code == 404, path
        assert api.get(f"/api/{path}").json()["results"] == [], path


def test_starting_jobs_has_a_lower_rate_limit(api, source, monkeypatch):
    monkeypatch.setattr(SimpleRateThrottle, "THROTTLE_RATES", {"user": "5/min", "jobs": "2/min"})
    starts = [api.post("/api/jobs", {"source": source.pk}) for _ in range(3)]
    assert [reply.status_code for reply in starts] == [202, 202, 429]
    assert "Retry-After" in starts[2]
    assert [api.get("/api/jobs").status_code for _ in range(3)] == [200, 200, 429]


def test_a_list_takes_a_fixed_number_of_queries(api, make_question, django_assert_num_queries):
    for number in range(20):
        make_question(f"{number}?")
    with django_assert_num_queries(4):
        assert len(api.get("/api/questions").json()["results"]) == 20


def test_the_reference_loads_only_from_this_host_with_no_inline_script(client, owner):
    client.force_login(owner)
    page = client.get("/api/")
    addresses = re.findall(r'(?:src|href)="([^"]+)"', page.text)
    assert len(addresses) >= 4
    assert all(re.match("/[^/]", address) for address in addresses)
    assert {client.get(address).status_code for address in addresses} == {200}
    assert all("src=" in tag for tag in re.findall("<script[^>]*>", page.text))
    assert "default-src 'self'" in page["Content-Security-Policy"]


def test_health(client, db):
    assert client.get("/health").json() == {"status": "no worker", "workers": 0, "waiting": 0}
