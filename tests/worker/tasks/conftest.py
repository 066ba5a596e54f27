"""Jobs on the scripted pipeline."""

import pytest

from courses.services import (
    jobs,
)
from tests import scripted as script


@pytest.fixture
def generate(source, owner):
    return lambda **options: jobs.job_generate(source, user=owner, options=options)


@pytest.fixture
def watch(monkeypatch):
    """Calls `action(request, event)` after each event, and lists each run's context."""

    def install(action=lambda request, event: None):
        contexts, original = [], script.generate

        def generate(document, request, context):
            contexts.append(context)
            for event in original(document, request, context):
                yield event
                action(request, event)

        monkeypatch.setattr(script, "generate", generate)
        return contexts

    return install
