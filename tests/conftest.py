"""Fixtures for every test: the public data, and a standing cast around one course."""

import os
from pathlib import Path

import pytest

PASSWORD = "correct horse battery"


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
