import pytest

from quizgen.readers.speech import read_transcript

ONE, TWO, THREE = (
    "Cells need energy to divide.",
    "Mitochondria supply it.",
    "Ribosomes build proteins.",
)
LAYOUTS = {
    "srt": f"\ufeff1\r\n00:12:05,000 --> 00:12:08,000\r\n<i>{ONE}</i>\r\n\r\n"
    f"2\r\n00:12:09,000 --> 00:12:11,000\r\n{{\\an8}}[Music] {TWO}\r\n\r\n"
    f"3\r\n00:12:12,000 --> 00:12:14,000\r\n(clears throat)\r\n- {THREE}\r\n",
    "vtt": f"WEBVTT\n\nSTYLE\n::cue {{ color: red }}\n\nintro\n"
    f"12:05.000 --> 12:08.000 line:0\n{ONE}\n\n"
    f"NOTE checked\n\nnext\n12:09.000 --> 12:11.000\n{TWO}\n\n12:12.000 --> 12:14.000\n{THREE}\n",
    "sbv": f"0:12:05.000,0:12:08.000\n{ONE}\n\n0:12:09.000,0:12:11.000\n{TWO}\n\n"
    f"0:12:12.000,0:12:14.000\n{THREE}",
    "youtube": f"Transcript\n12:05\n{ONE}\n12:09\n{TWO}\n12:12\n{THREE}",
    "youtube inline": f"12:05 {ONE}\n12:09 {TWO}\n12:12 {THREE}",
    "youtube spelled": f"12:0512 minutes, 5 seconds{ONE}\n12:0912 minutes, 9 seconds{TWO}\n"
    f"12:12\n12 minutes, 12 seconds\n{THREE}",
    "zoom captions": f"[Ada Obi] 00:12:05\n{ONE}\n\n[Ada Obi] 00:12:09\n{TWO}\n\n"
    f"[Ada Obi] 00:12:12\n{THREE}",
    "zoom lines": f"00:12:05 ada obi: {ONE}\n00:12:09 ada obi: {TWO}\n00:12:12 ada obi: {THREE}",
    "zoom panel": f"Ada Obi\n12:05\n{ONE}\nAda Obi\n12:09\n{TWO}\nAda Obi\n12:12\n{THREE}",
    "teams": f"Biology\nMay 4, 2026, 9:00AM\nAda Obi started transcription\n"
    f"Ada Obi   12:05\n{ONE}\n"
    f"Ada Obi   12:09\n{TWO}\nAda Obi   12:12\n{THREE}\nAda Obi stopped transcription",
    "teams ranges": f"0:12:5.0 --> 0:12:8.120\nObi, Ada\n{ONE}\n0:12:9.0 --> 0:12:11.0\n"
    f"Obi, Ada\n{TWO}\n"
    f"0:12:12.0 --> 0:12:14.0\nObi, Ada\n{THREE}",
    "teams vtt": f"WEBVTT\n\n0f1e2d3c-aaaa-bbbb-cccc-0123456789ab/5-0\n"
    "00:12:05.000 --> 00:12:08.000\n"
    f"<v Ada Obi>{ONE}</v>\n\n0f1e2d3c-aaaa-bbbb-cccc-0123456789ab/6-0\n"
    "00:12:09.000 --> 00:12:14.000\n"
    f"<v Ada Obi>{TWO}\n{THREE}</v>",
    "bracketed": f"Ada Obi (12:05): {ONE}\nAda Obi (12:09): {TWO}\nAda Obi (12:12): {THREE}",
}
CLASS = [
    ("Ada Obi", "Okay, can everyone hear me?"),
    ("Tom Reed", "Yes, loud and clear."),
    ("Ada Obi", "The homework is due on Friday. Late work loses ten percent a day."),
    ("Ada Obi", "Um, cells need energy to divide. Which organelle supplies it?"),
    ("Maria Lopez", "Is it the nucleus?"),
    ("Ada Obi", "Not quite, Maria, it is the mitochondria. Maria thought of the nucleus."),
    ("Ada Obi", "As Tom said, they make ATP from glucose."),
]


def captions(*texts):
    cues = (
        f"00:{n // 15:02}:{n % 15 * 4:02}.000 --> 00:{n // 15:02}:{n % 15 * 4 + 3:02}.999\n{text}"
        for n, text in enumerate(texts)
    )
    return "WEBVTT\n\n" + "\n\n".join(cues)


def askable(document):
    return [document.text[b.start : b.end] for b in document.blocks if b.role == "paragraph"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_timed_prose(layout):
    document = read_transcript(LAYOUTS[layout], "Cells")
    assert (document.kind, document.title) == ("lecture", "Cells")
    assert askable(document) == [document.text] == [f"{ONE} {TWO} {THREE}"]
    assert [document.locate(document.text.index(s)) for s in (ONE, TWO)] == ["12:05", "12:09"]


@pytest.mark.parametrize(
    "cues",
    [
        ("cells need\nenergy to", "energy to\ndivide"),
        ("cells", "cells need", "cells need energy", "cells need energy to divide."),
        (" \ncells<00:00:01.000><c> need</c>", "cells need\n ", "cells need\nenergy to divide"),
    ],
)
def test_rolling_captions_give_each_word_once(cues):
    assert read_transcript(captions(*cues)).text == ONE


def test_a_term_that_ends_one_cue_may_open_the_next():
    text = captions("Plants take in carbon dioxide.", "Carbon dioxide is a gas.")
    assert read_transcript(text).text == "Plants take in carbon dioxide. Carbon dioxide is a gas."


def test_symbols_are_not_taken_for_markup_or_sounds():
    text = captions("If a &lt; b &amp; x[i] > 3, f(x) (the output) is 0.", "The ratio is 3:1.")
    expected = "If a < b & x[i] > 3, f(x) (the output) is 0. The ratio is 3:1."
    assert read_transcript(text).text == expected


@pytest.mark.parametrize(
    "text",
    [
        captions(*(f"{name}: {said}" for name, said in CLASS)),
        captions(*(f"<v {name}>{said}</v>" for name, said in CLASS)),
        "\n".join(f"{name}   0:{n * 5:02}\n{said}" for n, (name, said) in enumerate(CLASS)),
        "\n".join(f"{name}: {said}" for name, said in CLASS),
    ],
)
def test_checks_admin_and_students_are_kept_but_not_askable(text):
    document = read_transcript(text)
    assert askable(document) == [
        "Cells need energy to divide. Which organelle supplies it?",
        "It is the mitochondria.",
        "They make ATP from glucose.",
    ]
    assert "Is it the nucleus?" in document.text
    assert "Ada" not in document.text


def test_a_guess_is_known_without_labels():
    text = captions(
        "What makes ATP?", "The nucleus?", "Good guess, Priya, but it is the mitochondria."
    )
    assert askable(read_transcript(text)) == ["What makes ATP?", "It is the mitochondria."]


def test_a_scientist_is_not_taken_for_a_student():
    text = captions(
        "PROFESSOR: Adam Smith wrote on trade. Newton wrote on light. AUDIENCE: And on tea?",
        "Adam Newton: Yes.",
        "PROFESSOR: That's right, Paris is on the Seine.",
    )
    assert askable(read_transcript(text)) == [
        "Adam Smith wrote on trade. Newton wrote on light.",
        "Paris is on the Seine.",
    ]


def test_a_defined_term_is_not_taken_for_a_speaker():
    text = captions("PROFESSOR: Cells divide.", "DNA: the molecule of heredity.", "It is copied.")
    expected = "Cells divide. DNA: the molecule of heredity. It is copied."
    assert askable(read_transcript(text)) == [expected]


def test_a_long_lecture_is_cut_into_paragraphs():
    document = read_transcript(
        captions(*(f"Sample {n} holds more salt than water." for n in range(90)))
    )
    sizes = [len(paragraph.split()) for paragraph in askable(document)]
    assert sum(sizes) == 630
    assert all(60 <= size <= 120 for size in sizes)
    assert document.locate(document.text.index("Sample 89")) == "5:56"


def test_untimed_talk_is_read():
    text = "Okay, so, um, cells need energy. And, uh, mitochondria supply it, right?"
    document = read_transcript(text)
    assert (document.text, document.locators) == (f"Cells need energy. {TWO}", ())


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Mia fed her goat. It slept.",
        '"Um, okay, so I\'m gonna go," said Tom. "Yeah, uh, you know, me too," said Mia.',
        "So the fox ran. So the hen hid. So the day ended, and she was glad.",
        "WOLF: Let me in!\nPIG: Never.\nWOLF: Then I will huff.\nPIG: Huff away.",
        "Osmosis: the diffusion of water.\nSolute: what is dissolved.\nSolvent: what dissolves it.",
        "9:00 Welcome\n9:30 Cells and tissues\n10:15 Break\n10:30 Lab",
        "1:01 In the first days the river ran high and wide\n"
        "1:02 And the people crossed it by boat\n"
        "1:03 And none of them came back again that year",
        "the king rode out and the queen stayed home and the dragon slept " * 40,
    ],
)
def test_other_text_is_left_alone(text):
    assert read_transcript(text) is None


def test_captions_without_speech_are_empty():
    assert read_transcript(captions("[Music]", "♪ la la ♪")).text == ""
