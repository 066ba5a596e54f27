"""PostgreSQL and Redis of a test's own, on loopback, which it may kill.

`python -m tests.servers ARGUMENTS` runs pytest on a pair of them, in place of SQLite.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest
import redis

from courses.benchmarks.site import free_port, wait_for


def _program(name):
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    found = shutil.which(name, path=os.pathsep.join([*map(str, versions), os.environ["PATH"]]))
    return found or pytest.skip(f"{name} is not installed.")


class Server:
    def __init__(self):
        # Not under pytest's own folder, which another user may not enter.
        self.folder = tempfile.mkdtemp(prefix="quizgen-server-")
        self.port = free_port()
        self.options = {"cwd": self.folder, "stdout": subprocess.DEVNULL}

    def start(self):
        self.process = subprocess.Popen(self.command, stderr=subprocess.STDOUT, **self.options)
        wait_for(self.answers)

    def kill(self):
        """As a power cut would: with every process that it started, and no warning."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGSTOP)
            for child in children(self.process):
                with suppress(ProcessLookupError):
                    os.kill(child, signal.SIGKILL)
            self.process.kill()
            self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.process.send_signal(signal.SIGINT)
        self.process.wait()
        shutil.rmtree(self.folder)


def children(process):
    found = subprocess.run(["pgrep", "-P", str(process.pid)], capture_output=True, check=False)
    return [int(pid) for pid in found.stdout.split()]


class Postgres(Server):
    def __init__(self):
        initdb, postgres = _program("initdb"), _program("postgres")
        super().__init__()
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self.options["user"] = "nobody"
        settings = ["-U", "quizgen", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([initdb, "-D", "data", *settings], check=True, **self.options)
        self.command = [postgres, "-D", "data", "-h", "127.0.0.1", "-k", "", "-p", str(self.port)]
        self.url = f"postgres://quizgen@127.0.0.1:{self.port}/postgres"

    def answers(self):
        if self.process.poll() is not None:  # The killed one's memory was not yet free.
            self.process = subprocess.Popen(self.command, stderr=subprocess.STDOUT, **self.options)
        with suppress(psycopg.OperationalError), psycopg.connect(self.url, connect_timeout=5):
            return True


class Redis(Server):
    """It saves nothing, so it comes back empty."""

    def __init__(self):
        program = _program("redis-server")
        super().__init__()
        self.command = [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def answers(self):
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.ping()


def main():
    try:
        with Postgres() as database, Redis() as broker:
            urls = {"DATABASE_URL": database.url, "QUIZGEN_BROKER_URL": broker.url}
            command = [sys.executable, "-m", "pytest", *sys.argv[1:]]
            return subprocess.call(command, env=os.environ | urls)
    except pytest.skip.Exception as missing:
        return missing.msg


if __name__ == "__main__":
    sys.exit(main())
