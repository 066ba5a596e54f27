"""Every address, by every method, as each kind of visitor."""

import io
import json
import re
import zipfile
from contextlib import contextmanager
from copy import deepcopy

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from rest_framework.throttling import SimpleRateThrottle

from courses.models import Course, Objective, Quiz, Rating, Revision, Source, Study
from courses.services import people
from tests import world
from tests.conftest import FABLE
from tests.courses.routes import EVERYONE, MEMBERS, ROUTES, TEACHERS

#: Planted in what only teachers may read, and in what raters may read too.
FOR_TEACHERS, FOR_MEMBERS = "xyzzy", "plugh"
#: A refusal of what was sent, which only somebody who got past the door can earn.
BAD_INPUT = (400, 409, 422)


def routes(patterns=None, prefix=""):
    """Each route's name, parameters and methods. Pages do not declare theirs, so get both."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            namespace = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from routes(pattern.url_patterns, prefix + namespace)
        else:
            actions = getattr(pattern.callback, "actions", ("get", "post"))
            methods = [method.upper() for method in actions if method != "head"]
            yield f"{prefix}{pattern.name}", list(pattern.pattern.converters), methods


def rule_for(method, name):
    return ROUTES.get(f"{method} {name}") or ROUTES.get(name)


def contents(course):
    """Every row that belongs to the course, and its members' ways in."""
    members = User.objects.filter(memberships__course=course)
    found = {"users": set(members.values_list("username", "password", "api_tokens"))}
    for model in apps.get_app_config("courses").get_models():
        if hasattr(model, "COURSE"):
            rows = model.objects.filter(**{model.COURSE: course.pk})
            found[model.__name__] = list(rows.order_by("pk").values())
    return found


def readable(reply):
    data = reply.getvalue()
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            data = b"".join(map(archive.read, archive.namelist()))
    return f"{data.decode(errors='replace')} {reply.headers} {reply.cookies}"


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture
def rows(course, owner, coteacher, rater):
    rows = world.fill(course, owner)
    Course.objects.filter(pk=course.pk).update(name=f"Reading {FOR_MEMBERS}")
    Study.objects.update(name=f"Study {FOR_MEMBERS}")
    Revision.objects.update(text=f"Who is {FOR_MEMBERS}?")
    Revision.objects.filter(study_items=None).update(text=f"Who is {FOR_TEACHERS}?")
    Source.objects.update(title=f"Text {FOR_MEMBERS}", filename=f"{FOR_TEACHERS}.txt")
    Objective.objects.update(text=f"Describe {FOR_MEMBERS}")
    Quiz.objects.update(title=f"Quiz {FOR_TEACHERS}")
    Rating.objects.update(comment=f"Rated {FOR_TEACHERS}")
    User.objects.filter(pk=coteacher.pk).update(username=FOR_MEMBERS)
    owner.api_tokens.update(name=FOR_TEACHERS)
    return rows


class Visitor:
    def __init__(self, user, api_as, rows):
        self.browser = Client(raise_request_exception=False)
        self.script = api_as(user) if user else Client()
        self.script.raise_request_exception = False
        if user:
            self.browser.force_login(user)
        self.session = deepcopy(self.browser.cookies)
        self.ids = {name: row.pk for name, row in rows.items()}
        self.version = rows["question"].version
        elsewhere = Course.objects.create(name="Elsewhere")
        invitation = people.invitation_create(elsewhere, role="rater").split("/")
        reset = people.password_reset_path(User.objects.create_user("forgetful")).split("/")
        self.arguments = {"secret": invitation[-2], "uidb64": reset[-3], "token": reset[-2]}

    def fields(self, name, rule):
        """Enough for most views to act, so that a missing check would show as a change."""
        ids = self.ids
        named = ("course", "source", "job", "objective", "question", "revision", "quiz", "study")
        usual = {
            **{name: ids[name] for name in named},
            **{"name": "New", "title": "New", "text": FABLE, "overall": 3},
            **{"version": self.version, "count": 1, "format": "csv", "role": "rater"},
        }
        if name.startswith("api:question"):
            usual |= {"question": "New?", "answer": "New"}
        elif not name.startswith("api:"):
            usual |= {"id": ids["question"], "type": "open", "value": 1}
        return usual | {key: str(value).format(**ids) for key, value in rule.send.items()}

    def visit(self, method, name, parameters, own=None):
        """`own` puts other rows in the address than in the fields."""
        rule = rule_for(method, name)
        known = {**self.ids, **self.arguments, **rule.send, "pk": (own or self.ids).get(rule.row)}
        path = reverse(name, kwargs={key: known[key] for key in parameters})
        fields = self.fields(name, rule)
        if name.startswith("api:") and name != "api:docs":
            if method == "GET":
                return self.script.get(path, {"format": "csv", "course": fields["course"]})
            return self.script.generic(method, path, json.dumps(fields), "application/json")
        self.browser.cookies = deepcopy(self.session)
        if method == "GET":
            return self.browser.get(path, fields)
        return self.browser.post(path, fields, query_params=fields)


@pytest.fixture
def visitor(request, api_as, rows, monkeypatch):
    monkeypatch.setattr(SimpleRateThrottle, "THROTTLE_RATES", {"user": None, "jobs": None})
    return lambda who: Visitor(
        None if who == "anonymous" else request.getfixturevalue(who), api_as, rows
    )


def test_every_route_has_a_rule_and_every_rule_a_route():
    visits = [(method, name) for name, _, methods in routes() for method in methods]
    assert sorted({name for method, name in visits if not rule_for(method, name)}) == []
    assert set(ROUTES) - {key for m, name in visits for key in (name, f"{m} {name}")} == set()
    names = [name for name, _, _ in routes()]
    assert len(names) == len(set(names))


def faults_in(reply, who, rule):
    text, status = readable(reply), reply.status_code
    asked_to_sign_in = status == 401 or reply.get("Location", "").startswith("/sign-in/?next")
    if status == 405:
        pass
    elif who in rule.who:
        if asked_to_sign_in or (status >= 400 and status not in BAD_INPUT):
            yield f"is refused with {status}"
    elif not {"anonymous": asked_to_sign_in, "outsider": status == 404}.get(who, status == 403):
        yield f"gets {status}"
    if FOR_TEACHERS in text and who not in TEACHERS:
        yield "reads what is for teachers"
    if FOR_MEMBERS in text and who not in MEMBERS:
        yield "reads what is for members"
    if re.search(r"https?://[^/]+/password/", text):
        yield "gets a link that sets a password, which only the administrator may"
    if "default-src 'self'" not in reply.get("Content-Security-Policy", ""):
        yield "gets no content security policy"


@pytest.mark.parametrize("who", sorted(EVERYONE))
def test_a_route_opens_to_those_it_names_and_to_nobody_else(who, visitor, course):
    visitor, faults = visitor(who), []
    before = contents(course)
    for name, parameters, methods in routes():
        statuses = set()
        for method in methods:
            rule = rule_for(method, name)
            with undone():
                reply = visitor.visit(method, name, parameters)
                found = list(faults_in(reply, who, rule))
                barred = who not in rule.who or who not in MEMBERS
                if barred and reply.status_code != 405 and contents(course) != before:
                    found.append("changes the course")
            statuses.add(reply.status_code)
            faults += [f"{method} {name}: {fault}" for fault in found]
        if statuses == {405}:
            faults.append(f"{name}: takes neither GET nor POST")
    assert not faults, "\n".join(faults)


def test_the_addresses_of_ones_own_course_do_not_reach_another_through_their_fields(
    visitor, course, outsider
):
    visitor, mine, faults = visitor("outsider"), outsider.memberships.get().course, []
    own = {name: row.pk for name, row in world.fill(mine, outsider, token="another").items()}
    before = contents(course)
    for name, parameters, methods in routes():
        for method in methods if "pk" in parameters else ():
            with undone():
                reply = visitor.visit(method, name, parameters, own)
                text, changed = readable(reply), False
                if method != "GET" and reply.status_code < 400:
                    text += readable(visitor.script.get(f"/api/courses/{mine.pk}/download"))
                    changed = contents(course) != before
                leaked = FOR_MEMBERS in text or FOR_TEACHERS in text
                if leaked or changed or reply.status_code >= 500:
                    faults.append(f"{method} {name}: {reply.status_code}")
    assert not faults, "\n".join(faults)
