"""A quizgen of real processes on loopback, for the benchmarks and the fault tests."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any, TypeVar

Value = TypeVar("Value")
QUIZGEN = [sys.executable, "-P", "-m", "quizgen"]
_ACCOUNTS = """
from courses.services.database import migrate
migrate()
from django.contrib.auth.models import User
from courses.services.people import token_create
for _ in range({count}):
    user = User.objects.create_user(f"teacher{{User.objects.count()}}")
    print(token_create(user=user, name="script")[1])
"""
_SESSIONS = """
from django.contrib.auth.models import User
from django.test import Client
for user in User.objects.order_by("pk"):
    client = Client()
    client.force_login(user)
    print(client.session.session_key)
"""


class Refused(Exception):
    """The site answered with an error, or not at all."""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(check: Callable[[], Value], seconds: float = 120) -> Value:
    """The first true value of `check`, which may be refused meanwhile."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(Refused):
            if value := check():
                return value
        time.sleep(0.05)
    raise TimeoutError(f"Nothing came of {seconds} seconds' waiting.")


def _stop(processes: list[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(15)
        process.kill()
        process.wait()


class Site:
    """It inherits no database, broker or address, so it can never touch a site that is in use."""

    def __init__(self, home: Path, environment: Mapping[str, str]) -> None:
        self.home = home
        self.port = free_port()
        self.processes: list[subprocess.Popen[bytes]] = []
        cleared = dict.fromkeys(("DATABASE_URL", "QUIZGEN_BROKER_URL", "QUIZGEN_URL"), "")
        self.environment = {
            **os.environ,
            **cleared,
            "DJANGO_SETTINGS_MODULE": "quizgen.settings",
            "QUIZGEN_HOME": str(home),
            "QUIZGEN_API_RATE": "1000000",
            "QUIZGEN_API_JOB_RATE": "1000000",
            **environment,
        }

    def start(self, *arguments: str) -> subprocess.Popen[bytes]:
        environment = dict(self.environment)
        if arguments[0] == "worker" and environment["DATABASE_URL"]:
            # As on another machine, it shares no data folder.
            environment["QUIZGEN_HOME"] = tempfile.mkdtemp(dir=self.home)
        with (self.home / "log").open("ab") as log:
            process = subprocess.Popen(
                [*QUIZGEN, *arguments], env=environment, stdout=log, stderr=log
            )
        self.processes.append(process)
        return process

    def serve(self, *arguments: str) -> subprocess.Popen[bytes]:
        process = self.start("serve", "--port", str(self.port), *arguments)
        wait_for(lambda: process.poll() is not None or self.health())
        if process.returncode is not None:
            raise RuntimeError(self.log()[-2000:])
        return process

    def log(self) -> str:
        path = self.home / "log"
        return path.read_text(encoding="utf-8") if path.exists() else ""

    @contextmanager
    def workers(self, count: int) -> Iterator[None]:
        """Fresh workers, with their models loaded."""
        ready = self.log().count(" is ready") + count
        workers = [self.start("worker") for _ in range(count)]
        try:
            wait_for(lambda: self.alive() and self.log().count(" is ready") >= ready, 600)
            yield
        finally:
            _stop(workers)
            self.processes = [process for process in self.processes if process not in workers]

    def alive(self) -> bool:
        """True, or it raises: nobody should wait for a process that has died."""
        if any(process.poll() is not None for process in self.processes):
            raise RuntimeError(f"A process has stopped. The log ends:\n{self.log()[-2000:]}")
        return True

    def run(self, *arguments: str) -> str:
        command = [*QUIZGEN, *arguments]
        return subprocess.check_output(command, env=self.environment, encoding="utf-8")

    def accounts(self, count: int) -> list[str]:
        """Make teachers, and return a token for each."""
        return self.run("shell", "-v0", "-c", _ACCOUNTS.format(count=count)).split()

    def sessions(self) -> list[str]:
        """Sign every teacher in, and return their session keys in the order of `accounts`."""
        return self.run("shell", "-v0", "-c", _SESSIONS).split()

    def stop(self) -> None:
        _stop(self.processes)

    def request(self, method: str, path: str, headers: dict[str, str], body: bytes = b"") -> bytes:
        try:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
                connection.request(method, path, body or None, headers)
                reply = connection.getresponse()
                data = reply.read()
        except (OSError, HTTPException) as error:
            raise Refused(f"{method} {path}: {error}") from None
        if reply.status >= 300:
            raise Refused(f"{method} {path}: {reply.status} {data[:200]!r}")
        return data

    def health(self) -> dict[str, Any]:
        return json.loads(self.request("GET", "/health", {}))

    def api(self, token: str, method: str, path: str, /, **body: Any) -> Any:
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        data = json.dumps(body).encode() if body else b""
        return json.loads(self.request(method, f"/api/{path}", headers, data) or "null")

    def finished(self, token: str, job: dict[str, Any], seconds: float = 120) -> dict[str, Any]:
        """The job, once it has ended."""

        def ended() -> Any:
            now = self.api(token, "GET", f"jobs/{job['id']}")
            return now["finished_at"] and now

        return wait_for(ended, seconds)
