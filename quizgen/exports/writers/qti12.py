"""QTI 1.2, packaged as Canvas packages its own quizzes."""

from typing import Any

from lxml.builder import ElementMaker

from quizgen.exports.fitting import LeftOut, Note, box_below, markable, model_in_feedback
from quizgen.exports.markup import block_html, xml_bytes, zip_bytes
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

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
E = ElementMaker(namespace=_QTI, nsmap={None: _QTI})
META = ElementMaker(namespace=_CANVAS, nsmap={None: _CANVAS})

_MAX_STEM = 16_384
_BLANK_NAME = "blank1"
_TYPES = {
    "multiple_choice": "multiple_choice_question",
    "true_false": "true_false_question",
    "short_answer": "short_answer_question",
    "open": "essay_question",
    "cloze": "fill_in_multiple_blanks_question",
    "matching": "matching_question",
}

#: An item's response elements, and the conditions that score them.
Parts = tuple[list[Any], list[Any]]


def fit(question: Question, note: Note) -> Question:
    question = markable(question, note)
    if question.type == "cloze" and "[" in question.question:
        question = box_below(question, note, "Canvas reads square brackets as blanks")
    if len(_stem(question)) > _MAX_STEM:
        raise LeftOut(f"Canvas takes at most {_MAX_STEM:,} characters in a question")
    return model_in_feedback(question, note, "Classic Quizzes")


def write(quiz: Quiz) -> bytes:
    # Canvas finds a quiz's settings only in the folder that has the assessment's ident as its name.
    ident = quiz.identifier
    items, meta = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    meta_type = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    section = E.section(*map(_item, quiz.questions), ident="root_section")
    assessment = E.assessment(section, ident=ident, title=quiz.name)
    resources = [
        resource(ident, "imsqti_xmlv1p2", items, [f"{ident}_meta"]),
        resource(f"{ident}_meta", meta_type, meta),
    ]
    return zip_bytes(
        {
            "imsmanifest.xml": manifest(ident, resources),
            items: xml_bytes(E.questestinterop(assessment)),
            meta: xml_bytes(_settings(quiz)),
        }
    )


def _settings(quiz: Quiz) -> Any:
    return META.quiz(
        META.title(quiz.name),
        # New Quizzes drops text-only items, and shows the description as its instructions.
        META.description(block_html(quiz.passage)),
        META.shuffle_answers("false"),
        META.scoring_policy("keep_highest"),
        META.quiz_type("assignment"),
        META.points_possible(decimal(round(sum(q.points for q in quiz.questions), 6))),
        META.allowed_attempts("1"),
        META.available("false"),
        identifier=quiz.identifier,
    )


def _item(question: Question) -> Any:
    fields = {"question_type": _TYPES[question.type], "points_possible": decimal(question.points)}
    if question.type == "open" and model_answer(question):
        fields["grading_notes"] = model_answer(question)
    metadata = [E.qtimetadatafield(E.fieldlabel(k), E.fieldentry(v)) for k, v in fields.items()]
    responses, conditions = _parts(question)
    feedback = []
    if question.feedback:
        # First, because Canvas lets the last condition decide what is correct.
        show = E.displayfeedback(feedbacktype="Response", linkrefid="general_fb")
        conditions.insert(0, _condition(E.other(), show, go_on=True))
        text = _material(block_html(question.feedback), "text/html")
        feedback.append(E.itemfeedback(E.flow_mat(text), ident="general_fb"))
    score = E.decvar(maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return E.item(
        E.itemmetadata(E.qtimetadata(*metadata)),
        E.presentation(_material(_stem(question), "text/html"), *responses),
        E.resprocessing(E.outcomes(score), *conditions),
        *feedback,
        ident=question.id,
        title=short_name(question),
    )


def _stem(question: Question) -> str:
    if question.type == "cloze":
        return block_html(f"[{_BLANK_NAME}]".join(around_blanks(question)))
    return block_html(question.question)


def _parts(question: Question) -> Parts:
    match question.type:
        case "multiple_choice" | "true_false":
            labels = _labels(question, choices(question))
            right = _equals("response1", labels[question.answer])
            return [_response("response1", labels)], [_condition(right, _score("Set", 100))]
        case "short_answer":
            tests = [_equals("response1", answer) for answer in accepted_answers(question)]
            return [_text_box()], [_condition(_any_of(tests), _score("Set", 100))]
        case "cloze":
            # Canvas accepts every label of a blank, and its own exports score only the first.
            ident, labels = f"response_{_BLANK_NAME}", _labels(question, accepted_answers(question))
            right = _equals(ident, next(iter(labels.values())))
            return [_response(ident, labels, _BLANK_NAME)], [_condition(right, _score("Add", 100))]
        case "matching":
            return _matching(question)
    return [_text_box()], [_condition(E.other())]


def _matching(question: Question) -> Parts:
    labels = _labels(question, right_sides(question))
    responses, conditions = [], []
    count = len(question.pairs)
    for index, (left, right) in enumerate(question.pairs):
        ident = f"response_{_first_number(question) + len(labels) + index}"
        responses.append(_response(ident, labels, left))
        # The shares add up to exactly 100. With Set in place of Add, Canvas loses the pairing.
        share = round(round(100 * (index + 1) / count, 2) - round(100 * index / count, 2), 2)
        test = _equals(ident, labels[right])
        conditions.append(_condition(test, _score("Add", share), go_on=True))
    return responses, conditions


def _labels(question: Question, texts: list[str]) -> dict[str, str]:
    """A numeric ident for each answer, as Canvas gives them."""
    return {text: str(number) for number, text in enumerate(texts, _first_number(question))}


def _first_number(question: Question) -> int:
    return 1000 + int(question.id[1:8], 16)


def _response(ident: str, labels: dict[str, str], prompt: str = "") -> Any:
    options = [E.response_label(_material(text), ident=label) for text, label in labels.items()]
    lead = [_material(prompt)] if prompt else []
    return E.response_lid(*lead, E.render_choice(*options), ident=ident, rcardinality="Single")


def _text_box() -> Any:
    box = E.render_fib(E.response_label(ident="answer1", rshuffle="No"))
    return E.response_str(box, ident="response1", rcardinality="Single")


def _material(text: str, texttype: str = "text/plain") -> Any:
    return E.material(E.mattext(text, texttype=texttype))


def _equals(response: str, value: str) -> Any:
    return E.varequal(value, respident=response)


def _any_of(tests: list[Any]) -> Any:
    # Canvas takes every varequal as correct; a strict reader would take bare siblings as AND.
    return E("or", *tests) if len(tests) > 1 else tests[0]


def _score(action: str, amount: float) -> Any:
    return E.setvar(decimal(amount), action=action, varname="SCORE")


def _condition(test: Any, *actions: Any, go_on: bool = False) -> Any:
    return E.respcondition({"continue": "Yes" if go_on else "No"}, E.conditionvar(test), *actions)
