import pytest

from quizgen.types import Question, UserError
from worker import llm
from worker.llm import replies
from worker.llm.judge import judge_pair
from worker.llm.prompt import Prompt

PAIR = ("Who stole the key?", "the fox")


def ask(*texts):
    return llm.model().ask([Prompt("Ask.", text) for text in texts or ["Text"]], replies.pairs)


def test_openai_variables_switch_nothing_on(monkeypatch, other_server):
    monkeypatch.setenv("OPENAI_BASE_URL", other_server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "ambient")
    assert llm.server() is None
    assert llm.model().name == "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.mark.parametrize("key", ["", "ours"])
def test_only_the_operators_server_and_key_are_used(monkeypatch, server, other_server, key):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: ambient\nX-Team: ambient")
    monkeypatch.setenv("OPENAI_BASE_URL", other_server.url)
    monkeypatch.setenv("http_proxy", other_server.url)
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("QUIZGEN_LLM_KEY", key)
    assert ask() == [[PAIR]]
    assert server.headers[0]["Authorization"] == ("Bearer ours" if key else None)
    assert "ambient" not in str(server.headers[0])
    assert server.requests[0]["model"] == "tutor"
    assert other_server.requests == []


def test_a_redirect_is_not_followed(server, other_server):
    server.script = [(307, {"Location": f"{other_server.url}/chat/completions"}, "")]
    with pytest.raises(UserError, match="redirects elsewhere"):
        ask()
    assert other_server.requests == []


@pytest.mark.parametrize(
    "fault",
    [
        None,
        (429, {"Retry-After": "0.01"}, "{}"),
        (503, {"Retry-After": "0.01"}, "busy"),
        (200, {}, '{"choices": [{"mess'),
        (200, {}, '{"choices": []}'),
        (400, {}, '{"error": {"message": "max_tokens is not supported"}}'),
        {"message": {"content": None}},
        "I would rather not.",
    ],
)
def test_a_passing_fault_loses_nothing(monkeypatch, server, fault):
    monkeypatch.setenv("QUIZGEN_LLM_RETRIES", "1")
    monkeypatch.setenv("QUIZGEN_LLM_TIMEOUT", "60" if fault else "2")
    server.script = [fault]
    assert ask() == [[PAIR]]


def cut_off(text):
    return {"message": {"content": text}, "finish_reason": "length"}


def test_a_cut_off_reply_keeps_its_whole_pairs_or_gets_more_room(server):
    server.script = [cut_off("Q: Who was sad?\nA: the miller\nQ: Where is the key?\nA: under a")]
    assert ask() == [[("Who was sad?", "the miller")]]
    server.script = [cut_off("Question: Who stole the key?\nAnswer: the")]
    assert ask() == [[PAIR]]
    assert [body["max_tokens"] for body in server.requests] == [128, 128, 512]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (None, "did not reply in 1 s"),
        ((401, {}, "secret"), "check QUIZGEN_LLM_KEY"),
        ((404, {}, ""), "check QUIZGEN_LLM_MODEL"),
        ((429, {}, ""), "rate limit"),
        ((500, {}, "secret"), "status 500"),
        ((200, {"Content-Type": "text/html"}, "<html>"), "does not reply as an OpenAI"),
    ],
)
def test_a_lasting_fault_is_one_sentence(monkeypatch, server, reply, cause):
    monkeypatch.setenv("QUIZGEN_LLM_KEY", "secret")
    monkeypatch.setenv("QUIZGEN_LLM_TIMEOUT", "60" if reply else "1")
    server.answer = lambda body: reply
    with pytest.raises(UserError, match=cause) as caught:
        ask()
    assert "secret" not in str(caught.value)


def test_a_server_that_hangs_up_is_one_sentence(server):
    server.closing.set()
    server.script = [None]
    with pytest.raises(UserError, match=r"at 127\.0\.0\.1:\d+ cannot be reached"):
        ask()


def test_replies_before_a_fault_are_kept(server):
    server.script = [server.answer(None)]
    server.answer = lambda body: (500, {}, "")
    assert sorted(ask("one", "two", "three")) == [[], [], [PAIR]]
    with pytest.raises(UserError, match="status 500"):
        ask()


@pytest.mark.parametrize(
    ("name", "value"),
    [("URL", "localhost/v1"), ("MODEL", ""), ("KEY", "“key”"), ("TIMEOUT", "soon")],
)
def test_a_bad_setting_is_named(monkeypatch, server, name, value):
    monkeypatch.setenv(f"QUIZGEN_LLM_{name}", value)
    with pytest.raises(UserError, match=f"QUIZGEN_LLM_{name}"):
        llm.server()


@pytest.mark.parametrize(
    "reply",
    [
        "Question: Who stole the key? Answer: the fox",
        "Sure! Here is one:\n\n1. **Question 1:** Who stole the key?\n   **Answer:** the fox\nBye!",
        '```json\n[{"Question": "Who stole the key?", "answer": "the fox"}]\n```',
        "<think>Question: Why?\nAnswer: no</think>Q: Who stole the key?\nA: the fox",
        'Who stole the\x00key?\n"the fox"',
        f"Question: Why?\nAnswer: {'very ' * 200}\nQuestion: Who stole the key?\nAnswer:\nthe fox",
    ],
)
def test_pairs_are_found_however_they_are_laid_out(server, reply):
    server.script = [reply]
    assert ask() == [[PAIR]]
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        (["A", "**B** is better."], (0, "tutor")),
        (["B.", "Answer: A"], (1, "tutor")),
        (["A", "A"], None),
        (["A good question is hard to find."] * 3 + ["B"], None),
    ],
)
def test_a_verdict_must_hold_in_both_orders(server, script, verdict):
    server.script = list(script)
    first, second = Question(*PAIR, method="plan"), Question("Who was sad?", "the miller")
    assert judge_pair("The fox stole the key.", first, second) == verdict
    assert "A\nQuestion: Who stole" in server.asks[0]
    assert "B\nQuestion: Who stole" in server.asks[-1]
    assert "plan" not in server.asks[0]


def test_judging_needs_a_server():
    with pytest.raises(UserError, match="QUIZGEN_LLM_URL"):
        judge_pair("Text", Question(*PAIR), Question(*PAIR))
