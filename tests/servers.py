"""`python -m tests.servers ARGUMENTS` runs pytest on a PostgreSQL and a Redis of its own."""

import os
import subprocess
import sys

import pytest

from courses.benchmarks._servers import NotInstalled, Postgres, Redis


def or_skip(server):
    try:
        return server()
    except NotInstalled as missing:
        pytest.skip(str(missing))


def main():
    try:
        with Postgres() as database, Redis() as broker:
            urls = {"DATABASE_URL": database.url, "QUIZGEN_BROKER_URL": broker.url}
            command = [sys.executable, "-m", "pytest", *sys.argv[1:]]
            return subprocess.call(command, env=os.environ | urls)
    except NotInstalled as missing:
        return str(missing)


if __name__ == "__main__":
    sys.exit(main())
