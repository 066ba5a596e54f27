"""What each kind of job does."""

import time
from dataclasses import replace

import pytest
from django.core.files.base import ContentFile

from courses.models import Study
from courses.services import (
    clicks,
    jobs,
    objectives,
    questions,
    ratings,
    sources,
    templates,
)
from quizgen.types import Question as Plain
from tests import scripted as script
from tests.conftest import FABLE


def answers(job):
    return [int(one.wording.answer) for one in job.written.all()]


def fresh(row):
    return type(row).objects.get(pk=row.pk)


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
