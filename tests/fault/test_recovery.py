"""Real processes are killed in mid-job. The models are scripted; nothing else is."""

import signal
import sqlite3
from contextlib import closing

import pytest

from courses.benchmarks._site import Refused, wait_for
from courses.services.queue import GAVE_UP
from tests.conftest import FABLE

pytestmark = pytest.mark.fault

RING = "from courses.services.jobs import _send; [_send() for _ in range(20)]"


def kill(*processes):
    for process in processes:
        process.kill()
        process.wait()


def test_the_broker_wakes_a_worker_that_would_not_look_for_an_hour(site, monkeypatch):
    def ready():
        return site.log().count("is ready")

    site.assert_whole(site.generate(1))
    site.worker.terminate()
    site.worker.wait()
    before = ready()
    with monkeypatch.context() as patch:
        patch.setitem(site.environment, "QUIZGEN_LEASE_SECONDS", "54000")
        site.mend()
    wait_for(lambda: ready() > before)
    for _ in range(3):
        site.assert_whole(site.generate(1))
    site.worker.terminate()
    assert site.worker.wait() == 0


def test_a_killed_worker_is_noticed_and_its_job_resumes(site):
    job = site.job_under_way()
    kill(site.worker)
    wait_for(lambda: "No worker" in site.ask("GET", f"jobs/{job['id']}")["notice"])
    assert site.health()["status"] == "no worker"
    site.mend()
    written = site.assert_whole(job)
    assert len({one["question"].split()[-1] for one in written}) == 2  # Two runs wrote them.


def test_a_job_outlives_the_web_process(site):
    job = site.job_under_way()
    kill(site.web)
    site.mend()
    site.assert_whole(job)


def test_jobs_outlive_a_broker_that_is_killed_and_comes_back_empty(site):
    first = site.job_under_way()
    waiting = site.generate(4)
    if site.broker:
        site.broker.kill()
    else:
        with closing(sqlite3.connect(site.home / "broker.sqlite3", timeout=30)) as broker:
            broker.executescript("DROP TABLE kombu_message")
    site.assert_whole(site.generate(4))
    if site.broker:
        site.broker.start()
    else:
        kill(site.web, site.worker)
        (site.home / "broker.sqlite3").unlink()
        site.mend()
    for job in (first, waiting, site.generate(2)):
        site.assert_whole(job)


def test_a_job_outlives_the_database(site):
    job = site.job_under_way()
    if site.database:
        site.database.kill()
        with pytest.raises(Refused, match="503"):
            site.health()
        site.database.start()
    else:
        # SQLite has no process of its own: it dies with all those that hold it open.
        kill(site.web, site.worker)
        site.mend()
    site.assert_whole(job)


def test_two_workers_a_task_delivered_many_times_and_a_pause_past_the_lease(site):
    job = site.job_under_way(count=100)
    other = site.start("worker")
    site.run("shell", "-v0", "-c", RING)
    wait_for(lambda: site.health()["workers"] == 2)

    def taken_over():
        paused_at = site.done(job)
        return wait_for(lambda: site.done(job) > paused_at + 2)

    def pause():
        site.worker.send_signal(signal.SIGSTOP)
        if site.database:
            return True
        # A process frozen in mid-write holds SQLite's one lock, and all must wait for it.
        try:
            with closing(sqlite3.connect(site.home / "quizgen.sqlite3", timeout=1)) as database:
                return database.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            site.worker.send_signal(signal.SIGCONT)

    job = job if site.done(job) < 90 else site.job_under_way(count=60)
    try:
        wait_for(pause)
        wait_for(lambda: site.health()["workers"] == 1)
        taken_over()
    finally:
        site.worker.send_signal(signal.SIGCONT)
    site.assert_whole(job)
    other.terminate()
    assert other.wait(30) == 0


def test_an_input_that_kills_the_worker_fails_and_blocks_nothing(site):
    poison = site.generate(2, f"{FABLE} It was poison.")
    healthy = site.generate(4)

    def failed():
        site.mend()
        return site.ask("GET", f"jobs/{poison['id']}")["error"]

    assert wait_for(failed) == GAVE_UP
    site.assert_whole(healthy)
