"""Every export is read back the way its importer reads it."""

import csv
import html
import io
import json
import os
import random
import re
import shutil
import subprocess
import zipfile
from dataclasses import replace

import docx
import openpyxl
import pytest
from lxml import etree

from quizgen.exports import DESTINATIONS, FORMATS, Quiz, export, losses, read_questions
from quizgen.types import Evidence, Question, UserError

CASES = ["A pen is $2 and a book is $5.", "Is a<b when b>3 & a=1?", "=SUM(A1)", "-5"]
PIECES = [*"\\~=#{}:<>&\"',;|*%[]/+-@$ \n\tëµ™😀א", "->", "%50%", "[html]", "&amp;", "//", "<b>"]
PIECES += ["]]>", "\\n", "####", "1. ", "A) ", "_x0041_", "word", "\n\n"]


def awkward(seed, count):
    draw = random.Random(seed)
    texts = ("".join(draw.choices(PIECES, k=draw.randint(1, 7))) for _ in range(count))
    return CASES + [text for text in texts if text.strip()]


def flat(text):
    return " ".join(text.split())


def shown(markup):
    return flat(html.unescape(re.sub(r"<[^>]*>", " ", markup)))


def choice(text):
    return Question(text, text, "multiple_choice", options=["other", text], feedback=text)


def every_type(text="Paris"):
    return [
        choice(text),
        Question(f"Is {text}?", "False", "true_false", points=2),
        Question(f"Name {text}", text, accepted=["Lutetia"], feedback=text, points=0.5),
        Question(f"Why {text}?", text, "open", evidence=[Evidence(3, 9, text)], score=-0.5),
        Question(f"Go _____ to {text}", text, "cloze", accepted=["b"], points=2, objective=text),
        Question("Match", type="matching", pairs=[(text, "x"), ("y", text), ("z", "w")]),
    ]


def files(quiz, format):
    archive = zipfile.ZipFile(io.BytesIO(export(quiz, format)))
    return {name: etree.fromstring(archive.read(name)) for name in archive.namelist()}


def found(quiz, format, tag):
    return [node for root in files(quiz, format).values() for node in root.iter(f"{{*}}{tag}")]


def words(node):
    return flat(" ".join(node.itertext()))


def gift(quiz):
    modules = os.environ.get("NODE_PATH", "")
    if not shutil.which("node") or not modules:
        pytest.skip("Set NODE_PATH to a node_modules folder that holds gift-pegjs.")
    script = "console.log(JSON.stringify(require('gift-pegjs').parse(fs.readFileSync(0,'utf8'))))"
    done = subprocess.run(["node", "-e", script], input=export(quiz, "gift"), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()[-900:]
    return json.loads(done.stdout)[1:]


def read_back(quiz, format):
    """The stem and the second option of each choice question."""
    data = export(quiz, format)
    match format:
        case "qti12":
            texts = [list(item.iter("{*}mattext")) for item in found(quiz, format, "item")]
            return [(shown(t[0].text), flat(t[2].text)) for t in texts]
        case "qti21":
            bodies = found(quiz, format, "itemBody")
            return [(" ".join(map(words, b[:-1])), words(b[-1][1])) for b in bodies]
        case "moodle":
            paths = ("questiontext/text", "answer[2]/text")
            return [tuple(shown(q.findtext(p)) for p in paths) for q in etree.XML(data)[1:]]
        case "gift":
            texts = [(q["stem"], q["choices"][1]["text"]) for q in gift(quiz)]
            return [(shown(stem["text"]), shown(option["text"])) for stem, option in texts]
        case "brightspace":
            rows = list(csv.reader(io.StringIO(data.decode(), newline="")))
            stems = [flat(row[1]) for row in rows if row[0] == "QuestionText"]
            rights = [flat(row[2]) for row in rows if row[:2] == ["Option", "100"]]
            return list(zip(stems, rights, strict=True))
        case "blackboard":
            rows = [line.split("\t") for line in data.decode().splitlines()]
            return [(shown(row[1]), shown(row[4])) for row in rows]
        case "kahoot":
            rows = list(openpyxl.load_workbook(io.BytesIO(data)).active.iter_rows(min_row=9))
            assert all(row[1].data_type == "s" and row[7].value == 2 for row in rows)
            return [tuple(row[i].value.replace("_x005F_", "_") for i in (1, 3)) for row in rows]
    lines = [flat(p.text) for p in docx.Document(io.BytesIO(data)).paragraphs]
    sheet = lines[2 : lines.index("Answer key")]
    stems = [line.split(" ", 1)[1].removesuffix(" (1 point)") for line in sheet[::2]]
    return list(zip(stems, [x.removeprefix("A) other B) ") for x in sheet[1::2]], strict=True))


@pytest.mark.parametrize("format", [name for name, one in FORMATS.items() if not one.native])
def test_any_text_survives(format):
    texts = awkward(1, 200)
    quiz = Quiz("T", [choice(text) for text in texts])
    assert read_back(quiz, format) == [(flat(text), flat(text)) for text in texts]


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_own_formats_read_back_unchanged(format):
    texts = [*awkward(2, 300), "'Tis", "'=x", "a '", "a\r\nb\u2028c\x00", "• x"]
    questions = [question for text in texts for question in every_type(text)]
    questions.append(Question("1. Who?", "A. Lee", "multiple_choice", options=["A. Lee", "B. Ng"]))
    assert read_questions(export(Quiz("T", questions), format), f"q.{format}") == questions


def test_csv_cells_are_never_formulas():
    data = export(Quiz("T", [q for text in awkward(3, 100) for q in every_type(text)]), "csv")
    cells = [c for row in csv.reader(io.StringIO(data.decode(), newline="")) for c in row]
    assert data.startswith(b'\xef\xbb\xbf"type"') and {"'=SUM(A1)", "'-5"} <= set(cells)
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@\t\r\n"))]


class Catalog(etree.Resolver):
    """Serves the schemas' imports from the folder beside them."""

    def __init__(self, folder):
        self.folder = folder

    def resolve(self, url, id, context):
        if not url.startswith("http://"):
            return None
        path = "www.w3.org/2001/xml.xsd" if url.endswith("/xml.xsd") else url[len("http://") :]
        return self.resolve_filename(str(self.folder / "imports" / path), context)


@pytest.mark.parametrize("format,name", [("qti12", "ims_qtiasiv1p2p1"), ("qti21", "imsqti_v2p1")])
def test_qti_validates(shared, format, name):
    folder = shared / "lms" / "schemas"
    parser = etree.XMLParser()
    parser.resolvers.add(Catalog(folder))
    items, packaging = (
        etree.XMLSchema(etree.parse(folder / f"{one}.xsd", parser)) for one in (name, "imscp_v1p1")
    )
    questions = [q for text in [*awkward(4, 20), "a\x00\x0bb"] for q in every_type(text)]
    package = files(Quiz("A <b> & c", questions, passage="One.\n\nTwo."), format)
    manifest = package.pop("imsmanifest.xml")
    packaging.assertValid(manifest)
    assert {node.get("href") for node in manifest.iter("{*}file")} == set(package)
    for path, root in package.items():
        if not path.endswith("assessment_meta.xml"):
            items.assertValid(root)


def test_canvas_gets_types_points_answers_and_the_passage():
    quiz = Quiz("T", every_type(), passage="a<b")
    entries = [node.text for node in found(quiz, "qti12", "fieldentry")]
    assert entries[4:9] == ["short_answer_question", "0.5", "essay_question", "1", "Paris"]
    assert [n.text for n in found(quiz, "qti12", "or")[0]] == ["Paris", "Lutetia"]
    shares = [n.text for n in found(quiz, "qti12", "setvar") if n.get("action") == "Add"]
    assert shares == ["100", "33.33", "33.34", "33.33"]
    assert found(quiz, "qti12", "description")[0].text == "<p>a&lt;b</p>"
    assert f"{quiz.identifier}/assessment_meta.xml" in files(quiz, "qti12")
    assert not found(quiz, "qti12", "objectives")


def test_gift_is_read_by_an_independent_parser():
    parsed = gift(Quiz("T", every_type(), passage="Read: this"))
    types = ["Description", "MC", "TF", "Short", "Essay", "Short", "Matching"]
    assert [question["type"] for question in parsed] == types
    assert parsed[5]["stem"]["text"] == "Go _____ to Paris"
    assert [pair["subanswer"] for pair in parsed[6]["matchPairs"]] == ["x", "Paris", "w"]
    texts = [t for t in awkward(5, 150) if "->" not in t and len(t.split()) < 5]
    parsed = gift(Quiz("T", [Question(f"A _____ {t}", t, "cloze", feedback=t) for t in texts]))
    answers = [q["choices"][0]["text"]["text"].replace("\\*", "*") for q in parsed]
    assert answers == [flat(text) for text in texts]
    assert gift(Quiz("T", [Question("Arrow?", "a->b")]))[0]["type"] == "Essay"


def test_blackboard_is_read_by_an_independent_parser():
    reader = pytest.importorskip("qti_package_maker.engines.bbq_text_upload.read_package")
    lines = export(Quiz("T", every_type("Paris")), "blackboard").decode().splitlines()
    mc, short, cloze, matching = (reader.make_item_cls_from_line(lines[i]) for i in (0, 2, 4, 5))
    assert (mc.choices_list, mc.answer_text) == (["other", "Paris"], "Paris")
    assert short.answers_list == ["Paris", "Lutetia"]
    assert cloze.answer_map == {"blank1": ["Paris", "b"]}
    assert matching.choices_list == ["x", "Paris", "w"]
    assert (lines[1], lines[3]) == ("TF\tIs Paris?\tfalse", "ESS\tWhy Paris?\tParis")
    line = export(Quiz("T", [choice(CASES[1])]), "blackboard").decode()
    assert shown(reader.make_item_cls_from_line(line).answer_text) == CASES[1]


@pytest.mark.parametrize(
    "answer,points,type,text",
    [
        ("a}#*~", 2, "cloze", r"<p>&#123;x} {2:SHORTANSWER:=a\}\#\*&#126;}.</p>"),
        ("a", 0.5, "shortanswer", "<p>{x} _____.</p>"),
        ("R&", 1, "shortanswer", "<p>{x} _____.</p>"),
    ],
)
def test_moodle_blanks(answer, points, type, text):
    quiz = Quiz("A/B", [Question("{x} _____.", answer, "cloze", points=points)])
    category, question = etree.XML(export(quiz, "moodle"))
    assert category.findtext("category/text") == "$course$/top/A//B"
    assert (question.get("type"), question.findtext("questiontext/text")) == (type, text)


@pytest.mark.parametrize(
    "format,mark",
    [
        ("qti12", b"essay_question"),
        ("qti21", b"extendedTextInteraction"),
        ("moodle", b'type="essay"'),
        ("gift", b"{\n\t####"),
        ("brightspace", b"NewQuestion,WR"),
        ("blackboard", b"ESS\t"),
    ],
)
def test_a_long_answer_is_a_model_answer(format, mark):
    answer = " ".join(["word"] * 20)
    quiz = Quiz("T", [Question("Why?", answer)])
    data = export(quiz, format)
    if FORMATS[format].binary:
        data = b"".join(map(etree.tostring, files(quiz, format).values()))
    assert mark in data and answer.encode() in data
    assert "model answer of an open question (question 1)" in losses(quiz, format)[0]


def test_identifiers_outlast_edits_and_are_never_shared():
    first, second = Question("Who?", "Mia"), Question("Where?", "Oslo")
    before = Quiz("T", [first, second, second]).question_identifiers()
    edited = export(Quiz("T", [second, first]), "csv").replace(b"Who?", b"Who was it?")
    assert Quiz("T", read_questions(edited, "q.csv")).question_identifiers() == before[1::-1]
    assert len({*before, *Quiz("Other", [first]).question_identifiers()}) == 4


def test_kahoot_names_what_it_leaves_out():
    assert losses(Quiz("T", every_type(), passage="P"), "kahoot") == [
        "Kahoot has no feedback, so it is dropped (question 1).",
        "Kahoot sets its own points, so every question is worth the same (question 2).",
        "Left out: Kahoot takes only multiple-choice and true/false questions (questions 3–6).",
        "Kahoot spreadsheet has no place for the passage, so it is left out.",
    ]
    with pytest.raises(UserError, match="can hold none"):
        export(Quiz("T", [choice("x" * 96)]), "kahoot")


def test_text_shows_answer_evidence_and_reason():
    question = replace(choice("b"), question="Q?", evidence=[Evidence(0, 1, "b")], rejected="vague")
    assert export(Quiz("T", [replace(question, locator="page 2")]), "text").decode() == (
        "1. Q?\n     A) other\n     B) b\n   Answer: B) b\n"
        "   Evidence (page 2): “b”\n   Set aside: vague\n"
    )


def test_every_destination_takes_a_mixed_quiz():
    for destination in DESTINATIONS.values():
        assert len(destination.steps) in (3, 4)
        assert export(Quiz("T", every_type()), destination.format)
