"""The owner's browser, without a browser."""

import pytest
from django.contrib.messages import get_messages
from django.urls import reverse
from lxml import html

from tests.mixed import mixed_quiz


class Teacher:
    def __init__(self, client):
        self.client = client

    def get(self, name, row=None, /, **query):
        return self.client.get(reverse(name, args=[row.pk] if row else []), query)

    def see(self, name, row=None, /, **query):
        """The page, parsed."""
        reply = self.get(name, row, **query)
        assert reply.status_code == 200
        return html.fromstring(reply.text)

    def post(self, name, row=None, query=None, /, **fields):
        """As htmx sends it."""
        address = reverse(name, args=[row.pk] if row else [], query=query)
        return self.client.post(address, fields, headers={"HX-Request": "true"})

    def told(self, name, row=None, query=None, /, **fields):
        """Posts, and returns the refusal or the message that the next page shows."""
        reply = self.post(name, row, query, **fields)
        if reply.status_code == 422:
            return reply.text
        return str(list(get_messages(reply.wsgi_request))[-1])


@pytest.fixture
def teacher(client, owner):
    client.force_login(owner)
    return Teacher(client)


@pytest.fixture
def quiz(course, make_question):
    return mixed_quiz(course, make_question)
