"""What each kind of job does, and the Celery task that runs them."""

import json
import subprocess
import sys
from collections.abc import Iterator

from django.db import close_old_connections

from courses.models import Job, Revision
from courses.services import downloads, outcomes, queue, sources
from courses.services.runner import Runner, Step
from quizgen import readers
from quizgen.celery import WORK, app
from quizgen.types import Document, Question, Request, Span, UserError
from worker import actions, pipeline
from worker.drafts import Context, Progress

#: Suggested answers: about one for every two sentences, found a few pages at a time.
CHARACTERS_PER_ANSWER = 250
PART_LENGTH = 20_000
OBJECTIVES_AT_ONCE = 20


def _read_apart(data: bytes, name: str) -> Document:
    """In a process of its own, which gives its memory back and cannot take the worker down."""
    command = [sys.executable, "-P", "-m", "worker.read_apart", name]
    done = subprocess.run(command, input=data, stdout=subprocess.PIPE, check=False)
    if done.returncode:
        raise UserError("The reader stopped on this file, perhaps for lack of memory: split it up.")
    reply = json.loads(done.stdout)
    if "error" in reply:
        raise UserError(reply["error"])
    return Document.from_dict(reply)


def _read(job: Job) -> None:
    source = outcomes.source_of(job)
    read = readers.read if job.urgent else _read_apart
    try:
        document = read(sources.source_original(source), source.filename)
    except UserError as error:
        if source.filename == sources.PASTED:
            raise
        raise UserError(f"{source.filename}: {error}") from None
    with queue.finishing(job):
        outcomes.store_document(job, document)


def _generate(job: Job) -> Iterator[Step]:
    document = outcomes.source_of(job).document
    existing, written = outcomes.asked_before(job)
    context = Context(
        existing=existing,
        written=written,
        tried=frozenset(job.tried),
        examples=outcomes.examples(job.course),
        templates=[template.data for template in job.course.learned_templates.all()],
        disabled_templates=job.course.disabled_templates,
        set_aside=True,
    )
    shortfall = ""
    for event in pipeline.generate(document, Request.from_options(job.options), context):
        if isinstance(event, Question):
            with queue.holding(job):
                outcomes.store_question(job, event)
            if not event.rejected:
                yield Step.MID_BATCH
        elif isinstance(event, Progress):
            advanced = {"tried": [*job.tried, *event.tried], "failures": 0} if event.tried else {}
            queue.save(job, total=event.total, **advanced)
            yield Step.SAVED
        else:
            shortfall = event.message
    queue.finish(job, shortfall=shortfall)


def _click(job: Job) -> None:
    document, question = outcomes.source_of(job).document, outcomes.clicked(job)
    if job.kind == Job.Kind.REWORD:
        suggestions = actions.reword(document, question)
    elif job.kind == Job.Kind.REDISTRACT:
        suggestions = [actions.redistract(document, question)]
    else:
        suggestions = [actions.retype(document, question, job.options["type"])]
    if not suggestions:
        raise UserError("No other wording passed the checks.")
    with queue.finishing(job):
        outcomes.store_suggestions(job, suggestions)


def _parts(document: Document) -> list[Span]:
    starts = [0]
    for block in document.blocks:
        if block.start - starts[-1] >= PART_LENGTH:
            starts.append(block.start)
    return [Span(*ends) for ends in zip(starts, [*starts[1:], len(document.text)], strict=True)]


def _answers(job: Job) -> Iterator[Step]:
    document = outcomes.source_of(job).document
    parts = _parts(document)
    for number, part in list(enumerate(parts, 1))[len(job.tried) :]:
        count = min(max(5, (part.end - part.start) // CHARACTERS_PER_ANSWER), 200)
        answers = actions.answers(document, Request(count=count, within=(part,)))
        tried = [*job.tried, number]
        with queue.holding(job, tried=tried, done=number, total=len(parts), failures=0):
            outcomes.store_answers(job, part, answers)
        yield Step.SAVED
    queue.finish(job)


def _coverage(job: Job) -> Iterator[Step]:
    document = outcomes.source_of(job).document
    while unchecked := outcomes.unchecked_objectives(job):
        texts = unchecked[:OBJECTIVES_AT_ONCE]
        found = actions.coverage(document, texts)
        total = job.course.objectives.count()
        done = max(0, total - len(unchecked) + len(texts))
        with queue.holding(job, done=done, total=total, failures=0):
            outcomes.store_coverage(job, {text: found.get(text, []) for text in texts})
        yield Step.SAVED
    queue.finish(job)


def _templates(job: Job) -> None:
    templates = actions.learn_templates(job.options["questions"])
    with queue.finishing(job, result={"learned": len(templates)}):
        outcomes.store_templates(job, templates)


def _judge(job: Job) -> Iterator[Step]:
    assert job.study is not None
    revisions = Revision.objects.filter(study_items__study=job.study)
    for number, ids in list(enumerate(job.options["pairs"], 1))[len(job.tried) :]:
        found = revisions.select_related("question__source").in_bulk(ids)
        verdict = None
        if len(found) == 2:  # Either may have been deleted meanwhile.
            pair = [found[pk] for pk in ids]
            passage = downloads.passage_for(revision.question for revision in pair)
            verdict = actions.judge_pair(passage, *(one.question.plain(one) for one in pair))
        with queue.holding(job, tried=[*job.tried, number], done=number, failures=0):
            if verdict:
                outcomes.store_verdict(job, pair, *verdict)
        yield Step.SAVED
    queue.finish(job)


runner = Runner(
    {
        Job.Kind.READ: _read,
        Job.Kind.GENERATE: _generate,
        Job.Kind.REWORD: _click,
        Job.Kind.REDISTRACT: _click,
        Job.Kind.RETYPE: _click,
        Job.Kind.ANSWERS: _answers,
        Job.Kind.COVERAGE: _coverage,
        Job.Kind.TEMPLATES: _templates,
        Job.Kind.JUDGE: _judge,
    }
)


@app.task(name=WORK)
def work() -> None:
    close_old_connections()
    runner.run_waiting()
