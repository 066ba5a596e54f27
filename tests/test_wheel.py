"""The wheel, installed away from the checkout, carries all that the commands need."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from courses.benchmarks._site import Site, wait_for

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The folder that it is installed in. Its dependencies are those of this environment."""
    folder = tmp_path_factory.mktemp("wheel")
    build = ["build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run([sys.executable, "-m", *build], check=True)
    [wheel] = folder.glob("*.whl")
    install = ["pip", "install", "--no-deps", "--no-index", "--target", folder / "site", wheel]
    subprocess.run([sys.executable, "-m", *install], check=True)
    return folder / "site"


@pytest.fixture
def site(installed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    site = Site(tmp_path, {"PYTHONPATH": str(installed)})
    yield site
    site.stop()


def test_the_wheel_serves_its_own_pages_and_static_files(site, installed):
    where = "from django.conf import settings; print(*settings.STATICFILES_DIRS)"
    assert Path(site.run("shell", "-v0", "-c", where).strip()).is_relative_to(installed.resolve())
    site.serve("--no-worker")
    page = site.request("GET", "/sign-in/", {}).decode()
    assets = re.findall(r'"(/static/[^"]+)"', page)
    assert assets
    assert all(site.request("GET", asset, {}) for asset in assets)


@pytest.mark.models
def test_the_wheel_writes_questions_from_the_shell_and_in_a_worker(site, installed):
    story = installed / "courses/sample_story.md"
    lines = site.run("generate", str(story), "--count", "2", "--format", "jsonl").splitlines()
    assert [json.loads(line)["question"][-1] for line in lines] == ["?", "?"]

    [token] = site.accounts(1)
    site.serve()
    wait_for(lambda: " is ready" in site.log(), 600)
    course = site.api(token, "POST", "courses", name="Reading")["id"]
    source = site.api(token, "POST", "sources", course=course, text=story.read_text("utf-8"))
    job = site.finished(token, site.api(token, "POST", "jobs", source=source["id"], count=2), 600)
    assert (job["state"], job["done"]) == ("done", 2)
