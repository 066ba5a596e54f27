import pytest


@pytest.fixture
def outline():
    """A document's blocks as (role, text), with a heading's level in its role: h1."""

    def blocks(document):
        return [
            (f"h{b.level}" if b.role == "heading" else b.role, document.text[b.start : b.end])
            for b in document.blocks
        ]

    return blocks


@pytest.fixture
def bold():
    return lambda document: [document.text[span.start : span.end] for span in document.bold]
