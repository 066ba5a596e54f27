"""The part of the pages benchmark that runs inside Django: a large course, and its requests."""

import json
import statistics
import time
from itertools import cycle

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from courses.services import (
    courses,
    database,
    objectives,
    outcomes,
    questions,
    quizzes,
    ratings,
    sample,
    sources,
)
from quizgen.readers.builder import Builder, embolden
from quizgen.types import ATTRIBUTES, Block, Document, Evidence, Question

WORDS_PER_QUESTION = 200
WORDS_PER_PAGE = 400
REPEATS = 9


def _book(length: int) -> Document:
    """The sample story over and over, with pages, chapters and bold words."""
    builder, written = Builder(), 0
    for paragraph in cycle(sample.STORY.read_text(encoding="utf-8").split("\n\n")):
        if written >= length:
            break
        builder.locator = f"page {1 + written // WORDS_PER_PAGE}"
        words = paragraph.lstrip("# ").replace("lamp", embolden("lamp"))
        builder.add(words, "heading" if paragraph.startswith("#") else "paragraph")
        written += len(words.split())
    return builder.build()


def _question(number: int, book: Document, block: Block) -> Question:
    text = book.text[block.start : block.end]
    return Question(
        f"What did Nessa carry up the stairs on evening {number}?",
        "a brass whistle",
        type="multiple_choice",
        options=["a lantern", "a brass whistle", "a fishing net", "a bowl of soup"],
        feedback=text,
        evidence=[Evidence(block.start, block.end, text)],
        locator=book.locate(block.start),
        attribute=ATTRIBUTES[number % len(ATTRIBUTES)],
        scope="local",
        explicitness="explicit",
        plan=text,
        method=("plan", "spans")[number % 2],
    )


@transaction.atomic
def fill(user: User, count: int) -> dict[str, str]:
    """Make a course with `count` rated questions in one quiz, and return its pages' addresses."""
    course = courses.course_create(user=user, name="Reading")
    book = _book(count * WORDS_PER_QUESTION)
    source = sources.source_paste(course, user=user, text=book.text, kind="story")
    outcomes.store_document(source.jobs.get(), book)
    source.jobs.update(state="done")
    aims = objectives.objectives_add(course, texts=[f"Retell part {n}" for n in range(10)])
    stored = []
    for number in range(count):
        plain = _question(number, book, book.blocks[number * len(book.blocks) // count])
        links = {"source": source, "objective": aims[number % len(aims)]}
        stored.append(questions.question_store(course, plain, origin="generated", **links))
        ratings.rating_set(stored[-1].wording, user=user, overall=1 + number % 5)
    quiz = quizzes.quiz_create(course, title="Everything", questions=stored)
    rows = [
        *((name, source.pk) for name in ("editor", "editor_state", "source_export")),
        *((name, course.pk) for name in ("course", "bank", "objectives", "coverage", "results")),
        *((name, quiz.pk) for name in ("quiz", "quiz_preview", "quiz_print")),
    ]
    addresses = {name: reverse(name, args=[pk]) for name, pk in rows}
    ids = [("id", question.pk) for question in stored[-30:]]
    return addresses | {"editor_cards": reverse("editor_cards", args=[source.pk], query=ids)}


def queries(client: Client, address: str) -> int:
    with CaptureQueriesContext(connection) as captured:
        if (status := client.get(address).status_code) != 200:
            raise RuntimeError(f"{address} answered with {status}.")
    return len(captured)


def _milliseconds(client: Client, address: str) -> int:
    times = []
    for _ in range(REPEATS):
        started = time.perf_counter()
        client.get(address)
        times.append(time.perf_counter() - started)
    return round(1000 * statistics.median(times))


def measure(count: int) -> None:
    """Print the figures. It writes to the database, so it needs one of its own."""
    database.migrate()
    user = User.objects.create_user("teacher")
    client = Client(SERVER_NAME="localhost")
    client.force_login(user)
    small, large = fill(user, max(count // 10, 2)), fill(user, count)
    figures = {
        name: {
            "queries_at_a_tenth": queries(client, small[name]),
            "queries": queries(client, address),
            "median_ms": _milliseconds(client, address),
        }
        for name, address in large.items()
    }
    print(json.dumps({"questions": count, "words": count * WORDS_PER_QUESTION, "pages": figures}))
