"""The command line's frame, and the settings as an operator meets them."""

import os
import subprocess
import sys

import pytest


@pytest.fixture
def quizgen(tmp_path):
    def run(*arguments, **environment):
        environment = {
            **{k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"},
            "DATABASE_URL": "",
            "QUIZGEN_HOME": str(tmp_path / "home"),
            **environment,
        }
        command = [sys.executable, "-m", "quizgen", *arguments]
        return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")

    return run


def test_help_leads_with_the_products_commands(quizgen):
    text = quizgen("--help").stdout
    assert text.index("serve") < text.index("generate") < text.index("Django")


def test_extract_needs_no_data_folder(quizgen, tmp_path):
    (tmp_path / "a.txt").write_text("The fox stole the key.")
    assert quizgen("extract", str(tmp_path / "a.txt")).stdout.strip() == "The fox stole the key."
    assert not (tmp_path / "home").exists()


def test_output_is_utf8_whatever_the_locale(quizgen, tmp_path):
    (tmp_path / "a.txt").write_bytes("Zoë’s filter holds 5 µg of the salt.".encode())
    latin = {"PYTHONIOENCODING": "latin-1"}
    assert "Zoë’s filter" in quizgen("extract", str(tmp_path / "a.txt"), **latin).stdout
    assert "Zoë’s.txt" in quizgen("extract", "Zoë’s.txt", **latin).stderr


@pytest.mark.parametrize(
    ("environment", "message"),
    [
        ({}, "The database is empty or from an older release: run `quizgen migrate`."),
        ({"QUIZGEN_URL": "quiz.example.edu"}, "QUIZGEN_URL must look like"),
        ({"QUIZGEN_LEASE_SECONDS": "soon"}, "QUIZGEN_LEASE_SECONDS must be a number above 0."),
        ({"QUIZGEN_TIME_ZONE": "Oslo"}, "QUIZGEN_TIME_ZONE must name a time zone"),
        ({"QUIZGEN_LOG_LEVEL": "loud"}, "QUIZGEN_LOG_LEVEL must be DEBUG, INFO"),
        ({"DATABASE_URL": "localhost"}, "DATABASE_URL must look like"),
    ],
)
def test_a_user_error_is_one_line(quizgen, environment, message):
    done = quizgen("backup", "never.zip", **environment)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert done.stderr.startswith(message)


def test_the_deployment_check_is_clean_behind_a_tls_proxy(quizgen, tmp_path):
    done = quizgen("check", "--deploy", "--fail-level=WARNING", QUIZGEN_URL="https://q.example.edu")
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "home/secret_key").stat().st_mode & 0o077 == 0
