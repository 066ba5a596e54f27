"""A pipeline and actions that follow a script, so that the job machinery is tested on its own.

As DJANGO_SETTINGS_MODULE, it puts them in a real worker process in place of the models.
"""

import os
import signal
import sys
import time
from dataclasses import replace

from quizgen.types import Evidence, Question, Span, UserError
from worker.drafts import Answer, Progress, Shortfall

#: The most questions that any text holds.
MOST = 1000


def generate(document, request, context):
    """Two questions a batch. Each run words them differently, so a repeat cannot hide."""
    if "poison" in document.text:
        os.kill(os.getpid(), signal.SIGKILL)
    run = os.urandom(4).hex()
    done = len(context.written)
    while done < min(request.count, MOST):
        for _ in range(min(2, request.count - done)):
            time.sleep(float(os.environ.get("SCRIPTED_PAUSE", 0)))
            done += 1
            yield Question(
                f"What is point {done} of run {run}?",
                str(done),
                evidence=[Evidence(0, 7, document.text[:7])],
                objective=next(iter(request.objectives), None),
                method="plan",
            )
        yield Progress(done, request.count, (f"point {done}",))
    if done < request.count:
        yield Shortfall(f"Only {done} questions.")


def fetch():
    if os.environ.get("SCRIPTED_OFFLINE"):
        raise UserError("The models cannot be downloaded.")


warm = fetch


def reword(document, question):
    return [replace(question, question=f"{start} {question.question}") for start in ("So", "Now")]


def redistract(document, question):
    return replace(question, options=[question.answer, "the crow", "the hen"])


def retype(document, question, type):
    if type != "multiple_choice":
        raise UserError("It cannot be asked that way.")
    return replace(question, type=type, options=[question.answer, "the miller"])


def answers(document, request):
    start = request.within[0].start
    return [Answer(document.text[start : start + 7], start, start + 7, 0.9)]


def coverage(document, objectives):
    return {text: [Span(0, 38)] if "fox" in text else [] for text in objectives}


def learn_templates(questions):
    return [{"pattern": text.split()[0] + " <rest>?", "example": text} for text in questions]


def judge_pair(passage, first, second):
    return int(len(second.question) < len(first.question)), "a model"


if os.environ.get("DJANGO_SETTINGS_MODULE") == __name__:
    import worker
    from quizgen.settings import *  # noqa: F403

    for _name in ("actions", "pipeline"):
        sys.modules[f"worker.{_name}"] = sys.modules[__name__]
        setattr(worker, _name, sys.modules[__name__])
