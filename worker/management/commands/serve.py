"""`quizgen serve`: the web app and a worker, from nothing."""

import logging
import signal
import socket
import subprocess
import sys
import threading
import time
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import waitress
from django.conf import settings
from django.core.management.base import BaseCommand

from courses.services import database, people
from quizgen.readers.limits import MAX_BYTES, MEGABYTE
from quizgen.types import UserError

logger = logging.getLogger(__name__)

WORKER = [sys.executable, "-P", "-m", "quizgen", "worker"]
OFFLINE = "The app starts without its models. Try a job again once they can be downloaded."


class Supervisor(threading.Thread):
    """Keeps one worker running."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.stopping = threading.Event()

    def run(self) -> None:
        pause = 1
        while not self.stopping.is_set():
            started = time.monotonic()
            worker = subprocess.Popen([*WORKER, "--until-eof"], stdin=subprocess.PIPE)
            while worker.poll() is None and not self.stopping.wait(0.2):
                pass
            # Closing its input tells it to hand its jobs back and go.
            with suppress(subprocess.TimeoutExpired):
                worker.communicate(timeout=10)
            worker.kill()
            # One that dies as it starts is given longer and longer.
            pause = min(2 * pause, 30) if time.monotonic() - started < 10 else 1
            if not self.stopping.wait(pause):
                logger.warning("The worker stopped with code %s; starting another", worker.wait())


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0].lower()
        raise UserError(f"Port {port} cannot be used ({cause}): try another with --port.") from None


class Command(BaseCommand):
    help = "Set up the database, fetch the models, and start the web app and a worker."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--port", type=int, default=people.DEFAULT_PORT, help="default: %(default)s")
        add("--host", default="127.0.0.1", help="the address to listen on (default: loopback)")
        add("--threads", type=int, default=4, help="requests served at once (default: 4)")
        add("--no-worker", action="store_true", help="only the web app; workers run elsewhere")

    def handle(self, *args: Any, **options: Any) -> None:
        from quizgen.wsgi import application

        signal.signal(signal.SIGTERM, signal.default_int_handler)
        # Tried first, so that a port which is taken is reported before a long download.
        with _listener(options["host"], options["port"]) as trial:
            port = trial.getsockname()[1]
        database.migrate()
        supervisor = Supervisor()
        if not options["no_worker"]:
            # Old rings are never removed from the embedded broker, and none is needed.
            with suppress(OSError):
                settings.BROKER_FILE.unlink()
            # In a process of its own, so that the web process never holds a model's libraries.
            if subprocess.run([*WORKER, "--fetch"], check=False).returncode:
                self.stderr.write(OFFLINE)
        listener = _listener(options["host"], port)
        server = waitress.create_server(
            application,
            sockets=[listener],
            threads=options["threads"],
            ident="quizgen",
            connection_limit=500,
            max_request_body_size=2 * MAX_BYTES + MEGABYTE,
            # waitress would drop the headers in which the TLS proxy describes the request.
            clear_untrusted_proxy_headers=not settings.BEHIND_PROXY,
        )
        if not options["no_worker"]:
            supervisor.start()
        try:
            self._announce(port)
            server.run()
        finally:
            supervisor.stopping.set()
            if supervisor.is_alive():
                supervisor.join()

    def _announce(self, port: int) -> None:
        if path := people.setup_invite():
            self.stdout.write("Set up your account with this one-time link:\n")
            self.stdout.write(f"\n    {people.link(path, port)}\n\n")
        self.stdout.write(f"quizgen is running at {people.link('/', port)} (Ctrl+C stops it).")
        self.stdout.flush()
