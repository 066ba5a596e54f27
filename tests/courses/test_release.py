"""What a release stored must open whole in every later one, and survive backup and restore."""

import json
import sqlite3
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import call_command

from courses.benchmarks._servers import Postgres
from courses.benchmarks._site import QUIZGEN, Site
from courses.services import backup
from quizgen.types import UserError
from tests.servers import or_skip
from tests.world import TOKEN, UPLOAD

RELEASES = sorted(Path(__file__).with_name("releases").glob("*.sql"))


@pytest.fixture
def make_site(tmp_path):
    sites = []

    def make(release=None, **environment):
        home = tmp_path / str(len(sites))
        home.mkdir()
        if release:
            with closing(sqlite3.connect(home / "quizgen.sqlite3")) as database:
                database.executescript(release.read_text(encoding="utf-8"))
        sites.append(Site(home, environment))
        return sites[-1]

    yield make
    for site in sites:
        site.stop()


def assert_opens_whole(site):
    def download(path):
        return site.request("GET", f"/api/{path}", {"Authorization": f"Bearer {TOKEN}"})

    def listed(path, field):
        return [row[field] for row in site.api(TOKEN, "GET", path)["results"]]

    site.serve("--no-worker")
    assert download("sources/1/original") == UPLOAD
    assert download("sources/1/text").decode() == UPLOAD.decode("utf-16")
    assert listed("questions?status=all", "status") == ["kept", "new", "set_aside"]
    assert listed("questions/1/history", "question") == [
        "Who took Zoë’s key?",
        "Who stole the key?",
    ]
    assert listed("ratings", "comment") == ["Clear"]
    assert listed("sources/1/answers", "text") == ["fox"]
    assert listed("jobs", "kind") == ["reword", "read"]
    assert site.api(TOKEN, "GET", "courses/1/coverage")[0]["questions"] == [1]
    quiz = map(json.loads, download("quizzes/1/export?format=jsonl").splitlines())
    assert [(one["answer"], one["points"]) for one in quiz] == [("the key", 1), ("the fox", 2.5)]
    assert download("courses/1/download").startswith(b"PK")


def backed_up(site):
    path = site.home / "backup.zip"
    site.run("backup", str(path))
    with zipfile.ZipFile(path) as archive:
        rows = list(map(json.loads, archive.read("rows.jsonl").splitlines()))
    return path, rows


def test_the_models_need_no_new_migration(db):
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_a_releases_database_migrates_and_opens_whole(make_site, release):
    site = make_site(release)
    assert_opens_whole(site)
    assert site.api(TOKEN, "POST", "questions/1/undo", version=3)["status"] == "new"


def test_a_backup_goes_from_sqlite_to_postgresql_and_back(make_site):
    laptop = make_site(RELEASES[-1])
    laptop.serve("--no-worker")
    path, rows = backed_up(laptop)
    ours = {model._meta.label_lower for model in apps.get_app_config("courses").get_models()}
    assert {row["model"] for row in rows} == ours - {"courses.worker"} | {"auth.user"}
    assert path.stat().st_mode & 0o077 == 0
    with or_skip(Postgres) as postgres:
        server = make_site(DATABASE_URL=postgres.url)
        server.run("restore", str(path))
        path, moved = backed_up(server)
        assert_opens_whole(server)
        assert server.api(TOKEN, "POST", "courses", name="Next")["id"] == 2
        server.stop()
    home = make_site()
    home.run("restore", str(path))
    assert rows == moved == backed_up(home)[1]
    again = subprocess.run([*QUIZGEN, "restore", path], env=home.environment, capture_output=True)
    assert (again.returncode, again.stderr[:24]) == (1, b"This database is in use.")


def test_a_file_that_is_no_backup_of_ours_is_refused(db, tmp_path):
    path = tmp_path / "backup.zip"
    with pytest.raises(UserError, match="cannot be opened: no such file"):
        backup.restore(path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("quizgen.json", '{"migrations": ["9999_future"]}')
    with pytest.raises(UserError, match="newer quizgen"):
        backup.restore(path)
    path.write_bytes(path.read_bytes()[:50])
    with pytest.raises(UserError, match="not a whole"):
        backup.restore(path)
