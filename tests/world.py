"""A course with a row of every kind, for the route test and for the fixture of a release.

QUIZGEN_HOME=$(mktemp -d) python -m tests.world > tests/courses/releases/VERSION.sql
"""

import hashlib
import os

from tests.conftest import FABLE, PASSWORD

TOKEN = "token-of-the-test-course"
UPLOAD = FABLE.replace("Mia", "Zoë").encode("utf-16")


def fill(course, owner, token=TOKEN):
    """Returns one row of each model, by the model's name in lower case."""
    from django.core.files.base import ContentFile
    from django.utils import timezone

    from courses.services import (
        clicks,
        objectives,
        outcomes,
        questions,
        quizzes,
        ratings,
        sources,
    )
    from quizgen import types
    from quizgen.readers import read

    source = sources.source_upload(course, user=owner, file=ContentFile(UPLOAD, "Zoë’s key.txt"))
    job = source.jobs.get()
    outcomes.store_document(job, read(UPLOAD, source.filename))
    source = job.source
    [objective] = objectives.objectives_add(course, texts=["Describe what the fox did"])
    outcomes.store_coverage(job, {objective.text: [types.Span(0, 38)]})
    evidence = [types.Evidence(0, 38, FABLE[:38])]
    choice, other, aside = (
        questions.question_store(course, plain, origin="generated", source=source, job=job)
        for plain in (
            types.Question(
                "Who stole the key?",
                "the fox",
                "multiple_choice",
                options=["the miller", "the fox"],
                evidence=evidence,
                attribute="character",
                method="plan",
            ),
            types.Question("What was stolen?", "the key", evidence=evidence, method="rules"),
            types.Question("What?", "it", evidence=evidence, method="rules", rejected="Vague."),
        )
    )
    questions.question_set_objective(choice, objective=objective)
    questions.question_edit(choice, user=owner, version=1, text="Who took Zoë’s key?")
    questions.question_keep(choice)
    click = clicks.question_reword(choice, user=owner)
    outcomes.store_suggestions(click, [aside.plain()])
    course.jobs.update(state="done", finished_at=timezone.now())
    quiz = quizzes.quiz_create(course, title="Friday", questions=[other, choice])
    quizzes.quiz_set_points(quiz.items.last(), points=2.5)
    study = course.studies.create(name="Plans or rules", mode="pairwise", created_by=owner)
    item, _ = (study.items.create(revision=q.current, method=q.method) for q in (choice, other))
    digest = hashlib.sha256(token.encode()).hexdigest()
    rows = [
        *(course, owner, source, click, objective, choice, choice.current, quiz, study, item),
        quiz.items.first(),
        ratings.rating_set(choice.current, user=owner, overall=5, comment="Clear"),
        study.comparisons.create(first=choice.current, second=other.current, winner=0, user=owner),
        source.suggested_answers.create(start=4, end=7, text="fox", score=0.5),
        course.memberships.last(),
        course.invitations.create(role="rater", digest=digest[::-1], expires_at=timezone.now()),
        course.learned_templates.create(
            pattern="Who?", data={"pattern": "Who?", "example": "Who?"}
        ),
        owner.api_tokens.create(name="Script", digest=digest),
    ]
    return {row._meta.model_name: row for row in rows}


def main():
    import django

    os.environ.update(DJANGO_SETTINGS_MODULE="quizgen.settings", DATABASE_URL="")
    django.setup()
    from django.contrib.auth.models import User
    from django.db import connection

    from courses.services import courses, database

    database.migrate()
    owner = User.objects.create_superuser("olive", password=PASSWORD)
    fill(courses.course_create(user=owner, name="Year 4 reading"), owner)
    print(*connection.connection.iterdump(), sep="\n")


if __name__ == "__main__":
    main()
