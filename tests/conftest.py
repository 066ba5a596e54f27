"""Fixtures for every test: the public data, and a standing cast around one course."""

import os
from pathlib import Path

import pytest
from django.db import transaction

PASSWORD = "correct horse battery"
FABLE = (
    "The fox stole the key from the miller. He hid it under a stone by the river.\n\n"
    "The miller was sad because he could not open his mill. His daughter Mia found the key."
)


@pytest.fixture(scope="session")
def shared():
    """The folder of public data that the repository does not carry."""
    folder = os.environ.get("QUIZGEN_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("Set QUIZGEN_TEST_DATA to the folder of public test data.")
    return Path(folder)


@pytest.fixture
def course(db):
    from courses.models import Course

    return Course.objects.create(name="Year 4 reading")


@pytest.fixture
def member(course, django_user_model):
    """Makes a user, with a role in `course` if one is given."""

    def make(name, role=None):
        user = django_user_model.objects.create_user(name, password=PASSWORD)
        if role:
            course.memberships.create(user=user, role=role)
        return user

    return make


@pytest.fixture
def owner(member):
    return member("olive", "owner")


@pytest.fixture
def coteacher(member):
    return member("theo", "teacher")


@pytest.fixture
def rater(member):
    return member("rita", "rater")


@pytest.fixture
def outsider(member):
    """Owns another course, and has no part in `course`."""
    from courses.models import Course

    user = member("oscar")
    Course.objects.create(name="Chemistry").memberships.create(user=user, role="owner")
    return user


@pytest.fixture
def source(course, owner):
    """The fable, pasted and read."""
    from courses.services import outcomes, sources
    from quizgen.readers import read_text

    source = sources.source_paste(course, user=owner, text=FABLE, title="The fox", kind="story")
    with transaction.atomic():
        outcomes.store_document(source.jobs.get(), read_text(FABLE))
    source.jobs.update(state="done")
    source.refresh_from_db()
    return source


@pytest.fixture
def make_question(course, source):
    """Stores a question about the fable's first sentence, as the worker would."""
    from courses.services.questions import question_store
    from quizgen.types import Evidence, Question

    def make(text="Who stole the key?", answer="the fox", **fields):
        end = FABLE.index(".") + 1
        fields = {"evidence": [Evidence(0, end, FABLE[:end])], "method": "plan", **fields}
        plain = Question(text, answer, **fields)
        return question_store(course, plain, origin="generated", source=source)

    return make


@pytest.fixture
def question(make_question):
    return make_question(attribute="character", scope="local", explicitness="explicit")


@pytest.fixture
def work(db):
    """Call it to run every waiting job in this process."""
    from worker.tasks import runner

    return runner.run_waiting


@pytest.fixture
def scripted(monkeypatch, work):
    """Like `work`, with a script in place of the models."""
    from tests import scripted
    from worker import tasks

    monkeypatch.setattr(tasks, "pipeline", scripted)
    monkeypatch.setattr(tasks, "actions", scripted)
    return work


@pytest.fixture
def api_as(db):
    """Makes an API client that carries a user's token."""
    from django.core.cache import cache
    from rest_framework.test import APIClient

    from courses.services.people import token_create

    def make(user):
        client = APIClient()
        client.default_format = "json"
        client.credentials(HTTP_AUTHORIZATION=f"Bearer {token_create(user=user, name='test')[1]}")
        return client

    cache.clear()  # The rate limits count there.
    return make
