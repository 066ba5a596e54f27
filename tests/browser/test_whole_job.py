"""From the set-up link to an exported quiz, by keyboard, on a real server, worker and model.

It also takes the pictures for the guide and the README:

    QUIZGEN_PICTURES=docs/images pytest tests/browser/test_whole_job.py
"""

import csv
import io
import os
import re
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from courses.benchmarks._site import Site, wait_for
from courses.services import sample
from tests.conftest import PASSWORD

pytestmark = pytest.mark.models

MODELS = 600_000
EDITED = "Who lit the lamp on the night of the storm?"


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path, {})
    try:
        site.run("worker", "--fetch")
        site.serve()
        yield site
    finally:
        site.stop()
        print(site.log()[-3000:])


def press(control, key="Enter", tab="Tab"):
    """Tab to a control, as somebody without a mouse would, and press a key on it."""
    keyboard = control.page.keyboard
    expect(control).to_be_attached()
    for _ in range(40):
        if control.evaluate("element => element === document.activeElement"):
            return keyboard.press(key)
        keyboard.press(tab)
    pytest.fail(f"The keyboard does not reach {control}.")


def picture(page, name, height=None):
    if folder := os.environ.get("QUIZGEN_PICTURES"):
        clip = height and {"x": 0, "y": 0, "width": page.viewport_size["width"], "height": height}
        image = Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB")
        small = image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)
        small.save(Path(folder, f"{name}.png"), optimize=True)


def download(page, place):
    page.get_by_role("radio", name=place).first.press("Space")
    with page.expect_download() as started:
        press(page.get_by_role("link", name=re.compile(f"Download for .*{place.pattern}")))
    return started.value.path().read_bytes()


def test_from_the_set_up_link_to_an_exported_quiz(site, new_page):
    link = wait_for(lambda: re.search(r"http://\S+/join/\S+", site.log()))[0]
    page = new_page(link)
    page.goto(link)
    expect(page.get_by_label("User name")).to_be_focused()
    for words, key in (("maria", "Tab"), (PASSWORD, "Tab"), (PASSWORD, "Enter")):
        page.keyboard.insert_text(words)
        page.keyboard.press(key)
    press(page.get_by_label("Course name"), "Y")
    page.keyboard.type("ear 5 English\n")

    expect(page.get_by_text("No texts yet")).to_be_visible()
    picture(page, "course", 520)
    with page.expect_file_chooser() as chooser:
        press(page.get_by_label("Choose files"), "Space")
    story = sample.STORY.read_bytes()
    chooser.value.set_files(
        {"name": f"{sample.TITLE}.md", "mimeType": "text/plain", "buffer": story}
    )
    expect(page.get_by_text("What shall we ask?")).to_be_visible(timeout=MODELS)
    picture(page, "ask")
    press(page.get_by_role("link", name="Skip to the questions"))
    press(page.get_by_role("button", name="Write questions"))
    expect(page.locator(".job:not([data-active])")).to_be_visible(timeout=MODELS)
    written = int(re.search(r"\d+", page.locator(".job").inner_text())[0])
    assert written >= 9
    cards = page.get_by_role("article")
    expect(cards).to_have_count(written)

    expect(cards.first).to_be_focused()
    for key in "5k":
        page.keyboard.press(key)
    expect(page.get_by_label("Kept 1")).to_be_attached()
    marked = page.locator("mark").all_text_contents()
    assert marked
    assert all(words in story.decode() for words in marked)
    picture(page, "editor")
    discarded = cards.nth(1).get_attribute("aria-label")
    for key in ("d", "Enter", "ControlOrMeta+a"):
        page.keyboard.press(key)
    page.keyboard.insert_text(EDITED)
    press(cards.nth(2).get_by_label("Answer", exact=True), "ControlOrMeta+a")
    page.keyboard.insert_text("Nessa")
    press(page.get_by_role("button", name="Make a quiz"), tab="Shift+Tab")

    expect(page).to_have_url(re.compile("/quizzes/"))
    picture(page, "quiz", 700)
    press(page.get_by_role("link", name="Export"))
    package = zipfile.ZipFile(io.BytesIO(download(page, re.compile("Canvas"))))
    picture(page, "export")
    xml = b"".join(map(package.read, package.namelist())).decode()
    assert "imsmanifest.xml" in package.namelist()
    assert (xml.count("<item "), EDITED in xml) == (written - 1, True)

    sheet = download(page, re.compile("CSV")).decode("utf-8-sig")
    asked = [row["question"] for row in csv.DictReader(io.StringIO(sheet))]
    assert len(set(asked)) == len(asked) == written - 1
    assert (asked[1], discarded in asked) == (EDITED, False)
