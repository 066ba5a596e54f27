"""The job machinery in one process. tests/fault has it in several."""

import time
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.files.base import ContentFile
from django.utils import timezone

from courses.models import Job, Question, Source, Study
from courses.services import (
    clicks,
    jobs,
    objectives,
    questions,
    queue,
    ratings,
    runner,
    sources,
    templates,
)
from quizgen.types import Question as Plain
from tests import scripted as script
from tests.conftest import FABLE
from worker.drafts import Progress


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


def test_an_upload_is_read_and_then_asked_about(course, owner, scripted):
    source = sources.source_upload(course, user=owner, file=ContentFile(FABLE.encode(), "fox.txt"))
    job = jobs.job_generate(source, user=owner, options={"count": 3, "objectives": ["Name a fox"]})
    scripted()
    source, job = fresh(source), fresh(job)
    assert (source.state, source.words, source.document.text) == ("ready", 34, FABLE)
    assert (job.state, job.done, answers(job)) == ("done", 3, [1, 2, 3])
    assert {one.objective.text for one in job.written.all()} == {"Name a fox"}


def test_a_documents_own_title_does_not_replace_one_given_while_it_is_read(course, owner, scripted):
    data = f"<title>A fable</title><p>{FABLE}</p>".encode()
    left, renamed = (
        sources.source_upload(course, user=owner, file=ContentFile(data, "a.html")) for _ in "ab"
    )
    sources.source_update(renamed, title="Week 3")
    scripted()
    assert (fresh(left).title, fresh(renamed).title) == ("A fable", "Week 3")


def test_an_unreadable_upload_fails_with_its_cause_and_so_do_its_jobs(course, owner, scripted):
    source = sources.source_upload(course, user=owner, file=ContentFile(b"%PDF-1.4 x", "a.pdf"))
    job = jobs.job_generate(source, user=owner, options={})
    scripted()
    source = fresh(source)
    assert (source.state, source.error[:7]) == ("failed", "a.pdf: ")
    assert (fresh(job).state, fresh(job).error) == ("failed", source.error)
    jobs.job_retry(source.jobs.get(kind="read"))
    assert fresh(source).state == "reading"


@pytest.mark.django_db(transaction=True)
def test_a_large_file_is_read_beside_other_jobs(course, owner, generate, scripted, monkeypatch):
    monkeypatch.setattr(jobs, "ring", lambda: None)
    monkeypatch.setattr(sources, "QUICK_BYTES", 10)
    large = sources.source_paste(course, user=owner, text=f"Zoë read it. {FABLE}")
    job = generate(count=1)
    scripted()
    assert fresh(job).state == "done"
    while large.jobs.get().is_active:
        time.sleep(0.05)
    assert fresh(large).document.text == f"Zoë read it. {FABLE}"


def test_a_shortfall_is_kept(generate, scripted, monkeypatch):
    monkeypatch.setattr(script, "MOST", 2)
    job = generate(count=5)
    scripted()
    assert (fresh(job).state, fresh(job).shortfall) == ("done", "Only 2 questions.")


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


def test_the_same_question_is_stored_once(generate, question, scripted, monkeypatch):
    other = Plain("Who found it?", "Mia")
    events = [question.plain(), other, other, replace(other, question="Who?", rejected="Vague.")]
    monkeypatch.setattr(script, "generate", lambda *_: events)
    job = generate()
    scripted()
    stored = [(str(one), one.status) for one in job.written.all()]
    assert (stored, fresh(job).done) == ([("Who found it?", "new"), ("Who?", "set_aside")], 1)


def test_kept_and_well_rated_questions_become_examples(
    generate, make_question, owner, scripted, watch
):
    names = ("new", "kept", "loved", "kept but poor", "discarded")
    _, kept, loved, poor, discarded = map(make_question, names)
    questions.question_keep(kept)
    questions.question_keep(poor)
    questions.question_discard(discarded)
    for one, score in ((loved, 5), (poor, 1), (discarded, 5)):
        ratings.rating_set(one.wording, user=owner, overall=score)
    contexts = watch()
    generate(count=1)
    scripted()
    assert [example.question for example in contexts[0].examples] == ["loved", "kept"]
    assert len(contexts[0].existing) == 5


def test_other_wordings_are_offered_and_not_applied(question, owner, scripted):
    job = clicks.question_reword(question, user=owner)
    scripted()
    assert str(fresh(question)) == "Who stole the key?"
    chosen = clicks.suggestion_accept(fresh(job), user=owner, index=1, version=1)
    assert str(chosen) == "Now Who stole the key?"


def test_a_new_type_is_applied_but_never_over_an_edit(question, owner, scripted):
    clicks.question_retype(question, user=owner, type="multiple_choice")
    scripted()
    question = fresh(question)
    assert question.wording.options == ["the fox", "the miller"]
    job = clicks.question_redistract(question, user=owner)
    questions.question_edit(question, user=owner, version=2, text="Who took it?")
    scripted()
    assert (str(fresh(question)), fresh(question).version) == ("Who took it?", 3)
    assert fresh(job).result["applied"] is False


def test_more_like_this_asks_about_the_paragraph_with_the_same_labels(question, owner):
    job = clicks.question_more(question, user=owner)
    assert (job.urgent, job.options["within"]) == (True, [[0, FABLE.index("\n")]])
    assert (job.options["attribute"], job.options["count"]) == ("character", 3)


def test_suggested_answers_replace_the_last(source, owner, scripted):
    for _ in range(2):
        sources.source_suggest_answers(source, user=owner)
        scripted()
    assert [answer.text for answer in source.suggested_answers.all()] == ["The fox"]


def test_coverage_shows_passages_and_gaps(course, source, owner, scripted):
    objectives.objectives_paste(course, text="1. Describe the fox\n2. Explain osmosis")
    assert [row.checked for row in objectives.coverage_report(course)] == [False, False]
    objectives.coverage_check(course, user=owner)
    scripted()
    taught, gap = objectives.coverage_report(course)
    assert taught.taught_in[0].passages[0]["text"] == "The fox stole the key from the miller."
    assert (gap.taught_in, gap.checked) == ([], True)
    assert objectives.coverage_check(course, user=owner) == []


def test_templates_are_learned_switched_off_and_passed_on(course, owner, generate, scripted, watch):
    table = ContentFile(b'Question;Answer\n"Why, then, is it?";x\nHow is it, Mia?;y\n', "past.csv")
    job = templates.templates_learn(course, user=owner, file=table)
    assert job.options["questions"] == ["Why, then, is it?", "How is it, Mia?"]
    scripted()
    templates.template_switch(course, pattern="How <rest>?", enabled=False)
    assert [one.enabled for one in templates.templates_list(course)[:2]] == [True, False]
    contexts = watch()
    generate(count=1)
    scripted()
    assert (len(contexts[0].templates), contexts[0].disabled_templates) == (2, ["How <rest>?"])


def test_a_model_judges_pairs(course, owner, make_question, scripted):
    study = Study.objects.create(course=course, name="Pairs", mode="pairwise")
    pair = [make_question(text).current_id for text in ("Who stole the key?", "Who?")]
    for pk in pair:
        study.items.create(revision_id=pk, method="plan")
    jobs.job_judge(study, user=owner, pairs=[pair, (pair[0], 10**6)])
    scripted()
    assert list(study.comparisons.values_list("winner", "model", "user")) == [(1, "a model", None)]
