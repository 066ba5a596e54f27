"""Schemathesis sends what the schema allows, and what it does not. None of it may be a 500."""

import io
import json

import pytest
import schemathesis
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from rest_framework.throttling import SimpleRateThrottle
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from courses.services import objectives, people, quizzes, ratings
from quizgen.wsgi import application

EXAMPLES = 8


@pytest.fixture
def one_connection():
    """As Django's test client does, keep each request inside the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_no_request_makes_a_server_error(
    course, source, question, owner, one_connection, monkeypatch
):
    monkeypatch.setattr(SimpleRateThrottle, "THROTTLE_RATES", {"user": None, "jobs": None})
    text = io.StringIO()
    call_command(
        "spectacular", "--format=openapi-json", "--validate", "--fail-on-warn", stdout=text
    )
    schema = schemathesis.openapi.from_dict(json.loads(text.getvalue()))
    schema.app = application
    token, secret = people.token_create(user=owner, name="fuzz")
    rows = {
        "course": course,
        "source": source,
        "question": question,
        "revision": question.current,
        "token": token,
        "job": source.jobs.get(),
        "objective": objectives.objectives_add(course, texts=["Describe the fox"])[0],
        "quiz": quizzes.quiz_create(course, title="Fox", questions=[question]),
        "rating": ratings.rating_set(question.current, user=owner, overall=3),
    }
    reached = set()

    def aim_at_real_rows(case):
        """Random ids would get no further than a 404."""
        if "id" in (case.path_parameters or {}):
            name = next(name for name in rows if case.path.startswith(f"/api/{name}"))
            case.path_parameters["id"] = rows[name].pk
        if isinstance(case.body, dict):
            for name in {"course", "source", "objective", "revision"} & set(case.body):
                case.body[name] = rows[name].pk
            if "version" in case.body:
                case.body["version"] = 1

    def exercise(operation):
        modes = (
            operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode
        )

        @given(st.one_of(*modes))
        @settings(
            max_examples=EXAMPLES if operation.body or operation.query else 1,
            derandomize=True,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        def send(case):
            aim_at_real_rows(case)
            with transaction.atomic():
                headers = {"Authorization": f"Bearer {secret}"}
                reply = case.call(headers=headers)
                transaction.set_rollback(True)
            case.validate_response(reply, checks=[not_a_server_error, response_schema_conformance])
            if reply.status_code < 300:
                reached.add(operation.label)

        send()

    operations = [result.ok() for result in schema.get_all_operations()]
    for operation in operations:
        exercise(operation)
    assert len(reached) > 0.7 * len(operations) > 35
