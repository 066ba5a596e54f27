"""`quizgen serve`, and the manual's walk through the API with curl."""

import io
import os
import re
import signal
import subprocess
import zipfile
from pathlib import Path

import pytest

from courses.benchmarks._servers import children
from courses.benchmarks._site import QUIZGEN, wait_for
from tests.conftest import FABLE

pytestmark = pytest.mark.fault


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, check=False)
    return state.stdout.strip()[:1] not in (b"", b"Z")


def test_serve_starts_offline_restarts_its_worker_and_leaves_nothing_behind(new_site):
    site = new_site
    site.environment["SCRIPTED_OFFLINE"] = "1"
    server = site.serve()
    log = site.log()
    assert "The models cannot be downloaded.\nThe app starts without its models." in log
    assert "Traceback" not in log
    link = re.search(rf"http://127.0.0.1:{site.port}(/\S{{20,}})", log)[1]
    assert b"password" in site.request("GET", link, {})

    command = [*QUIZGEN, "serve", "--port", str(site.port)]
    second = subprocess.run(command, env=site.environment, capture_output=True, text=True)
    assert second.returncode == 1
    assert second.stderr.endswith("(address already in use): try another with --port.\n")

    [first] = wait_for(lambda: children(server))
    os.kill(first, signal.SIGKILL)
    [worker] = wait_for(lambda: set(children(server)) - {first})
    wait_for(lambda: site.health()["workers"])
    server.terminate()
    assert server.wait(30) == 0
    assert not is_running(worker)


def test_the_manuals_walk_from_upload_to_qti(new_site, tmp_path):
    site = new_site
    site.accounts(1)
    server = site.serve()
    manual = (Path(__file__).parents[2] / "docs/api.md").read_text()
    walk = manual.partition("## From upload to QTI")[2].partition("\n## ")[0]
    script = "\n".join(re.findall(r"```sh\n(.*?)```", walk, re.S))
    (tmp_path / "story.txt").write_text(FABLE)
    subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script.replace(":8000", f":{site.port}")],
        cwd=tmp_path,
        env={**site.environment, "TOKEN": site.run("token").strip(), "no_proxy": "127.0.0.1"},
        check=True,
        timeout=120,
    )
    package = zipfile.ZipFile(io.BytesIO((tmp_path / "quiz.zip").read_bytes()))
    xml = b"".join(map(package.read, package.namelist()))
    assert "imsmanifest.xml" in package.namelist()
    assert (xml.count(b"<item "), xml.count(b"Who stole the key?") > 0) == (5, True)

    [worker] = children(server)
    server.kill()
    wait_for(lambda: not is_running(worker))
