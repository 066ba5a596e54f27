from dataclasses import replace
from itertools import islice

import pytest
from django.core.management import call_command

from quizgen.types import Document, Example, Question, Request, UserError
from tests.conftest import FABLE
from worker import methods, models, pipeline
from worker.analysis import analyse
from worker.drafts import Context, Point
from worker.llm import examples, plan, settings
from worker.write import few_shot

STORY = Document(FABLE, "story")
POINT = Point((2,), 1, "feeling", method="few-shot")


def write(request=Request(), context=Context(), points=(POINT,)):  # noqa: B008
    return few_shot.write(analyse(STORY), points, request, context)


@pytest.mark.parametrize(
    ("attribute", "explicitness", "query"),
    [
        (None, None, "Generate questions and answers from text:"),
        (None, "implicit", "Generate implicit questions and answers:"),
        ("causal", None, "Generate questions and answers targeting the following narrative"),
        ("feeling", "implicit", "Generate implicit questions and answers targeting the following"),
    ],
)
def test_the_four_queries_come_with_five_matching_examples(server, attribute, explicitness, query):
    request = Request(attribute=attribute, explicitness=explicitness)
    write(request)
    system, *turns, _ = server.requests[0]["messages"]
    assert system["content"].startswith(query)
    shown = examples.choose("story", request, (), 5)
    assert [turn["content"] for turn in turns[1::2]] == [
        f"Question: {one.question}\nAnswer: {one.answer}" for one in shown
    ]
    assert len({one.attribute for one in shown}) == (1 if attribute else 5)
    assert all(attribute in (None, one.attribute) for one in shown)
    assert all(explicitness in (None, one.explicitness) for one in shown)


def test_the_teachers_matching_questions_come_first(server):
    own = Example("Ann wept.", "How did Ann feel?", "sad", "feeling", "implicit")
    other = replace(own, question="Who wept?", attribute="character")
    write(Request(attribute="feeling"), Context(examples=[other, own]))
    messages = server.requests[0]["messages"]
    assert messages[2]["content"] == "Question: How did Ann feel?\nAnswer: sad"
    assert len(messages) == 12
    assert "Who wept?" not in str(messages)


def test_zero_shot_gives_the_labels_and_the_plan(monkeypatch, server):
    monkeypatch.setenv("QUIZGEN_LLM_EXAMPLES", "0")
    write()
    assert len(server.requests[0]["messages"]) == 2
    assert "Focus on the feeling part" in server.asks[0]
    assert "Plan: The miller was sad because he could not open his mill.\n" in server.asks[0]


def test_a_draft_rests_on_the_sentence_that_it_asks_about(server):
    (draft,) = write()
    assert (draft.point.sentences, draft.answer, draft.model) == ((0,), "the fox", "tutor")


def test_a_model_that_never_writes_a_question_is_named(server):
    server.answer = lambda body: "Hello."
    with pytest.raises(UserError, match="tutor replies without questions"):
        write(points=[replace(POINT, objective=str(number)) for number in range(8)])


@pytest.mark.models
def test_the_gate_judges_what_the_server_writes(server):
    server.answer = lambda body: (
        "Q: Who stole the key from the miller?\nA: the fox\nQ: Who found the key?\nA: the miller"
    )
    events = pipeline.generate(STORY, Request(method="few-shot", count=2))
    (shown,) = [event for event in events if isinstance(event, Question)]
    assert (shown.answer.lower(), shown.method, shown.model) == ("the fox", "few-shot", "tutor")
    assert shown.evidence[0].text == "The fox stole the key from the miller."


@pytest.mark.models
def test_the_command_keeps_what_was_written_before_the_server_failed(server, tmp_path, capfd):
    (tmp_path / "fox.txt").write_text(FABLE)
    server.script = ["Question: Who stole the key from the miller?\nAnswer: the fox"]
    server.answer = lambda body: (500, {}, "")
    with pytest.raises(SystemExit):
        call_command("generate", str(tmp_path / "fox.txt"), "--kind=story", "--method=few-shot")
    out, err = capfd.readouterr()
    assert "Who stole the key from the miller?" in out
    assert err.count("failed with status 500") == 1


@pytest.mark.parametrize(
    ("scope", "how", "likeness", "sentences", "wording"),
    [
        ("local", "explicit", (0.55, 0.61, 0), (1,), ""),
        ("local", "explicit", (0.55, 0.59, 0), (1,), "its words"),
        ("local", "implicit", (0, 0.51, 0), (1,), "paraphrased"),
        ("local", "implicit", (0, 0.49, 0), (1,), "its words"),
        ("summary", "explicit", (0.49, 0.61, 0.51), (1, 2), ""),
        ("summary", "implicit", (0.46, 0.51, 0.44), (1, 0), "paraphrased"),
        ("summary", "implicit", (0.44, 0.51, 0.44), (1,), "its words"),
    ],
)
def test_the_papers_revisions(monkeypatch, scope, how, likeness, sentences, wording):
    monkeypatch.setattr(plan, "_paraphrase", lambda sentence: "paraphrased")
    match = plan.Match("its words", dict(enumerate(likeness)))
    point = plan.revise(match, replace(POINT, explicitness=how), scope)
    assert (point.sentences, point.paraphrase) == (sentences, wording)


@pytest.mark.models
def test_the_server_plans_a_story_and_invents_nothing(server):
    server.script = [
        "Here they are:\n- Inflation rose sharply in 1974.\n- His daughter Mia found the key.",
        "Paraphrased sentence: Mia, his child, discovered the key.",
    ]
    request = Request(attribute="feeling", explicitness="implicit")
    first, *rest = methods.plan(analyse(STORY), request)
    assert (first.sentences, first.method) == ((3,), "plan")
    assert first.paraphrase == "Mia, his child, discovered the key."
    assert server.asks[0].startswith("Extract some valuable feelings")
    assert len(server.asks) == 2
    assert rest and not any(point.paraphrase for point in rest)


@pytest.mark.models
def test_only_the_passages_that_are_used_are_sent(server):
    book = Document(" ".join(f"The fox stole key {n} from the mill." for n in range(90)), "story")
    assert len(list(islice(methods.plan(analyse(book), Request()), 1))) == 1
    assert sum(ask.startswith("Extract") for ask in server.asks) == 1
    assert max(len(ask.split()) for ask in server.asks) < 250


@pytest.mark.models
def test_every_point_of_a_summary_plan_has_several_sentences(server):
    server.answer = lambda body: "His daughter Mia found the key."
    points = list(methods.plan(analyse(STORY), Request(scope="summary", attribute="action")))
    assert points[0].sentences[0] == 3
    assert all(len(point.sentences) > 1 for point in points)


def test_what_the_server_plans(monkeypatch, server):
    story, lecture = analyse(STORY), analyse(STORY, "lecture")
    assert plan.applies(story, Request()) and plan.applies(lecture, Request(method="plan"))
    assert not plan.applies(lecture, Request())
    assert not plan.applies(story, Request(method="rules"))
    monkeypatch.delenv("QUIZGEN_LLM_URL")
    assert not plan.applies(story, Request(method="plan"))


@pytest.mark.models
def test_a_real_model_writes_the_same_in_process_and_behind_a_server(monkeypatch, server):
    def complete(body):
        *shared, ask = body["messages"]
        ((text, cut_off),) = models.chat(settings.local_model()).generate(
            shared, [ask["content"]], opening="Question:", most=body["max_tokens"]
        )
        return {"message": {"content": text}, "finish_reason": "length" if cut_off else "stop"}

    monkeypatch.setenv("QUIZGEN_LLM_EXAMPLES", "2")
    monkeypatch.setenv("QUIZGEN_LLM_TIMEOUT", "600")
    server.answer = complete
    (served,) = write()
    monkeypatch.delenv("QUIZGEN_LLM_URL")
    (local,) = write()
    assert local == replace(served, model=settings.local_model())
    assert local.question.endswith("?")
    assert any(word in local.question for word in ("fox", "miller", "Mia", "key"))
