"""Books, course exports, limits, damage, and the real files."""

import random
import re
import zipfile
from contextlib import suppress
from io import BytesIO, StringIO

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from quizgen.readers import limits, read, read_path, read_text
from quizgen.types import ASKABLE, UserError
from worker.benchmarks.samples import MAKERS, cartridge, epub, pdf, zipped


def assert_sound(document):
    """Every character is in one block, but for the line breaks between them."""
    end = 0
    for block in document.blocks:
        assert document.text[end : block.start].strip() == ""
        assert end <= block.start < block.end
        end = block.end
    assert end == len(document.text)
    assert all(0 <= span.start < span.end <= end for span in document.bold)
    assert "\ufdd0" not in document.text


def test_a_book_is_read_by_chapter():
    chapters = [
        "<h1>Springs</h1><p>Rivers start small.</p>",
        "<h1>Deltas</h1><p>They end wide.</p>",
    ]
    document = read(epub(chapters), "a.epub")
    assert document.text == "Springs\n\nRivers start small.\n\nDeltas\n\nThey end wide."
    assert (document.title, document.locate(len(document.text) - 1)) == ("Rivers", "Deltas")


def test_a_course_is_read_by_module_and_names_what_it_skips(outline):
    files = {
        "a.html": "<h1>Rain</h1><p>It falls.</p>",
        "b.pdf": MAKERS[".pdf"](1),
        "c.pdf": "%PDF-",
    }
    document = read(cartridge({**files, "d.png": ""}), "a.imscc")
    assert outline(document)[:4] == [
        ("h1", "Week 1"),
        ("h2", "a.html"),
        ("h3", "Rain"),
        ("paragraph", "It falls."),
    ]
    assert document.locate(document.text.index("River 0")) == "b.pdf, page 1"
    assert document.warnings == (
        "c.pdf was not read. The PDF is cut off or damaged: save or download it again.",
        "Pictures, sound and video were not read: d.png.",
    )


def test_a_file_in_a_zip_keeps_the_places_inside_its_paragraphs():
    captions = (
        "1\n00:00:01,000 --> 00:00:03,000\nRivers carry sand to the sea.\n\n"
        "2\n00:01:10,000 --> 00:01:13,000\nHeavy grains settle first.\n"
    )
    document = read(zipped({"a.srt": captions}), "a.zip")
    places = [document.locate(document.text.index(word)) for word in ("Rivers", "sea", "Heavy")]
    assert places == ["a.srt, 0:01", "a.srt, 0:01", "a.srt, 1:10"]


def test_a_zip_may_part_its_folders_with_backslashes():
    document = read(zipped({"Week 1\\": "", "Week 1\\a.txt": "Rain falls."}), "a.zip")
    assert (document.text, document.warnings) == ("a.txt\n\nRain falls.", ())


def with_password(archive):
    """The zip file with its member flagged as encrypted."""
    flags = archive.index(b"PK\1\2") + 8
    return archive[:flags] + b"\1" + archive[flags + 1 :]


DRM = {"META-INF/encryption.xml": '<e><CipherReference URI="b/c%200.xhtml"/></e>'}


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b" \r\n\t\n", "empty"),
        ("a.html", b"<html><script>x = 1</script></html>", "empty"),
        ("a.txt", bytes(range(128)) * 9, "binary"),
        ("a.docx", b"%PDF-1.4", "is a PDF, not .docx"),
        ("a.pdf", b"<html>Sign in</html>", "not a PDF"),
        ("a.pdf", epub(["Rain."]), "rename it to end in .epub"),
        ("a.txt", b"\x89PNG\r\n", "picture"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "encrypted"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "old Office format"),
        ("a.epub", epub(["Rain."])[:200], "cut off"),
        ("a.epub", epub(["Rain."], DRM), "DRM"),
        ("a.zip", with_password(zipped({"a.txt": "Rain."})), "encrypted"),
        ("a.mp4", b"\0\0\0 ftypisom", "use its captions"),
        ("a.odt", zipped({"content.xml": ""}), "OpenDocument"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_with_its_cause(name, data, cause):
    with pytest.raises(UserError, match=cause):
        read(data, name)


def test_limits_are_named(monkeypatch, tmp_path):
    with (tmp_path / "a.pdf").open("wb") as sparse:
        sparse.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(UserError, match="limit of 500 MB"):
        read_path(tmp_path / "a.pdf")
    with pytest.raises(UserError, match="limit of 10,000,000 characters"):
        read_text("a" * (limits.MAX_CHARACTERS + 1))
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(UserError, match="Unpacked, the file is over the limit of 1 MB"):
        read(zipped({"a.txt": " " * 2 * limits.MEGABYTE}), "a.zip")
    monkeypatch.setattr(limits, "MAX_MEMBERS", 1)
    with pytest.raises(UserError, match="limit of 1 packed files"):
        read(zipped({"a.txt": "Rain.", "b.txt": "Snow."}), "a.zip")


def test_a_thousand_pages_fit():
    document = read(pdf([[(72, 300, 11, f"River {n} is wide.")] for n in range(1000)]), "a.pdf")
    assert document.locate(document.text.index("River 999")) == "page 1000"


def damaged(data, chance):
    at, size = chance.randrange(len(data) + 1), chance.choice([1, 4, 40, 400])
    patch = chance.choice([b"", chance.randbytes(size), b"9" * size, data[:size]])
    return data[:at] if chance.random() < 0.1 else data[:at] + patch + data[at + size :]


@pytest.mark.parametrize("suffix", MAKERS)
def test_damage_gives_a_document_or_a_sentence(suffix):
    chance = random.Random(suffix)
    whole = MAKERS[suffix](2)
    assert "River 13 carries sand and clay from the mountains" in read(whole, f"a{suffix}").text
    members = {}
    if whole.startswith(b"PK"):
        archive = zipfile.ZipFile(BytesIO(whole))
        members = {name: archive.read(name) for name in archive.namelist()}
    for attempt in range(30):
        data = damaged(whole, chance)
        if members and attempt % 2:
            name = chance.choice(list(members))
            data = zipped({**members, name: damaged(members[name], chance)})
        with suppress(UserError):
            assert_sound(read(data, f"a{suffix}"))


MARKS = [
    *"\n\n\t -*#>|•.:?`\xad\x00\ufdd0",
    "1. ",
    "**",
    "---",
    "<td>",
    "<b>",
    "<br>",
    "Rain ",
    "is ",
]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(MARKS) | st.text(max_size=3)), st.sampled_from(["txt", "md", "html"])
)
def test_any_text_gives_a_document_or_a_sentence(parts, suffix):
    with suppress(UserError):
        assert_sound(read("".join(parts).encode(), f"a.{suffix}"))


@pytest.mark.parametrize(
    ("name", "asked", "place", "unasked"),
    [
        (
            "canvas-ally-workshop.imscc",
            "Videos are beneficial",
            "Accessibility FAQ",
            "Please share the role",
        ),
        ("dataone-L06_DataProtection.pptx", "Checksum values are", "slide 13", "Stanford Univ"),
        ("dataone-L06_DataProtection_Handout.pdf", "of current version", "page 1", "How often"),
        ("dataone-L10_Exercise.docx", "Concise and accurate", "page 1", "LA Times"),
        ("latex-two-column.pdf", "Country: Finland; Population", "page 3", "Table 1"),
        ("ottr-course-template.docx", "You can demonstrate code", "", "Allaire, JJ"),
        ("severance-intro-networking.epub", "hop: A single", "Introduction", "What is a packet?"),
    ],
)
def test_real_files(shared, name, asked, place, unasked):
    document = read_path(shared / "data" / "files" / name)
    assert_sound(document)
    text = " ".join(document.text[b.start : b.end] for b in document.blocks if b.role in ASKABLE)
    assert asked in text
    assert document.locate(document.text.index(asked)) == place
    assert unasked in document.text
    assert unasked not in text


def test_real_captions(shared):
    paths = sorted((shared / "data" / "lectures").glob("*.[sv][rtb][tv]"))
    assert paths
    for path in paths:
        start = b"".join(path.read_bytes().splitlines(keepends=True)[:400])
        document = read(start, path.name)
        assert_sound(document)
        asked = sum(b.end - b.start for b in document.blocks if b.role in ASKABLE)
        assert (document.kind, document.warnings) == ("lecture", ()), path.name
        assert asked > 0.4 * len(document.text), path.name
        assert not re.search(r"-->|\d:\d\d:\d|</?c>|\b[Uu][hm]\b", document.text), path.name


def test_extract_prints_exactly_the_text_and_names_a_bad_file(tmp_path):
    (tmp_path / "a.imscc").write_bytes(cartridge({"a.md": "Zoë **ran**.", "b.png": ""}))
    out, errors = StringIO(), StringIO()
    call_command("extract", str(tmp_path / "a.imscc"), stdout=out, stderr=errors)
    assert out.getvalue() == "Week 1\n\na.md\n\nZoë ran."
    assert "were not read: b.png." in errors.getvalue()
    with pytest.raises(CommandError, match=r"gone\.txt: The file cannot be opened: no such file"):
        call_command("extract", str(tmp_path / "gone.txt"))
