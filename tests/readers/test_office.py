from io import BytesIO

import docx
import pptx
from lxml import etree
from PIL import Image

from quizgen.readers import read

SPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    ' xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
    ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    ' xmlns:a14="http://schemas.microsoft.com/office/drawing/2010/main"'
)
EQUATION = (
    f"<m:oMath {SPACES}><m:r><m:t>𝐸=</m:t></m:r><m:f><m:num><m:r><m:t>m</m:t></m:r><m:sSup><m:e>"
    "<m:r><m:t>v</m:t></m:r></m:e><m:sup><m:r><m:t>2</m:t></m:r></m:sup></m:sSup></m:num>"
    "<m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>"
)


def saved(file, name):
    buffer = BytesIO()
    file.save(buffer)
    return read(buffer.getvalue(), name)


def test_word_keeps_structure_and_equations(outline, bold):
    file = docx.Document()
    file.sections[0].header.paragraphs[0].text = "Physics 101"
    file.add_heading("Energy", 1)
    paragraph = file.add_paragraph()
    paragraph.add_run("Kinetic ").bold = True
    paragraph.add_run("energy", "Strong")
    paragraph.add_run(" is given by ")
    paragraph._p.append(etree.fromstring(EQUATION))
    paragraph.add_run(" in joules.")
    file.add_paragraph("Mass matters", "List Bullet")
    file.add_paragraph("Nothing is lost.", "Quote")
    table = file.add_table(2, 2)
    for cell, text in zip(table._cells, ["Body", "Energy", "Ball", "5 J"], strict=True):
        cell.text = text
    file.add_paragraph().add_run("Stored energy").bold = True
    file.add_paragraph("A spring stores it.")
    document = saved(file, "a.docx")
    assert outline(document) == [
        ("h1", "Energy"),
        ("paragraph", "Kinetic energy is given by E = mv²/2 in joules."),
        ("item", "Mass matters"),
        ("aside", "Nothing is lost."),
        ("table", "Body: Ball; Energy: 5 J."),
        ("h2", "Stored energy"),
        ("paragraph", "A spring stores it."),
    ]
    assert bold(document) == ["Kinetic energy"]


def test_word_reads_tracked_changes_as_accepted_and_a_text_box_once(outline):
    file = docx.Document()
    box = "<w:txbxContent><w:p><w:r><w:t>Ice floats.</w:t></w:r></w:p></w:txbxContent>"
    file.element.body.insert(
        0,
        etree.fromstring(
            f"<w:p {SPACES}><w:r><w:t>Water boils at </w:t></w:r>"
            "<w:del><w:r><w:delText>90</w:delText></w:r></w:del>"
            "<w:ins><w:r><w:t>100 °C.</w:t></w:r></w:ins><w:r><mc:AlternateContent>"
            f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice>"
            f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback></mc:AlternateContent></w:r></w:p>"
        ),
    )
    assert outline(saved(file, "a.docx")) == [
        ("paragraph", "Water boils at 100 °C."),
        ("aside", "Ice floats."),
    ]


def test_a_teams_transcript_in_word_is_a_lecture():
    file = docx.Document()
    for second, words in enumerate(["Cells need energy.", "They get it from sugar.", "It burns."]):
        file.add_paragraph(f"0:0:{second}.0 --> 0:0:{second + 1}.0\nAda Okafor\n{words}")
    document = saved(file, "a.docx")
    assert document.kind == "lecture"
    assert document.text.split() == "Cells need energy. They get it from sugar. It burns.".split()  # noqa: SIM905


def test_slides_are_read_with_groups_notes_and_equations(outline):
    deck = pptx.Presentation()
    grouped, noted, pictured, formula = (
        deck.slides.add_slide(deck.slide_layouts[layout]) for layout in (5, 6, 6, 1)
    )
    grouped.shapes.title.text = "Osmosis"
    inner = grouped.shapes.add_group_shape().shapes.add_group_shape()
    inner.shapes.add_textbox(0, 0, 9, 9).text = "Osmosis is the movement of water."
    noted.notes_slide.notes_text_frame.text = "Diffusion needs no energy."
    picture = BytesIO()
    Image.new("L", (1, 1)).save(picture, "PNG")
    pictured.shapes.add_picture(picture, 0, 0)
    body = formula.placeholders[1]
    body.text = "A moving body has "
    body.text_frame.paragraphs[0]._p.append(etree.fromstring(f"<a14:m {SPACES}>{EQUATION}</a14:m>"))
    # PowerPoint stores a shape that holds an equation as one of two alternatives.
    wrapper = etree.fromstring(f"<mc:AlternateContent {SPACES}><mc:Choice/></mc:AlternateContent>")
    body._element.addnext(wrapper)
    wrapper[0].append(body._element)
    document = saved(deck, "a.pptx")
    assert outline(document) == [
        ("h2", "Osmosis"),
        ("paragraph", "Osmosis is the movement of water."),
        ("note", "Diffusion needs no energy."),
        ("item", "A moving body has E = mv²/2"),
    ]
    assert [locator.label for locator in document.locators] == ["slide 1", "slide 2", "slide 4"]
    assert document.warnings == ("Pictures are not read, and there is little else on slide 3.",)
