"""Turns, cancelling and leases, in one process. tests/fault has them in several."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from courses.models import Job, Question, Source
from courses.services import (
    clicks,
    jobs,
    queue,
    runner,
    sources,
)
from tests import scripted as script
from tests.conftest import FABLE
from worker.drafts import Progress


@pytest.fixture
def slow_batches(watch, monkeypatch):
    """Each batch takes 8 seconds by the runner's clock, against a slice of 5."""
    clock = [0]
    monkeypatch.setattr(runner, "time", SimpleNamespace(monotonic=lambda: clock[0]))

    def tick(request, event):
        if not isinstance(event, Progress):
            clock[0] += 4

    return watch(tick)


def turns():
    """The job of each batch of two questions, in the order written."""
    return [one.job for one in Question.objects.all()][::2]


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def answers(job):
    return [int(one.wording.answer) for one in job.written.all()]


def fall_silent(job):
    Job.objects.filter(pk=job.pk).update(heartbeat_at=timezone.now() - timedelta(minutes=5))
    queue.sweep()


def test_a_click_is_served_in_mid_job_and_the_job_is_not_begun_again(
    generate, question, owner, scripted, watch
):
    def click(request, event):
        if getattr(event, "answer", "") == "1":
            clicks.question_reword(question, user=owner)
        elif getattr(event, "answer", "") == "3":
            seen.append(question.clicks.get().state)

    seen, contexts = [], watch(click)
    job = generate(count=6)
    scripted()
    assert (seen, len(contexts), fresh(job).attempt) == (["done"], 1, 2)
    assert answers(job) == [1, 2, 3, 4, 5, 6]


def test_a_textbook_takes_turns_with_a_story(generate, scripted, watch, settings):
    settings.JOB_SLICE = timedelta(0)
    contexts = watch()
    textbook, story = generate(count=8), generate(count=2)
    scripted()
    assert [one.job for one in Question.objects.all()][:5] == [textbook] * 2 + [story] * 2 + [
        textbook
    ]
    assert answers(textbook) == list(range(1, 9))
    resumed = contexts[2]
    assert (len(resumed.written), len(resumed.existing), resumed.tried) == (2, 2, {"point 2"})


def test_a_click_does_not_wait_for_the_rest_of_the_batch(
    generate, question, owner, scripted, watch
):
    def click(request, event):
        if getattr(event, "answer", "") == "2":
            seen.append(question.clicks.get().state)
        elif getattr(event, "answer", "") == "1":
            clicks.question_reword(question, user=owner)

    seen = []
    watch(click)
    generate(count=2)
    scripted()
    assert seen == ["done"]


def test_a_click_whose_batches_outlast_the_slice_stays_ahead_of_long_jobs(
    generate, scripted, slow_batches
):
    textbook = generate(count=2)
    first, second = (generate(count=4, within=[[0, 38]]) for _ in range(2))
    scripted()
    assert turns() == [first, second, first, second, textbook]


def test_a_click_that_goes_on_and_on_joins_the_long_jobs(generate, scripted, slow_batches):
    textbook, click = generate(count=2), generate(count=8)
    Job.objects.filter(pk=click.pk).update(urgent=True)
    scripted()
    assert turns() == [click, click, click, textbook, click]


def test_with_more_jobs_than_can_stay_paused_some_still_carry_on(
    course, owner, scripted, slow_batches, monkeypatch
):
    monkeypatch.setattr(runner, "MAX_PAUSED", 2)
    texts = [sources.source_paste(course, user=owner, text=FABLE) for _ in range(4)]
    asked = [jobs.job_generate(text, user=owner, options={"count": 4}) for text in texts]
    scripted()
    assert [answers(job) for job in asked] == [[1, 2, 3, 4]] * 4
    assert [len(context.written) for context in slow_batches] == [0, 0, 0, 0, 2, 2, 4, 4]


def test_a_paused_job_that_is_cancelled_is_let_go(generate, scripted, settings, monkeypatch):
    def events(document, request, context):
        if request.count == 1:
            jobs.job_cancel(paused)
            return
        try:
            yield Progress(0, request.count)
        finally:
            closed.append(request.count)

    settings.JOB_SLICE = timedelta(0)
    monkeypatch.setattr(script, "generate", events)
    closed, paused = [], generate(count=8)
    generate(count=1)
    scripted()
    assert (closed, fresh(paused).state) == ([8], "cancelled")


def test_cancelling_keeps_what_was_written_and_retrying_carries_on(generate, scripted, watch):
    watch(lambda _, event: getattr(event, "answer", "") == "3" and jobs.job_cancel(job))
    job = generate(count=6)
    scripted()
    assert (job.state, answers(job)) == ("cancelled", [1, 2, 3])
    jobs.job_retry(job)
    scripted()
    assert (fresh(job).state, answers(job)) == ("done", [1, 2, 3, 4, 5, 6])


def test_a_fault_in_the_pipeline_fails_only_its_job(generate, scripted, watch):
    watch(lambda request, event: request.count == 5 and isinstance(event, Progress) and 1 / 0)
    broken, healthy = generate(count=5), generate(count=1)
    scripted()
    assert "ZeroDivisionError" in fresh(broken).error
    assert (answers(broken), fresh(healthy).state) == ([1, 2], "done")


def test_deleting_a_source_in_mid_job_leaves_nothing(generate, source, scripted, watch):
    watch(lambda *_: sources.source_delete(source))
    generate(count=6)
    scripted()
    assert (Source.objects.count(), Question.objects.count(), Job.objects.count()) == (0, 0, 0)


def test_a_worker_that_lost_its_lease_cannot_write(generate):
    generate()
    slow = queue.claim()
    assert queue.claim() is None
    fall_silent(slow)
    quick = queue.claim()
    with pytest.raises(queue.LeaseLost):
        queue.finish(slow)
    queue.fail(slow, "Too late.")
    assert (fresh(quick).state, fresh(quick).attempt) == ("running", 2)


def test_a_job_fails_after_three_silences(generate):
    job = generate()
    for _ in range(3):
        fall_silent(queue.claim())
    assert (fresh(job).state, fresh(job).error) == ("failed", queue.GAVE_UP)


def test_the_notice_follows_the_workers(db):
    assert jobs.worker_notice() == jobs.NO_WORKER
    queue.heartbeat("a", [], "Loading.")
    assert jobs.worker_notice() == "Loading."
    queue.heartbeat("b", [], "")
    assert jobs.worker_notice() == ""
