"""A site of real processes in each set-up, and a teacher who works on through every fault."""

import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from courses.benchmarks._servers import Postgres, Redis
from courses.benchmarks._site import Refused, Site, wait_for
from tests.conftest import FABLE
from tests.servers import or_skip

ENVIRONMENT = {
    "DJANGO_SETTINGS_MODULE": "tests.scripted",
    "PYTHONPATH": str(Path(__file__).parents[2]),
    "QUIZGEN_LEASE_SECONDS": "3",
    "QUIZGEN_SLICE_SECONDS": "0.5",
    "SCRIPTED_PAUSE": "0.1",
}


class FaultSite(Site):
    database = broker = web = worker = None

    def mend(self):
        """Start whichever of the web process and the worker is dead."""
        if not self.worker or self.worker.poll() is not None:
            self.worker = self.start("worker")
        if not self.web or self.web.poll() is not None:
            self.web = self.serve("--no-worker")

    def ask(self, method, path, **body):
        return self.api(self.token, method, path, **body)

    def generate(self, count, text=FABLE):
        source = self.ask("POST", "sources", course=self.course, text=text)
        return self.ask("POST", "jobs", source=source["id"], count=count)

    def done(self, job):
        return self.ask("GET", f"jobs/{job['id']}")["done"]

    def job_under_way(self, count=20):
        job = self.generate(count)
        wait_for(lambda: self.done(job) >= 3)
        return job

    def assert_whole(self, job):
        """It finishes with every question once."""
        ended = self.finished(self.token, job)
        written = self.ask("GET", f"questions?job={job['id']}&page_size=500")["results"]
        assert (ended["state"], ended["error"], ended["done"]) == ("done", "", job["total"])
        assert [int(one["answer"]) for one in written] == list(range(1, job["total"] + 1))
        return written


@pytest.fixture
def new_site(tmp_path):
    site = FaultSite(tmp_path, ENVIRONMENT)
    yield site
    site.stop()


@pytest.fixture(scope="module", params=["embedded", "postgresql and redis"])
def running_site(request, tmp_path_factory):
    with ExitStack() as stack:
        site = FaultSite(tmp_path_factory.mktemp("site"), ENVIRONMENT)
        if request.param != "embedded":
            site.database = stack.enter_context(or_skip(Postgres))
            site.broker = stack.enter_context(or_skip(Redis))
            site.environment["DATABASE_URL"] = site.database.url
            site.environment["QUIZGEN_BROKER_URL"] = site.broker.url
        stack.callback(site.stop)
        [site.token] = site.accounts(1)
        site.mend()
        site.course = site.ask("POST", "courses", name="Faults")["id"]
        yield site


@pytest.fixture
def site(running_site):
    """While the test runs a teacher edits and rates. Whatever was acknowledged must be there."""
    site = running_site
    site.mend()
    first = site.ask("POST", "questions", course=site.course, question="Edit 0?", answer="yes")
    path = f"questions/{first['id']}"
    edits, ratings, stop = [], [], threading.Event()

    def teach():
        while not stop.wait(0.1):
            with suppress(Refused):
                version = site.ask("GET", path)["version"]
                text = f"Edit {time.monotonic_ns()}?"
                revision = site.ask("PATCH", path, version=version, question=text)["revision"]
                edits.append(text)
                site.ask("POST", "ratings", revision=revision, overall=4)
                ratings.append(revision)

    def listed(path, field):
        page = {"next": path}
        while page["next"]:
            page = site.ask("GET", page["next"].rpartition("/api/")[2])
            yield from (row[field] for row in page["results"])

    teacher = threading.Thread(target=teach)
    teacher.start()
    yield site
    stop.set()
    teacher.join()
    print(site.log()[-5000:])
    assert edits
    assert set(edits) <= set(listed(f"{path}/history", "question"))
    assert set(ratings) <= set(listed(f"ratings?question={first['id']}", "revision"))
