"""A PostgreSQL and a Redis of our own on loopback, for the load benchmark and the fault tests."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psycopg
import redis

from courses.benchmarks._site import free_port, wait_for


class NotInstalled(Exception):
    pass


def _program(name: str) -> str:
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    found = shutil.which(name, path=os.pathsep.join([*map(str, versions), os.environ["PATH"]]))
    if not found:
        raise NotInstalled(f"{name} is not installed.")
    return found


def children(process: subprocess.Popen[bytes]) -> list[int]:
    found = subprocess.run(["pgrep", "-P", str(process.pid)], capture_output=True, check=False)
    return [int(pid) for pid in found.stdout.split()]


class Server:
    command: list[str]

    def __init__(self) -> None:
        # Not under the caller's own folder, which another user may not enter.
        self.folder = tempfile.mkdtemp(prefix="quizgen-server-")
        self.port = free_port()
        self.options: dict[str, Any] = {"cwd": self.folder, "stdout": subprocess.DEVNULL}

    def _spawn(self) -> None:
        self.process = subprocess.Popen(self.command, stderr=subprocess.STDOUT, **self.options)

    def answers(self) -> bool:
        raise NotImplementedError

    def start(self) -> None:
        self._spawn()
        wait_for(self.answers)

    def kill(self) -> None:
        """As a power cut would: with every process that it started, and no warning."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGSTOP)
            for child in children(self.process):
                with suppress(ProcessLookupError):
                    os.kill(child, signal.SIGKILL)
            self.process.kill()
            self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.process.send_signal(signal.SIGINT)
        self.process.wait()
        shutil.rmtree(self.folder)


class Postgres(Server):
    def __init__(self) -> None:
        initdb, postgres = _program("initdb"), _program("postgres")
        super().__init__()
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self.options["user"] = "nobody"
        settings = ["-U", "quizgen", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([initdb, "-D", "data", *settings], check=True, **self.options)
        self.command = [postgres, "-D", "data", "-h", "127.0.0.1", "-k", "", "-p", str(self.port)]
        self.url = f"postgres://quizgen@127.0.0.1:{self.port}/postgres"

    def answers(self) -> bool:
        if self.process.poll() is not None:  # The killed one's memory was not yet free.
            self._spawn()
        with suppress(psycopg.OperationalError), psycopg.connect(self.url, connect_timeout=5):
            return True
        return False


class Redis(Server):
    """It saves nothing, so it comes back empty."""

    def __init__(self) -> None:
        program = _program("redis-server")
        super().__init__()
        self.command = [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def answers(self) -> bool:
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return bool(client.ping())
        return False
