"""Chromium on a live server. A page that logs an error or breaks the CSP fails its test."""

import os
import shutil
from pathlib import Path

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect, sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
DESKTOP = {"width": 1360, "height": 860}
TABLET = {"width": 768, "height": 1024}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
PATIENCE = 20_000
#: What the console says of a refusal or a lost connection, which the page itself explains.
EXPLAINED = (
    "Failed to load resource",
    "Response Status Error Code 4",
    "htmx:afterRequest",
    "htmx:sendError",
    "htmx:sendAbort",
)

expect.set_options(timeout=PATIENCE)


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        pytest.skip("Chromium is not installed.")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Makes a page with cookies of its own, on the site at `base_url`."""
    contexts, faults = [], []

    def note(message):
        if message.type == "error" and not message.text.startswith(EXPLAINED):
            faults.append(message.text)

    def check(response):
        if response.status >= 500 or (response.status == 404 and "/static/" in response.url):
            faults.append(f"{response.status} {response.url}")

    def make(base_url):
        context = browser.new_context(base_url=base_url, viewport=DESKTOP, reduced_motion="reduce")
        context.set_default_timeout(PATIENCE)
        context.on("console", note)
        context.on("response", check)
        context.on("weberror", lambda event: faults.append(str(event.error)))
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def visit(live_server, transactional_db, new_page):
    """`visit(owner, "course", course.pk)` opens that page signed in. None is nobody."""

    def open_page(user, name, *arguments):
        page = new_page(live_server.url)
        if user:
            client = Client()
            client.force_login(user, "django.contrib.auth.backends.ModelBackend")
            cookie = client.cookies[settings.SESSION_COOKIE_NAME]
            page.context.add_cookies(
                [{"name": cookie.key, "value": cookie.value, "url": live_server.url}]
            )
        page.goto(name if name.startswith("/") else reverse(name, args=arguments))
        return page

    return open_page


@pytest.fixture
def finish(scripted):
    """Waits for the page to show a job, and then runs it."""

    def run(page):
        expect(page.locator(".job[data-active]").first).to_be_visible()
        scripted()
        expect(page.locator(".job[data-active]")).to_have_count(0)

    return run


@pytest.fixture(scope="session")
def axe_source():
    folders = [*os.environ.get("NODE_PATH", "").split(os.pathsep), "node_modules"]
    for folder in folders:
        if (script := Path(folder, "axe-core/axe.min.js")).is_file():
            return script.read_text()
    pytest.skip("Install axe-core with npm, and name its node_modules folder in NODE_PATH.")


@pytest.fixture
def accessible(axe_source, request):
    """Asserts that axe finds no WCAG 2.2 AA fault, and that the page fits a tablet.

    With QUIZGEN_SCREENSHOTS set to a folder, it also saves a picture at each width there.
    """
    checked = []

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe_source)
        found = page.evaluate(
            "tags => axe.run({runOnly: tags, resultTypes: ['violations']}).then(r => r.violations)",
            WCAG,
        )
        checked.append(page.url)
        before = page.viewport_size
        for size in (before, TABLET):
            page.set_viewport_size(size)
            if folder := os.environ.get("QUIZGEN_SCREENSHOTS"):
                name = f"{request.node.name}-{len(checked)}-{size['width']}.png"
                page.screenshot(path=Path(folder, name), full_page=True)
        overflow = page.evaluate("document.documentElement.scrollWidth - innerWidth")
        page.set_viewport_size(before)
        faults = [
            (fault["id"], node["html"], node["failureSummary"])
            for fault in found
            for node in fault["nodes"]
        ]
        assert faults == []
        assert overflow <= 0, "The page scrolls sideways on a tablet."

    return check
