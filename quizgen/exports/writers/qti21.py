"""QTI 2.1: a file for each item, and a test that lists them."""

from typing import Any

from lxml.builder import ElementMaker

from quizgen.exports.fitting import Note, markable
from quizgen.exports.markup import paragraphs, xml_bytes, zip_bytes
from quizgen.exports.package import manifest, resource
from quizgen.exports.quiz import (
    Quiz,
    accepted_answers,
    around_blanks,
    choices,
    decimal,
    model_answer,
    right_sides,
    short_name,
)
from quizgen.types import Question

_QTI = "http://www.imsglobal.org/xsd/imsqti_v2p1"
E = ElementMaker(namespace=_QTI, nsmap={None: _QTI})
_RESPONSE = {"responseIdentifier": "RESPONSE"}


def fit(question: Question, note: Note) -> Question:
    return markable(question, note)


def write(quiz: Quiz) -> bytes:
    items = {question.id: f"{question.id}.xml" for question in quiz.questions}
    references = [E.assessmentItemRef(identifier=id, href=path) for id, path in items.items()]
    section = E.assessmentSection(*references, identifier="all", title=quiz.name, visible="true")
    modes = {"navigationMode": "nonlinear", "submissionMode": "simultaneous"}
    part = E.testPart(section, modes, identifier="part")
    test = E.assessmentTest(part, identifier=quiz.identifier, title=quiz.name)
    resources = [resource(id, "imsqti_item_xmlv2p1", path) for id, path in items.items()]
    resources.append(resource(quiz.identifier, "imsqti_test_xmlv2p1", "test.xml", items))
    files = {"imsmanifest.xml": manifest(quiz.identifier, resources), "test.xml": xml_bytes(test)}
    for index, question in enumerate(quiz.questions):
        # Question banks import the items and not the test, so the first item shows the passage.
        item = _item(question, "" if index else quiz.passage)
        files[items[question.id]] = xml_bytes(item, indent=False)
    return zip_bytes(files)


def _item(question: Question, passage: str) -> Any:
    declaration, body = _interaction(question)
    lead = [E.blockquote(*_blocks(passage))] if passage else []
    # Inspera accepts inline processing only when it sets FEEDBACK to these names.
    verdicts = {
        "open": ["answered"],
        "matching": ["correct", "partially_correct", "wrong"],
    }.get(question.type, ["correct", "wrong"])
    shown = {"outcomeIdentifier": "FEEDBACK", "showHide": "show"}
    feedback = [
        E.modalFeedback(*_blocks(question.feedback), shown, identifier=f"feedback_{verdict}")
        for verdict in (*verdicts, "unanswered")
        if question.feedback
    ]
    return E.assessmentItem(
        declaration,
        _number("SCORE", 0),
        _number("MAXSCORE", question.points),
        E.outcomeDeclaration(identifier="FEEDBACK", cardinality="single", baseType="identifier"),
        E.itemBody(*lead, *body),
        E.responseProcessing(_marking(question)),
        *feedback,
        identifier=question.id,
        title=short_name(question),
        adaptive="false",
        timeDependent="false",
    )


def _interaction(question: Question) -> tuple[Any, list[Any]]:
    """The declaration of the response, and the body that asks for it."""
    stem = _blocks(question.question)
    if question.type in ("multiple_choice", "true_false"):
        names = _names("choice", choices(question))
        options = [E.simpleChoice(*_lines(text), identifier=name) for text, name in names.items()]
        ask = E.choiceInteraction(*options, _RESPONSE, shuffle="false", maxChoices="1")
        return _declare("identifier", _correct([names[question.answer]])), [*stem, ask]
    if question.type == "matching":
        lefts = _names("left", [left for left, _ in question.pairs])
        rights = _names("right", right_sides(question))
        keys = [f"{lefts[left]} {rights[right]}" for left, right in question.pairs]
        sets = [_match_set(lefts, 1), _match_set(rights, len(keys) - len(rights) + 1)]
        ask = E.matchInteraction(*sets, _RESPONSE, shuffle="false", maxAssociations=str(len(keys)))
        mapping = _mapping(keys, question.points / len(keys))
        return _declare("directedPair", _correct(keys), mapping, many=True), [*stem, ask]
    if question.type == "open":
        model = _blocks(model_answer(question))
        rubric = [E.rubricBlock(*model, view="scorer")] if model else []
        return _declare("string"), [*stem, *rubric, E.extendedTextInteraction(_RESPONSE)]
    answers = accepted_answers(question)
    declaration = _declare("string", _correct(answers[:1]), _mapping(answers, question.points))
    box = E.textEntryInteraction(_RESPONSE, expectedLength="30")
    if question.type == "cloze":
        before, after = around_blanks(question)
        return declaration, [E.p(*_lines(before), box, *_lines(after))]
    return declaration, [*stem, E.p(box)]


def _marking(question: Question) -> Any:
    response, most = {"identifier": "RESPONSE"}, {"identifier": "MAXSCORE"}
    unanswered = E.responseIf(E.isNull(E.variable(response)), _verdict("unanswered"))
    if question.type == "open":
        return E.responseCondition(unanswered, E.responseElse(_verdict("answered")))
    exact = E.match(E.variable(response), E.correct(response))
    right = [E.responseElseIf(exact, _score(E.variable(most)), _verdict("correct"))]
    if question.type not in ("multiple_choice", "true_false"):
        scores = E.gt(E.mapResponse(response), E.baseValue("0", baseType="float"))
        verdict = _verdict("partially_correct" if question.type == "matching" else "correct")
        right.append(E.responseElseIf(scores, _score(E.mapResponse(response)), verdict))
    return E.responseCondition(unanswered, *right, E.responseElse(_verdict("wrong")))


def _score(value: Any) -> Any:
    return E.setOutcomeValue(value, identifier="SCORE")


def _verdict(name: str) -> Any:
    value = E.baseValue(f"feedback_{name}", baseType="identifier")
    return E.setOutcomeValue(value, identifier="FEEDBACK")


def _declare(base: str, *parts: Any, many: bool = False) -> Any:
    size = "multiple" if many else "single"
    return E.responseDeclaration(*parts, identifier="RESPONSE", cardinality=size, baseType=base)


def _correct(values: list[str]) -> Any:
    return E.correctResponse(*map(E.value, values))


def _mapping(keys: list[str], points: float) -> Any:
    worth = {"mappedValue": decimal(points), "caseSensitive": "false"}
    # Two keys that differ only in case would both match, and some players add them up.
    distinct = {key.lower(): key for key in reversed(keys)}.values()
    return E.mapping(
        *(E.mapEntry(worth, mapKey=k) for k in keys if k in distinct), defaultValue="0"
    )


def _number(name: str, value: float) -> Any:
    default = E.defaultValue(E.value(decimal(value)))
    return E.outcomeDeclaration(default, identifier=name, cardinality="single", baseType="float")


def _names(prefix: str, texts: list[str]) -> dict[str, str]:
    return {text: f"{prefix}{number}" for number, text in enumerate(texts, 1)}


def _match_set(names: dict[str, str], uses: int) -> Any:
    side = E.simpleAssociableChoice
    return E.simpleMatchSet(
        *(side(*_lines(text), identifier=name, matchMax=str(uses)) for text, name in names.items())
    )


def _blocks(text: str) -> list[Any]:
    return [E.p(*_lines(part)) for part in paragraphs(text)]


def _lines(text: str) -> list[Any]:
    return [piece for line in text.split("\n") for piece in (E.br(), line)][1:]
