"""Judge the questions that rules and templates word, and keep the best for each sentence."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from quizgen.readers.speech import has_filler
from quizgen.types import Method, Request, Span
from worker import roles
from worker.analysis import Analysis
from worker.check.labels import attribute_of
from worker.drafts import Draft, Point
from worker.text import lemmas, share, squeeze
from worker.write.clauses import referents, words
from worker.write.clauses.clause import Part, clauses
from worker.write.clauses.gaps import Gap, gaps
from worker.write.clauses.phrases import quoted

MOST_DRAFTS = 3
MOST_QUESTION_WORDS = 22
MOST_ANSWER_WORDS = 25
#: Below this a question is grammatical, and no more.
LEAST_WORTH = 0.35

_FORMS = {"reason": "why", "manner": "how", "event": "effect"}
_POINTING = {"this", "these", "those", "i", "we", "me", "us", "my", "our", "here", "latter"}
_UNNAMED = re.compile(r"^(What (?:\w+ )?happen\w* \w+) (it|they|s?he)\b")
_SCREEN = re.compile(r"\b(?:here|slides?)\b", re.I)


@dataclass(frozen=True)
class Wording:
    """A question for a gap, the parts of the clause that it uses, and how its method rates it."""

    gap: Gap
    question: str
    parts: Sequence[Part]
    bonus: float = 0


def sentence(*pieces: str) -> str:
    text = squeeze(" ".join(pieces))
    return f"{text[:1].upper()}{text[1:]}?"


def is_helpful(part: Part) -> bool:
    """Whether a part that could be left out narrows the question, at no cost."""
    if part.phrase.unexplained or part.phrase.guessed or not referents.is_specific(part.span):
        return False
    if part.role == "ARGM-ADV":
        return part.opening in words.NARROWING
    return part.role != "ARGM-CAU" and len(part.span) > 1 and part.opening != "so"


def drafts(
    analysis: Analysis,
    points: Sequence[Point],
    request: Request,
    method: Method,
    word: Callable[[Gap], Iterable[Wording]],
) -> list[Draft]:
    """For each point, its best sound drafts. Failing that, one that says what is wrong with it."""
    roles.frames(analysis, (point.sentences[0] for point in points))
    written = []
    for point in points:
        scored = [
            _judged(analysis, replace(point, method=method), request, wording)
            for clause in clauses(analysis, point.sentences[0])
            for gap in gaps(clause, analysis.kind == "story")
            for wording in word(gap)
        ]
        ranked = sorted(filter(None, scored), key=lambda pair: -pair[0])
        sound = list(_distinct(draft for _, draft in ranked if not draft.fault))
        written += sound[:MOST_DRAFTS] or [draft for _, draft in ranked[:1]]
    return written


def _distinct(ranked: Iterable[Draft]) -> Iterator[Draft]:
    seen: set[str] = set()
    for draft in ranked:
        if not seen & {draft.answer, draft.question}:
            seen |= {draft.answer, draft.question}
            yield draft


def _judged(
    analysis: Analysis, point: Point, request: Request, wording: Wording
) -> tuple[float, Draft] | None:
    gap = wording.gap
    question, answer = _without_echo(wording), quoted(analysis, gap.answer)
    spoken = _SCREEN.search(question) or has_filler(question) or has_filler(answer)
    if len(question.split()) > MOST_QUESTION_WORDS or not lemmas(answer) or spoken:
        return None
    start = analysis.sentences[gap.index].start
    span = Span(start + gap.answer.start_char, start + gap.answer.end_char)
    used = [*wording.parts, *([] if gap.fronted else [gap.clause.subject])]
    worth = gap.worth - 0.1 * any(part.phrase.guessed for part in used)
    worth -= 0.15 * (gap.clause.verb.negated and gap.asks not in ("reason", "event"))
    fault = gap.clause.fault or _fault(analysis, wording, used, question, answer)
    fault = fault or ("Its answer is not worth asking for." if worth < LEAST_WORTH else "")
    score = worth + wording.bonus + 0.02 * min(len(lemmas(question)), 6)
    score -= 0.02 * max(len(question.split()) - 15, 0) + 0.015 * max(len(answer.split()) - 14, 0)
    score -= 0.3 * (bool(gap.clause.fault) + sum(bool(part.phrase.unexplained) for part in used))
    # The planner may have chosen the answer, and the teacher the attribute.
    score += bool(point.answer and point.answer.overlaps(span))
    score += bool(request.attribute and attribute_of(question) == request.attribute)
    form = attribute_of(question) if analysis.kind == "story" else _form(gap)
    point = replace(point, answer=span, form=form)
    return score, Draft(point, question, answer, fault=fault or None)


def _form(gap: Gap) -> str:
    verb = gap.clause.verb
    if gap.asks == "thing" and (verb.lemma == "be" or verb.lemma in words.NAMING):
        return "definition" if verb.lemma == "be" and not gap.fronted else "term"
    return _FORMS.get(gap.asks, "fact")


def _without_echo(wording: Wording) -> str:
    """Name the subject once, and first: "What does water do when it freezes?"."""
    subject, question = wording.gap.clause.subject, wording.question
    if wording.gap.asks == "event" and not subject.phrase.unexplained:
        after = all(part.span.start > subject.span.start for part in wording.parts)
        if after or subject.phrase.guessed:
            return _UNNAMED.sub(lambda match: f"{match[1]} {subject.phrase.text}", question)
    if subject.phrase.guessed and subject.span.root.lower_ in words.PERSONAL:
        before, *rest = question.split(f" {subject.phrase.text} ")
        if len(rest) == 2:
            return f"{before} {subject.phrase.text} {rest[0]} {subject.opening} {rest[1]}"
    return question


def _stray(gap: Gap, used: list[Part], story: bool) -> Iterator[str]:
    """The words of the answer that point at something outside the pair."""
    said = [token for part in used for token in part.span]
    for token in gap.answer:
        nouns = (t for t in said if t.pos_ in ("NOUN", "PROPN") or t.lower_ in words.PERSONAL)
        # In a fronted question's answer, "his" has nobody to belong to.
        lost = token.lower_ in words.PERSONAL and (
            (gap.fronted and token == gap.answer[0])
            or not any(referents.agrees(token, noun, story) for noun in nouns)
        )
        that = token.lower_ == "that" and token.tag_ == "DT" and token.head.dep_ != "relcl"
        if lost or that or (token.lower_ in _POINTING and token.text != "US"):
            yield token.text
        said.append(token)


def _fault(
    analysis: Analysis, wording: Wording, used: list[Part], question: str, answer: str
) -> str:
    gap = wording.gap
    stray = [word for word in gap.stranded.split() if word in words.SPEAKERS | words.PERSONAL]
    stray += [
        *_stray(gap, used, analysis.kind == "story"),
        *(m[2] for m in _UNNAMED.finditer(question)),
    ]
    if word := next(filter(None, [*(part.phrase.unexplained for part in used), *stray]), ""):
        return f"It does not say what “{word}” means."
    subject = gap.clause.subject
    empty_subject = subject.opening in ("it", "there") and len(subject.span) == 1
    named = subject.phrase.guessed or empty_subject or referents.is_specific(subject.span)
    specific = any(part.phrase.guessed or referents.is_specific(part.span) for part in used)
    if not specific or not (named or gap.asks == "event"):
        return "It is too vague to stand alone."
    if (
        gap.asks != "count"
        and not referents.is_specific(gap.answer)
        and not re.search(r"\d", answer)
    ):
        return "Its answer names nothing."
    if len(answer.split()) > MOST_ANSWER_WORDS:
        return "Its answer is too long."
    if share(lemmas(answer), lemmas(question)) > 0.6:
        return "The question gives its answer away."
    return ""
